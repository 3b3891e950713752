"""Events: the distinct (history, next symbol) pairs of a text, with their counts."""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit
from countwise._support.hashing import MIXER, bucket_of, buckets_for
from countwise.errors import InputError


class Events(NamedTuple):
    """Event e predicts `symbols[e]`, and position j of its history is `text[at[e] - 1 - j]`."""

    text: np.ndarray  # uint16, with a whole history of padding before each run of symbols
    at: np.ndarray  # (E,) int32, one place where the event occurs
    counts: np.ndarray  # (E,)
    symbols: np.ndarray  # (E,)
    history: int
    size: int

    def part(self, which: np.ndarray | slice) -> Events:
        return self._replace(at=self.at[which], counts=self.counts[which], symbols=self.symbols[which])

    def joined(self, other: Events) -> Events:
        return self._replace(
            at=np.append(self.at, other.at),
            counts=np.append(self.counts, other.counts),
            symbols=np.append(self.symbols, other.symbols),
        )

    def merged(self) -> Events:
        """With equal events made one, in order of the next symbol."""
        at, counts = _merge(self.text, self.at, self.counts, self.history)
        merged = self._replace(at=at, counts=counts, symbols=self.text[at])
        return merged.part(np.argsort(merged.symbols, kind="stable"))

    def sample(self, chance: float, rng: np.random.Generator) -> Events:
        """With each occurrence kept by this chance."""
        counts = rng.binomial(self.counts, chance)
        return self._replace(counts=counts).part(counts > 0)


def events_of(symbols: np.ndarray, lengths: np.ndarray, history: int, size: int, pad: int) -> Events:
    """An event for each symbol, in runs of these lengths that are each predicted from their own start."""
    if (total := len(symbols) + history * len(lengths)) >= 2**31:
        raise InputError(f"{len(lengths):,} lines are too many for a tree with a history of {history}")
    at = np.arange(len(symbols), dtype=np.int32)
    at += (history * np.arange(1, len(lengths) + 1, dtype=np.int32)).repeat(lengths)
    text = np.full(total, pad, np.uint16)
    text[at] = symbols
    return Events(text, at, np.ones_like(at), symbols, history, size)


@jit
def _merge(text: np.ndarray, at: np.ndarray, counts: np.ndarray, history: int) -> tuple[np.ndarray, ...]:
    """Each distinct event's first place and total count. Events are told apart by a 64-bit hash."""
    keys = np.empty(len(at) + 1, np.int64)
    firsts = np.empty(len(keys), np.int32)
    totals = np.empty_like(firsts)
    buckets = buckets_for(keys[:1], len(at))
    size = 1
    for e, place in enumerate(at):
        key = 0
        for back in range(history + 1):
            key = (key + text[np.uint32(place - back)] + 1) * MIXER
        bucket = bucket_of(buckets, keys, key)
        if not buckets[bucket]:
            buckets[bucket] = size
            keys[size] = key
            firsts[size] = place
            totals[size] = 0
            size += 1
        totals[buckets[bucket]] += counts[e]
    return firsts[1:size], totals[1:size]
