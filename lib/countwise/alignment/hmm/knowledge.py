"""All that the aligner has learned. It is counts, which are saved and which more text can add to.

The probabilities follow from them: that is the M-step.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from countwise.alignment.corpus.blocks import Block
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.hmm.emissions import Language, cell_emissions
from countwise.alignment.hmm.forward_backward import Candidates, Weights, likely_links
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.jumps import estimate_jumps
from countwise.alignment.hmm.pair_counts import PairCounts
from countwise.alignment.hmm.translation import Level, Translation, estimate_translation
from countwise.alignment.hmm.words import CLASS, WORD, WordIndex, Words
from countwise.alignment.linker.evidence import Examples, word_traits
from countwise.alignment.linker.weights import LinkWeights
from countwise.alignment.uses.habits import word_habits

LEXICON_LEAST_COUNT = 0.5


class Counts(NamedTuple):
    """What an E-step gathers."""

    pairs: PairCounts
    jumps: np.ndarray
    links: float = 0
    sentence_pairs: int = 0


class Context(NamedTuple):
    """The model as it applies to the words of one corpus: all that a worker needs besides its block."""

    languages: tuple[Language, ...]
    levels: tuple[Level, ...]
    jumps: np.ndarray
    hyper: Hyperparameters
    traits: list[np.ndarray]
    link_weights: list[np.ndarray]  # for each side, see `LinkWeights.table`

    def tokens_as(self, column: int, block: Block) -> Block:
        return block.renumbered(*(language.ids[:, column].view(np.int32) for language in self.languages))

    def infer(
        self, block: Block, neighbours: bool = True, bias: np.ndarray | None = None
    ) -> tuple[Candidates, np.ndarray]:
        """Both HMMs on a block, as `likely_links`. `bias` has a factor for each cell's emission weight."""
        emissions = cell_emissions(block, self.languages, self.levels, self.hyper.spelling_boost)
        if bias is not None:
            emissions *= bias
        weights = Weights(emissions, self.jumps, float(self.hyper.null_odds))
        return likely_links(self.tokens_as(CLASS, block), weights, neighbours)

    def probabilities(self, block: Block, found: Candidates) -> np.ndarray:
        rounds = self.link_weights if self.hyper.link_model else []
        return Examples.of(block, found, self.traits).probabilities(rounds)


@dataclass
class Knowledge:
    hyper: Hyperparameters
    indexes: Sequence[WordIndex]
    counts: Counts
    guide: LinkWeights  # guided passes change what the HMMs say, so there are weights for before them
    final: LinkWeights  # and for after
    agreed: float = 0  # the share of tokens that both HMMs linked before they were guided

    @cached_property
    def translation(self) -> Translation:
        parts = [index.parts for index in self.indexes]
        return estimate_translation(self.counts.pairs, self.counts.links, parts, self.hyper)

    @cached_property
    def jumps(self) -> np.ndarray:
        return estimate_jumps(self.counts.jumps, self.hyper)

    @cached_property
    def habits(self) -> list[np.ndarray]:
        return word_habits(self.lexicon(), self.indexes)

    def links(self, side: int) -> np.ndarray:
        """Of each word."""
        return self.translation.totals[WORD][side][0]

    def describe(self, corpus: Corpus) -> list[Words]:
        return list(map(WordIndex.describe, self.indexes, corpus.words))

    def context(self, words: Sequence[Words], weights: LinkWeights | None = None) -> Context:
        """Without `weights` it serves the HMMs, but not the link model."""
        languages = []
        traits = []
        tables = []
        for side, (ids, spellings) in enumerate(words):
            languages.append(Language(ids.view(np.uint32), spellings, self.translation.back_off(ids, side)))
            if weights:
                traits.append(
                    word_traits(words[side], self.indexes[side].usage, self.links(side), self.agreed)
                )
                tables.append(weights.table(side, ids[:, WORD], traits[side]))
        return Context(tuple(languages), self.translation.levels, self.jumps, self.hyper, traits, tables)

    def lexicon(self) -> dict[str, np.ndarray]:
        source, target, counts, _ = self.counts.pairs.where(self.counts.pairs.sums >= LEXICON_LEAST_COUNT)
        return {"source": source, "target": target, "count": counts}
