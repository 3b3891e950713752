"""An alphabet of words. Each line is a sentence, and one symbol, the boundary, both opens and closes it."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from countwise._support.vocabulary import Vocabulary
from countwise.errors import InputError
from countwise.lm.alphabet import Alphabet, within_limit
from countwise.lm.texts import (
    CAPITAL_UNKNOWN,
    END,
    GAPS,
    UNKNOWN,
    Text,
    WordList,
    line_blocks,
    listed_words,
    path_of,
    sentence_blocks,
)

BOUNDARY = 0
RESERVED = ["\n", UNKNOWN, CAPITAL_UNKNOWN]  # the boundary, and two spellings of one word


class Words(Alphabet):
    """After the boundary come the words, commonest first. `<unk>` in a text is the unseen symbol."""

    unit = "words"
    gap = " "
    newline = before = start = BOUNDARY
    unseen_bits = 0.0

    def __init__(self, spellings: np.ndarray) -> None:
        """From the words in UTF-8, each followed by a space. The boundary is spelled as a line end."""
        self.spellings = spellings
        self.unseen = int(np.count_nonzero(spellings == ord(" ")))
        self.size = self.unseen + 1

    @classmethod
    def spelled(cls, words: Iterable[str]) -> Words:
        """From the words that follow the boundary."""
        return cls(utf8(" ".join(["\n", *words, ""])))

    @classmethod
    def of_text(cls, text: Text, vocabulary: WordList | None) -> tuple[Words, np.ndarray]:
        """The words of a training text, or else those listed, and the text in them."""
        listed = vocabulary is not None
        known = Vocabulary()
        numbered(known, utf8(" ".join([*RESERVED, *listed_words([] if vocabulary is None else vocabulary)])))
        unknown = RESERVED.index(UNKNOWN) if listed else -1
        blocks = (numbered(known, _bounded(block), unknown).copy() for block in sentence_blocks(text))
        ids = list(within_limit(blocks, cls.unit))
        words = known.words()
        counts = np.zeros(len(words), int)
        for block in ids:
            np.add.at(counts, block, 1)
        if not counts[1:].any():
            raise InputError("the text has only empty lines", path_of(text))
        if listed and not counts[len(RESERVED) :].any():
            raise InputError("no word of the text is in the vocabulary", path_of(text))

        commonest = np.argsort(-counts[len(RESERVED) :], kind="stable") + len(RESERVED)
        alphabet = cls.spelled(words[word] for word in commonest)
        alphabet.listed = listed
        symbols = np.full(len(words), alphabet.unseen, np.min_scalar_type(alphabet.unseen))
        symbols[[BOUNDARY, *commonest]] = np.arange(alphabet.unseen)
        return alphabet, np.concatenate(list(map(symbols.take, ids)))

    @cached_property
    def labels(self) -> list[str]:
        return [END, *self.spellings.tobytes().decode("utf-8", "surrogatepass").split(" ")[1:-1], UNKNOWN]

    @cached_property
    def _known(self) -> Vocabulary:
        known = Vocabulary()
        numbered(known, self.spellings)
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
        return numbered(self._known, _bounded(block), self.unseen)


def utf8(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8)


def _bounded(block: str) -> np.ndarray:
    """With each line end as a word of its own."""
    return utf8(block.replace("\n", " \n "))


def numbered(known: Vocabulary, text: np.ndarray, unknown: int = -1) -> np.ndarray:
    return known.encode(text, np.array([0]), np.array([len(text)]), GAPS.encode(), unknown)[0]
