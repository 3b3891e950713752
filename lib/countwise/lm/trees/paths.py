"""Loops that follow histories down a tree. A path is a run of steps, one for each node from the root.

Each history takes over what it can of the path of the one before, so sorted histories go faster.
"""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit

NEVER = 2**30  # in place of a node


class Questions(NamedTuple):
    """The arrays of a `Tree`, for compiled code."""

    positions: np.ndarray
    children: np.ndarray
    parents: np.ndarray
    reach: np.ndarray
    subset_starts: np.ndarray
    subsets: np.ndarray
    bits: np.ndarray
    codes: np.ndarray


class Index(NamedTuple):
    """A `CountedTree`'s entries, by symbol. Those of one symbol under one node are a span of `by_symbol`."""

    first_entry: np.ndarray  # (nodes,) the first under each node
    by_symbol: np.ndarray  # (entries,)
    symbol_starts: np.ndarray  # (size + 1,) where each symbol's start in `by_symbol`
    running_counts: np.ndarray  # (entries + 1,) the sum of the counts before each place in `by_symbol`


class Paths(NamedTuple):
    """E paths of S steps in all, each with one next symbol y."""

    offsets: np.ndarray  # (E + 1,) where each path's steps begin
    nodes: np.ndarray  # (S,)
    seen_at: np.ndarray  # (S,) how many leaves under the node have seen y
    counts: np.ndarray  # (S,) c(y) at the node


@jit
def _lower_bound(values: np.ndarray, start: int, stop: int, wanted: int) -> int:
    left = stop - start
    while left:  # with no branch on the values, which could not be predicted
        start += (values[np.uint32(start + (left >> 1))] < wanted) * (left - (left >> 1))
        left >>= 1
    return start


@jit(inline="always")
def agreement(text: np.ndarray, at: int, other: np.ndarray, other_at: int, most: int) -> int:
    """For how many symbols back, up to `most`, the histories before two places agree."""
    length = 0
    while length < min(most, other_at) and text[at - 1 - length] == other[other_at - 1 - length]:
        length += 1
    return length


@jit(inline="always")
def _answer(tree: Questions, node: int, symbol: int) -> tuple[int, bool]:
    """The side to which a symbol goes, and whether it is unassigned: in neither observed subset.

    Such a symbol follows its bit if it has a code, else the larger subset.
    """
    starts = tree.subset_starts
    for side in range(2):
        stop = starts[2 * node + side + 1]
        place = _lower_bound(tree.subsets, starts[2 * node + side], stop, symbol)
        if place < stop and tree.subsets[place] == symbol:
            return side, False
    if tree.codes.size:
        return tree.codes[symbol, tree.bits[node]] > 0, True
    return starts[2 * node + 2] + starts[2 * node] > 2 * starts[2 * node + 1], True


@jit
def descend(tree: Questions, text: np.ndarray, at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each history's leaf, and the first node that it entered unassigned (else NEVER)."""
    leaves = np.empty_like(at)
    first_unassigned = np.empty_like(at)
    node = 0
    first = NEVER
    for e, place in enumerate(at):
        agreed = agreement(text, place, text, at[e - 1], tree.reach[node])
        while tree.reach[node] > agreed:  # climb to the last node that this history reaches too
            node = tree.parents[node]
        if first > node:
            first = NEVER
        while tree.positions[node] >= 0:
            side, unassigned = _answer(tree, node, text[place - 1 - tree.positions[node]])
            node = tree.children[node] + side
            if unassigned:
                first = min(first, node)
        leaves[e] = node
        first_unassigned[e] = first
    return leaves, first_unassigned


@jit
def trace(paths: Paths, leaves: np.ndarray, symbols: np.ndarray, parents: np.ndarray, index: Index) -> None:
    """Fill in the steps. The span of y's entries under a node is cut in two by its children."""
    offsets, nodes, seen_at, counts = paths
    for e, node in enumerate(leaves):
        for step in range(offsets[e + 1] - 1, offsets[e] - 1, -1):
            nodes[step] = node
            node = parents[node]
        start = index.symbol_starts[symbols[e]]
        stop = index.symbol_starts[symbols[e] + 1]
        for step in range(offsets[e], offsets[e + 1]):
            is_first_child = nodes[step] % 2
            cut = _lower_bound(index.by_symbol, start, stop, index.first_entry[nodes[step] + is_first_child])
            start = start if is_first_child else cut
            stop = cut if is_first_child else stop
            seen_at[step] = stop - start
            counts[step] = index.running_counts[stop] - index.running_counts[start]


@jit
def meetings(leaves: np.ndarray, parents: np.ndarray, symbols: np.ndarray, index: Index) -> np.ndarray:
    """For each node, how often it is the lowest that holds two successive entries of a symbol."""
    met = np.zeros_like(parents)
    latest = np.full(len(index.symbol_starts), -1)
    for entry, symbol in enumerate(symbols):
        if latest[symbol] >= 0:
            node = leaves[entry]
            while index.first_entry[node] > latest[symbol]:
                node = parents[node]
            met[node] += 1
        latest[symbol] = entry
    return met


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
    slopes = np.empty_like(backoff)
    for e, slope in enumerate(at_leaf):
        for step in range(offsets[e + 1] - 1, offsets[e] - 1, -1):
            slopes[step] = slope
            slope *= backoff[step]
    return slopes
