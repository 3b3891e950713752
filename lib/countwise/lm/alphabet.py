"""Symbols as small integers, with one more integer, the last, for every symbol that training never saw."""

import sys
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from countwise._support.symbols import code_points
from countwise.errors import InputError
from countwise.lm.texts import Text, character_blocks, line_blocks, one_string

UNSEEN = "<unseen>"
MAX_SYMBOLS = 65_535
MAX_TEXT = 100_000_000
CODE_POINTS = sys.maxunicode + 1


class Alphabet:
    """Characters. A text is one stream of them, and what came before it is unknown."""

    unit = "characters"
    gap = ""
    listed = False  # whether training was given its symbols

    def __init__(self, spellings: np.ndarray) -> None:
        """From the characters' code points."""
        if len(spellings) > MAX_SYMBOLS:
            raise InputError(f"{len(spellings):,} different characters; the limit is {MAX_SYMBOLS:,}")
        self.spellings = spellings
        self.unseen = len(spellings)
        self.size = self.unseen + 1
        self._numbers = np.full(CODE_POINTS, self.unseen, np.uint16)
        self._numbers[spellings] = np.arange(self.unseen)
        self.newline = int(self._numbers[ord("\n")])
        self.before = self.unseen  # the symbol that stands before a text
        self.start = self.size  # and the one before the training text, when its n-grams are counted
        # The cost of naming one unseen character: the rest of Unicode shares their probability evenly.
        self.unseen_bits = float(np.log2(CODE_POINTS - self.unseen))

    @classmethod
    def of(cls, text: str) -> Alphabet:
        present = np.zeros(CODE_POINTS, bool)
        present[code_points(one_string(text))] = True
        return cls(np.flatnonzero(present))

    @classmethod
    def learned(cls, text: Text) -> tuple[Alphabet, np.ndarray]:
        """The alphabet of a training text, and the text in it."""
        whole = "".join(within_limit(character_blocks(text), cls.unit))
        alphabet = cls.of(whole)
        return alphabet, alphabet.encode(whole)

    @cached_property
    def labels(self) -> list[str]:
        return [*map(chr, self.spellings.tolist()), UNSEEN]

    def encode(self, text: str) -> np.ndarray:
        return self._numbers[code_points(one_string(text))]

    def blocks(self, text: Text) -> Iterator[np.ndarray]:
        return map(self.encode, character_blocks(text))

    def lines(self, lines: Text) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Block by block, the symbols of lines that are each a text of their own, and their lengths."""
        for points in map(code_points, line_blocks(lines, words=False)):
            ends = points == ord("\n")
            yield self._numbers[points[~ends]], np.diff(np.flatnonzero(ends), prepend=-1) - 1

    def lengths(self, symbols: np.ndarray) -> np.ndarray:
        """Of the runs of symbols that are each predicted from their own start."""
        return np.array([len(symbols)])

    def marked(self, symbols: np.ndarray) -> tuple[np.ndarray, int]:
        """A training text after its start mark, and how many symbols there are with that."""
        size = max(self.size, self.start + 1)
        return np.insert(symbols.astype(np.min_scalar_type(size - 1)), 0, self.start), size

    def unfinished(self, text: Text) -> np.ndarray:
        """The symbols of a text that is to be continued."""
        return self.encode(one_string(text))

    def spell(self, symbols: Iterable[int], after: Text = "") -> str:
        return "".join(self.labels[symbol] for symbol in symbols)

    def ranked(self, p: np.ndarray) -> dict[str, float]:
        """A distribution (size,) by symbol, likeliest first."""
        return {self.labels[y]: float(p[y]) for y in np.argsort(-p, kind="stable")}


def visible(symbol: str) -> str:
    """A symbol as it is shown in a table or a drawing, where blanks would vanish."""
    return "␣" if symbol == " " else symbol if symbol.isprintable() else repr(symbol)[1:-1]


def within_limit(blocks: Iterable, unit: str) -> Iterator:
    """The blocks of a training text, which is refused as soon as it proves too long."""
    total = 0
    for block in blocks:
        if (total := total + len(block)) > MAX_TEXT:
            raise InputError(f"the text has over {MAX_TEXT:,} {unit}, which is the limit for training")
        yield block
    if not total:
        raise InputError(f"the text has 0 {unit}; training takes 1 to {MAX_TEXT:,}")
