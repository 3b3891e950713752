"""Notebooks with their outputs as one PDF, typeset by Typst."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

import matplotlib
import typst
from nbformat import NotebookNode

from countwise import datasets
from countwise.errors import InputError
from countwise.report.chapter import write_chapter
from countwise.report.notebooks import marks

TEMPLATE = Path(__file__).with_name("template.typ")
# Not the whole folder: its font of last resort would be chosen over the system's fonts for other scripts.
FIGURE_FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique", "DejaVuSans-BoldOblique")
MAIN = """
#import "template.typ": report
#report(..json(bytes(sys.inputs.settings)))
"""


def typeset(notebooks: Mapping[Path, NotebookNode], show_code: bool = False) -> bytes:
    """The PDF: a title page with the contents, then a chapter for each notebook."""
    settings = {
        "chapters": [path.stem for path in notebooks],
        "version": version("countwise"),
        "notice": datasets.SAMPLE_NOTICE if any(map(_ran_on_sample, notebooks.values())) else None,
    }
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        shutil.copyfile(TEMPLATE, root / TEMPLATE.name)
        (root / "main.typ").write_text(MAIN)
        for font in FIGURE_FONTS:
            shutil.copy(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{font}.ttf"), root)
        for path, notebook in notebooks.items():
            (root / path.stem).mkdir()
            write_chapter(path, notebook, root / path.stem, show_code)
        try:
            inputs = {"settings": json.dumps(settings)}
            return typst.compile(root / "main.typ", font_paths=[root], sys_inputs=inputs)
        except typst.TypstError as error:
            raise InputError(f"the PDF cannot be typeset\n{error.diagnostic}") from None


def _ran_on_sample(notebook: NotebookNode) -> bool:
    return any("sample" in marks(output) for cell in notebook.cells for output in cell.get("outputs", []))
