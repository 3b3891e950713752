"""What the model can know of a word without having seen it: its stems, ending, class and spelling.

A stem is a word's first few letters. Jumps go by classes: a frequent word is a class of its own, and the
others are classed by their ending.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import ArrayLike

from countwise._support.symbols import Numbering, fold

WORD, LONG_STEM, SHORT_STEM, ENDING, CLASS = range(5)  # the columns of `Words.ids`
LEVELS = 4  # the first columns are the levels of back-off
ENDING_LETTERS = 3
MOST_CLASSES = 2000  # of words, and of endings
LEAST_CLASS_TOKENS = 30
SPELLING_LETTERS = 20
SOUND_ALIKE = bytes.maketrans(b"cqzyjw", b"kksiiv")
FIRST_SYLLABLE_SIGN = "\u2e80"  # from here on one character says about as much as three letters


class Words(NamedTuple):
    """One row for each word of a corpus."""

    ids: np.ndarray  # int32 (words, 5); 0 is unknown
    spellings: np.ndarray  # uint8 (words, 1 + SPELLING_LETTERS): the length, then the word in ASCII


class WordIndex:
    """Numbers one language's words, stems and classes from 1. More text adds numbers, and changes none."""

    def __init__(
        self,
        stems: Sequence[int],
        words: Sequence[str] = (),  # in their usual spellings
        classes: Sequence[str] = (),
        usage: ArrayLike = ((0, 0),),  # for each id from 0, its tokens and those that close a phrase
    ) -> None:
        self.stems = stems
        self.words = words
        self.usage = np.asarray(usage, float)
        self.tokens = self.usage[:, 0]
        self.classes = Numbering(classes)
        self._levels = [Numbering() for _ in range(LEVELS)]
        parts = map(Numbering.add, self._levels, self._parts(words))
        self.parts = np.pad(np.array(list(parts)) + 1, ((0, 0), (1, 0)))  # (LEVELS, ids): each word's ids

    def extended(self, words: list[str], usage: np.ndarray, listed: list[str]) -> WordIndex:
        """With a corpus's words, the commonest first, and those that a dictionary lists."""
        by_count = list(zip(usage[:, 0].tolist(), words, strict=True))
        order = sorted(range(len(words)), key=by_count.__getitem__, reverse=True)
        spellings = np.array([*self.words, *map(words.__getitem__, order), *listed], object)
        folded = Numbering()
        ids = folded.add(map(fold, spellings)) + 1
        totals = np.zeros((len(folded) + 1, 2))
        np.add.at(totals, ids[: len(ids) - len(listed)], np.vstack([self.usage[1:], usage[order]]))

        tokens = totals[1:, 0]
        ranked = np.array(list(folded), object)[np.argsort(-tokens, kind="stable")]
        own = min(np.count_nonzero(tokens >= LEAST_CLASS_TOKENS), MOST_CLASSES)
        endings = Counter(_class_endings(ranked[own : np.count_nonzero(tokens)])).most_common(MOST_CLASSES)
        usual = spellings[np.unique(ids, return_index=True)[1]].tolist()
        return WordIndex(self.stems, usual, [*self.classes, *ranked[:own], *dict(endings)], totals)

    def __contains__(self, folded: object) -> bool:
        return folded in self._levels[WORD]

    def describe(self, words: Sequence[str]) -> Words:
        parts = list(self._parts(words))
        folded = parts[WORD]
        by_ending = self.classes.look_up(_class_endings(folded), unknown=-1)
        own = self.classes.look_up(folded, unknown=-1)
        ids = [level.look_up(names, unknown=-1) for level, names in zip(self._levels, parts, strict=True)]
        return Words(np.column_stack([*ids, np.where(own < 0, by_ending, own)]) + 1, _spellings(folded))

    def _parts(self, words: Iterable[str]) -> Iterator[list[str]]:
        """The folded words, their long stems, their short stems and their endings."""
        yield (folded := list(map(fold, words)))
        cuts = [(slice(letters), slice((letters + 1) // 3)) for letters in self.stems]
        for of_letters, of_signs in (*cuts, (slice(-ENDING_LETTERS, None), slice(-1, None))):
            yield [word[of_letters if word < FIRST_SYLLABLE_SIGN else of_signs] for word in folded]


def _class_endings(words: Iterable[str]) -> list[str]:
    return ["\0" + word[-ENDING_LETTERS:] for word in words]  # marked, so that no word is taken for one


def _spellings(words: list[str]) -> np.ndarray:
    """Romanised, with one letter for those that often sound alike, and for a doubled one."""
    text = "\0".join([word if word.isascii() else anyascii(word).lower() for word in [*words, ""]])
    text = text.replace("ph", "f").replace("th", "t").replace("x", "ks")
    codes = np.frombuffer(text.encode().translate(SOUND_ALIKE), np.uint8)
    doubled = (codes == np.roll(codes, 1)) & (codes >= ord("a"))
    romanised = codes[~doubled].tobytes().split(b"\0")[:-1]
    letters = np.array(romanised, f"S{SPELLING_LETTERS}").view(np.uint8).reshape(-1, SPELLING_LETTERS)
    return np.column_stack([np.count_nonzero(letters, axis=1).astype(np.uint8), letters])
