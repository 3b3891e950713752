"""Precision, recall and alignment error rate (Och and Ney 2000), with bootstrap intervals.

For proposed links A, sure links S and possible links P (which include S):

    precision = |A & P| / |A|      recall = |A & S| / |S|      AER = 1 - (|A & S| + |A & P|) / (|A| + |S|)
"""

from dataclasses import dataclass

import numpy as np

from countwise._support.arrays import are_among
from countwise.alignment.gold import Gold
from countwise.alignment.links import Links
from countwise.errors import InputError

RESAMPLES = 2000


@dataclass(frozen=True, eq=False)
class Score:
    """`statistics` (pairs, 4) holds each pair's |A|, |S|, |A & S| and |A & P|; the figures are fractions."""

    statistics: np.ndarray

    @property
    def aer(self) -> float:
        return float(error_rate(self.statistics.sum(axis=0)))

    @property
    def precision(self) -> float:
        """0 if no link was proposed."""
        proposed, _, _, possible_hits = self.statistics.sum(axis=0)
        return float(possible_hits / max(proposed, 1))

    @property
    def recall(self) -> float:
        """0 if no link is sure."""
        _, sure, sure_hits, _ = self.statistics.sum(axis=0)
        return float(sure_hits / max(sure, 1))

    @property
    def sentence_aers(self) -> np.ndarray:
        return error_rate(self.statistics)

    @property
    def errors(self) -> np.ndarray:
        """Each pair's number of links that are wrong or missed."""
        return self.statistics @ [1, 1, -1, -1]

    def __len__(self) -> int:
        return len(self.statistics)

    def __getitem__(self, pairs: int | slice | np.ndarray) -> Score:
        """The score of some pairs alone: `result[100:]`."""
        return Score(self.statistics[pairs].reshape(-1, 4))

    def interval(self, minus: Score | None = None, seed: int = 0) -> tuple[float, float]:
        """A 95% bootstrap interval on AER, or on its difference from another score of the same pairs."""
        if minus is not None and len(minus) != len(self):
            raise InputError(f"the two scores cover {len(self):,} and {len(minus):,} pairs")
        aers = self._resampled(seed) - (0 if minus is None else minus._resampled(seed))
        return tuple(np.quantile(aers, [0.025, 0.975]).tolist())

    def _resampled(self, seed: int) -> np.ndarray:
        random = np.random.default_rng(seed)
        n = len(self)
        draws = (np.bincount(random.integers(n, size=n), minlength=n) for _ in range(RESAMPLES))
        return error_rate(np.array([times @ self.statistics for times in draws]))

    def __repr__(self) -> str:
        figures = f"AER {self.aer:.2%}, precision {self.precision:.2%}, recall {self.recall:.2%}"
        return f"Score({figures}; {len(self):,} pairs)"


def error_rate(statistics: np.ndarray) -> np.ndarray:
    """AER from counts (..., 4); 0 where there is nothing to find and nothing was proposed."""
    proposed, sure, sure_hits, possible_hits = np.moveaxis(statistics, -1, 0)
    return (proposed + sure - sure_hits - possible_hits) / np.maximum(proposed + sure, 1)


def score(gold: Gold, links: Links) -> Score:
    """Score the links of the pairs that the gold covers: the first ones, if the links go on."""
    if gold.may_select(len(links)):
        raise InputError(
            "the gold's sentence numbers may be line numbers or mere labels; "
            "score gold.select(links) or links[: len(gold)]"
        )
    if len(gold) != len(links) and gold.numbers is None:
        gold = gold.trimmed()
    if len(links) < len(gold):
        raise InputError(f"the gold covers {len(gold):,} pairs, but there are links for only {len(links):,}")
    links = links[: len(gold)]
    hits = [links.where(are_among(links.keys(), side.keys())) for side in (gold.sure, gold.possible)]
    return Score(np.column_stack([counted.sizes() for counted in (links, gold.sure, *hits)]))
