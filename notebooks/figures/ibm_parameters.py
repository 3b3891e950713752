"""A trained IBM model's tables, in the notation of chapters 6 and 10, for its first direction."""

import numpy as np

from countwise.alignment import IBM1, IBM2, IBM3
from countwise.alignment.classic.batches import diagonal
from countwise.alignment.classic.ibm2 import buckets
from countwise.alignment.classic.pair_table import word_ids


def alignment_prior(model: IBM1, source_length: int, target_length: int) -> np.ndarray:
    """(l + 1, m): P(a_j = i) before any word is seen. The last row is null."""
    across = diagonal(np.arange(target_length), source_length, target_length)
    return model._prior(model.tables[0], source_length, across) * np.ones(target_length)


def displacement_weights(model: IBM2) -> np.ndarray:
    """d, for the buckets in DISPLACEMENTS."""
    return model.tables[0].parameters["d"]


def insertion_probability(model: IBM3) -> float:
    """p1, whether it was given or learned."""
    return model.tables[0].parameters["p1"].item()


def fertility_distribution(model: IBM3, word: str) -> np.ndarray:
    """n(phi | word) for phi from 0 to MAX_FERTILITY."""
    table = model.tables[0]
    return table.parameters["n"][word_ids(table.source_words, [word])[0]]


def distortion_table(model: IBM3, source_length: int, target_length: int) -> np.ndarray:
    """(l, m): d(j | i, l, m)."""
    across = diagonal(np.arange(target_length), source_length, target_length)
    weights = model.tables[0].parameters["distortion"][buckets(source_length)[:, across]]
    return weights / weights.sum(axis=1, keepdims=True)
