"""Chapter 14: the scores of spoiled pairs, and a typed pair with its projected spans."""

import re
from collections.abc import Sequence

import ipywidgets
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from countwise.alignment import JointHMM, project
from countwise.display.alignments import matrices
from countwise.display.cells import Piece
from countwise.display.style import COLOURS, INK, new_figure, styled
from countwise.display.widgets import explore
from countwise.errors import InputError

BRACKETED = re.compile(r"\[([^][]+)\]")
LONGEST_TYPED = 300


@styled
def scores_by_fault(scores: np.ndarray, faults: np.ndarray, names: Sequence[str]) -> Figure:
    """A histogram for each kind of pair, one above the other, with the cut-off."""
    figure, panels = new_figure(height=0.5 * len(names) + 0.5, nrows=len(names), sharex=True)
    bins = np.histogram_bin_edges(np.append(scores[np.isfinite(scores)], 0), 70)
    for axes, name in zip(panels, names, strict=True):
        counts = np.histogram(scores[faults == name], bins)[0]
        axes.stairs(counts, bins, fill=True, color=COLOURS[0 if name == "clean" else 3])
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.set_ylabel(name, rotation=0, ha="right", va="center")
        axes.set_yticks([])
    panels[-1].set_xlabel("score")
    return figure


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
