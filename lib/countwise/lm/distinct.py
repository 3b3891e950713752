"""Numbers the different rows of a table: a text's events, or the terms of its n-grams."""

import numpy as np

from countwise._support.compiled import jit
from countwise._support.hashing import MIXER, bucket_of, buckets_for


@jit
def distinct(rows: np.ndarray, which: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The number of each of rows[which], in order of appearance, and each number's first row.

    Rows of integers are told apart by a 64-bit hash.
    """
    keys = np.empty(len(which) + 1, np.int64)
    buckets = buckets_for(keys[:1], 1)
    numbers = np.empty_like(which)
    firsts = np.empty_like(which)
    found = 0
    for e, row in enumerate(which):
        key = 0
        for column in range(rows.shape[1]):
            key = ((key ^ (key >> 29)) + rows[row, column]) * MIXER
        bucket = bucket_of(buckets, keys, key)
        if not buckets[bucket]:
            firsts[found] = row
            found += 1
            buckets[bucket] = found
            keys[found] = key
        numbers[e] = buckets[bucket] - 1
        if 2 * found > len(buckets):  # a table no larger than it must be stays in the cache
            buckets = buckets_for(keys[: found + 1], 2 * found)
    return numbers, firsts[:found]
