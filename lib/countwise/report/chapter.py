"""One notebook as Typst source.

Markdown becomes HTML, as in JupyterLab, so that the HTML inside it and that of outputs is read in one way.
Each piece's files bear its number, so that an error of Typst's names a cell.
"""

import json
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pypandoc
from bs4 import Tag
from nbformat import NotebookNode

from countwise._support.threads import ordered_map
from countwise.report import formulas, markup
from countwise.report.pictures import printed_size, save_picture
from countwise.report.pieces import CodeShown, pieces_of, verbatim

HERE = Path(__file__).parent
IMPORT = '#import "/template.typ": *\n'


class Problem(NamedTuple):
    """Something that the PDF marks in red, or leaves as a link if it is `harmless`."""

    notebook: Path
    cell: int
    cause: str
    harmless: bool = False

    def __str__(self) -> str:
        return f"{self.notebook}: cell {self.cell}: {self.cause}"


class Chapter:
    """Writes `chapter.typ`, the pieces that it includes and their pictures into a new folder."""

    def __init__(self, path: Path, notebook: NotebookNode, code: CodeShown, folder: Path) -> None:
        self.path, self.notebook, self.folder = path, notebook, folder
        self.pieces = pieces_of(notebook, code)
        self.problems: list[Problem] = []
        folder.mkdir()
        texts = {k: piece.text for k, piece in enumerate(self.pieces) if piece.form == "markdown"}
        rendered = _pandoc("html.lua", [formulas.hide(text, formulas.IN_MARKDOWN) for text in texts.values()])
        pages = {k: piece.text for k, piece in enumerate(self.pieces) if piece.form == "html"}
        pages |= zip(texts, rendered, strict=True)
        pages = {k: self._prepared(k, pages[k]) for k in sorted(pages)}
        self.has_title = any("<h1" in page for page in pages.values())
        converted = dict(zip(pages, _pandoc("typst.lua", list(pages.values())), strict=True))
        for k, piece in enumerate(self.pieces):
            result = converted.get(k, {"source": piece.text, "unread": []})
            self.problems += [Problem(path, piece.cell, f"cannot set ${tex}$") for tex in result["unread"]]
            (folder / f"{k}.typ").write_text(IMPORT + result["source"], encoding="utf-8")
        lines = [
            piece.text if piece.form == "frame" else f'#include "{k}.typ"\n\n'
            for k, piece in enumerate(self.pieces)
        ]
        (folder / "chapter.typ").write_text(IMPORT + "".join(lines), encoding="utf-8")

    def give_up(self, index: int, cause: str) -> None:
        """Print the source of a piece that Typst has refused."""
        cell, _, text = self.pieces[index]
        self.problems.append(Problem(self.path, cell, f"cannot be set: {cause}"))
        shown = verbatim(cell, re.sub(r"(?<=base64,)[\w+/=\n]+", "...", text), "refused")
        (self.folder / f"{index}.typ").write_text(IMPORT + shown.text, encoding="utf-8")

    def _prepared(self, index: int, page: str) -> str:
        piece = self.pieces[index]
        soup = markup.parse(page, find_maths=piece.form == "html")
        for count, picture in enumerate(soup.find_all("img")):
            self._place(picture, piece.cell, self.folder / f"{index}-{count}")
        return formulas.as_elements(str(soup))

    def _place(self, picture: Tag, cell: int, stem: Path) -> None:
        address = str(picture.get("src", ""))
        name = "in this cell" if address.startswith("data:") else address
        if re.match("https?://", address):
            self.problems.append(Problem(self.path, cell, f"{address} is linked, not fetched", harmless=True))
            picture.string = str(picture.get("alt") or address)
            picture.name, picture.attrs = "a", {"href": address}
        else:
            try:
                file = save_picture(address, self.notebook.cells[cell - 1], self.path.parent, stem)
                size = printed_size(file, *(markup.style_of(picture, side) for side in ("width", "height")))
                picture.attrs = {"src": file.name, "data-extent": size}
            except OSError, ValueError:
                self.problems.append(Problem(self.path, cell, f"cannot read the picture {name}"))
                picture.name, picture.attrs = "span", {"typst:text:fill": "refused"}
                picture.string = f"[picture {name}]"


def chapters_of(notebooks: Mapping[Path, NotebookNode], code: CodeShown, root: Path) -> list[Chapter]:
    """Side by side, since most of the time is pandoc's."""

    def one(index: int) -> Chapter:
        return Chapter(*entries[index], code, root / f"chapter{index}")

    entries = list(notebooks.items())
    pypandoc.get_pandoc_path()  # its first search is not safe among threads
    return list(ordered_map(one, range(len(entries))))


def _pandoc(script: str, texts: list[str]) -> list[Any]:
    """One process converts every text."""
    command = [pypandoc.get_pandoc_path(), "lua", script]
    done = subprocess.run(
        command, input=json.dumps(texts).encode(), stdout=subprocess.PIPE, cwd=HERE, check=True
    )
    return json.loads(done.stdout)
