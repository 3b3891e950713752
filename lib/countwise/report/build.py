"""The whole job: run, store the outputs, export."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from countwise import datasets
from countwise.errors import InputError
from countwise.io.outputs import write_text
from countwise.report.chapter import Problem
from countwise.report.execute import run_notebooks
from countwise.report.exporter import TypstPDFExporter
from countwise.report.notebooks import freeze, read_notebook, write_notebook
from countwise.report.pdf import typeset


def build(
    paths: Sequence[Path], pdf: Path | None, run: bool = True, store: bool = True, show_code: bool = False
) -> None:
    """Nothing is written unless every cell ran, and outputs made from the sample are never stored."""
    notebooks = {path: read_notebook(path) for path in paths}
    as_read = {path: path.read_bytes() for path in paths}
    if pdf and run:
        _check_prose(notebooks)
    on_sample = run and datasets.is_sample()
    if on_sample:
        print(f"No real data in {datasets.data_folder()}, so the sample is used.", file=sys.stderr)
    if run:
        run_notebooks(notebooks)
    for path, notebook in notebooks.items():
        freeze(notebook)
        if not (run and store) or on_sample:
            continue
        if path.read_bytes() == as_read[path]:
            write_notebook(path, notebook)
        else:
            print(f"{path} was edited during the run, so it is left as it is", file=sys.stderr)
    if pdf:
        content, problems = TypstPDFExporter(code="all" if show_code else "tagged").from_notebooks(notebooks)
        in_code = [p for p in problems if notebooks[p.notebook].cells[p.cell - 1].cell_type == "code"]
        if not run:
            _refuse_mistakes([problem for problem in problems if problem not in in_code])
        for problem in in_code:
            print(problem, file=sys.stderr)
        write_text(pdf, [content])
        print(f"wrote {pdf}", file=sys.stderr)
    if on_sample:
        print(datasets.SAMPLE_NOTICE, file=sys.stderr)


def _check_prose(notebooks: Mapping[Path, NotebookNode]) -> None:
    """Set the Markdown cells alone, so that a mistake in one is not found after minutes of running."""
    blank = new_markdown_cell()
    prose = {
        path: NotebookNode(
            notebook, cells=[cell if cell.cell_type == "markdown" else blank for cell in notebook.cells]
        )
        for path, notebook in notebooks.items()
    }
    _refuse_mistakes(typeset(prose, "none")[1])


def _refuse_mistakes(problems: list[Problem]) -> None:
    if mistakes := [str(problem) for problem in problems if not problem.harmless]:
        raise InputError("\n".join(mistakes))
    for problem in problems:
        print(problem, file=sys.stderr)
