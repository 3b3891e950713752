"""Chapter 12: nodes to search, controls and contests for a forest, and the groups that a tree makes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from countwise.lm import Forest
from countwise.lm.texts import Text
from countwise.lm.trees.exchange import Exchange
from countwise.lm.trees.smoothing import fixed_weights
from countwise.lm.words import BOUNDARY
from figures.comparison import perplexity_ratio

CHANGE = dict.fromkeys(["Change", "From", "To"], "{:+.1f}%")
DISCOUNTS = (0.75, 0.9, 0.98)


def node_tables(text: str) -> list[np.ndarray]:
    """For each pair of letters, c(x, y) of the letters x before it and y after it. Smallest first."""
    nodes: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for place in range(3, len(text)):
        nodes[text[place - 2 : place]][text[place - 3], text[place]] += 1
    ranked = sorted(nodes.values(), key=Counter.total)
    tables = (pd.Series(cells).unstack(fill_value=0).to_numpy() for cells in ranked)
    return [counts for counts in tables if len(counts) > 2]  # two rows allow only one question


@dataclass(eq=False, repr=False)
class ControlForest(Forest):
    """A forest whose trees take these searches in turn, in place of the usual ones."""

    own_searches: list[Exchange] = field(kw_only=True)

    @property
    def searches(self) -> list[Exchange]:
        return self.own_searches


def with_one_discount(forest: Forest, text: Text) -> np.ndarray:
    """The text's surprisals under simple smoothing, with whichever of the DISCOUNTS suits the text best."""
    control = copy(forest)
    trials = []
    for discount in DISCOUNTS:
        control.weights = fixed_weights(discount)
        trials.append(control.surprisal(text))
    return min(trials, key=np.sum)


def change(bits: np.ndarray, other_bits: np.ndarray) -> list[float]:
    """In perplexity, as a percentage, and then the ends of its 95% interval."""
    return [100 * (ratio - 1) for ratio in perplexity_ratio(bits, other_bits)]


def contest(surprisals: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """Each model's perplexity, and its change from that of the first."""
    rival = next(iter(surprisals.values()))
    rows = []
    for name, bits in surprisals.items():
        changes = [np.nan] * len(CHANGE) if bits is rival else change(bits, rival)
        rows.append((name, 2 ** bits.mean(), *changes))
    return pd.DataFrame(rows, columns=["Model", "Perplexity", *CHANGE])


def first_groups(model: Forest, depth: int) -> list[tuple[list[str], list[str]]]:
    """The first tree's groups of the latest word, and what follows each. Both are commonest first."""
    counted = model.members[0]
    tree = counted.tree
    commonness = counted.next_counts(0)

    def ranked(symbols: np.ndarray, counts: np.ndarray) -> list[str]:
        order = np.argsort(-counts[symbols], kind="stable")
        return [model.pooling.alphabet.labels[symbol] for symbol in symbols[order] if symbol != BOUNDARY]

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
