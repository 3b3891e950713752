"""A real-valued feature ln P(text | class), from one Kneser-Ney language model for each class."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Self

import numpy as np

from countwise._support.arrays import starts_of
from countwise.lm.ngram.estimation import fit_sentences
from countwise.lm.ngram.interpolation import as_arrays, from_arrays, interpolated
from countwise.maxent.features.vectorise import Template
from countwise.maxent.features.views import FIRST_SYMBOL, MARK, encode


@dataclass
class LanguageModels(Template):
    """Models that predict each symbol of a view from the `history` symbols before it.

    `arrays` holds the arrays of each class's trie, class after class.
    """

    view: str = "characters"
    history: int = 5

    @property
    def name(self) -> str:
        return f"{self.view.removesuffix('s')} language models"

    def fit(self, texts: Sequence[str], observed: np.ndarray) -> Self:
        """A class's model reads a text once if its entry in `observed` (texts, classes) is not zero."""
        symbols, size, lengths = self._sequences(texts, grow=True)
        self.arrays = []
        for read in observed.T > 0:
            text = np.append(MARK, symbols[read.repeat(lengths)])
            self.arrays += as_arrays(fit_sentences(text, size, self.history))
        return self

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        """log P(text | class) less its mean over the classes, (texts, classes)."""
        symbols, size, lengths = self._sequences(texts, grow=False)
        text = np.append(MARK, symbols).astype(np.int32)
        tries = batched(from_arrays(self.arrays), self.history + 2, strict=True)
        each = (np.log(interpolated(trie, text, size)[1:]) for trie in tries)
        scores = np.column_stack([np.add.reduceat(log_p, starts_of(lengths)[:-1]) for log_p in each])
        return scores - scores.mean(axis=1, keepdims=True)

    def _sequences(self, texts: Sequence[str], grow: bool) -> tuple[np.ndarray, int, np.ndarray]:
        """The symbols, with a mark after each text; the alphabet's size; the texts' lengths."""
        symbols, lengths = encode(texts, self.view, self.vocabulary, grow)
        return np.insert(symbols, np.cumsum(lengths), MARK), len(self.vocabulary) + FIRST_SYMBOL, lengths + 1
