"""The weights of the MaxEnt model that chooses the links.

    log-odds of a link = Σ over its two views, Σ_k evidence[k] · (Σ_t trait[t] weight[t, k] + own[word, k])

The inner sum depends on the word alone, so it is worked out once for each word. A word has weights of its own
only if it was in the user's gold links. The model runs twice: the first round's guess at the other links is
the HMMs' mean posterior, and the second round, with other weights, has the first round's probabilities.
"""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from countwise._support.arrays import are_among
from countwise.alignment.linker.evidence import EVIDENCE, TRAITS

ROUNDS = 2
DEFAULT_FILE = Path(__file__).with_name("link_weights.tsv")  # benchmarks/tuning/link_weights.py writes it


class LinkWeights(NamedTuple):
    by_trait: np.ndarray  # float32 (ROUNDS, 2 sides, TRAITS, EVIDENCE)
    keys: np.ndarray  # in order, 2 id + side for each word that has its own weights
    by_word: np.ndarray  # float32 (ROUNDS, keys, EVIDENCE)

    @classmethod
    def shared(cls, weights: np.ndarray) -> Self:
        """From (ROUNDS, TRAITS, EVIDENCE), for both sides and all words."""
        by_trait = np.stack([weights, weights], axis=1, dtype=np.float32)
        return cls(by_trait, np.zeros(0, np.int64), np.zeros((ROUNDS, 0, len(EVIDENCE)), np.float32))

    def table(self, side: int, ids: np.ndarray, traits: np.ndarray) -> np.ndarray:
        """(ROUNDS, words, EVIDENCE). No matrix product: BLAS may round a row differently in other company."""
        table = np.zeros((ROUNDS, len(ids), len(EVIDENCE)), np.float32)
        for t in range(len(TRAITS)):
            table += traits[:, t, None] * self.by_trait[:, side, t, None]
        keys = 2 * ids + side
        has_own = are_among(keys, self.keys)
        table[:, has_own] += self.by_word[:, self.keys.searchsorted(keys[has_own])]
        return table


def default_weights() -> list[LinkWeights]:
    """The guide and the final weights."""
    rows = np.loadtxt(DEFAULT_FILE, delimiter="\t", usecols=range(3, 3 + len(TRAITS)), encoding="utf-8")
    return list(map(LinkWeights.shared, rows.reshape(2, ROUNDS, len(EVIDENCE), -1).swapaxes(2, 3)))
