"""Checking the examples, labels and weights that a caller hands to a classifier.

Some messages have the wording that scikit-learn's own checks look for.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from countwise.errors import InputError
from countwise.maxent.features.vectorise import USABLE, unusable
from countwise.maxent.features.views import tidy

# The kinds of examples
TEXTS = "texts"
FEATURES = "feature dicts or lists"
MATRIX = "a matrix"
TABLE = "a table"

MOST_CLASSES = 1_000


def check_examples(examples: Any) -> tuple[str, Any, int]:
    """Their kind; the examples as a list, a sparse matrix or a DataFrame; and their number."""
    if hasattr(examples, "columns"):
        return TABLE, examples, len(examples)
    examples = np.asarray(examples) if hasattr(examples, "__array__") else examples
    if issparse(examples) or getattr(examples, "ndim", 0) == 2:
        matrix = as_matrix(examples)
        return MATRIX, matrix, matrix.shape[0]
    if isinstance(examples, str | bytes | Mapping) or not np.iterable(examples):
        raise InputError("give a list of examples; put a single one in brackets")
    examples = list(examples)
    kind = _kind(examples[0]) if examples else TEXTS
    for index, example in enumerate(examples):
        if not kind or _kind(example) != kind:
            raise InputError(
                f"the example at index {index} is {example!r:.40}. "
                "Reshape your data to be all texts, all feature dicts or lists, or all rows of numbers"
            )
    if kind == TEXTS:
        examples = list(map(tidy, examples))
    elif kind == FEATURES:
        examples = [dict(example) if isinstance(example, Mapping) else list(example) for example in examples]
    return kind, as_matrix(examples) if kind == MATRIX else examples, len(examples)


def check_labels(labels: Iterable[Any], examples: int) -> np.ndarray:
    if hasattr(labels, "__array__"):
        column = np.asarray(labels)
        labels = column[:, 0] if column.shape[1:] == (1,) else column
    if isinstance(labels, str | Mapping | set) or not np.iterable(labels):
        raise InputError(f"y should be a 1d array or a list of labels, not {labels!r:.40}")
    labels = list(labels)
    if len(labels) != examples or not examples:
        raise InputError(f"{examples} examples and {len(labels)} labels; give one for each, at least one")
    fractional: Any = float | np.floating
    usable = str if isinstance(labels[0], str) else int | np.integer | np.bool_ | fractional
    for index, label in enumerate(labels):
        if isinstance(label, fractional) and not label.is_integer():
            raise InputError(f"the label at index {index} is {label}, a missing or continuous value")
        if not isinstance(label, usable):
            raise InputError(f"the label at index {index} is {label!r:.40}; use all strings or all numbers")
    return np.array(labels)


def check_weights(weights: Any, examples: int) -> np.ndarray:
    """How many times each example counts."""
    copies = np.ones(examples) if weights is None else np.asarray(weights)
    fits = copies.shape == (examples,) and copies.dtype.kind in "biuf"
    if not fits or len(unusable(copies)) or copies.min() < 0 or not copies.any():
        raise InputError(f"sample_weight must be {examples} finite counts, none negative and not all zero")
    return copies.astype(float)


def number_classes(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each label's index among them."""
    classes, indices = np.unique(labels, return_inverse=True)
    if len(classes) == 1:
        raise InputError(f"every label is {classes[0].item()!r}; a classifier needs more than one class")
    if len(classes) > MOST_CLASSES:
        raise InputError(f"{len(classes):,} different labels; the limit is {MOST_CLASSES:,}")
    return classes, indices


def _kind(example: Any) -> str:
    if isinstance(example, str):
        return TEXTS
    if isinstance(example, list | tuple | np.ndarray) and len(example) and not isinstance(example[0], str):
        return MATRIX
    return FEATURES if isinstance(example, Mapping | list | tuple | set | frozenset | np.ndarray) else ""


def as_matrix(rows: Any) -> csr_array:
    try:
        rows = rows if issparse(rows) else np.asarray(rows)
        if np.iscomplexobj(rows):
            raise TypeError("Complex data not supported")
        matrix = csr_array((rows.reshape(1, -1) if rows.ndim == 1 else rows).astype(float))
    except (TypeError, ValueError) as error:
        raise InputError(
            f"a matrix must hold numbers, in equal rows; give texts as a list or a DataFrame ({error})"
        ) from None
    if not matrix.shape[1]:
        raise InputError(f"0 feature(s) (shape={matrix.shape}) while a minimum of 1 is required.")
    matrix.sum_duplicates()
    for entry in unusable(matrix.data):
        row, column = (axis[entry] for axis in matrix.tocoo().coords)
        raise InputError(f"column {column} of the example at index {row} is {matrix.data[entry]}; {USABLE}")
    return matrix
