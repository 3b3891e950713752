"""`countwise lm`: train, score, sample, mix and export language models of characters or words."""

import json
from collections.abc import Callable
from typing import Any

import click

from countwise.cli import options
from countwise.errors import InputError
from countwise.lm import MODELS
lazy from countwise.catalogue import model_class
lazy from countwise.io.outputs import check_outputs, write_text
lazy from countwise.lm import BackOff, load, mix
lazy from countwise.lm.model import ARPA_NAME
lazy from countwise.lm.predictor import WordScore
lazy from countwise.lm.texts import TextFile

arpa_encoding = click.option(
    "--arpa-encoding", default="utf-8", help="Encoding of an ARPA file that is read."
)


def numbers[Number](kind: Callable[[str], Number]) -> Callable[[str], list[Number]]:
    """The type of an option such as 0,0,1."""
    return lambda text: [kind(number) for number in text.replace(",", " ").split()]


@click.group()
def lm() -> None:
    """Language models of characters or words: forests, trees and n-grams."""


@lm.command()
@click.argument("text")
@click.option("-o", "--output", required=True, metavar="MODEL", help="File to save it in; x.arpa is ARPA.")
@click.option(
    "--model",
    "name",
    type=click.Choice(list(MODELS), case_sensitive=False),
    help="[default: forest; for --prune or an ARPA file, kneser-ney]",
)
@click.option("--words", is_flag=True, help="Predict words, not characters. Each line is a sentence.")
@click.option(
    "--history",
    type=click.IntRange(min=0),
    metavar="N",
    help="Symbols to predict from.  [default: 10 characters or 4 words; for chou and bits, 3]",
)
@click.option(
    "--trees", type=click.IntRange(min=1), metavar="N", help="Trees in a forest.  [default: 8 to 64, by size]"
)
@click.option("--vocabulary", metavar="FILE", help="The model's words, one a line. All others are <unk>.")
@click.option(
    "--prune",
    type=numbers(int),
    metavar="0,0,1",
    help="For each order from 1, the count at or below which its n-grams are dropped.",
)
@options.threads
@options.encoding
def train(
    text: str,
    output: str,
    name: str | None,
    vocabulary: str | None,
    threads: int | None,
    encoding: str,
    **given: Any,
) -> None:
    """Learn to predict each character or word of TEXT from those before it."""
    check_outputs([output], [text, vocabulary])
    ngrams = given["prune"] is not None or ARPA_NAME.search(output)
    name = name or ("kneser-ney" if ngrams else "forest")
    if ngrams and not (name == "kneser-ney" and given["words"]):
        raise click.UsageError("--prune and ARPA files are only for --model kneser-ney with --words")
    if given["trees"] and name != "forest":
        raise click.UsageError("--trees applies only to --model forest")
    settings = given | {"threads": threads if name in ("forest", "kneser-ney") else None}
    model = model_class(name)(**{key: value for key, value in settings.items() if value is not None})
    listed = None if vocabulary is None else TextFile(vocabulary, encoding)
    with options.notes():
        model.fit(TextFile(text, encoding), listed).save(output)


@lm.command()
@click.argument("path", metavar="MODEL")
@click.argument("text")
@click.option("--lines", is_flag=True, help="Print each line's log10 probability and its length in symbols.")
@options.as_json
@options.threads
@options.encoding
@arpa_encoding
def score(
    path: str, text: str, lines: bool, as_json: bool, threads: int | None, encoding: str, arpa_encoding: str
) -> None:
    """Print the perplexity of TEXT, per character or per word. MODEL may be any tool's ARPA file."""
    model = load(path, arpa_encoding, threads)
    with options.notes():
        if lines:
            form = '{"log10_probability": %.6f, "symbols": %d}\n' if as_json else "%.6f\t%d\n"
            blocks = model.score_blocks(TextFile(text, encoding))
            return write_text("-", ("".join(map(form.__mod__, zip(*block, strict=True))) for block in blocks))
        result = model.score(TextFile(text, encoding))
    said = f"perplexity {result.perplexity:.4f}"
    if isinstance(result, WordScore):
        said += f"\nperplexity {result.perplexity_without_unseen:.4f} without the unknown words"
        said += f", which are {result.unseen:,} of {result.symbols:,} symbols"
    elif result.unseen:
        note = f"{result.unseen:,} of {result.symbols:,} characters are not in the model's alphabet"
        click.echo(f"{note}; each costs over 20 bits", err=True)
    click.echo(json.dumps(result._asdict()) if as_json else said)


@lm.command()
@click.argument("model")
@click.option("--length", type=click.IntRange(min=0), default=300, metavar="N", help="Symbols to draw.")
@click.option("--start", default="", help="Text to continue.")
@click.option("--seed", type=click.IntRange(min=0), default=0, metavar="N")
@arpa_encoding
def sample(model: str, length: int, start: str, seed: int, arpa_encoding: str) -> None:
    """Print text drawn from MODEL."""
    write_text("-", [start, load(model, arpa_encoding).sample(length, start, seed), "\n"])


@lm.command()
@click.argument("path", metavar="MODEL")
@click.option("-o", "--output", default="-", metavar="FILE", help="ARPA file to write.")
@arpa_encoding
def export(path: str, output: str, arpa_encoding: str) -> None:
    """Write a Kneser-Ney MODEL of words in the ARPA format, which KenLM and SRILM read."""
    check_outputs([output], [path])
    _back_off(path, arpa_encoding).export(output)


@lm.command("mix")
@click.argument("paths", metavar="MODEL...", nargs=-1, required=True)
@click.option("--tune", metavar="TEXT", help="Fit the weights to this text, which no MODEL was trained on.")
@click.option(
    "--weights", type=numbers(float), metavar="0.7,0.3", help="One for each MODEL, in place of --tune."
)
@click.option("-o", "--output", required=True, metavar="FILE", help="ARPA file to write.")
@options.threads
@options.encoding
@arpa_encoding
def mix_models(
    paths: tuple[str, ...],
    tune: str | None,
    weights: list[float] | None,
    output: str,
    threads: int | None,
    encoding: str,
    arpa_encoding: str,
) -> None:
    """Interpolate n-gram models of words, saved or ARPA, into one ARPA file."""
    check_outputs([output], [*paths, tune])
    if (tune is None) == (weights is None):
        raise click.UsageError("give either --tune or --weights")
    models = [_back_off(path, arpa_encoding, threads) for path in paths]
    with options.notes():
        mixed = mix(models, weights, None if tune is None else TextFile(tune, encoding), threads)
    options.note("weights " + ",".join(f"{weight:.6f}" for weight in mixed.weights))
    mixed.export(output)


def _back_off(path: str, encoding: str, threads: int | None = None) -> BackOff:
    model = load(path, encoding, threads)
    try:
        return BackOff(model.alphabet, model.entries())
    except InputError as error:
        raise InputError(error.cause, path) from None


COMMANDS: list[click.Command] = [lm]
