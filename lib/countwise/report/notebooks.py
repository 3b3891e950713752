"""Notebook files: reading them, storing their outputs, and copying them for a user."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from countwise._support import bundled
from countwise.errors import InputError
from countwise.io.outputs import write_text
from countwise.io.text import read_text
from countwise.report.stills import WIDGET, put_in_stills

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    # As the kernel gives it, but for Python's version, which lab.py adds when JupyterLab opens the notebook.
    "language_info": {
        "codemirror_mode": {"name": "ipython", "version": 3},
        "file_extension": ".py",
        "mimetype": "text/x-python",
        "name": "python",
        "nbconvert_exporter": "python",
        "pygments_lexer": "ipython3",
    },
}
CHAPTER = re.compile(r"\d|appendix")
SCRATCH = re.compile(r"Untitled\d*|.*-Copy\d+")  # the names that JupyterLab makes up


def notebooks_in(folder: Path) -> list[Path]:
    """The chapters: the numbered notebooks and the appendix or, if none is numbered, all but the scratch."""
    every = sorted(folder.glob("[!.]*.ipynb"), key=lambda path: (_leading_number(path), path.name))
    named = [path for path in every if not SCRATCH.fullmatch(path.stem)]
    if any(path.name[0].isdecimal() for path in named):
        return [path for path in named if CHAPTER.match(path.name)]
    if not every:
        raise InputError("holds no notebooks", folder)
    return named or every


def _leading_number(path: Path) -> float:
    return int(digits[0]) if (digits := re.match(r"\d+", path.name)) else float("inf")


def read_notebook(path: Path) -> NotebookNode:
    text = read_text(path)
    try:
        notebook = nbformat.reads(text, as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
        return notebook
    except ValueError, AttributeError, nbformat.ValidationError:
        raise InputError("not a Jupyter notebook", path) from None


def write_notebook(path: Path, notebook: NotebookNode) -> None:
    write_text(path, [nbformat.writes(notebook), "\n"])


def freeze(notebook: NotebookNode) -> None:
    """Put each widget's still in its place, and drop what varies between runs or machines."""
    notebook.metadata = nbformat.from_dict(METADATA)
    put_in_stills(notebook)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs = [
                output
                for output in cell.outputs
                if output.get("name") != "stderr" and WIDGET not in output.get("data", {})
            ]


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy the report's notebooks and the modules that they import, but never over a file.

    Returns the files that were there already.
    """
    (folder / "figures").mkdir(parents=True, exist_ok=True)
    kept = []
    for original in [*notebooks_in(bundled.NOTEBOOKS), *bundled.NOTEBOOKS.glob("figures/*.py")]:
        copy = folder / original.relative_to(bundled.NOTEBOOKS)
        if copy.exists():
            kept.append(copy)
        else:
            write_text(copy, [original.read_bytes()])
    return kept
