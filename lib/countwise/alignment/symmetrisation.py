"""One set of links from the two directions' links, exactly as fast_align's atools makes it.

All five methods start from the intersection. `grow-diag` adds links of the union that touch a chosen
link (corners too) and give a word its first link. `-final` then adds any that gives a word its first
link, the forward ones first; `-final-and` only those between two unlinked words.
"""

import numpy as np

from countwise._support.compiled import inner, jit
from countwise.alignment.links import INDEX_BITS, Links
from countwise.errors import InputError

INTERSECT, GROW, FORWARD, REVERSE = range(-1, 3)  # the stages; the last two are also the directions' votes
CHOSEN = FORWARD | REVERSE  # a link that is taken gets both votes
NEVER = 3
# For each method: whether it grows, and how many of a link's words must be unlinked for the final stages.
METHODS = {
    "intersect": (False, NEVER),
    "union": (False, 0),
    "grow-diag": (True, NEVER),
    "grow-diag-final": (True, 1),
    "grow-diag-final-and": (True, 2),
}
COLUMN = 4
ROW = COLUMN << INDEX_BITS  # a link of the union is i · ROW + j · COLUMN + its votes


def symmetrise(forward: Links, reverse: Links, method: str = "grow-diag-final-and") -> Links:
    """Both arguments list the source position first, as the result does."""
    if method not in METHODS:
        raise InputError(f"no symmetrisation is called {method!r}; choose from {', '.join(METHODS)}")
    if len(forward) != len(reverse):
        raise InputError(f"the two directions cover {len(forward):,} and {len(reverse):,} pairs")
    starts = np.zeros_like(forward.starts)
    pairs = np.empty((len(forward.pairs) + len(reverse.pairs), 2), np.int32)
    union = np.empty(len(pairs), int)
    _join(
        forward.starts, forward.pairs, reverse.starts, reverse.pairs, *METHODS[method], union, starts, pairs
    )
    return Links(starts, pairs[: starts[-1]])


@jit
def _join(
    forward_starts: np.ndarray,
    forward: np.ndarray,
    reverse_starts: np.ndarray,
    reverse: np.ndarray,
    grows: bool,
    needed: int,
    union: np.ndarray,
    starts: np.ndarray,
    pairs: np.ndarray,
) -> None:
    """Fill `starts` and `pairs`. `union` is room for one sentence's links."""
    linked_in = np.full((2, 1 << INDEX_BITS), -1)  # the latest sentence in which each position was linked
    count = 0
    for sentence in range(len(starts) - 1):
        size = _vote(union, 0, forward[forward_starts[sentence] : forward_starts[sentence + 1]], FORWARD)
        size = _vote(union, size, reverse[reverse_starts[sentence] : reverse_starts[sentence + 1]], REVERSE)
        stage = INTERSECT
        while stage <= REVERSE:
            grew = False
            for row in range(size):
                i, j, votes = _unpacked(union[row])
                unlinked = (linked_in[0, i] != sentence) + (linked_in[1, j] != sentence)
                if stage == INTERSECT:
                    takes = votes == CHOSEN
                elif stage == GROW:
                    takes = grows and unlinked > 0 and _touches(union[:size], row)
                else:
                    takes = votes == stage and unlinked >= needed
                if takes:
                    union[row] |= CHOSEN
                    grew = True
                    linked_in[0, i] = linked_in[1, j] = sentence
            if stage != GROW or not grew:
                stage += 1
        for link in union[:size]:
            pairs[count, 0], pairs[count, 1], votes = _unpacked(link)
            count += votes == CHOSEN
        starts[sentence + 1] = count


@inner
def _vote(union: np.ndarray, size: int, links: np.ndarray, vote: int) -> int:
    """Add one direction's links to the first `size` of `union`, which stay sorted. Returns the new size."""
    at = 0
    for k in range(len(links)):
        link = links[k, 0] * ROW + links[k, 1] * COLUMN
        while at < size and union[at] < link:
            at += 1
        while at and union[at - 1] >= link:
            at -= 1
        if at == size or union[at] > link + CHOSEN:
            for row in range(size, at, -1):
                union[row] = union[row - 1]
            union[at] = link
            size += 1
        union[at] |= vote
    return size


@inner
def _touches(union: np.ndarray, row: int) -> bool:
    """Whether a chosen link lies beside this one. Only the rows nearby can, as they are sorted."""
    i, j, _ = _unpacked(union[row])
    while row > 0 and union[row - 1] >= (i - 1) * ROW:
        row -= 1
    for link in union[row:]:
        other_i, other_j, votes = _unpacked(link)
        if other_i > i + 1:
            break
        if votes == CHOSEN and abs(other_j - j) <= 1:
            return True
    return False


@inner
def _unpacked(link: int) -> tuple[int, int, int]:
    return link // ROW, link % ROW // COLUMN, link % COLUMN
