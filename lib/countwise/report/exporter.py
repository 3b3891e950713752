"""The nbconvert exporter `typstpdf`: a PDF that needs no TeX."""

import html
from collections.abc import Iterator, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter, TemplateExporter
from nbconvert.preprocessors import CoalesceStreamsPreprocessor
from nbformat import NotebookNode
from traitlets import Enum

from countwise import datasets
from countwise.report.passages import Form, Passage, forms_of, verbatim, with_attachments
from countwise.report.pdf import typeset
from countwise.report.stills import marks, put_in_stills


class TypstPDFExporter(TemplateExporter):
    """Exports any notebook. What cannot be set is logged, and printed in red as it was typed."""

    export_from_notebook = "PDF via Typst"
    output_mimetype = "application/pdf"
    file_extension = ".pdf"  # type: ignore[assignment]
    # Whose code is printed. `tagged` means `show-code`.
    code = Enum(["unfolded", "tagged", "all"], "unfolded").tag(config=True)

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **_: Any) -> tuple[Any, Any]:
        resources = self._init_resources(resources)
        path = Path(resources["metadata"]["path"], resources["metadata"]["name"] + ".ipynb")
        pdf, problems = self.from_notebooks({path: nb})
        for problem in problems:
            self.log.warning(problem)
        return pdf, resources

    def from_notebooks(self, notebooks: Mapping[Path, NotebookNode]) -> tuple[bytes, list[str]]:
        """One PDF with a chapter for each notebook, and what is wrong in it."""
        chapters = {path: list(self._chapter(path, deepcopy(notebooks[path]))) for path in notebooks}
        on_sample = any(_has(cell, "sample") for notebook in notebooks.values() for cell in notebook.cells)
        return typeset(chapters, datasets.SAMPLE_NOTICE if on_sample else "")

    def _chapter(self, path: Path, notebook: NotebookNode) -> Iterator[Passage]:
        put_in_stills(notebook)
        for number, cell in enumerate(notebook.cells, 1):
            cell.metadata.number = number  # before nbconvert's preprocessors remove any
        notebook, _ = Exporter.from_notebook_node(self, notebook, {"metadata": {"path": str(path.parent)}})
        CoalesceStreamsPreprocessor().preprocess(notebook, {})
        yield Passage(path, "html", _heading(notebook.metadata))
        language = notebook.metadata.get("language_info", {}).get("name", "python")
        left_out = []
        for cell in notebook.cells:
            # Changed settings are printed, since they explain the results.
            if not _tagged(cell, "lab-only") or _has(cell, "changed"):
                for form, text in self._cell(cell, language):
                    yield Passage(f"{path}: cell {cell.metadata.number}", form, text)
            elif cell.cell_type == "markdown":
                left_out.append(cell.metadata.number)
        if left_out and self.code == "unfolded":  # a reader may have typed a note into one
            yield Passage(path, "omission", f"left out the Markdown cells tagged lab-only: {left_out}")

    def _cell(self, cell: NotebookNode, language: str) -> Iterator[tuple[Form, str]]:
        if cell.metadata.get("transient", {}).get("remove_source"):
            cell.source = ""
        match cell.cell_type:
            case "markdown" if not self.exclude_markdown:
                yield "markdown", with_attachments(cell)
            case "raw" if not (self.exclude_raw or cell.metadata.get("raw_mimetype")):
                yield "typst", verbatim(cell.source)
            case "code" if not self.exclude_code_cell:
                outputs = [] if self.exclude_output else forms_of(cell.outputs)
                folded = cell.metadata.get("jupyter", {}).get("source_hidden")
                shown = {"unfolded": not folded, "tagged": _tagged(cell, "show-code"), "all": True}
                if shown[self.code] and not self.exclude_input:
                    yield "typst", verbatim(cell.source, "run" if outputs else "input", language)
                yield from outputs


def _tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def _has(cell: NotebookNode, mark: str) -> bool:
    return any(mark in marks(output) for output in cell.get("outputs", []))


def _heading(metadata: NotebookNode) -> str:
    """The title and the authors that a notebook's metadata gives, as HTML."""
    title = html.escape(metadata.get("title", ""))
    names = ", ".join(
        author.get("name", "") if isinstance(author, dict) else author
        for author in metadata.get("authors", [])
    )
    return (title and f"<h1>{title}</h1>") + f"<p>{html.escape(names)}</p>"
