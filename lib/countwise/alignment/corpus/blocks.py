"""Runs of sentence pairs as flat arrays, and the store that keeps them on disk when they are many."""

import pickle
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of

BLOCK_PAIRS = 8192
BLOCK_CELLS = 8_000_000
MEMORY_BYTES = 16 << 20


class Side(NamedTuple):
    """One language of consecutive pairs. Sentence k's word ids are `ids[starts[k]:starts[k + 1]]`."""

    ids: np.ndarray  # int32
    starts: np.ndarray  # int64 (pairs + 1)

    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def pairs(self) -> np.ndarray:
        """The number of each token's pair."""
        return np.arange(len(self.starts) - 1).repeat(self.lengths())

    def sums(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of its tokens' values."""
        return np.bincount(self.pairs(), values, len(self.starts) - 1)

    def usage(self, is_word: np.ndarray) -> np.ndarray:
        """(2, words): each word's tokens, and those that end a sentence or stand before what is no word."""
        closes = ~np.roll(is_word.take(self.ids), -1)
        closes[self.starts[self.starts > 0] - 1] = True
        return np.array([np.bincount(ids, minlength=len(is_word)) for ids in (self.ids, self.ids[closes])])

    def where(self, keep: np.ndarray) -> Side:
        lengths = self.lengths()
        return Side(self.ids[keep.repeat(lengths)], starts_of(lengths[keep]))

    def cut(self, first: int, stop: int) -> Side:
        starts = self.starts[first : stop + 1]
        return Side(self.ids[starts[0] : starts[-1]], starts - starts[0])


class Block(NamedTuple):
    """Consecutive pairs: the fields of the source's `Side`, then those of the target's."""

    source: np.ndarray
    source_starts: np.ndarray
    target: np.ndarray
    target_starts: np.ndarray

    @classmethod
    def of(cls, sides: Iterable[tuple[np.ndarray, np.ndarray]]) -> Block:
        return cls(*chain(*sides))

    @property
    def pair_count(self) -> int:
        return len(self.source_starts) - 1

    def sides(self) -> tuple[Side, Side]:
        return Side(*self[:2]), Side(*self[2:])

    def lengths(self) -> tuple[np.ndarray, np.ndarray]:
        """l and m: the tokens on each side of each pair."""
        return np.diff(self.source_starts), np.diff(self.target_starts)

    def swapped(self) -> Block:
        return Block.of(reversed(self.sides()))

    def renumbered(self, source_ids: np.ndarray, target_ids: np.ndarray) -> Block:
        """With `ids[w]` in place of each word w."""
        return self._replace(source=source_ids.take(self.source), target=target_ids.take(self.target))

    def where(self, keep: np.ndarray) -> Block:
        """Only the pairs marked in `keep`."""
        return Block.of(side.where(keep) for side in self.sides())

    def cut(self, first: int, stop: int) -> Block:
        """Pairs `first` to `stop - 1`."""
        return Block.of(side.cut(first, stop) for side in self.sides())


def joined(blocks: Iterable[Block]) -> Block:
    columns = zip(*((block.source, block.target, *block.lengths()) for block in blocks), strict=True)
    source, target, source_lengths, target_lengths = map(np.concatenate, columns)
    return Block(source, starts_of(source_lengths), target, starts_of(target_lengths))


def _even_blocks(runs: Iterable[Block]) -> Iterator[Block]:
    """Cut at BLOCK_PAIRS pairs or BLOCK_CELLS cells, so that blocks depend on the pairs alone.

    Sums over blocks then round the same way, whatever form the text came in.
    """
    waiting: list[Block] = []
    for run in chain(runs, [None]):
        waiting += [run] if run else []
        while sum(block.pair_count for block in waiting) >= (BLOCK_PAIRS if run else 1):
            rest = joined(waiting) if len(waiting) > 1 else waiting[0]
            cells = np.cumsum(np.multiply(*rest.lengths())[:BLOCK_PAIRS])
            size = min(int(np.searchsorted(cells, BLOCK_CELLS)) + 1, len(cells))
            yield rest.cut(0, size)
            waiting = [rest.cut(size, rest.pair_count)]


class BlockStore:
    """Blocks by number: in memory up to MEMORY_BYTES, and past that in a nameless temporary file."""

    def __init__(self, runs: Iterable[Block]) -> None:
        self._file = tempfile.SpooledTemporaryFile(MEMORY_BYTES)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._offsets = []
        self.first_pairs = [0]
        for block in _even_blocks(runs):
            self._offsets.append(self._file.tell())
            self.first_pairs.append(self.first_pairs[-1] + block.pair_count)
            pickle.dump(block, self._file, protocol=5)
        self._latest: dict[int, Block] = {}  # so that reading pair by pair does not read a block each time
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple:
        return BlockStore, (list(self),)

    def __iter__(self) -> Iterator[Block]:
        return map(self.__getitem__, range(len(self._offsets)))

    def __getitem__(self, index: int) -> Block:
        with self._lock:
            if index not in self._latest:
                self._file.seek(self._offsets[index])
                self._latest = {index: pickle.load(self._file)}
            return self._latest[index]
