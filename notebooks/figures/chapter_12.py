"""Chapter 12: the groups of words that a tree's first questions make."""

import numpy as np

from countwise.lm.trees.tree_model import TreeModel


def first_groups(model: TreeModel, depth: int) -> list[tuple[list[str], list[str]]]:
    """The first tree's groups of the latest symbol, and what follows each. Both are commonest first."""
    counted = model.members[0]
    tree = counted.tree
    commonness = counted.next_counts(0)

    def ranked(symbols: np.ndarray, counts: np.ndarray) -> list[str]:
        order = np.argsort(-counts[symbols], kind="stable")
        return [model.pooling.alphabet.labels[symbol] for symbol in symbols[order]]

    groups = []
    waiting = [(0, np.arange(counted.size))]
    while waiting:
        node, own = waiting.pop()
        if tree.positions[node] == 0 and tree.depths[node] < depth:
            waiting += [(tree.children[node] + side, tree.subset(node, side)) for side in (1, 0)]
        else:
            counts = counted.next_counts(node)
            groups.append((ranked(own, commonness), ranked(np.flatnonzero(counts), counts)))
    return groups
