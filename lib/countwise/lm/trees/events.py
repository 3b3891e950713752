"""Events: the distinct (history, next symbol) pairs of a text, with their counts."""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit
from countwise.errors import InputError
from countwise.lm.repeats import MIXER

ONE, FEW = np.ones(1, np.int32), 200_000


class Events(NamedTuple):
    """Event e predicts `symbols[e]`, and position j of its history is `text[at[e] - 1 - j]`."""

    text: np.ndarray  # uint16, from `padded`
    at: np.ndarray  # (E,) int32, one place where the event occurs; in order of the next symbol
    counts: np.ndarray  # (E,)
    symbols: np.ndarray  # (E,)
    history: int
    size: int

    def part(self, which: np.ndarray | slice) -> Events:
        return self._replace(at=self.at[which], counts=self.counts[which], symbols=self.symbols[which])

    def joined(self, other: Events) -> Events:
        at, counts, symbols = map(np.append, self[1:4], other[1:4])
        return self._replace(at=at, counts=counts, symbols=symbols)

    def shuffled(self, seed: int = 0) -> Events:
        """A control: the same histories and next symbols, paired at random, so that no question helps."""
        at = np.random.default_rng(seed).permutation(self.at.repeat(self.counts))
        return self._replace(at=at, counts=np.ones_like(at), symbols=self.symbols.repeat(self.counts))


def padded(symbols: np.ndarray, lengths: np.ndarray, history: int, pad: int) -> tuple[np.ndarray, np.ndarray]:
    """Runs of symbols with a whole history of padding before each, and the symbols' places in that text."""
    if (total := len(symbols) + history * len(lengths)) >= 2**31:
        raise InputError(f"{len(lengths):,} lines are too many for a tree with a history of {history}")
    places = np.arange(len(symbols), dtype=np.int32)
    places += (history * np.arange(1, len(lengths) + 1, dtype=np.int32)).repeat(lengths)
    text = np.full(total, pad, np.uint16)
    text[places] = symbols
    return text, places


def events_at(text: np.ndarray, places: np.ndarray, history: int, size: int) -> Events:
    """An event for each of these places in a padded text, in the order given."""
    return Events(text, places, np.broadcast_to(ONE, len(places)), text[places], history, size)


def count_events(
    text: np.ndarray, places: np.ndarray, history: int, size: int, weights: np.ndarray = ONE
) -> Events:
    """Merge those of the given places in a padded text that have the same history and next symbol."""
    places, weights = np.ascontiguousarray(places, np.int32), np.broadcast_to(weights, len(places))
    for room in (min(FEW, len(places)), len(places)):  # a small table stays in the cache, and is often enough
        at, counts = np.zeros(room, np.int32), np.zeros(room, weights.dtype)
        if (found := _merge(text, places, weights, history, at, counts)) >= 0:
            break
    order = np.argsort(text[at[:found]], kind="stable")
    return Events(text, at[order], counts[order], text[at[order]], history, size)


@jit(inline="always")
def _key(text: np.ndarray, place: int, history: int, stop: int) -> int:
    key = 0
    for back in range(1, history + 1):
        key = (key + text[np.uint32(place - back)] + 1) * MIXER
        if text[np.uint32(place - back)] == stop:
            break
    return key


@jit
def history_keys(text: np.ndarray, at: np.ndarray, history: int, stop: int) -> np.ndarray:
    """A 64-bit hash of the history before each place, as far back as any `stop` symbol."""
    return np.array([_key(text, place, history, stop) for place in at], np.int64)


@jit
def _merge(
    text: np.ndarray,
    places: np.ndarray,
    weights: np.ndarray,
    history: int,
    at: np.ndarray,
    counts: np.ndarray,
) -> int:
    """Fill `at` and `counts` through a hash table. Returns E, or -1 if they are too short."""
    slots, found = np.zeros(4 << int(np.log2(max(len(at), 1))), np.int32), 0  # 0, or an event's number + 1
    keys = np.empty(len(at), np.int64)
    for e, place in enumerate(places):
        key = _key(text, place + 1, history + 1, -1)
        slot = (key >> 32) & (len(slots) - 1)
        while slots[slot] and keys[slots[slot] - 1] != key:
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]:
            if found == len(at):
                return -1
            slots[slot], at[found], keys[found] = found + 1, place, key
            found += 1
        counts[slots[slot] - 1] += weights[e]
    return found
