"""All the n-grams of a text in a trie: how they are counted, found and interpolated.

    p(y | h) = (kept(h y) + taken(h) * p(y | h without its oldest symbol)) / total(h)

An n-gram keeps its count less a discount. The n-grams that extend h have `total` counts, and the discounts
have `taken` so much of them. Few n-grams differ in these three terms, so each stores only its row in a table.
A table may hold several layers: the terms for other counts of the same n-grams.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from operator import call
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import jit
from countwise._support.threads import ordered_map

KEPT, TAKEN, TOTAL = range(3)
ABSENT = -1  # in place of an n-gram; it has the last row, whose terms change nothing
BATCH = 1 << 15  # places or n-grams at a time, which stay in the cache
STRIDE = 64


class Grams(NamedTuple):
    """The G n-grams of one length, in order. An n-gram's number is its index.

    Those that extend the shorter n-gram s start at bases[s // STRIDE] + offsets[s]: two bytes each, mostly.
    """

    bases: np.ndarray
    offsets: np.ndarray  # (shorter n-grams + 1,)
    symbols: np.ndarray  # (G,) the last symbol of each

    @classmethod
    def of(cls, branches: np.ndarray | Sequence[int], symbols: np.ndarray) -> Grams:
        """From how many n-grams extend each shorter one."""
        starts = starts_of(branches, np.uint32)
        bases = starts[::STRIDE].copy()
        starts -= bases.repeat(STRIDE)[: len(starts)]
        return cls(bases, starts.astype(np.uint16) if starts.max() < 1 << 16 else starts, symbols)

    def starts(self) -> np.ndarray:
        return self.bases.repeat(STRIDE)[: len(self.offsets)] + self.offsets

    def extending(self, first: int, stop: int) -> slice:
        """Those that extend a run of shorter n-grams."""
        return slice(*(int(self.bases[s // STRIDE]) + int(self.offsets[s]) for s in (first, stop)))

    def parents(self) -> np.ndarray:
        """The number of each n-gram without its last symbol."""
        return np.arange(len(self.offsets) - 1, dtype=np.int32).repeat(np.diff(self.starts()))

    def find(self, contexts: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        """The n-gram that extends each context by the wanted symbol, or ABSENT."""
        contexts, wanted = (np.ascontiguousarray(array, np.int32) for array in (contexts, wanted))
        if not len(self.symbols):
            return np.full_like(wanted, ABSENT)
        if len(self.offsets) == 2 and self.symbols[-1] == len(self.symbols) - 1 > 0:  # as for 1-grams
            return np.where(wanted < len(self.symbols), wanted | contexts, ABSENT)
        return _find(*self, contexts, wanted)


class Order(NamedTuple):
    """N-grams with their terms. A trie is a list of these, from the one empty n-gram on."""

    grams: Grams
    rows: np.ndarray  # (G + 1,)
    table: np.ndarray  # (rows, layers, 3) float32

    def rows_of(self, grams: np.ndarray) -> np.ndarray:
        return _taken(self.rows, grams)


class Layer(NamedTuple):
    """For each length of n-gram, their counts (G,) and the discounts for 1, 2, and 3 or more."""

    counts: Sequence[np.ndarray]
    discounts: Sequence[np.ndarray]

    @classmethod
    def plain(cls, counts: Sequence[np.ndarray]) -> Layer:
        """The counts less the one occurrence of each n-gram that the model behind them stands for."""
        return cls(counts, [np.ones(3)] * len(counts))


def count_ngrams(
    text: np.ndarray, size: int, longest: int, stop: int, threads: int | None, openers: slice = slice(None)
) -> Iterator[tuple[Grams, np.ndarray]]:
    """The n-grams of each length from 0, and their counts. Each symbol below `size` is a 1-gram.

    The places where an n-gram begins are kept together, so sorting them by the symbol that comes next gives
    the n-grams that extend it. `text` opens with a start symbol. No n-gram runs on past a `stop`, and only
    those that begin with one of the `openers` are extended.
    """
    place_bits, symbol_bits = len(text).bit_length(), size.bit_length()

    def extended(length: int, span: tuple[int, int]) -> tuple[np.ndarray, ...]:
        first, last = span
        at = places[bounds[first] : bounds[last]].astype(np.intp)
        keys = (np.arange(last - first) << symbol_bits).repeat(np.diff(bounds[first : last + 1]))
        keys |= text.take(at + (length - 1), mode="clip")
        keys <<= place_bits
        keys |= at
        keys = keys[at <= len(text) - length] if at.max(initial=0) > len(text) - length else keys
        keys.sort()
        return _runs(keys, place_bits, symbol_bits, last - first, stop)

    yield Grams.of([1], np.zeros(1, np.uint8)), np.array([len(text) - 1], np.int32)
    places, sizes = _grouped(text, size)
    own = (sizes - (np.arange(size) == text[0])).astype(np.int32)
    yield Grams.of([size], np.arange(size, dtype=text.dtype)), own
    first, last, _ = openers.indices(size)
    places = places[sizes[:first].sum() : sizes[:last].sum()]
    sizes[:first] = sizes[last:] = 0
    most = min(BATCH, 1 << (63 - place_bits - symbol_bits))
    for length in range(2, longest + 1):
        bounds = starts_of(sizes, np.int32)
        marks = np.arange(0, bounds[-1], BATCH, dtype=np.int32)
        cuts = np.unique([*np.searchsorted(bounds, marks), *range(0, len(sizes), most), len(sizes)])
        spans = pairwise(cuts) if len(sizes) else [(0, 0)]
        parts = zip(
            *ordered_map(partial(extended, length), spans, threads if len(cuts) > 4 else 1), strict=True
        )
        places, sizes, branches, symbols, counts = map(np.concatenate, parts)
        yield Grams.of(branches, symbols.astype(text.dtype)), counts


@jit
def _grouped(text: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The places in order of their symbols, and how many each symbol has."""
    sizes, places = np.zeros(size, np.int32), np.empty(len(text), np.int32)
    for symbol in text:
        sizes[symbol] += 1
    free = np.cumsum(sizes) - sizes
    for place, symbol in enumerate(text):
        places[free[symbol]] = place
        free[symbol] += 1
    return places, sizes


@jit
def _runs(
    keys: np.ndarray, place_bits: int, symbol_bits: int, shorter: int, stop: int
) -> tuple[np.ndarray, ...]:
    """From sorted keys (shorter n-gram, symbol, place): the places that go on and how many each n-gram has,
    how many n-grams extend each shorter one, and their last symbols and counts."""
    places, firsts = np.empty(len(keys), np.int32), np.empty(len(keys) + 1, np.uint32)
    mask, last, going, found = (1 << symbol_bits) - 1, -1, 0, 0
    for e, key in enumerate(keys):  # with no branch, for none could be predicted
        gram = key >> place_bits
        places[np.uint32(going)], firsts[np.uint32(found)] = key - (gram << place_bits), e
        going, found, last = going + (gram & mask != stop), found + (gram != last), gram
    firsts[found] = len(keys)
    branches, symbols = np.zeros(shorter, np.int32), np.empty(found, np.int32)
    counts, sizes = np.empty(found, np.int32), np.empty(found, np.int32)
    for g in range(found):
        gram = keys[firsts[g]] >> place_bits
        branches[np.uint32(gram >> symbol_bits)] += 1
        symbols[g], counts[g] = gram & mask, firsts[g + 1] - firsts[g]
        sizes[g] = counts[g] * (symbols[g] != stop)
    return places[:going], sizes, branches, symbols, counts


def suffixes(orders: Sequence[Grams], threads: int | None = None) -> Iterator[np.ndarray]:
    """For each length from 1, the number of each n-gram without its oldest symbol."""
    yield (found := np.zeros(len(orders[1].symbols), np.int32))
    for shorter, grams in pairwise(orders[1:]):
        count = len(grams.symbols) // BATCH + 1
        batches = (
            np.array_split(array, count) for array in (found.repeat(np.diff(grams.starts())), grams.symbols)
        )
        searches = map(partial, [shorter.find] * count, *batches)
        yield (found := np.concatenate(list(ordered_map(call, searches, threads if count > 4 else 1))))


def tabulated(orders: Sequence[Grams], layers: Sequence[Layer], threads: int | None) -> list[Order]:
    def one(n: int) -> Order:
        terms = np.empty((len(orders[n].symbols) + 1, len(layers), 3), np.float32)
        terms[-1], longer = (0, 1, 1), min(n + 1, len(orders) - 1)
        starts = orders[longer].starts() if longer > n else np.zeros(len(terms), np.uint32)
        for layer, (counts, discounts) in enumerate(layers):
            own, next_ = (np.append(0, discounts[k]) for k in (n, longer))
            _terms(terms, layer, counts[n], own, starts, counts[longer], next_)
        rows, firsts = _distinct(terms.reshape(len(terms), -1).view(np.uint32))
        return Order(orders[n], rows.astype(np.min_scalar_type(len(firsts))), terms[firsts])

    return list(ordered_map(one, range(len(orders)), threads if len(orders[-1].symbols) > BATCH else 1))


@jit
def _terms(
    terms: np.ndarray,
    layer: int,
    counts: np.ndarray,
    discounts: np.ndarray,
    starts: np.ndarray,
    longer_counts: np.ndarray,
    longer_discounts: np.ndarray,
) -> None:
    for g, count in enumerate(counts):
        taken = total = 0.0
        for longer in longer_counts[starts[g] : starts[g + 1]]:
            taken, total = taken + longer_discounts[min(longer, 3)], total + longer
        terms[g, layer, KEPT] = count - discounts[min(count, 3)]
        terms[g, layer, TAKEN], terms[g, layer, TOTAL] = (taken, total) if total else (1.0, 1.0)


@jit
def _distinct(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's number among the distinct rows, and where each of those first comes."""
    slots = np.zeros(4 << int(np.log2(len(rows))), np.int32)  # 0, or a number + 1
    numbers, firsts, keys, found = np.empty(len(rows), np.int32), np.empty(len(rows), np.int32), [0], 0
    for r in range(len(rows)):
        key = 0
        for column in range(rows.shape[1]):
            key = ((key ^ (key >> 29)) + rows[r, column]) * 0x2545F4914F6CDD1D
        slot = (key >> 32) & (len(slots) - 1)
        while slots[slot] and keys[slots[slot]] != key:
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]:
            firsts[found], slots[slot], found = r, found + 1, found + 1
            keys.append(key)
        numbers[r] = slots[slot] - 1
    return numbers, firsts[:found]


@jit
def _find(
    bases: np.ndarray, offsets: np.ndarray, symbols: np.ndarray, contexts: np.ndarray, wanted: np.ndarray
) -> np.ndarray:
    """The binary searches all take each step together, in tiny loops, so that trips to memory overlap."""
    found, left = np.empty(len(contexts), np.int32), np.empty(len(contexts), np.int32)
    searching, probes, got = (
        np.empty(len(found), np.uint32),
        np.empty(len(found), np.uint32),
        np.empty_like(found),
    )
    for e, context in enumerate(contexts):
        found[e], left[e] = offsets[np.uint32(max(context, 0))], offsets[np.uint32(context + 1)]
    count = 0
    for e, context in enumerate(contexts):
        found[e] += bases[np.uint32(max(context, 0) // STRIDE)]
        # Symbol k is among a context's first k + 1. Common words have small numbers, so that saves steps.
        left[e] = min(left[e] + bases[np.uint32((context + 1) // STRIDE)] - found[e], wanted[e] + 1)
        searching[np.uint32(count)], count = e, count + (left[e] > 1)
    while count:
        active, count = count, 0
        for k in range(active):
            probes[k] = found[searching[k]] + (left[searching[k]] >> 1)
        for k in range(active):
            got[k] = symbols[probes[k]]
        for k in range(active):
            one = searching[k]
            half = left[one] >> 1
            rest = left[one] = left[one] - half
            found[one] += half * (got[k] <= wanted[one])
            searching[np.uint32(count)], count = one, count + (rest > 1)
    for e in range(len(found)):
        got[e] = symbols[np.uint32(min(found[e], len(symbols) - 1))]
    for e in range(len(found)):
        found[e] |= ((got[e] == wanted[e]) & (left[e] > 0)) - 1
    return found


@jit
def _taken(rows: np.ndarray, grams: np.ndarray) -> np.ndarray:
    taken = np.empty(len(grams), np.uint32)
    for e, gram in enumerate(grams):
        taken[e] = rows[min(np.uint32(gram), np.uint32(len(rows) - 1))]  # ABSENT has the last
    return taken


@jit
def mix(
    p: np.ndarray, grams: np.ndarray, rows: np.ndarray, contexts: np.ndarray, above: np.ndarray, layer: int
) -> None:
    """The formula, in place, from the tables and rows of some n-grams and of their contexts."""
    for e in range(len(p)):
        kept, context = grams[rows[e], layer, KEPT], above[e]
        p[e] = (kept + contexts[context, layer, TAKEN] * p[e]) / contexts[context, layer, TOTAL]


def interpolated(trie: Sequence[Order], text: np.ndarray, base: float) -> np.ndarray:
    """p(symbol | those before it) by the first layer, with `base` below the empty history."""
    p, grams = np.full(len(text), base), np.zeros(len(text) + 1, np.int32)
    rows = trie[0].rows_of(grams)
    for n, (shorter, order) in enumerate(pairwise(trie)):
        grams, above = order.grams.find(grams[:-1], text[n:]), rows
        mix(p[n:], order.table, rows := order.rows_of(grams), shorter.table, above, 0)
        if grams.max(initial=ABSENT) == ABSENT:
            break
    return p


def mix_openings(
    trie: Sequence[Order], p: np.ndarray, symbols: np.ndarray, lengths: np.ndarray, most: int
) -> None:
    """Mix the last layer, in place, into the first `most` symbols of each run, given all before them."""
    at, grams = starts_of(lengths)[:-1], np.zeros(len(lengths), np.int32)
    for n, (shorter, order) in enumerate(pairwise(trie[: most + 1])):
        going = (lengths > n) & (grams != ABSENT)
        at, lengths, contexts = at[going], lengths[going], grams[going]
        grams, own = order.grams.find(contexts, symbols[at + n]), p[at + n]
        mix(own, order.table, order.rows_of(grams), shorter.table, shorter.rows_of(contexts), -1)
        p[at + n] = own


def after(
    trie: Sequence[Order], history: np.ndarray, layer: int
) -> tuple[np.ndarray, np.ndarray, float, float]:
    """The symbols that have followed a history, what each keeps, and the history's `taken` and `total`."""
    gram, (own, longer) = 0, trie[len(history) : len(history) + 2]
    for order, symbol in zip(trie[1:], history.tolist(), strict=False):
        span = order.grams.extending(gram, gram + 1)
        gram = bisect_left(order.grams.symbols, symbol, span.start, span.stop)
        if gram == span.stop or order.grams.symbols[gram] != symbol:
            return np.empty(0, int), np.empty(0), 1, 1
    span, (_, taken, total) = (
        longer.grams.extending(gram, gram + 1),
        own.table[own.rows[gram], layer].tolist(),
    )
    return longer.grams.symbols[span], longer.table[longer.rows[span], layer, KEPT], taken, total
