"""For exercise 2: growing a tree from the student's questions, and predicting with it.

A 4-gram is a row of four letter numbers: the history, oldest first, and then the next letter.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from countwise.clustering import BrownClustering

ALPHABET = "abcdefghijklmnopqrstuvwxyz "
V = len(ALPHABET)
HISTORY = 3
ROUNDING = 1e-6  # a smaller gain is none

type Gain = Callable[[np.ndarray, np.ndarray], float]


class Question(NamedTuple):
    """Is the letter at this position of the history one for which `side` is true?"""

    position: int
    side: np.ndarray  # (V,)

    def divide(self, grams: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        answers = self.side[grams[:, self.position]]
        return grams[~answers], grams[answers]


@dataclass
class Node:
    counts: np.ndarray  # of each next letter; above the leaves, of the leaves below that have seen it
    question: Question | None = None
    children: tuple[Node, ...] = ()

    def leaves(self) -> Iterator[Node]:
        if self.question is None:
            yield self
        for child in self.children:
            yield from child.leaves()


def four_grams(text: str) -> np.ndarray:
    return np.lib.stride_tricks.sliding_window_view([ALPHABET.index(x) for x in text], HISTORY + 1)


def letter_codes(text: str) -> np.ndarray:
    """The codewords of exercise 1, a row of bits for each letter."""
    paths = BrownClustering(V).fit(text).paths()
    length = max(map(len, paths.values()))
    return np.array([[int(bit) for bit in paths.get(x, "").ljust(length, "0")] for x in ALPHABET])


def next_letters(grams: np.ndarray) -> np.ndarray:
    return np.bincount(grams[:, -1], minlength=V)


def tables_of(grams: np.ndarray) -> np.ndarray:
    """[i, x, y] counts the 4-grams that have x at position i and end in y."""
    tables = np.zeros((HISTORY, V, V), int)
    for i in range(HISTORY):
        np.add.at(tables[i], (grams[:, i], grams[:, -1]), 1)
    return tables


def worth(question: Question, grams: np.ndarray, gain: Gain) -> float:
    return gain(*map(next_letters, question.divide(grams)))


def grow(
    text: str, choose: Callable[[np.ndarray, list[int]], Question | None], gain: Gain, threshold: float
) -> Node:
    """Choose questions on the first 80% of the text, and keep those that gain enough on the rest.

    `choose` is given a node's 4-grams, and how many questions its path has asked about each position.
    """
    cut = len(text) - len(text) // 5
    all_held_out = four_grams(text[cut:])
    needed = max(threshold * len(all_held_out), ROUNDING)

    def node(grams: np.ndarray, held_out: np.ndarray, asked: list[int]) -> Node:
        question = choose(grams, asked)
        if (
            not question
            or worth(question, grams, gain) < ROUNDING
            or worth(question, held_out, gain) <= needed
        ):
            return Node(next_letters(grams) + next_letters(held_out))
        asked = [count + (i == question.position) for i, count in enumerate(asked)]
        parts = zip(question.divide(grams), question.divide(held_out), strict=True)
        children = tuple(node(*part, asked) for part in parts)
        seen = [leaf.counts > 0 for child in children for leaf in child.leaves()]
        return Node(np.sum(seen, axis=0), question, children)

    return node(four_grams(text[:cut]), all_held_out, [0] * HISTORY)


def chou_question(
    grams: np.ndarray, chou_step: Callable, gain: Gain, restarts: int, rng: np.random.Generator
) -> Question | None:
    """The best division that Chou's steps reach from random starts, at any position."""
    questions = []
    for position, table in reversed(list(enumerate(tables_of(grams)))):
        seen = table.any(axis=1)
        for _ in range(restarts if seen.sum() > 1 else 0):
            draws = rng.random(seen.sum())
            side = _settled(table[seen], draws > draws.mean(), chou_step)
            every_letter = np.full(V, side.mean() > 0.5)  # an unseen letter joins the larger set
            every_letter[seen] = side
            questions.append(Question(position, every_letter))
    return max(questions, key=lambda question: worth(question, grams, gain), default=None)


def _settled(table: np.ndarray, side: np.ndarray, chou_step: Callable) -> np.ndarray:
    for _ in range(20):
        moved = np.asarray(chou_step(table, side), bool)
        if (moved == side).all() or moved.all() or not moved.any():  # ties can empty a side
            break
        side = moved
    return side


def predict(tree: Node, text: str, smooth: Callable, discount: float) -> np.ndarray:
    """The probability that the tree gives to each letter of the text but the first three, leaf by leaf."""

    def below(node: Node, grams: np.ndarray, parent: np.ndarray) -> np.ndarray:
        p = np.asarray(smooth(node.counts, parent, discount))
        if node.question is None:
            return p[grams[:, -1]]
        parts = zip(node.children, node.question.divide(grams), strict=True)
        return np.concatenate([below(child, part, p) for child, part in parts])

    return below(tree, four_grams(text), np.full(V, 1 / V))
