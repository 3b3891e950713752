"""Counts the n-grams of many texts, one length at a time, without building any string.

The distinct n-grams of each length are numbered from 0, in order of first appearance. An n-gram is known by

    key = (number of its first n - 1 symbols) * (size of the alphabet) + (its last symbol),

so the numbers of one length give the keys of the next. The n-grams of each length are a block of columns.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from countwise._support.arrays import starts_of
from countwise._support.compiled import jit
from countwise._support.hashing import bucket_of, buckets_for
from countwise.errors import InputError
from countwise.maxent.features.vectorise import Template, row_lengths, sparse_rows
from countwise.maxent.features.views import FIRST_SYMBOL, MARK, encode

ABSENT = -1  # the number of an n-gram that is unknown, or would run past the end of its text


class Texts(NamedTuple):
    symbols: np.ndarray  # end to end, each text between two marks
    starts: np.ndarray  # text k is symbols[starts[k]:starts[k + 1]]
    alphabet: int  # its size


class Known(NamedTuple):
    """The n-grams of one length, in a table of `_support.hashing`."""

    keys: np.ndarray
    buckets: np.ndarray


@dataclass
class NGrams(Template):
    """Runs of `shortest` to `longest` symbols in a view of the text; those of two or more see its ends.

    With `damped`, a count c becomes (1 + ln c) times the n-gram's rarity, and every text's row has the length
    `scale`, however long the text. This is TF-IDF.

    `arrays[n - 1]` holds the keys of length n. The rarities come last.
    """

    view: str = "characters"
    shortest: int = 1
    longest: int = 5
    scale: float = 1.0
    damped: bool = False

    @property
    def name(self) -> str:
        orders = self.shortest if self.shortest == self.longest else f"{self.shortest}-{self.longest}"
        return f"{self.view.removesuffix('s')} {orders}-grams"

    def count(self, examples: Sequence[str], grow: bool = False) -> csr_array:
        if not 1 <= self.shortest <= self.longest:
            raise InputError(f"n-grams need 1 <= shortest <= longest, not {self.shortest} and {self.longest}")
        symbols, lengths = encode(examples, self.view, self.vocabulary, grow)
        marked = np.insert(symbols, np.repeat(starts_of(lengths), 2)[1:-1], MARK)
        texts = Texts(marked, starts_of(lengths + 2), len(self.vocabulary) + FIRST_SYMBOL)
        numbers = np.array([*self._numbers(texts, grow)])
        numbers[0, marked == MARK] = ABSENT  # a mark alone says nothing
        firsts = starts_of([len(keys) for keys in self.arrays[self.shortest - 1 : self.longest]])
        values, columns, row_starts = tally(numbers[self.shortest - 1 :], firsts, texts.starts)
        counts = sparse_rows(values, columns, row_starts, firsts[-1])
        if self.damped:
            self._damp(counts, grow)
        else:
            counts = counts.astype(float)  # only long texts, which are damped, need the room
        counts *= self.scale
        return counts

    def _numbers(self, texts: Texts, grow: bool) -> Iterator[np.ndarray]:
        """For n = 1, 2, ..., the number of the n-gram that begins at each place."""
        if grow:
            self.arrays = []
            vars(self).pop("_known", None)
        numbers = np.zeros(len(texts.symbols), np.int32)  # of the empty n-gram
        for n in range(1, self.longest + 1):
            if grow:
                room = 1 + min(len(numbers), (int(numbers.max(initial=0)) + 1) * texts.alphabet)
                known = Known(np.zeros(room, np.int64), buckets_for(np.zeros(1, np.int64), room))
                numbers = lengthen(numbers, n, texts, known, grow)
                self.arrays.append(known.keys[1 : numbers.max(initial=ABSENT) + 2].copy())
            else:
                numbers = lengthen(numbers, n, texts, self._known[n - 1], grow)
            yield numbers

    @cached_property
    def _known(self) -> list[Known]:
        tables = [np.append(0, keys) for keys in self.arrays[: self.longest]]
        return [Known(keys, buckets_for(keys, len(keys))) for keys in tables]

    def _damp(self, counts: csr_array, grow: bool) -> None:
        if grow:
            texts_with = np.bincount(counts.indices, minlength=counts.shape[1])
            self.arrays.append(1 + np.log((1 + counts.shape[0]) / (1 + texts_with), dtype=np.float32))
        counts.data = (1 + np.log(counts.data)) * self.arrays[-1][counts.indices]
        counts.data /= row_lengths(counts).repeat(np.diff(counts.indptr))

    def feature_names(self, columns: Iterable[int]) -> list[str]:
        """`^` and `$` stand for the start and the end of the text."""
        spellings = ["$", "?", *self.vocabulary]
        names = []
        for number in columns:
            n = self.shortest
            while number >= len(self.arrays[n - 1]):
                number -= len(self.arrays[n - 1])
                n += 1
            gram = []
            for keys in reversed(self.arrays[:n]):
                number, symbol = divmod(keys[number], len(spellings))
                gram.append(spellings[symbol])
            gram[-1] = "^" if symbol == MARK else gram[-1]
            names.append((" " if self.view == "words" else "").join(reversed(gram)))
        return names


@jit
def lengthen(prefixes: np.ndarray, n: int, texts: Texts, known: Known, grow: bool) -> np.ndarray:
    """The number of the n-gram at each place, from that of its first n - 1 symbols.

    With `grow`, `known` starts empty and every n-gram joins it.
    """
    symbols, starts, alphabet = texts
    keys, buckets = known
    numbers = np.full_like(prefixes, ABSENT)
    size = 1
    for text in range(len(starts) - 1):
        for place in range(starts[text], starts[text + 1] - n + 1):
            key = prefixes[place] * alphabet + symbols[place + n - 1]  # negative after an absent prefix
            bucket = bucket_of(buckets, keys, key)
            if grow and not buckets[bucket]:
                buckets[bucket] = size
                keys[size] = key
                size += 1
            numbers[place] = buckets[bucket] - 1  # so an empty bucket gives ABSENT
    return numbers


@jit
def tally(
    numbers: np.ndarray, firsts: np.ndarray, starts: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each text's counts, their columns, and where each text's entries start.

    `numbers` is (lengths, places), and `firsts` has the first column of each length, then the width.
    """
    counts = np.zeros(numbers.size, np.float32)
    columns = np.empty(numbers.size, np.int32)
    row_starts = np.zeros_like(starts)
    latest = np.full(firsts[-1], -1)  # each column's latest entry
    entries = 0
    for text in range(len(starts) - 1):
        for length in range(len(numbers)):
            for number in numbers[length, starts[text] : starts[text + 1]]:
                if number != ABSENT:
                    column = firsts[length] + number
                    if latest[column] < row_starts[text]:  # its first time in this text
                        latest[column] = entries
                        columns[entries] = column
                        entries += 1
                    counts[latest[column]] += 1
        row_starts[text + 1] = entries
    return counts[:entries], columns[:entries], row_starts
