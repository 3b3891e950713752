"""Chapters as one PDF: pandoc turns each passage into a Typst file, and Typst sets them."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from itertools import repeat
from pathlib import Path
from typing import Any

import matplotlib
import pypandoc
import typst

from countwise.errors import InputError
from countwise.report.formulas import Formula, number_equations, set_aside
from countwise.report.passages import Passage, verbatim

HERE = Path(__file__).parent
SUPPLIES = [
    *HERE.glob("*.t*"),  # the templates, and the theme for code
    # Not all: matplotlib's font of last resort would be chosen over the system's other scripts.
    *Path(matplotlib.get_data_path()).glob("fonts/ttf/DejaVuSans[.-]*"),
]


def typeset(chapters: Mapping[Path, list[Passage]], notice: str) -> tuple[bytes, list[str]]:
    """The PDF, and what is wrong in it. The notice is for the title page."""
    problems: list[str] = []
    origins: dict[str, Passage] = {}  # each passage has a file, so that an error of Typst's names a cell
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.process_cpu_count()) as pool:
        for file in SUPPLIES:
            shutil.copy(file, folder)

        converted = pool.map(_through_pandoc, chapters.values(), chapters, repeat(folder))
        for index, passages in enumerate(chapters.values()):
            chapter = ""
            for passage, (source, faults) in zip(passages, next(converted), strict=True):
                problems += [f"{passage.place}: {fault}" for fault in faults]
                if passage.form == "frame":
                    chapter += source
                else:
                    name = f"passage{len(origins)}.typ"
                    origins[name] = passage
                    _write(folder, name, source)
                    chapter += f'#include "{name}"\n\n'
            _write(folder, f"chapter{index}.typ", chapter)

        while True:
            try:
                return _laid_out(folder, [path.name for path in chapters], notice), problems
            except typst.TypstError as error:  # print the passage as it was typed, and try again
                named = [name for name in origins if name in error.diagnostic]
                if not named:
                    raise InputError(f"the PDF cannot be typeset\n{error.diagnostic}") from None
                passage = origins.pop(named[0])
                problems.append(f"{passage.place}: cannot be set: {error.message}")
                _write(
                    folder, named[0], verbatim(re.sub(r"base64,[\w+/=\n]+", "...", passage.text), "refused")
                )


def _write(folder: str, name: str, source: str) -> None:
    Path(folder, name).write_bytes(f'#import "template.typ": *;{source}'.encode())


def _through_pandoc(passages: list[Passage], notebook: Path, folder: str) -> list[tuple[str, list[str]]]:
    """Each passage's Typst and its faults. typst.lua runs beside the notebook, and copies its pictures."""
    formulas: list[Formula] = []
    texts = [
        (form, set_aside(text, formulas) if form in ("markdown", "latex") else text)
        for _, form, text in passages
    ]
    number_equations(formulas)
    job = json.dumps([texts, formulas, folder])
    command: list[str | Path] = [pypandoc.get_pandoc_path(), "lua", HERE / "typst.lua"]
    return json.loads(subprocess.check_output(command, input=job, cwd=notebook.parent, encoding="utf-8"))


def _laid_out(folder: str, files: list[str], notice: str) -> Any:
    """Typeset until book.typ asks for no more adjustments, such as floating a figure to fill a gap.

    One adjustment moves all that follows it, so each round makes one in each chapter.
    """
    adjustments: list[str] = []
    fonts = typst.Fonts(font_paths=[folder])
    while True:
        # Not `sys_inputs`: a change in those would empty Typst's cache, and triple the time of a round.
        Path(folder, "book.json").write_text(json.dumps([files, version("countwise"), notice, adjustments]))
        compiler = typst.Compiler(f"{folder}/book.typ", font_paths=fonts)
        if not adjustments:
            compiler.compile()  # for its errors, which name their file as a query's do not
        if not (more := json.loads(compiler.query("<adjustments>", field="value", one=True))):
            return compiler.compile()
        adjustments += more
