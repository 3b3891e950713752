"""Discounted counts in a trie, each length of history interpolated with the next shorter.

    p(y | h) = (kept(h y) + taken(h) * p(y | h without its oldest symbol)) / total(h)

An n-gram keeps its count less a discount. The n-grams that extend h have `total` counts, and the discounts
have `taken` so much of them. Few n-grams differ in these three terms, so each stores only its row in a table.
A table may hold several layers: the terms for other counts of the same n-grams.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import batched, pairwise
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import jit
from countwise.lm.distinct import distinct
from countwise.lm.ngram.grams import ABSENT, Grams

KEPT, TAKEN, TOTAL = range(3)
NO_CHANGE = (0, 1, 1)  # the terms of an n-gram that is ABSENT
ARRAYS = (*Grams._fields, "rows", "table")  # of each order


class Terms(NamedTuple):
    """Those of some n-grams, as rows of their order's table."""

    table: np.ndarray
    rows: np.ndarray


class Order(NamedTuple):
    """N-grams with their terms. A trie is a list of these, from the one empty n-gram on."""

    grams: Grams
    rows: np.ndarray  # (G + 1,)
    table: np.ndarray  # (rows, layers, 3) float32

    def terms(self, numbers: np.ndarray) -> Terms:
        return Terms(self.table, self.rows.take(numbers).astype(np.uint32))


class Counts(NamedTuple):
    """What the terms of one length of n-gram are made from."""

    own: np.ndarray  # (G,)
    discounts: np.ndarray  # (3,) for a count of 1, 2, and 3 or more
    stays: np.ndarray  # (G,) False if the n-gram is pruned: its whole count is taken, and it has no terms

    @classmethod
    def of(cls, own: np.ndarray, discounts: np.ndarray) -> Counts:
        return cls(own, discounts, np.ones(len(own), bool))


class Followers(NamedTuple):
    """The symbols that have followed one history, with the terms of the formula."""

    symbols: np.ndarray
    kept: np.ndarray
    taken: float
    total: float

    def mixed_with(self, p: np.ndarray) -> np.ndarray:
        """A start mark is a 1-gram that keeps nothing, and has no place in `p`."""
        return (np.bincount(self.symbols, self.kept, len(p))[: len(p)] + self.taken * p) / self.total


def plain_layer(counts: Sequence[np.ndarray]) -> list[Counts]:
    """The counts less the one occurrence of each n-gram that the model behind them stands for."""
    return [Counts.of(own, np.ones(3)) for own in counts]


def tabulated(orders: Sequence[Grams], layers: Sequence[Sequence[Counts]]) -> list[Order]:
    trie = []
    for n, grams in enumerate(orders):
        terms = np.empty((np.count_nonzero(layers[0][n].stays) + 1, len(layers), 3), np.float32)
        terms[ABSENT] = NO_CHANGE
        longer = min(n + 1, len(orders) - 1)
        starts = orders[longer].starts() if longer > n else np.zeros(grams.size + 1, np.uint32)
        for layer, counts in enumerate(layers):
            _fill(terms, layer, counts[n], counts[longer], starts)
        as_integers = terms.reshape(len(terms), -1).view(np.uint32)
        rows, firsts = distinct(as_integers, np.arange(len(terms), dtype=np.int32))
        trie.append(Order(grams, rows.astype(np.min_scalar_type(len(firsts))), terms[firsts]))
    return trie


def terms_along(trie: Sequence[Order], text: np.ndarray) -> Iterator[tuple[Terms, Terms]]:
    """For each length of history k from 0, the terms of the n-grams that end at text[k:], and of their
    contexts. Every symbol is a 1-gram."""
    grams = text
    contexts = trie[0].terms(np.zeros(len(text), np.intp))
    for k, order in enumerate(trie[1:]):
        if k:
            grams = order.grams.find(grams[:-1], text[k:])
        own = order.terms(grams)
        yield own, contexts
        contexts = Terms(own.table, own.rows[:-1])


def interpolated(trie: Sequence[Order], text: np.ndarray, size: int) -> np.ndarray:
    """p(symbol | those before it) by the first layer. Below the empty history, `size` symbols are alike."""
    p = np.full(len(text), 1 / size)
    for k, (own, contexts) in enumerate(terms_along(trie, text)):
        interpolate(p[k:], own, contexts, 0)
    return p


def mix_openings(
    trie: Sequence[Order], p: np.ndarray, symbols: np.ndarray, lengths: np.ndarray, most: int
) -> None:
    """Mix the last layer, in place, into the first `most` symbols of each run, given all before them."""
    at = starts_of(lengths)[:-1]
    grams = np.zeros(len(lengths), np.int32)
    for n, (shorter, order) in enumerate(pairwise(trie[: most + 1])):
        going = (lengths > n) & (grams != ABSENT)
        at = at[going]
        lengths = lengths[going]
        contexts = grams[going]
        grams = order.grams.find(contexts, symbols[at + n])
        own = p[at + n]
        interpolate(own, order.terms(grams), shorter.terms(contexts), -1)
        p[at + n] = own


def after(trie: Sequence[Order], history: np.ndarray, layer: int) -> Followers:
    gram = 0
    for order, symbol in zip(trie[1:], history.tolist(), strict=False):
        span = order.grams.extending(gram)
        gram = bisect_left(order.grams.symbols, symbol, span.start, span.stop)
        if gram == span.stop or order.grams.symbols[gram] != symbol:
            return Followers(history[:0], history[:0], 1, 1)
    own, longer = trie[len(history) : len(history) + 2]
    span = longer.grams.extending(gram)
    _, taken, total = own.table[own.rows[gram], layer].tolist()
    return Followers(longer.grams.symbols[span], longer.table[longer.rows[span], layer, KEPT], taken, total)


def as_arrays(trie: Sequence[Order]) -> list[np.ndarray]:
    return [array for order in trie for array in (*order.grams, order.rows, order.table)]


def from_arrays(arrays: Sequence[np.ndarray]) -> list[Order]:
    return [
        Order(Grams(*grams), rows, table) for *grams, rows, table in batched(arrays, len(ARRAYS), strict=True)
    ]


@jit
def interpolate(p: np.ndarray, grams: Terms, contexts: Terms, layer: int) -> None:
    """The formula, in place."""
    for e in range(len(p)):
        kept = grams.table[grams.rows[e], layer, KEPT]
        row = contexts.rows[e]
        p[e] = (kept + contexts.table[row, layer, TAKEN] * p[e]) / contexts.table[row, layer, TOTAL]


@jit
def _fill(terms: np.ndarray, layer: int, grams: Counts, longer: Counts, starts: np.ndarray) -> None:
    row = 0
    for g in range(len(grams.own)):
        if grams.stays[g]:
            kept = total = 0.0
            for e in range(starts[g], starts[g + 1]):
                kept += _kept(longer.own[e], longer.discounts) * longer.stays[e]
                total += longer.own[e]
            total = max(total, 1)  # so that a history that nothing has followed changes nothing
            terms[row, layer, KEPT] = _kept(grams.own[g], grams.discounts)
            terms[row, layer, TAKEN] = total - kept
            terms[row, layer, TOTAL] = total
            row += 1


@jit(inline="always")
def _kept(count: int, discounts: np.ndarray) -> float:
    return max(count - discounts[min(count, 3) - 1], 0)
