"""Dual coordinate ascent, which fits a MaxEnt model one row at a time.

At the optimum w = sigma^2 X'(Y - P), with Y the observed and P the predicted class distributions. So give
each row a distribution q of its own, keep w = sigma^2 X'(Y - Q), and move each q until it agrees with p.
The disagreement sum_x KL(q_x || p_x) is the duality gap: G(w) is at most that far above its minimum.
"""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit

REORDER_SUMS = {"reassoc", "contract", "arcp"}


class Rows(NamedTuple):
    """The sparse matrix X. Its indices are unsigned, to spare numba's test for a negative one."""

    starts: np.ndarray
    features: np.ndarray
    values: np.ndarray
    variance: np.ndarray  # (rows,) sigma^2 times the row's count
    curvature: np.ndarray  # (rows,) that times |x|^2, or a little less


class Trial(NamedTuple):
    """What a sweep changes."""

    weights: np.ndarray  # (features, classes)
    q: np.ndarray  # (rows, classes)
    log_q: np.ndarray
    gaps: np.ndarray  # (rows,) KL(q || p) before the row's last move


@jit(fastmath=REORDER_SUMS)
def sweep(order: np.ndarray, rows: Rows, trial: Trial) -> None:
    """Give each row of `order` in turn its best q, and update the weights to match."""
    starts, features, values, variance, curvature = rows
    weights, q, log_q, gaps = trial
    classes = weights.shape[1]
    votes = np.empty(classes, weights.dtype)
    change = np.empty_like(votes)
    scores = np.empty(classes)
    before = np.empty(classes)
    step = np.empty(classes)
    for row in order:
        votes[:] = 0
        for entry in range(starts[row], starts[row + 1]):
            feature = features[entry]
            value = values[entry]
            for c in range(classes):
                votes[c] += value * weights[feature, c]
        for c in range(classes):
            scores[c] = votes[c]
            before[c] = q[row, c]
        gaps[row] = _divergence(q[row], log_q[row], scores)
        _best_q(q[row], log_q[row], scores, curvature[row], step)
        for c in range(classes):
            change[c] = variance[row] * (before[c] - q[row, c])
        for entry in range(starts[row], starts[row + 1]):
            feature = features[entry]
            value = values[entry]
            for c in range(classes):
                weights[feature, c] += value * change[c]


@jit(fastmath=REORDER_SUMS)
def _divergence(q: np.ndarray, log_q: np.ndarray, scores: np.ndarray) -> float:
    """KL(q || softmax(scores))."""
    top = scores.max()
    total = divergence = 0.0
    for c in range(len(q)):
        total += np.exp(scores[c] - top)
        divergence += q[c] * (log_q[c] - scores[c] + top)
    return divergence + np.log(total)


@jit(fastmath=REORDER_SUMS)
def _best_q(q: np.ndarray, log_q: np.ndarray, scores: np.ndarray, curvature: float, step: np.ndarray) -> None:
    """Solve log q + curvature (q - q_old) = scores + constant for q, by Newton steps in log q."""
    classes = len(q)
    for c in range(classes):
        scores[c] += curvature * q[c]
    # Above this log q the equation bends, and a long step upwards would overshoot.
    bend = -np.log(1.0 + curvature)
    for _ in range(30):
        mean = mass = 0.0
        for c in range(classes):
            step[c] = scores[c] - log_q[c] - curvature * q[c]
            share = q[c] / (1.0 + curvature * q[c])
            mean += share * step[c]
            mass += share
        total = longest = 0.0
        for c in range(classes):
            move = (step[c] - mean / mass) / (1.0 + curvature * q[c])
            log_q[c] += min(move, max(1.0, bend - log_q[c]))
            moved = np.exp(log_q[c])
            longest = max(longest, move * move * curvature * max(q[c], moved))
            q[c] = moved
            total += moved
        log_total = np.log(total)
        for c in range(classes):
            q[c] /= total
            log_q[c] -= log_total
        if longest < 0.1:
            break
