"""What every language model offers once it has its probabilities: scores, predictions and samples."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from numbers import Integral
from typing import ClassVar, NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.threads import ordered_map
from countwise.errors import InputError
from countwise.io.outputs import write_text
from countwise.io.text import FilePath
from countwise.lm.alphabet import MAX_TEXT, Alphabet
from countwise.lm.ngram.entries import Entries
from countwise.lm.texts import Text, TextFile
from countwise.lm.words import Words
from countwise.model import Learned
lazy from countwise.lm.ngram.arpa_writer import arpa_text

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


class Predictor(ABC):
    alphabet = Learned[Alphabet]()
    threads_within_a_piece: ClassVar[bool] = False

    @property
    @abstractmethod
    def lookback(self) -> int:
        """How many symbols a prediction is made from."""

    def surprisal(self, text: Text) -> np.ndarray:
        """-log2 p(symbol | its history), for every symbol of the text."""
        return np.concatenate([np.empty(0), *(bits for bits, _ in self._scored(text))])

    def score(self, text: Text) -> Score | WordScore:
        sums = [(bits.sum(), len(bits), bits[new].sum(), new.sum()) for bits, new in self._scored(text)]
        if not sums:
            raise InputError("there is no text to score")
        bits, symbols, unseen_bits, unseen = np.sum(sums, axis=0).tolist()
        score = Score(2 ** (bits / symbols), bits / symbols, int(symbols), int(unseen))
        if isinstance(self.alphabet, Words):
            return WordScore(*score, 2 ** ((bits - unseen_bits) / (symbols - unseen)))
        return score

    def perplexity(self, text: Text) -> float:
        return self.score(text).perplexity

    def score_lines(self, lines: Text) -> Iterator[LineScore]:
        """Each line's score as a text of its own. A line is a string or, for words, also a list of tokens."""
        for block in self.score_blocks(lines):
            yield from map(LineScore, *block)

    def score_blocks(self, lines: Text) -> Iterator[tuple[list[float], list[int]]]:
        """`score_lines` as two lists for each block of lines, as soon as it has been read."""

        def one(block: tuple[np.ndarray, np.ndarray]) -> tuple[list[float], list[int]]:
            symbols, lengths = block
            bits = np.add.reduceat(np.append(self._bits(symbols, lengths), 0), starts_of(lengths)[:-1])
            return np.where(lengths, -np.log10(2) * bits, 0).tolist(), lengths.tolist()

        return ordered_map(one, self.alphabet.lines(lines), self._threads_for(lines))

    def next_probabilities(self, text: Text) -> dict[str, float]:
        """What follows the text, likeliest first. `<unseen>`, or `<unk>`, stands for all other symbols."""
        return self.alphabet.ranked(self._following(self._recent(self.alphabet.unfinished(text))))

    def sample(self, length: int, start: Text = "", seed: int = 0) -> str:
        """`length` symbols of the alphabet, drawn one by one to follow `start`."""
        check_whole_number("length", length, 0, MAX_TEXT)
        rng = np.random.default_rng(seed)
        recent = self._recent(self.alphabet.unfinished(start))
        drawn: list[int] = []
        while len(drawn) < length:
            p = self._following(recent, rng)
            symbol = rng.choice(len(p), p=p / p.sum())
            if symbol != self.alphabet.unseen:
                drawn.append(symbol)
                ended = symbol == self.alphabet.before
                recent = recent[:0] if ended else self._recent(np.append(recent, symbol))
        return self.alphabet.spell(drawn, start)

    def export(self, path: FilePath) -> None:
        """Write n-grams of words as an ARPA file."""
        write_text(path, arpa_text(self.entries(), self.alphabet.labels, self._threads))

    def entries(self) -> list[Entries]:
        """The model as a back-off table."""
        raise InputError("only n-grams of words fit the ARPA format; train with --model kneser-ney --words")

    def _scored(self, text: Text) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Piece by piece, each symbol's surprisal and whether it is unseen."""

        def pieces() -> Iterator[tuple[np.ndarray, int]]:
            """Each with the history that it needs put before it, and the length of that."""
            piece = np.empty(0, np.uint16)
            for block in self.alphabet.blocks(text):
                for start in range(0, len(block), PIECE):
                    recent = self._recent(piece)
                    piece = np.append(recent, block[start : start + PIECE])
                    yield piece, len(recent)

        def one(piece: tuple[np.ndarray, int]) -> tuple[np.ndarray, np.ndarray]:
            symbols, known = piece
            bits = self._bits(symbols, self.alphabet.lengths(symbols))
            return bits[known:], symbols[known:] == self.alphabet.unseen

        return ordered_map(one, pieces(), self._threads_for(text))

    @property
    def _threads(self) -> int | None:
        return getattr(self, "threads", None)

    def _threads_for(self, text: Text) -> int | None:
        """To score its pieces side by side. Threads read ahead, which would keep a pipe waiting."""
        alone = text.is_pipe if isinstance(text, TextFile) else isinstance(text, str) and len(text) < PIECE
        return 1 if alone or self.threads_within_a_piece else self._threads

    def _recent(self, symbols: np.ndarray) -> np.ndarray:
        return symbols[max(len(symbols) - self.lookback, 0) :]

    @abstractmethod
    def _bits(self, symbols: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """-log2 p(symbol | those before it in its own run), for runs of these lengths. (N,)."""

    @abstractmethod
    def _following(self, recent: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        """p(y | recent symbols), (size,). Given an `rng`, a mixture may return one random component."""


def check_whole_number(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")
