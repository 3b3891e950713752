"""The tree over a set of classes: the cheapest merge is made again and again, until one class is left."""

from collections.abc import Iterator

import numpy as np

from countwise.clustering.window import Merge, Window, commoner_first
from countwise.kernels.merge_deltas import merge_deltas
from countwise.progress import progress

FEW_CLASSES = 40  # scoring afresh takes C^3 steps a merge, so more than an alphabet needs the window


def merge_afresh(table: np.ndarray) -> Iterator[Merge]:
    """The handout's method, which scores every pair before each merge."""
    table = table.copy()
    slots = list(range(len(table) - 1))
    while len(slots) > 1:
        losses = merge_deltas(table)[:-1, :-1]
        a, b = commoner_first(*divmod(int(losses.argmin()), len(losses)), table.sum(axis=1))
        table[a] += table[b]
        table[:, a] += table[:, b]
        table = np.delete(np.delete(table, b, axis=0), b, axis=1)
        yield Merge(slots[a], slots.pop(b), max(0.0, losses[a, b]))


def merge_to_one(table: np.ndarray) -> np.ndarray:
    """The hierarchy over the C classes of a (C + 1, C + 1) table whose last class is never merged.

    Row t of the (C - 1, 4) result makes node C + t, as in scipy's linkage: its two children, the bits
    lost so far, and the classes below it. The commoner child comes first.
    """
    classes = len(table) - 1
    merges = merge_afresh(table) if classes <= FEW_CLASSES else iter(Window(table).merge_best, None)
    nodes = list(range(classes))
    sizes = [1] * classes
    lost = 0.0
    linkage = np.zeros((classes - 1, 4))
    for step in progress(range(classes - 1), "Merging classes"):
        kept, emptied, bits = next(merges)
        lost += bits
        sizes[kept] += sizes[emptied]
        linkage[step] = nodes[kept], nodes[emptied], lost, sizes[kept]
        nodes[kept] = classes + step
    return linkage
