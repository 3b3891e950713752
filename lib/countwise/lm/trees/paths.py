"""Loops that follow histories down a tree. A path is a run of steps, one for each node from the root."""

import numpy as np

from countwise._support.compiled import jit
from countwise.lm.trees.index import Index

NEVER = 2**30  # in place of a node


@jit
def _lower_bound(values: np.ndarray, start: int, stop: int, wanted: int) -> int:
    left = stop - start
    while left:  # with no branch on the values, which could not be predicted
        start += (values[np.uint32(start + (left >> 1))] < wanted) * (left - (left >> 1))
        left >>= 1
    return start


@jit(inline="always")
def answer(
    subset_starts: np.ndarray,
    subsets: np.ndarray,
    bits: np.ndarray,
    codes: np.ndarray,
    node: int,
    symbol: int,
) -> tuple[bool, bool]:
    """The side that a symbol takes, and whether it is unassigned.

    A symbol in neither observed subset follows its bit if it has a code, else the larger subset.
    """
    start, middle, stop = subset_starts[2 * node], subset_starts[2 * node + 1], subset_starts[2 * node + 2]
    place = _lower_bound(subsets, start, middle, symbol)
    if place < middle and subsets[place] == symbol:
        return False, False
    place = _lower_bound(subsets, middle, stop, symbol)
    if place < stop and subsets[place] == symbol:
        return True, False
    return codes[symbol, bits[node]] > 0 if codes.size else stop - middle > middle - start, True


@jit(inline="always")
def narrowed(
    by_symbol: np.ndarray, start: int, stop: int, first_entry: np.ndarray, node: int
) -> tuple[int, int]:
    """From the span of one symbol's entries under a node's parent, that under the node."""
    first_child = node & 1
    middle = _lower_bound(by_symbol, start, stop, first_entry[np.uint32(node + first_child)])
    return (start, middle) if first_child else (middle, stop)


@jit
def reaches(positions: np.ndarray, parents: np.ndarray) -> np.ndarray:
    reach = np.zeros(len(positions), np.int16)
    for node in range(1, len(reach)):
        reach[node] = max(reach[parents[node]], positions[parents[node]] + 1)
    return reach


@jit
def descend(text: np.ndarray, at: np.ndarray, questions: tuple[np.ndarray, ...]) -> tuple[np.ndarray, ...]:
    """Each history's leaf, and the first node that it entered unassigned (else NEVER)."""
    positions, children, subset_starts, subsets, bits, codes = questions
    leaves, unassigned = np.empty(len(at), np.int32), np.empty(len(at), np.int32)
    for e in range(len(at)):
        node, unassigned[e] = 0, NEVER
        while positions[node] >= 0:
            symbol = text[at[e] - 1 - positions[node]]
            side, guessed = answer(subset_starts, subsets, bits, codes, node, symbol)
            node = children[node] + side
            if guessed:
                unassigned[e] = min(unassigned[e], node)
        leaves[e] = node
    return leaves, unassigned


@jit
def trace(
    leaves: np.ndarray, symbols: np.ndarray, offsets: np.ndarray, parents: np.ndarray, index: Index
) -> np.ndarray:
    """(3, S): each step's node, and the span of `by_symbol` that lies under that node.

    Path e has the steps offsets[e]:offsets[e + 1], and its spans hold the entries of symbols[e].
    """
    first_entry, by_symbol, symbol_starts = index.first_entry, index.by_symbol, index.symbol_starts
    steps = np.empty((3, offsets[-1]), np.int32)
    for e in range(len(leaves)):
        node = leaves[e]
        for step in range(offsets[e + 1] - 1, offsets[e] - 1, -1):
            steps[0, step] = node
            node = parents[node]
        start, stop = symbol_starts[symbols[e]], symbol_starts[symbols[e] + 1]
        for step in range(offsets[e], offsets[e + 1]):
            if steps[0, step]:
                start, stop = narrowed(by_symbol, start, stop, first_entry, steps[0, step])
            steps[1, step], steps[2, step] = start, stop
    return steps


@jit
def interpolate(share: np.ndarray, backoff: np.ndarray, offsets: np.ndarray, base: float) -> np.ndarray:
    """p[s] = share[s] + backoff[s] * p[s - 1] down each path, with `base` above the root. (S,)."""
    p = np.empty(len(share))
    for e in range(len(offsets) - 1):
        above = base
        for step in range(offsets[e], offsets[e + 1]):
            p[step] = above = share[step] + backoff[step] * above
    return p


@jit
def influence(backoff: np.ndarray, offsets: np.ndarray, at_leaf: np.ndarray) -> np.ndarray:
    """The chain rule up each path: from dL/dp at the leaves (E,) to dL/dp at every step (S,)."""
    slopes = np.empty(len(backoff), np.float32)
    for e in range(len(at_leaf)):
        slope = at_leaf[e]
        for step in range(offsets[e + 1] - 1, offsets[e] - 1, -1):
            slopes[step] = slope
            slope *= backoff[step]
    return slopes
