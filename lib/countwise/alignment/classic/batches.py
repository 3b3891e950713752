"""Sentence pairs as rectangles of word pairs, which is what lets the one-way models be plain numpy.

Pairs whose source sentences have the same length l stand side by side. A batch has a row for each source
position, a last row for the null word, and a column for each target token:

               pair 1     pair 2
              X  Y  Z     Y  W
    row 0     A  A  A     B  B
    row 1     B  B  B     C  C
    row 2     null ...    null
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import positions_in_runs, starts_of
from countwise.alignment.classic.pair_table import PairTable
from countwise.alignment.corpus.blocks import Block

BATCH_CELLS = 1 << 16  # a few arrays of this size fit in the processor's cache
KEPT_CELLS = 1 << 27  # past half a gigabyte of slots, each pass looks the rest up again


class Batch(NamedTuple):
    source: np.ndarray  # (l + 1, pairs) word ids, null last
    target: np.ndarray  # (columns,) word ids
    starts: np.ndarray  # (pairs + 1,) the first column of each pair
    slots: np.ndarray  # (l + 1, columns) where each cell's word pair is in the table
    positions: np.ndarray  # (columns,) each token's j
    diagonal: np.ndarray  # (columns,) the source position straight across from each token
    pairs: np.ndarray  # (pairs,) where each pair is in its block

    @property
    def length(self) -> int:
        """l, the number of source words."""
        return len(self.source) - 1

    def spread(self, of_pairs: np.ndarray) -> np.ndarray:
        """Repeat each pair's value for all of its columns: (..., pairs) to (..., columns)."""
        return np.repeat(of_pairs, np.diff(self.starts), axis=-1)

    def sum_pairs(self, of_columns: np.ndarray) -> np.ndarray:
        """Add up each pair's columns: (..., columns) to (..., pairs)."""
        return np.add.reduceat(of_columns, self.starts[:-1], axis=-1)


def diagonal(j: np.ndarray, source_length: int, target_length: int | np.ndarray) -> np.ndarray:
    """The source position i nearest to j * l / m, measuring from the middle of each word."""
    return (2 * j + 1) * source_length // (2 * target_length)


def look_up(table: PairTable, batch: Batch) -> np.ndarray:
    """(l + 1, columns): the value of each cell's word pair, in a new array."""
    return np.where(batch.slots, table.values.take(batch.slots), batch.spread(table.unseen[batch.source]))


def best_rows(values: np.ndarray, batch: Batch) -> np.ndarray:
    """The row with the greatest value in each column. A repeated word's tie goes to the diagonal."""
    rows = np.arange(batch.length + 1, dtype=np.int16)[:, None]
    distances = np.abs(rows - batch.diagonal.astype(np.int16))
    distances[-1] = batch.length  # and null wins no tie
    return np.where(values == values.max(axis=0), distances, batch.length + 1).argmin(axis=0)


def word_counts(table: PairTable, batches: Iterable[Batch]) -> tuple[np.ndarray, np.ndarray]:
    """How many tokens each source word has, and each target word."""
    source = np.zeros(len(table.source_words))
    target = np.zeros(len(table.target_words))
    for batch in batches:
        np.add.at(source, batch.source[:-1].ravel(), 1.0)
        np.add.at(target, batch.target, 1.0)
    return source, target


def batches_of(table: PairTable, block: Block, add: bool = False) -> Iterator[Batch]:
    """The pairs with words on both sides, in the table's direction. With `add`, new word pairs get slots."""
    block = block.swapped() if table.direction == "reverse" else block
    source_lengths, target_lengths = block.lengths()
    usable = (source_lengths > 0) & (target_lengths > 0)
    for length in np.unique(source_lengths[usable]).tolist():
        group = np.flatnonzero(usable & (source_lengths == length))
        cells = np.cumsum(target_lengths[group]) * (length + 1)
        for pairs in np.split(group, np.flatnonzero(np.diff(cells // BATCH_CELLS)) + 1):
            sizes = target_lengths[pairs]
            j = positions_in_runs(sizes)
            source = np.full((length + 1, len(pairs)), table.null, np.int32)
            source[:-1] = block.source[block.source_starts[pairs] + np.arange(length)[:, None]]
            target = block.target[np.repeat(block.target_starts[pairs], sizes) + j]
            slots = table.slots(np.repeat(source, sizes, axis=1), target, add)
            across = diagonal(j, length, np.repeat(sizes, sizes))
            yield Batch(source, target, starts_of(sizes), slots, j, across, pairs)


class TrainingBatches:
    """A corpus's batches, to go through again and again. Making this adds every word pair to the table.

    Each block that is read takes one of the `steps`, which moves a progress bar.
    """

    def __init__(
        self, table: PairTable, read: Callable[[int], Block], block_count: int, steps: Iterator
    ) -> None:
        self._steps = steps
        self._table = table
        self._read = read
        self._kept: list[list[Batch] | None] = []
        cells = 0
        for number in range(block_count):
            next(steps, None)
            batches = list(batches_of(table, read(number), add=True))
            cells += sum(batch.slots.size for batch in batches)
            self._kept.append(batches if cells <= KEPT_CELLS else None)

    def __iter__(self) -> Iterator[Batch]:
        for number, kept in enumerate(self._kept):
            next(self._steps, None)
            yield from batches_of(self._table, self._read(number)) if kept is None else kept
