"""The one grower: it splits all the nodes of a level in one step, until no question gains anything."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit
from countwise.lm.trees.events import Events
from countwise.lm.trees.tree import Tree
from countwise.progress import progress

AT, COUNT, NEXT = range(3)  # the columns of an event's row
LEAST_GAIN = 1e-6
TIE = 1 + 1e-9  # gains within this ratio are equal, and the nearer position wins

# The position that each node asks about, or -1, and each symbol seen there as (2 node + side) size + symbol.
Answers = tuple[np.ndarray, np.ndarray]


class Frontier(NamedTuple):
    """The F nodes of one level."""

    text: np.ndarray
    rows: np.ndarray  # (E, 3) events; those of a node are together, in order of the next symbol
    spans: np.ndarray  # (F, 2) where each node's rows start and stop; empty if it is to be a leaf
    history: int
    size: int


def grow(events: Events, search: Callable[[Frontier], Answers], least_count: int = 2) -> Tree:
    """The full tree. A node's question depends on its own events alone, so the order of growth is free.

    The events are in order of their next symbols. A node is a leaf if fewer than `least_count` reach it.
    """
    rows = np.stack([events.at, events.counts, events.symbols], axis=1, dtype=np.int32)
    spare = np.empty_like(rows)
    spans = np.array([[0, len(rows)]])
    levels = []
    for _ in progress(count(), "growing", total=2 * len(rows).bit_length()):  # a guess at the depth
        worth_asking = _worth_asking(rows, spans, least_count)
        frontier = Frontier(events.text, rows, worth_asking, events.history, events.size)
        positions, answers = search(frontier)
        answers.sort()
        subset_sizes = np.bincount(answers // events.size, minlength=2 * len(spans)).astype(np.uint16)
        levels.append((positions, subset_sizes, (answers % events.size).astype(np.uint16)))
        spans = _partition(frontier, positions, answers, spare)
        if not len(spans):
            break
    return Tree(*map(np.concatenate, zip(*levels, strict=True)))


@jit
def next_position(text: np.ndarray, rows: np.ndarray, after: int, history: int) -> int:
    """The nearest position beyond `after` at which the rows' histories differ, or else `history`."""
    for position in range(after + 1, history):
        for e in range(1, len(rows)):
            if text[rows[e, AT] - 1 - position] != text[rows[0, AT] - 1 - position]:
                return position
    return history


@jit
def next_positions(frontier: Frontier, nodes: np.ndarray, after: np.ndarray) -> np.ndarray:
    text, rows, spans, history, _ = frontier
    return np.array([next_position(text, rows[spans[f, 0] : spans[f, 1]], after[f], history) for f in nodes])


@jit
def _worth_asking(rows: np.ndarray, spans: np.ndarray, least_count: int) -> np.ndarray:
    """The spans, emptied where a node is too small or has one next symbol only."""
    spans = spans.copy()
    for node in range(len(spans)):
        own = rows[spans[node, 0] : spans[node, 1]]
        if own[:least_count, COUNT].sum() < least_count or own[0, NEXT] == own[-1, NEXT]:
            spans[node, 1] = spans[node, 0]
    return spans


@jit
def _partition(
    frontier: Frontier, positions: np.ndarray, answers: np.ndarray, spare: np.ndarray
) -> np.ndarray:
    """Put each asking node's side 0 before its side 1, keeping the order. Returns the children's spans."""
    text, rows, spans, _, size = frontier
    asking = np.flatnonzero(positions >= 0)
    side = np.empty(size, np.int64)
    listed = 0
    children = spans[asking.repeat(2)]
    for k, node in enumerate(asking):
        while listed < len(answers) and answers[listed] < (2 * node + 2) * size:
            side[answers[listed] % size] = answers[listed] // size % 2
            listed += 1
        middle = spans[node, 0]
        waiting = 0
        for e in range(spans[node, 0], spans[node, 1]):
            goes = side[text[rows[e, AT] - 1 - positions[node]]]
            for column in range(3):  # writing to both places avoids a branch that cannot be predicted
                rows[middle, column] = spare[waiting, column] = rows[e, column]
            middle += 1 - goes
            waiting += goes
        for e in range(waiting):
            for column in range(3):
                rows[middle + e, column] = spare[e, column]
        children[2 * k, 1] = children[2 * k + 1, 0] = middle
    return children
