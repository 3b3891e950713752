"""Refining classes by exchange: each word in turn moves to the class that suits it best."""

import numpy as np
from scipy import sparse

from countwise.clustering.bigrams import class_table
from countwise.clustering.information import mutual_information
from countwise.clustering.updates import exchange_pass, known_xlogx
from countwise.progress import progress

TOLERANCE = 2e-4  # stop once a pass adds less than this share of the mutual information


def exchange(
    pairs: sparse.csr_array, labels: np.ndarray, classes: int, words: int, passes: int
) -> list[float]:
    """Improve the first `words` labels in place. Returns I before and after each pass."""
    table = class_table(pairs, labels, classes + 1)
    sides = [(side.indptr, side.indices, side.data) for side in (pairs, pairs.T.tocsr())]
    state = table, table.T.copy(), table.sum(axis=1), table.sum(axis=0), known_xlogx(table.sum())
    history = [mutual_information(table)]
    for done in progress(range(passes), "Exchanging words"):
        exchange_pass(*sides, words, labels, *state)
        history.append(mutual_information(table))
        # The first pass also empties the pool, which may cost information.
        if done and history[-1] - history[-2] <= TOLERANCE * history[-1]:
            break
    return history
