"""Looking up many keys in a sorted table."""

import numpy as np

from countwise._support.compiled import jit


@jit
def find(table: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A valid index into the sorted, non-empty `table` for each key, and whether the key is there.

    All the searches take each step together, with no branch, which is several times quicker than numpy's.
    """
    low = np.zeros(len(keys), np.uint64)
    span = np.uint64(len(table))
    while span > 1:
        half = span >> np.uint64(1)
        for e in range(len(keys)):
            low[e] += half * np.uint64(table[low[e] + half] <= keys[e])
        span -= half
    seen = np.empty(len(keys), np.bool_)
    for e in range(len(keys)):
        seen[e] = table[low[e]] == keys[e]
    return low.view(np.int64), seen
