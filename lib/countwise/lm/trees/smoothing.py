"""Smoothing along the path to the root, in the style of Kneser and Ney.

    p(y | node) = trust * max(c(y) - discount, 0) / n + (1 - trust * (1 - discount * T / n)) * p(y | parent)

Above the root p is uniform. At a leaf c(y) counts y in the text; at an inner node it counts the leaves below
that have seen y. n is the sum of c, and T the number of y with c(y) > 0. Trust and discount lie in (0, 1):
each is a logistic function of FEATURES, which never depend on y, so p sums to 1 whatever their weights.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
lazy from scipy.optimize import minimize

from countwise._support.threads import ordered_map
from countwise.lm.trees.events import Events
from countwise.lm.trees.paths import influence, interpolate
from countwise.lm.trees.tree import CountedTree

LOGIT_LIMIT = 12.0  # keeps the parent's weight above zero in float32
PRIOR_STRENGTH = 2.0
ITERATIONS_PER_FEATURE = 2

# The weights for (trust, discount) that a fit starts from and is drawn towards: a rounded fit to Text A.
FEATURES = {
    "constant": (2.6, -0.8),
    "log n": (0.3, 0.0),
    "log T": (-0.8, 0.4),
    "T is 1": (-0.3, -0.7),
    "log of the text's count over n": (1.2, -0.2),
    "log of the parent's count over the node's": (-0.2, -0.5),
    "log of how far back the path has asked": (-2.2, 0.9),
    "is a leaf": (0.0, 0.2),
    "log n, at a leaf": (0.9, -0.6),
    "log T, at a leaf": (-1.0, 1.1),
    "the history was unassigned on the way": (-1.4, -0.1),
    "log of the length that it shares with the leaf's example": (-0.4, -0.3),
    "the same, at a leaf": (1.1, 0.3),
    "the path has asked further back than they share": (-0.9, -0.3),
    "log of how much further they share than it has asked": (1.9, -1.3),
}
NODE_FEATURES = 10
START_WEIGHTS = np.array(list(FEATURES.values())).T


def fixed_weights(discount: float) -> np.ndarray:
    """The formula in its simple form: full trust, and one discount at every node."""
    weights = np.zeros_like(START_WEIGHTS)
    weights[:, 0] = LOGIT_LIMIT, np.log(discount / (1 - discount))
    return weights


class Steps(NamedTuple):
    """What the formula needs at each of the S steps of some paths."""

    offsets: np.ndarray  # (E + 1,)
    frequency: np.ndarray  # (S,) c(y) / n
    seen: np.ndarray  # (S,) 1 / n if c(y) > 0, else 0
    variety: np.ndarray  # (S,) T / n
    features: np.ndarray  # (F, S)
    answered: np.ndarray  # (S,) False once the path has asked about a place before the text's start


def node_features(counted: CountedTree, nodes: np.ndarray | slice) -> tuple[np.ndarray, ...]:
    """n and T at some nodes, and the first NODE_FEATURES, which depend on the node alone."""
    tree = counted.tree
    leaf = tree.positions[nodes] < 0
    totals, distinct = counted.totals[nodes].astype(np.float32), counted.distinct[nodes].astype(np.float32)
    n = counted.index.entries[nodes].astype(np.float32)
    n += leaf * (totals - n)
    log_n, log_distinct, log_totals = np.log(n), np.log(distinct), np.log(totals)
    features = [
        np.ones_like(n),
        log_n,
        log_distinct,
        distinct == 1,
        log_totals - log_n,
        np.log(counted.totals.take(tree.parents[nodes]), dtype=np.float32) - log_totals,
        np.log(tree.reach[nodes] + np.float32(1)),
        leaf,
        leaf * log_n,
        leaf * log_distinct,
    ]
    return n, distinct, np.stack(features, dtype=np.float32)


def further_features(counted: CountedTree, nodes: np.ndarray | slice, by_node: np.ndarray) -> np.ndarray:
    """More that a node can tell, beside its `node_features`, for models of words and of long texts."""
    tree, (_, log_n, log_distinct, _, _, _, log_reach, leaf, _, _) = counted.tree, by_node
    nodes = np.arange(*nodes.indices(len(tree))) if isinstance(nodes, slice) else nodes
    parents, positions = tree.parents[nodes], tree.positions[nodes]

    def log(counts: np.ndarray) -> np.ndarray:
        return np.log(np.maximum(counts, 1), dtype=np.float32)

    goes_back = positions >= tree.reach[nodes]  # its question is the path's first about so old a symbol
    subset = tree.subset_sizes[2 * parents + (nodes + 1) % 2]  # the symbols that lead to it
    features = [
        *(goes_back * factor for factor in (1, log_n, log_distinct)),
        log(subset),
        subset == 1,
        log(tree.subset_starts[2 * nodes + 2] - tree.subset_starts[2 * nodes]),
        log(counted.distinct[parents]) - log_distinct,
        log(counted.index.entries[parents]) - log(counted.index.entries[nodes]),
        log(tree.depths[nodes]),
        log(tree.positions[parents] + 1),
        log(positions + 1),
        counted.rarity[nodes],
        counted.rarity[nodes] * leaf,
        log_n * log_n / 10,
        log_n * log_distinct / 10,
        log_distinct * log_distinct / 10,
        log_reach * log_n,
        log_reach * log_distinct,
    ]
    return np.stack(features, dtype=np.float32)


def history_features(
    shared: np.ndarray, reach: np.ndarray, leaf: np.ndarray, unassigned: np.ndarray
) -> np.ndarray:
    """The other FEATURES."""
    shared, reach = np.log1p(shared, dtype=np.float32), np.log1p(reach, dtype=np.float32)
    features = [unassigned, shared, leaf * shared, shared < reach, np.maximum(shared - reach, 0)]
    return np.stack(features, dtype=np.float32)


def steps_of(counted: CountedTree, events: Events, further: bool = False) -> Steps:
    leaves, unassigned = counted.tree.route(events.text, events.at)
    paths = counted.paths(leaves, events.symbols)
    nodes, ends, lengths = paths.nodes.astype(np.intp), paths.offsets[1:] - 1, np.diff(paths.offsets)
    n, distinct, by_node = node_features(counted, nodes)
    c = (paths.stop - paths.start).astype(np.float32)
    c[ends] = counted.path_counts(paths, ends)
    shared, reach = _shared(events, counted.text, counted.examples[leaves]), counted.tree.reach[nodes]
    leaf, lost = counted.tree.positions[nodes] < 0, paths.nodes >= unassigned.repeat(lengths)
    more = [further_features(counted, nodes, by_node)] if further else []
    features = np.concatenate([by_node, history_features(shared.repeat(lengths), reach, leaf, lost), *more])
    answered = reach <= (events.at - events.history).repeat(lengths)
    return Steps(paths.offsets, c / n, (c > 0) / n, distinct / n, features, answered)


def _shared(events: Events, text: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """For how many symbols back each history agrees with its example in the training text."""
    back = np.arange(1, events.history + 1)
    agree = events.text[events.at[:, None] - back] == text[examples[:, None] - back]
    return np.logical_and.accumulate(agree, axis=1).sum(axis=1, dtype=np.float32)


def smooth(weights: np.ndarray, steps: Steps, size: int) -> tuple[np.ndarray, ...]:
    """p(y | node), the parent's weight, the trust and the discount at every step, each (S,)."""
    logits = np.clip(weights.astype(np.float32) @ steps.features, -LOGIT_LIMIT, LOGIT_LIMIT)
    trust, discount = 1 / (1 + np.exp(-logits))
    trust *= steps.answered
    share = trust * (steps.frequency - discount * steps.seen)
    backoff = 1 - trust + trust * discount * steps.variety
    return interpolate(share, backoff, steps.offsets, 1 / size), backoff, trust, discount


def loss_and_gradient(weights: np.ndarray, trees: Sequence[Steps], size: int) -> tuple[float, np.ndarray]:
    """-sum_e ln(mean over the trees of p(y_e | leaf)), and its gradient in the weights (2, F)."""
    smoothed = [smooth(weights, steps, size) for steps in trees]
    total = np.sum([p[steps.offsets[1:] - 1] for steps, (p, *_) in zip(trees, smoothed, strict=True)], axis=0)
    gradient = np.zeros_like(weights)
    for steps, (p, backoff, trust, discount) in zip(trees, smoothed, strict=True):
        above = np.roll(p.astype(np.float32), 1)
        above[steps.offsets[:-1]] = 1 / size
        slope = influence(backoff, steps.offsets, -1 / total) * trust
        by_discount = discount * (steps.variety * above - steps.seen)
        gradient[0] += steps.features @ (slope * (1 - trust) * (steps.frequency - above + by_discount))
        gradient[1] += steps.features @ (slope * (1 - discount) * by_discount)
    return -float(np.log(total / len(trees)).sum()), gradient


def fit_weights(folds: Sequence[Sequence[Steps]], size: int, threads: int | None = 1) -> np.ndarray:
    """The weights that best predict held-out text. A fold has several trees' steps for the same places."""
    places = sum(len(trees[0].offsets) - 1 for trees in folds)
    if not places:
        return START_WEIGHTS
    # The features are strongly correlated. L-BFGS needs far fewer steps in coordinates where they are not.
    features = folds[0][0].features.astype(float)
    moments = features @ features.T / features.shape[1] + 0.01 * np.eye(len(features))
    start = np.pad(START_WEIGHTS, [(0, 0), (0, len(features) - len(FEATURES))])
    basis = np.linalg.inv(np.linalg.cholesky(moments))

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        change = point.reshape(2, -1) @ basis
        loss, gradient = PRIOR_STRENGTH / 2 * (change**2).sum(), PRIOR_STRENGTH * change
        of_fold = partial(loss_and_gradient, start + change, size=size)
        for fold_loss, fold_gradient in ordered_map(of_fold, folds, threads if len(folds) > 1 else 1):
            loss, gradient = loss + fold_loss, gradient + fold_gradient
        return loss / places, (gradient @ basis.T).ravel() / places

    options = {"maxiter": ITERATIONS_PER_FEATURE * len(features), "ftol": 1e-5}
    best = minimize(objective, np.zeros(start.size), jac=True, method="L-BFGS-B", options=options)
    return start + best.x.reshape(2, -1) @ basis
