"""Loops that follow histories down a tree. A path is a run of steps, one for each node from the root."""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit
from countwise.lm.trees.events import Events

NEVER = 2**30  # in place of a node


class Questions(NamedTuple):
    """The arrays of a `Tree`, for compiled code."""

    positions: np.ndarray
    children: np.ndarray
    subset_starts: np.ndarray
    subsets: np.ndarray
    bits: np.ndarray
    codes: np.ndarray


class Routes(NamedTuple):
    """Where E histories go."""

    leaves: np.ndarray  # (E,)
    first_unassigned: np.ndarray  # (E,) the first node entered by a symbol in neither subset, else NEVER
    order: np.ndarray  # the histories from the leftmost leaf to the rightmost, each leaf's as they were given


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


@jit
def descend(tree: Questions, text: np.ndarray, at: np.ndarray) -> Routes:
    """All the histories at a node answer its question together, and are parted in two.

    A symbol that is unassigned follows its bit if it has a code, else the larger subset.
    """
    leaves = np.empty_like(at)
    first_unassigned = np.full_like(at, NEVER)
    order = np.arange(len(at), dtype=np.uint32)
    spare = np.empty_like(order)
    child_of = np.zeros(1 << 16, np.int32)  # where each symbol was sent by the last node to list it
    waiting = [(0, 0, len(at))]
    while waiting:
        node, start, stop = waiting.pop()
        position = tree.positions[node]
        if position < 0 or start == stop:
            for k in range(start, stop):
                leaves[order[k]] = node
            continue
        child = tree.children[node]
        first, middle, last = tree.subset_starts[2 * node : 2 * node + 3]
        for k in range(first, last):
            child_of[tree.subsets[k]] = child + (k >= middle)
        lefts = start
        rights = 0
        for k in range(start, stop):
            e = order[k]
            symbol = text[np.uint32(at[e] - 1 - position)]
            side = child_of[symbol] - child
            if side >> 1:  # neither 0 nor 1
                side = tree.codes[symbol, tree.bits[node]] if tree.codes.size else first + last > 2 * middle
                first_unassigned[e] = min(first_unassigned[e], child + side)
            order[lefts] = spare[rights] = e  # writing to both avoids a branch that cannot be predicted
            lefts += 1 - side
            rights += side
        for k in range(rights):
            order[lefts + k] = spare[k]
        waiting.append((child + 1, lefts, stop))
        waiting.append((child + 0, start, lefts))
    return Routes(leaves, first_unassigned, order)


@jit
def shared_lengths(events: Events, text: np.ndarray, places: np.ndarray) -> np.ndarray:
    """For how many symbols back each event's history agrees with that of a place in another text."""
    lengths = np.zeros_like(places)
    for e, at in enumerate(events.at):
        for back in range(1, min(events.history, places[e]) + 1):
            if events.text[at - back] != text[places[e] - back]:
                break
            lengths[e] = back
    return lengths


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
