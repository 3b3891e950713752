"""Options that several commands share, and their notes on standard error."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

encoding = click.option("--encoding", default="utf-8", help="Encoding of the input text.")
threads = click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help="Threads to use.  [default: every core]"
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")


def note(message: object) -> None:
    click.echo(f"countwise: {message}", err=True)


@contextmanager
def notes() -> Iterator[None]:
    """Show the library's warnings, and its word on how it read a file, as plain messages."""
    log = logging.getLogger("countwise")
    log.handlers = [logging.StreamHandler()]
    log.propagate = False
    log.handlers[0].setFormatter(logging.Formatter("countwise: %(message)s"))
    log.setLevel(logging.INFO)
    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = lambda message, *_, **__: note(message)
        yield
