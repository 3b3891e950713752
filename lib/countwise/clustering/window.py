"""Greedy merging, with the loss of every possible merge kept current (Brown et al. 1992)."""

import numpy as np
from scipy import sparse

from countwise.clustering.bigrams import class_table
from countwise.clustering.information import pair_cost, shared_context
from countwise.clustering.updates import add_to_column, known_xlogx
from countwise.progress import progress


class Window:
    """Slots that each hold a class, or nothing.

    The last slot is the pool of all words that have no class. It counts as a neighbour but is never
    merged, so each loss is exact for a real partition of the whole vocabulary.
    """

    def __init__(self, table: np.ndarray) -> None:
        self.table, self.flipped = table.copy(), table.T.copy()
        self.left, self.right = table.sum(axis=1), table.sum(axis=0)
        self.total = int(table.sum())
        self.known = known_xlogx(self.total)
        self.shared = shared_context(table)
        self.cost = np.empty(table.shape)
        self._price(np.arange(len(table)))

    def losses(self) -> np.ndarray:
        """N times `merge_losses`; infinite for the pool and for empty slots."""
        return self.cost - self.shared

    def merge_best(self) -> tuple[int, int, float]:
        """Make the cheapest merge. Returns the slot kept, the slot emptied and the bits lost."""
        losses = self.losses()
        kept, emptied = sorted(divmod(int(losses.argmin()), len(losses)))
        if self.left[kept] < self.left[emptied]:  # the rarer class has fewer cells to move
            kept, emptied = emptied, kept
        self.move(emptied, kept, self.table[emptied], self.flipped[emptied], self.table[emptied, emptied])
        return kept, emptied, max(0.0, losses[kept, emptied] / self.total)

    def move(self, source: int, target: int, after: np.ndarray, before: np.ndarray, within: int) -> None:
        """Move some words from one slot to another.

        `after` and `before` count their neighbours by present slot; `within` of those pairs have a
        moving word on both sides.
        """
        after, before = after.copy(), before.copy()
        after[source] -= within  # columns move first, so these pairs will already end in the target
        after[target] += within
        for table, flipped, margin, counts in (
            (self.table, self.flipped, self.right, before),
            (self.flipped, self.table, self.left, after),
        ):
            for slot, change in ((source, -counts), (target, counts)):
                add_to_column(table, flipped, self.shared, slot, change, self.known)
                margin[slot] += change.sum()
        self._price(np.array([source, target]))

    def _price(self, slots: np.ndarray) -> None:
        closed = self.left + self.right == 0
        closed[-1] = True
        cost = pair_cost(self.table, self.left, self.right, slots)
        cost[closed[slots, None] | closed] = np.inf
        self.cost[slots], self.cost[:, slots] = cost, cost.T
        self.cost[slots, slots] = np.inf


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
        following, preceding = pairs[:words], pairs[:, :words].T.tocsr()
        repeats = pairs.diagonal()
        for word in progress(range(classes, words), "Merging words"):
            after, before = (_by_class(side, word, labels, pool + 1) for side in (following, preceding))
            window.move(pool, free, after, before, repeats[word])
            labels[word] = free
            kept, free, _ = window.merge_best()
            placed = labels[:words]
            placed[placed == free] = kept
    return labels - (labels > free)


def merge_to_one(table: np.ndarray) -> np.ndarray:
    """The hierarchy over the C classes of a (C + 1, C + 1) table that ends with the pool.

    Row t of the (C - 1, 4) result makes node C + t, as in scipy's linkage: its two children, the bits
    lost so far, and the classes below it. The commoner child comes first.
    """
    classes = len(table) - 1
    window = Window(table)
    nodes, sizes = list(range(classes)), [1] * classes
    linkage = np.zeros((classes - 1, 4))
    lost = 0.0
    for step in progress(range(classes - 1), "Merging classes"):
        kept, emptied, loss = window.merge_best()
        lost += loss
        sizes[kept] += sizes[emptied]
        linkage[step] = nodes[kept], nodes[emptied], lost, sizes[kept]
        nodes[kept] = classes + step
    return linkage


def _by_class(pairs: sparse.csr_array, word: int, labels: np.ndarray, size: int) -> np.ndarray:
    row = slice(pairs.indptr[word], pairs.indptr[word + 1])
    return np.bincount(labels[pairs.indices[row]], pairs.data[row], size).astype(np.int64)
