"""Kneser-Ney models from files of format version 1, which hold `ngrams.Level`s, as tries."""

import numpy as np

from countwise.lm.ngram.levels import Level
from countwise.lm.ngram.trie import KEPT, TAKEN, Grams, Order


def trie_of_levels(arrays: dict[str, np.ndarray], history: int, size: int) -> list[Order]:
    """A level's histories are numbered from their latest symbol back, and a trie's from their oldest on."""
    orders = [_order(np.zeros(1, int), np.zeros(1, np.uint8), np.zeros(1), 1)]
    # For each history: its number in the trie, its latest symbol, and the history without that symbol.
    numbers, latest, earlier, shorter = np.zeros((4, 1), np.int64)
    for k in range(history + 1):
        lacking = np.empty(0)  # a text shorter than the history left the last levels out
        level = Level(*(arrays.get(f"{k}/{key}", lacking) for key in Level._fields))
        contexts, grams = level.contexts.astype(np.int64), level.grams.astype(np.int64)
        if k:
            rest, oldest = np.divmod(contexts, size + 1)
            latest = latest[rest] if k > 1 else oldest
            earlier = np.searchsorted(shorter, earlier[rest] * (size + 1) + oldest) if k > 1 else rest
            numbers = orders[k].grams.find(numbers[earlier], latest)
        orders[k].table[numbers, 0, TAKEN], shorter = level.backoff, contexts
        parents, symbols, shares = numbers[grams // size], grams % size, level.share
        if not k:
            parents, symbols, shares = (
                np.zeros(size + 1, int),
                np.arange(size + 1),
                np.bincount(grams, shares, size + 1),
            )
        ranks = np.lexsort([symbols, parents])
        symbols = symbols[ranks].astype(np.min_scalar_type(size))
        orders.append(_order(parents, symbols, shares[ranks], len(orders[k].grams.symbols)))
    return orders


def _order(parents: np.ndarray, symbols: np.ndarray, shares: np.ndarray, shorter: int) -> Order:
    table = np.ones((len(symbols) + 1, 1, 3), np.float32)
    table[:, 0, KEPT] = np.append(shares, 0)
    grams = Grams.of(np.bincount(parents, minlength=shorter), symbols)
    return Order(grams, np.arange(len(table), dtype=np.uint32), table)
