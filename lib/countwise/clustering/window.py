"""Greedy merging through a window of classes (Brown et al. 1992), scoring only the pairs that could win.

Each pair keeps a lower bound on its loss Δ, and is scored again only when that is below the best loss
in sight. The merge chosen is still the cheapest, because the bounds survive each change to the table:

- When a word leaves the pool, neighbours are told apart more finely, so no Δ falls.
- When k and l merge, Δ(a, b) falls by at most d(a) + d(b). Here d(a) is a's share of Δ(k, l): the bits
  lost by splitting its neighbours between k and l in the overall ratio, and not in its own.
- A class that is new, or has just grown, gets new bounds.
"""

from typing import Any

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

Merge = tuple[int, int, float]  # the slot kept, the slot emptied and what was lost
LARGE_SHARE = 0.01  # of the loss of a merge


def commoner_first(a: int, b: int, counts: np.ndarray) -> tuple[int, int]:
    """The commoner class keeps its slot, as the rarer has fewer cells to move."""
    return (a, b) if (-counts[a], a) < (-counts[b], b) else (b, a)


class Window:
    """Slots that each hold a class, or nothing.

    The last slot is the pool of all words that have no class. It counts as a neighbour but is never
    merged, so each loss is exact for a real partition of the whole vocabulary.
    """

    def __init__(self, counts: np.ndarray) -> None:
        self.table, self.total = Table.of(counts), int(counts.sum())
        self.open: np.ndarray = self.table.margins.sum(axis=0) > 0
        self.open[-1] = False
        # N Δ(a, b) ≥ marks[a, b] - drift[a] - drift[b], so that a merge need only add d to the drift.
        self.marks, self.drift = np.full(counts.shape, np.inf), np.zeros(len(counts))
        self.floors = np.zeros(len(counts))  # N Δ(a, b) is at or above the floor of a or that of b
        for slot in np.flatnonzero(self.open).tolist():
            self._place(self._lift(slot), slot)

    def admit(self, word: Context, slot: int) -> None:
        """Move a word from the pool to an empty slot."""
        shift(self.table, word, len(self.open) - 1, -1)
        self._place(word, slot)

    def merge_best(self) -> Merge:
        a, b, loss = _cheapest(self.table, self.marks, self.drift, self.floors)
        kept, emptied = commoner_first(a, b, self.table.margins[0])
        self.open[[a, b]] = False
        self.marks[emptied] = self.marks[:, emptied] = self.floors[emptied] = np.inf
        shares = _shares_of_loss(self.table, a, b) * self.open
        self.drift += shares
        # The few classes with a large share get new floors, so that the others need fall only a little.
        large = LARGE_SHARE * shares.sum()
        self.floors -= shares + large
        for slot in np.flatnonzero(shares > large):
            self.floors[slot] = _floor(self.marks, self.drift, slot)
        shift(self.table, self._lift(emptied), kept, 1)
        self._place(self._lift(kept), kept)
        return kept, emptied, max(0.0, loss) / self.total

    def _lift(self, slot: int) -> Context:
        """Take a whole class out of the table."""
        counts = self.table.cells[:, slot].astype(np.int64)
        totals, within, counts[:, slot] = counts.sum(axis=1), int(counts[0, slot]), 0
        words = Context(counts, np.flatnonzero(counts[0] + counts[1]), totals, within)
        shift(self.table, words, slot, -1)
        return words

    def _place(self, words: Context, slot: int) -> None:
        """Put words into an empty slot, and bound its losses afresh."""
        bounds = loss_floors(self.table, words)
        shift(self.table, words, slot, 1)
        bounds[~self.open] = bounds[slot] = np.inf
        self.marks[slot] = self.marks[:, slot] = bounds + self.drift + self.drift[slot]
        self.open[slot], self.floors[slot] = True, bounds.min()


@jit(fastmath={"contract", "reassoc"})
def _merge_loss(table: Table, a: int, b: int, to_beat: float) -> float:
    """N Δ(a, b), as the kernel has it; or just a floor under it, if that is no less than `to_beat`."""
    cells, margins = table
    aa, ab, ba, bb = cells[0, a, a], cells[0, a, b], cells[0, b, a], cells[0, b, b]
    cost, ceiling = gain(aa, ba) + gain(ab, bb) - gain(aa + ab, ba + bb), np.float32(0)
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
        bits_a, bits_b = -np.log2(ratio), -np.log2(1 - ratio)
        for k in range(len(shares)):
            x, y = cells[side, a, k], cells[side, b, k]
            shares[k] += x * bits_a + y * bits_b - gain(x, y)
    return shares


@jit
def _floor(marks: np.ndarray, drift: np.ndarray, a: int) -> float:
    """The least bound in row a, or 0. Positive floats sort as their bits do, and that loop is vectorised."""
    least: Any = np.float64(np.inf).view(np.int64)
    for b in range(len(drift)):
        least = min(least, np.float64(marks[a, b] - drift[a] - drift[b]).view(np.int64))
    return np.int64(max(least, 0)).view(np.float64)


@jit
def _cheapest(table: Table, marks: np.ndarray, drift: np.ndarray, floors: np.ndarray) -> Merge:
    """Score the pairs whose bounds could win, and raise the bounds and floors that are looked at."""
    best, to_beat = (0, 0, np.inf), np.inf
    for row in range(-1, len(floors)):
        a = int(floors.argmin()) if row < 0 else row  # the likeliest row sets a loss to beat
        if row == 0:
            to_beat += 2 * TIE  # but ties go to the earliest pair
        if floors[a] < to_beat:
            floors[a] = _floor(marks, drift, a)
        if floors[a] >= to_beat:
            continue
        for b in range(len(floors)):
            if marks[a, b] - drift[a] - drift[b] < to_beat:
                bound = _merge_loss(table, a, b, to_beat)
                marks[a, b] = marks[b, a] = bound + drift[a] + drift[b]
                if bound < to_beat:
                    best, to_beat = (a, b, bound), bound - TIE
        floors[a] = _floor(marks, drift, a)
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
        window, sides = Window(class_table(pairs, labels, pool + 1)), sides_of(pairs)
        placed = labels[:words]
        for word in progress(range(classes, words), "Merging words"):
            window.admit(context_of(sides, word, labels, pool + 1), free)
            labels[word] = free
            kept, free, _ = window.merge_best()
            placed[placed == free] = kept
    return labels - (labels > free)
