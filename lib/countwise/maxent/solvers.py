"""Minimising the MaxEnt objective G: by L-BFGS, or by dual coordinate ascent.

`counts` and `observed` are as in `kernels.softmax`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack
lazy from scipy.optimize import Bounds, minimize

from countwise.kernels.softmax import log_softmax, objective
from countwise.maxent.features.vectorise import row_lengths, sparse_rows
from countwise.progress import progress
lazy from countwise.maxent.dual import Rows, Trial, sweep

TOLERANCE = 1e-4
ROUGH_TOLERANCE = 0.1
INTERCEPT_SIGMA = 5.0
MOST_LBFGS_ITERATIONS = 5000
RELAXATION = 0.8  # stepping a little past each row's best q saves sweeps; above 0.5 the dual still rises
TINY_PROBLEM = 1000  # non-zero counts; solving these to the last digits costs nothing


@dataclass
class Solution:
    """Feature i has the weights `weights[groups[i]]`: identical features share a row."""

    weights: np.ndarray  # (groups, classes)
    groups: np.ndarray  # (features,)
    objective: float
    converged: bool
    history: list[float]  # after each iteration: G for L-BFGS, a lower bound on G for dual ascent
    bias: np.ndarray | float = 0.0  # (classes,) the intercept

    def scores(self, counts: csr_array, first: int = 0) -> np.ndarray:
        """counts @ weights, (rows, classes), for the block of features that begins at `first`."""
        values = counts.data.astype(self.weights.dtype, copy=False)
        grouped = sparse_rows(values, self.groups[first:][counts.indices], counts.indptr, len(self.weights))
        return grouped @ self.weights


class Merged(NamedTuple):
    """A matrix with one column for each group of identical ones."""

    counts: csr_array
    groups: np.ndarray  # of each original column
    sizes: np.ndarray  # of each group
    length: float  # of the median row


def solve(
    merged: Merged,
    observed: np.ndarray,
    sigma: float,
    tolerance: float = TOLERANCE,
    intercept: bool = False,
    iterations: int | None = None,
    widths: np.ndarray | None = None,
) -> Solution:
    """Bring G within `tolerance` (relative) of its minimum, or take at most `iterations` of plain L-BFGS.

    The intercept is the weight of a constant column, whose size gives it a wide prior whatever sigma is.
    Likewise `widths` multiply each column's sigma. Rows that `observed` does not count are left out.
    """
    counts, groups, sizes, _ = merged
    used = observed.any(axis=1)
    counts = counts[used]
    observed = observed[used]
    units = sizes**-0.5
    if widths is not None:
        counts.data *= widths[counts.indices]
        units *= widths
    constant = max(INTERCEPT_SIGMA / sigma, 1)
    if intercept:
        column = csr_array(np.full((len(observed), 1), constant, counts.dtype))
        counts = hstack([counts, column], format="csr")
    if iterations:
        solution = lbfgs(counts, observed, sigma, iterations)
    elif np.isinf(sigma) or not (solution := dual_ascent(counts, observed, sigma, tolerance)).converged:
        # The dual needs a prior, and crawls when a few large dense columns tie all the rows together.
        curvature = observed.mean(axis=1) @ counts.power(2) + max(sigma**-2, 1e-12)
        solution = lbfgs(counts, observed, sigma, MOST_LBFGS_ITERATIONS, curvature[:, None] ** -0.5)
    weights, of_constant = np.split(solution.weights, [len(sizes)])
    weights *= units[:, None]
    return replace(
        solution, weights=weights, groups=groups, bias=constant * of_constant.sum(axis=0, dtype=float)
    )


def merge_identical_columns(counts: csr_array) -> Merged:
    """Replace m copies of a column by one, times sqrt(m). This leaves the minimum of G as it was.

    The prior gives each copy the same weight w, so together they score m w x at a cost of m w^2. One column
    sqrt(m) x with weight sqrt(m) w scores and costs the same. Copies are found by a random projection.
    """
    projection = np.random.default_rng(0).standard_normal(counts.shape[0]) @ counts
    _, groups, sizes = np.unique(projection, return_inverse=True, return_counts=True)
    kept = np.empty(len(sizes), np.intp)
    kept[groups] = np.arange(len(groups))
    merged = counts[:, kept]
    merged.data *= np.sqrt(sizes, dtype=merged.dtype)[merged.indices]
    return Merged(merged, groups.astype(np.int32), sizes, float(np.median(row_lengths(merged))) or 1.0)


def dual_ascent(counts: csr_array, observed: np.ndarray, sigma: float, tolerance: float) -> Solution:
    """Sweep over the rows until the duality gap proves that G is within `tolerance` of its minimum."""
    aim = tolerance**3 if counts.nnz < TINY_PROBLEM else tolerance
    copies = observed.sum(axis=1)
    variance = sigma**2 * copies
    curvature = RELAXATION * variance * row_lengths(counts) ** 2
    rows = Rows(
        counts.indptr.astype(np.uint64), counts.indices.astype(np.uint32), counts.data, variance, curvature
    )

    # Long texts have counts in single precision, which halves the memory that a rough solution needs.
    precision = counts.dtype if aim >= ROUGH_TOLERANCE and 1e-6 < sigma < 1e6 else float
    weights = np.zeros((counts.shape[1], observed.shape[1]), precision)
    q = observed / copies[:, None]
    log_q = np.log(q, where=q > 0, out=np.full(q.shape, -30.0))
    gaps = np.ones(len(q))

    random = np.random.default_rng(0)
    history = []
    most_sweeps = (
        1000 if len(weights) > len(q) else 100
    )  # L-BFGS, the next resort, is cheap with few features
    for done in progress(range(1, most_sweeps + 1), "sweeps"):
        sweep(_visits(copies * gaps, random), rows, Trial(weights, q, log_q, gaps))
        entropy = -np.einsum("i,ij,ij", copies, q, log_q)
        bound = float(entropy - np.einsum("ij,ij->i", weights, weights).sum(dtype=float) / (2 * sigma**2))
        history.append(bound)
        # Each row's gap dates from before its last move, so their sum only tells when to measure.
        # No `@` between long vectors: it wakes BLAS's threads, which then spin on the other cores.
        if np.sum(copies * gaps) <= 2 * aim * bound or done == most_sweeps:
            gaps = np.einsum("ij,ij->i", q, log_q - log_softmax(counts @ weights))
            gap = float(np.sum(copies * gaps))
            if gap <= aim * bound:
                break
    return Solution(weights, np.arange(len(weights)), bound + gap, gap <= tolerance * bound, history)


def _visits(gaps: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The rows of one sweep. Most settle early, so a row comes the more often the larger its gap."""
    need = np.abs(gaps) ** 0.6 + 1e-15
    visits = need / need.mean() + 0.1 + random.random(len(gaps))
    return random.permutation(np.repeat(np.arange(len(gaps)), visits.astype(np.intp)))


def lbfgs(
    counts: csr_array, observed: np.ndarray, sigma: float, iterations: int, units: np.ndarray | float = 1.0
) -> Solution:
    """L-BFGS on G and its gradient, from zero weights."""
    start = np.zeros((counts.shape[1], observed.shape[1]))
    function = partial(objective, counts=counts, observed=observed, sigma=sigma)
    weights, converged, history = descend(function, start, units, iterations)
    value, gradient = function(weights)
    # The prior's curvature puts G at most sigma^2 |gradient|^2 / 2 above its minimum.
    proved = bool(np.vdot(gradient, gradient) / 2 <= TOLERANCE * value / sigma**2)
    return Solution(weights, np.arange(len(weights)), value, converged or proved, history)


def descend(
    function: Callable[[np.ndarray], tuple[float, np.ndarray]],
    start: np.ndarray,
    units: np.ndarray | float,
    iterations: int,
    lowest: np.ndarray | None = None,
) -> tuple[np.ndarray, bool, list[float]]:
    """scipy's L-BFGS, with each variable measured in its own `units`: the point, success, each value."""

    def flat(point: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = function(point.reshape(start.shape) * units)
        return value, (gradient * units).ravel()

    history: list[float] = []
    result = minimize(
        flat,
        (start / units).ravel(),
        jac=True,
        method="L-BFGS-B",
        bounds=None if lowest is None else Bounds(lowest / units),
        callback=lambda intermediate_result: history.append(float(intermediate_result.fun)),
        options={"maxiter": iterations},
    )
    return result.x.reshape(start.shape) * units, bool(result.success), history
