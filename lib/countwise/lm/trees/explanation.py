"""A tree's questions in words, and the path of questions behind one prediction."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from countwise.lm.alphabet import Alphabet, visible
from countwise.lm.trees.tree import CountedTree, Tree

SHOWN_SYMBOLS = 14


class Step(NamedTuple):
    """One node on a path: the answer that led to it, and what training saw there."""

    node: int  # -1 for the last step of a short history, which counts all that followed it
    back: int  # the symbol asked about: 1 is the latest; 0 at the root, where nothing has been asked
    symbol: str
    subset: list[str]  # the symbols observed on the side that it took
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
        return f"{self.back} back: {visible(self.symbol)} {verb} {set_label(self.subset, gap=self.gap)}"

    @property
    def commonest(self) -> str:
        return ", ".join(f"{visible(y)} {share:.0%}" for y, share in list(self.frequencies.items())[:3])


@dataclass(repr=False)
class Explanation:
    steps: list[Step]
    probabilities: dict[str, float]  # the tree's smoothed prediction, likeliest first

    def __repr__(self) -> str:
        width = max(len(step.answer) for step in self.steps)
        return "\n".join(f"{step.answer:{width}}  {step.total:>9,}  {step.commonest}" for step in self.steps)


def set_label(symbols: list[str], most: int = SHOWN_SYMBOLS, gap: str = "") -> str:
    rest = f" +{len(symbols) - most}" if len(symbols) > most else ""
    return "{" + gap.join(map(visible, symbols[:most])) + rest + "}"


def subset_labels(tree: Tree, alphabet: Alphabet, node: int, side: int) -> list[str]:
    return [alphabet.labels[symbol] for symbol in tree.subset(node, side)]


def steps_along(nodes: np.ndarray, counted: CountedTree, alphabet: Alphabet, text: list[str]) -> list[Step]:
    """The steps of the text's path from the root, as far as the text is long enough to answer."""
    tree = counted.tree
    steps = [Step(0, 0, "", [], *tally(counted.next_counts(0), alphabet))]
    for parent, node in pairwise(nodes[tree.reach[nodes] <= len(text)].tolist()):
        back = int(tree.positions[parent]) + 1
        subset = subset_labels(tree, alphabet, parent, (node + 1) % 2)
        seen = tally(counted.next_counts(node), alphabet)
        steps.append(Step(node, back, text[-back], subset, *seen, alphabet.gap))
    return steps


def tally(counts: np.ndarray, alphabet: Alphabet) -> tuple[int, dict[str, float]]:
    """A step's total and frequencies."""
    return int(counts.sum()), {y: f for y, f in alphabet.ranked(counts / counts.sum()).items() if f}
