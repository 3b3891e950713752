"""The MaxEnt model and its objective.

Shapes: `counts` (rows, features), sparse; `weights` (features, classes); `labels` (rows,) of class indices.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

Objective = Callable[[np.ndarray], tuple[float, np.ndarray]]


def log_softmax(scores: np.ndarray) -> np.ndarray:
    """log p(c | d) = s[d, c] - log sum_c' exp s[d, c'], shifted so that no exponential overflows."""
    shifted = scores - scores.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def log_loss(scores: np.ndarray, labels: np.ndarray) -> tuple[float, np.ndarray]:
    """F = -sum_d log p(c_d | d), and dF/ds[d, c] = p(c | d) - [c = c_d], of shape (rows, classes)."""
    log_probabilities = log_softmax(scores)
    observed = np.arange(len(labels)), labels
    residuals = np.exp(log_probabilities)
    residuals[observed] -= 1
    return -float(log_probabilities[observed].sum()), residuals


def objective(
    weights: np.ndarray, counts: csr_array, labels: np.ndarray, sigma: float
) -> tuple[float, np.ndarray]:
    """G = F + sum w^2 / (2 sigma^2), and its gradient: expected counts - observed counts + w / sigma^2."""
    loss, residuals = log_loss(counts @ weights, labels)
    pull = weights / sigma**2
    return loss + float(np.vdot(weights, pull)) / 2, counts.T @ residuals + pull


def numerical_gradient(
    function: Callable[[np.ndarray], float], point: np.ndarray, step: float = 1e-5
) -> np.ndarray:
    """(G(w + h e_i) - G(w - h e_i)) / 2h for each weight i: slow, and independent of the calculus."""
    gradient = np.empty(point.shape)
    for index in np.ndindex(point.shape):
        nudge = np.zeros(point.shape)
        nudge[index] = step
        gradient[index] = (function(point + nudge) - function(point - nudge)) / (2 * step)
    return gradient
