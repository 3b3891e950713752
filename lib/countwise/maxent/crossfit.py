"""Choosing sigma, which the training rows cannot do for themselves, on rows that are held out.

Copies of an example are merged into one row. `observed` (rows, classes) says how often each row had each
class, and training counts every copy.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from countwise.kernels.softmax import log_loss
from countwise.maxent.solvers import ROUGH_TOLERANCE, Merged, solve
from countwise.progress import progress

FOLDS = 5
# To choose a handful of numbers, it is enough to hold out either of these.
ENOUGH_ROWS = 900
ENOUGH_COUNTS = 500_000

SCORE_SPREAD = 6.0  # of a typical score under the prior, to begin with
FACTORS = 0.25, 0.5, 2  # under a wide prior the loss is so flat that one halving may not show its slope
MOST_STEPS = 10
LEAST_FALL = 0.005  # of the held-out loss, and
LEAST_NATS = 0.2
MOST_PASTINGS = 20  # a larger factor of the counts is evidence


class Fold(NamedTuple):
    observed: np.ndarray  # (all rows, classes) what is left to train on
    held_out: np.ndarray  # rows
    truth: np.ndarray  # (held-out rows, classes) their votes


def merge_copies(keys: np.ndarray, labels: np.ndarray, copies: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One example for each distinct key, and `observed` for those."""
    _, firsts, rows = np.unique(keys, return_index=True, return_inverse=True)
    observed = np.zeros((len(firsts), labels.max() + 1))
    np.add.at(observed, (rows, labels), copies)
    return firsts, observed


def shares(observed: np.ndarray) -> np.ndarray:
    return observed / observed.sum(axis=1, keepdims=True)


def pastings(observed: np.ndarray) -> int:
    """How many times the data seem to have been pasted in: the largest factor of four counts in five.

    Two more must have it, so that a handful of round numbers do not pass for pasting.
    """
    counts = observed[observed > 0]
    enough = 0.8 * len(counts) + 2
    return max((k for k in range(1, MOST_PASTINGS + 1) if np.sum(counts % k == 0) > enough), default=1)


def folds_of(counts: csr_array, observed: np.ndarray) -> Iterator[np.ndarray]:
    """The rows of stratified folds, until there are enough. A class's only example is in none."""
    enough = min(ENOUGH_ROWS, ENOUGH_COUNTS * len(observed) // counts.nnz + 1)
    labels = observed.argmax(axis=1)
    order = np.lexsort((np.random.default_rng(0).random(len(labels)), labels))
    order = order[np.bincount(labels)[labels[order]] > 1]
    for fold in range(min(FOLDS, len(order))):
        rows = order[fold::FOLDS]
        yield rows
        enough -= len(rows)
        if enough <= 0:
            return


def without_rows(observed: np.ndarray, rows: np.ndarray) -> Fold:
    """All the copies of these rows are held out, so each stands for one new example."""
    left = observed.copy()
    left[rows] = 0
    return Fold(left, rows, shares(observed[rows]))


def without_some_copies(observed: np.ndarray, rows: np.ndarray) -> Fold:
    """About sqrt(n) of each row's n copies are held out, since a row that has recurred will be met again."""
    copies = np.ceil(observed[rows]).astype(np.int64)
    taken = np.random.default_rng(0).binomial(copies, copies.sum(axis=1, keepdims=True) ** -0.5)
    left = observed.copy()
    left[rows] *= 1 - taken / copies.clip(min=1)
    return Fold(left, rows, taken)


def first_sigma(length: float) -> float:
    """Scores have a prior spread of sigma |x|. A set spread suits features of any size."""
    return float(f"{SCORE_SPREAD / length:.2g}")


def choose_sigma(counts: csr_array, merged: Merged, observed: np.ndarray, intercept: bool) -> float:
    """Multiply sigma by each factor in turn, for as long as that lowers the held-out loss.

    k pastings are held out together, and act on the weights as one does with sqrt(k) times the sigma.
    """
    pasted = pastings(observed)
    folds = [without_some_copies(observed / pasted, rows) for rows in folds_of(counts, observed)]

    @cache
    def loss(sigma: float) -> float:
        total = 0.0
        for fold in progress(folds, "cross-fitting"):
            solution = solve(merged, fold.observed, sigma, ROUGH_TOLERANCE, intercept)
            total += log_loss(solution.scores(counts[fold.held_out]) + solution.bias, fold.truth)[0]
        return total

    sigma = first_sigma(merged.length)
    for factor in FACTORS:
        for _ in range(MOST_STEPS):
            if loss(sigma) - loss(sigma * factor) <= max(LEAST_FALL * loss(sigma), LEAST_NATS):
                break
            sigma *= factor
    return sigma / pasted**0.5
