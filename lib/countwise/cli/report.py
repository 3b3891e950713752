"""`countwise report`, `countwise data` and `countwise notebooks`."""

from pathlib import Path

import click

from countwise._support import bundled
from countwise.report import options
lazy from countwise.datasets import data_folder
lazy from countwise.datasets.download import download, wanted_sources
lazy from countwise.report.build import build
lazy from countwise.report.notebooks import copy_notebooks, notebooks_in

DEFAULT_PDF = Path("build/report.pdf")


@click.command()
@click.option("-o", "--output", "pdf", type=Path, default=DEFAULT_PDF, metavar="PDF", help="File to write.")
@click.option(
    "--notebooks",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Use the notebooks in this folder, and store their new outputs there.",
)
@options.stored
@options.show_code
def report(pdf: Path, folder: Path | None, stored: bool, show_code: bool) -> None:
    """Run every notebook and write one PDF. In a folder of copied notebooks, the copies are used."""
    has_copies = any(Path(shipped.name).exists() for shipped in notebooks_in(bundled.NOTEBOOKS))
    source = folder or (Path.cwd() if has_copies else bundled.NOTEBOOKS)
    paths = notebooks_in(source)
    click.echo(f"Using the notebooks in {source.resolve()}", err=True)
    for path in sorted({*source.glob("[!.]*.ipynb")} - {*paths}):
        click.echo(f"left out {path.name}: not a chapter's name, such as 13_mine.ipynb", err=True)
    if pdf == DEFAULT_PDF:
        pdf.parent.mkdir(exist_ok=True)
    store = bool(folder) or (bundled.IN_CHECKOUT and source == bundled.NOTEBOOKS)
    build(paths, pdf, run=not stored, store=store, show_code=show_code)


@click.command()
@click.option(
    "--all", "everything", is_flag=True, help="All 1.13 million Hansards pairs, not the first 100,000."
)
def data(everything: bool) -> None:
    """Download the report's data, into COUNTWISE_DATA or data/."""
    fetched = download(wanted_sources(everything), data_folder())
    click.echo(f"Fetched {fetched} files; {data_folder()} is complete.", err=True)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--exercises", is_flag=True, help="The five exercises, with blanks for a student to fill in.")
@click.option("--solutions", is_flag=True, help="The exercises with their solutions and hidden tests.")
def notebooks(folder: Path, exercises: bool, solutions: bool) -> None:
    """Copy the report's notebooks, or the exercises, into FOLDER. Any file that is there is kept."""
    if exercises and solutions:
        raise click.UsageError("give --exercises or --solutions, each with a folder of its own")
    source = bundled.EXERCISES if exercises or solutions else bundled.NOTEBOOKS
    for path in copy_notebooks(source, folder, for_students=exercises):
        click.echo(f"kept your {path}", err=True)
    click.echo(f"Copied the notebooks. In {folder}, run `countwise data`, then `jupyter lab`.", err=True)


COMMANDS: list[click.Command] = [report, data, notebooks]
