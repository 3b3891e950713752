"""Templates that turn examples into sparse counts, (examples, features).

`count(examples, grow=True)` learns which features there are; later calls ignore features not seen then.
A template's `scale` multiplies its counts, which is the same as giving it a sigma `scale` times as wide.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from countwise._support.symbols import Numbering
from countwise.errors import InputError

type Table = dict[Any, Any]  # examples by column: a list for each heading, or a sparse matrix
FeatureFunction = Callable[[Any], Iterable[str] | Mapping[str, Any]]

LARGEST_VALUE = 1e30
USABLE = f"values must not be NaN, and must be under {LARGEST_VALUE:g}"


@dataclass
class Template:
    """Holds what a template learns. A classifier fits a copy, so one template can serve many."""

    # The column of a table that it reads. None is the example itself.
    heading: str | None = field(default=None, kw_only=True, repr=False)
    vocabulary: Numbering = field(default_factory=Numbering, init=False, repr=False, compare=False)
    arrays: list[np.ndarray] = field(default_factory=list, init=False, repr=False, compare=False)

    def cells(self, table: Table) -> Any:
        """What it reads of these examples."""
        return table[self.heading]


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
        names: list[Any] = []
        values: dict[int, Any] = {}  # by place in `names`; the others are 1
        row_starts = [0]
        for features in map(self.function, examples):
            if isinstance(features, list):  # first, as the other tests take longer than most templates
                names += features
            elif isinstance(features, Mapping):
                for name, value in features.items():
                    values[len(names)] = 1 if isinstance(value, str) else value
                    names.append(f"{name}={value}" if isinstance(value, str) else name)
            elif np.iterable(features):
                names += [features] if isinstance(features, str) and features else features
            elif features is not None:
                raise InputError(f"{source} returned {features!r:.40}, not a list or a dict of features")
            row_starts.append(len(names))
        if grow and not names:
            raise InputError(f"{source} gave no feature")

        numbers = np.ones(len(names))
        try:
            numbers[list(values)] = np.fromiter(values.values(), float)
        except TypeError, ValueError:
            raise InputError(f"{source} gave a value that is not a number or a string") from None
        for entry in unusable(numbers):
            example = examples[bisect(row_starts, entry) - 1]
            raise InputError(f"feature {names[entry]!r} of {example!r:.60} is {values[entry]}; {USABLE}")

        known = self.vocabulary
        columns = known.add(map(str, names)) if grow else known.look_up(map(str, names), unknown=len(known))
        counts = sparse_rows(numbers * self.scale, columns, np.array(row_starts), len(known) + 1)
        counts.sum_duplicates()
        return counts[:, : len(known)]

    def feature_names(self, columns: Iterable[int]) -> list[str]:
        names = list(self.vocabulary)
        return [names[column] for column in columns]


@dataclass
class Columns(Template):
    """For examples that are already the rows of a matrix."""

    width: int
    name = "matrix"

    def count(self, matrix: csr_array, grow: bool = False) -> csr_array:
        check_width(matrix, self.width)
        return matrix

    def feature_names(self, columns: Iterable[int]) -> list[str]:
        return [f"column {column}" for column in columns]


def as_given(features: Any) -> Any:
    """The template for examples that are their own features."""
    return features


def sparse_rows(values: np.ndarray, columns: np.ndarray, row_starts: np.ndarray, width: int) -> csr_array:
    row_starts = row_starts.astype(np.int32 if len(values) < 2**31 else np.int64)
    return csr_array((values, columns, row_starts), shape=(len(row_starts) - 1, width))


def row_lengths(counts: csr_array) -> np.ndarray:
    """|x| for each row x. scipy's own `norm` would first sort every row."""
    squares = csr_array((counts.data**2, counts.indices, counts.indptr), counts.shape)
    return np.sqrt(squares @ np.ones(counts.shape[1], counts.dtype))


def unusable(values: np.ndarray) -> np.ndarray:
    """The places of those that are NaN or too large."""
    return np.flatnonzero(~(np.abs(values) < LARGEST_VALUE))


def check_width(matrix: csr_array, width: int) -> None:
    if matrix.shape[1] != width:
        raise InputError(
            f"X has {matrix.shape[1]} features, but MaxEnt is expecting {width} features as input"
        )
