"""All that a joint HMM has learned: what it saves, and what another corpus can build on."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.pair_counts import PairCounts
from countwise.alignment.hmm.parameters import Context, Counts, Parameters
from countwise.alignment.hmm.words import FINE_CLASS, WORD, WordIndex, Words
from countwise.alignment.linker.evidence import word_traits
from countwise.alignment.linker.weights import LinkModels, LinkWeights

LEXICON_LEAST_COUNT = 0.5


class Knowledge(NamedTuple):
    indexes: list[WordIndex]
    parameters: Parameters
    counts: Counts  # of the last pass, without the faintest word pairs
    usage: list[np.ndarray]  # see `word_usage`
    link_models: LinkModels

    def context(self, words: tuple[Words, ...], hyper: Hyperparameters) -> Context:
        traits = tuple(word_traits(words[side], self.usage[side], self.parameters, side) for side in (0, 1))
        return Context.of(self.parameters, words, hyper)._replace(traits=traits)

    def lexicon(self) -> dict[str, np.ndarray]:
        source, target, counts, _ = self.counts.pairs.where(self.counts.pairs.sums >= LEXICON_LEAST_COUNT)
        return {"source": source, "target": target, "count": counts}

    def renumbered(self, indexes: list[WordIndex]) -> tuple[Counts, list[np.ndarray], LinkModels]:
        """In the ids of indexes that have all these words. A class that they lack is forgotten."""
        words, classes = (
            [
                np.append(0, new.look_up(k, old.names[k]))
                for old, new in zip(self.indexes, indexes, strict=True)
            ]
            for k in (WORD, FINE_CLASS)
        )
        pairs, jumps, tokens, links, sentence_pairs = self.counts
        _, new_jumps, new_tokens, *_ = Counts.none(indexes)
        usage = [np.zeros((len(index.names[WORD]) + 1, 2)) for index in indexes]
        for side, ids in enumerate(classes):
            old, new = np.append(np.flatnonzero(ids), -1), np.append(ids[ids > 0], -1)  # and the edge
            new_jumps[side][:2, new] = jumps[side][:2, old]
            new_jumps[1 - side][2:, new] = jumps[1 - side][2:, old]
            new_tokens[1 - side][:, new[:-1]] = tokens[1 - side][:, old[:-1]]
            usage[side][words[side]] = self.usage[side]
        source, target = (ids.astype(np.int32).take(side) for ids, side in zip(words, pairs, strict=False))
        counts = Counts(
            pairs._replace(source=source, target=target), new_jumps, new_tokens, links, sentence_pairs
        )
        return counts, usage, LinkModels(*(weights.renumbered(words) for weights in self.link_models))

    def arrays(self) -> dict[str, np.ndarray]:
        counts = self.counts.pairs._asdict() | dict(zip(Counts._fields[1:], self.counts[1:], strict=True))
        return (
            self.parameters.arrays()
            | {f"counts.{name}": np.asarray(array) for name, array in counts.items()}
            | {f"usage{side}": array for side, array in enumerate(self.usage)}
            | {f"guide.{name}": array for name, array in self.link_models.guide._asdict().items()}
            | {f"final.{name}": array for name, array in self.link_models.final._asdict().items()}
        )

    @classmethod
    def from_arrays(cls, indexes: list[WordIndex], arrays: dict[str, np.ndarray]) -> Self:
        def group(prefix: str, names: Sequence[str]) -> list[np.ndarray]:
            return [arrays[f"{prefix}{name}"] for name in names]

        jumps, tokens, links, pairs = group("counts.", Counts._fields[1:])
        counts = Counts(
            PairCounts(*group("counts.", PairCounts._fields)), jumps, tokens, float(links), int(pairs)
        )
        models = LinkModels(
            *(LinkWeights(*group(f"{name}.", LinkWeights._fields)) for name in LinkModels._fields)
        )
        return cls(indexes, Parameters.from_arrays(arrays), counts, group("usage", "01"), models)
