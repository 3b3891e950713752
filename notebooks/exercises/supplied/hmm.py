"""For exercise 4: the training loop of two HMMs, around the student's E-step."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from countwise.progress import progress
from supplied.alignment import Pair

NULL_ODDS = 0.03
REACH = 7  # jumps this long or longer share a bucket, on each side
JUMPS = np.arange(-REACH, REACH + 1)
WARM_UP = 2  # passes before the jumps are learned


@dataclass
class TwoHMMs:
    """One table of emission weights, and the weights of the jumps in each direction."""

    pairs: list[Pair]
    posteriors: Callable[[np.ndarray, np.ndarray, float], np.ndarray]  # from w, jump and null to gamma

    def __post_init__(self) -> None:
        self.english = _numbered({e for english, _ in self.pairs for e in english})
        self.french = _numbered({f for _, french in self.pairs for f in french})
        self.keys = np.unique(np.concatenate([self._keys(pair) for pair in self.pairs], axis=None))
        self.emissions = np.ones(len(self.keys))  # one for each two words that meet
        start = np.exp(-0.1 * abs(JUMPS - 1)) * np.where(abs(JUMPS) == REACH, 4, 1)
        self.jumps = np.array([start, start]) / start.sum()

    def _keys(self, pair: Pair) -> np.ndarray:
        rows = [self.english[e] * len(self.french) for e in pair[0]]
        return np.add.outer(rows, [self.french[f] for f in pair[1]])

    def _slots(self, pair: Pair) -> np.ndarray:
        return np.searchsorted(self.keys, self._keys(pair))

    def weights(self, pair: Pair, direction: int = 0) -> tuple[np.ndarray, np.ndarray, float]:
        """A pair's w, jump and null. Direction 1 exchanges the languages."""
        emissions = self.emissions[self._slots(pair)]
        emissions = emissions.T if direction else emissions
        w = np.zeros(np.add(emissions.shape, 1))
        w[1:, 1:] = emissions
        lengths = _lengths(len(emissions))
        fade = 10 / (len(emissions) + 11)
        share = np.where(abs(lengths) < REACH, 1, fade * (1 - fade) ** (abs(lengths) - REACH))
        return w, share * self.jumps[direction, _buckets(lengths)], NULL_ODDS

    def both_ways(self, pair: Pair) -> list[np.ndarray]:
        """The forward posteriors, (l, m), and the reverse ones, (m, l)."""
        return [np.asarray(self.posteriors(*self.weights(pair, way)))[1:, 1:] for way in (0, 1)]

    def train(
        self, combine: Callable[[np.ndarray, np.ndarray, bool], np.ndarray], passes: int = 5
    ) -> TwoHMMs:
        """`combine` says how much each link counts, given both posteriors and whether this is pass 1."""
        for done in progress(range(passes), "Passes of EM"):
            counts = np.zeros(len(self.keys))
            jumps = np.array([np.where(JUMPS == 1, 20.0, 1.0)] * 2)
            for pair in self.pairs:
                gammas = self.both_ways(pair)
                np.add.at(counts, self._slots(pair), combine(gammas[0], gammas[1], done == 0))
                if done >= WARM_UP:
                    jumps += [_jump_counts(gamma) for gamma in gammas]
            self.emissions = self._emissions_from(counts)
            if done >= WARM_UP:
                self.jumps = jumps / jumps.sum(axis=1, keepdims=True)
        return self

    def _emissions_from(self, counts: np.ndarray) -> np.ndarray:
        """w(e, f) = N c(e, f) / (c(e) c(f)), with a little added to each count."""
        e, f = np.divmod(self.keys, len(self.french))
        margins = (np.bincount(e, counts)[e] + 1) * (np.bincount(f, counts)[f] + 1)
        return (counts.sum() + 100) * (counts + 0.01) / margins + 1e-4


def _numbered(words: set[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(sorted(words))}


def _lengths(words: int) -> np.ndarray:
    """The length of the jump [from, to]."""
    return np.arange(words + 2) - np.arange(words + 1)[:, None]


def _buckets(lengths: np.ndarray) -> np.ndarray:
    return lengths.clip(-REACH, REACH) + REACH


def _jump_counts(gamma: np.ndarray) -> np.ndarray:
    """Each bucket's expected count, as if successive links were independent."""
    words, steps = gamma.shape
    gamma = np.where(gamma < 0.02, 0, gamma)
    last = np.zeros((steps + 1, words + 1))  # [j, i]: the chance that the last link up to word j is at i
    last[0, 0] = 1
    last[1:, 1:] = gamma.T
    for j, unlinked in enumerate(1 - gamma.sum(axis=0)):
        last[j + 1] += unlinked * last[j]
    counts = np.zeros((words + 1, words + 2))
    counts[:, 1:-1] = last[:-1].T @ gamma.T
    counts[:, -1] = last[-1]
    return np.bincount(_buckets(_lengths(words)).ravel(), counts.ravel(), len(JUMPS))
