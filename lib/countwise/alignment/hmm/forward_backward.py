"""Link posteriors of the two directions' HMMs, for 16 sentence pairs at a time.

The state after emitting word j is the position i of the last link. Word j either jumps to a position i',
with weight jump(i → i') · emission(i', j), or stays unlinked with the null odds. Both sentences get an edge
at each end: the path starts at position 0 and must end with a jump to l + 1.

Near jumps are a band of 13, and far ones decay geometrically, which a running sum covers. A step therefore
costs O(l), not O(l²).
"""

from contextlib import nullcontext
from threading import Lock
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import inner, jit
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.hmm.jumps import AFTER, AHEAD, BEFORE, BUCKETS, LEFT, REACH
from countwise.alignment.hmm.lanes import (
    LANES,
    as_lanes,
    band_sum,
    lanes_above,
    lowest_lane,
    read_side_by_side,
    spread,
)
from countwise.alignment.hmm.pair_counts import grouped

LEAST_POSTERIORS = 0.04  # a cell whose two posteriors add up to less is no candidate
BESIDE = 0.06  # unless this share of the posteriors beside it makes up for that
FAR_SPAN = 10  # far jumps fade by a factor e in every tenth of the sentence
PAD = REACH + 1  # rows of zeros around a sentence, so that the band needs no test for its ends
LAST = BUCKETS - 1
HUGE_CELLS = 200_000  # a pair takes 200 bytes a cell, so threads take turns at these
ONE_AT_A_TIME = Lock()


class Candidates(NamedTuple):
    """The cells that might be linked, in order. Tokens are numbered through the block."""

    source: np.ndarray
    target: np.ndarray
    forward: np.ndarray  # P(this target token chooses this source token)
    reverse: np.ndarray
    emission: np.ndarray

    def take(self, rows: np.ndarray) -> Candidates:
        return Candidates(*(column.take(rows) for column in self))


class Weights(NamedTuple):
    """All that the two HMMs multiply along a path."""

    emissions: np.ndarray  # float32: each pair's (l, m) matrix in turn
    jumps: np.ndarray
    null_odds: float


class Group(NamedTuple):
    """One language of up to 16 pairs."""

    classes: np.ndarray  # (positions, LANES), with an edge at each end
    lengths: np.ndarray


class Transitions(NamedTuple):
    """In lanes. A jump weighs `by_position[PAD + i, bucket] * by_step[j, bucket]`."""

    by_position: np.ndarray
    by_step: np.ndarray
    null: np.ndarray  # by step
    fade: np.ndarray  # the factor on a far jump for each further position


def likely_links(classes: Block, weights: Weights, neighbours: bool = False) -> tuple[Candidates, np.ndarray]:
    """The candidates, and (2, pairs): the log of the paths' total weight, forward and reverse.

    `classes` has a class for each token. With `neighbours`, a word that has no sure link is also a candidate
    for the partners of the words beside it.
    """
    source_lengths, target_lengths = classes.lengths()
    cells = source_lengths * target_lengths
    band = (12 * np.log(source_lengths + 8)).astype(np.int16)  # like shapes waste the least padding
    order = np.lexsort((np.where(band % 2, -target_lengths, target_lengths).astype(np.int16), band))
    mass = (len(classes.source) + len(classes.target) + 1) * (1 + 8 * BESIDE)
    most = min(cells.sum(), int(mass / LEAST_POSTERIORS))
    found = Candidates(*np.empty((2, most), np.int32), *np.empty((3, most), np.float32))
    log_weights = np.zeros((2, classes.pair_count))
    pairs = order[cells[order] > 0]
    with ONE_AT_A_TIME if cells.max(initial=0) > HUGE_CELLS else nullcontext():
        size = _run_groups(pairs, classes, starts_of(cells), weights, BESIDE * neighbours, found, log_weights)
    return found.take(grouped(found.source[:size])), log_weights


@jit
def _run_groups(
    order: np.ndarray,
    classes: Block,
    cell_starts: np.ndarray,
    weights: Weights,
    beside: float,
    found: Candidates,
    log_weights: np.ndarray,
) -> int:
    """Run both directions on each group of pairs and list the candidates. Returns their number."""
    edge = weights.jumps.shape[2] - 1
    size = 0
    for first in range(0, len(order), LANES):
        pairs = order[first : first + LANES]
        source = _side_by_side(pairs, classes.source, classes.source_starts, edge)
        target = _side_by_side(pairs, classes.target, classes.target_starts, edge)
        rows = len(source.classes)
        columns = len(target.classes)
        reverse, forward = _emission_matrices(weights.emissions, cell_starts[pairs], source, target)
        scratch = _empty(rows, columns)
        _posteriors(
            forward, source, target, weights.jumps[0], weights.null_odds, scratch, pairs, log_weights[0]
        )
        _posteriors(
            reverse, target, source, weights.jumps[1], weights.null_odds, scratch, pairs, log_weights[1]
        )

        both = as_lanes(scratch)
        loose = _combine(as_lanes(forward), as_lanes(reverse), both)
        for i in range(1, rows - 1):
            for j in range(1, columns - 1):
                promise = both[i, j]
                if beside:
                    promise += spread(beside) * _beside(both, loose, i, j)
                lanes = lanes_above(promise, spread(LEAST_POSTERIORS)) & (1 << len(pairs)) - 1
                while lanes:
                    lane = np.uint64(lowest_lane(lanes))
                    lanes &= lanes - 1
                    if i <= source.lengths[lane] and j <= target.lengths[lane] and size < len(found.source):
                        found.source[size] = classes.source_starts[pairs[lane]] + i - 1
                        found.target[size] = classes.target_starts[pairs[lane]] + j - 1
                        found.forward[size] = forward[j, i, lane]
                        found.reverse[size] = reverse[i, j, lane]
                        cell = cell_starts[pairs[lane]] + (i - 1) * target.lengths[lane] + j - 1
                        found.emission[size] = weights.emissions[cell]
                        size += 1
    return size


@inner
def _side_by_side(pairs: np.ndarray, tokens: np.ndarray, starts: np.ndarray, edge: int) -> Group:
    lengths = starts[pairs + 1] - starts[pairs]
    classes = np.full((lengths.max() + 2, LANES), edge)
    for lane, pair in enumerate(pairs):
        for i in range(lengths[lane]):
            classes[1 + i, lane] = tokens[np.uint64(starts[pair] + i)]
    return Group(classes, lengths)


@inner
def _emission_matrices(
    emissions: np.ndarray, first_cells: np.ndarray, source: Group, target: Group
) -> tuple[np.ndarray, np.ndarray]:
    """(l + 2, m + 2, LANES) and its transpose. The closing edges emit each other, and nothing else."""
    rows = len(source.classes)
    columns = len(target.classes)
    matrix = _empty(rows, columns)
    by_source = as_lanes(matrix)
    tile = as_lanes(_empty(1, LANES))[0]
    firsts = np.zeros(LANES, np.int64)
    counts = np.zeros(LANES, np.int32)
    for i in range(rows):
        by_source[i, 0] = spread(0)
        for j in range(1, columns, LANES):
            for lane, width in enumerate(target.lengths):
                firsts[lane] = first_cells[lane] + (i - 1) * width + j - 1
                counts[lane] = (width - j + 1) * ((i > 0) & (i <= source.lengths[lane]))
            read_side_by_side(emissions, firsts, counts, tile)
            for k in range(min(LANES, columns - j)):
                by_source[i, np.uint64(j + k)] = tile[k]
    for lane, width in enumerate(target.lengths):
        matrix[source.lengths[lane] + 1, width + 1, lane] = 1
    transposed = _empty(columns, rows)
    by_target = as_lanes(transposed)
    for i in range(rows):
        for j in range(columns):
            by_target[j, i] = by_source[i, j]
    return matrix, transposed


@inner
def _transitions(given: Group, emitted: Group, jumps: np.ndarray, null_odds: float) -> Transitions:
    steps = len(emitted.classes)
    null = _zeros(1, steps)[0]
    far_shares = _zeros(1, 1)[0]
    for lane, length in enumerate(emitted.lengths):
        far_shares[0, lane] = FAR_SPAN / (given.lengths[lane] + FAR_SPAN + 1)
        for j in range(1, steps):  # the edge must be linked, and after it a finished pair waits
            null[j, lane] = null_odds if j <= length else j > length + 1
    far = as_lanes(far_shares)[0]
    by_position = _factors(jumps[LEFT], jumps[AHEAD], given)
    for i in range(len(by_position)):
        by_position[i, 0] *= far
        by_position[i, LAST] *= far
    by_step = _factors(jumps[BEFORE], jumps[AFTER], emitted)[PAD - 1 :]
    return Transitions(by_position, by_step, as_lanes(null), spread(1) - far)


@inner
def _factors(of_word: np.ndarray, of_next: np.ndarray, group: Group) -> np.ndarray:
    """Lanes (PAD + positions + PAD, 16): each word's row of one table, times the next word's of the other."""
    classes, lengths = group
    factors = as_lanes(_zeros(len(classes) + 2 * PAD, LANES))
    products = np.zeros((LANES, LANES), np.float32)
    firsts = np.arange(LANES) * LANES
    counts = np.zeros(LANES, np.int32)
    for i in range(len(classes) - 1):
        for lane, length in enumerate(lengths):
            word = np.uint64(classes[i, lane])
            following = np.uint64(classes[i + 1, lane])
            for b in range(BUCKETS):
                products[lane, b] = of_word[word, b] * of_next[following, b]
            counts[lane] = BUCKETS * (i <= length)
        read_side_by_side(products, firsts, counts, factors[i + PAD])
    return factors


@inner
def _posteriors(
    emission: np.ndarray,
    given: Group,
    emitted: Group,
    jumps: np.ndarray,
    null_odds: float,
    scratch: np.ndarray,
    pairs: np.ndarray,
    log_weights: np.ndarray,
) -> None:
    """Turns one direction's `emission` (steps, positions, LANES) into posteriors. Sets the log-weights."""
    scale = _empty(1, len(emission))[0]
    beta = scratch.reshape(emission.shape)
    beta[-1] = 0
    for lane, length in enumerate(given.lengths):
        beta[-1, length + 1, lane] = 1
    transitions = _transitions(given, emitted, jumps, null_odds)
    _backward(as_lanes(emission), transitions, as_lanes(scale), as_lanes(beta))
    _forward(as_lanes(emission), transitions, as_lanes(scale), as_lanes(beta))
    for lane, pair in enumerate(pairs):
        weight = np.float64(beta[0, 0, lane])
        for j in range(emitted.lengths[lane] + 1):
            weight /= scale[j + 1, lane]
            if not 1e-200 < weight < 1e200:
                log_weights[pair] += np.log(weight)
                weight = np.float64(1)
        log_weights[pair] += np.log(weight)


@inner
def _backward(emission: np.ndarray, transitions: Transitions, scale: np.ndarray, beta: np.ndarray) -> None:
    """β[j-1, i] = null[j] β[j, i] + Σ_i' jump(i → i', j) emission[j, i'] β[j, i'], times `scale[j]`."""
    steps, positions = emission.shape
    by_position, by_step, null, fade = transitions
    onward, far_ahead = as_lanes(_zeros(2, positions + 2 * PAD))
    for j in range(steps - 1, 0, -1):
        back, near, ahead = _buckets(by_step, j)
        total = spread(0)
        for i in range(positions):
            total += beta[j, i] * (emission[j, i] + null[j])
        scale[j] = rescale = spread(1) / total
        stay = null[j] * rescale
        far = spread(0)
        for i in range(positions):
            place = np.uint64(positions - 1 - i)
            onward[place + np.uint64(PAD)] = weight = beta[j, place] * emission[j, place] * rescale
            far_ahead[place + np.uint64(PAD)] = far = far * fade + weight
        far = spread(0)
        for i in range(positions):
            far = far * fade + onward[i]
            total = beta[j, i] * stay + far * by_position[i + PAD, 0] * back
            total += far_ahead[i + 2 * PAD] * by_position[i + PAD, LAST] * ahead
            beta[j - 1, i] = total + band_sum(onward, i + 1, by_position, (i + PAD) * LANES + 1, 1, near)


@inner
def _forward(emission: np.ndarray, transitions: Transitions, scale: np.ndarray, beta: np.ndarray) -> None:
    """α[j, i'] = null[j] α[j-1, i'] + emission[j, i'] Σ_i α[j-1, i] jump(i → i', j), times `scale[j]`.

    That keeps Σ_i α β at 1. So a link's posterior is α's second term times β, which replaces its `emission`.
    """
    steps, positions = emission.shape
    by_position, by_step, null, fade = transitions
    far_back, alpha, next_alpha = as_lanes(_zeros(3, positions + 2 * PAD))
    alpha[PAD] = spread(1) / beta[0, 0]
    for j in range(1, steps):
        back, near, ahead = _buckets(by_step, j)
        stay = null[j] * scale[j]
        far = spread(0)
        for i in range(positions):
            place = np.uint64(positions - 1 - i + 2 * PAD)
            far_back[place] = far = far * fade + alpha[place] * by_position[place, 0]
        far = spread(0)
        for i in range(positions):
            far = far * fade + alpha[i] * by_position[i, LAST]
            total = far_back[i + 2 * PAD] * back + far * ahead
            total += band_sum(alpha, i + 1, by_position, (i + 1) * LANES + LAST - 1, LANES - 1, near[::-1])
            linked = total * emission[j, i] * scale[j]
            next_alpha[i + PAD] = linked + alpha[i + PAD] * stay
            emission[j, i] = beta[j, i] * linked
        alpha, next_alpha = next_alpha, alpha


@inner
def _buckets(by_step: np.ndarray, j: int) -> tuple:
    """Step j's factors for a jump far back, the near jumps, and one far ahead."""
    b = by_step[j]
    return b[0], (b[1], b[2], b[3], b[4], b[5], b[6], b[7], b[8], b[9], b[10], b[11], b[12], b[13]), b[14]


@inner
def _combine(forward: np.ndarray, reverse: np.ndarray, both: np.ndarray) -> np.ndarray:
    """Adds the posteriors in `both`. Returns (2, positions): how far a word is loose, with no agreed link."""
    rows, columns = both.shape
    loose = _empty(2, max(rows, columns))
    loose[:] = 1
    lanes = as_lanes(loose)
    for i in range(rows):
        for j in range(columns):
            both[i, j] = forward[j, i] + reverse[i, j]
            agreed = forward[j, i] * reverse[i, j]
            lanes[0, i] -= agreed
            lanes[1, j] -= agreed
    return lanes


@jit(inline="always")
def _beside(both: np.ndarray, loose: np.ndarray, i: int, j: int) -> np.ndarray:
    """For a loose word, the posteriors next to its cell or across another loose word."""
    rows, columns = both.shape
    vertical = both[i - 1, j] + both[i + 1, j]
    vertical += both[max(i - 2, 0), j] * loose[0, i - 1] + both[min(i + 2, rows - 1), j] * loose[0, i + 1]
    horizontal = both[i, j - 1] + both[i, j + 1]
    horizontal += (
        both[i, max(j - 2, 0)] * loose[1, j - 1] + both[i, min(j + 2, columns - 1)] * loose[1, j + 1]
    )
    return vertical * loose[0, i] + horizontal * loose[1, j]


@inner
def _zeros(rows: int, columns: int) -> np.ndarray:
    floats = _empty(rows, columns)
    floats[:] = 0
    return floats


@inner
def _empty(rows: int, columns: int) -> np.ndarray:
    """(rows, columns, LANES), with each vector on a cache line of its own."""
    floats = np.empty((rows * columns + 1) * LANES, np.float32)
    skip = -np.int64(floats.ctypes.data // 4) % LANES
    return floats[skip : skip - LANES].reshape(rows, columns, LANES)
