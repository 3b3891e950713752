"""IBM Model 3, after Knight's workbook: a source word decides how many target words it makes.

Word e makes phi words with probability n(phi | e). After each of those, null adds one with probability
p1. Each word is translated by t(f | e) and placed by the distortion d(j | i, l, m).

The sum over alignments no longer factors, so the E-step climbs from Model 2's best alignment and counts
over the summit's neighbourhood (hill_climbing.py). The workbook's d is a free table for each l and m; here
it shares Model 2's displacement buckets, normalised over j, so that it is defined for any lengths.
"""

from collections.abc import Iterable, Sequence
from math import lgamma
from typing import Any, NamedTuple

import numpy as np

from countwise.alignment.classic.batches import Batch, diagonal, look_up
from countwise.alignment.classic.hill_climbing import IMPOSSIBLE, MAX_FERTILITY, climb, weigh_neighbours
from countwise.alignment.classic.ibm1 import Pass
from countwise.alignment.classic.ibm2 import IBM2, buckets, rescaled, sum_by_bucket, sum_by_diagonal
from countwise.alignment.classic.one_way import Decoded
from countwise.alignment.classic.pair_table import PairTable, word_ids
from countwise.errors import InputError
from countwise.kernels.em_counts import add_counts

FERTILITY_SMOOTHING = 10.0  # a word's fertilities lean on those of all words, by this many observations


class Neighbourhood(NamedTuple):
    """The best alignment found for each pair of a batch, and expectations over it and its neighbours."""

    best: np.ndarray  # (columns,)
    posteriors: np.ndarray  # (l + 1, columns)
    phi: np.ndarray  # (pairs, l + 1) the best alignment's fertilities
    more: np.ndarray  # (pairs, l + 1) the probability of phi + 1
    fewer: np.ndarray  # (pairs, l + 1) the probability of phi - 1
    mass: np.ndarray  # (pairs,) the neighbourhood's probability over the best alignment's


def distortion(d: np.ndarray, batch: Batch) -> np.ndarray:
    """(l, columns): d(j | i, l, m), which sums to 1 over each pair's j."""
    weights = d[buckets(batch.length)].take(batch.diagonal, axis=1)
    return weights / batch.spread(batch.sum_pairs(weights))


def fertilities(a: np.ndarray, batch: Batch) -> np.ndarray:
    """(pairs, l + 1): how many target words pick each position."""
    rows, pairs = batch.source.shape
    return np.bincount(batch.spread(np.arange(pairs) * rows) + a, minlength=pairs * rows).reshape(pairs, rows)


def search(w: np.ndarray, start: np.ndarray, n: np.ndarray, p1: float, batch: Batch) -> Neighbourhood:
    """The E-step. `w` is (l + 1, columns) and `start` (columns,); see hill_climbing.py."""
    w = w.T.copy()
    a = start.copy()
    phi = fertilities(start, batch)
    up, down = climb(w, batch.source.T.copy(), batch.starts, n, p1, a, phi)
    sums = weigh_neighbours(w, batch.starts, a, up, down)
    changed, more, fewer, mass = (array.view(float) for array in sums)  # numba's dtype slows np.add.at
    posteriors = np.divide(changed.T, batch.spread(mass), order="C")
    posteriors[a, np.arange(len(a))] = 1 - posteriors.sum(axis=0)
    return Neighbourhood(a, posteriors, phi, more / mass[:, None], fewer / mass[:, None], mass)


def log_probability(w: np.ndarray, a: np.ndarray, n: np.ndarray, p1: float, batch: Batch) -> np.ndarray:
    """(pairs,): log P(f, a | e). Each word past a fertility's limit costs a factor IMPOSSIBLE."""
    m = np.diff(batch.starts)
    phi = fertilities(a, batch)
    real = np.minimum(phi[:, :-1], MAX_FERTILITY)
    null = np.minimum(phi[:, -1], m // 2)
    log_factorial = np.array([lgamma(k + 1) for k in range(max(m.max(), MAX_FERTILITY) + 1)])
    choose = log_factorial[m - null] - log_factorial[null] - log_factorial[m - 2 * null]
    inserted = choose + null * np.log(p1) + (m - 2 * null) * np.log(1 - p1)
    made = (np.log(n[batch.source[:-1].T, real]) + log_factorial[real]).sum(axis=1)
    placed = batch.sum_pairs(np.log(w[a, np.arange(len(a))]))
    return inserted + made + placed + (m - real.sum(axis=1) - null) * np.log(IMPOSSIBLE)


class FertilityCounts:
    """The counts behind n and p1."""

    def __init__(self, table: PairTable) -> None:
        self.of_words = np.zeros((table.unknown + 1, MAX_FERTILITY + 1))
        self.inserted = self.tokens = 0.0

    def add(self, batch: Batch, phi: np.ndarray, probability: np.ndarray) -> None:
        """Both arrays are (pairs, l + 1)."""
        places = batch.source[:-1].T * (MAX_FERTILITY + 1) + phi[:, :-1].clip(0, MAX_FERTILITY)
        np.add.at(self.of_words.ravel(), places.ravel(), probability[:, :-1].ravel())
        self.inserted += phi[:, -1] @ probability[:, -1]
        self.tokens += np.diff(batch.starts) @ probability[:, -1]

    def add_neighbourhood(self, batch: Batch, found: Neighbourhood) -> None:
        self.add(batch, found.phi, 1 - found.more - found.fewer)
        self.add(batch, found.phi + 1, found.more)
        self.add(batch, found.phi - 1, found.fewer)

    def parameters(self, p1: float | None) -> dict[str, np.ndarray]:
        """The M-step. Each word that null did not make was a chance for null to add one."""
        overall = self.of_words.sum(axis=0) + 0.25 ** np.arange(MAX_FERTILITY + 1)
        n = self.of_words + FERTILITY_SMOOTHING * overall / overall.sum()
        n /= n.sum(axis=1, keepdims=True)
        p1 = p1 or (self.inserted + 1) / (max(self.tokens - self.inserted, self.inserted) + 2)
        return {"n": n, "p1": np.array([p1])}


class IBM3(IBM2):
    """Eight passes of Model 1 and two of Model 2, then `iterations` of Model 3.

    `p1=None` learns p1, which aligns a little worse: real words waste probability on impossible placements
    and null's words do not, so EM hands null too many. `null_probability` is for the Model 2 passes.
    `training_log` has the log-probability of the neighbourhoods, a lower bound on the log-likelihood.
    """

    name = "ibm3"

    def __init__(  # a dataclass would put p1 last
        self,
        direction: str = IBM2.direction,
        iterations: int = 3,
        null_probability: float | None = None,
        smoothing: float = IBM2.smoothing,
        p1: float | None = 0.02,
        dictionary: Iterable[Sequence[Any]] = (),
        threads: int | None = None,
    ) -> None:
        super().__init__(direction, iterations, null_probability, smoothing, dictionary, threads)
        if p1 is not None and not 0 < p1 < 1:
            raise InputError(f"p1 must lie between 0 and 1, not {p1}")
        self.p1 = p1

    @property
    def insertion_probability(self) -> float:
        """p1, whether it was given or learned."""
        return self.tables[0].parameters["p1"].item()

    def fertility_distribution(self, word: str) -> np.ndarray:
        """n(phi | word) for phi from 0 to MAX_FERTILITY."""
        table = self.tables[0]
        return table.parameters["n"][word_ids(table.source_words, [word])[0]]

    def distortion(self, source_length: int, target_length: int) -> np.ndarray:
        """(l, m): d(j | i, l, m)."""
        across = diagonal(np.arange(target_length), source_length, target_length)
        weights = self.tables[0].parameters["distortion"][buckets(source_length)[:, across]]
        return weights / weights.sum(axis=1, keepdims=True)

    def _schedule(self) -> list[tuple[str, Pass, int]]:
        model2 = "ibm2", self._model2_pass, IBM2.iterations
        return [super()._schedule()[0], model2, ("ibm3", self._model3_pass, self.iterations)]

    def _model2_best(self, table: PairTable, batch: Batch, translation: np.ndarray) -> np.ndarray:
        return (translation * self._prior(table, batch.length, batch.diagonal)).argmax(axis=0)

    def _take_over(self, table: PairTable, batches: Iterable[Batch]) -> None:
        """Model 3's first parameters: the fertilities in Model 2's best alignments, and its buckets."""
        counts = FertilityCounts(table)
        for batch in batches:
            phi = fertilities(self._model2_best(table, batch, look_up(table, batch)), batch)
            counts.add(batch, phi, np.ones(phi.shape))
        table.parameters |= counts.parameters(self.p1) | {"distortion": table.parameters["d"]}

    def _search(
        self, table: PairTable, batch: Batch, placing: np.ndarray
    ) -> tuple[np.ndarray, Neighbourhood]:
        w = look_up(table, batch)
        start = self._model2_best(table, batch, w)
        w[:-1] *= placing
        return w, search(w, start, table.parameters["n"], table.parameters["p1"].item(), batch)

    def _model3_pass(self, table: PairTable, batches: Iterable[Batch]) -> float:
        if "n" not in table.parameters:
            self._take_over(table, batches)
        d, n, p1 = (table.parameters[name] for name in ("distortion", "n", "p1"))
        log_likelihood = 0.0
        observed = np.zeros_like(d)
        expected = np.zeros_like(d)
        counts = FertilityCounts(table)
        for batch in batches:
            placing = distortion(d, batch)
            w, found = self._search(table, batch, placing)
            add_counts(table.counts, batch.slots, found.posteriors)
            counts.add_neighbourhood(batch, found)
            made = (found.phi + found.more - found.fewer).T[:-1]
            observed += sum_by_bucket(sum_by_diagonal(found.posteriors[:-1], batch))
            expected += sum_by_bucket(sum_by_diagonal(batch.spread(made) * placing, batch))
            log_likelihood += (log_probability(w, found.best, n, p1.item(), batch) + np.log(found.mass)).sum()
        table.parameters |= counts.parameters(self.p1) | {"distortion": rescaled(d, observed, expected)}
        return log_likelihood

    def _decode(self, table: PairTable, batch: Batch) -> Decoded:
        """The scores are Model 2's, with this model's t: Model 3 gives no probability to a single token."""
        model2 = super()._decode(table, batch)
        if "n" not in table.parameters:
            return model2
        _, found = self._search(table, batch, distortion(table.parameters["distortion"], batch))
        return Decoded(found.best, found.posteriors, model2.scores)
