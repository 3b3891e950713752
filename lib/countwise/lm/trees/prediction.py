"""The formula of `smoothing` as one compiled loop, for predicting with weights that are already fitted.

A logit is a node's part plus a history's part. So the odds against are a product of two numbers, which are
worked out once for every node and for every kind of history, and then looked up.
"""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit
from countwise.lm.trees.events import Events
from countwise.lm.trees.paths import Paths
from countwise.lm.trees.smoothing import LOGIT_LIMIT, OF_HISTORY, history_features, node_features
from countwise.lm.trees.tree import CHUNK, CountedTree

MOST_ODDS = np.exp(LOGIT_LIMIT)
ODDS = [("against_trust", "f4"), ("against_discount", "f4")]
NODE = np.dtype([*ODDS, ("n", "f4"), ("distinct", "f4")])


class Terms(NamedTuple):
    """What the formula needs of one tree, under some weights."""

    by_node: np.ndarray  # (nodes,) of NODE
    by_history: np.ndarray  # of ODDS, indexed by the arguments of `history_features`
    reach: np.ndarray  # (nodes,)


class Histories(NamedTuple):
    """What the formula needs of E histories, beside their paths."""

    first_unassigned: np.ndarray
    shared: np.ndarray  # with the leaf's example
    known: np.ndarray  # how many of the symbols are not padding


def terms_of(counted: CountedTree, weights: np.ndarray, history: int) -> Terms:
    of_nodes = np.delete(weights, OF_HISTORY, axis=1).astype(np.float32)
    by_node = []
    for nodes in np.array_split(np.arange(len(counted.tree)), len(counted.tree) // (4 * CHUNK) + 1):
        n, features = node_features(counted, nodes, further=weights.shape[1] > OF_HISTORY.stop)
        by_node.append(np.stack([*_odds(of_nodes @ features), n, counted.distinct[nodes]], axis=1))
    every_case = history_features(*np.indices((history + 1, history + 1, 2, 2)))
    by_history = _odds(np.einsum("kf,f...->...k", weights[:, OF_HISTORY], every_case, order="C"))
    records = np.concatenate(by_node, dtype=np.float32).view(NODE)
    return Terms(records[:, 0], by_history.view(ODDS)[..., 0], counted.tree.reach)


def _odds(logits: np.ndarray) -> np.ndarray:
    return np.exp(np.clip(-logits, -40, 40), dtype=np.float32)  # so that a product of two fits float32


def predict(counted: CountedTree, terms: Terms, events: Events, known: np.ndarray) -> np.ndarray:
    """p(y | leaf) for each event, (E,). `known` says how many symbols of each history are not padding."""
    leaves, first_unassigned, order = counted.tree.route(events.text, events.at)
    histories = np.stack([first_unassigned, counted.shared(events, leaves), known])
    p = np.empty(len(order))
    for chunk in np.array_split(order, len(order) // CHUNK + 1):  # neighbours there have like paths
        paths = counted.paths(leaves[chunk], events.symbols[chunk])
        p[chunk] = _smoothed(paths, Histories(*histories.take(chunk, axis=1)), terms, 1 / events.size)
    return p


@jit(fastmath={"nnan", "nsz"})
def _smoothed(paths: Paths, histories: Histories, terms: Terms, base: float) -> np.ndarray:
    """Take each p from the `base` above the root to the leaf, or until a question asks about the padding."""
    p = np.full(len(histories.known), base)
    for e, above in enumerate(p):
        for step in range(paths.offsets[e], paths.offsets[e + 1]):
            node = paths.nodes[step]
            reach = terms.reach[node]
            if reach > histories.known[e]:
                break
            is_leaf = step + 1 == paths.offsets[e + 1]
            unassigned = node >= histories.first_unassigned[e]
            own = terms.by_node[node]
            history = terms.by_history[histories.shared[e], reach, int(is_leaf), int(unassigned)]
            trust = _chance(own.against_trust * history.against_trust)
            discount = _chance(own.against_discount * history.against_discount)
            c = paths.counts[step] if is_leaf else paths.seen_at[step]
            weight = trust / own.n
            above = weight * max(c - discount, 0) + (1 - trust + weight * discount * own.distinct) * above
        p[e] = above
    return p


@jit(inline="always")
def _chance(odds_against: float) -> float:
    return 1 / (1 + min(max(odds_against, 1 / MOST_ODDS), MOST_ODDS))
