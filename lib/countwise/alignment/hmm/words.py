"""What the model can know of a word without having seen it: its stems, ending, classes and spelling.

A stem is a word's first few letters. A frequent word is a class of its own, and the others are classed by
their ending: by three letters for jumps and null links (fine), by one for the last back-off (coarse).
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
from anyascii import anyascii

from countwise._support.symbols import Numbering, fold
from countwise.alignment.hmm.hyperparameters import Hyperparameters

WORD, LONG_STEM, SHORT_STEM, ENDING, COARSE_CLASS, FINE_CLASS = COLUMNS = range(6)  # of `Words.ids`
LEVELS = 4  # the first columns are the levels of back-off
ENDING_LETTERS = 3
CLASSES = ((300, 1), (2000, 3))  # the most words, and endings, with a class; the letters of an ending
SPELLING_LETTERS = 20
SOUND_ALIKE = bytes.maketrans(b"cqzyjw", b"kksiiv")
FIRST_SYLLABLE_SIGN = "\u2e80"  # from here on one character says about as much as three letters


class Words(NamedTuple):
    """One row for each word of a corpus."""

    ids: np.ndarray  # int32 (words, COLUMNS); 0 is unknown
    spellings: np.ndarray  # uint8 (words, 1 + SPELLING_LETTERS): the length, then the word in ASCII
    ranks: np.ndarray  # int32 (words): an order in which the words of one stem stand together

    def are_signs(self) -> np.ndarray:
        """Which words have no letter or digit."""
        return ~np.strings.isalnum(np.arange(256, dtype=np.uint8).view("S1"))[self.spellings[:, 1:]].any(
            axis=1
        )


class WordIndex:
    """Numbers one language's words, stems and classes. `names[column]` spells that column's ids 1, 2, ...

    `usual` has a word's commonest spelling, where that is not its folded one.
    """

    def __init__(self, names: Sequence[Sequence[str]], stems: tuple[int, int], usual: dict[str, str]) -> None:
        self.names, self._stems, self.usual = names, stems, usual
        self._numberings = [Numbering(column) for column in names]

    @classmethod
    def learn(cls, words: list[str], counts: np.ndarray, extra: list[str], hyper: Hyperparameters) -> Self:
        """Of the words that have a count, and the `extra` ones of a dictionary."""
        frequency: Counter[str] = Counter()
        commonest: dict[str, tuple[int, str]] = {}
        for word, count in zip(words, counts.tolist(), strict=True):
            if count:
                frequency[folded := fold(word)] += count
                commonest[folded] = max(commonest.get(folded, (0, "")), (count, word))
        frequency.update(dict.fromkeys(map(fold, extra), 0))
        ranked = sorted(frequency, key=frequency.__getitem__, reverse=True)
        names = [ranked, *(list(dict.fromkeys(parts)) for parts in _parts(ranked, hyper.stems))]
        for most, letters in CLASSES:
            own = [word for word in ranked[:most] if frequency[word] >= hyper.least_class_count]
            endings = Counter(_endings(ranked[len(own) :], letters))
            names.append(own + [ending for ending, _ in endings.most_common(most)])
        return cls(names, hyper.stems, {key: word for key, (_, word) in commonest.items() if word != key})

    def __contains__(self, folded: object) -> bool:
        return folded in self._numberings[0]

    def spelled(self) -> list[str]:
        """The words in their usual spellings, from id 1."""
        return [self.usual.get(word, word) for word in self.names[WORD]]

    def describe(self, words: Iterable[str]) -> Words:
        folded = [fold(word) for word in words]
        columns = [folded, *_parts(folded, self._stems), folded, folded]
        ids = np.column_stack([self.look_up(*column) for column in enumerate(columns)])
        for column, (_, letters) in enumerate(CLASSES, LEVELS):
            by_ending = self.look_up(column, _endings(folded, letters))
            np.copyto(ids[:, column], by_ending, where=ids[:, column] == 0)
        return Words(ids, _spellings(folded), np.lexsort(ids[:, :ENDING].T).argsort().astype(np.int32))

    def look_up(self, column: int, names: Sequence[str]) -> np.ndarray:
        return self._numberings[column].look_up(names, unknown=-1) + 1


def describe(indexes: Sequence[WordIndex], *sides: Sequence[str]) -> tuple[Words, ...]:
    return tuple(map(WordIndex.describe, indexes, sides))


def _parts(words: list[str], stems: tuple[int, int]) -> Iterator[list[str]]:
    """The long stems, the short stems and the endings."""
    cuts = [(slice(letters), slice((letters + 1) // 3)) for letters in stems]
    for of_letters, of_signs in (*cuts, (slice(-ENDING_LETTERS, None), slice(-1, None))):
        yield [word[of_letters if word < FIRST_SYLLABLE_SIGN else of_signs] for word in words]


def _endings(words: list[str], letters: int) -> list[str]:
    return ["\0" + word[-letters:] for word in words]  # marked, so that no word is taken for an ending


def _spellings(words: list[str]) -> np.ndarray:
    """Romanised, with one letter for those that often sound alike."""
    text = "\0".join([word if word.isascii() else anyascii(word).lower() for word in [*words, ""]])
    text = text.replace("ph", "f").replace("th", "t").replace("x", "ks")
    codes = np.frombuffer(text.encode().translate(SOUND_ALIKE), np.uint8)
    doubled = np.append(False, (codes[1:] == codes[:-1]) & (codes[1:] >= ord("a")))[: len(codes)]
    romanised = codes[~doubled].tobytes().split(b"\0")[:-1]
    letters = np.array(romanised, f"S{SPELLING_LETTERS}").view(np.uint8).reshape(-1, SPELLING_LETTERS)
    return np.column_stack([np.count_nonzero(letters, axis=1).astype(np.uint8), letters])
