"""A table of word pairs: the slot of each, its count, and the value that a model makes of the count.

Every two words that share a sentence pair get a slot, once, and each pass reads and writes those slots.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from countwise._support.compiled import jit
from countwise._support.hashing import bucket_of, buckets_for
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
        self.direction = direction
        self.source_words = source_words
        self.target_words = target_words
        self.null = len(source_words)  # the last two source ids
        self.unknown = self.null + 1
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
        found, self._size = _find(wanted.ravel(), self._keys, self._buckets, self._size, add)
        return found.reshape(wanted.shape)

    def start(self, value: float) -> None:
        """Give every pair the same value, and no counts."""
        self.counts = np.zeros(len(self))
        self.values = np.full(len(self), value)
        self.unseen = np.full(self.unknown + 1, value)

    def source_totals(self) -> np.ndarray:
        """c(e), the sum of c(e, f) over f, for the e of each slot."""
        sources = self.sources()
        return np.bincount(sources, self.counts)[sources]

    def prune(self, keep: np.ndarray) -> None:
        """Forget the slots that are not marked. Batches made before this no longer fit the table."""
        keep[0] = True
        self._index(self.keys[keep])
        self.counts = self.counts[keep]
        self.values = self.values[keep]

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
        self._size = len(keys)
        self._keys = np.empty(max(room, len(keys)), np.int64)
        self._keys[: len(keys)] = keys
        self._buckets = buckets_for(self.keys, len(self._keys))


def word_ids(known: Numbering, words: Iterable[str]) -> np.ndarray:
    """An unknown word gets `len(known) + 1`. A version 1 model may know spellings that `fold` would join."""
    spellings = (word if word in known else fold(word) for word in map(str.lower, words))
    return known.look_up(spellings, len(known) + 1)


@jit
def _find(
    wanted: np.ndarray, keys: np.ndarray, buckets: np.ndarray, size: int, add: bool
) -> tuple[np.ndarray, int]:
    """The slot of each wanted key, and the new number of slots."""
    found = np.empty(len(wanted), np.int32)
    for k, key in enumerate(wanted):
        bucket = bucket_of(buckets, keys, key)
        if add and not buckets[bucket]:
            buckets[bucket] = size
            keys[size] = key
            size += 1
        found[k] = buckets[bucket]
    return found, size
