"""The library's one hash table, for compiled code. It numbers 64-bit keys from 1.

    keys[n]       the key that has number n; keys[0] is unused
    buckets[b]    a key's number, or 0 if the bucket is empty

A key lies in the first bucket, from its hashed place onwards, that is empty or its own. To add one:

    bucket = bucket_of(buckets, keys, key)
    if not buckets[bucket]:
        buckets[bucket] = size
        keys[size] = key
        size += 1
"""

import numpy as np

from countwise._support.compiled import jit

MIXER = 0x2545F4914F6CDD1D  # odd, so multiplying by it loses nothing and stirs every bit into the high ones


@jit
def buckets_for(keys: np.ndarray, room: int) -> np.ndarray:
    """The buckets of these keys, so many that `room` keys would fill at most half."""
    size = 2
    while size < 2 * room:
        size *= 2
    buckets = np.zeros(size, np.uint32)
    for number in range(1, len(keys)):
        buckets[bucket_of(buckets, keys, keys[number])] = number
    return buckets


@jit(inline="always")
def bucket_of(buckets: np.ndarray, keys: np.ndarray, key: int) -> np.uint64:
    """Where the key's number is, or would go. Unsigned, to spare numba's test for a negative index."""
    last = len(buckets) - 1
    bucket = np.uint64((key * MIXER >> 30) & last)
    while buckets[bucket] and keys[buckets[bucket]] != key:
        bucket = np.uint64((np.int64(bucket) + 1) & last)
    return bucket
