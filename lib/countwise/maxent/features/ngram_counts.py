"""Counts the n-grams of many texts, one length at a time, without building any string.

The distinct n-grams of each length are found by sorting, and numbered from 0. An n-gram is known by

    key = (number of its first n - 1 symbols) * (size of the alphabet) + (its last symbol),

so the numbers of one length give the keys of the next. The n-grams of each length are a block of columns.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from countwise.errors import InputError
from countwise.maxent.features.vectorise import Template, row_lengths, sparse_rows
from countwise.maxent.features.views import FIRST_SYMBOL, MARK, encode

ABSENT = -1  # the number of an n-gram that training did not meet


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
        counts = hstack([*self._blocks(symbols, lengths, grow)], format="csr")
        if self.damped:
            self._damp(counts, grow)
        else:
            counts = counts.astype(float)  # only long texts, which are damped, need the room
        counts *= self.scale
        return counts

    def _blocks(self, symbols: np.ndarray, lengths: np.ndarray, grow: bool) -> Iterator[csr_array]:
        """The counts of each length, (texts, n-grams)."""
        if grow:
            self.arrays = []
            vars(self).pop("_orders", None)
        alphabet = len(self.vocabulary) + FIRST_SYMBOL
        text_at = np.arange(len(lengths), dtype=np.int32).repeat(lengths)
        places = np.arange(len(text_at))  # where each n-gram begins
        keys = symbols[:-1].astype(np.int64)
        for n in range(1, self.longest + 1):
            distinct, starts, places = group(keys, places)
            if grow:
                self.arrays.append(distinct)
            numbers = np.arange(len(distinct)) if grow else self._look_up(distinct, n)
            unless_mark = np.where(distinct % alphabet == MARK, ABSENT, numbers)

            if n < self.longest:  # a mark begins a text if it stands alone, and otherwise ends it
                keys = np.repeat(alphabet * (numbers if n == 1 else unless_mark), np.diff(starts))
                keys += symbols.take(places + n, mode="clip")
            if n >= self.shortest:  # a mark alone says nothing
                shape = len(lengths), len(self.arrays[n - 1])
                yield tally(text_at[places], starts, unless_mark if n == 1 else numbers, shape)

    def _look_up(self, keys: np.ndarray, n: int) -> np.ndarray:
        known = self.arrays[n - 1]
        if not len(known):
            return np.full(len(keys), ABSENT)
        order = self._orders[n - 1]
        nearest = order.take(np.searchsorted(known, keys, sorter=order), mode="clip")
        return np.where(known[nearest] == keys, nearest, ABSENT)

    @cached_property
    def _orders(self) -> list[np.ndarray]:
        """The keys in an older model's file are not sorted."""
        return [np.argsort(keys, kind="stable") for keys in self.arrays[: self.longest]]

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


def group(keys: np.ndarray, places: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct keys, where each one's places start, and the places in that order.

    Negative keys, which come of absent n-grams, are dropped. The array `keys` is used up.
    """
    bits = int(places.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits < 64:
        # Sorting each key and its place as one number is several times quicker than `argsort`.
        keys <<= bits
        keys |= places
        keys.sort()
        places = keys & (2**bits - 1)
        keys >>= bits
    else:
        places = places[np.argsort(keys)]
        keys.sort()
    kept = slice(np.searchsorted(keys, 0), None)
    keys = keys[kept]
    is_start = np.ones(len(keys) + 1, bool)
    is_start[1:-1] = keys[1:] != keys[:-1]
    starts = np.flatnonzero(is_start)
    return keys[starts[:-1]], starts, places[kept]


def tally(texts: np.ndarray, starts: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """Count one in `columns[k]` for each of `texts[starts[k]:starts[k + 1]]`, unless that is ABSENT."""
    by_ngram = sparse_rows(np.ones(len(texts), np.float32), texts, starts, shape[0])
    by_ngram.sum_duplicates()
    by_text = by_ngram.T.tocsr()
    columns = columns.astype(np.int32)[by_text.indices]
    counts = sparse_rows(by_text.data * (columns != ABSENT), columns, by_text.indptr, shape[1])
    counts.eliminate_zeros()
    return counts
