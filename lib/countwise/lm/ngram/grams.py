"""N-grams in a trie: those of each length are kept in order, so an n-gram's number is its index."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit
from countwise._support.threads import ordered_map

ABSENT = -1  # in place of an n-gram's number; as an index it takes the last row, which is kept for it
BATCH = 1 << 15  # places or n-grams at a time, which stay in the cache
STRIDE = 64


class Grams(NamedTuple):
    """The G n-grams of one length. Each extends a shorter n-gram, its context, by one symbol.

    The extensions of context s start at bases[s // STRIDE] + offsets[s]: two bytes each, mostly.
    """

    bases: np.ndarray
    offsets: np.ndarray  # (contexts + 1,)
    symbols: np.ndarray  # (G,) the last symbol of each

    @classmethod
    def of(cls, starts: np.ndarray, symbols: np.ndarray) -> Grams:
        """From where each context's extensions start, and then where the last end."""
        bases = starts[::STRIDE].astype(np.uint32)
        narrow = starts[-1] < 1 << 16 or np.diff(bases, append=starts[-1]).max() < 1 << 16
        kind = np.uint16 if narrow else np.uint32
        offsets: np.ndarray = starts.astype(kind)  # both may wrap round, and the difference is still right
        offsets -= bases.astype(kind).repeat(STRIDE)[: len(starts)]
        return cls(bases, offsets, symbols)

    @classmethod
    def every(cls, size: int) -> Grams:
        """A 1-gram for each symbol."""
        return cls.of(np.array([0, size]), np.arange(size, dtype=np.min_scalar_type(size - 1)))

    @property
    def size(self) -> int:
        return len(self.symbols)

    def starts(self) -> np.ndarray:
        return self.bases.repeat(STRIDE)[: len(self.offsets)] + self.offsets

    def contexts(self) -> np.ndarray:
        """The number of each n-gram without its last symbol."""
        return np.arange(len(self.offsets) - 1, dtype=np.int32).repeat(np.diff(self.starts()))

    def extending(self, context: int) -> slice:
        return slice(*(int(self.bases[s // STRIDE]) + int(self.offsets[s]) for s in (context, context + 1)))

    def find(self, contexts: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        """The n-gram that extends each context by the wanted symbol, or ABSENT. All are of one shape."""
        if not self.size:
            return np.full(wanted.shape, ABSENT, np.int32)
        flat = (np.ascontiguousarray(array, np.int32).ravel() for array in (contexts, wanted))
        return _find(*self, *flat).reshape(wanted.shape)


def located(orders: Sequence[Grams], symbols: np.ndarray) -> np.ndarray:
    """The numbers of n-grams that are given as (n, count) symbols. `orders` begins with the 1-grams."""
    numbers = symbols[0].astype(np.int32)
    for grams, wanted in zip(orders[1:], symbols[1:], strict=False):
        numbers = grams.find(numbers, wanted)
    return numbers


def selected(orders: Sequence[Grams], chosen: Sequence[np.ndarray]) -> list[Grams]:
    """The trie of some n-grams of each length from 0. Their contexts must be chosen too."""
    trie = [orders[0]]
    for grams, (contexts, own) in zip(orders[1:], pairwise(chosen), strict=True):
        starts = grams.starts()[np.append(contexts, -1)]
        trie.append(Grams.of(own.searchsorted(starts), grams.symbols[own]))
    return trie


def suffixes(orders: Sequence[Grams]) -> Iterator[np.ndarray]:
    """For each length from 1, the number of each n-gram without its oldest symbol."""
    found = np.zeros(orders[1].size, np.int32)
    yield found
    for shorter, grams in pairwise(orders[1:]):
        found = shorter.find(found[grams.contexts()], grams.symbols)  # (h, y)'s extends h's by y
        yield found


def over_ngrams[Result](
    function: Callable[[np.ndarray, slice], Result], orders: Sequence[Grams], threads: int | None
) -> Iterator[Result]:
    """Call a function on the longest n-grams, a batch at a time: their symbols (n, batch) and their numbers.

    `orders` begins with the 1-grams.
    """
    contexts = [grams.contexts() for grams in orders]

    def one(first: int) -> Result:
        batch = slice(first, min(first + BATCH, orders[-1].size))
        numbers: slice | np.ndarray = batch
        symbols = []
        for grams, own in zip(reversed(orders), reversed(contexts), strict=True):
            symbols.append(grams.symbols[numbers])
            numbers = own[numbers]
        return function(np.array(symbols[::-1], np.int32), batch)

    return ordered_map(one, range(0, orders[-1].size + 1, BATCH), threads)


@jit
def _find(
    bases: np.ndarray, offsets: np.ndarray, symbols: np.ndarray, contexts: np.ndarray, wanted: np.ndarray
) -> np.ndarray:
    """Binary searches that take each step together, with no branch, so that their trips to memory overlap.

    Search e has narrowed to symbols[low[e]:][:width[e]]. Unsigned indices spare numba's test for negatives.
    """
    low = np.empty(len(contexts), np.int32)
    width = np.empty(len(contexts), np.int32)
    unfinished = np.empty(len(contexts), np.uint32)
    count = 0
    for e, context in enumerate(contexts):
        own = np.uint32(max(context, 0))
        following = np.uint32(context + 1)  # for ABSENT it is `own`, which leaves nothing to search
        low[e] = bases[own // STRIDE] + offsets[own]
        # Symbol k is among a context's first k + 1. Common words have small numbers, so that saves steps.
        width[e] = min(bases[following // STRIDE] + offsets[following] - low[e], wanted[e] + 1)
    for e in range(len(contexts)):
        unfinished[np.uint32(count)] = e
        count += width[e] > 1
    middles = np.empty(len(contexts), np.int32)
    while count:
        active = count
        count = 0
        for k in range(active):
            middles[k] = symbols[np.uint32(low[unfinished[k]] + (width[unfinished[k]] >> 1))]
        for k in range(active):
            search = unfinished[k]
            half = width[search] >> 1
            rest = width[search] - half
            width[search] = rest
            low[search] += half * (middles[k] <= wanted[search])
            unfinished[np.uint32(count)] = search
            count += rest > 1
    for e in range(len(contexts)):
        hit = (symbols[np.uint32(min(low[e], len(symbols) - 1))] == wanted[e]) & (width[e] > 0)
        low[e] |= hit - 1  # a miss sets every bit, which is ABSENT
    return low
