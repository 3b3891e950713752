"""Chapters as one PDF, typeset by Typst."""

import json
import re
import shutil
import tempfile
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import cast

import matplotlib
import typst
from nbformat import NotebookNode

from countwise import datasets
from countwise.errors import InputError
from countwise.report.chapter import Chapter, Problem, chapters_of
from countwise.report.pieces import CodeShown
from countwise.report.stills import marks

TEMPLATES = ("book.typ", "template.typ", "code.tmTheme")
# Not the whole folder: its font of last resort would be chosen over the system's fonts for other scripts.
FIGURE_FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique", "DejaVuSans-BoldOblique")
MAIN = '#import "book.typ": book\n#book(..json("settings.json"))'
PIECE_IN_ERROR = re.compile(r"^error:.*?chapter(\d+)/(\d+)", re.M | re.S)


def typeset(notebooks: Mapping[Path, NotebookNode], code: CodeShown) -> tuple[bytes, list[Problem]]:
    """The PDF, and what is wrong in it. Several notebooks make a book, with a title page and contents."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for name in TEMPLATES:
            shutil.copyfile(Path(__file__).with_name(name), root / name)
        for font in FIGURE_FONTS:
            shutil.copy(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{font}.ttf"), root)
        (root / "main.typ").write_text(MAIN)
        chapters = chapters_of(notebooks, code, root)
        settings = {
            "chapters": [{"file": chapter.path.name, "titled": chapter.has_title} for chapter in chapters],
            "version": version("countwise"),
            "notice": datasets.SAMPLE_NOTICE if any(map(_ran_on_sample, notebooks.values())) else None,
        }
        (root / "settings.json").write_text(json.dumps(settings))
        pdf = _laid_out(root, chapters)
    return pdf, [problem for chapter in chapters for problem in chapter.problems]


def _laid_out(root: Path, chapters: list[Chapter]) -> bytes:
    """Typeset until book.typ asks for no more adjustments, such as floating a figure to fill a gap.

    One adjustment moves all that follows it, so each round makes one in each chapter.
    """
    adjustments: list[str] = []
    refused: set[tuple[str, ...]] = set()
    fonts = typst.Fonts(font_paths=[root])
    while True:
        (root / "adjustments.json").write_text(json.dumps(adjustments))
        compiler = typst.Compiler(root / "main.typ", font_paths=fonts)  # an old one would not see new files
        try:
            pdf = compiler.compile()
        except typst.TypstError as error:
            if not (file := PIECE_IN_ERROR.search(error.diagnostic)) or file.groups() in refused:
                raise InputError(f"the PDF cannot be typeset\n{error.diagnostic}") from None
            refused.add(file.groups())
            chapters[int(file[1])].give_up(int(file[2]), error.message)
            continue
        if not (more := json.loads(compiler.query("<adjustments>", field="value", one=True))):
            return cast(bytes, pdf)
        adjustments += more


def _ran_on_sample(notebook: NotebookNode) -> bool:
    return any("sample" in marks(output) for cell in notebook.cells for output in cell.get("outputs", []))
