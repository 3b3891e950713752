"""The translation model that both directions share: Kneser-Ney back-off from words to stems to spelling.

The emission weight of two words is P(e, f) / (P(e) P(f)), which is t(f|e) / P(f) and t(e|f) / P(e) at once.
With c the count of a pair or a word among N links, and D what was discounted from a pair or a word's pairs,

    emission(e, f) = N (c_ef - D_ef) / (c_e c_f)  +  (D_e / c_e) (D_f / c_f) · emission of their stems,

where the stems count only the discounts. A pair's discount Σq² / Σq is the mean weight of its own links, so
a pair seen once gets no support from its own sentence: leave-one-out, without keeping the links.
On a small corpus the words' endings get the discounts too, and take a share of the stems' say.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.pair_counts import LEAST_COUNT, PairCounts
from countwise.alignment.hmm.words import ENDING, LEVELS, LONG_STEM, SHORT_STEM, WORD

BACKS_OFF_FROM = {LONG_STEM: WORD, SHORT_STEM: LONG_STEM, ENDING: WORD}
WORD_PRIOR = 1  # new links imagined for every word and stem
UNSEEN_LINKS = 100  # and for the rest of the language, which a few lines of text do not show
MOST_LINKS_FOR_ENDINGS = 60_000  # in more text they only cost time


class Level(NamedTuple):
    """A sparse matrix of N (c - D), for words, stems of one length, or endings."""

    starts: np.ndarray  # int64 (source ids + 1): where each row begins
    targets: np.ndarray  # uint32
    values: np.ndarray  # float32


class Translation(NamedTuple):
    levels: tuple[Level, ...]
    totals: list[list[np.ndarray]]  # [level][side] is (2, ids): c and D
    new_pair: float  # the emission weight below the last level

    def back_off(self, ids: np.ndarray, side: int) -> np.ndarray:
        """(words, LEVELS + 1): a word's factor on each level's value, and last on a new pair's spelling."""
        factors = np.empty((len(ids), LEVELS + 1), np.float32)
        handed_down: dict[int | None, np.ndarray] = {None: np.ones(1)}
        for k, totals in enumerate(self.totals):
            total, discounted = totals[side].take(ids[:, k], axis=1) + WORD_PRIOR
            factors[:, k] = handed_down[BACKS_OFF_FROM.get(k)] / total
            handed_down[k] = factors[:, k] * discounted
        factors[:, LEVELS] = handed_down[SHORT_STEM] * self.new_pair**0.5
        return factors


def estimate_translation(
    counts: PairCounts, links: float, parts: Sequence[np.ndarray], hyper: Hyperparameters
) -> Translation:
    """`links` is N: the counts without a dictionary's. `parts` has each side's `WordIndex.parts`."""
    endings = hyper.ending_share * (links < MOST_LINKS_FOR_ENDINGS)
    links += UNSEEN_LINKS
    levels = []
    totals = []
    discounted: list[PairCounts] = []  # each level's pairs, with their discounts for sums
    for k, share in enumerate([1, 1 - endings, 1 - endings, endings]):
        if k != WORD:
            above = BACKS_OFF_FROM[k]
            handed = discounted[above].where(discounted[above].sums * share > 0)
            source, target = (_lowered(handed[side], parts[side], above, k) for side in (0, 1))
            counts = PairCounts.of_links(source, target, handed.sums)
        discounts = np.minimum(hyper.discount * counts.squares / counts.sums, counts.sums)
        discounted.append(counts._replace(sums=discounts))
        left = counts._replace(sums=counts.sums - discounts)
        left = left.where(left.sums > LEAST_COUNT)
        starts = starts_of(np.bincount(left.source, minlength=parts[0].shape[1]))
        levels.append(Level(starts, left.target.view(np.uint32), share * links * left.sums))
        totals.append([_totals(counts[side], counts.sums, discounts, parts[side]) for side in (0, 1)])
    new_links = float(discounted[SHORT_STEM].sums.sum()) + UNSEEN_LINKS
    return Translation(tuple(levels), totals, links / new_links)


def _totals(ids: np.ndarray, sums: np.ndarray, discounts: np.ndarray, parts: np.ndarray) -> np.ndarray:
    return np.array([np.bincount(ids, column, parts.shape[1]) for column in (sums, discounts)], np.float32)


def _lowered(ids: np.ndarray, parts: np.ndarray, level: int, lower: int) -> np.ndarray:
    """The lower level's id for each of this level's."""
    table = np.zeros_like(parts[level])
    table[parts[level]] = parts[lower]
    return table.take(ids)
