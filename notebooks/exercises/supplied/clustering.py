"""For exercise 1: counting the bigrams, and drawing the tree."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure

from countwise.display import style


def count_bigrams(text: str) -> tuple[list[str], np.ndarray]:
    """The letters in order, with the space as ␣, and how often each comes just before each."""
    text = text.replace(" ", "␣")
    letters = sorted(set(text))
    table = np.zeros((len(letters), len(letters)), int)
    for x, y in pairwise(map(letters.index, text)):
        table[x, y] += 1
    return letters, table


@style.styled
def draw_tree(codewords: Mapping[str, str]) -> Figure:
    """The root is on the left, and the upper branch is 0."""
    letters = sorted(codewords, key=codewords.__getitem__)
    length = len(codewords[letters[0]])
    figure, axes = style.new_figure(height=0.2 + 0.15 * len(letters))

    def draw(below: list[str], depth: int) -> float:
        if len(below) == 1:
            row = letters.index(below[0])
            axes.text(depth + 0.1, row, below[0], va="center")
            axes.text(length + 1, row, codewords[below[0]], va="center", color=style.GREY)
            return row
        upper, lower = (draw([x for x in below if codewords[x][depth] == bit], depth + 1) for bit in "01")
        axes.plot([depth + 1, depth, depth, depth + 1], [upper, upper, lower, lower], color=style.COLOURS[0])
        return (upper + lower) / 2

    draw(letters, 0)
    axes.set(xlim=(-0.1, length + 3), ylim=(len(letters), -1))
    axes.set_axis_off()
    return figure
