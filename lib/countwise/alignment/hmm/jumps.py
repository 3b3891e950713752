"""The transition model: how far the alignment moves from one word to the next.

Say word j - 1 of the emitted sentence was linked to position i, and word j goes to i' = i + d. The weight of
that jump is a product of four factors, one for the class of each word involved:

    leave(d | e_i) · arrive(d | e_i') · previous(d | f_j-1) · current(d | f_j)

Each is the class's smoothed jump distribution over the general one, to a power below 1 because the four
overlap; the first also carries the general distribution. Jumps beyond REACH share a bucket on each side.
"""

import numpy as np

from countwise._support.compiled import jit
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.hmm.hyperparameters import Hyperparameters

REACH = 6
BUCKETS = 2 * REACH + 3  # bucket b is the jump b - REACH - 1
LEAST_WEIGHT = 0.02
IMAGINED_JUMPS = np.where(np.arange(BUCKETS) == REACH + 2, 20, 1)  # with little text, assume the same order


def first_jumps(classes: int, hyper: Hyperparameters) -> np.ndarray:
    """float32 (2, 4, classes + 1, BUCKETS); the last class is the sentence's edge. Leans a little to +1."""
    general = np.exp(-hyper.jump_slope * np.abs(np.arange(BUCKETS) - REACH - 2))
    general[[0, -1]] *= 4
    factors = np.ones((2, len(hyper.jump_powers), classes + 1, BUCKETS), np.float32)
    factors[:, 0] = general / general.sum()
    return factors


def estimate_jumps(counts: np.ndarray, hyper: Hyperparameters) -> np.ndarray:
    """One direction's factors, from counts of the same shape."""
    general = counts.sum(axis=1, keepdims=True) + IMAGINED_JUMPS
    general /= general.sum(axis=2, keepdims=True)
    totals = counts.sum(axis=2, keepdims=True)
    smoothed = (counts + hyper.jump_prior * general) / (totals + hyper.jump_prior)
    factors = (smoothed / general) ** np.reshape(hyper.jump_powers, (-1, 1, 1))
    factors[0] *= general[0]
    factors[0] /= factors[0].sum(axis=1, keepdims=True)
    return factors.astype(np.float32)


@jit
def count_jumps(
    given: np.ndarray, emitted: np.ndarray, posteriors: np.ndarray, classes: Block, counts: np.ndarray
) -> None:
    """Add the expected jumps of one direction to `counts`, taking successive links to be independent.

    Link k joins the tokens `given[k]` and `emitted[k]`, and links come in the order of `emitted`.
    """
    given_classes, given_starts, emitted_classes, emitted_starts = classes
    edge = counts.shape[1] - 1
    room = int(2 / LEAST_WEIGHT) + 2
    places, weights = np.empty(room, np.int64), np.empty(room, np.float32)  # where the last link may be
    k = 0
    for pair in range(len(given_starts) - 1):
        first, stop = given_starts[pair], given_starts[pair + 1]
        places[0], weights[0], size, previous = first - 1, 1, 1, edge
        for token in range(emitted_starts[pair], emitted_starts[pair + 1] + 1):
            old, current = size, edge
            if token == emitted_starts[pair + 1]:
                places[size], weights[size], size = stop, 1, size + 1
            else:
                current = emitted_classes[token]
                while k < len(emitted) and emitted[k] == token:
                    if posteriors[k] > LEAST_WEIGHT:
                        places[size], weights[size], size = given[k], posteriors[k], size + 1
                    k += 1
            unlinked = np.float32(1)
            for new in range(old, size):
                unlinked -= weights[new]
                arrive = given_classes[places[new]] if places[new] < stop else edge
                for last in range(old):
                    leave = given_classes[places[last]] if places[last] >= first else edge
                    bucket = min(max(places[new] - places[last] + REACH + 1, 0), BUCKETS - 1)
                    weight = weights[new] * weights[last]
                    counts[0, leave, bucket] += weight
                    counts[1, arrive, bucket] += weight
                    counts[2, previous, bucket] += weight
                    counts[3, current, bucket] += weight
            kept = 0
            for entry in range(size):
                weight = weights[entry] * unlinked if entry < old else weights[entry]
                if weight > LEAST_WEIGHT:
                    places[kept], weights[kept], kept = places[entry], weight, kept + 1
            size, previous = kept, current
