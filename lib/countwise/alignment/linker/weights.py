"""The MaxEnt model that chooses the links.

    log-odds of a link = Σ over its two views, Σ_k evidence[k] · (Σ_t trait[t] weight[t, k] + own[word, k])

The inner sum depends on the word alone, so it is worked out once for each word. A word has weights of its own
only if it was in the user's gold links. The model runs twice: the first round's guess at the other links is
the HMMs' mean posterior, and the second round, with other weights, has the first round's probabilities.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from countwise._support.arrays import number_keys
from countwise._support.compiled import jit
from countwise._support.search import find
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.hmm.forward_backward import Candidates
from countwise.alignment.hmm.parameters import Context
from countwise.alignment.linker.evidence import EVIDENCE, TRAITS, Cells

ROUNDS, KINDS = 2, len(EVIDENCE)
SHIPPED = "guide", "final", "version 1"
DEFAULT_FILE = Path(__file__).with_name("link_weights.tsv")
SETTLED = 4  # log-odds; a cell that is so sure either way needs no second round


class LinkWeights(NamedTuple):
    by_trait: np.ndarray  # float32 (ROUNDS, 2 sides, TRAITS, EVIDENCE)
    words: np.ndarray  # int32 (words, 2): the side and the id of each word that has its own weights
    by_word: np.ndarray  # float32 (ROUNDS, words, EVIDENCE)

    @classmethod
    def shared(cls, weights: np.ndarray) -> Self:
        """From (ROUNDS, TRAITS, EVIDENCE), for both sides and all words."""
        by_trait = np.stack([weights, weights], axis=1, dtype=np.float32)
        return cls(by_trait, np.zeros((0, 2), np.int32), np.zeros((ROUNDS, 0, len(EVIDENCE)), np.float32))

    def renumbered(self, ids: Sequence[np.ndarray]) -> Self:
        """With `ids[side][word]` for each word."""
        words = np.array([(side, ids[side][word]) for side, word in self.words], np.int32).reshape(-1, 2)
        order = word_keys(words).argsort()
        return self._replace(words=words[order], by_word=self.by_word[:, order])


class LinkModels(NamedTuple):
    """Guided passes change what the HMMs say, so there are weights for before them and for after."""

    guide: LinkWeights
    final: LinkWeights


@cache
def shipped_weights() -> list[LinkWeights]:
    rows = np.loadtxt(DEFAULT_FILE, delimiter="\t", usecols=range(3, 3 + len(TRAITS)), encoding="utf-8")
    return list(map(LinkWeights.shared, rows.reshape(len(SHIPPED), ROUNDS, KINDS, -1).swapaxes(2, 3)))


def default_models() -> LinkModels:
    return LinkModels(*shipped_weights()[:2])


def weights_text(shipped: Sequence[LinkWeights]) -> str:
    """Shared weights, as `shipped_weights` reads them."""
    rows = [["# model", "round", "evidence", *TRAITS]]
    for name, weights in zip(SHIPPED, shipped, strict=True):
        for number, table in enumerate(weights.by_trait[:, 0], 1):
            for kind, row in zip(EVIDENCE, table.T, strict=True):
                rows.append([name, str(number), kind, *(f"{weight:.3f}" for weight in row)])
    return "".join("\t".join(row) + "\n" for row in rows)


class Examples(NamedTuple):
    """A block's cells, with a table of the words that occur in it."""

    cells: Cells
    words: np.ndarray  # (words, 2): side and id
    traits: np.ndarray

    @classmethod
    def of(cls, context: Context, block: Block, found: Candidates, emissions: np.ndarray) -> Self:
        (sources, source), (targets, target) = number_keys(block.source), number_keys(block.target)
        cells = Cells.of(block._replace(source=source, target=target + len(sources)), found, emissions)
        sides = np.repeat([0, 1], [len(sources), len(targets)])
        ids = np.concatenate([context.words[0].ids[sources, 0], context.words[1].ids[targets, 0]])
        traits = np.concatenate([context.traits[0].take(sources, 0), context.traits[1].take(targets, 0)])
        return cls(cells, np.column_stack([sides, ids]), traits)

    def first_guess(self) -> np.ndarray:
        return np.add(*self.cells.chooses) / 2

    def probabilities(self, weights: LinkWeights) -> np.ndarray:
        guess = self.first_guess()
        scores = np.zeros_like(guess)
        for number in range(ROUNDS):
            scores[abs(scores) < SETTLED] = np.nan
            self.cells.scores(self.traits, guess, self.word_weights(weights, number), scores)
            guess = logistic(scores)
        return guess

    def evidence(self, guess: np.ndarray) -> np.ndarray:
        """(cells, 2 views, EVIDENCE): the scores that a single weight of 1 would give."""
        values = np.full((2, KINDS, len(guess)), np.nan, np.float32)
        for view, kind in np.ndindex(2, KINDS):
            unit = np.zeros((len(self.words), KINDS), np.float32)
            unit[:, kind] = self.words[:, 0] == view
            self.cells.scores(self.traits, guess, unit, values[view, kind])
        return values.transpose(2, 0, 1)

    def word_weights(self, weights: LinkWeights, number: int) -> np.ndarray:
        """(words, EVIDENCE), in round `number`."""
        table = np.zeros((len(self.words), len(EVIDENCE)), np.float32)
        _add_traits(self.traits, self.words[:, 0].copy(), weights.by_trait[number], table)
        if len(weights.words):
            rows, known = find(word_keys(weights.words), word_keys(self.words))
            table[known] += weights.by_word[number, rows[known]]
        return table


def logistic(scores: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-scores.clip(-30, 30)))


def word_keys(words: np.ndarray) -> np.ndarray:
    return words[:, 1].astype(np.int64) * 2 + words[:, 0]


@jit
def _add_traits(traits: np.ndarray, sides: np.ndarray, weights: np.ndarray, table: np.ndarray) -> None:
    """A matrix product, but BLAS might round a row differently in other company."""
    for word, side in enumerate(sides):
        for t in range(weights.shape[1]):
            trait = traits[word, t]
            for k in range(KINDS):
                table[word, k] += trait * weights[np.uint64(side), t, k]
