"""The bit-encoding tree and Chou's tree: grown on 80% of the text, and checked on the last 20%."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from countwise.errors import InputError
from countwise.lm.copies import originals_of, with_copies
from countwise.lm.predictor import check_whole_number
from countwise.lm.texts import Text
from countwise.lm.trees.events import Events
from countwise.lm.trees.explanation import set_label, subset_labels
from countwise.lm.trees.grower import grow
from countwise.lm.trees.pruning import net_gains, own_gains, predictive_gains, prune
from countwise.lm.trees.questions import best_questions, bit_search, chou_partitions
from countwise.lm.trees.smoothing import steps_of
from countwise.lm.trees.tree import CountedTree, Tree
from countwise.lm.trees.tree_model import MAX_HELD_OUT, TreeModel
lazy from countwise.clustering import BrownClustering

MAX_CLASSES = 256  # in a larger alphabet a symbol's code is that of its class, and then its own number


@dataclass(eq=False, repr=False)
class SingleTree(TreeModel):
    """With a `threshold`, a node is terminal unless its question gains more than that on held-out data.
    With none, the tree is grown in full, and a tree of characters is then pruned: see `pruning.net_gains`.
    Most histories of words are too rare to pay for their questions, so a tree of words stays whole.

    `check` says what the threshold applies to: the held-out data's "own" entropy or Gini index, or its
    "cross-entropy" under the development counts. With `refill` the finished tree counts the whole text.
    """

    history: int = 3
    threshold: float | None = None
    check: str = "own"
    refill: bool = True
    gini = False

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
        events = self._events(symbols, self.alphabet.lengths(symbols))
        return self._divide(events, originals_of(symbols, self.alphabet.newline))

    def _divide(self, events: Events, originals: np.ndarray) -> tuple[Events, Events]:
        places = self._to_hold_out(events, originals)
        held_out = with_copies(places[len(places) - len(places) // 5 :], originals)
        return self._merged(events.part(~held_out)), self._merged(events.part(held_out))

    def _fit_trees(self, events: Events, originals: np.ndarray) -> None:
        _check_choice("check", self.check, ("own", "cross-entropy"))
        if self.threshold is not None and not self.threshold >= 0:
            raise InputError(f"threshold must be 0 or more, not {self.threshold!r}")
        development, held_out = self._divide(events, originals)
        grown = self.grow(development)
        if self.threshold is None and self.of_words:
            self._fit_smoothing(grown, held_out)
            self.members = [self.grow(self._merged(events)) if self.refill else grown]
        else:
            self.adopt(self.checked(grown, held_out), development, held_out)

    @abstractmethod
    def grow(self, events: Events) -> CountedTree:
        """The full tree of this model's kind for these events, before any check."""

    def adopt(self, tree: Tree, development: Events, held_out: Events) -> None:
        """Make `tree` this model's tree: count, and fit the smoothing."""
        counted = tree.counted(development)
        self._fit_smoothing(counted, held_out)
        self.members = [tree.counted(development.joined(held_out)) if self.refill else counted]

    def _fit_smoothing(self, counted: CountedTree, held_out: Events) -> None:
        each = np.arange(len(held_out.at)).repeat(held_out.counts)
        most = min(self.counts.sum() // 5 + 1, MAX_HELD_OUT)  # copies would only drown the weights' prior
        sample = held_out.part(each[:: len(each) // most + 1])
        self.weights = self._fit_weights([[steps_of(counted, sample, self.of_words)]])

    def checked(self, grown: CountedTree, held_out: Events) -> Tree:
        """What the held-out events leave of a grown tree."""
        if self.threshold is None:
            return prune(grown.tree, net_gains(grown, held_out))
        if self.check == "own":
            return grown.tree.cut(own_gains(grown.tree, held_out, self.gini) > self.threshold)
        return grown.tree.cut(predictive_gains(grown, held_out) > self.threshold)

    def _least_count(self, events: Events) -> int:
        """A question saves at most a bit a symbol, so pruning would drop those of smaller nodes."""
        pruned = self.threshold is None and not self.of_words
        return max(int(np.log2(events.counts.sum())), 2) if pruned else 2


@dataclass(eq=False, repr=False)
class BitTree(SingleTree):
    """Asks about the bits of each symbol's path in the clustering tree, a symbol's coarser bits first."""

    name = "bits"

    def grow(self, events: Events) -> CountedTree:
        alphabet = self.pooling.alphabet
        # Classes of words would fit the held-out text so well that it could no longer test them.
        places = np.sort(events.at) if self.of_words else slice(self.lookback, None)
        text = [alphabet.labels[symbol] for symbol in events.text[places].tolist()]
        clustering = BrownClustering(classes=min(max(alphabet.unseen, 2), MAX_CLASSES))
        paths = clustering.fit(text if len(text) > 1 else text * 2).paths()  # it needs one pair
        codes = np.zeros((alphabet.size, max(map(len, paths.values()))), np.uint8)
        for symbol, path in enumerate(paths.get(label, "") for label in alphabet.labels):
            codes[symbol, : len(path)] = list(map(int, path))
        if alphabet.unseen > MAX_CLASSES:
            numbers = np.arange(alphabet.size, dtype=">u2")[:, None]
            codes = np.hstack([codes, np.unpackbits(numbers.view(np.uint8), axis=1)])
        search = bit_search(codes, self.lookback, skip=self.threshold is None)
        tree = grow(events, search, self._least_count(events))
        return replace(tree, codes=codes).counted(events)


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
    def gini(self) -> bool:  # type: ignore[override]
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
        return grow(events, search, self._least_count(events)).counted(events)


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")
