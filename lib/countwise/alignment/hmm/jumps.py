"""The transition model: how far the alignment moves from one word to the next.

Say word j - 1 of the emitted sentence was linked to position i, and word j goes to i + d. The weight of that
jump is a product of four factors, one for the class of each word that is known before the jump:

    left(d | e_i) · ahead(d | e_i+1) · before(d | f_j-1) · after(d | f_j)

Each is the class's smoothed jump distribution over the general one, to a power below 1 because the four
overlap; the first also carries the general distribution. Jumps beyond REACH share a bucket on each side.
Counts and factors are (2 directions, 4 roles, classes, BUCKETS), and the last class is a sentence's edge.
"""

import numpy as np

from countwise._support.compiled import jit
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.hmm.hyperparameters import Hyperparameters

LEFT, AHEAD, BEFORE, AFTER = ROLES = range(4)
REACH = 6
BUCKETS = 2 * REACH + 3
JUMPS = np.arange(BUCKETS) - REACH - 1  # of each bucket
LEAST_WEIGHT = 0.02
FIRST_GUESS = np.exp(-0.1 * abs(JUMPS - 1)) * np.where(abs(JUMPS) > REACH, 4, 1)  # leans a little to +1
IMAGINED_JUMPS = np.where(JUMPS == 1, 20, 1)  # with little text, assume the same order


def estimate_jumps(counts: np.ndarray, hyper: Hyperparameters) -> np.ndarray:
    general = _shares(counts.sum(axis=2, keepdims=True) + (IMAGINED_JUMPS if counts.any() else FIRST_GUESS))
    factors = (_shares(counts + hyper.jump_prior * general) / general) ** hyper.jump_power
    factors[:, LEFT] = _shares(factors[:, LEFT] * general[:, LEFT])
    return factors.astype(np.float32)


def _shares(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum(axis=-1, keepdims=True)


@jit
def count_jumps(
    given: np.ndarray,
    emitted: np.ndarray,
    posteriors: np.ndarray,
    classes: Block,
    wanted: np.ndarray,
    counts: np.ndarray,
) -> None:
    """Add one direction's jumps in the `wanted` pairs to `counts`, taking successive links to be independent.

    Link k joins the tokens `given[k]` and `emitted[k]`, and links come in the order of `emitted`.
    """
    given_classes, given_starts, emitted_classes, emitted_starts = classes
    edge = counts.shape[1] - 1
    # The first `size` of these say where the last link may be, and how likely that is.
    places = np.empty(int(2 / LEAST_WEIGHT) + 2, np.int64)
    weights = np.empty(len(places), np.float32)
    k = 0
    for pair in range(len(given_starts) - 1):
        places[0] = given_starts[pair] - 1
        weights[0] = size = 1
        before = edge
        for token in range(emitted_starts[pair], emitted_starts[pair + 1] + 1):
            old = size
            if token == emitted_starts[pair + 1]:  # the closing edges are linked
                after = edge
                places[size] = given_starts[pair + 1]
                weights[size] = 1
                size += 1
            else:
                after = emitted_classes[token]
                while k < len(emitted) and emitted[k] == token:
                    places[size] = given[k]
                    weights[size] = posteriors[k]
                    size += posteriors[k] > LEAST_WEIGHT
                    k += 1

            unlinked = 1.0
            for new in range(old, size):
                unlinked -= weights[new]
                for last in range(old):
                    place = places[last]
                    left = given_classes[place] if place >= given_starts[pair] else edge
                    ahead = given_classes[place + 1] if place + 1 < given_starts[pair + 1] else edge
                    bucket = min(max(places[new] - place + REACH + 1, 0), BUCKETS - 1)
                    weight = weights[new] * weights[last] * wanted[pair]
                    counts[LEFT, left, bucket] += weight
                    counts[AHEAD, ahead, bucket] += weight
                    counts[BEFORE, before, bucket] += weight
                    counts[AFTER, after, bucket] += weight

            kept = 0
            for entry in range(size):
                places[kept] = places[entry]
                weights[kept] = weights[entry] * (unlinked if entry < old else 1)
                kept += weights[kept] > LEAST_WEIGHT
            size = kept
            before = after
