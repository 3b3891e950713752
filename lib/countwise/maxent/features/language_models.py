"""A real-valued feature ln P(text | class), from one Kneser-Ney language model for each class."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.threads import ordered_map
from countwise.lm.ngram.levels import Level, fit_levels, log_probabilities
from countwise.maxent.features.vectorise import Template
from countwise.maxent.features.views import FIRST_SYMBOL, MARK, encode

SYMBOLS_WORTH_THREADS = 40_000


@dataclass
class LanguageModels(Template):
    """Models that predict each symbol of a view from the `history` symbols before it.

    `arrays` holds each class's number of levels, then the arrays of every level, class after class.
    """

    view: str = "characters"
    history: int = 5

    @property
    def name(self) -> str:
        return f"{self.view.removesuffix('s')} language models"

    def fit(self, texts: Sequence[str], observed: np.ndarray) -> LanguageModels:
        """A class's model reads a text once if its entry in `observed` (texts, classes) is not zero."""
        self.cross_fit(texts, observed, [])
        return self

    def cross_fit(self, texts: Sequence[str], observed: np.ndarray, folds: list[np.ndarray]) -> np.ndarray:
        """Fit, and return the `scores` of each fold's texts under models that have read only the others."""
        symbols, size, lengths = self._sequences(texts, grow=True)

        def part(chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            return symbols[chosen.repeat(lengths)], lengths[chosen]

        def model_of(chosen: np.ndarray) -> list[Level]:
            text, own = part(chosen)
            return fit_levels(text, size, self.history, own)

        def fitted(read: np.ndarray) -> list[list[Level]]:
            return list(ordered_map(model_of, read, _threads_for(symbols)))

        scores, read = [observed[:0]], observed.T > 0
        for fold in folds:
            held_out = np.isin(np.arange(len(texts)), fold)
            text, own = part(held_out)
            scores.append(_scores(fitted(read & ~held_out), text, size, own))
        models = fitted(read)
        depths = np.array([len(levels) for levels in models])
        self.arrays = [depths, *(array for levels in models for level in levels for array in level)]
        return np.concatenate(scores)

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        """log P(text | class) less its mean over the classes, (texts, classes)."""
        depths, arrays = self.arrays[0], iter(self.arrays[1:])
        models = [[Level(*(next(arrays) for _ in Level._fields)) for _ in range(depth)] for depth in depths]
        return _scores(models, *self._sequences(texts, grow=False))

    def _sequences(self, texts: Sequence[str], grow: bool) -> tuple[np.ndarray, int, np.ndarray]:
        symbols, lengths = encode(texts, self.view, self.vocabulary, grow)
        return np.insert(symbols, np.cumsum(lengths), MARK), len(self.vocabulary) + FIRST_SYMBOL, lengths + 1


def _threads_for(symbols: np.ndarray) -> int | None:
    return None if len(symbols) > SYMBOLS_WORTH_THREADS else 1


def _scores(models: list[list[Level]], symbols: np.ndarray, size: int, lengths: np.ndarray) -> np.ndarray:
    score = partial(log_probabilities, symbols=symbols, size=size, lengths=lengths)
    each = ordered_map(score, models, _threads_for(symbols))
    scores = np.column_stack([np.add.reduceat(log_p, starts_of(lengths)[:-1]) for log_p in each])
    return scores - scores.mean(axis=1, keepdims=True)
