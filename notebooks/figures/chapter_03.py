"""Chapter 3: Chou's search on one table, and a drawing of its steps."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from countwise.display.style import COLOURS, new_figure, styled
from countwise.kernels.split_scores import chou_step, gain
from countwise.lm.alphabet import visible
from countwise.lm.trees.questions import Tables, chou_partitions

PANELS = 5
MOST_BARS = 40


def best_partition(counts: np.ndarray, gini: bool, restarts: int, seed: int = 0) -> np.ndarray:
    """The trees' search on one dense table c(x, y). True for the rows that it puts in A."""
    tables = Tables(counts[:, counts.any(axis=0)], np.zeros(1, int), np.zeros(len(counts), int))
    return chou_partitions(tables, gini, restarts, np.random.default_rng(seed))[0]


@styled
def draw_chou_steps(table: np.ndarray, letters: Sequence[str], side: np.ndarray) -> Figure:
    """Chou's algorithm with the Gini index, from `side`: its first few partitions and its last.

    A letter's bar points to the side whose centroid is nearer, and has the colour of the side that it is on.
    """
    sides = [side]
    while len(sides) <= 20 and ((moved := chou_step(table, sides[-1], gini=True)) != sides[-1]).any():
        sides.append(moved)
    shown = sorted({*range(len(sides))[: PANELS - 1], len(sides) - 1})
    commonest = np.argsort(-table.sum(axis=1))[:MOST_BARS]
    order = commonest[np.argsort(_leaning(table, sides[-1])[commonest])]
    height = 1 + 0.115 * len(order)
    fig, axes = new_figure(height=height, ncols=len(shown), sharex=True, sharey=True, squeeze=False)
    for ax, step in zip(axes.flat, shown, strict=True):
        colours = np.where(sides[step], *COLOURS[:2])[order]
        ax.barh(range(len(order)), _leaning(table, sides[step])[order], color=colours)
        ax.scatter(np.zeros(len(order)), range(len(order)), 9, colours)  # where a bar is too short to see
        gained = gain(table, sides[step], gini=True).item() / table.sum()
        name = f"Iteration {step}" if step else "Start"
        ax.set(title=f"{name}\nΔ = {gained:.4f}", ylim=(-1, len(order)))
        ax.set_yticks(range(len(order)), [visible(letters[x]) for x in order], size=7.5)
        ax.grid(axis="y")
    if len(order) < len(table):
        fig.supylabel(f"The {len(order)} commonest of {len(table):,} letters")
    fig.supxlabel("Squared distance to Ā's centroid, less that to A's")
    keys = [Patch(color=COLOURS[1], label="in Ā"), Patch(color=COLOURS[0], label="in A")]
    fig.legend(handles=keys, loc="outside upper center", ncols=2)
    return fig


def _leaning(table: np.ndarray, side: np.ndarray) -> np.ndarray:
    """Each row's squared distance to Ā's centroid, less that to A's."""
    rows = _frequencies(table)
    outside, inside = _frequencies([~side, side] @ table)
    return ((rows - outside) ** 2).sum(axis=1) - ((rows - inside) ** 2).sum(axis=1)


def _frequencies(counts: np.ndarray) -> np.ndarray:
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
