"""One set of links from the two directions' links, exactly as fast_align's atools makes it.

All five methods start from the intersection. `grow-diag` adds links of the union that touch a chosen
link (corners too) and give a word its first link. `-final` then adds any that gives a word its first
link, the forward ones first; `-final-and` only those between two unlinked words.
"""

import numpy as np

from countwise._support.arrays import are_among
from countwise._support.compiled import inner, jit
from countwise.alignment import SYMMETRISATIONS
from countwise.alignment.links import Links
from countwise.errors import InputError

UNLINKED_WORDS_NEEDED = {"grow-diag": 3, "grow-diag-final": 1, "grow-diag-final-and": 2}  # 3: never


def symmetrise(forward: Links, reverse: Links, method: str = "grow-diag-final-and") -> Links:
    """Both arguments list the source position first, as the result does."""
    if method not in SYMMETRISATIONS:
        raise InputError(f"no symmetrisation is called {method!r}; choose from {', '.join(SYMMETRISATIONS)}")
    if len(forward) != len(reverse):
        raise InputError(f"the two directions cover {len(forward):,} and {len(reverse):,} pairs")
    keys = forward.keys(), reverse.keys()
    union = Links.from_keys(len(forward), np.concatenate(keys))
    if method == "union":
        return union
    votes = np.array([are_among(union.keys(), direction) for direction in keys])
    chosen = votes.all(axis=0)
    if method != "intersect":
        _grow(union.starts, union.pairs, votes, UNLINKED_WORDS_NEEDED[method], chosen)
    return union.where(chosen)


@jit
def _grow(starts: np.ndarray, pairs: np.ndarray, votes: np.ndarray, needed: int, chosen: np.ndarray) -> None:
    """Mark more of the union's sorted `pairs` (links, 2) as `chosen`. `votes` is (2, links)."""
    for sentence in range(len(starts) - 1):
        rows = range(starts[sentence], starts[sentence + 1])
        grew = True
        while grew:
            grew = False
            for row in rows:
                if not chosen[row]:
                    unlinked, touches = _among_chosen(pairs, chosen, rows, row)
                    chosen[row] = touches and unlinked > 0
                    grew |= chosen[row]
        for direction in votes:
            for row in rows:
                if direction[row] and not chosen[row]:
                    chosen[row] = _among_chosen(pairs, chosen, rows, row)[0] >= needed


@inner
def _among_chosen(pairs: np.ndarray, chosen: np.ndarray, rows: range, row: int) -> tuple[int, bool]:
    """How many of this link's two words have no chosen link, and whether it touches one."""
    source_is_free = target_is_free = True
    touches = False
    for other in rows:
        if chosen[other]:
            down = abs(pairs[other, 0] - pairs[row, 0])
            across = abs(pairs[other, 1] - pairs[row, 1])
            source_is_free &= down > 0
            target_is_free &= across > 0
            touches |= max(down, across) <= 1
    return source_is_free + target_is_free, touches
