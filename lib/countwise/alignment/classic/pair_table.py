"""A table of word pairs: the slot of each, its count, and the value that a model makes of the count.

Every two words that share a sentence pair get a slot, once, and each pass reads and writes those slots. The
joint HMM's `PairCounts` is not such a table: it lists only the pairs that a pass linked, and is made anew.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from countwise._support.compiled import jit
from countwise._support.symbols import Numbering, fold

WORD_BITS = 32


def oriented(direction: str, first: Any, second: Any) -> tuple[Any, Any]:
    return (second, first) if direction == "reverse" else (first, second)


class PairTable:
    """One direction's parameters. In the reverse direction, `source_words` are the corpus's target words.

    Slots are given in order of first appearance, so frequent pairs stay close together in memory, and rare
    ones lie in the order in which a pass meets them. Slot 0 stands for every pair that was never added.
    """

    counts: np.ndarray  # (slots,)
    values: np.ndarray  # (slots,) t(f | e), or a score
    unseen: np.ndarray  # (source ids,) the value of a pair with no slot
    _size: int

    def __init__(self, direction: str, source_words: Numbering, target_words: Numbering) -> None:
        self.direction, self.source_words, self.target_words = direction, source_words, target_words
        self.null, self.unknown = len(source_words), len(source_words) + 1  # the last two source ids
        self.parameters: dict[str, np.ndarray] = {}  # whatever else the model learns
        self._index(np.array([-1]))

    def __len__(self) -> int:
        return self._size

    @property
    def keys(self) -> np.ndarray:
        return self._keys[: self._size]

    def sources(self) -> np.ndarray:
        """The source word of each slot."""
        sources = self.keys >> WORD_BITS
        sources[0] = self.unknown
        return sources

    def targets(self) -> np.ndarray:
        return self.keys.astype(np.int32)

    def slots(self, source: np.ndarray, target: np.ndarray, add: bool = False) -> np.ndarray:
        """The slot of each pair; the two arrays of word ids broadcast against each other."""
        wanted = (source.astype(np.int64) << WORD_BITS) | target
        if add and self._size + wanted.size > len(self._keys):
            self._index(self.keys, room=2 * (self._size + wanted.size))
        found = np.empty(wanted.shape, np.int32)
        self._size = _find(wanted.ravel(), self._keys, self._buckets, self._size, add, found.ravel())
        return found

    def start(self, value: float) -> None:
        """Give every pair the same value, and no counts."""
        self.counts, self.values = np.zeros(len(self)), np.full(len(self), value)
        self.unseen = np.full(self.unknown + 1, value)

    def source_totals(self) -> np.ndarray:
        """c(e), the sum of c(e, f) over f, for the e of each slot."""
        sources = self.sources()
        return np.bincount(sources, self.counts)[sources]

    def prune(self, keep: np.ndarray) -> None:
        """Forget the slots that are not marked. Batches made before this no longer fit the table."""
        keep[0] = True
        self._index(self.keys[keep])
        self.counts, self.values = self.counts[keep], self.values[keep]

    def arrays(self) -> dict[str, np.ndarray]:
        own = {"keys": self.keys, "counts": self.counts, "values": self.values, "unseen": self.unseen}
        return {f"{self.direction}.{name}": array for name, array in (own | self.parameters).items()}

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        """The reverse of `arrays`; those of the other direction are passed over."""
        prefix = f"{self.direction}."
        own = {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
        self._index(own.pop("keys"))
        self.counts, self.values, self.unseen = map(own.pop, ("counts", "values", "unseen"))
        self.parameters = own

    def _index(self, keys: np.ndarray, room: int = 0) -> None:
        room = max(room, len(keys))
        self._keys = np.empty(room, np.int64)
        self._keys[0] = -1
        self._buckets = np.zeros(1 << (3 * room // 2).bit_length(), np.int32)
        self._size = _find(keys[1:], self._keys, self._buckets, 1, True, np.empty(len(keys), np.int32))


def word_ids(known: Numbering, words: Iterable[str]) -> np.ndarray:
    """An unknown word gets `len(known) + 1`. A version 1 model may know spellings that `fold` would join."""
    spellings = (word if word in known else fold(word) for word in map(str.lower, words))
    return known.look_up(spellings, len(known) + 1)


@jit
def _find(
    wanted: np.ndarray, keys: np.ndarray, buckets: np.ndarray, size: int, add: bool, found: np.ndarray
) -> int:
    """Fill `found` with the slot of each wanted key, and return the new number of slots.

    `buckets` (2^k) is an open-addressed hash table of slots. It is read in a loop of its own first, with
    no branch, so that the processor waits for many cache misses at once.
    """
    mask = len(buckets) - 1
    for first in range(0, len(wanted), 256):
        stop = min(first + 256, len(wanted))
        for k in range(first, stop):
            found[k] = buckets[_scramble(wanted[k]) & mask]
        for k in range(first, stop):
            if keys[found[k]] == wanted[k]:
                continue
            bucket = _scramble(wanted[k]) & mask
            while buckets[bucket] and keys[buckets[bucket]] != wanted[k]:
                bucket = (bucket + 1) & mask
            if add and not buckets[bucket]:
                keys[size] = wanted[k]
                buckets[bucket] = size
                size += 1
            found[k] = buckets[bucket]
    return size


@jit(inline="always")
def _scramble(key: int) -> int:
    return ((key ^ (key >> 17)) * 0x2545F4914F6CDD1D) >> 32
