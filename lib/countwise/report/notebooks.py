"""Notebook files: reading them, storing their outputs, and copying them for a user."""

import re
import shutil
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from countwise.errors import InputError
from countwise.io.text import read_text
from countwise.report.stills import put_in_stills

SCRATCH = re.compile(r"Untitled\d*|.*-Copy\d+")  # the names that JupyterLab makes up

# nbgrader's marks
SOLUTION = re.compile(r"( *)### BEGIN SOLUTION.*?### END SOLUTION", re.DOTALL)
HIDDEN_TESTS = re.compile(r"\n### BEGIN HIDDEN TESTS.*?### END HIDDEN TESTS", re.DOTALL)
CODE_STUB = r"\1# YOUR CODE HERE\n\1raise NotImplementedError()"


def notebooks_in(folder: Path) -> list[Path]:
    """The chapters: the numbered notebooks and the appendix or, if none is numbered, all but the scratch."""
    every = sorted(folder.glob("[!.]*.ipynb"), key=_in_order)
    if not every:
        raise InputError("holds no notebooks", folder)
    named = [path for path in every if not SCRATCH.fullmatch(path.stem)] or every
    if named[0].name[0].isdecimal():
        return [path for path in named if re.match(r"\d|appendix", path.name)]
    return named


def _in_order(path: Path) -> str:
    """Chapter 2 comes before chapter 13, and both before any name in letters."""
    return re.sub(r"^\d*", lambda digits: digits[0].zfill(9) if digits[0] else "z", path.name)


def read_notebook(path: Path) -> NotebookNode:
    text = read_text(path)
    try:
        notebook = nbformat.reads(text, as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
        return notebook
    except ValueError, AttributeError, nbformat.ValidationError:
        raise InputError("not a Jupyter notebook", path) from None


def freeze(path: Path, notebook: NotebookNode) -> None:
    """Put each widget's still in its place. Warnings name local files, so they go to the terminal."""
    put_in_stills(notebook)
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            if output.get("name") == "stderr":
                print(f"{path.stem} warned: {output.text.rstrip()}", file=sys.stderr)
                cell.outputs.remove(output)


def copy_notebooks(source: Path, folder: Path, for_students: bool = False) -> list[Path]:
    """Copy the notebooks and the packages beside them, but never over a file.

    Returns the files that were there already.
    """
    kept = []
    for original in [*notebooks_in(source), *source.glob("*/*.py")]:
        copy = folder / original.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if copy.exists():
            kept.append(copy)
        elif for_students and original.suffix == ".ipynb":
            nbformat.write(without_answers(read_notebook(original)), copy)
        else:
            shutil.copyfile(original, copy)
    return kept


def without_answers(notebook: NotebookNode) -> NotebookNode:
    """The student's edition of an exercise, as `nbgrader generate_assignment` would write it."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = HIDDEN_TESTS.sub("", SOLUTION.sub(CODE_STUB, cell.source))
            cell.update(outputs=[], execution_count=None)
        elif cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = "YOUR ANSWER HERE"
    return notebook
