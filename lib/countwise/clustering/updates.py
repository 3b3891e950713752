"""Compiled steps that the window and exchange share, in the notation of `kernels.merge_deltas`.

Both take some words out of the table, ask what merging them with each of its S classes would lose, and put
them back. Losses are N Δ. Side 0 is what comes after a class or a word, and side 1 what comes before.

Most classes can be ruled out by a floor under their loss, which needs no true logarithm. Only the rest are
scored exactly, so the choice is the same as if all had been.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from countwise._support.compiled import jit

TIE = 1e-6  # a smaller difference between losses is rounding error, and could move a word back and forth
SLACK = 0.05  # `gain_ceiling` is too high by less than this many bits for each of the smaller count


class Table(NamedTuple):
    cells: np.ndarray  # (2, S, S): c(a, b) and its transpose, so that rows and columns are both contiguous
    margins: np.ndarray  # (2, S): the sums of their rows

    @classmethod
    def of(cls, counts: np.ndarray) -> Table:
        cells: np.ndarray = np.array([counts, counts.T], np.int32 if counts.sum() < 2**31 else np.int64)
        return cls(cells, cells.sum(axis=2, dtype=cells.dtype))


class Context(NamedTuple):
    """The pairs that some words take part in."""

    counts: np.ndarray  # (2, S): of the other words on each side, by class
    classes: np.ndarray  # those with a count
    totals: np.ndarray  # (2,): the words' margins
    within: int  # pairs of which the words are both halves


def sides_of(pairs: sparse.csr_array) -> tuple:
    """The word pairs and their transpose, each as CSR (indptr, indices, data)."""
    return tuple((side.indptr, side.indices, side.data) for side in (pairs, pairs.T.tocsr()))


@jit(fastmath=False)  # or it would take the setting of whichever caller is compiled first
def gain(x: int, y: int) -> float:
    """g(x, y)."""
    return x * np.log2((x + y) / x) + y * np.log2((x + y) / y) if x and y else 0.0


@jit(fastmath={"contract"}, forceinline=True)
def gain_ceiling(x: int, y: int) -> np.float32:
    """A little over g(x, y), in arithmetic that the compiler can vectorise.

    For x ≤ y, g ≤ x log2(e (y / x + 1/2)), as the logarithm is concave. The bits of a float 2^k (1 + f),
    read as a number, give k + f, and log2(1 + f) is within 0.008 of f + 0.347 f (1 - f).
    """
    f32 = np.float32
    small = min(f32(x), f32(y))
    large = max(f32(x), f32(y))
    bits = f32(large / small + f32(0.5)).view(np.int32)
    f = f32(np.int32(bits & 0x7FFFFF)) * f32(2**-23)
    return small * (f32(bits) * f32(2**-23) + f32(np.log2(np.e) - 127 + 0.01) + f32(0.347) * f * (f32(1) - f))


@jit
def context_of(sides: tuple, word: int, labels: np.ndarray, size: int) -> Context:
    by_class = np.zeros((2, size), np.int64)
    classes = np.empty(size + 1, np.int64)
    totals = np.zeros(2, np.int64)
    found = within = 0
    for side, (starts, others, counts) in enumerate(sides):
        for cell in range(starts[word], starts[word + 1]):
            totals[side] += counts[cell]
            if others[cell] == word:
                within = counts[cell]
            else:
                classes[found] = k = labels[others[cell]]
                found += by_class[0, k] + by_class[1, k] == 0
                by_class[side, k] += counts[cell]
    return Context(by_class, classes[:found], totals, within)


@jit
def shift(table: Table, words: Context, c: int, sign: int) -> None:
    """Put the words into class c (sign 1), or take them out of it (sign -1)."""
    for side in range(2):
        table.cells[side, c, c] += sign * words.within
        table.margins[side, c] += sign * words.totals[side]
        for k in words.classes:
            table.cells[side, c, k] += sign * words.counts[side, k]
            table.cells[1 - side, k, c] += sign * words.counts[side, k]


@jit
def _corner(own: int, after: int, before: int, within: int) -> float:
    """Cell cc pools four counts. This is the refund beyond g(own, after) + g(own, before)."""
    return gain(own + after, before) - gain(own, before) + gain(own + after + before, within)


@jit
def loss(table: Table, words: Context, c: int) -> float:
    """Of merging the words, which are out of the table, with class c."""
    lost = -_corner(table.cells[0, c, c], words.counts[0, c], words.counts[1, c], words.within)
    for side in range(2):
        lost += gain(table.margins[side, c], words.totals[side])
        for k in words.classes:
            lost -= gain(table.cells[side, c, k], words.counts[side, k])
    return lost


@jit
def loss_floors(table: Table, words: Context) -> np.ndarray:
    """(S,): a little under `loss`, for every class at once."""
    cells, margins = table
    counts, classes, totals, within = words
    floors = np.zeros(margins.shape[1], np.float32)
    for side in range(2):
        total = totals[side]
        for c in range(len(floors)):
            slack = np.float32(SLACK) * min(np.float32(margins[side, c]), np.float32(total))
            floors[c] += gain_ceiling(margins[side, c], total) - slack
        for k in classes:
            count = counts[side, k]
            for c in range(len(floors) if count else 0):
                floors[c] -= gain_ceiling(cells[1 - side, k, c], count)
    for i in range(len(floors) if within else len(classes)):
        c = i if within else classes[i]
        if within or (counts[0, c] and counts[1, c]):
            floors[c] -= _corner(cells[0, c, c], counts[0, c], counts[1, c], within)
    return floors
