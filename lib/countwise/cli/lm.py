"""`countwise lm`: train, score, sample and export language models of characters or words."""

import json

import click

from countwise.cli import options
from countwise.errors import InputError
from countwise.lm import MODELS
lazy from countwise.catalogue import model_class
lazy from countwise.io.outputs import check_outputs, write_text
lazy from countwise.lm import KneserNey, load
lazy from countwise.lm.model import WordScore
lazy from countwise.lm.texts import TextFile


@click.group()
def lm() -> None:
    """Language models of characters or words: forests, trees and n-grams."""


@lm.command()
@click.argument("text")
@click.option("-o", "--output", required=True, metavar="MODEL", help="File to save the model in.")
@click.option("--model", "name", type=click.Choice(list(MODELS), case_sensitive=False), default="forest")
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
@options.threads
@options.encoding
def train(text: str, output: str, name: str, threads: int | None, encoding: str, **given: int | None) -> None:
    """Learn to predict each character or word of TEXT from those before it."""
    check_outputs([output], [text])
    if given["trees"] and name != "forest":
        raise click.UsageError("--trees applies only to --model forest")
    settings = given | {"threads": threads if name in ("forest", "kneser-ney") else None}
    model = model_class(name)(**{key: value for key, value in settings.items() if value is not None})
    with options.notes():
        model.fit(TextFile(text, encoding)).save(output)


@lm.command()
@click.argument("path", metavar="MODEL")
@click.argument("text")
@click.option("--lines", is_flag=True, help="Print each line's log10 probability and its length in symbols.")
@options.as_json
@options.threads
@options.encoding
def score(path: str, text: str, lines: bool, as_json: bool, threads: int | None, encoding: str) -> None:
    """Print the perplexity of TEXT, per character or per word."""
    model = load(path)
    vars(model).update(threads=threads)
    with options.notes():
        if lines:
            form = '{"log10_probability": %.6f, "symbols": %d}\n' if as_json else "%.6f\t%d\n"
            blocks = model.score_blocks(TextFile(text, encoding))
            rows = (zip(logs.tolist(), lengths.tolist(), strict=True) for logs, lengths in blocks)
            return write_text("-", ("".join(map(form.__mod__, some)) for some in rows))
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
def sample(model: str, length: int, start: str, seed: int) -> None:
    """Print text drawn from MODEL."""
    write_text("-", [start, load(model).sample(length, start, seed), "\n"])


@lm.command()
@click.argument("path", metavar="MODEL")
@click.option("-o", "--output", default="-", metavar="FILE", help="ARPA file to write.")
def export(path: str, output: str) -> None:
    """Write a Kneser-Ney MODEL of words in the ARPA format, which KenLM and SRILM read."""
    check_outputs([output], [path])
    if not isinstance(model := load(path), KneserNey):
        cause = f"holds a {model.name} model; only n-grams fit the ARPA format"
        raise InputError(f"{cause}, so train with --model kneser-ney --words", path)
    model.export(output)


COMMANDS: list[click.Command] = [lm]
