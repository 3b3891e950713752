"""Ragged arrays and tables of sorted keys, as all the models use them."""

from collections.abc import Sequence

import numpy as np


def starts_of(lengths: np.ndarray | Sequence[int], dtype: type = np.int64) -> np.ndarray:
    """(0, l0, l0 + l1, ...): where each run of a ragged array starts, and then where the last ends."""
    starts: np.ndarray = np.zeros(len(lengths) + 1, dtype)
    np.cumsum(lengths, out=starts[1:], dtype=dtype)
    return starts


def positions_in_runs(lengths: np.ndarray) -> np.ndarray:
    """(0, ..., l0 - 1, 0, ..., l1 - 1, ...): each item's position in its own run."""
    starts = starts_of(lengths)
    return np.arange(starts[-1]) - np.repeat(starts[:-1], lengths)


def number_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys in order, and each key's place among them. No key is negative."""
    largest = int(keys.max(initial=0))
    bits = len(keys).bit_length()
    if largest < 4 * len(keys):  # small keys need no sort
        places = np.bincount(keys)
        table = np.flatnonzero(places > 0)
        places[table] = np.arange(len(table))
        return table, places[keys]
    if largest.bit_length() + bits > 63:
        return np.unique(keys, return_inverse=True)
    # numpy sorts numbers several times faster than it argsorts them, so each key carries its own index.
    packed = np.sort(keys.astype(np.int64) << bits | np.arange(len(keys)))
    ordered = packed >> bits
    places = np.empty(len(keys), np.intp)
    firsts = np.flatnonzero(np.diff(ordered, prepend=-1) > 0)
    places[packed & (1 << bits) - 1] = np.arange(len(firsts)).repeat(np.diff(firsts, append=len(keys)))
    return ordered[firsts], places


def are_among(keys: np.ndarray, others: np.ndarray) -> np.ndarray:
    """`np.isin` for large integers, which numpy hashes ten times slower than it sorts and searches them."""
    ordered = np.sort(others)
    if not len(ordered):
        return np.zeros(len(keys), bool)
    return ordered.take(ordered.searchsorted(keys), mode="clip") == keys
