"""The repeats in a model from a file of format version 2, whose trees counted each passage once.

    p(y | h) = share(h, y) + backoff(h) p_trees(y | h)      for each history h that lay in a repeat

A history that spans two lines is mixed in twice: cut short at the start of its line, and then whole.
"""

from typing import NamedTuple

import numpy as np

from countwise._support.arrays import find
from countwise.lm.trees.events import Events

MIXER = 0x2545F4914F6CDD1D  # the files' own


class Recurrences(NamedTuple):
    """Empty in every other model."""

    contexts: np.ndarray = np.empty(0, int)  # the histories' hashes, sorted
    backoff: np.ndarray = np.empty(0)
    grams: np.ndarray = np.empty(0, int)  # context * size + y, sorted
    share: np.ndarray = np.empty(0)

    def mixed_into(self, p: np.ndarray, events: Events, newline: int) -> np.ndarray:
        if not len(self.contexts):
            return p
        cut, whole = (_hashes(events, stop) for stop in (newline, -1))
        for keys, wanted in (cut, True), (whole, whole != cut):
            context, known = find(self.contexts, keys)
            gram, seen = find(self.grams, context * events.size + events.symbols)
            p = np.where(known & wanted, self.share[gram] * seen + self.backoff[context] * p, p)
        return p


def _hashes(events: Events, stop: int) -> np.ndarray:
    """Of each history, as far back as any `stop` symbol."""
    keys = np.zeros(len(events.at), np.int64)
    going = True
    for back in range(1, events.history + 1):
        symbols = events.text[events.at - back]
        keys = np.where(going, (keys + symbols + 1) * MIXER, keys)
        going &= symbols != stop
    return keys
