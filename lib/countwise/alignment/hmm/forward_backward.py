"""Link posteriors of the two directions' HMMs, for 16 sentence pairs at a time.

The state after emitting word j is the position i of the last link. Word j either jumps to a position i',
with weight jump(i → i') · emission(i', j), or stays unlinked with its null odds. Both sentences get an edge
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
from countwise.alignment.hmm.jumps import BUCKETS, REACH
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
HUGE_CELLS, ONE_AT_A_TIME = 200_000, Lock()  # a pair takes 200 bytes a cell, so threads take turns at these


class Candidates(NamedTuple):
    """The cells that might be linked, in order. Tokens are numbered through the block."""

    source: np.ndarray
    target: np.ndarray
    forward: np.ndarray  # P(this target token chooses this source token)
    reverse: np.ndarray


def likely_links(
    classes: Block, emissions: np.ndarray, jumps: np.ndarray, null_odds: np.ndarray, neighbours: bool = False
) -> tuple[Candidates, np.ndarray]:
    """The candidates, and (2, pairs): the log of the paths' total weight, forward and reverse.

    `classes` has a class for each token and `emissions` each pair's (l, m) matrix. With `neighbours`, a word
    that has no sure link is also a candidate for the partners of the words beside it.
    """
    source_lengths, target_lengths = classes.lengths()
    cells = source_lengths * target_lengths
    band = (12 * np.log(source_lengths + 8)).astype(np.int16)  # like shapes waste the least padding
    order = np.lexsort((np.where(band % 2, -target_lengths, target_lengths).astype(np.int16), band))
    order = order[cells[order] > 0]
    mass = (len(classes.source) + len(classes.target) + 1) * (1 + 8 * BESIDE)
    most = min(len(emissions), int(mass / LEAST_POSTERIORS))
    found = (*np.empty((2, most), np.int32), *np.empty((2, most), np.float32))
    log_weights = np.zeros((2, classes.pair_count))
    model = emissions, starts_of(cells), jumps, null_odds, BESIDE * neighbours
    with ONE_AT_A_TIME if cells.max(initial=0) > HUGE_CELLS else nullcontext():
        size = _run_groups(order, classes, model, found, log_weights)
    order = grouped(found[0][:size])
    return Candidates(*(column.take(order) for column in found)), log_weights


@jit
def _run_groups(
    order: np.ndarray, classes: Block, model: tuple, found: tuple, log_weights: np.ndarray
) -> int:
    """Run both directions on each group of pairs and list the candidates. Returns their number."""
    size, (sources, targets, forwards, reverses) = 0, found
    source, source_starts, target, target_starts = classes
    emissions, cell_starts, jumps, null_odds, beside = model
    edge = jumps.shape[2] - 1
    for first in range(0, len(order), LANES):
        group = order[first : first + LANES]
        source_side = _side_by_side(group, source, source_starts, edge)
        target_side = _side_by_side(group, target, target_starts, edge)
        ls, ms = source_side[1], target_side[1]
        rows, columns = len(source_side[0]), len(target_side[0])
        reverse, forward = _emission_matrices(group, emissions, cell_starts, ls, ms)
        scratch = _empty(rows, columns)
        _posteriors(forward, source_side, target_side, jumps[0], null_odds[0], scratch, group, log_weights[0])
        _posteriors(reverse, target_side, source_side, jumps[1], null_odds[1], scratch, group, log_weights[1])
        both, promise = as_lanes(scratch), as_lanes(_empty(1, columns))[0]
        loose = _combine(as_lanes(forward), as_lanes(reverse), both)
        for i in range(1, rows - 1):
            _promise(both, loose, beside, i, promise)
            for j in range(1, columns - 1):
                lanes = lanes_above(promise[j], spread(LEAST_POSTERIORS)) & (1 << len(group)) - 1
                while lanes:
                    lane = np.uint64(lowest_lane(lanes))  # type: ignore[assignment]
                    lanes &= lanes - 1
                    if i <= ls[lane] and j <= ms[lane] and size < len(sources):
                        pair, k = np.uint64(group[lane]), np.uint64(size)
                        sources[k], targets[k] = source_starts[pair] + i - 1, target_starts[pair] + j - 1
                        forwards[k], reverses[k] = forward[j, i, lane], reverse[i, j, lane]
                        size += 1
    return size


@inner
def _side_by_side(
    group: np.ndarray, tokens: np.ndarray, starts: np.ndarray, edge: int
) -> tuple[np.ndarray, np.ndarray]:
    """The group's classes (positions, LANES), with an edge at each end, and its sentence lengths."""
    lengths, longest = np.empty(len(group), np.int64), 0
    for lane, pair in enumerate(group):
        lengths[lane] = starts[pair + 1] - starts[pair]
        longest = max(longest, lengths[lane])
    classes = np.full((longest + 2, LANES), edge, np.int64)
    for lane, pair in enumerate(group):
        for i in range(lengths[lane]):
            classes[1 + i, lane] = tokens[np.uint64(starts[pair] + i)]
    return classes, lengths


@inner
def _emission_matrices(
    group: np.ndarray, emissions: np.ndarray, cell_starts: np.ndarray, ls: np.ndarray, ms: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """(l + 2, m + 2, LANES) and its transpose. The closing edges emit each other, and nothing else."""
    rows, columns = ls.max() + 2, ms.max() + 2
    floats, transposed = _empty(rows, columns), _empty(columns, rows)
    by_source, by_target, tile = as_lanes(floats), as_lanes(transposed), as_lanes(_empty(1, LANES))[0]
    firsts, counts = np.zeros(LANES, np.int64), np.zeros(LANES, np.int32)
    for i in range(rows):
        by_source[i, 0] = spread(0)
        for j in range(1, columns, LANES):
            for lane in range(len(group)):
                firsts[lane] = cell_starts[np.uint64(group[lane])] + (i - 1) * ms[lane] + j - 1
                counts[lane] = (ms[lane] - j + 1) * ((i > 0) & (i <= ls[lane]))
            read_side_by_side(emissions, firsts, counts, tile)
            for k in range(min(LANES, columns - j)):
                by_source[i, np.uint64(j + k)] = tile[k]
    for lane in range(len(group)):
        floats[ls[lane] + 1, ms[lane] + 1, lane] = 1
    for i in range(rows):
        for j in range(columns):
            by_target[j, i] = by_source[i, j]
    return floats, transposed


@inner
def _transitions(given_side: tuple, emitted_side: tuple, jumps: np.ndarray, null_odds: np.ndarray) -> tuple:
    """A jump's factor by the position that it leaves and by the step; the null odds; how far jumps fade."""
    (given, ls), (emitted, ms) = given_side, emitted_side
    positions, steps = len(given), len(emitted)
    small = _zeros(2, steps)
    for lane in range(len(ls)):
        small[1, 0, lane] = FAR_SPAN / (ls[lane] + FAR_SPAN + 1)
        for j in range(1, steps):
            # The edge must be linked, and after it a finished pair waits.
            small[0, j, lane] = null_odds[np.uint64(emitted[j, lane])] if j <= ms[lane] else j > ms[lane] + 1
    null, far = as_lanes(small)[0], as_lanes(small)[1, 0]
    by_position, arrive = _factors(jumps[0], given, ls, PAD), _factors(jumps[1], given, ls + 1, PAD)
    for i in range(PAD, positions + PAD):
        by_position[i, 0] *= far
        by_position[i, LAST] *= far
        for b in range(1, LAST):
            by_position[i, b] *= arrive[np.uint64(i + b - PAD), b]
    previous, by_step = _factors(jumps[2], emitted, ms + 1, 0), _factors(jumps[3], emitted, ms + 1, 0)
    for j in range(1, steps):
        for b in range(BUCKETS):
            by_step[j, b] *= previous[j - 1, b]
    return by_position, by_step, null, spread(1) - far


@inner
def _factors(table: np.ndarray, classes: np.ndarray, lasts: np.ndarray, pad: int) -> np.ndarray:
    """Lanes (pad + positions + pad, 16): each class's row of the table, up to each lane's last position."""
    factors = as_lanes(_empty(len(classes) + 2 * pad, LANES))
    firsts, counts = np.zeros(LANES, np.int64), np.zeros(LANES, np.int32)
    for i in range(len(classes)):
        for lane in range(len(lasts)):
            firsts[lane], counts[lane] = classes[i, lane] * BUCKETS, BUCKETS * (i <= lasts[lane])
        read_side_by_side(table, firsts, counts, factors[i + pad])
    for i in range(pad):
        for b in range(BUCKETS):
            factors[i, b] = factors[-1 - i, b] = spread(0)
    return factors


@inner
def _posteriors(
    emission: np.ndarray,
    given_side: tuple[np.ndarray, np.ndarray],
    emitted_side: tuple[np.ndarray, np.ndarray],
    jumps: np.ndarray,
    null_odds: np.ndarray,
    scratch: np.ndarray,
    group: np.ndarray,
    log_weights: np.ndarray,
) -> None:
    """Turns one direction's `emission` (steps, positions, LANES) into posteriors. Sets the log-weights."""
    (steps, positions, _), ls, ms = emission.shape, given_side[1], emitted_side[1]
    scale, beta = _empty(1, steps)[0], scratch.reshape(steps, positions, LANES)
    beta[steps - 1] = 0
    for lane in range(len(group)):
        beta[steps - 1, ls[lane] + 1, lane] = 1
    transitions = _transitions(given_side, emitted_side, jumps, null_odds)
    _recursions(as_lanes(emission), transitions, as_lanes(scale), as_lanes(beta))
    for lane, pair in enumerate(group):
        weight = np.float64(beta[0, 0, lane])
        for j in range(ms[lane] + 1):
            weight /= scale[j + 1, lane]
            if not 1e-200 < weight < 1e200:
                log_weights[pair], weight = log_weights[pair] + np.log(weight), np.float64(1)
        log_weights[pair] += np.log(weight)


@inner
def _combine(forward: np.ndarray, reverse: np.ndarray, both: np.ndarray) -> np.ndarray:
    """Adds the posteriors in `both`. Returns (2, positions): how far a word is loose, with no agreed link."""
    rows, columns = both.shape
    loose = as_lanes(_empty(2, max(rows, columns)))
    for place in range(max(rows, columns)):
        loose[0, place] = loose[1, place] = spread(1)
    for i in range(rows):
        for j in range(columns):
            chooses, chosen = forward[j, i], reverse[i, j]
            both[i, j] = chooses + chosen
            loose[0, i] -= chooses * chosen
            loose[1, j] -= chooses * chosen
    return loose


@inner
def _promise(both: np.ndarray, loose: np.ndarray, beside: float, i: int, promise: np.ndarray) -> None:
    """Row i's posteriors plus, for a loose word, `beside` times those next to it or across a loose word."""
    rows, columns = both.shape
    up, down = np.uint64(max(i - 2, 0)), np.uint64(min(i + 2, rows - 1))
    for j in range(1, columns - 1):
        promise[j] = both[np.uint64(i), j]
    for j in range(1, columns - 1 if beside else 0):
        left, right = np.uint64(max(j - 2, 0)), np.uint64(min(j + 2, columns - 1))
        vertical = both[i - 1, j] + both[i + 1, j]
        vertical += both[up, j] * loose[0, i - 1] + both[down, j] * loose[0, i + 1]
        horizontal = both[i, j - 1] + both[i, j + 1]
        horizontal += both[i, left] * loose[1, j - 1] + both[i, right] * loose[1, j + 1]
        promise[j] += (vertical * loose[0, i] + horizontal * loose[1, j]) * spread(beside)


@inner
def _recursions(emission: np.ndarray, transitions: tuple, scale: np.ndarray, beta: np.ndarray) -> None:
    """Backward, then forward, on 16 lanes. `emission` (steps, positions) ends as the posteriors.

        β[j-1, i] = null[j] β[j, i] + Σ_i' jump(i → i', j) emission[j, i'] β[j, i']
        α[j, i']  = null[j] α[j-1, i'] + emission[j, i'] Σ_i α[j-1, i] jump(i → i', j)

    The posterior of a link is α's second term times β. Both share `scale`, which keeps Σ_i α β at 1.
    """
    (steps, positions), (by_position, by_step, null, fade) = emission.shape, transitions
    scratch = as_lanes(_zeros(4, positions + 2 * PAD))
    onward, far_ahead, alpha, next_alpha = scratch[0], scratch[1], scratch[2], scratch[3]
    zero, one = spread(0), spread(1)
    for j in range(steps - 1, 0, -1):
        (back, near, ahead), total = _buckets(by_step, j), zero
        for i in range(positions):
            total += beta[j, i] * (emission[j, i] + null[j])
        scale[j] = rescale = one / total
        stay, far = null[j] * rescale, zero
        for i in range(positions):
            place = np.uint64(positions - 1 - i)
            onward[place + np.uint64(PAD)] = weight = beta[j, place] * emission[j, place] * rescale
            far_ahead[place + np.uint64(PAD)] = far = far * fade + weight
        far = zero
        for i in range(positions):
            far = far * fade + onward[i]
            total = beta[j, i] * stay + far * by_position[i + PAD, 0] * back
            total += far_ahead[i + 2 * PAD] * by_position[i + PAD, LAST] * ahead
            beta[j - 1, i] = total + band_sum(onward, i + 1, by_position, (i + PAD) * LANES + 1, 1, near)
    alpha[PAD] = one / beta[0, 0]
    for j in range(1, steps):
        (back, near, ahead), stay, far = _buckets(by_step, j), null[j] * scale[j], zero
        for i in range(positions):
            place = np.uint64(positions - 1 - i + 2 * PAD)
            far_ahead[place] = far = far * fade + alpha[place] * by_position[place, 0]
        far = zero
        for i in range(positions):
            far = far * fade + alpha[i] * by_position[i, LAST]
            total = far_ahead[i + 2 * PAD] * back + far * ahead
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
