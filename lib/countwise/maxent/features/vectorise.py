"""Templates that turn examples into sparse counts, (examples, features).

`count(examples, grow=True)` learns which features there are; later calls ignore features not seen then.
A template's `scale` multiplies its counts, which is the same as giving it a sigma `scale` times as wide.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from countwise._support.arrays import starts_of
from countwise._support.symbols import Numbering
from countwise.errors import InputError
from countwise.maxent.features import trie
from countwise.maxent.features.views import FIRST_SYMBOL, MARK, encode

FeatureFunction = Callable[[Any], Iterable[str] | Mapping[str, Any]]

LARGEST_VALUE = 1e30


@dataclass
class Template:
    """Holds what a template learns. A classifier fits a copy, so one template can serve many."""

    vocabulary: Numbering = field(default_factory=Numbering, init=False, repr=False, compare=False)
    arrays: list[np.ndarray] = field(default_factory=list, init=False, repr=False, compare=False)


@dataclass
class NGrams(Template):
    """Runs of `shortest` to `longest` symbols in a view of the text; those of two or more see its ends.

    With `damped`, a count c becomes (1 + ln c) times the n-gram's rarity, and every text's row has the length
    `scale`, however long the text. This is TF-IDF.

    An n-gram's key is (number of its first n - 1 symbols) * alphabet size + last symbol, and its number is
    its place in `arrays[n - 1]`. The rarities come last.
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

    def count(self, texts: Sequence[str], grow: bool = False) -> csr_array:
        if not 1 <= self.shortest <= self.longest:
            raise InputError(f"n-grams need 1 <= shortest <= longest, not {self.shortest} and {self.longest}")
        symbols, lengths = encode(texts, self.view, self.vocabulary, grow)
        symbols = np.insert(symbols, np.repeat(starts_of(lengths), 2)[1:-1], MARK)
        shape = len(self.vocabulary) + FIRST_SYMBOL, self.shortest, self.longest
        known = (np.zeros(1, np.int64), np.zeros(2, np.uint32)) if grow else self._trie
        counts, nodes, indptr, keys = trie.count_ngrams(symbols, starts_of(lengths + 2), shape, *known, grow)
        renumbered = self._keep(keys) if grow else None
        firsts = 1 + starts_of([len(table) for table in self.arrays[: self.longest]], np.int32)
        nodes = nodes if renumbered is None else renumbered[nodes]
        nodes -= firsts[self.shortest - 1]
        width = int(firsts[-1] - firsts[self.shortest - 1])
        counts = counts.astype(np.float32 if self.damped else float)  # long texts need the room
        if self.damped:
            if grow:
                rarity = 1 + np.log((1 + len(texts)) / (1 + np.bincount(nodes, minlength=width)))
                self.arrays.append(rarity.astype(np.float32))
            trie.damp(counts, nodes, indptr, self.arrays[-1])
        counts *= self.scale
        return _matrix(counts, nodes, indptr, width)

    def _keep(self, keys: np.ndarray) -> np.ndarray:
        """Sort a grown trie's nodes into `arrays`, and return their new numbers."""
        size = len(self.vocabulary) + FIRST_SYMBOL
        prefixes, symbols = np.divmod(keys, size)
        numbers, level, first = np.zeros(len(keys), np.int32), np.arange(len(keys)) == 0, 0
        self.arrays, done = [], 1
        vars(self).pop("_trie", None)
        for _ in range(self.longest):
            level = level[prefixes]
            level[0] = False
            nodes = np.flatnonzero(level)
            self.arrays.append((numbers[prefixes[nodes]] - np.int64(first)) * size + symbols[nodes])
            numbers[nodes], first, done = done + np.arange(len(nodes)), done, done + len(nodes)
        return numbers

    @cached_property
    def _trie(self) -> tuple[np.ndarray, np.ndarray]:
        tables, size = self.arrays[: self.longest], len(self.vocabulary) + FIRST_SYMBOL
        firsts = starts_of([1, *map(len, tables)])
        keys = np.concatenate(
            [[0], *(table + first * size for table, first in zip(tables, firsts, strict=False))]
        )
        return keys, trie.hashed(keys, len(keys))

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
            for table in reversed(self.arrays[:n]):
                number, symbol = divmod(table[number], len(spellings))
                gram.append(spellings[symbol])
            gram[-1] = "^" if symbol == MARK else gram[-1]
            names.append((" " if self.view == "words" else "").join(reversed(gram)))
        return names


@dataclass
class Features(Template):
    """A function that lists an example's features, or maps each to a number or a category."""

    function: FeatureFunction
    scale: float = 1.0

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", type(self.function).__name__).replace("_", " ")

    def count(self, examples: Sequence[Any], grow: bool = False) -> csr_array:
        source = "the examples" if self.function is as_given else f"the template {self.name!r}"
        lengths: list[int] = []
        values: dict[int, list[Any]] = {}  # of the examples that give any

        def listed(features: Any) -> list[Any]:
            if isinstance(features, Mapping):
                values[len(lengths)] = [1 if isinstance(v, str) else v for v in features.values()]
                return [f"{k}={v}" if isinstance(v, str) else k for k, v in features.items()]
            if features is None or np.iterable(features):
                return [features] if isinstance(features, str) else [] if features is None else list(features)
            raise InputError(f"{source} returned {features!r:.40}, not a list or a dict of features")

        def rows() -> Iterator[list[Any]]:
            for features in map(self.function, examples):
                lengths.append(len(row := features if type(features) is list else listed(features)))
                yield row

        names = map(str, chain.from_iterable(rows()))
        columns = self.vocabulary.add(names) if grow else self.vocabulary.look_up(names, len(self.vocabulary))
        if grow and self.function is not as_given and not any(self.vocabulary):
            raise InputError(f"{source} returned no feature for any text")
        numbers = np.ones(len(columns))
        given = np.isin(np.arange(len(lengths)), list(values)).repeat(lengths)
        try:
            numbers[given] = np.fromiter(chain.from_iterable(values.values()), float)
        except TypeError, ValueError:
            raise InputError(f"{source} gave a value that is not a number or a string") from None
        width = len(self.vocabulary)
        counts = _matrix(numbers * self.scale, columns, starts_of(lengths), width + 1)
        counts.sum_duplicates()
        _check_finite(counts, lambda column: repr([*self.vocabulary, "(new)"][column]))
        return counts[:, :width]

    def feature_names(self, columns: Iterable[int]) -> list[str]:
        names = list(self.vocabulary)
        return [names[column] for column in columns]


@dataclass
class Columns(Template):
    """For examples that are already the rows of a matrix. `headings` are a DataFrame's."""

    width: int
    headings: Sequence[str] = ()
    name = "matrix"

    def count(self, matrix: csr_array, grow: bool = False) -> csr_array:
        if (found := matrix.shape[1]) != self.width:
            raise InputError(
                f"X has {found} features, but MaxEnt is expecting {self.width} features as input"
            )
        _check_finite(matrix, lambda column: self.feature_names([column])[0])
        return matrix

    def arrange(self, matrix: csr_array, headings: list[str]) -> csr_array:
        """The columns in their training order, if they have headings and had them then."""
        if not (headings and self.headings) or headings == self.headings:
            return matrix
        if odd := set(headings) ^ set(self.headings):
            raise InputError(f"the columns are not those of the training table; only one has {min(odd)!r}")
        if max(len(headings), self.width) > len(set(headings)):
            raise InputError("columns that share a heading must come in the order of the training table")
        return matrix[:, Numbering(headings).add(self.headings)]

    def feature_names(self, columns: Iterable[int]) -> list[str]:
        return [self.headings[column] if self.headings else f"column {column}" for column in columns]


def as_given(features: Any) -> Any:
    """The template for examples that are their own features."""
    return features


def _matrix(values: np.ndarray, columns: np.ndarray, indptr: np.ndarray, width: int) -> csr_array:
    indptr = indptr.astype(np.int32 if len(values) < 2**31 else np.int64)
    return csr_array((values, columns, indptr), shape=(len(indptr) - 1, width))


def _check_finite(counts: csr_array, describe: Callable[[int], str]) -> None:
    usable = np.abs(counts.data) < LARGEST_VALUE
    if not usable.all():
        entry = usable.argmin()
        row = np.searchsorted(counts.indptr, entry, "right") - 1
        raise InputError(
            f"feature {describe(counts.indices[entry])} of the example at index {row} is "
            f"{counts.data[entry]}; values must not be NaN, and must be under {LARGEST_VALUE:g}"
        )
