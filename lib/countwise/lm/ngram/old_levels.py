"""Kneser-Ney as old files hold it, a level for each length of history, turned into a trie.

A level has four arrays. A history's number is its index in `contexts`, and `size` is the start mark.

    contexts    number of the history without its oldest symbol * (size + 1) + that symbol
    backoff     taken(h) / total(h)
    grams       history's number * size + next symbol
    share       kept(h y) / total(h)
"""

from collections.abc import Iterable
from itertools import batched, chain, repeat

import numpy as np

from countwise.lm.ngram.grams import Grams, located
from countwise.lm.ngram.interpolation import KEPT, TAKEN, Order

LEVEL = ("contexts", "backoff", "grams", "share")


def trie_of_levels(arrays: Iterable[np.ndarray], history: int, size: int, start: int) -> list[Order]:
    """`start` is the trie's symbol for the start mark. A short text may have left the last levels out."""
    levels = batched(chain(arrays, repeat(np.empty(0))), len(LEVEL), strict=True)
    trie = [_order(Grams.every(1), np.zeros(1))]
    histories = np.empty((0, 1), int)  # their symbols, (k, histories)
    for k, (contexts, backoff, grams, share) in zip(range(history + 1), levels, strict=False):
        owners, symbols = np.divmod(grams.astype(int), size)
        if k:
            shorter, oldest = np.divmod(contexts.astype(int), size + 1)
            histories = np.vstack([np.where(oldest == size, start, oldest), histories[:, shorter]])
            numbers = located([order.grams for order in trie[1:]], histories)
            trie[k].table[numbers, 0, TAKEN] = backoff
            ranks = np.lexsort([symbols, numbers[owners]])
            starts = numbers[owners][ranks].searchsorted(np.arange(trie[k].grams.size + 1))
            trie.append(_order(Grams.of(starts, symbols[ranks].astype(np.uint32)), share[ranks]))
        else:
            trie[0].table[: len(backoff), 0, TAKEN] = backoff
            trie.append(_order(Grams.every(size + 1), np.bincount(symbols, share, size + 1)))
    return trie


def _order(grams: Grams, shares: np.ndarray) -> Order:
    table = np.ones((grams.size + 1, 1, 3), np.float32)
    table[:, 0, KEPT] = np.append(shares, 0)
    return Order(grams, np.arange(len(table), dtype=np.uint32), table)
