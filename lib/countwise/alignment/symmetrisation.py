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

INTERSECT, GROW, FORWARD, REVERSE = range(-1, 3)  # the stages; the last two are also the directions' votes
BOTH = FORWARD | REVERSE
UNLINKED_WORDS_NEEDED = {"grow-diag": 3, "grow-diag-final": 1, "grow-diag-final-and": 2}  # 3: never


def symmetrise(forward: Links, reverse: Links, method: str = "grow-diag-final-and") -> Links:
    """Both arguments list the source position first, as the result does."""
    if method not in SYMMETRISATIONS:
        raise InputError(f"no symmetrisation is called {method!r}; choose from {', '.join(SYMMETRISATIONS)}")
    if len(forward) != len(reverse):
        raise InputError(f"the two directions cover {len(forward):,} and {len(reverse):,} pairs")
    tagged = np.sort(np.concatenate([forward.keys() << 2 | FORWARD, reverse.keys() << 2 | REVERSE]))
    union = Links.from_keys(len(forward), tagged >> 2)
    if method == "union":
        return union
    votes = np.bitwise_or.reduceat(tagged & BOTH, np.flatnonzero(np.diff(tagged >> 2, prepend=-1)))
    chosen = votes == BOTH
    if method != "intersect":
        _grow(union.starts, union.pairs, votes, UNLINKED_WORDS_NEEDED[method], chosen)
    return union.where(chosen)


@jit
def _grow(starts: np.ndarray, pairs: np.ndarray, votes: np.ndarray, needed: int, chosen: np.ndarray) -> None:
    """Mark more of the union's sorted `pairs` (links, 2) as `chosen`. `votes` name each one's directions."""
    linked_in = np.full((2, 1 << INDEX_BITS), -1)  # the latest sentence in which each position was linked
    for sentence in range(len(starts) - 1):
        first = starts[sentence]
        stop = starts[sentence + 1]
        stage = INTERSECT
        while stage <= REVERSE:
            grew = False
            for row in range(first, stop):
                i = pairs[row, 0]
                j = pairs[row, 1]
                unlinked = (linked_in[0, i] != sentence) + (linked_in[1, j] != sentence)
                if stage == INTERSECT:
                    takes = chosen[row]
                elif stage == GROW:
                    takes = unlinked > 0 and _touches(pairs, chosen, first, stop, row)
                else:
                    takes = votes[row] == stage and unlinked >= needed
                if takes:
                    chosen[row] = grew = True
                    linked_in[0, i] = linked_in[1, j] = sentence
            if stage != GROW or not grew:
                stage += 1


@jit(inline="always")
def _touches(pairs: np.ndarray, chosen: np.ndarray, first: int, stop: int, row: int) -> bool:
    """Whether a chosen link lies beside this one. Only the rows nearby can, as they are sorted."""
    other = row
    while other > first and pairs[other - 1, 0] >= pairs[row, 0] - 1:
        other -= 1
    while other < stop and pairs[other, 0] <= pairs[row, 0] + 1:
        if chosen[other] and abs(pairs[other, 1] - pairs[row, 1]) <= 1:
            return True
        other += 1
    return False
