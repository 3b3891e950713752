"""The tree of a clustering, drawn."""

from bisect import bisect
from collections.abc import Iterable

import numpy as np
from matplotlib.figure import Figure

from countwise.clustering import BrownClustering
from countwise.display.style import COLOURS, GREY, PALE, new_figure, styled
from countwise.errors import InputError
from countwise.lm.alphabet import visible

LABEL_CHARACTERS = 58


def spell(tokens: Iterable[str]) -> str:
    return " ".join(map(visible, tokens))


@styled
def draw_tree(model: BrownClustering, branch: str = "", leaves: int = 30) -> Figure:
    """The top of the tree below the path `branch`: at most `leaves` classes, with their commonest words."""
    classes = _top_of(model, branch, leaves)
    rows = {path: row for row, path in enumerate(classes)}
    figure, axes = new_figure(height=0.2 + 0.148 * len(classes))
    depth = max(map(len, classes)) - len(branch)
    labels = {path: _commonest(words) for path, words in classes.items()}
    # The tree takes what width the labels leave.
    step = min(0.09, (0.82 - 0.0105 * max(map(len, labels.values()))) / max(depth, 1))

    def draw(path: str) -> float:
        x = step * (len(path) - len(branch))
        if path in rows:
            axes.text(x + 0.006, rows[path], labels[path], va="center", fontsize=8)
            axes.text(1, rows[path], path, ha="right", va="center", fontsize=8, color=GREY)
            return rows[path]
        upper = draw(path + "0")
        lower = draw(path + "1")
        axes.plot([x + step, x, x, x + step], [upper, upper, lower, lower], color=COLOURS[0], linewidth=1)
        return (upper + lower) / 2

    draw(branch if len(classes) > 1 else next(iter(classes)))
    for row in range(0, len(classes), 2):
        axes.axhspan(row - 0.5, row + 0.5, color=PALE, alpha=0.4, linewidth=0)
    axes.set(xlim=(-0.01, 1.01), ylim=(len(classes) - 0.5, -0.5))
    axes.set_axis_off()
    return figure


def _top_of(model: BrownClustering, branch: str, leaves: int) -> dict[str, list[str]]:
    """The finest cut that has at most `leaves` classes under the branch."""

    def under(size: int) -> dict[str, list[str]]:
        return {path: words for path, words in model.cut(size).items() if path.startswith(branch)}

    classes = under(bisect(range(1, model.leaves + 1), max(leaves, 1), key=lambda size: len(under(size))))
    if not classes:
        raise InputError(f"no path starts with {branch!r}")
    return classes


def _commonest(words: list[str]) -> str:
    shown = int(np.searchsorted(np.cumsum([len(word) + 1 for word in words[:30]]), LABEL_CHARACTERS - 9))
    rest = len(words) - max(shown, 1)
    return spell(words[: max(shown, 1)]) + (f"  (+{rest:,})" if rest else "")
