"""Finds the lines and passages that a text repeats. Held-out text that has a copy elsewhere tests nothing."""

import warnings
from collections import Counter
from itertools import pairwise

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import jit
from countwise.lm.alphabet import Alphabet

MIXER = 0x2545F4914F6CDD1D  # an odd multiplier, for hashing
SHORTEST_LINE, SHORTEST_COPY, LONG, PASSAGE = 8, 32, 200, 2000  # in symbols; see `find_repeats` for words
BY_CHANCE = 0.02  # of a text; prose has less in repeats that are not LONG, and those are then left alone
FULL = 255
ENOUGH_SENTENCES = 100  # to tell a text that was copied from a toy


def find_repeats(symbols: np.ndarray, history: int, alphabet: Alphabet) -> np.ndarray:
    """0 for each symbol that is new, and a weight of up to FULL for each that is a repeat. (N,).

    A line that recurs is evidence that it will recur again; a file pasted in twice is not. So the weight
    falls with the square of the length, beyond a PASSAGE. A word counts as several characters, except
    in SHORTEST_COPY, which must exceed the span of the hash.
    """
    width = alphabet.width
    spans = [*_lines(symbols, alphabet.newline, SHORTEST_LINE / width), *_copies(symbols, history)]
    starts, stops, units = np.array(spans).T
    weights = np.ceil(FULL / np.maximum(units * width / PASSAGE, 1) ** 2)
    real = ((stops - starts) * width >= LONG) | ((stops - starts).clip(0).sum() > BY_CHANCE * len(symbols))
    repeats = np.zeros(len(symbols), np.uint8)
    for start, stop, weight in zip(starts[real], stops[real], weights[real], strict=True):
        repeats[start:stop] = weight
    return repeats


def one_copy(symbols: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """If most sentences come k times, keep every k-th copy of each."""
    sentences = [symbols[start:stop].tobytes() for start, stop in pairwise(starts_of(lengths).tolist())]
    seen = Counter(sentences)
    copies = int(np.median(list(seen.values())))
    if copies == 1 or len(seen) < ENOUGH_SENTENCES:
        return symbols
    warnings.warn(
        f"most sentences occur {copies} times or more, so {copies} copies count as one", stacklevel=4
    )
    return np.frombuffer(
        b"".join(sentence * -(-count // copies) for sentence, count in seen.items()), symbols.dtype
    )


@jit
def _lines(text: np.ndarray, newline: int, shortest: float) -> list[tuple[int, int, int]]:
    """(start, stop, 0) of each line that has come before."""
    seen, lines, start, key = {0}, [(0, 0, 0)], 0, 0
    for place, symbol in enumerate(text):
        key = (key + symbol + 1) * MIXER
        if symbol == newline:
            if key in seen and place - start >= shortest:
                lines.append((start, place + 1, 0))
            seen.add(key)
            start, key = place + 1, 0
    return lines


@jit
def _copies(text: np.ndarray, history: int) -> list[tuple[int, int, int]]:
    """(start, stop, length of the original) of each copy, less its first symbols, whose histories are new.

    As a compressor does, look up where the last 16 symbols were seen before, and extend that match.
    """
    slots = np.zeros(1 << int(np.log2(len(text) // 4 + 256)), np.int32)
    copies, key, done = [(0, 0, 0)], 0, 0
    for place in range(len(text)):
        key = (key << 4) + text[place] * MIXER
        if (key >> 57) & 7:  # one place in eight is enough, if a copy picks the same ones as its original
            continue
        slot = ((key * MIXER) >> 32) & (len(slots) - 1)
        earlier, slots[slot] = slots[slot], place
        if place < done or not earlier:
            continue
        start, stop, back = place, place, place - earlier
        while start > max(back, done - history) and text[start - 1] == text[start - 1 - back]:
            start -= 1
        while stop < len(text) and text[stop] == text[stop - back]:
            stop += 1
        if stop - start >= SHORTEST_COPY:
            copies.append((start + history, stop, min(stop - start, back)))
            done = stop
    return copies
