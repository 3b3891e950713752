"""A language model that is fitted to a text, and saved."""

import re
from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from countwise.errors import InputError
from countwise.io.text import FilePath
from countwise.lm.alphabet import Alphabet
from countwise.lm.ngram.interpolation import Order, after, mix_openings
from countwise.lm.predictor import Predictor, check_whole_number
from countwise.lm.texts import Text, WordList, is_tokens
from countwise.lm.words import Words
from countwise.model import Learned, Model, State

MAX_HISTORY = 100
CHARACTER_HISTORY = 10
WORD_HISTORY = 4
ARPA_NAME = re.compile(r"\.arpa(\.(gz|bz2|xz|zst))?$", re.IGNORECASE)


@dataclass(eq=False, repr=False)
class LanguageModel(Predictor, Model):
    """Predicts each symbol from the `history` symbols before it: by default 10 characters or 4 words.

    A symbol is a word if the model is given `words=True` or is fitted to lists of tokens.

    A model's own lower orders count contexts, which suits a history that training never saw. So a history
    of characters that is merely short takes the plain counts of what followed it first.
    """

    history: int | None = None
    words: bool = field(default=False, kw_only=True)
    frequencies = Learned[np.ndarray]()  # (size,) c(y); empty in a model from a version 1 file

    @property
    def of_words(self) -> bool:
        """What the model is, where `words` is only what it was asked to be."""
        return isinstance(self.alphabet, Words) if "alphabet" in vars(self) else self.words

    @property
    def lookback(self) -> int:
        """The history in force: the setting, or else the default for these symbols."""
        if self.history is not None:
            return int(self.history)
        return WORD_HISTORY if self.of_words else CHARACTER_HISTORY

    def fit(self, text: Text, vocabulary: WordList | None = None) -> Self:
        """Given a `vocabulary`, the model has just those words, seen or not. All others are `<unk>`."""
        if self.history is not None:
            check_whole_number("history", self.history, 0, MAX_HISTORY)
        fitted = replace(self)  # so that a fit that fails or is interrupted leaves this model as it was
        if self.words or is_tokens(text):
            fitted.alphabet, symbols = Words.of_text(text, vocabulary)
        elif vocabulary is None:
            fitted.alphabet, symbols = Alphabet.learned(text)
        else:
            raise InputError("a vocabulary is for a model of words; train with --words")
        fitted.frequencies = np.zeros(fitted.alphabet.size, int)
        np.add.at(fitted.frequencies, symbols, 1)
        fitted._fit(symbols)
        vars(self).update(vars(fitted), training_log=[{"symbols": len(symbols)}])
        return self

    def summary(self) -> str:
        if self.of_words:
            amount = f"{self.frequencies[1:].sum():,} words in {self.frequencies[0]:,} sentences"
            return f"from {amount} and a vocabulary of {self.alphabet.unseen - 1:,}"
        amount = f"{self.frequencies.sum():,} characters in " if self.frequencies.size else ""
        return f"from {amount}an alphabet of {self.alphabet.unseen:,}"

    def save(self, path: FilePath) -> None:
        """Under a name such as `x.arpa` or `x.arpa.gz`, as an ARPA file."""
        if ARPA_NAME.search(str(path)):
            self.export(path)
        else:
            super().save(path)

    def state(self) -> State:
        arrays = {"alphabet": self.alphabet.spellings, "frequencies": self.frequencies, **self._arrays()}
        fields = {"settings": self.settings(), "training_log": self.training_log, "words": self.of_words}
        return fields, arrays

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        return {"settings": fields, "training_log": []}, arrays | {"frequencies": np.empty(0, int)}

    @classmethod
    def from_version_2(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        return fields | {"words": fields["settings"].get("words", False)}, arrays

    @classmethod
    def from_state(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        model = cls(**fields["settings"])
        model.alphabet = (Words if fields["words"] else Alphabet)(arrays.pop("alphabet"))
        model.frequencies = arrays.pop("frequencies")
        model.training_log = fields["training_log"]
        model._restore(arrays)
        return model

    def _bits(self, symbols: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        p = self._probabilities(symbols, lengths)
        if self._counts_openings:
            trie = self._plain_trie(symbols[:1] if len(lengths) == 1 else None)
            mix_openings(trie, p, symbols, lengths, self.lookback)
        bits = -np.log2(p)
        bits[symbols == self.alphabet.unseen] += self.alphabet.unseen_bits
        return bits

    def _following(self, recent: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        return self._opened(recent, self._distribution(recent, rng))

    @property
    def _counts_openings(self) -> bool:
        """A sentence's start is a history like any other."""
        return bool(self.frequencies.size and self.lookback and not self.of_words)

    def _opened(self, recent: np.ndarray, p: np.ndarray) -> np.ndarray:
        """A distribution (size,) with the plain counts mixed in, if the history is short."""
        if len(recent) >= self.lookback or not self._counts_openings:
            return p
        return after(self._plain_trie(recent[:1]), recent, -1).mixed_with(p)

    @abstractmethod
    def _fit(self, symbols: np.ndarray) -> None: ...

    @abstractmethod
    def _probabilities(self, symbols: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """p(symbol | those before it in its own run), for runs of these lengths. (N,)."""

    @abstractmethod
    def _distribution(self, recent: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        """p(y | recent symbols), (size,). Given an `rng`, a mixture may return one random component."""

    @abstractmethod
    def _plain_trie(self, opener: np.ndarray | None) -> list[Order]:
        """The training text's n-grams up to the history's length, with the `plain_layer` last.

        Given an `opener`, of one symbol or none, it needs no longer n-grams but those that begin with it.
        """

    @abstractmethod
    def _arrays(self) -> dict[str, np.ndarray]: ...

    @abstractmethod
    def _restore(self, arrays: dict[str, np.ndarray]) -> None: ...
