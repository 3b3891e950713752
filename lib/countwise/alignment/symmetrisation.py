"""One set of links from the two directions' links, exactly as fast_align's atools makes it.

All five methods start from the intersection. `grow-diag` adds links of the union that touch a chosen
link (corners too) and give a word its first link. `-final` then adds any that gives a word its first
link, the forward ones first; `-final-and` only those between two unlinked words.
"""

import numpy as np

from countwise._support.compiled import jit
from countwise.alignment import SYMMETRISATIONS
from countwise.alignment.links import INDEX_BITS, Links
from countwise.errors import InputError

FORWARD, REVERSE, BOTH = 1, 2, 3
UNLINKED_WORDS_NEEDED = {"grow-diag": 3, "grow-diag-final": 1, "grow-diag-final-and": 2}  # 3: never


def symmetrise(forward: Links, reverse: Links, method: str = "grow-diag-final-and") -> Links:
    """Both arguments list the source position first, as the result does."""
    if method not in SYMMETRISATIONS:
        raise InputError(f"no symmetrisation is called {method!r}; choose from {', '.join(SYMMETRISATIONS)}")
    if len(forward) != len(reverse):
        raise InputError(f"the two directions cover {len(forward):,} and {len(reverse):,} pairs")
    tagged = np.sort(np.concatenate([forward.keys() * 4 + FORWARD, reverse.keys() * 4 + REVERSE]))
    firsts = np.flatnonzero(np.diff(tagged >> 2, prepend=-1))
    keys, votes = tagged[firsts] >> 2, np.bitwise_or.reduceat(tagged & BOTH, firsts)
    starts = np.searchsorted(keys, np.arange(len(forward) + 1) << 2 * INDEX_BITS)
    union = Links(starts, np.column_stack([keys >> INDEX_BITS, keys]) & ((1 << INDEX_BITS) - 1))
    if method == "union":
        return union
    chosen = votes == BOTH
    if method != "intersect":
        _grow(union.starts, union.pairs, votes, UNLINKED_WORDS_NEEDED[method], chosen)
    return union.where(chosen)


@jit
def _grow(starts: np.ndarray, pairs: np.ndarray, votes: np.ndarray, needed: int, chosen: np.ndarray) -> None:
    """Mark more of the union's sorted `pairs` (links, 2) as `chosen`."""
    longest = pairs.max() + 1 if len(pairs) else 0
    linked = np.zeros((2, longest), np.int64)  # a word is linked while it holds its sentence's mark
    for sentence in range(len(starts) - 1):
        first, stop, mark = starts[sentence], starts[sentence + 1], sentence + 1
        for row in range(first, stop):
            if chosen[row]:
                linked[0, pairs[row, 0]] = linked[1, pairs[row, 1]] = mark
        stage = 0  # growing until nothing is added, then FORWARD, then REVERSE
        while stage <= REVERSE:
            grew = False
            for row in range(first, stop):
                i, j = pairs[row, 0], pairs[row, 1]
                unlinked = int(linked[0, i] != mark) + int(linked[1, j] != mark)
                if unlinked == 0:
                    continue
                if stage == 0:
                    other = row
                    while other > first and pairs[other - 1, 0] >= i - 1:
                        other -= 1
                    while other < stop and pairs[other, 0] <= i + 1 and not chosen[row]:
                        chosen[row] = chosen[other] and abs(pairs[other, 1] - j) <= 1
                        other += 1
                else:
                    chosen[row] = votes[row] == stage and unlinked >= needed
                if chosen[row]:
                    linked[0, i] = linked[1, j] = mark
                    grew = True
            if stage > 0 or not grew:
                stage += 1
