"""The whole job: run, store the outputs, export."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import nbformat

from countwise import datasets
from countwise.errors import InputError
from countwise.io.outputs import check_outputs, write_text
from countwise.report.execute import run_notebooks
from countwise.report.exporter import TypstPDFExporter
from countwise.report.notebooks import freeze, read_notebook


def build(
    paths: Sequence[Path], pdf: Path | None, run: bool = True, store: bool = True, show_code: bool = False
) -> None:
    """Nothing is written unless every cell ran, and outputs made from the sample are never stored."""
    check_outputs([pdf], paths)
    notebooks = {path: read_notebook(path) for path in paths}
    as_read = {path: path.read_bytes() for path in paths}
    if pdf and run:  # so that a mistake is not found after minutes of running
        _check_prose(notebooks)
    on_sample = run and datasets.is_sample()
    if on_sample:
        print(f"No real data in {datasets.data_folder()}, so the sample is used.", file=sys.stderr)
    if run:
        run_notebooks(notebooks)
    for path, notebook in notebooks.items():
        freeze(path, notebook)
        if on_sample or not (run and store):
            continue
        if path.read_bytes() == as_read[path]:
            write_text(path, [nbformat.writes(notebook), "\n"])
        else:
            print(f"{path} was edited during the run, so it is left as it is", file=sys.stderr)
    if pdf:
        content, problems = TypstPDFExporter(code="all" if show_code else "tagged").from_notebooks(notebooks)
        if problems:
            _check_prose(notebooks)
            print(*problems, sep="\n", file=sys.stderr)
        write_text(pdf, [content])
        print(f"wrote {pdf}, without any cells tagged lab-only", file=sys.stderr)
    if on_sample:
        print(datasets.SAMPLE_NOTICE, file=sys.stderr)


def _check_prose(notebooks: Mapping[Path, nbformat.NotebookNode]) -> None:
    """A mistake in a Markdown cell stops the build, since its author can mend it."""
    if mistakes := TypstPDFExporter(code="all", exclude_code_cell=True).from_notebooks(notebooks)[1]:
        raise InputError("\n".join(mistakes))
