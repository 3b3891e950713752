"""What a question gains, and Chou's search for a good one.

`table` (X, Y) holds a node's counts c(x, y) of the next symbol y after each symbol x
at one place in the history. A question asks whether x is in a set A, and `side` (X,)
is True for those that are. A `side` of shape (K, X) tries K questions at once.

For F nodes in a step, lay their tables down the diagonal of one sparse table, and
give the first column of each in `starts` (F,). Memory is then linear in the counts.
"""

from typing import Any

import numpy as np
from numpy import ndarray


def impurity(c: ndarray, gini: bool = False, starts: Any = (0,)) -> ndarray:
    """n times the entropy in bits, or the Gini index, of counts c (Y,). Shape (F,).

    With n = sum c(y) and q = c / n,
        n H    = -n sum q log2 q  = n log2 n - sum c log2 c
        n Gini = n (1 - sum q^2)  = n - sum c^2 / n
    """
    n = np.add.reduceat(c, starts, axis=-1)
    if gini:
        return n - np.add.reduceat(c**2.0, starts, axis=-1) / np.maximum(n, 1)
    terms = c * np.log2(c + (c == 0))
    return n * np.log2(n + (n == 0)) - np.add.reduceat(terms, starts, axis=-1)


def gain(table: Any, side: ndarray, gini: bool = False, starts: Any = (0,)) -> ndarray:
    """The node's impurity less that of its two sides. Shape (F,), or (K, F)."""
    c = table.sum(axis=0)
    c_in = side @ table
    after = impurity(c_in, gini, starts) + impurity(c - c_in, gini, starts)
    return impurity(c, gini, starts) - after


def chou_step(
    table: Any, side: ndarray, gini: bool = False, starts: Any = (0,)
) -> ndarray:
    """Move each x to the side whose distribution q predicts its row at less loss.

    A row's loss is sum_y c(x, y) loss(y). Summed over a side's own rows, that is the
    side's impurity, and no other q makes it smaller. A tie leaves x where it is.
    """
    c = table.sum(axis=0)
    c_in = side @ table
    widths = np.diff(starts, append=len(c))

    def total(values: ndarray) -> ndarray:  # over y, within each node
        return np.add.reduceat(values, starts, axis=-1).repeat(widths, axis=-1)

    def loss(c_side: ndarray) -> ndarray:
        if gini:
            q = c_side / np.maximum(total(c_side), 1)
            return 1 - 2 * q + total(q**2)
        # One more count, spread as the node's are: a zero in q would pin x down.
        return -np.log2((c_side + c / total(c)) / (total(c_side) + 1))

    saving = (loss(c - c_in) - loss(c_in)) @ table.T
    return np.where(saving == 0, side, saving > 0)


def chou(table: Any, side: ndarray, gini: bool = False, starts: Any = (0,)) -> ndarray:
    """Repeat the step until no x moves, or 20 times. No column may be all zeros."""
    for _ in range(20):
        before = side
        side = chou_step(table, side, gini, starts)
        if (side == before).all():
            break
    return side
