"""An alphabet of words. Each line is a sentence, and one symbol, the boundary, both opens and closes it."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from countwise._support.vocabulary import Vocabulary
from countwise.errors import InputError
from countwise.lm.alphabet import Alphabet, within_limit
from countwise.lm.texts import END, GAPS, UNKNOWN, Text, TextFile, line_blocks, sentence_blocks

BOUNDARY = 0


class Words(Alphabet):
    """After the boundary come the words, commonest first. `<unk>` in a text is the unseen symbol."""

    unit, gap = "words", " "
    width = 5

    def __init__(self, spellings: np.ndarray) -> None:
        """From the words in UTF-8, each followed by a space. The boundary is spelled as a line end."""
        self.spellings = spellings
        self.unseen = int(np.count_nonzero(spellings == ord(" ")))
        self.size, self.unseen_bits = self.unseen + 1, 0.0
        self.newline = self.before = BOUNDARY

    @classmethod
    def spelled(cls, words: Iterable[str]) -> Words:
        """From the words that follow the boundary."""
        return cls(_utf8(" ".join(["\n", *words, ""])))

    @classmethod
    def learned(cls, text: Text) -> tuple[Words, np.ndarray]:
        known = Vocabulary()
        _numbered(known, _utf8(f"\n {UNKNOWN}"))
        blocks = (_numbered(known, _bounded(block)).copy() for block in sentence_blocks(text))
        symbols = np.concatenate(list(within_limit(blocks, cls.unit)))
        if not symbols.any():
            raise InputError(
                "the text has only empty lines", text.path if isinstance(text, TextFile) else None
            )
        words = known.words()
        order = np.argsort(-np.bincount(symbols)[2:], kind="stable") + 2
        numbers = np.argsort([BOUNDARY, *order, 1]).astype(np.min_scalar_type(len(words)))
        return cls.spelled(words[word] for word in order.tolist()), numbers[symbols]

    @cached_property
    def labels(self) -> list[str]:
        return [END, *self.spellings.tobytes().decode("utf-8", "surrogatepass").split(" ")[1:-1], UNKNOWN]

    @cached_property
    def _known(self) -> Vocabulary:
        _numbered(known := Vocabulary(), self.spellings)
        return known

    def encode(self, text: Text) -> np.ndarray:
        return np.concatenate([np.empty(0, np.int32), *self.blocks(text)])

    def blocks(self, text: Text) -> Iterator[np.ndarray]:
        return map(self._look_up, sentence_blocks(text))

    def lines(self, lines: Text) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for symbols in map(self._look_up, line_blocks(lines, words=True)):
            yield symbols, self.lengths(symbols)

    def lengths(self, symbols: np.ndarray) -> np.ndarray:
        return np.diff(np.flatnonzero(symbols[:-1] == BOUNDARY), prepend=-1, append=len(symbols) - 1)

    def unfinished(self, text: Text) -> np.ndarray:
        symbols = self.encode(text.rpartition("\n")[2] if isinstance(text, str) else text)
        return symbols[len(symbols) - self.lengths(symbols)[-1] : -1]

    def spell(self, symbols: Iterable[int], after: Text = "") -> str:
        text = "".join(f" {self.labels[symbol]}" if symbol else "\n" for symbol in symbols)
        joins = isinstance(after, str) and after[-1:].strip()
        return (text if joins else text.removeprefix(" ")).replace("\n ", "\n")

    def _look_up(self, block: str) -> np.ndarray:
        return _numbered(self._known, _bounded(block), self.unseen)


def _utf8(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8)


def _bounded(block: str) -> np.ndarray:
    """With each line end as a word of its own."""
    return _utf8(block.replace("\n", " \n "))


def _numbered(known: Vocabulary, text: np.ndarray, unknown: int = -1) -> np.ndarray:
    return known.encode(text, np.array([0]), np.array([len(text)]), GAPS.encode(), unknown)[0]
