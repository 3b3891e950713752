"""The formula of `smoothing`, arranged for speed.

A logit is a node's part plus a history's part. So the odds are a product of two numbers, each looked up.
Events come sorted, and each takes over as much as it can of the last one's path.
"""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit
from countwise.lm.trees.events import Events
from countwise.lm.trees.index import Index
from countwise.lm.trees.paths import answer, narrowed
from countwise.lm.trees.smoothing import (
    FEATURES,
    LOGIT_LIMIT,
    NODE_FEATURES,
    further_features,
    history_features,
    node_features,
)
from countwise.lm.trees.tree import CountedTree

LEAST_ODDS, MOST_ODDS = np.exp([-LOGIT_LIMIT, LOGIT_LIMIT], dtype=np.float32)
BATCH = 1 << 14  # nodes at a time, whose features stay in the cache
SLOTS = 256  # next symbols whose spans are remembered
ONE = np.float32(1)


class Queries(NamedTuple):
    text: np.ndarray
    at: np.ndarray  # (E,)
    symbols: np.ndarray  # (E,)
    known: np.ndarray  # (E,) how many symbols of each history are not padding
    agreed: np.ndarray  # (E,) for how many it agrees with the one before

    @classmethod
    def of(cls, events: Events, known: np.ndarray) -> Queries:
        at = events.at.astype(np.int32)
        return cls(
            events.text, at, events.symbols, known.astype(np.int32), _agreed(events.text, at, events.history)
        )


def in_order(events: Events) -> np.ndarray:
    """The order by as many of the latest symbols as fit one key."""
    bits, keys = events.size.bit_length(), np.zeros(len(events.at), np.int64)
    for back in range(1, min(63 // bits, events.history) + 1):
        keys <<= bits
        keys |= events.text[events.at - back]
    return np.argsort(keys)


class SmoothedTree:
    """What a tree needs to predict, with these weights."""

    def __init__(self, counted: CountedTree, weights: np.ndarray, history: int) -> None:
        self.weights, tree = weights, counted.tree
        by_node, by_history, further = np.hsplit(weights.astype(np.float32), [NODE_FEATURES, len(FEATURES)])
        nodes = np.empty((len(tree), 4), np.float32)  # the odds against trust and discount, 1 / n, and T / n
        for start in range(0, len(nodes), BATCH):
            n, distinct, features = node_features(counted, some := slice(start, start + BATCH))
            logits = by_node @ features
            if further.size:
                logits += further @ further_features(counted, some, features)
            np.stack([*_odds(logits), 1 / n, distinct / n], axis=1, out=nodes[some])
        grid = np.indices((history + 1, history + 1, 2, 2), np.float32).reshape(4, -1)
        odds = np.ascontiguousarray(_odds(by_history @ history_features(*grid)).T)
        examples, terms = (
            (counted.text, counted.examples),
            (tree.reach, nodes, odds.reshape(history + 1, -1, 2)),
        )
        self._arrays = tree.questions, counted.index, examples, terms, len(tree.levels) + 1

    def probabilities(self, queries: Queries) -> np.ndarray:
        """p(y | leaf) for each, (E,)."""
        return _predict(*queries, *self._arrays)


def _odds(logits: np.ndarray) -> np.ndarray:
    return np.exp(np.clip(-logits, -40, 40))  # so that a product of two fits float32


@jit(inline="always")
def _agreement(text: np.ndarray, at: int, other: np.ndarray, other_at: int, history: int) -> int:
    length = 0
    while length < history and text[np.uint32(at - 1 - length)] == other[np.uint32(other_at - 1 - length)]:
        length += 1
    return length


@jit
def _agreed(text: np.ndarray, at: np.ndarray, history: int) -> np.ndarray:
    agreed = np.zeros(len(at), np.int32)
    for e in range(1, len(at)):
        agreed[e] = _agreement(text, at[e], text, at[e - 1], history)
    return agreed


@jit(fastmath={"nnan", "nsz"})
def _predict(
    text: np.ndarray,
    at: np.ndarray,
    symbols: np.ndarray,
    known: np.ndarray,
    agreed: np.ndarray,
    questions: tuple[np.ndarray, ...],
    index: Index,
    examples: tuple[np.ndarray, ...],
    terms: tuple[np.ndarray, ...],
    longest: int,
) -> np.ndarray:
    positions, children, subset_starts, subsets, bits, codes = questions
    first_entry, by_symbol, symbol_starts, running_counts = index[:4]
    (counted_text, example_places), (reach, by_node, by_history) = examples, terms
    history = len(by_history) - 1
    # For each step of the path: its node and terms, its row of `by_history`, and the event that took it.
    # A row is 4 * reach + 2 * leaf + unassigned.
    nodes, rows = np.zeros(longest, np.uint32), np.zeros(longest, np.uint32)
    taken_by = np.zeros(longest, np.int32)
    own, p, depth = np.empty((4, longest), np.float32), np.empty(len(at)), 0
    own[:, 0], rows[0] = by_node[0], 2 * (positions[0] < 0)
    # For each slot: the last event with such a next symbol, and that symbol's span of entries at each step.
    last, spans = np.full(SLOTS, -1), np.empty((SLOTS, longest, 2), np.int32)
    c = np.empty(longest, np.float32)
    against, odds = np.empty_like(c), np.empty_like(c)
    for e, y in enumerate(symbols):
        while rows[depth] >> 2 > agreed[e]:  # climb to the last node that this history must reach too
            depth -= 1
        node = nodes[depth]
        while positions[node] >= 0:
            symbol = text[np.uint32(at[e] - 1 - positions[node])]
            side, unassigned = answer(subset_starts, subsets, bits, codes, node, symbol)
            node, depth = np.uint32(children[node] + side), depth + 1
            nodes[depth], taken_by[depth] = node, e
            rows[depth] = 4 * reach[node] + 2 * (positions[node] < 0) + (unassigned | rows[depth - 1] & 1)
            for term in range(4):
                own[term, depth] = by_node[node, term]
        # The spans of y still hold at the steps that have not changed since it last came.
        slot, counted = np.uint32(y % SLOTS), 0
        if last[slot] >= 0 and symbols[last[slot]] == y:
            for step in range(depth):
                counted += taken_by[step + 1] <= last[slot]
        last[slot], spans[slot, 0, 0], spans[slot, 0, 1] = e, symbol_starts[y], symbol_starts[y + 1]
        start, stop = np.int64(spans[slot, counted, 0]), np.int64(spans[slot, counted, 1])
        for step in range(counted + 1, depth + 1):
            start, stop = narrowed(by_symbol, start, stop, first_entry, nodes[np.uint32(step)])
            spans[slot, np.uint32(step), 0], spans[slot, np.uint32(step), 1] = start, stop
        example = example_places[node]  # 0 at a leaf with no entries
        shared = np.uint32(_agreement(text, at[e], counted_text, example, history) if example else 0)
        steps = depth + 1
        while rows[steps - 1] >> 2 > known[e]:  # an answer about the padding is not trusted
            steps -= 1
        for step in range(steps):
            c[step] = spans[slot, step, 1] - spans[slot, step, 0]
            against[step], odds[step] = by_history[shared, rows[step], 0], by_history[shared, rows[step], 1]
        c[depth] = running_counts[stop] - running_counts[start]
        above = 1 / (len(symbol_starts) - 1)
        for step in range(steps):
            doubt = min(max(own[0, step] * against[step], LEAST_ODDS), MOST_ODDS)
            trust = ONE / (ONE + doubt)
            discount = ONE / (ONE + min(max(own[1, step] * odds[step], LEAST_ODDS), MOST_ODDS))
            share = trust * max(c[step] - discount, ONE - ONE) * own[2, step]
            above = share + trust * (doubt + discount * own[3, step]) * above
        p[e] = above
    return p
