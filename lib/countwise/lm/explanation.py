"""A tree's questions in words, and the path of questions behind one prediction."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

import numpy as np

from countwise.lm.alphabet import UNSEEN, Alphabet, visible
from countwise.lm.smoothing import Smoother, smooth
from countwise.lm.tree import Tree

SHOWN_SYMBOLS = 14


class Step(NamedTuple):
    """One node on a path: the answer that led to it, and what it then predicts."""

    node: int
    back: int  # the symbol asked about: 1 is the latest; 0 at the root, where nothing has been asked
    symbol: str
    subset: list[str]  # the symbols observed on the side that it took
    count: int  # how many symbols of the training text reach the node
    probabilities: dict[str, float]  # likeliest first

    @property
    def unassigned(self) -> bool:
        return self.back > 0 and self.symbol not in self.subset

    @property
    def answer(self) -> str:
        if not self.back:
            return "(root)"
        verb = "is unassigned, goes with" if self.unassigned else "is in"
        return f"{self.back} back: {visible(self.symbol)} {verb} {set_label(self.subset)}"

    @property
    def likeliest(self) -> str:
        return ", ".join(f"{visible(y)} {p:.2f}" for y, p in list(self.probabilities.items())[:3])


@dataclass(repr=False)
class Explanation:
    steps: list[Step]

    def __repr__(self) -> str:
        width = max(len(step.answer) for step in self.steps)
        return "\n".join(f"{step.answer:{width}}  {step.count:>9,}  {step.likeliest}" for step in self.steps)

    def _repr_html_(self) -> str:
        rows = [("Answer", "Count", "Likeliest next")]
        rows += [(step.answer, f"{step.count:,}", step.likeliest) for step in self.steps]
        cells = ("".join(f'<td style="text-align:left">{escape(cell)}</td>' for cell in row) for row in rows)
        return '<table class="tex2jax_ignore mathjax_ignore"><tr>' + "</tr><tr>".join(cells) + "</tr></table>"


def set_label(symbols: list[str], most: int = SHOWN_SYMBOLS) -> str:
    rest = f" +{len(symbols) - most}" if len(symbols) > most else ""
    return "{" + "".join(map(visible, symbols[:most])) + rest + "}"


def subset_labels(tree: Tree, alphabet: Alphabet, node: int, side: int) -> list[str]:
    return [alphabet.labels[symbol] for symbol in tree.subset(node, side)]


def explain_path(
    smoother: Smoother,
    weights: np.ndarray,
    alphabet: Alphabet,
    text: str,
    endings: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> Explanation:
    """`endings` is the text's last history with every next symbol."""
    counted, tree = smoother.counted, smoother.counted.tree
    p = smooth(weights, smoother.steps(*endings), alphabet.size)[0].reshape(alphabet.size, -1).T
    steps = []
    for node, here in zip(counted.paths(*endings).nodes[: len(p)].tolist(), p, strict=True):
        parent = tree.parents[node]
        back = int(tree.positions[parent]) + 1 if node else 0
        subset = subset_labels(tree, alphabet, parent, (node + 1) % 2) if node else []
        symbol = "" if not node else text[-back] if back <= len(text) else UNSEEN
        steps.append(Step(node, back, symbol, subset, int(counted.totals[node]), alphabet.ranked(here)))
    return Explanation(steps)
