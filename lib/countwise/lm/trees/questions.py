"""Bit questions and Chou's questions, found for a whole level at a time by `kernels.split_scores`."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from countwise._support.arrays import positions_in_runs
from countwise.kernels.split_scores import chou, gain
from countwise.lm.trees.grower import LEAST_GAIN, TIE, Answers, Frontier, next_positions


class Tables(NamedTuple):
    """The counts c(x, y) of F nodes, down the diagonal of one table (X, Y)."""

    counts: Any
    starts: np.ndarray  # (F,) each node's first column
    node: np.ndarray  # (X,) the node that each row belongs to, from 0 to F - 1


def tabulate(frontier: Frontier, nodes: np.ndarray, positions: np.ndarray) -> tuple[Tables, np.ndarray]:
    """The tables of some nodes, each at its own position, and the symbol x of each row."""
    first, stop = frontier.spans[nodes].T
    node = np.arange(len(nodes)).repeat(stop - first)
    at, counts, y = frontier.rows.take(first[node] + positions_in_runs(stop - first), axis=0).T
    x = frontier.text[at - 1 - positions[node]]
    keys, row = np.unique(node * frontier.size + x, return_inverse=True)
    columns = np.flatnonzero(np.diff(node * frontier.size + y, prepend=-1, append=-1))
    table = sparse.csc_array((counts.astype(float), row, columns)).tocsr()
    table.sum_duplicates()
    starts = np.searchsorted(node[columns[:-1]], np.arange(len(nodes)))
    return Tables(table, starts, keys // frontier.size), keys % frontier.size


def best_questions(frontier: Frontier, divide: Callable[..., Answers], nearest: bool = False) -> Answers:
    """Try each node's positions in turn, and keep the best, or else the `nearest` that gains anything.

    `divide(tables, symbols, nodes, positions)` gives each row's side and each node's gain.
    """
    _, _, spans, history, size = frontier
    nodes = np.flatnonzero(spans[:, 0] < spans[:, 1])
    listed = [np.empty((2, 0), int)]
    tried = np.full(len(spans), -1, np.int16)
    chosen = tried.copy()
    best = np.full(len(spans), LEAST_GAIN)
    while True:
        tried[nodes] = next_positions(frontier, nodes, tried)
        nodes = nodes[tried[nodes] < history]
        if not len(nodes):
            break
        tables, symbols = tabulate(frontier, nodes, tried[nodes])
        side, gains = divide(tables, symbols, nodes, tried[nodes])
        better = gains > best[nodes] * TIE
        best[nodes[better]] = gains[better]
        chosen[nodes[better]] = tried[nodes[better]]
        node = nodes[tables.node]
        listed.append(np.stack([tried[node], (2 * node + side) * size + symbols]))
        if nearest:
            nodes = nodes[~better]
    positions, answers = np.concatenate(listed, axis=1)
    return chosen, answers[positions == chosen[answers // (2 * size)]]


def bit_search(codes: np.ndarray, history: int, skip: bool) -> Callable[[Frontier], Answers]:
    """For one tree: at each position, a node may ask only the first bit that its path has not asked.

    With `skip` it passes over the bits on which all its histories agree.
    """
    asked = np.zeros((1, history), int)
    codes = np.pad(codes, [(0, 0), (0, 1)]) > 0  # a bit beyond the last divides nothing

    def divide(tables: Tables, symbols: np.ndarray, nodes: np.ndarray, positions: np.ndarray) -> Answers:
        bits = asked[nodes, positions]
        if skip:
            firsts = np.flatnonzero(np.diff(tables.node, prepend=-1))
            differs = codes[symbols] != codes[symbols[firsts][tables.node]]
            bits = np.logical_or.reduceat(differs, firsts).argmax(axis=1)
        side = codes[symbols, bits[tables.node]]
        return side, gain(tables.counts, side, starts=tables.starts)

    def search(frontier: Frontier) -> Answers:
        nonlocal asked
        positions, answers = best_questions(frontier, divide)
        asked = (asked + (positions[:, None] == np.arange(history)))[positions >= 0].repeat(2, axis=0)
        return positions, answers

    return search


def chou_partitions(tables: Tables, gini: bool, restarts: int, rng: np.random.Generator) -> Answers:
    """Each row's side and each node's gain, from the best of several random starts.

    To start, each row draws a number, and those above their node's mean go to A. So neither side is empty.
    """
    counts, starts, node = tables
    draws = rng.random((restarts, len(node)))
    means = np.stack([np.bincount(node, draw) for draw in draws]) / np.bincount(node)
    sides = chou(counts, draws > means[:, node], gini, starts)
    gains = gain(counts, sides, gini, starts)
    return sides[gains.argmax(axis=0)[node], np.arange(len(node))], gains.max(axis=0)
