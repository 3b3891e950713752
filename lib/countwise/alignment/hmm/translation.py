"""The translation model that both directions share: Kneser-Ney back-off from words to stems to word classes.

The emission weight of two words is P(e, f) / (P(e) P(f)), which is t(f|e) / P(f) and t(e|f) / P(e) at once.
With c the count of a pair or a word among N links, and D what was discounted from a pair or a word's pairs,

    emission(e, f) = N (c_ef - D_ef) / (c_e c_f)  +  (D_e / c_e) (D_f / c_f) · emission of their stems,

where the stems count only the discounts. A pair's discount Σq² / Σq is the mean weight of its own links, so
a pair seen once gets no support from its own sentence: leave-one-out, without keeping the links.
On a small corpus the words' endings get the discounts too, and take a share of the stems' say.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.pair_counts import PairCounts
from countwise.alignment.hmm.words import COARSE_CLASS, LEVELS, LONG_STEM, SHORT_STEM, WORD

BACKS_OFF_FROM = (None, WORD, LONG_STEM, WORD)  # for words, long stems, short stems and endings
TINY = np.finfo(np.float32).tiny  # a dictionary entry hands its stems a count of 0


class Level(NamedTuple):
    """Words, stems of one length, or endings."""

    starts: np.ndarray  # int64 (source ids + 1): rows of a CSR matrix
    targets: np.ndarray  # int32
    values: np.ndarray  # float32: N (c - D)
    source_totals: np.ndarray  # float32 (source ids, 2): c and D, each with the prior
    target_totals: np.ndarray

    def totals(self, side: int) -> np.ndarray:
        return self.target_totals if side else self.source_totals


class Translation(NamedTuple):
    levels: tuple[Level, ...]
    by_class: np.ndarray  # float32 (source classes, target classes): the last back-off's emission weight

    def back_off(self, ids: np.ndarray, side: int) -> np.ndarray:
        """(words, LEVELS + 1): a word's weight on each level's value, and last on `by_class`."""
        weights = np.empty((len(ids), LEVELS + 1), np.float32)
        handed_down: dict[int | None, np.ndarray] = {None: np.ones(1, np.float32)}
        for k, level in enumerate(self.levels):
            total, discounted = level.totals(side).take(ids[:, k], axis=0).T
            weights[:, k] = handed_down[BACKS_OFF_FROM[k]] / total
            handed_down[k] = weights[:, k] * discounted
        weights[:, LEVELS] = handed_down[SHORT_STEM]
        return weights


def estimate_translation(
    counts: PairCounts, links: float, ids: list[np.ndarray], hyper: Hyperparameters
) -> Translation:
    """`links` is N: the counts without a dictionary's. `ids` has each side's `Words.ids`, by word."""
    endings = hyper.ending_share * (links < hyper.most_links_for_endings)
    links, levels = links + hyper.unseen_links, []
    handed_down: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []
    for k, share in enumerate([1, 1 - endings, 1 - endings, endings]):
        if (above := BACKS_OFF_FROM[k]) is not None:
            *rows, discounts = (column if share else column[:0] for column in handed_down[above])
            source, target = map(partial(_parts, above, k), rows, ids)
            counts = PairCounts.of_links(source, target, discounts)
        source, target, sums, squares = counts
        discounts = np.minimum(hyper.discount * squares / np.maximum(sums, TINY), sums)
        discounts = np.where(sums - discounts < hyper.least_count, sums, discounts)
        kept = np.flatnonzero(discounts < sums)
        totals = [_totals(counts[s], sums, discounts, ids[s][:, k], hyper.word_prior) for s in (0, 1)]
        starts = starts_of(np.bincount(source.take(kept), minlength=len(totals[0])))
        levels.append(
            Level(starts, target.take(kept), share * links * (sums - discounts).take(kept), *totals)
        )
        handed_down.append((source, target, discounts))
    by_class = _class_emissions(ids, *handed_down[WORD], hyper.class_prior)
    new_links = float(handed_down[SHORT_STEM][2].sum()) + hyper.unseen_links
    return Translation(tuple(levels), by_class * (links / new_links))


def _totals(
    rows: np.ndarray, sums: np.ndarray, discounts: np.ndarray, all_ids: np.ndarray, prior: float
) -> np.ndarray:
    totals = np.full((2, all_ids.max() + 1), prior, np.float32)
    np.add.at(totals[0], rows, sums)
    np.add.at(totals[1], rows, discounts)
    return totals.T.copy()


def _parts(level: int, lower: int, rows: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """The lower level's id for each of this level's `rows`."""
    parts = np.zeros(ids[:, level].max() + 1, np.int32)
    parts[ids[:, level]] = ids[:, lower]
    return parts.take(rows)


def _class_emissions(
    ids: list[np.ndarray], source: np.ndarray, target: np.ndarray, discounts: np.ndarray, prior: float
) -> np.ndarray:
    """Observed over expected new links between two coarse classes, less one link for the pair's own."""
    rows, columns = (side[:, COARSE_CLASS] for side in ids)
    observed = np.zeros((rows.max() + 1, columns.max() + 1), np.float32)
    np.add.at(observed.ravel(), (rows * observed.shape[1]).take(source) + columns.take(target), discounts)
    expected = np.outer(observed.sum(1), observed.sum(0) / (observed.sum() + 1))
    return (np.maximum(observed - 1, 0) + prior) / (expected + prior)
