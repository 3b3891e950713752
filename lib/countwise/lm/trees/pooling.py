"""A tree numbers its symbols in two bytes. So in a larger vocabulary the rarest words share one, the pool.

    p(word | history) = p(pool | history) * c(word) / c(pool)

A word that training never saw is in the pool too, with a count of one.
"""

from typing import NamedTuple

import numpy as np

from countwise.lm.alphabet import Alphabet
from countwise.lm.words import BOUNDARY, Words

RARE = "<rare>"
MOST_WORDS = 65_000


class Pooling(NamedTuple):
    alphabet: Alphabet  # the symbols that the trees know; the last is the pool
    symbols: np.ndarray  # (size,) what each symbol of the model's alphabet is among those
    shares: np.ndarray  # (size,) c(word) / c(pool), or 1

    @classmethod
    def of(cls, alphabet: Alphabet, counts: np.ndarray) -> Pooling:
        """From each symbol's count (size,), pasted copies aside."""
        commonest = np.argsort(-counts[1:-1], kind="stable")[:MOST_WORDS] + 1
        own = np.sort(commonest[counts[commonest] > 0])
        if not isinstance(alphabet, Words) or len(own) == alphabet.size - 2:
            return cls(alphabet, np.arange(alphabet.size, dtype=np.uint16), np.ones(alphabet.size))
        known = Words.spelled(alphabet.labels[word] for word in own.tolist())
        known.labels[-1] = RARE
        symbols = np.full(alphabet.size, known.unseen, np.uint16)
        symbols[np.append(BOUNDARY, own)] = np.arange(known.unseen)
        counts = np.maximum(counts, 1)
        return cls(known, symbols, counts / np.bincount(symbols, counts)[symbols])

    @property
    def pooled(self) -> int:
        """How many of the training text's words are in the pool."""
        return len(self.symbols) - self.alphabet.size
