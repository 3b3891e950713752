"""Blends the counted features with language models and naive Bayes, as far as held-out rows favour each.

    s[x, y] = sum_t trust[t] evidence[t, x, y] + bias[y]

A model flatters the texts that it was trained on, so the evidence comes from models that have not seen x.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from operator import call
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from countwise._support.threads import ordered_map
from countwise.kernels.softmax import log_loss
from countwise.maxent.crossfit import Fold, first_sigma, folds_of, typical_length, without_rows
from countwise.maxent.features.language_models import LanguageModels
from countwise.maxent.features.naive_bayes import naive_bayes
from countwise.maxent.features.vectorise import Table
from countwise.maxent.solvers import (
    ROUGH_TOLERANCE,
    Merged,
    Solution,
    descend,
    merge_identical_columns,
    solve,
)
from countwise.progress import progress

PRECISION = 10.0  # 1 / sigma^2 of the prior on trust and bias


class Training(NamedTuple):
    """The distinct training examples."""

    table: Table
    counts: csr_array
    starts: np.ndarray  # the first column of each counted template, then the width
    observed: np.ndarray


class Fitted(NamedTuple):
    sigma: float
    solution: Solution
    trust: np.ndarray  # for the counted templates, then the language models
    bias: np.ndarray


def blend(
    training: Training,
    models: list[LanguageModels],
    bayes: bool,
    sigma: float | None,
    intercept: bool,
    iterations: int | None,
) -> Fitted:
    """Fit each part to the folds and to all the rows, the `models` in place, and weigh the parts."""
    table, counts, starts, observed = training
    folds = [without_rows(observed, rows) for rows in folds_of(counts, observed)]
    merged, *evidence = _side_by_side(
        partial(merge_identical_columns, counts),
        *(partial(modelled_scores, model, model.cells(table), folds) for model in models),
    )
    length = typical_length(merged)
    # The trusts do the work of a search. And k copies of everything act as a prior sqrt(k) times as wide.
    sigma = sigma or first_sigma(length * np.sqrt(np.median(observed.sum(axis=1))))
    blocks = starts[[0, -1]] if bayes else starts  # naive Bayes joins the weights, so they share one trust
    solution, counted, *_ = _side_by_side(
        partial(solve, merged, observed, sigma, ROUGH_TOLERANCE, iterations=iterations),
        partial(counted_scores, counts, blocks, merged, sigma, folds),
        *(partial(model.fit, model.cells(table), observed) for model in models),
    )
    evidence = [*counted, *evidence]
    if bayes:
        evidence.append(_bayes_scores(merged, length, folds))
    usual = 1.0 * (np.arange(len(evidence)) < len(counted))
    truth = np.concatenate([observed[:0], *(fold.truth for fold in folds)])
    trust, bias = fit_blend(np.reshape(evidence, (len(evidence), *truth.shape)), truth, usual, intercept)
    if bayes:
        solution.weights += (
            trust[-1] / trust[0] * naive_bayes(merged.counts, merged.sizes, observed > 0, length)
        )
        trust = np.append(np.full(len(starts) - 1, trust[0]), trust[1:-1])
    return Fitted(sigma, solution, trust, bias)


def counted_scores(
    counts: csr_array, starts: np.ndarray, merged: Merged, sigma: float, folds: list[Fold]
) -> list[list[np.ndarray]]:
    """For each block of columns, its share of MaxEnt's scores for each held-out row."""
    scores: list[list[np.ndarray]] = [[] for _ in starts[1:]]
    for fold in folds:
        solution = fold.solved(merged, sigma)
        rows = counts[fold.held_out]
        for own, (first, end) in zip(scores, pairwise(starts), strict=True):
            own.extend(solution.scores(rows[:, first:end], first))
    return scores


def modelled_scores(model: LanguageModels, texts: list[str], folds: list[Fold]) -> list[np.ndarray]:
    """The scores of each held-out text, from a copy of `model` that has not read it."""
    scores: list[np.ndarray] = []
    for fold in folds:
        scores.extend(replace(model).fit(texts, fold.observed).scores([texts[row] for row in fold.held_out]))
    return scores


def _bayes_scores(merged: Merged, length: float, folds: list[Fold]) -> list[np.ndarray]:
    scores: list[np.ndarray] = []
    for fold in folds:
        weights = naive_bayes(merged.counts, merged.sizes, fold.observed > 0, length)
        weights *= np.sqrt(merged.sizes)[:, None]
        scores.extend(merged.counts[fold.held_out] @ weights)
    return scores


def _side_by_side(*jobs: Callable[[], Any]) -> list[Any]:
    return list(progress(ordered_map(call, jobs), "fitting", len(jobs)))


def fit_blend(
    evidence: np.ndarray, observed: np.ndarray, usual: np.ndarray, intercept: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """Trust and bias: a small MaxEnt model of `evidence` (templates, rows, classes).

    Priors hold `trust` near `usual` and `bias` near zero, and trust cannot fall under a quarter of usual,
    so a handful of rows cannot overturn the plain model.
    """
    templates, rows, classes = evidence.shape
    evidence = evidence - evidence.mean(axis=2, keepdims=True)
    centre = np.append(usual, np.zeros(classes))

    def penalised_loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        scores = np.einsum("t,txy", point[:templates], evidence) + point[templates:]
        loss, residuals = log_loss(scores, observed)
        gradient = np.append(np.einsum("txy,xy", evidence, residuals), intercept * residuals.sum(axis=0))
        pull = PRECISION * (point - centre)
        return loss + float(pull @ (point - centre)) / 2, gradient + pull

    spread = np.append(evidence.var(axis=2).sum(axis=1), np.full(classes, rows / classes))
    lowest = np.append(usual / 4, np.full(classes, -np.inf))
    point, _, _ = descend(penalised_loss, centre, (spread / 10 + PRECISION) ** -0.5, 200, lowest)
    return point[:templates], point[templates:]
