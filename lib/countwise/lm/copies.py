"""Finds the text that was pasted in. A model counts every copy, but holds each out with its original.

Held-out text stands for new text. A line that recurs by chance, as in a log, will recur there too, so it is
no copy. A copy is what chance cannot explain: a long passage again, or most lines equally often.
"""

from collections import Counter, defaultdict

import numpy as np

from countwise._support.compiled import jit
from countwise._support.hashing import MIXER, bucket_of, buckets_for

BLOCK = 500  # symbols; a passage that comes again is found if it covers one whole block
OLDEST = np.uint64(pow(MIXER, BLOCK, 2**64)).view(np.int64)  # a symbol's factor as it leaves the hash
ENOUGH_LINES = 100  # different ones; fewer might have equal counts by chance


def originals_of(symbols: np.ndarray, newline: int) -> np.ndarray:
    """For each symbol, the place that it is a copy of, or else its own place. (N,)."""
    originals = np.arange(len(symbols), dtype=np.int32)
    _link_passages(symbols, originals)
    _link_lines(symbols, newline, originals)
    return originals[originals]


def are_original(originals: np.ndarray) -> np.ndarray:
    return originals == np.arange(len(originals), dtype=np.int32)


def with_copies(places: np.ndarray, originals: np.ndarray) -> np.ndarray:
    """A mask (N,) of some original places and all their copies."""
    return np.isin(originals, places, kind="table")


@jit
def _link_passages(symbols: np.ndarray, originals: np.ndarray) -> None:
    """As Rabin and Karp do, look up a rolling hash of the last BLOCK symbols among the earlier blocks."""
    keys = np.zeros(len(symbols) // BLOCK + 1, np.int64)  # block number n ends before place n * BLOCK
    buckets = buckets_for(keys[:1], len(keys))
    key = 0
    for place, symbol in enumerate(symbols):
        key = key * MIXER + symbol
        if place >= BLOCK:
            key -= OLDEST * symbols[place - BLOCK]
        bucket = bucket_of(buckets, keys, key)
        if buckets[bucket]:
            back = place + 1 - buckets[bucket] * BLOCK
            if originals[place] == place:
                _link_match(symbols, originals, place, back)
        elif (place + 1) % BLOCK == 0:
            buckets[bucket] = (place + 1) // BLOCK
            keys[buckets[bucket]] = key


@jit
def _link_match(symbols: np.ndarray, originals: np.ndarray, place: int, back: int) -> None:
    """Link all the symbols around a place that equal those `back` places earlier."""
    while place > back and symbols[place - 1] == symbols[place - 1 - back]:
        place -= 1
    while place < len(symbols) and symbols[place] == symbols[place - back]:
        originals[place] = originals[place - back]
        place += 1


def _link_lines(symbols: np.ndarray, newline: int, originals: np.ndarray) -> None:
    """If most lines come exactly k times, as when copies were sorted or shuffled, link each k of a line."""
    stops = np.flatnonzero(symbols == newline) + 1
    starts = np.append(0, stops)[:-1]
    spans = np.stack([starts, stops], axis=1)[originals[starts] == starts]
    text = symbols.tobytes()
    lines = [text[start:stop] for start, stop in zip(*(spans.T * symbols.itemsize).tolist(), strict=True)]
    counts = Counter(lines)
    if len(counts) < ENOUGH_LINES:
        return
    [(k, with_k)] = Counter(counts.values()).most_common(1)
    if k > 1 and 2 * with_k > len(counts):
        earlier = defaultdict(list)
        for line, (start, stop) in zip(lines, spans, strict=True):
            earlier[line].append(slice(start, stop))
            originals[start:stop] = originals[earlier[line][(len(earlier[line]) - 1) // k * k]]
