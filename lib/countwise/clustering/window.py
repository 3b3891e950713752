"""Greedy merging through a window of classes (Brown et al. 1992), scoring only the pairs that could win.

Each pair keeps a lower bound on its loss Δ, and is scored again only when that is below the best loss
in sight. The merge chosen is still the cheapest, because the bounds survive each change to the table:

- When a word leaves the pool, neighbours are told apart more finely, so no Δ falls.
- When k and l merge, Δ(a, b) falls by at most d(a) + d(b). Here d(a) is a's share of Δ(k, l): the bits
  lost by splitting its neighbours between k and l in the overall ratio, and not in its own.
- A class that is new, or has just grown, gets new bounds.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from countwise._support.compiled import jit
from countwise.clustering.bigrams import class_table
from countwise.clustering.updates import (
    TIE,
    Context,
    Table,
    context_of,
    gain,
    gain_ceiling,
    loss_floors,
    shift,
    sides_of,
)
from countwise.progress import progress

LARGE_SHARE = 0.01  # of the loss of a merge


class Merge(NamedTuple):
    kept: int  # the slot that takes both classes
    emptied: int
    loss: float


class Bounds(NamedTuple):
    """N Δ(a, b) ≥ marks[a, b] - drift[a] - drift[b], so that a merge need only add d to the drift."""

    marks: np.ndarray  # (S, S)
    drift: np.ndarray  # (S,)
    floors: np.ndarray  # (S,): N Δ(a, b) is at or above the floor of a or that of b


def commoner_first(a: int, b: int, counts: np.ndarray) -> tuple[int, int]:
    """The commoner class keeps its slot, as the rarer has fewer cells to move."""
    return (a, b) if (-counts[a], a) < (-counts[b], b) else (b, a)


class Window:
    """Slots that each hold a class, or nothing.

    The last slot is the pool of all words that have no class. It counts as a neighbour but is never
    merged, so each loss is exact for a real partition of the whole vocabulary.
    """

    def __init__(self, counts: np.ndarray) -> None:
        self.table = Table.of(counts)
        self.total = int(counts.sum())
        self.open: np.ndarray = self.table.margins.sum(axis=0) > 0
        self.open[-1] = False
        self.bounds = Bounds(np.full(counts.shape, np.inf), np.zeros(len(counts)), np.zeros(len(counts)))
        for slot in np.flatnonzero(self.open).tolist():
            self._place(self._lift(slot), slot)

    def admit(self, word: Context, slot: int) -> None:
        """Move a word from the pool to an empty slot."""
        shift(self.table, word, len(self.open) - 1, -1)
        self._place(word, slot)

    def merge_best(self) -> Merge:
        a, b, loss = _cheapest(self.table, self.bounds)
        kept, emptied = commoner_first(a, b, self.table.margins[0])
        self.open[[a, b]] = False
        self._lower_bounds(_shares_of_loss(self.table, a, b) * self.open, emptied)
        shift(self.table, self._lift(emptied), kept, 1)
        self._place(self._lift(kept), kept)
        return Merge(kept, emptied, max(0.0, loss) / self.total)

    def _lower_bounds(self, shares: np.ndarray, emptied: int) -> None:
        """Allow for a merge, which takes at most d(a) + d(b) from the loss of each other pair."""
        marks, drift, floors = self.bounds
        marks[emptied] = marks[:, emptied] = floors[emptied] = np.inf
        drift += shares
        # The few classes with a large share get new floors, so that the others need fall only a little.
        large = LARGE_SHARE * shares.sum()
        floors -= shares + large
        for slot in np.flatnonzero(shares > large):
            _renew_floor(self.bounds, slot)

    def _lift(self, slot: int) -> Context:
        """Take a whole class out of the table."""
        counts = self.table.cells[:, slot].astype(np.int64)
        totals = counts.sum(axis=1)
        within = int(counts[0, slot])
        counts[:, slot] = 0
        words = Context(counts, np.flatnonzero(counts[0] + counts[1]), totals, within)
        shift(self.table, words, slot, -1)
        return words

    def _place(self, words: Context, slot: int) -> None:
        """Put words into an empty slot, and bound its losses afresh."""
        marks, drift, floors = self.bounds
        least = loss_floors(self.table, words)
        least[~self.open] = least[slot] = np.inf
        marks[slot] = marks[:, slot] = least + drift + drift[slot]
        floors[slot] = least.min()
        shift(self.table, words, slot, 1)
        self.open[slot] = True


@jit(fastmath={"contract", "reassoc"})
def _merge_loss(table: Table, a: int, b: int, to_beat: float) -> float:
    """N Δ(a, b), as the kernel has it; or just a floor under it, if that is no less than `to_beat`."""
    cells, margins = table
    aa = cells[0, a, a]
    ab = cells[0, a, b]
    ba = cells[0, b, a]
    bb = cells[0, b, b]
    cost = gain(aa, ba) + gain(ab, bb) - gain(aa + ab, ba + bb)
    ceiling = np.float32(0)  # over the refund for pooling cells
    for side in range(2):
        cost += gain(margins[side, a], margins[side, b])
        for k in range(margins.shape[1]):
            ceiling += gain_ceiling(cells[side, a, k], cells[side, b, k])
    if cost - ceiling >= to_beat:
        return cost - ceiling
    for side in range(2):
        for k in range(margins.shape[1]):
            cost -= gain(cells[side, a, k], cells[side, b, k])
    return cost


@jit
def _shares_of_loss(table: Table, a: int, b: int) -> np.ndarray:
    """(S,): N d for each class, when a and b merge."""
    cells, margins = table
    shares = np.zeros(margins.shape[1])
    for side in range(2):
        ratio = (margins[side, a] + 1) / (margins[side, a] + margins[side, b] + 2)  # any will do but 0 or 1
        bits_a = -np.log2(ratio)
        bits_b = -np.log2(1 - ratio)
        for k in range(len(shares)):
            x = cells[side, a, k]
            y = cells[side, b, k]
            shares[k] += x * bits_a + y * bits_b - gain(x, y)
    return shares


@jit(inline="always")
def _bound(bounds: Bounds, a: int, b: int) -> float:
    return bounds.marks[a, b] - bounds.drift[a] - bounds.drift[b]


@jit(fastmath={"nnan", "nsz"})  # which lets the compiler vectorise a minimum
def _renew_floor(bounds: Bounds, a: int) -> float:
    """Set a's floor to the least bound in its row."""
    least = np.inf
    for b in range(len(bounds.floors)):
        bound = _bound(bounds, a, b)
        least = bound if bound < least else least
    bounds.floors[a] = least
    return least


@jit
def _cheapest(table: Table, bounds: Bounds) -> Merge:
    """The pair with the least loss. Of pairs that tie, it is the earliest."""
    none_yet = Merge(0, 0, np.inf)
    likely = _cheaper_in_row(table, bounds, bounds.floors.argmin(), none_yet)
    # That loss rules out most rows unread. It is raised a little, so that an earlier pair can tie with it.
    best = Merge(likely.kept, likely.emptied, likely.loss + 2 * TIE)
    for a in range(len(bounds.floors)):
        if bounds.floors[a] < best.loss - TIE and _renew_floor(bounds, a) < best.loss - TIE:
            best = _cheaper_in_row(table, bounds, a, best)
    return best


@jit
def _cheaper_in_row(table: Table, bounds: Bounds, a: int, best: Merge) -> Merge:
    """The cheaper of `best` and the merges of a. Each pair that is scored gets a closer bound."""
    for b in range(len(bounds.floors)):
        to_beat = best.loss - TIE
        if _bound(bounds, a, b) < to_beat:
            loss = _merge_loss(table, a, b, to_beat)
            bounds.marks[a, b] = bounds.marks[b, a] = loss + bounds.drift[a] + bounds.drift[b]
            if loss < to_beat:
                best = Merge(a, b, loss)
    _renew_floor(bounds, a)
    return best


def merge_through_window(pairs: sparse.csr_array, classes: int, words: int) -> np.ndarray:
    """Each word's class (V,), after the commonest `words` have entered the window one at a time.

    The window holds one class too many, so each entry is followed by a merge. Later words are left
    in the pool, whose label is `classes`.
    """
    pool = classes + 1
    labels = np.arange(pairs.shape[0])
    labels[classes:] = pool
    free = classes
    if words > classes:
        window = Window(class_table(pairs, labels, pool + 1))
        sides = sides_of(pairs)
        placed = labels[:words]
        for word in progress(range(classes, words), "Merging words"):
            window.admit(context_of(sides, word, labels, pool + 1), free)
            labels[word] = free
            kept, free, _ = window.merge_best()
            placed[placed == free] = kept
    return labels - (labels > free)
