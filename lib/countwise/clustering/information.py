"""Mutual information between adjacent classes, and what each merge would cost.

`table[a, b]` counts class a followed by class b; its row sums are l, its column sums r, its total N.
With h(x) = x log2 x,

    N I = sum h(table) - sum h(l) - sum h(r) + h(N).

A merge only pools cells, and pooling two of them changes a sum of h by

    g(x, y) = h(x + y) - h(x) - h(y),

which is zero when either is zero. So only the neighbours that two classes share need a visit.
"""

import numpy as np


def xlogx(x: np.ndarray) -> np.ndarray:
    """h(x) for whole counts, with h(0) = 0."""
    return x * np.log2(np.maximum(x, 1))


def pooling_gain(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """g(x, y)."""
    return xlogx(x + y) - xlogx(x) - xlogx(y)


def mutual_information(table: np.ndarray) -> float:
    """I in bits, from a (C, C) table of counts."""
    total = table.sum()
    margins = xlogx(table.sum(axis=0)).sum() + xlogx(table.sum(axis=1)).sum()
    return max(0.0, float((xlogx(table).sum() - margins + xlogx(total)) / total))


def shared_context(table: np.ndarray) -> np.ndarray:
    """(C, C): the sum over k of g(table[i, k], table[j, k]) + g(table[k, i], table[k, j])."""
    shared = np.zeros(table.shape)
    for context in (*table.T, *table):
        seen = np.flatnonzero(context)
        shared[np.ix_(seen, seen)] += pooling_gain(context[seen, None], context[seen])
    return shared


def pair_cost(table: np.ndarray, left: np.ndarray, right: np.ndarray, i: np.ndarray) -> np.ndarray:
    """(len(i), C): the part of N times the loss of merging i with j that involves no third class.

    The margins pool, and so do the four cells ii, ij, ji and jj. `shared_context` has already pooled
    those four by rows and by columns, which is taken back here.
    """
    ii, ij, ji, jj = table[i, i, None], table[i], table.T[i], table.diagonal()
    margins = pooling_gain(left[i, None], left) + pooling_gain(right[i, None], right)
    return margins + pooling_gain(ii, ji) + pooling_gain(ij, jj) - pooling_gain(ii + ij, ji + jj)


def merge_losses(table: np.ndarray) -> np.ndarray:
    """(C, C): the bits lost by merging i with j, that is I - I(i, j). The diagonal is infinite."""
    cost = pair_cost(table, table.sum(axis=1), table.sum(axis=0), np.arange(len(table)))
    np.fill_diagonal(cost, np.inf)
    return (cost - shared_context(table)) / table.sum()
