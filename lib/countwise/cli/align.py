"""`countwise align` and `countwise score`."""

import inspect
import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from os.path import isfile
from typing import Any

import click

from countwise import alignment
from countwise.alignment import DEFAULT_MODEL, MODELS
from countwise.cli import options
from countwise.errors import GoldError, InputError
lazy from countwise.alignment.aligner import UNSPACED, Aligner, Result
lazy from countwise.alignment.corpus.pairs import Corpus
lazy from countwise.alignment.corpus.pieces import is_unspaced
lazy from countwise.alignment.diagnosis import diagnose, paired
lazy from countwise.alignment.formats.dictionary import read_dictionary, write_lexicon
lazy from countwise.alignment.formats.kept_rows import KeptRows, readable_twice
lazy from countwise.alignment.formats.link_files import read_gold, read_link_file
lazy from countwise.alignment.hmm.distributed import connect
lazy from countwise.alignment.uses.terms import Terms
lazy from countwise.catalogue import model_class
lazy from countwise.io.outputs import atomic_output, check_outputs, write_text
lazy from countwise.model import load as load_model

FILE_SETTINGS = ("dictionary", "gold", "start_from")
OFFERED = ("posteriors", "scores", "clean", "lexicon", "scheduler")  # by some models only


@click.command()
@click.argument("corpus")
@click.argument("target", required=False)
@click.option(
    "-o", "--output", default="-", metavar="LINKS", show_default="standard output", help="Links file."
)
@click.option(
    "--model",
    "name",
    type=click.Choice(list(MODELS), case_sensitive=False),
    help=f"[default: {DEFAULT_MODEL}]",
)
@click.option(
    "--columns", metavar="SOURCE,TARGET", help="Columns of a table, by heading or by number from 1."
)
@click.option("--save", metavar="FILE", help="Keep the trained model.")
@click.option("--load", metavar="FILE", help="Align with a saved model, as a stream, with no training.")
@click.option("--posteriors", is_flag=True, help="Write each link with its probability: 0-0:0.998.")
@click.option(
    "--spans",
    is_flag=True,
    help="Write a JSON list a line, of [source start, end, target start, end, probability] in characters.",
)
@click.option("--scores", metavar="FILE", help="Write a score for each pair; keep those above 0.")
@click.option(
    "--clean",
    metavar="FILE",
    multiple=True,
    help="Copy the rows that score above 0, unchanged. For two input files, give it twice.",
)
@click.option(
    "--skip-bad-lines", is_flag=True, help="Give no links to a line that cannot be read, and go on."
)
@click.option("--lexicon", metavar="TSV", help="Write the learned translations.")
@click.option(
    "--terms", metavar="TSV", help="Write the recurring phrases and their translations, terms first."
)
@click.option("--dictionary", metavar="TSV", help="Known translations, one word pair a line, as a prior.")
@click.option("--gold", metavar="FILE", help="Links for the first lines, whose conventions are then learned.")
@click.option("--start-from", metavar="MODEL", help="Learn this corpus on top of a saved model.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    metavar="P",
    help="Link words whose probability exceeds this.  [default: the model's own]",
)
@click.option(
    "--direction",
    type=click.Choice(["forward", "reverse", *alignment.SYMMETRISATIONS]),
    metavar="NAME",
    help="For one-way models: forward (each target word has one link at most), reverse, or both "
    f"joined by {', '.join(alignment.SYMMETRISATIONS)}.  [default: the model's best]",
)
@click.option(
    "--iterations",
    type=click.IntRange(min=1),
    metavar="N",
    help="Passes of training, for models that take a number.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@options.threads
@options.encoding
def align(
    corpus: str,
    target: str | None,
    output: str,
    name: str | None,
    columns: str | None,
    save: str | None,
    load: str | None,
    posteriors: bool,
    spans: bool,
    scores: str | None,
    clean: tuple[str, ...],
    skip_bad_lines: bool,
    lexicon: str | None,
    terms: str | None,
    scheduler: str | None,
    threads: int | None,
    encoding: str,
    **settings: Any,
) -> None:
    """Link the words of sentence pairs.

    CORPUS has one pair a line, as `source ||| target`, TSV, CSV or JSON Lines; or it has the source
    sentences and TARGET their translations. Files may be compressed, and - is standard input. Each pair gets
    one line of links such as `0-0 1-2`: they number the space-separated tokens from 0, source first.
    """
    outputs = [output, save, scores, lexicon, terms, *clean]
    check_outputs(outputs, [corpus, target, load, *map(settings.get, FILE_SETTINGS)])
    if outputs.count("-") > 1:
        raise InputError("only one result can go to standard output; name a file for the links with -o")
    files: list[Any] = [corpus, target] if target else [corpus]
    if len(clean) not in (0, len(files)):
        raise InputError("give --clean once for each input file")
    with options.notes(), ExitStack() as stack:
        settings = {key: value for key, value in settings.items() if value is not None}
        if "dictionary" in settings:
            settings["dictionary"] = read_dictionary(settings["dictionary"], encoding)
        if "start_from" in settings:
            kinds = {DEFAULT_MODEL: MODELS[DEFAULT_MODEL]}
            settings["start_from"] = load_model(settings["start_from"], kinds)
        if "gold" in settings:
            stack.enter_context(_naming_gold(settings["gold"], encoding))
            settings["gold"] = read_gold(settings["gold"], encoding)
        model = _loaded(load, name, settings) if load else _untrained(name or DEFAULT_MODEL, settings)
        for option in OFFERED:
            if click.get_current_context().params[option] and option not in model.offers:
                raise InputError(f"--{option} does not apply to the {model.name} model")
        model.threads = threads
        if scheduler:
            model.client = stack.enter_context(connect(scheduler))  # type: ignore[attr-defined]
        if clean:
            files = [stack.enter_context(readable_twice(file)) for file in files]
        reading: dict[str, Any] = {"encoding": encoding, "columns": columns, "skip_bad_lines": skip_bad_lines}
        parts: Iterable[Corpus]
        if load:
            parts = alignment.stream_corpus(*files, **reading)
        else:
            parts = [whole := alignment.read_corpus(*files, **reading)]
            model.fit(whole)
        if save:
            model.save(save)
        if lexicon:
            write_lexicon(lexicon, model.lexicon())

        score_file = stack.enter_context(atomic_output(scores)) if scores else None
        kept = KeptRows()
        phrases = Terms()

        def lines(result: Result) -> str:
            """Of links. The other outputs take what they need from the same pass."""
            if score_file:
                score_file.writelines(b"%.4f\n" % value for value in result.scores.tolist())
            if clean:
                kept.add(result)
            if terms:
                phrases.add(result)
            return result.spans().json_lines() if spans else result.links().pharaoh(posteriors)

        parts = parts if spans else _noting_unspaced(parts)
        write_text(
            output, (lines(one) for part in parts for one in model.results(part, bool(scores or clean)))
        )
        if terms:
            write_lexicon(terms, phrases.table())
        for side, cleaned in enumerate(clean):
            kept.write(cleaned, side, files[side], encoding)


def _untrained(name: str, settings: dict[str, Any]) -> Aligner:
    for setting in settings:
        if setting not in inspect.signature(model_class(name)).parameters:
            raise InputError(f"{_option(setting)} does not apply to the {name} model")
    return model_class(name)(**settings)


def _loaded(path: str, name: str | None, settings: dict[str, Any]) -> Aligner:
    model = alignment.load_aligner(path)
    if name not in (None, model.name):
        raise InputError(f"holds a {model.name} model, not {name}; leave --model out", path)
    for setting, value in settings.items():
        if setting not in model.offers:
            remedy = "train anew or, for the joint HMM, give --start-from in place of --load"
            raise InputError(f"{_option(setting)} cannot be changed in a saved {model.name} model; {remedy}")
        setattr(model, setting, value)
    return model


def _option(setting: str) -> str:
    return "--" + setting.replace("_", "-")


@contextmanager
def _naming_gold(path: str, encoding: str) -> Iterator[None]:
    try:
        yield
    except GoldError as error:
        line = None
        if error.pair is not None and isfile(path):
            line = read_link_file(path, encoding).lines[error.pair]
        raise InputError(error.cause, path, line) from None


def _noting_unspaced(parts: Iterable[Corpus]) -> Iterator[Corpus]:
    noted = False
    for part in parts:
        if not noted and (noted := is_unspaced(part)):
            options.note(UNSPACED)
        yield part


@click.command()
@click.argument("gold")
@click.argument("links")
@click.option(
    "--base",
    type=click.IntRange(0, 1),
    metavar="0|1",
    help="The gold's first position.  [default: 0 in Pharaoh form that has a 0, else 1]",
)
@click.option("--swap", is_flag=True, help="The gold gives the target position first.")
@click.option(
    "--numbers",
    type=click.Choice(["lines", "labels"]),
    help="Whether sentence numbers with gaps are line numbers of LINKS, or labels of its first lines.",
)
@click.option("--no-check", is_flag=True, help="Score even if the two files seem not to match.")
@options.as_json
@options.encoding
def score(
    gold: str,
    links: str,
    base: int | None,
    swap: bool,
    numbers: str | None,
    no_check: bool,
    as_json: bool,
    encoding: str,
) -> None:
    """Alignment error rate, precision and recall of LINKS, as fractions.

    Each file has `snum e f S/P` on each line, or is in Pharaoh form with `1?2` or `1p2` for possible links.
    GOLD may cover only the first lines of LINKS.
    """
    with options.notes():
        gold_file = read_link_file(gold, encoding)
        reference = gold_file.as_gold(base)
        reference = reference.swapped() if swap else reference
        found = read_link_file(links, encoding, reference.last_line + 1)
        # So that a file scores 0 against itself, --base holds for a copy of the gold, and 0 for Pharaoh form.
        is_gold = found.written.possible == gold_file.written.possible
        links_base = base if is_gold or (base == 0 and not found.is_workshop) else None
        advice = ""
        try:
            proposed = paired(reference, found.counted_from(links_base), numbers)
            result = alignment.score(reference, proposed)
            if not no_check:
                advice = "; see --swap and --base, or score them as they are with --no-check"
                diagnose(reference, proposed)
        except InputError as error:
            raise InputError(f"{error}{advice}", f"{gold} and {links}") from None
        if len(result) < found.size:
            which = "the first " * (reference.numbers is None)
            options.note(f"the gold covers only {which}{len(result):,} of {found.size:,} lines")
    figures = {"aer": result.aer, "precision": result.precision, "recall": result.recall}
    if as_json:
        click.echo(json.dumps(figures | {"pairs": len(result), "lines": found.size}))
    else:
        click.echo("\n".join(f"{name:<10} {value:.4f}" for name, value in figures.items()))


COMMANDS: list[click.Command] = [align, score]
