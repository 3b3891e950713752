"""Interpolated modified Kneser-Ney over integer symbols.

    p_k(y | h) = (c - D(c)) / c(h) + gamma(h) * p_{k-1}(y | h without its oldest symbol),   p_{-1} = 1 / size

Here h has k symbols, c = c(h, y), D is one of three discounts (for c = 1, 2, 3 or more) and gamma(h) is the
share that they take. Below the longest history, c counts the distinct symbols seen before (h, y).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import number_keys, starts_of
from countwise._support.search import find

FALLBACK_DISCOUNTS = np.array([0.5, 1.0, 1.5])


class Level(NamedTuple):
    """The histories of one length. A history's number is its index in `contexts`."""

    contexts: np.ndarray  # sorted keys: number of the history one shorter * (size + 1) + oldest symbol
    backoff: np.ndarray  # gamma(h)
    grams: np.ndarray  # sorted keys: history number * size + next symbol
    share: np.ndarray  # (c - D(c)) / c(h)


def modified_discounts(counts: np.ndarray, as_kenlm: bool = False) -> np.ndarray:
    """D(1..3), with D(c) = c - (c + 1) Y n_{c+1} / n_c and Y = n_1 / (n_1 + 2 n_2); n_c counts equal c.

    Without an n_4, D(3) would leave a count of 3 nothing. KenLM allows that.
    """
    n = np.bincount(np.minimum(counts, 5).astype(np.intp), minlength=6)
    if not n[1 : 4 if as_kenlm else 5].all():
        return FALLBACK_DISCOUNTS
    c = np.arange(1, 4)
    discounts = c - (c + 1) * n[1] / (n[1] + 2 * n[2]) * n[2:5] / n[1:4]
    return discounts if (discounts > 0).all() else FALLBACK_DISCOUNTS


def fit_levels(
    symbols: np.ndarray, size: int, history: int, lengths: np.ndarray | None = None
) -> list[Level]:
    """Count `symbols` (N,), each in range(size): one sequence, or several end to end with these `lengths`.

    A sequence's first symbol is predicted from a start mark. To model where it stops, append an end symbol.
    """
    counted = count_levels(symbols, size, history, lengths)
    return [discounted(*level, size, modified_discounts(level[2])) for level in counted]


def count_levels(
    symbols: np.ndarray, size: int, history: int, lengths: np.ndarray | None = None
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """The contexts, the n-grams and their counts c, for each length of history from 0."""
    before, at = _symbols_before(symbols, size, lengths), np.arange(len(symbols))
    contexts, context = number_keys(oldest := np.zeros(len(symbols), np.int64))
    grams, gram = number_keys(symbols.astype(np.int64))
    for k in range(history):
        # Nothing comes before a start mark, so its n-grams keep their plain counts.
        goes_on = oldest != size
        counts = np.bincount(gram[~goes_on], minlength=len(grams))
        shorter, suffix, at = (contexts, grams), gram[goes_on], at[goes_on]
        oldest = before[at - k]
        contexts, context = number_keys(context[goes_on] * (size + 1) + oldest)
        grams, gram = number_keys(context * size + symbols[at])
        suffixes = np.empty(len(grams), np.intp)
        suffixes[gram] = suffix
        yield *shorter, counts + np.bincount(suffixes, minlength=len(counts))
    yield contexts, grams, np.bincount(gram)


def discounted(
    contexts: np.ndarray, grams: np.ndarray, counts: np.ndarray, size: int, discounts: np.ndarray
) -> Level:
    owner, taken = grams // size, discounts[np.minimum(counts, 3) - 1]
    totals = np.bincount(owner, counts)
    return Level(contexts, np.bincount(owner, taken) / totals, grams, (counts - taken) / totals[owner])


def contexts_of(
    levels: list[Level], symbols: np.ndarray, size: int, lengths: np.ndarray | None = None
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each level, the places whose history it has seen, and those histories' numbers."""
    before, at = _symbols_before(symbols, size, lengths), np.arange(len(symbols))
    keys = oldest = np.zeros(len(at), np.int64)
    for k, level in enumerate(levels):
        if not len(level.contexts):
            break
        context, seen = find(level.contexts, keys)
        yield at[seen], context[seen]
        goes_on = seen & (oldest != size)
        at = at[goes_on]
        oldest = before[at - k]
        keys = context[goes_on] * (size + 1) + oldest


def mix(level: Level, context: np.ndarray, y: np.ndarray, lower: np.ndarray | float, size: int) -> np.ndarray:
    """p_k(y | h) from p_{k-1}, for histories with these numbers."""
    gram, seen = find(level.grams, context * size + y)
    return level.share[gram] * seen + level.backoff[context] * lower


def log_probabilities(
    levels: list[Level], symbols: np.ndarray, size: int, lengths: np.ndarray | None = None
) -> np.ndarray:
    """ln p(symbol | the symbols before it in its own sequence), (N,)."""
    p = np.full(len(symbols), 1 / size)
    for level, (at, context) in zip(levels, contexts_of(levels, symbols, size, lengths), strict=False):
        p[at] = mix(level, context, symbols[at], p[at], size)
    return np.log(p)


def _symbols_before(symbols: np.ndarray, size: int, lengths: np.ndarray | None) -> np.ndarray:
    """The symbol before each, with `size` for the start mark."""
    before = np.append(size, symbols)
    before[0 if lengths is None else starts_of(lengths)] = size
    return before
