"""The model that an ARPA file holds, whichever tool estimated it."""

from collections.abc import Sequence

import numpy as np

from countwise.io.text import FilePath
from countwise.lm.alphabet import Alphabet
from countwise.lm.ngram.entries import Entries, backed_off
from countwise.lm.predictor import Predictor
from countwise.lm.words import BOUNDARY


class BackOff(Predictor):
    """From `load`, or from `mix`, which gives it the `weights` of its parts."""

    def __init__(self, alphabet: Alphabet, table: list[Entries], weights: Sequence[float] = ()) -> None:
        self.alphabet = alphabet
        self.table = table
        self.weights = weights

    @property
    def lookback(self) -> int:
        return len(self.table) - 1

    def entries(self) -> list[Entries]:
        return self.table

    def save(self, path: FilePath) -> None:
        """As an ARPA file, whatever its name."""
        self.export(path)

    def __repr__(self) -> str:
        sizes = (f"{entries.grams.size:,} {n}-grams" for n, entries in enumerate(self.table, 1))
        return f"BackOff: {', '.join(sizes)}"

    def _bits(self, symbols: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        return -np.log2(10) * backed_off(self.table, np.append(BOUNDARY, symbols))[1:]

    def _following(self, recent: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        endings = np.broadcast_arrays(BOUNDARY, *recent, np.arange(self.alphabet.size))
        return 10 ** backed_off(self.table, np.array(endings, np.int32))[-1]
