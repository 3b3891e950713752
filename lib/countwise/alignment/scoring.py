"""Precision, recall and alignment error rate (Och and Ney 2000), with bootstrap intervals.

For proposed links A, sure links S and possible links P (which include S):

    precision = |A & P| / |A|      recall = |A & S| / |S|      AER = 1 - (|A & S| + |A & P|) / (|A| + |S|)
"""

import warnings
from dataclasses import dataclass

import numpy as np

from countwise.alignment.gold import Gold
from countwise.alignment.links import INDEX_BITS, Links
from countwise.errors import InputError

RESAMPLES = 2000
SHIFTS = {0: "", -1: "its positions one lower (see --base)", 1: "its positions one higher (see --base)"}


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

    def __len__(self) -> int:
        return len(self.statistics)

    def __getitem__(self, pairs: slice | np.ndarray) -> "Score":
        """The score of some pairs alone: `result[100:]`."""
        return Score(self.statistics[pairs].reshape(-1, 4))

    def interval(self, minus: "Score | None" = None, seed: int = 0) -> tuple[float, float]:
        """A 95% bootstrap interval on AER, or on its difference from another score of the same pairs."""
        if minus is not None and len(minus) != len(self):
            raise InputError(f"the two scores cover {len(self):,} and {len(minus):,} pairs")
        aers = self._resampled(seed) - (0 if minus is None else minus._resampled(seed))
        low, high = np.quantile(aers, [0.025, 0.975])
        return float(low), float(high)

    def _resampled(self, seed: int) -> np.ndarray:
        random, n = np.random.default_rng(seed), len(self)
        sums = [
            np.bincount(random.integers(n, size=n), minlength=n) @ self.statistics for _ in range(RESAMPLES)
        ]
        return error_rate(np.array(sums))

    def __repr__(self) -> str:
        figures = f"AER {self.aer:.2%}, precision {self.precision:.2%}, recall {self.recall:.2%}"
        return f"Score({figures}; {len(self):,} pairs)"


def error_rate(statistics: np.ndarray) -> np.ndarray:
    """AER from counts (..., 4); 0 where there is nothing to find and nothing was proposed."""
    proposed, sure, sure_hits, possible_hits = np.moveaxis(statistics, -1, 0)
    return (proposed + sure - sure_hits - possible_hits) / np.maximum(proposed + sure, 1)


def score(gold: Gold, links: Links, check: bool = True) -> Score:
    """Score the links of the pairs that the gold covers: the first ones, if the links go on.

    With `check`, gold that fits better with its sides swapped or its positions shifted by one is refused,
    or warned of where the pairs are too few to be sure.
    """
    if len(gold) != len(links) and gold.numbers is None:
        gold = gold.trimmed()
    if len(links) < len(gold):
        raise InputError(f"the gold covers {len(gold):,} pairs, but there are links for only {len(links):,}")
    links = _covered(gold, links)
    result = _count(gold, links)
    if check and result.aer > 0.5 and _lengths_disagree(gold, links):
        warnings.warn("the links seem to belong to other sentences than the gold does", stacklevel=2)
    elif check:
        _check_reading(gold, links, result)
    return result


def _count(gold: Gold, links: Links, shift: int = 0) -> Score:
    """`shift` is added to both positions of every gold link."""
    keys = np.unique(links.keys())
    sentences = keys >> 2 * INDEX_BITS
    keys -= shift * ((1 << INDEX_BITS) + 1)
    counted = [slice(None), np.isin(keys, gold.sure.keys()), np.isin(keys, gold.possible.keys())]
    proposed, *hits = (np.bincount(sentences[rows], minlength=len(gold)) for rows in counted)
    return Score(np.column_stack([proposed, np.diff(gold.sure.starts), *hits]))


def _covered(gold: Gold, links: Links) -> Links:
    """Sentence numbers with gaps may be line numbers, or mere labels of the first lines."""
    first_lines = links[: len(gold)]
    if gold.numbers is None or len(gold) == len(links):
        return first_lines
    if gold.numbers[0] >= 1 and gold.numbers[-1] <= len(links):
        numbered = links.take(gold.numbers - 1)
        if _count(gold, numbered).aer <= _count(gold, first_lines).aer:
            warnings.warn("the gold's sentence numbers were taken as line numbers of the links", stacklevel=3)
            return numbered
    warnings.warn("the gold's sentences, in order of number, were taken as the first lines", stacklevel=3)
    return first_lines


def _check_reading(gold: Gold, links: Links, given: Score) -> None:
    readings = {
        (swap, shift): _count(sides, links, shift)
        for swap, sides in enumerate([gold, gold.swapped()])
        for shift in SHIFTS
    }
    (swap, shift), best = min(readings.items(), key=lambda reading: reading[1].aer)
    gains = (best.statistics - given.statistics)[:, 2:].sum(axis=1)
    evidence = gains.sum() / max(np.linalg.norm(gains), 1)  # about N(0, 1) if neither reading is better
    if evidence < 2 and best.aer >= 0.75 * given.aer:
        return
    changes = " and ".join(filter(None, ["its sides swapped (see --swap)" * swap, SHIFTS[shift]]))
    cause = f"the gold fits the links better with {changes}: AER {best.aer:.1%}, not {given.aer:.1%}"
    if evidence >= 3:
        raise InputError(f"{cause}; --no-check scores them as they are")
    warnings.warn(cause, stacklevel=3)


def _lengths_disagree(gold: Gold, links: Links) -> bool:
    """Links of the right sentences, however poor, reach about as far into them as the gold does."""
    reaches = np.zeros((2, len(gold)))
    for reach, side in zip(reaches, (gold.possible, links), strict=True):
        np.maximum.at(reach, side.sentences(), side.pairs.sum(axis=1))
    reaches = reaches[:, reaches.all(axis=0)]
    return bool(reaches.shape[1] >= 20 and reaches.std(axis=1).all() and np.corrcoef(reaches).min() < 0.4)
