"""Sparse counts of word pairs. Only pairs that were linked are kept, so memory follows the vocabulary."""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit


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
    words = 1 + max(int(side.max(initial=0)) for part in parts for side in part[:2])
    cursors = _first_places([part.source for part in parts], words)
    total = PairCounts(*(np.empty(cursors[-1], column.dtype) for column in parts[0]))
    for part in parts:
        _deal(part, cursors, total)
    size = _merge_repeats(total, np.full(words, -1))
    for column in total:
        column.resize(size, refcheck=False)  # in place: a copy would raise the peak of memory
    return total


def grouped(keys: np.ndarray) -> np.ndarray:
    """The stable order of small integers, by counting: several times quicker than `argsort`."""
    order = np.empty(len(keys), np.int64)
    _place(keys, _first_places([keys], int(keys.max(initial=0)) + 1), order)
    return order


def _first_places(parts: list[np.ndarray], size: int) -> np.ndarray:
    counts = np.zeros(size + 1, np.int64)
    for keys in parts:
        _tally(keys, counts[1:])
    return counts.cumsum()


@jit
def _tally(keys: np.ndarray, counts: np.ndarray) -> None:
    for key in keys:  # twice as quick as `np.bincount`, which widens the keys first
        counts[key] += 1


@jit
def _place(keys: np.ndarray, cursors: np.ndarray, order: np.ndarray) -> None:
    for k in range(len(keys)):
        order[cursors[keys[k]]] = k
        cursors[keys[k]] += 1


@jit
def _deal(part: PairCounts, cursors: np.ndarray, total: PairCounts) -> None:
    """Copy each row to its source word's next free place in `total`."""
    for k, word in enumerate(part.source):
        place = cursors[word]
        cursors[word] += 1
        total.source[place], total.target[place] = word, part.target[k]
        total.sums[place], total.squares[place] = part.sums[k], part.squares[k]


@jit
def _merge_repeats(counts: PairCounts, seen: np.ndarray) -> int:
    """Add up equal pairs in place and return how many remain. `seen[f]` is the last row of target f."""
    size, (source, target, sums, squares) = 0, counts
    for k in range(len(source)):
        row = seen[target[k]]
        if row >= 0 and source[row] == source[k]:
            sums[row] += sums[k]
            squares[row] += squares[k]
        else:
            seen[target[k]] = size
            source[size], target[size], sums[size], squares[size] = source[k], target[k], sums[k], squares[k]
            size += 1
    return size
