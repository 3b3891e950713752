"""Choices that the training rows cannot make for themselves: sigma, and how far to trust each template.

They are made on held-out rows. A row with a copy left in training is not held out, so copies are merged
first. `observed` (rows, classes) says how much each row counts for each class.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from countwise._support.symbols import Numbering
from countwise.kernels.softmax import log_loss
from countwise.maxent.features.language_models import LanguageModels
from countwise.maxent.features.naive_bayes import naive_bayes
from countwise.maxent.solvers import (
    ROUGH_TOLERANCE,
    Merged,
    descend,
    merge_identical_columns,
    solve,
    squared_lengths,
)
from countwise.progress import progress

FOLDS = 5
ENOUGH_ROWS, ENOUGH_COUNTS = 1_500, 500_000  # held out, to choose a handful of numbers; either will do
MOST_DOUBLINGS = 6
BLEND_PRECISION = 10.0  # 1 / sigma^2 of the prior on trust and bias


def merge_copies(examples: Any, observed: np.ndarray) -> tuple[Any, np.ndarray]:
    """Each distinct text of a list, or row of a matrix, once. Its labels' counts add up."""
    is_matrix = isinstance(examples, csr_array)
    bounds = pairwise(examples.indptr) if is_matrix else ()
    rows: Any = (hash(examples.indices[a:b].tobytes() + examples.data[a:b].tobytes()) for a, b in bounds)
    distinct = Numbering()
    numbers = distinct.add(rows if is_matrix else examples)
    if len(distinct) == len(numbers):
        return examples, observed
    merged = np.zeros((len(distinct), observed.shape[1]))
    np.add.at(merged, numbers, observed)
    return examples[np.unique(numbers, return_index=True)[1]] if is_matrix else list(distinct), merged


def discount_copies(observed: np.ndarray) -> np.ndarray:
    """Count an example once, and once more for each label that is not its commonest, since that is no copy.

    Its labels keep their proportions.
    """
    return shares(observed) * (1 + observed.sum(axis=1) - observed.max(axis=1))[:, None]


def shares(observed: np.ndarray) -> np.ndarray:
    return observed / observed.sum(axis=1, keepdims=True)


def folds(labels: np.ndarray, enough: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Training and held-out rows of stratified folds, until `enough` rows have been held out.

    A class's only example is never held out, so every fold trains on every class.
    """
    order = np.lexsort((np.random.default_rng(0).random(len(labels)), labels))
    order = order[np.bincount(labels)[labels[order]] > 1]
    for fold in range(min(FOLDS, len(order))):
        held_out = np.sort(order[fold::FOLDS])
        yield np.delete(np.arange(len(labels)), held_out), held_out
        if (enough := enough - len(held_out)) <= 0:
            return


class CrossFit:
    """Scores of held-out rows, fold after fold, from models that were fitted to the other rows."""

    def __init__(self, counts: csr_array, observed: np.ndarray) -> None:
        self.counts, self.observed = counts, observed
        enough = min(ENOUGH_ROWS, ENOUGH_COUNTS * len(observed) // counts.nnz + 1)
        self.folds = list(folds(observed.argmax(axis=1), enough))
        self.truth = shares(np.concatenate([observed[:0], *(observed[rows] for _, rows in self.folds)]))

    @cached_property
    def merged(self) -> Merged:
        return merge_identical_columns(self.counts)

    @cached_property
    def row_length(self) -> float:
        return float(np.sqrt(np.median(squared_lengths(self.merged.counts)))) or 6

    def first_sigma(self) -> float:
        """Scores have a prior spread of sigma |x|. A set spread suits features of any size."""
        return float(f"{6 / self.row_length:.2g}")

    def choose_sigma(self) -> float:
        """Halve or double sigma while that lowers the held-out log loss by 1%, and its sum by a nat."""

        def loss(sigma: float) -> float:
            return log_loss(self.counted(sigma)[0], self.truth)[0]

        sigma = first = self.first_sigma()
        best = loss(sigma)
        for factor in (0.5, 2):
            for _ in range(MOST_DOUBLINGS):
                if (tried := loss(sigma * factor)) >= min(0.99 * best, best - 1):
                    break
                sigma, best = sigma * factor, tried
            if sigma != first:
                break
        return sigma

    def counted(self, sigma: float, starts: np.ndarray | None = None) -> np.ndarray:
        """MaxEnt's scores (1, rows, classes); or each template's, if `starts` has its first column."""
        scores = [np.empty((1 if starts is None else len(starts) - 1, 0, self.observed.shape[1]))]
        for train, held_out in progress(self.folds, "cross-fitting"):
            seen, rows = self.merged._replace(counts=self.merged.counts[train]), self.counts[held_out]
            solution = solve(seen, self.observed[train], sigma, ROUGH_TOLERANCE)
            blocks = [(rows, 0)] if starts is None else [(rows[:, a:b], a) for a, b in pairwise(starts)]
            scores.append(np.array([solution.scores(*block) for block in blocks]))
        return np.concatenate(scores, axis=1)

    def modelled(self, model: LanguageModels, texts: list[str]) -> np.ndarray:
        """A language-model template's scores (1, rows, classes). It is left fitted to all the texts."""
        return model.cross_fit(texts, self.observed, [held_out for _, held_out in self.folds])[None]

    def by_naive_bayes(self) -> np.ndarray:
        """Its scores (1, rows, classes)."""
        scores = [self.truth[:0]]
        for _, held_out in self.folds:
            observed = self.observed.copy()
            observed[held_out] = 0
            weights = self.naive_bayes(observed)
            weights *= np.sqrt(self.merged.sizes)[:, None]
            scores.append(self.merged.counts[held_out] @ weights)
        return np.concatenate(scores)[None]

    def naive_bayes(self, observed: np.ndarray) -> np.ndarray:
        return naive_bayes(self.merged.counts, self.merged.sizes, observed, self.row_length)


def fit_blend(evidence: np.ndarray, observed: np.ndarray, usual: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A small MaxEnt model over held-out scores: s[x, y] = sum_t trust[t] evidence[t, x, y] + bias[y].

    `evidence` is (templates, rows, classes). Priors hold `trust` near `usual` and `bias` near zero, and
    trust cannot fall under a quarter of usual, so a handful of rows cannot overturn the plain model.
    """
    templates, rows, classes = evidence.shape
    evidence = evidence - evidence.mean(axis=2, keepdims=True)
    centre = np.append(usual, np.zeros(classes))

    def penalised_loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        scores = np.einsum("t,txy", point[:templates], evidence) + point[templates:]
        loss, residuals = log_loss(scores, observed)
        gradient = np.append(np.einsum("txy,xy", evidence, residuals), residuals.sum(axis=0))
        pull = BLEND_PRECISION * (point - centre)
        return loss + float(pull @ (point - centre)) / 2, gradient + pull

    spread = np.append(evidence.var(axis=2).sum(axis=1), np.full(classes, rows / classes))
    lowest = np.append(usual / 4, np.full(classes, -np.inf))
    point, _, _ = descend(penalised_loss, centre, (spread / 10 + BLEND_PRECISION) ** -0.5, 200, lowest)
    return point[:templates], point[templates:]
