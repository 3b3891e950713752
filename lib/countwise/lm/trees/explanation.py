"""A tree's questions in words, and the path of questions behind one prediction."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from countwise.lm.alphabet import Alphabet, visible
from countwise.lm.texts import END, START
from countwise.lm.trees.tree import CountedTree, Tree

SET_WIDTH = 28  # characters in which a set is written
LINE_WIDTH = 80


class Step(NamedTuple):
    """One node on a path: the answer that led to it, and what training saw there."""

    node: int  # -1 for the last step of a short history, which counts all that followed it
    back: int  # the symbol asked about: 1 is the latest; 0 at the root, where nothing has been asked
    symbol: str
    subset: list[str]  # the symbols that are known to give the same answer
    total: int  # how many symbols of the training text reach the node
    frequencies: dict[str, float]  # of the symbols that came next there, commonest first
    gap: str = ""  # between symbols when they are written

    @property
    def unassigned(self) -> bool:
        return self.back > 0 and self.symbol not in self.subset

    @property
    def answer(self) -> str:
        if not self.back:
            return "(root)"
        if self.node < 0:
            return f"the short history as a whole: {''.join(map(visible, self.symbol))}"
        verb = "is unassigned, goes with" if self.unassigned else "is in"
        own_first = sorted(self.subset, key=self.symbol.__ne__)  # so that a long set still shows it
        return f"{self.back} back: {visible(self.symbol)} {verb} {set_label(own_first, gap=self.gap)}"

    @property
    def commonest(self) -> str:
        return ", ".join(f"{visible(y)} {share:.0%}" for y, share in list(self.frequencies.items())[:3])


@dataclass(repr=False)
class Explanation:
    steps: list[Step]
    probabilities: dict[str, float]  # the tree's smoothed prediction, likeliest first

    def __repr__(self) -> str:
        """A step a line; or, if that would be too wide, its counts under its answer."""
        width = max(len(step.answer) for step in self.steps)
        counts = [f"{step.total:>11,}  {step.commonest}" for step in self.steps]
        fits = width + max(map(len, counts)) <= LINE_WIDTH
        answers = [step.answer.ljust(width) if fits else f"{step.answer}\n" for step in self.steps]
        return "\n".join(map(str.__add__, answers, counts))


def set_label(symbols: list[str], width: int = SET_WIDTH, gap: str = "") -> str:
    """As many symbols as fit the width, but at least one, and how many are left out."""
    ends = accumulate(len(symbol + gap) for symbol in symbols)
    most = max(sum(end <= width for end in ends), 1)
    rest = f" +{len(symbols) - most:,}" if len(symbols) > most else ""
    return "{" + gap.join(map(visible, symbols[:most])) + rest + "}"


def subset_labels(tree: Tree, alphabet: Alphabet, node: int, side: int) -> list[str]:
    """The symbols observed on one side of a node's question."""
    return _in_history(alphabet.labels[symbol] for symbol in tree.subset(node, side))


def leading_to(tree: Tree, alphabet: Alphabet, node: int, position: int) -> list[str]:
    """The symbols at a position (0 is the latest) that are known to give all the answers above a node.

    A bit has an answer for every symbol of the alphabet. A set speaks only of those that it observed.
    """
    symbols = np.arange(alphabet.unseen)
    while node:
        side = (node + 1) % 2
        node = tree.parents[node]
        if tree.positions[node] != position:
            continue
        if not tree.codes.size:
            return subset_labels(tree, alphabet, node, side)
        symbols = symbols[tree.codes[symbols, tree.bits[node]] == side]
    return _in_history(alphabet.labels[symbol] for symbol in symbols)


def steps_along(nodes: np.ndarray, counted: CountedTree, alphabet: Alphabet, text: list[str]) -> list[Step]:
    """The steps of the text's path from the root, as far as the text is long enough to answer."""
    tree = counted.tree
    history = _in_history(text)
    steps = [Step(0, 0, "", [], *tally(counted.next_counts(0), alphabet))]
    for parent, node in pairwise(nodes[tree.reach[nodes] <= len(text)].tolist()):
        back = int(tree.positions[parent]) + 1
        subset = leading_to(tree, alphabet, node, back - 1)
        seen = tally(counted.next_counts(node), alphabet)
        steps.append(Step(node, back, history[-back], subset, *seen, alphabet.gap))
    return steps


def _in_history(labels: Iterable[str]) -> list[str]:
    """One symbol both ends a sentence and starts the next, and in a history it is the start."""
    return [START if label == END else label for label in labels]


def tally(counts: np.ndarray, alphabet: Alphabet) -> tuple[int, dict[str, float]]:
    """A step's total and frequencies."""
    return int(counts.sum()), {y: f for y, f in alphabet.ranked(counts / counts.sum()).items() if f}
