"""Chapter 1: the merges of the letters, and HMM states beside their classes."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from countwise.clustering import BrownClustering
from countwise.display.clusters import spell
from countwise.display.style import COLOURS, GREY, INK, PALE, new_figure, styled
from countwise.lm.alphabet import visible
from countwise.lm.hmm import LetterHMM


def merge_table(model: BrownClustering, steps: Iterable[int]) -> pd.DataFrame:
    """The given merges, counted from 1: what was joined, and at what cost."""
    rows = []
    for step in steps:
        left = model.leaves - step
        first, second = (spell(sorted(side)) for side in _joined(model, left))
        bits = model.mutual_information(left)
        rows.append((step, first, second, model.mutual_information(left + 1) - bits, bits))
    return pd.DataFrame(rows, columns=["Merge", "Class", "Joined with", "Bits lost", "Bits left"])


@styled
def draw_merges(model: BrownClustering, steps: Sequence[int]) -> Figure:
    """A row of letters for each number of merges, with a box around each class and the newest in colour."""
    letters = [letter for members in model.cut().values() for letter in members]
    figure, axes = new_figure(height=0.1 + 0.25 * len(steps))
    for row, step in enumerate(steps):
        left = model.leaves - step
        start = 0
        newest = _joined(model, left)[0][0] if step else None
        for members in model.cut(left).values():
            colour = COLOURS[5] if newest in members else PALE
            axes.barh(row, len(members) - 0.3, 0.75, start - 0.35, color=colour, ec=GREY, lw=0.6)
            start += len(members)
        for place, letter in enumerate(letters):
            axes.text(place, row, visible(letter), ha="center", va="center_baseline", fontsize=8)
        axes.text(-1, row, f"Merge {step}" if step else "Start", ha="right", va="center", fontsize=8)
        axes.text(len(letters), row, f"{model.mutual_information(left):.3f} bits", va="center", fontsize=8)
    axes.set(xlim=(-1, len(letters)), ylim=(len(steps) - 0.5, -0.5))
    axes.set_axis_off()
    return figure


@styled
def draw_emissions(hmm: LetterHMM, model: BrownClustering) -> Figure:
    """Each state's emission probabilities, over letters grouped into as many classes as there are states."""
    classes = list(model.cut(hmm.states).values())
    letters = [letter for members in classes for letter in members]
    emissions = hmm.emissions[:, [hmm.alphabet.index(letter) for letter in letters]]
    order = np.argsort(emissions @ np.arange(len(letters)))  # so that agreement shows as a diagonal
    figure, panels = new_figure(height=0.5 + 0.62 * hmm.states, nrows=hmm.states, sharex=True, squeeze=False)
    for number, (axes, state) in enumerate(zip(panels[:, 0], order, strict=True), 1):
        axes.bar(range(len(letters)), emissions[state], color=COLOURS[0])
        axes.set(ylabel=f"State {number}", xlim=(-0.6, len(letters) - 0.4))
        for edge in np.cumsum(list(map(len, classes)))[:-1]:
            axes.axvline(edge - 0.5, color=INK, linestyle="--", linewidth=0.8)
    panels[-1, 0].set_xticks(range(len(letters)), map(visible, letters))
    figure.align_ylabels()
    return figure


def _joined(model: BrownClustering, left: int) -> list[list[str]]:
    """The two classes whose merge leaves `left` classes."""
    before = model.cut(left + 1)
    after = model.cut(left)
    return [words for path, words in before.items() if left == 1 or path not in after]
