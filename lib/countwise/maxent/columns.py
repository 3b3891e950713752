"""Examples as named columns, each of one type, and the templates that read them.

Strings go through the text templates, categories are one-hot, and numbers are standardised. Examples that are
no table are one column with the heading None. So are those keys of dicts that make no column of their own.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse
lazy import pandas as pd

from countwise.errors import InputError
from countwise.maxent.examples import FEATURES, MATRIX, TABLE, TEXTS, as_matrix
from countwise.maxent.features.templates import Suitable
from countwise.maxent.features.vectorise import (
    LARGEST_VALUE,
    Columns,
    FeatureFunction,
    Features,
    Table,
    Template,
    as_given,
    check_width,
)
from countwise.maxent.features.views import tidy

CATEGORIES = "categories"
NUMBERS = "numbers"
SCALE_BESIDE_TEXT = 4.0  # a number or a category is one feature, where a text is dozens

type Types = dict[Any, str]  # of the columns, by heading


@dataclass
class Numbers(Template):
    """(x - mean) * scale, or 0 where x is missing. If training met `gaps`, a second feature marks them."""

    mean: float = 0.0
    scale: float = 1.0
    gaps: bool = False
    name = "number"

    def count(self, numbers: Sequence[float], grow: bool = False) -> csr_array:
        values = (np.array(numbers) - self.mean) * self.scale
        return csr_array(np.column_stack([np.nan_to_num(values), np.isnan(values)][: 1 + self.gaps]))

    def feature_names(self, columns: Iterable[int]) -> list[str]:
        return ["missing" if column else "value" for column in columns]


def category(value: Any) -> list[str]:
    """1 and 1.0 are one category, since a missing value makes pandas turn a column's integers to floats."""
    whole = isinstance(value, float) and value.is_integer()
    return ["missing" if value is None else str(int(value) if whole else value)]


def column_types(kind: str, examples: Any) -> Types:
    """A DataFrame's, by its dtypes. A key of dicts is a column if it holds strings, or measures them all."""
    if kind == TABLE:
        return {heading: _type_of(cells) for heading, cells in _by_heading(examples).items()}
    if not _are_records(kind, examples):
        return {None: kind}
    by_key = defaultdict(list)
    for record in examples:
        for key, value in record.items():
            by_key[str(key)].append(value)
    types: Types = {}
    for key, cells in by_key.items():
        measured = len(cells) == len(examples) and not all(map(_is_flag, cells))
        if measured or _type_of(cells) == TEXTS:
            types[key] = _type_of(cells)
        else:
            types[None] = FEATURES
    return types or {None: FEATURES}


def kind_of(types: Types) -> str:
    return types[None] if list(types) == [None] else TABLE


def as_table(kind: str, examples: Any, types: Types) -> Table:
    """The examples in the columns that the classifier has, with every cell read as its column's type."""
    trained_on = kind_of(types)
    if (trained_on, kind) == (MATRIX, TABLE):
        return {None: as_matrix(examples)}
    if trained_on == kind != TABLE:
        return {None: examples}
    if trained_on == TABLE and _are_records(kind, examples):
        records = [{str(key): value for key, value in record.items()} for record in examples]
        given = {heading: [record.pop(heading, None) for record in records] for heading in types}
        given[None] = records
    elif (trained_on, kind) == (TABLE, MATRIX):
        check_width(examples, len(types))
        given = dict(zip(types, examples.toarray().T, strict=True))
    elif trained_on == kind:
        given = {None: [{}] * len(examples)} | _by_heading(examples)
        if odd := (given.keys() ^ types.keys()) - {None}:
            raise InputError(f"the columns are not those of the training table; only one has {min(odd)!r}")
    else:
        raise InputError(f"this classifier was trained on {trained_on}, and was given {kind}")
    return {heading: _read(heading, given[heading], wanted) for heading, wanted in types.items()}


def take(table: Table, rows: np.ndarray) -> Table:
    return {
        heading: cells[rows] if issparse(cells) else [cells[row] for row in rows.tolist()]
        for heading, cells in table.items()
    }


def fingerprints(table: Table) -> Any:
    """Something short for each row, which only its copies share."""
    if issparse(table.get(None)):
        return table[None] @ np.random.default_rng(0).standard_normal(table[None].shape[1])
    rows = map(ascii, zip(*table.values(), strict=True))
    return np.array([hashlib.blake2b(row.encode(), digest_size=8).hexdigest() for row in rows])


def templates_for(
    table: Table, types: Types, for_texts: Sequence[Template | FeatureFunction], observed: np.ndarray
) -> Iterator[Template]:
    """Fresh templates for every column. `observed` (rows, classes) says how often each row occurs."""
    scale = SCALE_BESIDE_TEXT if TEXTS in types.values() else 1.0
    for heading, cells in table.items():
        chosen: list[Any] = []
        if types[heading] == TEXTS:
            for template in for_texts:
                chosen += template.chosen(cells, observed.shape[1]) if template == Suitable() else [template]
        elif types[heading] == NUMBERS:
            chosen = [_standardiser(np.array(cells), observed.sum(axis=1), scale)]
        elif types[heading] == MATRIX:
            chosen = [Columns(cells.shape[1])]
        else:
            chosen = [Features(category if types[heading] == CATEGORIES else as_given, scale)]
        yield from (replace(t if isinstance(t, Template) else Features(t), heading=heading) for t in chosen)


def _standardiser(numbers: np.ndarray, copies: np.ndarray, scale: float) -> Numbers:
    """Flags of 0 and 1 stay as they are: a rare one would otherwise become huge."""
    present = ~np.isnan(numbers)
    template = Numbers(scale=scale, gaps=not present.all())
    numbers = numbers[present]
    if not np.isin(numbers, (0, 1)).all():
        template.mean = np.average(numbers, weights=copies[present])
        if np.ptp(numbers):
            template.scale /= np.sqrt(np.average((numbers - template.mean) ** 2, weights=copies[present]))
    return template


def _is_flag(cell: Any) -> bool:
    return np.isscalar(cell) and cell in (0, 1)


def _are_records(kind: str, examples: Any) -> bool:
    return kind == FEATURES and all(isinstance(example, Mapping) for example in examples)


def _by_heading(frame: Any) -> Table:
    columns: Table = {str(heading): frame[heading] for heading in frame.columns}
    if not 0 < len(columns) == len(frame.columns):
        raise InputError("a table needs at least one column, and no two may share a heading")
    return columns


def _type_of(cells: Any) -> str:
    if str(getattr(cells, "dtype", "")).lower().startswith("categor"):
        return CATEGORIES
    return TEXTS if any(isinstance(cell, str) for cell in cells) else NUMBERS


def _read(heading: str | None, cells: Any, wanted: str) -> list[Any]:
    cells = np.fromiter(cells, object)
    cells[pd.isna(cells)] = "" if wanted == TEXTS else None
    if wanted == TEXTS:
        return [tidy(str(cell)) for cell in cells]
    if wanted == NUMBERS:
        try:
            cells = cells.astype(float)
            if (np.abs(cells) >= LARGEST_VALUE).any():
                raise ValueError(f"it has {np.nanmax(np.abs(cells))}")
        except (TypeError, ValueError) as error:
            raise InputError(f"column {heading!r} must hold finite numbers ({error})") from None
    return cells.tolist()
