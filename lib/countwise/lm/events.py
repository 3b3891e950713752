"""Events: the distinct (history, next symbol) pairs of a text, with their counts."""

from typing import NamedTuple

import numpy as np


class Events(NamedTuple):
    """Event e predicts `text[at[e]]`, and position j of its history is `text[at[e] - 1 - j]`."""

    text: np.ndarray  # (history + N,) uint16, from `padded`
    at: np.ndarray  # (E,) int32, one place where the event occurs; in order of the next symbol
    counts: np.ndarray  # (E,)
    history: int
    size: int


def padded(symbols: np.ndarray, history: int, size: int) -> np.ndarray:
    """What comes before a text is unknown, so it reads as the last symbol, the unseen one."""
    return np.concatenate([np.full(history, size - 1), symbols], dtype=np.uint16, casting="unsafe")


def count_events(text: np.ndarray, places: np.ndarray, history: int, size: int) -> Events:
    """Merge those of the given places in a padded text that have the same history and next symbol."""
    keys = np.zeros(len(places), np.int64)
    bound = 1
    for back in range(history + 1):
        if bound * size >= 2**63:  # ranks order the events as the keys do, in fewer bits
            order, first = _sorted_runs(keys)
            keys[order] = np.cumsum(first, dtype=np.int32)
            bound = len(keys) + 1
        keys *= size
        keys += text[places - back]
        bound *= size
    order, first = _sorted_runs(keys)
    starts = np.flatnonzero(first)
    at = np.minimum.reduceat(places[order], starts).astype(np.int32)
    return Events(text, at, np.diff(starts, append=len(keys)).astype(np.int32), history, size)


def _sorted_runs(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The order that sorts the keys, and where in it each run of equal keys begins."""
    order = np.argsort(keys)
    ordered = keys[order]
    first = np.ones(len(keys), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return order, first
