"""All the n-grams of a text, counted by sorting.

The places where each n-gram occurs are kept together. Sorting them by the symbol that comes next gives the
n-grams that extend it, in the trie's order, with their own places together in turn.
"""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import jit
from countwise._support.threads import ordered_map
from countwise.lm.ngram.grams import BATCH, Grams


class Occurrences(NamedTuple):
    """N-gram g ends at the places ends[starts[g]:starts[g + 1]] of the text."""

    ends: np.ndarray
    starts: np.ndarray


class Extensions(NamedTuple):
    """The G n-grams that extend a run of contexts."""

    branches: np.ndarray  # (contexts,) how many extend each
    symbols: np.ndarray  # (G,)
    counts: np.ndarray  # (G,)
    going: np.ndarray  # (G,) the count, or 0 if the n-gram is not to be extended in turn
    ends: np.ndarray  # (going.sum(),)


class Fields(NamedTuple):
    """The widths in bits within a key, which is (context, next symbol, that symbol's place)."""

    symbol: int
    place: int


def count_ngrams(
    text: np.ndarray, size: int, longest: int, threads: int | None, openers: slice = slice(None)
) -> tuple[list[Grams], list[np.ndarray]]:
    """The n-grams of each length from 0, and their counts. Each symbol below `size` is a 1-gram.

    `text` opens with a start symbol, which is not counted there. Wherever it comes again, it ends a sentence
    and opens the next. Only the n-grams that begin with one of the `openers` are extended.
    """
    ends, starts = grouped(text, size)
    orders = [Grams.every(1), Grams.every(size)]
    counts = [np.array([len(text) - 1], np.int32), np.diff(starts)]
    counts[1][text[0]] -= 1

    first, last, _ = openers.indices(size)
    contexts = Occurrences(ends, starts.clip(starts[first], starts[last]))
    fields = Fields(size.bit_length(), len(text).bit_length())
    for _ in range(1, longest):
        runs = runs_of(contexts.starts, 1 << 63 - sum(fields))
        workers = threads if len(runs) > 1 else 1
        parts = ordered_map(partial(_extended, text, contexts, fields), runs, workers)
        longer = Extensions(*ordered_map(np.concatenate, zip(*parts, strict=True), workers))
        orders.append(Grams.of(starts_of(longer.branches, np.uint32), longer.symbols))
        counts.append(longer.counts)
        contexts = Occurrences(longer.ends, starts_of(longer.going, np.int32))
    return orders, counts


@jit
def grouped(keys: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """A counting sort: the indices of the keys in stable order, and where each key below `size` starts."""
    starts = np.zeros(size + 2, np.int32)
    for key in keys:
        starts[key + 2] += 1
    for key in range(size):
        starts[key + 2] += starts[key + 1]
    order = np.empty(len(keys), np.int32)
    for index, key in enumerate(keys):
        order[starts[key + 1]] = index
        starts[key + 1] += 1  # from the key's start to its end, which is where the next key starts
    return order, starts[:-1]


def runs_of(starts: np.ndarray, most: int = BATCH) -> list[tuple[int, int]]:
    """Runs of contexts with about a BATCH of places each. None has over `most`, which a key can number."""
    count = len(starts) - 1
    by_places = starts.searchsorted(np.arange(0, starts[-1], BATCH, dtype=np.int32))
    by_number = range(0, count, most)
    return list(pairwise(sorted({*by_places.tolist(), *by_number, count}))) or [(0, 0)]


def _extended(text: np.ndarray, contexts: Occurrences, fields: Fields, run: tuple[int, int]) -> Extensions:
    first, last = run
    keys = _keys(text, contexts.ends, contexts.starts[first : last + 1], fields)
    keys.sort()
    return _tallied(text, keys, fields, last - first)


@jit
def _keys(text: np.ndarray, ends: np.ndarray, starts: np.ndarray, fields: Fields) -> np.ndarray:
    """One for each place that follows some contexts. Unsigned indices spare numba's test for negatives."""
    places = ends[starts[0] : starts[-1]] + np.int32(1)
    symbols = np.empty(len(places), text.dtype)
    for e, place in enumerate(places):  # in a loop of their own, these trips to memory overlap
        symbols[e] = text[np.uint32(min(place, len(text) - 1))]
    openings = np.zeros(len(places) + 1, np.int32)  # how many contexts start at each place
    for start in starts[1:]:
        openings[np.uint32(start - starts[0])] += 1
    keys = np.empty(len(places), np.int64)
    context = count = 0
    for e, place in enumerate(places):
        context += openings[e]
        keys[np.uint32(count)] = (context << fields.symbol | symbols[e]) << fields.place | place
        count += place < len(text)
    return keys[:count]


@jit
def _tallied(text: np.ndarray, keys: np.ndarray, fields: Fields, contexts: int) -> Extensions:
    """Sorted keys that differ only in their places are one n-gram."""
    stop = text[0]
    symbol_mask = (1 << fields.symbol) - 1
    ends = np.empty(len(keys), np.int32)
    firsts = np.empty(len(keys) + 1, np.uint32)
    kept = found = 0
    previous = -1
    for e, key in enumerate(keys):  # always write, and then step on or not: no branch could be predicted
        gram = key >> fields.place
        ends[np.uint32(kept)] = key - (gram << fields.place)
        kept += gram & symbol_mask != stop
        firsts[np.uint32(found)] = e
        found += gram != previous
        previous = gram
    firsts[found] = len(keys)

    branches = np.zeros(contexts, np.int32)
    symbols = np.empty(found, text.dtype)
    counts = np.empty(found, np.int32)
    going = np.empty(found, np.int32)
    for g in range(found):
        gram = keys[firsts[g]] >> fields.place
        branches[np.uint32(gram >> fields.symbol)] += 1
        symbols[g] = gram & symbol_mask
        counts[g] = firsts[g + 1] - firsts[g]
        going[g] = counts[g] * (symbols[g] != stop)
    return Extensions(branches, symbols, counts, going, ends[:kept])
