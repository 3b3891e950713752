"""A second opinion from the counted features: multinomial naive Bayes.

With c_ky the sum of feature k over class y's examples, and K features in all, the class produces feature k
with probability (c_ky + α) / (Σ_k c_ky + α K). The logarithm of that is a weight like MaxEnt's own, so the
two models add up to one table.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from countwise.maxent.features.vectorise import Template

SMOOTHING = 0.002  # α, as a share of a row's length


@dataclass
class NaiveBayes(Template):
    """Blends naive Bayes into the weights of the counted templates, as far as held-out rows favour it."""

    name = "naive Bayes"


def naive_bayes(merged: csr_array, sizes: np.ndarray, observed: np.ndarray, row_length: float) -> np.ndarray:
    """The weights (groups, classes), from a matrix whose identical columns are merged. Unseen ones get 0."""
    by_class = csr_array(observed.T, dtype=merged.dtype) @ merged
    counts = by_class.astype(np.float32, copy=False).T.toarray(order="C")
    counts[merged.indices[merged.data < 0]] = 0  # a column with negative values is no count
    counts /= np.sqrt(sizes, dtype=np.float32)[:, None]
    seen = counts.any(axis=1)
    counts += SMOOTHING * row_length
    counts /= np.maximum((sizes * seen).astype(np.float32) @ counts, np.finfo(np.float32).tiny)
    weights = np.log(counts, out=counts)
    weights -= weights.mean(axis=1, keepdims=True)  # which changes no probability
    weights[~seen] = 0
    return weights
