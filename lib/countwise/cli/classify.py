"""`countwise classify`: train, apply and score a MaxEnt classifier of texts."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import click

from countwise.cli import options
from countwise.errors import InputError
lazy from countwise.io.outputs import check_outputs, write_text
lazy from countwise.maxent import MaxEnt, load_classifier, read_labelled
lazy from countwise.maxent.evaluation import wilson_interval
lazy from countwise.maxent.examples import TEXTS
lazy from countwise.maxent.files import read_texts

LINES_AT_A_TIME = 16_384

columns_option = click.option(
    "--columns",
    metavar="LABEL,TEXT",
    help="Columns of a table, by heading or by number from 1. To predict, TEXT alone will do.",
)


@click.group()
def classify() -> None:
    """Classify names, sentences or documents with a MaxEnt model."""


@classify.command()
@click.argument("examples")
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model file to write.")
@click.option(
    "--sigma",
    type=click.FloatRange(0.001, 1000),
    help="Standard deviation of the prior on the weights.  [default: chosen on held-out folds]",
)
@columns_option
@options.encoding
@options.notes()
def train(examples: str, output: str, sigma: float | None, columns: str | None, encoding: str) -> None:
    """Learn from EXAMPLES: lines of label<TAB>text, CSV, JSON Lines or fastText's __label__ lines."""
    check_outputs([output], [examples])
    texts, labels = read_labelled(examples, encoding, columns)
    try:
        model = MaxEnt(sigma).fit(texts, labels)
    except InputError as error:
        raise InputError(str(error), examples) from None
    model.save(output)
    if lone := [label for label, count in Counter(labels).items() if count == 1]:
        options.note(f"labels with one example only (a header or a slip?): {_some(lone)}")
    click.echo(model, err=True)


@classify.command()
@click.argument("model")
@click.argument("texts")
@click.option(
    "-o", "--output", metavar="LABELS", default="-", help="The file to write; - is standard output."
)
@click.option("--probabilities", is_flag=True, help="Write a JSON object of class probabilities a line.")
@columns_option
@options.encoding
@options.notes()
def predict(
    model: str, texts: str, output: str, probabilities: bool, columns: str | None, encoding: str
) -> None:
    """Write one label for each line of TEXTS, or each row if it is a table. A blank one stays blank."""
    check_outputs([output], [model, texts])
    classifier = _text_classifier(model)
    classes = list(map(str, classifier.classes_))

    def answers() -> Iterator[str]:
        lines = read_texts(texts, encoding, columns, classes)
        while batch := list(islice(lines, LINES_AT_A_TIME)):
            for text, shares in zip(batch, classifier.predict_proba(batch), strict=True):
                if probabilities:
                    yield json.dumps(dict(zip(classes, shares, strict=True)), ensure_ascii=False) + "\n"
                else:
                    yield f"{classes[shares.argmax()]}\n" if text else "\n"

    write_text(output, answers())


@classify.command()
@click.argument("model")
@click.argument("examples")
@options.as_json
@columns_option
@options.encoding
@options.notes()
def score(model: str, examples: str, as_json: bool, columns: str | None, encoding: str) -> None:
    """Accuracy on the labelled texts in EXAMPLES, with its 95% interval."""
    classifier = _text_classifier(model)
    # A file cannot hold two labels that differ only in case, so another case is the same class.
    classes = {str(label).lower() for label in classifier.classes_}
    texts, labels = read_labelled(examples, encoding, columns, classes)
    unknown = [label for label in labels if label.lower() not in classes]
    if len(unknown) == len(labels):
        raise InputError(f"none of its labels ({_some(unknown)}) is a class of the model", examples)
    if unknown:
        options.note(f"counted as wrong: {len(unknown)} with a label that the model lacks ({_some(unknown)})")
    guesses = classifier.predict(texts)
    right = sum(str(guess).lower() == label.lower() for guess, label in zip(guesses, labels, strict=True))
    accuracy = right / len(labels)
    low, high = wilson_interval(right, len(labels))
    if as_json:
        click.echo(json.dumps({"accuracy": accuracy, "interval": [low, high], "examples": len(labels)}))
    else:
        click.echo(
            f"accuracy {accuracy:.4f} ({right} of {len(labels)}; 95% interval {low:.4f} to {high:.4f})"
        )


def _text_classifier(path: str) -> MaxEnt:
    classifier = load_classifier(path)
    if classifier.kind_ != TEXTS:
        raise InputError(f"was trained on {classifier.kind_}, not on texts; use it from Python", path)
    return classifier


def _some(labels: list[str]) -> str:
    distinct = list(dict.fromkeys(labels))
    return ", ".join(repr(label[:30]) for label in distinct[:5]) + (", ..." if distinct[5:] else "")


COMMANDS: list[click.Command] = [classify]
