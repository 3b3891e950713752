"""A real-valued feature ln P(text | class), from one Kneser-Ney language model for each class."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Self

import numpy as np

from countwise._support.arrays import starts_of
from countwise.maxent.features.vectorise import Template
from countwise.maxent.features.views import FIRST_SYMBOL, encode
lazy from countwise.lm.ngram.estimation import fit_sentences
lazy from countwise.lm.ngram.interpolation import as_arrays, from_arrays, interpolated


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
        symbols, lengths = encode(texts, self.view, self.vocabulary, grow=True)
        size = len(self.vocabulary) + FIRST_SYMBOL
        self.arrays = []
        for read in observed.T > 0:
            text = symbols[np.append(True, read.repeat(lengths))]
            self.arrays += as_arrays(fit_sentences(text, size, self.history))
        return self

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        """log P(text | class) less its mean over the classes, (texts, classes)."""
        text, lengths = encode(texts, self.view, self.vocabulary, grow=False)
        size = len(self.vocabulary) + FIRST_SYMBOL
        tries = batched(from_arrays(self.arrays), self.history + 2, strict=True)
        each = (np.log(interpolated(trie, text, size)[1:]) for trie in tries)
        scores = np.column_stack([np.add.reduceat(log_p, starts_of(lengths)[:-1]) for log_p in each])
        return scores - scores.mean(axis=1, keepdims=True)
