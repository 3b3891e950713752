"""What a training example's own labels say, over and above a blend that was fitted for new examples.

An example that was seen c(x) times, c(x, y) of them with class y, gets

    p'(y | x) = (c(x, y) + α q(y | x)) / (c(x) + α),

so the blend's answer q counts for α copies. The blend flatters what it was trained on, so q is its p with no
class left under ε / classes, where ε is the rate at which copies disagree. The vote for y is ln p' - ln p.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
lazy from scipy.special import gammaln

from countwise._support.symbols import Numbering
from countwise.maxent.columns import fingerprints
from countwise.maxent.crossfit import shares
from countwise.maxent.features.vectorise import Table, Template

ALPHAS = 2.0 ** np.arange(-4, 13)


@dataclass
class Recall(Template):
    """`vocabulary` numbers the examples' fingerprints. `arrays` holds their votes, then a row of zeros."""

    name = "repeats"

    def cells(self, table: Table) -> Sequence[str]:
        return fingerprints(table)

    def fit(self, examples: Sequence[str], observed: np.ndarray, log_p: np.ndarray) -> Self:
        copies = observed.sum(axis=1, keepdims=True)
        # One more than were seen, so that no class is impossible.
        disagreements = 1 + copies.sum() - observed.max(axis=1).sum()
        epsilon = disagreements / (disagreements + copies.sum() - len(copies))
        q = shares(np.maximum(np.exp(log_p), epsilon / observed.shape[1]))

        def likelihood(alpha: float) -> float:
            """Of the counts, if each example's true probabilities are drawn from Dirichlet(α q)."""
            return _log_rise(alpha * q, observed) - _log_rise(alpha, copies)

        alpha = max(ALPHAS, key=likelihood)
        votes = np.log((observed + alpha * q) / (copies + alpha)) - log_p
        self.vocabulary = Numbering(examples)
        self.arrays = [np.pad(votes, [(0, 1), (0, 0)])]
        return self

    def scores(self, examples: Sequence[str]) -> np.ndarray:
        return self.arrays[0][self.vocabulary.look_up(examples, unknown=-1)]


def _log_rise(start: np.ndarray | float, steps: np.ndarray) -> float:
    """The sum of ln(start (start + 1) ... (start + steps - 1))."""
    return np.sum(gammaln(start + steps) - gammaln(start))
