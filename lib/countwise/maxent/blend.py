"""Blends the counted features with language models and naive Bayes, as far as held-out rows favour each.

    s[x, y] = sum_t trust[t] evidence[t, x, y] + bias[y]

A model flatters the texts that it was trained on, so the evidence comes from models that have not seen x.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import call
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from countwise._support.threads import ordered_map
from countwise.kernels.softmax import log_loss
from countwise.maxent.crossfit import Fold, folds_of, without_rows
from countwise.maxent.features.language_models import LanguageModels
from countwise.maxent.features.naive_bayes import naive_bayes
from countwise.maxent.features.vectorise import Table
from countwise.maxent.solvers import ROUGH_TOLERANCE, Merged, Solution, descend, solve
from countwise.progress import progress

PRECISION = 2.0  # 1 / sigma^2 of the prior on trust and bias


class Blend(NamedTuple):
    """The parts to blend, and the distinct training examples that they learn from."""

    table: Table
    counts: csr_array
    merged: Merged
    models: list[LanguageModels]
    bayes: bool
    sigma: float
    iterations: int | None

    def fit(self, observed: np.ndarray, intercept: bool) -> tuple[Solution, np.ndarray]:
        """The counted features' weights and the bias; and the trust in those, then in each language model.

        The language models are fitted in place.
        """
        folds = [without_rows(observed, rows) for rows in folds_of(self.counts, observed)]
        jobs: list[Callable[[], Any]] = [partial(self._fit_all, observed)]
        jobs += (partial(self.held_out_scores, fold) for fold in folds)
        (solution, *votes), *scores = progress(ordered_map(call, jobs), "fitting", len(jobs))

        none = np.empty((1 + self.bayes + len(self.models), 0, observed.shape[1]))
        evidence = np.concatenate([none, *scores], axis=1)
        truth = np.concatenate([none[0], *(fold.truth for fold in folds)])
        trust, solution.bias = fit_blend(evidence, truth, intercept)
        if self.bayes:  # its votes join MaxEnt's weights
            solution.weights += trust[1] / trust[0] * votes[0].weights
            trust = np.delete(trust, 1)
        return solution, trust

    def held_out_scores(self, fold: Fold) -> list[np.ndarray]:
        """Each part's scores for the fold's rows, from a copy of it that has not read them."""
        rows = self.counts[fold.held_out]
        scores = [solution.scores(rows) for solution in self._counted(fold.observed)]
        for model in self.models:
            texts = model.cells(self.table)
            fresh = replace(model).fit(texts, fold.observed)
            scores.append(fresh.scores([texts[row] for row in fold.held_out]))
        return scores

    def _fit_all(self, observed: np.ndarray) -> list[Solution]:
        for model in self.models:
            model.fit(model.cells(self.table), observed)
        return self._counted(observed)

    def _counted(self, observed: np.ndarray) -> list[Solution]:
        """MaxEnt's weights, then naive Bayes' if it takes part."""
        solved = partial(
            solve, self.merged, observed, self.sigma, ROUGH_TOLERANCE, iterations=self.iterations
        )
        if not self.bayes:
            return [solved()]
        votes, widths = naive_bayes(self.merged, observed)
        solution = solved(widths=widths)
        return [solution, replace(solution, weights=votes)]


def fit_blend(
    evidence: np.ndarray, observed: np.ndarray, intercept: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """Trust and bias: a small MaxEnt model of `evidence` (parts, rows, classes).

    A prior holds them near the plain model, which trusts only the first part and has no bias. That part's
    trust cannot fall under a quarter, so a handful of rows cannot overturn it.
    """
    parts, rows, classes = evidence.shape
    evidence = evidence - evidence.mean(axis=2, keepdims=True)
    centre = 1.0 * (np.arange(parts + classes) == 0)

    def penalised_loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        scores = np.einsum("t,txy", point[:parts], evidence) + point[parts:]
        loss, residuals = log_loss(scores, observed)
        gradient = np.append(np.einsum("txy,xy", evidence, residuals), intercept * residuals.sum(axis=0))
        pull = PRECISION * (point - centre)
        return loss + float(pull @ (point - centre)) / 2, gradient + pull

    spread = np.append(evidence.var(axis=2).sum(axis=1), np.full(classes, rows / classes))
    lowest = np.append(centre[:parts] / 4, np.full(classes, -np.inf))
    point, _, _ = descend(penalised_loss, centre, (spread / 10 + PRECISION) ** -0.5, 200, lowest)
    return point[:parts], point[parts:]
