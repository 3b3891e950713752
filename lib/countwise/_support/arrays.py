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


def find(table: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A valid index into the sorted, non-empty `table` for each key, and whether the key is there."""
    places = table[:-1].searchsorted(keys)
    return places, table[places] == keys


def are_among(keys: np.ndarray, others: np.ndarray) -> np.ndarray:
    """`np.isin` for large integers, which numpy hashes ten times slower than it sorts and searches them."""
    if not len(others):
        return np.zeros(len(keys), bool)
    _, found = find(np.sort(others), keys)
    return found
