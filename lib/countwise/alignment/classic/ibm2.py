"""IBM Model 2: Model 1, with a learned preference for source words near the diagonal.

    P(a_j = i) = (1 - p0) d(bucket(i - j l / m)) / Z_j,   Z_j sums d over the l source positions

The E-step and t's M-step are Model 1's. Counting and normalising is not the M-step for d, because Z_j
depends on d and a sentence offers some buckets more often than others. This step cannot lower the likelihood:

    d(b) <- d(b) * (links in bucket b under the posterior) / (as many links, spread by the prior)
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from countwise.alignment.classic.batches import Batch
from countwise.alignment.classic.ibm1 import IBM1, Pass, flat_prior, model1_pass
from countwise.alignment.classic.one_way import LogRow
from countwise.alignment.classic.pair_table import PairTable
from countwise.kernels.em_counts import add_counts, link_posteriors

MODEL1_ITERATIONS = 8

# A displacement of up to 5 words has a bucket of its own; further out the buckets widen.
BUCKET_STARTS = np.array([1, 2, 3, 4, 5, 6, 8, 11, 16, 24])
CENTRE = len(BUCKET_STARTS)
DISPLACEMENTS = np.concatenate([-BUCKET_STARTS[::-1], [0], BUCKET_STARTS])  # each bucket's nearest


def buckets(length: int) -> np.ndarray:
    """(l, l): the bucket of source position i (row) for a token that stands across from position k."""
    displacement = np.subtract.outer(np.arange(length), np.arange(length))
    distance = np.searchsorted(BUCKET_STARTS, np.abs(displacement), side="right")
    return CENTRE + np.sign(displacement) * distance


def sum_by_bucket(cells: np.ndarray, batch: Batch) -> np.ndarray:
    """(buckets,), from a value for each real cell (l, columns)."""
    return np.bincount(
        buckets(batch.length).take(batch.diagonal, 1).ravel(), cells.ravel(), len(DISPLACEMENTS)
    )


def rescaled(d: np.ndarray, observed: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """The M-step for d. Adding 1 shortens the step of a bucket with little evidence, and keeps it above 0."""
    d = d * (observed + 1) / (expected + 1)
    return d / d.sum()


@dataclass(repr=False, eq=False)
class IBM2(IBM1):
    """Eight passes of Model 1 with a uniform null, then `iterations` of Model 2.

    More than a few of those hurt on a small corpus: rare words learn to translate whatever lies across from
    them, which sharpens d, which confirms them.
    """

    name = "ibm2"
    iterations: int = 2
    null_probability: float | None = 0.35
    smoothing: float = 0.002

    def _train(self, table: PairTable, batches: Iterable[Batch]) -> Iterator[LogRow]:
        d = 1 / (1 + np.abs(DISPLACEMENTS))
        table.parameters["d"] = d / d.sum()
        return super()._train(table, batches)

    def _schedule(self) -> list[tuple[str, Pass, int]]:
        return [("ibm1", model1_pass, MODEL1_ITERATIONS), ("ibm2", self._model2_pass, self.iterations)]

    def _prior(self, table: PairTable, length: int, across: np.ndarray) -> np.ndarray:
        null = flat_prior(length, self.null_probability)[-1]
        weights = table.parameters["d"][buckets(length)]
        prior = np.vstack([(1 - null) * weights / weights.sum(axis=0), np.full(length, null)])
        return prior.take(across, axis=1)

    def _model2_pass(self, table: PairTable, batches: Iterable[Batch]) -> float:
        d = table.parameters["d"]
        log_likelihood = 0.0
        observed = np.zeros_like(d)
        expected = np.zeros_like(d)
        for batch in batches:
            prior = self._prior(table, batch.length, batch.diagonal)
            posteriors, likelihoods = link_posteriors(table.values.take(batch.slots), prior)
            add_counts(table.counts, batch.slots, posteriors)
            observed += sum_by_bucket(posteriors[:-1], batch)
            expected += sum_by_bucket(prior[:-1] * ((1 - posteriors[-1]) / (1 - prior[-1])), batch)
            log_likelihood += np.log(likelihoods).sum()
        table.parameters["d"] = rescaled(d, observed, expected)
        return log_likelihood
