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
OF_HISTORY = slice(10, len(FEATURES))  # the others depend on the node alone
START_WEIGHTS = np.array(list(FEATURES.values())).T


def fixed_weights(discount: float) -> np.ndarray:
    """The formula in its simple form: full trust, and one discount at every node."""
    weights = np.zeros_like(START_WEIGHTS)
    weights[:, 0] = [LOGIT_LIMIT, np.log(discount / (1 - discount))]
    return weights


class Steps(NamedTuple):
    """What the formula needs at each of the S steps of some paths."""

    offsets: np.ndarray  # (E + 1,)
    frequency: np.ndarray  # (S,) c(y) / n
    seen: np.ndarray  # (S,) 1 / n if c(y) > 0, else 0
    variety: np.ndarray  # (S,) T / n
    features: np.ndarray  # (F, S)


def node_features(counted: CountedTree, nodes: np.ndarray, further: bool) -> tuple[np.ndarray, np.ndarray]:
    """n at some nodes, and the FEATURES of a node. Words and long texts repay some `further` ones."""
    tree = counted.tree
    parents = tree.parents[nodes]
    positions = tree.positions[nodes]
    leaf = positions < 0
    n = np.where(leaf, counted.totals[nodes], counted.entries[nodes]).astype(np.float32)
    log_n = _log(n)
    log_distinct = _log(counted.distinct[nodes])
    log_total = _log(counted.totals[nodes])
    log_reach = _log(tree.reach[nodes] + 1)
    features = [
        np.ones_like(n),
        log_n,
        log_distinct,
        log_distinct == 0,
        log_total - log_n,
        _log(counted.totals[parents]) - log_total,
        log_reach,
        leaf,
        leaf * log_n,
        leaf * log_distinct,
    ]
    if further:
        goes_back = positions >= tree.reach[nodes]  # its question is the path's first about so old a symbol
        subset = tree.subset_sizes[2 * parents + (nodes + 1) % 2]  # the symbols that lead to it
        rarity = counted.rarity[nodes]
        features += [
            goes_back,
            goes_back * log_n,
            goes_back * log_distinct,
            _log(subset),
            subset == 1,
            _log(tree.subset_starts[2 * nodes + 2] - tree.subset_starts[2 * nodes]),
            _log(counted.distinct[parents]) - log_distinct,
            _log(counted.entries[parents]) - _log(counted.entries[nodes]),
            _log(tree.depths[nodes]),
            _log(tree.positions[parents] + 1),
            _log(positions + 1),
            rarity,
            rarity * leaf,
            log_n * log_n / 10,
            log_n * log_distinct / 10,
            log_distinct * log_distinct / 10,
            log_reach * log_n,
            log_reach * log_distinct,
        ]
    return n, np.stack(features, dtype=np.float32)


def history_features(
    shared: np.ndarray, reach: np.ndarray, leaf: np.ndarray, unassigned: np.ndarray
) -> np.ndarray:
    """The FEATURES that depend on the history too."""
    shared = _log(shared + 1)
    reach = _log(reach + 1)
    features = [unassigned, shared, leaf * shared, shared < reach, np.maximum(shared - reach, 0)]
    return np.stack(features, dtype=np.float32)


def _log(counts: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(counts, 1), dtype=np.float32)


def steps_of(counted: CountedTree, events: Events, further: bool = False) -> Steps:
    tree = counted.tree
    leaves, first_unassigned, _ = tree.route(events.text, events.at)
    paths = counted.paths(leaves, events.symbols)
    lengths = np.diff(paths.offsets)
    nodes = paths.nodes.astype(np.intp)
    leaf = tree.positions[nodes] < 0
    reach = tree.reach[nodes]
    shared = counted.shared(events, leaves).repeat(lengths)
    of_history = history_features(shared, reach, leaf, nodes >= first_unassigned.repeat(lengths))
    n, of_nodes = node_features(counted, nodes, further)
    c = np.where(leaf, paths.counts, paths.seen_at).astype(np.float32)
    return Steps(
        paths.offsets,
        frequency=c / n,
        seen=(c > 0) / n,
        variety=counted.distinct[nodes].astype(np.float32) / n,
        features=np.insert(of_nodes, [OF_HISTORY.start], of_history, axis=0),
    )


class Smoothed(NamedTuple):
    """The formula's values at every step, each (S,)."""

    p: np.ndarray  # p(y | node)
    backoff: np.ndarray  # the parent's weight
    trust: np.ndarray
    discount: np.ndarray


def smooth(weights: np.ndarray, steps: Steps, size: int) -> Smoothed:
    logits = np.clip(weights.astype(np.float32) @ steps.features, -LOGIT_LIMIT, LOGIT_LIMIT)
    trust, discount = 1 / (1 + np.exp(-logits))
    share = trust * (steps.frequency - discount * steps.seen)
    backoff = 1 - trust + trust * discount * steps.variety
    return Smoothed(interpolate(share, backoff, steps.offsets, 1 / size), backoff, trust, discount)


def loss_and_gradient(weights: np.ndarray, trees: Sequence[Steps], size: int) -> tuple[float, np.ndarray]:
    """-sum_e ln(mean over the trees of p(y_e | leaf)), and its gradient in the weights (2, F)."""
    smoothed = [(steps, smooth(weights, steps, size)) for steps in trees]
    total = sum(values.p[steps.offsets[1:] - 1] for steps, values in smoothed)
    gradient = np.zeros_like(weights)
    for steps, (p, backoff, trust, discount) in smoothed:
        # dp/dtrust = frequency - above + by_discount; a logistic function s has the slope s (1 - s).
        above = np.roll(p.astype(np.float32), 1)  # p(y | parent)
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
        loss = PRIOR_STRENGTH / 2 * (change**2).sum()
        gradient = PRIOR_STRENGTH * change
        of_fold = partial(loss_and_gradient, start + change, size=size)
        for fold_loss, fold_gradient in ordered_map(of_fold, folds, threads):
            loss += fold_loss
            gradient += fold_gradient
        return loss / places, (gradient @ basis.T).ravel() / places

    options = {"maxiter": ITERATIONS_PER_FEATURE * len(features), "ftol": 1e-5}
    best = minimize(objective, np.zeros(start.size), jac=True, method="L-BFGS-B", options=options)
    return start + best.x.reshape(2, -1) @ basis
