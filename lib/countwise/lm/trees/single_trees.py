"""The bit-encoding tree and Chou's tree: grown on 80% of the text, and checked on the last 20%."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from countwise.errors import InputError
from countwise.lm.alphabet import Alphabet
from countwise.lm.model import check_whole_number
from countwise.lm.repeats import find_repeats
from countwise.lm.texts import Text
from countwise.lm.trees.events import Events, events_at
from countwise.lm.trees.explanation import set_label, subset_labels
from countwise.lm.trees.grower import grow
from countwise.lm.trees.pruning import net_gains, own_gains, predictive_gains, prune
from countwise.lm.trees.questions import best_questions, bit_search, chou_partitions
from countwise.lm.trees.smoothing import steps_of
from countwise.lm.trees.tree import CountedTree, Tree
from countwise.lm.trees.tree_model import MAX_HELD_OUT, TreeModel
from countwise.progress import progress
lazy from countwise.clustering import BrownClustering

MAX_CLASSES = 256  # in a larger alphabet the rarer symbols share their codes


@dataclass(eq=False, repr=False)
class SingleTree(TreeModel):
    """With a `threshold`, a node is terminal unless its question gains more than that on held-out data.
    With none, the tree is grown in full and then pruned: see `pruning.net_gains`.

    `check` says what the threshold applies to: the held-out data's "own" entropy or Gini index, or its
    "cross-entropy" under the development counts. With `refill` the finished tree counts the whole text.
    """

    history: int = 3
    threshold: float | None = None
    check: str = "own"
    refill: bool = True

    @property
    def counted(self) -> CountedTree:
        return self.members[0]

    @property
    def tree(self) -> Tree:
        return self.counted.tree

    def summary(self) -> str:
        first = np.flatnonzero(self.tree.positions[:7] >= 0)[:3]
        return "\n".join([super().summary(), *(f"  node {node}: {self.question(node)}" for node in first)])

    def question(self, node: int) -> str:
        known = self.pooling.alphabet
        sides = (set_label(subset_labels(self.tree, known, node, side), gap=known.gap) for side in (0, 1))
        return f"is the symbol {self.tree.positions[node] + 1} back in {' or in '.join(sides)}?"

    def events(self, text: Text) -> tuple[Events, Events]:
        """The text's development and held-out events."""
        symbols = np.concatenate(list(self.alphabet.blocks(text)))
        padded, places = self._padded(symbols, self.alphabet.lengths(symbols))
        return self._divide(padded, places[find_repeats(symbols, self.lookback, self.alphabet) == 0])

    def _divide(self, text: np.ndarray, places: np.ndarray) -> tuple[Events, Events]:
        cut = len(places) - len(places) // 5
        return self._count(text, places[:cut]), self._count(text, places[cut:])

    def _fit_trees(self, text: np.ndarray, places: np.ndarray) -> Events:
        _check_choice("check", self.check, ("own", "cross-entropy"))
        if self.threshold is not None and not self.threshold >= 0:
            raise InputError(f"threshold must be 0 or more, not {self.threshold!r}")
        development, held_out = self._divide(text, places)
        self.adopt(self.checked(self.grow(development), held_out), development, held_out)
        return development.joined(held_out)

    @abstractmethod
    def grow(self, events: Events) -> CountedTree:
        """The full tree of this model's kind for these events, before any check."""

    def adopt(self, tree: Tree, development: Events, held_out: Events) -> None:
        """Make `tree` this model's tree: count, and fit the smoothing."""
        every = development.joined(held_out)
        leaves, places = tree.route(every.text, every.at)[0], held_out.at.repeat(held_out.counts)
        counted = tree.counted(development, leaves[: len(development.at)])
        unseen = events_at(every.text, places[:: len(places) // MAX_HELD_OUT + 1], self.lookback, every.size)
        self.weights = self._fit_weights([[steps_of(counted, unseen, self.of_words)]])
        self.members = [tree.counted(every, leaves) if self.refill else counted]

    def checked(self, grown: CountedTree, held_out: Events) -> Tree:
        """What the held-out events leave of a grown tree."""
        if self.threshold is None:
            return prune(grown.tree, net_gains(grown, held_out))
        if self.check == "own":
            return grown.tree.cut(own_gains(grown.tree, held_out, self.gini) > self.threshold)
        return grown.tree.cut(predictive_gains(grown, held_out) > self.threshold)

    def _least_count(self, events: Events) -> int:
        """A question saves at most a bit a symbol, so pruning would drop those of smaller nodes."""
        return max(int(np.log2(events.counts.sum())), 2) if self.threshold is None else 2

    @property
    def gini(self) -> bool:
        return False


@dataclass(eq=False, repr=False)
class BitTree(SingleTree):
    """Asks about the bits of each symbol's path in the clustering tree, a symbol's coarser bits first."""

    name = "bits"

    def grow(self, events: Events) -> CountedTree:
        alphabet = self.pooling.alphabet
        text = [alphabet.labels[symbol] for symbol in events.text[self.lookback :].tolist()]
        clustering = BrownClustering(classes=min(max(alphabet.unseen, 2), MAX_CLASSES))
        paths = clustering.fit(text if len(text) > 1 else text * 2).paths()  # it needs one pair
        codes = np.zeros((alphabet.size, max(map(len, paths.values()))), np.uint8)
        for symbol, path in enumerate(paths.get(label, "") for label in alphabet.labels):
            codes[symbol, : len(path)] = list(map(int, path))
        grown = grow(events, bit_search(codes, self.lookback), self._least_count(events))
        grown.tree.codes = codes
        return grown


@dataclass(eq=False, repr=False)
class ChouTree(SingleTree):
    """Asks whether one symbol of the history is in a set, found by Chou's algorithm from random starts.

    With a threshold every position competes at every node. A tree that is to be pruned asks about the
    nearest position on which a node's histories differ, which predicts better and grows faster.
    """

    name = "chou"
    criterion: str = "entropy"
    restarts: int = 5
    seed: int = 0

    @property
    def gini(self) -> bool:
        return self.criterion == "gini"

    def grow(self, events: Events) -> CountedTree:
        _check_choice("criterion", self.criterion, ("entropy", "gini"))
        check_whole_number("restarts", self.restarts, 1, 10_000)
        rng = np.random.default_rng(self.seed)
        search = partial(
            best_questions,
            divide=lambda tables, *_: chou_partitions(tables, self.gini, self.restarts, rng),
            nearest=self.threshold is None,
        )
        return grow(events, search, self._least_count(events))


class Trial(NamedTuple):
    threshold: float
    leaves: int
    perplexity: float


def try_thresholds(model: SingleTree, text: str, thresholds: Iterable[float]) -> list[Trial]:
    """Fit on nine tenths of the text and score the last: the tree's own held-out part would flatter it."""
    alphabet = Alphabet.of(text)
    new = np.flatnonzero(find_repeats(alphabet.encode(text), model.lookback, alphabet) == 0)
    scored = new[len(new) * 9 // 10 :]
    cut = scored[0] if len(new) else 0
    model = replace(model, threshold=np.inf).fit(text[:cut])
    development, held_out = model.events(text[:cut])
    grown, trials = model.grow(development), []
    for threshold in progress(thresholds, "thresholds"):
        model.threshold = threshold
        model.adopt(model.checked(grown, held_out), development, held_out)
        bits = model.surprisal(text[cut : scored[-1] + 1])[scored - cut]
        trials.append(Trial(threshold, model.leaves, float(2 ** bits.mean())))
    return trials


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")
