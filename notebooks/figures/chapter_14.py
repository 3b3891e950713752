"""Chapter 14: a typed pair with its projected spans."""

import re

import ipywidgets
import pandas as pd

from countwise.alignment import JointHMM, project
from countwise.display.alignments import matrices
from countwise.display.cells import Piece
from countwise.display.widgets import explore
from countwise.errors import InputError

BRACKETED = re.compile(r"\[([^][]+)\]")
LONGEST_TYPED = 300


def project_your_own(model: JointHMM, caption: str, source: str, target: str) -> None:
    """A typed pair: its pieces' links, its score, and the projection of whatever stands in brackets."""

    def draw(source: str, target: str) -> list[Piece]:
        marked = enumerate(BRACKETED.finditer(source))
        spans = [(match.start() - 2 * k, match.end() - 2 * k - 2, match[1]) for k, match in marked]
        pair = BRACKETED.sub(r"\1", source), target
        if not all(0 < len(side.strip()) <= LONGEST_TYPED for side in pair):
            raise InputError(f"Type from 1 to {LONGEST_TYPED} characters on each side.")
        rows = [
            (label, "nothing" if start is None else target[start:end], confidence)
            for start, end, label, confidence in project(model, [pair], [spans])[0]
        ]
        found = pd.DataFrame(rows, columns=["span", "counterpart", "confidence"]).set_index("span")
        score = f"The pair scores {model.scores([pair])[0]:.1f}."
        return [matrices(pair, model.spans([pair])), score, *([found] if rows else [])]

    source_box, target_box = (ipywidgets.Text(text, layout={"width": "95%"}) for text in (source, target))
    explore(draw, caption, source=source_box, target=target_box)
