"""Sparse counts of word pairs. Only pairs that were linked are kept, so memory follows the vocabulary."""

from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import jit

LEAST_COUNT = 0.001  # a link that weighs less is not counted


class PairCounts(NamedTuple):
    """Each pair once, grouped by source. Of the weights q of its links, `sums` has Σq and `squares` Σq²."""

    source: np.ndarray  # int32
    target: np.ndarray  # int32
    sums: np.ndarray  # float32
    squares: np.ndarray  # float32

    @classmethod
    def of_links(cls, source: np.ndarray, target: np.ndarray, weights: np.ndarray) -> PairCounts:
        return added([cls(source, target, weights, weights * weights)])

    def where(self, keep: np.ndarray) -> PairCounts:
        rows = np.flatnonzero(keep)
        return PairCounts(*(column.take(rows) for column in self))

    def strongest(self, most: int) -> PairCounts:
        if len(self.sums) <= most:
            return self
        return self.where(self.sums > np.partition(self.sums, -most - 1)[-most - 1])


def added(parts: list[PairCounts]) -> PairCounts:
    """One row for each pair, summed in the order of the parts."""
    order = grouped(np.concatenate([part.source for part in parts]))
    total = PairCounts(*(np.concatenate(column).take(order) for column in zip(*parts, strict=True)))
    size = _merge_repeats(total, np.full(total.target.max(initial=0) + 1, -1))
    for column in total:
        column.resize(size, refcheck=False)  # in place: a copy would raise the peak of memory
    return total


def grouped(keys: np.ndarray) -> np.ndarray:
    """The stable order of small integers, by counting: several times quicker than `argsort`."""
    order = np.empty(len(keys), np.int64)
    _place(keys, starts_of(np.bincount(keys)), order)
    return order


@jit
def _place(keys: np.ndarray, cursors: np.ndarray, order: np.ndarray) -> None:
    for k in range(len(keys)):
        order[cursors[keys[k]]] = k
        cursors[keys[k]] += 1


@jit
def _merge_repeats(counts: PairCounts, seen: np.ndarray) -> int:
    """Add up equal pairs in place and return how many remain. `seen[f]` is the last row of target f."""
    source, target, sums, squares = counts
    size = 0
    for k in range(len(source)):
        row = seen[target[k]]
        if row >= 0 and source[row] == source[k]:
            sums[row] += sums[k]
            squares[row] += squares[k]
        else:
            seen[target[k]] = size
            source[size] = source[k]
            target[size] = target[k]
            sums[size] = sums[k]
            squares[size] = squares[k]
            size += 1
    return size
