"""`python -m countwise.report NOTEBOOK...`: run single notebooks and store their outputs."""

import sys
from pathlib import Path

import click

from countwise.errors import InputError
from countwise.report import options
from countwise.report.build import build


@click.command()
@click.argument("notebooks", nargs=-1, required=True, type=Path)
@click.option("--pdf", type=Path, help="Export them to this file as well.")
@options.stored
@options.show_code
def main(notebooks: tuple[Path, ...], pdf: Path | None, stored: bool, show_code: bool) -> None:
    """Run these notebooks and store their outputs."""
    try:
        build(notebooks, pdf, run=not stored, show_code=show_code)
    except (InputError, OSError) as error:
        sys.exit(str(error))


main()
