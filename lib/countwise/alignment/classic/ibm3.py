"""IBM Model 3, after Knight's workbook: a source word decides how many target words it makes.

Word e makes phi words with probability n(phi | e). After each of those, null adds one with probability
p1. Each word is translated by t(f | e) and placed by the distortion d(j | i, l, m).

The sum over alignments no longer factors, so the E-step climbs from Model 2's best alignment and counts
over the summit's neighbourhood (hill_climbing.py). The workbook's d is a free table for each l and m; here
it shares Model 2's displacement buckets, normalised over j, so that it is defined for any lengths.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from countwise.alignment.classic.batches import Batch, look_up
from countwise.alignment.classic.hill_climbing import MAX_FERTILITY, Fertility, search
from countwise.alignment.classic.ibm1 import Pass
from countwise.alignment.classic.ibm2 import IBM2, buckets, rescaled, sum_by_bucket
from countwise.alignment.classic.one_way import Decoded
from countwise.alignment.classic.pair_table import PairTable
from countwise.errors import InputError
from countwise.kernels.em_counts import add_counts

FERTILITY_SMOOTHING = 10.0  # a word's fertilities lean on those of all words, by this many observations
FERTILITIES = np.arange(MAX_FERTILITY + 1)


def distortion(d: np.ndarray, batch: Batch) -> np.ndarray:
    """(l, columns): d(j | i, l, m), which sums to 1 over each pair's j."""
    weights = d[buckets(batch.length)].take(batch.diagonal, axis=1)
    return weights / batch.spread(batch.sum_pairs(weights))


def fertility_m_step(counts: np.ndarray, tokens: int, p1: float | None) -> dict[str, np.ndarray]:
    """n from c(phi, e), and p1 if it is not given. Each word that null did not make was a chance for null."""
    overall = counts.sum(axis=0) + 0.25**FERTILITIES
    n = counts + FERTILITY_SMOOTHING * overall / overall.sum()
    chances = counts.sum(axis=0) @ FERTILITIES
    inserted = tokens - chances
    learned = (inserted + 1) / (max(chances, inserted) + 2)
    return {"n": n / n.sum(axis=1, keepdims=True), "p1": np.array([p1 or learned])}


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

    def _schedule(self) -> list[tuple[str, Pass, int]]:
        model2 = "ibm2", self._model2_pass, IBM2.iterations
        return [super()._schedule()[0], model2, ("ibm3", self._model3_pass, self.iterations)]

    def _model2_best(self, table: PairTable, batch: Batch, t: np.ndarray) -> np.ndarray:
        return (t * self._prior(table, batch.length, batch.diagonal)).argmax(axis=0)

    def _take_over(self, table: PairTable, batches: Iterable[Batch]) -> None:
        """Model 3's first parameters: the fertilities in Model 2's best alignments, and its buckets."""
        counts = np.zeros((table.unknown + 1, len(FERTILITIES)))
        tokens = 0
        for batch in batches:
            best = self._model2_best(table, batch, look_up(table, batch))
            phi = batch.sum_pairs(np.arange(batch.length)[:, None] == best)
            np.add.at(counts, (batch.source[:-1], phi.clip(max=MAX_FERTILITY)), 1)
            tokens += len(best)
        table.parameters |= fertility_m_step(counts, tokens, self.p1) | {"distortion": table.parameters["d"]}

    def _search(
        self, table: PairTable, batch: Batch, counts: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, float]:
        """The summits, the posteriors (l + 1, columns) and the log-likelihood. Adds to the c(phi, e)."""
        w = look_up(table, batch)
        a = self._model2_best(table, batch, w)
        w[:-1] *= distortion(table.parameters["distortion"], batch)
        fertility = Fertility(table.parameters["n"], table.parameters["p1"].item())
        posteriors, log_likelihood = search(batch, w.T.copy(), a, fertility, counts)
        return a, posteriors.T.astype(float, order="C"), log_likelihood  # numba's dtype slows np.add.at

    def _model3_pass(self, table: PairTable, batches: Iterable[Batch]) -> float:
        if "n" not in table.parameters:
            self._take_over(table, batches)
        d = table.parameters["distortion"]
        observed = np.zeros_like(d)
        expected = np.zeros_like(d)
        counts = np.zeros_like(table.parameters["n"])
        tokens = 0
        log_likelihood = 0.0
        for batch in batches:
            summits, posteriors, of_batch = self._search(table, batch, counts)
            add_counts(table.counts, batch.slots, posteriors)
            mean_fertilities = batch.spread(batch.sum_pairs(posteriors[:-1]))
            observed += sum_by_bucket(posteriors[:-1], batch)
            expected += sum_by_bucket(mean_fertilities * distortion(d, batch), batch)
            tokens += len(summits)
            log_likelihood += of_batch
        table.parameters |= fertility_m_step(counts, tokens, self.p1)
        table.parameters["distortion"] = rescaled(d, observed, expected)
        return log_likelihood

    def _decode(self, table: PairTable, batch: Batch) -> Decoded:
        """The scores are Model 2's, with this model's t: Model 3 gives no probability to a single token."""
        model2 = super()._decode(table, batch)
        if "n" not in table.parameters:
            return model2
        summits, posteriors, _ = self._search(table, batch, np.zeros(table.parameters["n"].shape))
        return Decoded(summits, posteriors, model2.scores)
