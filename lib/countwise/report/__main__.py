"""`python -m countwise.report NOTEBOOK...`: run single notebooks and store their outputs."""

import sys
from pathlib import Path

import click

from countwise.errors import InputError
from countwise.report import options
from countwise.report.build import build


@click.command()
@click.argument("paths", metavar="NOTEBOOK...", nargs=-1, required=True, type=Path)
@click.option("--pdf", type=Path, metavar="PDF", help="Export them to this file as well.")
@options.stored
@options.show_code
def main(paths: tuple[Path, ...], pdf: Path | None, stored: bool, show_code: bool) -> None:
    """Run these notebooks and store their outputs."""
    try:
        build(paths, pdf, run=not stored, show_code=show_code)
    except (InputError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
