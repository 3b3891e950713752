"""A tree's questions, drawn and tabulated. A history is x₁ x₂ x₃, oldest first; b₃,₁ is x₃'s first bit."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.text import Annotation

from countwise.display.style import COLOURS, GREY, PALE, TEXT_WIDTH, new_figure, styled
from countwise.lm.alphabet import visible
from countwise.lm.trees.explanation import Explanation, leading_to, set_label
from countwise.lm.trees.single_trees import SingleTree

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
WIDTH = 72 * TEXT_WIDTH  # in points, as are the next two
ROW = 8.9
INDENT = 7.0
PAGE_ROWS = 68
MOST_LETTERS = 34  # in a label at the root; each indent leaves room for about two fewer
MARK = "#FFE08A"


def letter_name(i: int) -> str:
    return f"x{i}".translate(SUBSCRIPTS)


def question_name(model: SingleTree, node: int) -> str:
    """The bit that a node asks about, or in a tree without codes the letter."""
    i = model.lookback - int(model.tree.positions[node])
    return (
        f"b{i},{model.tree.bits[node] + 1}".translate(SUBSCRIPTS) if model.tree.codes.size else letter_name(i)
    )


def possible_letters(model: SingleTree, node: int, position: int) -> list[str]:
    """The letters at a position (0 is the latest) that the answers on the way to a node allow."""
    return leading_to(model.tree, model.pooling.alphabet, node, position)


def path_table(explanation: Explanation, last: int | None = None) -> pd.DataFrame:
    """The steps of a path, or only the `last` few."""
    rows = [(step.answer, step.total, step.commonest) for step in explanation.steps[-(last or 0) :]]
    return pd.DataFrame(rows, columns=["Answer", "Count", "Commonest next"])


@styled
def draw_tree(model: SingleTree, depth: int | None = 4, marked: Collection[int] = ()) -> Figure:
    """The top `depth` levels, or with None as many as fit a page, as an outline below the root.

    A line is a node: the letters that lead to it, then its question or what it predicts. Side 0 comes first.
    """
    tree = model.tree
    halves = [_outline(model, half) for half in (1, 2) if tree.leaves > 1]
    if depth is None:
        too_deep = [np.sort(tree.depths[half])[PAGE_ROWS] for half in halves if len(half) > PAGE_ROWS]
        depth = min(too_deep, default=len(tree)) - 1
    halves = [[node for node in half if tree.depths[node] <= depth] for half in halves]
    height = ROW * (3 + max(map(len, halves), default=0))
    fig, ax = new_figure(height=height / 72)
    fig.set_layout_engine("none")
    ax.set(position=(0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
    ax.set_axis_off()
    leaves = tree.upward((tree.positions < 0).astype(int))

    def finish(label: Annotation, node: int) -> None:
        style: dict[str, Any] = {"color": COLOURS[0]}
        if leaves[node] == 1:
            text = f"→ {_prediction(model, node)}"
        elif tree.depths[node] == depth:
            text = f"→ {leaves[node]:,} leaves"
        else:
            text = f"{question_name(model, node)}?{'  ★' * (node in marked)}"
            style = {"bbox": {"boxstyle": "round,pad=0.1", "fc": MARK if node in marked else PALE, "lw": 0}}
        ax.annotate(text, (1, 0.5), (5, 0), label, "offset points", va="center", size=7, **style)

    root = ax.annotate("All histories", (0, ROW * 0.6), va="center", size=7)
    finish(root, 0)
    for column, half in enumerate(halves):
        left = column * (WIDTH / 2 + 4) + 1
        places = {0: (left, ROW * 1.5)}
        ax.plot([1, 1, left], [ROW * 1.1, ROW * 1.5, ROW * 1.5], color=GREY, linewidth=0.6)
        for row, node in enumerate(half):
            above_x, above_y = places[tree.parents[node]]
            y = ROW * (row + 2.4)
            places[node] = above_x + INDENT, y + ROW / 2
            ax.plot([above_x, above_x, above_x + 3], [above_y, y, y], color=GREY, linewidth=0.6)
            label = ax.annotate(_answer(model, node), (above_x + 4, y), va="center", size=7)
            finish(label, node)
    return fig


def _outline(model: SingleTree, node: int) -> list[int]:
    """A subtree's nodes, each before its descendants."""
    order = []
    waiting = [node]
    while waiting:
        order.append(node := waiting.pop())
        if model.tree.positions[node] >= 0:
            waiting += [model.tree.children[node] + 1, model.tree.children[node]]
    return order


def _answer(model: SingleTree, node: int) -> str:
    position = int(model.tree.positions[model.tree.parents[node]])
    name = letter_name(model.lookback - position)
    letters = possible_letters(model, node, position)
    others = sorted(set(possible_letters(model, 0, position)).difference(letters))
    if model.tree.codes.size and len(others) < len(letters):  # every letter has a code, so this is exact
        name += " not"
        letters = others
    width = max(MOST_LETTERS - 2 * model.tree.depths[node], 6)
    return f"{name} {set_label(letters, width, model.alphabet.gap)}"


def _prediction(model: SingleTree, node: int) -> str:
    counts = model.counted.next_counts(node)
    commonest = visible(model.pooling.alphabet.labels[counts.argmax()])
    return f"{commonest} {counts.max() / counts.sum():.0%} of {counts.sum():,}"
