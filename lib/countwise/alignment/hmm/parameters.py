"""What an E-step counts, and what training learns from it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from countwise._support.threads import release_memory
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.jumps import BUCKETS
from countwise.alignment.hmm.pair_counts import PairCounts, added
from countwise.alignment.hmm.translation import Level, Translation
from countwise.alignment.hmm.words import FINE_CLASS, LEVELS, WordIndex, Words

NULL_PRIOR = 2.0  # tokens


class Counts(NamedTuple):
    """What an E-step gathers. The first axis of the two tables is the direction: forward, reverse."""

    pairs: PairCounts
    jumps: np.ndarray  # (2, 4, classes + 1, BUCKETS)
    tokens: np.ndarray  # (2, 2, classes): emitted tokens by class, and those that both directions link
    links: float
    sentence_pairs: int

    @classmethod
    def none(cls, indexes: Iterable[WordIndex]) -> Counts:
        classes = 1 + max(len(index.names[FINE_CLASS]) for index in indexes)
        pairs = PairCounts(*np.zeros((2, 0), np.int32), *np.zeros((2, 0), np.float32))
        return cls(pairs, np.zeros((2, 4, classes + 1, BUCKETS)), np.zeros((2, 2, classes)), 0.0, 0)

    @classmethod
    def summed(cls, results: Iterable[Counts], prior: Counts, room: int) -> Counts:
        """Added in order. Past `room` word pairs, the weakest are dropped."""
        parts, waiting = [prior.pairs], 0
        totals: list[Any] = list(prior[1:])
        for pairs, *dense in results:
            totals = [total + part for total, part in zip(totals, dense, strict=True)]
            parts.append(pairs)
            waiting += len(pairs.sums)
            if waiting > room // 4:
                parts, waiting = [added(parts).strongest(room)], 0
                release_memory()
        return cls(added(parts).strongest(room), *totals)


class Parameters(NamedTuple):
    translation: Translation
    jumps: np.ndarray  # float32 (2, 4, classes + 1, BUCKETS)
    null_odds: np.ndarray  # float32 (2, classes), by the class of the emitted word

    def arrays(self) -> dict[str, np.ndarray]:
        arrays = {"by_class": self.translation.by_class, "jumps": self.jumps, "null_odds": self.null_odds}
        for k, level in enumerate(self.translation.levels):
            arrays |= {f"level{k}.{name}": array for name, array in level._asdict().items()}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Parameters:
        levels = tuple(Level(*(arrays[f"level{k}.{name}"] for name in Level._fields)) for k in range(LEVELS))
        return cls(Translation(levels, arrays["by_class"]), arrays["jumps"], arrays["null_odds"])


class Context(NamedTuple):
    """The model as it applies to the words of one corpus: all that a worker needs besides its block."""

    parameters: Parameters
    words: tuple[Words, ...]  # source, target
    back_offs: tuple[np.ndarray, ...]  # of those words
    hyper: Hyperparameters
    traits: tuple[np.ndarray, ...] = ()  # of those words; only choosing links needs them
    is_rare: tuple[np.ndarray, ...] = ()  # and only a pass with a stride needs this

    @classmethod
    def of(cls, parameters: Parameters, words: tuple[Words, ...], hyper: Hyperparameters) -> Context:
        back_offs = tuple(parameters.translation.back_off(side.ids, k) for k, side in enumerate(words))
        return cls(parameters, words, back_offs, hyper)


def estimate_null_odds(counts: np.ndarray, hyper: Hyperparameters) -> np.ndarray:
    """The general odds, scaled by how much more often than others a class stays unlinked."""
    tokens, linked = counts
    rate = (linked.sum() + 1) / (tokens.sum() + 2)
    odds = (tokens - linked + NULL_PRIOR * (1 - rate)) / (linked + NULL_PRIOR * rate)
    return (hyper.null_odds * (odds * rate / (1 - rate)) ** hyper.null_power).astype(np.float32)
