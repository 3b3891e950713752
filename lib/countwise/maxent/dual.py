"""Dual coordinate ascent, which fits a MaxEnt model one row at a time.

At the optimum w = sigma^2 X'(Y - P), with Y the observed and P the predicted class distributions. So give
each row a distribution q of its own, keep w = sigma^2 X'(Y - Q), and move each q until it agrees with p.
The disagreement sum_x KL(q_x || p_x) is the duality gap: G(w) is at most that far above its minimum.
"""

import numpy as np

from countwise._support.compiled import jit

REORDER_SUMS = {"reassoc", "contract", "arcp"}
READ_AHEAD = 32  # rows


@jit(fastmath=REORDER_SUMS)
def sweep(
    rows: np.ndarray,
    indptr: np.ndarray,
    indices: np.ndarray,
    values: np.ndarray,
    curvature: np.ndarray,
    variance: np.ndarray,
    weights: np.ndarray,
    q: np.ndarray,
    log_q: np.ndarray,
    gaps: np.ndarray,
) -> float:
    """Give each of `rows` in turn its best q, and update `weights` (features, classes) to match.

    `variance` (rows,) is sigma^2 times the row's count, and `curvature` that times |x|^2, or a little less.
    `gaps` (rows,) receives KL(q || p) as it was before the move.
    """
    classes = weights.shape[1]
    votes, change = np.empty(classes, weights.dtype), np.empty(classes, weights.dtype)
    scores, before, step = np.empty(classes), np.empty(classes), np.empty(classes)
    touched = 0.0
    for visit, row in enumerate(rows):
        if visit % READ_AHEAD == 0:
            # Rows come in random order. Reading a little of each cache line of the next few lets their
            # waits for memory overlap.
            for soon in rows[visit : visit + READ_AHEAD]:
                touched += curvature[soon] + variance[soon] + gaps[soon]
                touched += q[soon, 0] + q[soon, -1] + log_q[soon, 0] + log_q[soon, -1]
                if indptr[soon] < indptr[soon + 1]:
                    for entry in range(indptr[soon], indptr[soon + 1], 8):
                        touched += indices[entry] + values[entry]
                    last = np.int64(indptr[soon + 1]) - 1
                    touched += indices[last] + values[last]
        for c in range(classes):
            votes[c], before[c] = 0, q[row, c]
        for entry in range(indptr[row], indptr[row + 1]):
            feature, value = indices[entry], values[entry]
            for c in range(classes):
                votes[c] += value * weights[feature, c]
        for c in range(classes):
            scores[c] = votes[c]
        gaps[row] = _divergence(q[row], log_q[row], scores)
        _best_q(q[row], log_q[row], scores, curvature[row], step)
        for c in range(classes):
            change[c] = variance[row] * (before[c] - q[row, c])
        for entry in range(indptr[row], indptr[row + 1]):
            feature, value = indices[entry], values[entry]
            for c in range(classes):
                weights[feature, c] += value * change[c]
    return touched  # only so that the compiler keeps the reads


@jit(fastmath=REORDER_SUMS)
def _divergence(q: np.ndarray, log_q: np.ndarray, scores: np.ndarray) -> float:
    """KL(q || softmax(scores))."""
    top, total, divergence = scores[0], 0.0, 0.0
    for c in range(len(q)):
        top = max(top, scores[c])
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
        mean, mass = 0.0, 0.0
        for c in range(classes):
            step[c] = scores[c] - log_q[c] - curvature * q[c]
            share = q[c] / (1.0 + curvature * q[c])
            mean += share * step[c]
            mass += share
        total, longest = 0.0, 0.0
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
