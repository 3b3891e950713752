"""Mutual information between adjacent classes, and what each merge would cost.

`table[a, b]` is c(a, b): how often class a comes just before class b. Its row sums are
c(a, .), its column sums c(., b), and its total N. With L(x) = x log2 x,

    N I = sum L(c(a, b)) - sum L(c(a, .)) - sum L(c(., b)) + L(N).

A merge only pools counts, and pooling two of them raises a sum of L by

    g(x, y) = L(x + y) - L(x) - L(y).

So a merge pays for pooling two margins, and is refunded for pooling cells.
"""

import numpy as np


def xlogx(x: np.ndarray) -> np.ndarray:
    """L(x) for whole counts, with L(0) = 0."""
    return x * np.log2(np.maximum(x, 1))


def pooling_gain(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """g(x, y), which is zero when either count is."""
    return xlogx(x + y) - xlogx(x) - xlogx(y)


def mutual_information(table: np.ndarray) -> float:
    """I in bits, from a (C, C) table of counts."""
    total = table.sum()
    margins = xlogx(table.sum(axis=0)).sum() + xlogx(table.sum(axis=1)).sum()
    return max(0.0, float((xlogx(table).sum() - margins + xlogx(total)) / total))


def shared_context(table: np.ndarray) -> np.ndarray:
    """(C, C): the sum over every k of g(c(a, k), c(b, k)) + g(c(k, a), c(k, b))."""
    rows = table
    columns = table.T
    gains = pooling_gain(rows[:, None], rows) + pooling_gain(columns[:, None], columns)
    return gains.sum(axis=2)


def pair_cost(
    table: np.ndarray, left: np.ndarray, right: np.ndarray, a: np.ndarray
) -> np.ndarray:
    """(len(a), C): the terms of merging a with b that involve no third class.

    `left` and `right` are the row and column sums. The cells aa, ab, ba and bb become
    one; the last three terms correct what `shared_context` counts for those.
    """
    aa = table[a, a, None]
    ab = table[a]
    ba = table.T[a]
    bb = table.diagonal()
    g = pooling_gain
    margins = g(left[a, None], left) + g(right[a, None], right)
    return margins + g(aa, ba) + g(ab, bb) - g(aa + ab, ba + bb)


def merge_deltas(table: np.ndarray) -> np.ndarray:
    """(C, C): the bits lost by merging a with b. The diagonal is infinite."""
    cost = pair_cost(table, table.sum(axis=1), table.sum(axis=0), np.arange(len(table)))
    np.fill_diagonal(cost, np.inf)
    return (cost - shared_context(table)) / table.sum()
