"""Events: the distinct (history, next symbol) pairs of a text, with their counts."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from countwise.errors import InputError
from countwise.lm.distinct import distinct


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
        numbers, firsts = distinct(sliding_window_view(self.text, self.history + 1), self.at - self.history)
        at = firsts + self.history
        counts = np.zeros_like(at)
        np.add.at(counts, numbers, self.counts)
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
