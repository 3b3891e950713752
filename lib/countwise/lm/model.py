"""What every language model offers: scores, next-symbol probabilities, sampling and saving."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.threads import ordered_map
from countwise.errors import InputError
from countwise.io.text import FilePath
from countwise.lm import MODELS
from countwise.lm.alphabet import MAX_TEXT, Alphabet
from countwise.lm.ngram.trie import Order, after, mix_openings
from countwise.lm.texts import Text, TextFile, is_tokens
from countwise.lm.words import Words
from countwise.model import Learned, Model, State
from countwise.model import load as load_any

MAX_HISTORY = 100
CHARACTER_HISTORY = 10
WORD_HISTORY = 4
PIECE = 1 << 18  # symbols scored at a time


class Score(NamedTuple):
    perplexity: float
    bits_per_symbol: float
    symbols: int
    unseen: int  # how many of the symbols training never saw


class WordScore(NamedTuple):
    """As in KenLM, the end of each sentence is a symbol too."""

    perplexity: float
    bits_per_symbol: float
    symbols: int
    unseen: int
    perplexity_without_unseen: float


class LineScore(NamedTuple):
    log10_probability: float
    symbols: int


@dataclass(eq=False, repr=False)
class LanguageModel(Model):
    """Predicts each symbol from the `history` symbols before it: by default 10 characters or 4 words.

    A symbol is a word if the model is given `words=True` or is fitted to lists of tokens.

    A model's own lower orders count contexts, which suits a history that training never saw. So a history
    of characters that is merely short takes the plain counts of what followed it first.
    """

    history: int | None = None
    words: bool = field(default=False, kw_only=True)
    alphabet = Learned[Alphabet]()
    frequencies = Learned[np.ndarray]()  # (size,) c(y); empty in a model from a version 1 file
    threads_within_a_piece: ClassVar[bool] = False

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

    def fit(self, text: Text) -> Self:
        if self.history is not None:
            check_whole_number("history", self.history, 0, MAX_HISTORY)
        fitted = replace(self)  # so that a fit that fails or is interrupted leaves this model as it was
        fitted.alphabet, symbols = (Words if self.words or is_tokens(text) else Alphabet).learned(text)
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

    def surprisal(self, text: Text) -> np.ndarray:
        """-log2 p(symbol | its history), for every symbol of the text."""
        return np.concatenate([np.empty(0), *(bits for bits, _ in self._scored(text))])

    def score(self, text: Text) -> Score | WordScore:
        sums = [(bits.sum(), len(bits), bits[new].sum(), new.sum()) for bits, new in self._scored(text)]
        if not sums:
            raise InputError("there is no text to score")
        bits, symbols, unseen_bits, unseen = np.sum(sums, axis=0).tolist()
        score = Score(2 ** (bits / symbols), bits / symbols, int(symbols), int(unseen))
        return WordScore(*score, 2 ** ((bits - unseen_bits) / (symbols - unseen))) if self.of_words else score

    def perplexity(self, text: Text) -> float:
        return self.score(text).perplexity

    def score_lines(self, lines: Text) -> Iterator[LineScore]:
        """Each line's score as a text of its own. A line is a string or, for words, also a list of tokens."""
        for logs, lengths in self.score_blocks(lines):
            yield from map(LineScore, logs.tolist(), lengths.tolist())

    def score_blocks(self, lines: Text) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """`score_lines` as two arrays for each block of lines, as soon as it has been read."""

        def one(block: tuple[np.ndarray, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
            symbols, lengths = block
            bits = np.add.reduceat(np.append(self._bits(symbols, lengths), 0), starts_of(lengths)[:-1])
            return np.where(lengths, -np.log10(2) * bits, 0), lengths

        # Threads read ahead, which would keep a pipe waiting for its answers.
        threads = 1 if isinstance(lines, TextFile) and lines.is_pipe else self._threads_for(lines)
        return ordered_map(one, self.alphabet.lines(lines), threads)

    def next_probabilities(self, text: Text) -> dict[str, float]:
        """What follows the text, likeliest first. `<unseen>`, or `<unk>`, stands for all other symbols."""
        recent = self._recent(self.alphabet.unfinished(text))
        return self.alphabet.ranked(self._opened(recent, self._distribution(recent)))

    def sample(self, length: int, start: Text = "", seed: int = 0) -> str:
        """`length` symbols of the alphabet, drawn one by one to follow `start`."""
        check_whole_number("length", length, 0, MAX_TEXT)
        rng = np.random.default_rng(seed)
        recent = self._recent(self.alphabet.unfinished(start))
        drawn: list[int] = []
        while len(drawn) < length:
            p = self._opened(recent, self._distribution(recent, rng))
            symbol = rng.choice(len(p), p=p / p.sum())
            if symbol != self.alphabet.unseen:
                drawn.append(symbol)
                recent = (
                    recent[:0] if symbol == self.alphabet.before else self._recent(np.append(recent, symbol))
                )
        return self.alphabet.spell(drawn, start)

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
        model.frequencies, model.training_log = arrays.pop("frequencies"), fields["training_log"]
        model._restore(arrays)
        return model

    def _scored(self, text: Text) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Piece by piece, each symbol's surprisal and whether it is unseen."""

        def pieces() -> Iterator[tuple[np.ndarray, int]]:
            piece = np.empty(0, np.uint16)
            for block in self.alphabet.blocks(text):
                for part in np.array_split(block, len(block) // PIECE + 1) if len(block) else []:
                    recent = self._recent(piece)
                    yield (piece := np.append(recent, part)), len(recent)

        def one(piece: tuple[np.ndarray, int]) -> tuple[np.ndarray, np.ndarray]:
            symbols, known = piece
            return self._bits(symbols, self.alphabet.lengths(symbols))[known:], symbols[
                known:
            ] == self.alphabet.unseen

        return ordered_map(one, pieces(), self._threads_for(text))

    def _threads_for(self, text: Text) -> int | None:
        """To score its pieces side by side."""
        short = isinstance(text, str) and len(text) < PIECE
        return 1 if short or self.threads_within_a_piece else getattr(self, "threads", None)

    def _bits(self, symbols: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        p = self._probabilities(symbols, lengths)
        if self._counts_openings:
            trie = self._plain_trie(symbols[:1] if len(lengths) == 1 else None)
            mix_openings(trie, p, symbols, lengths, self.lookback)
        bits = np.negative(np.log2(p, out=p), out=p)
        bits[symbols == self.alphabet.unseen] += self.alphabet.unseen_bits
        return bits

    def _recent(self, symbols: np.ndarray) -> np.ndarray:
        return symbols[max(len(symbols) - self.lookback, 0) :]

    @property
    def _counts_openings(self) -> bool:
        """A sentence's start is a history like any other."""
        return bool(self.frequencies.size and self.lookback and not self.of_words)

    def _opened(self, recent: np.ndarray, p: np.ndarray) -> np.ndarray:
        """A distribution (size,) with the plain counts mixed in, if the history is short."""
        if len(recent) >= self.lookback or not self._counts_openings:
            return p
        symbols, kept, taken, total = after(self._plain_trie(recent[:1]), recent, -1)
        return (np.bincount(symbols, kept, len(p))[: len(p)] + taken * p) / total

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
        """The training text's n-grams up to the history's length, with `Layer.plain` last.

        Given an `opener`, of one symbol or none, it needs no longer n-grams but those that begin with it.
        """

    @abstractmethod
    def _arrays(self) -> dict[str, np.ndarray]: ...

    @abstractmethod
    def _restore(self, arrays: dict[str, np.ndarray]) -> None: ...


def load(path: FilePath) -> LanguageModel:
    return load_any(path, MODELS)


def check_whole_number(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")
