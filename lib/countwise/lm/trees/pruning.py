"""What each question of a grown tree is worth on other data, and which questions to keep."""

import numpy as np

from countwise.lm.trees.events import Events
from countwise.lm.trees.paths import interpolate
from countwise.lm.trees.tree import CHUNK, CountedTree, Tree
from countwise.progress import progress


def own_gains(tree: Tree, events: Events, gini: bool = False) -> np.ndarray:
    """How far each question lowers the events' own entropy (bits) or Gini index, over the whole tree.

    With f the events' relative frequencies, that is the mean over all events of log2 f(y | child) -
    log2 f(y | node), or of f(y | child) - f(y | node), where events that miss the node add 0. (nodes,).
    """
    leaves = tree.route(events.text, events.at).leaves
    return _gains(tree.counted(events), leaves, events.symbols, events.counts, gini=gini)


def predictive_gains(grown: CountedTree, events: Events) -> np.ndarray:
    """How far each question lowers the events' cross-entropy (bits) under the tree's counts. (nodes,).

    Zeros are filled by Witten-Bell: p(y | node) = (c(y) + T p(y | parent)) / (n + T), for T different y.
    """
    leaves = grown.tree.route(events.text, events.at).leaves
    return _gains(grown, leaves, events.symbols, events.counts, smoothed=True)


def net_gains(grown: CountedTree, held_out: Events) -> np.ndarray:
    """The bits that each question saves on all N symbols of the text, less log2 N for stating it. (nodes,).

    Held-out data alone would drop every sound question that happens not to come up in it.
    """
    n = grown.counts.sum()
    m = held_out.counts.sum()
    own = _gains(grown, grown.entry_leaves, grown.symbols, grown.counts)
    return n * own + m * predictive_gains(grown, held_out) - np.log2(n + m)


def prune(tree: Tree, gains: np.ndarray) -> Tree:
    """Bottom-up: keep a question if it and the best of what lies below it gain anything together."""
    return tree.cut(tree.upward(np.where(tree.positions >= 0, gains, 0), floor=0) > 0)


def _gains(
    counted: CountedTree,
    leaves: np.ndarray,
    y: np.ndarray,
    counts: np.ndarray,
    *,
    smoothed: bool = False,
    gini: bool = False,
) -> np.ndarray:
    """Of the next symbols `y`, each seen `counts` times at one of the `leaves`."""
    gains = np.zeros(len(counted.tree))
    for start in progress(range(0, len(y), CHUNK), "checking questions"):
        chunk = slice(start, start + CHUNK)
        paths = counted.paths(leaves[chunk], y[chunk])
        prior = counted.distinct[paths.nodes] if smoothed else 0
        totals = counted.totals[paths.nodes] + prior
        p = interpolate(paths.counts / totals, prior / totals, paths.offsets, 1 / counted.size)
        change = np.diff(p if gini else np.log2(p), append=0)  # at a leaf it spans two paths: dropped
        np.add.at(gains, paths.nodes, counts[chunk].repeat(np.diff(paths.offsets)) * change)
    return np.where(counted.tree.positions >= 0, gains, 0) / max(counts.sum(), 1)
