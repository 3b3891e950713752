"""Link posteriors of one direction's HMM, for 16 sentence pairs at a time.

The state after emitting word j is the position i of the last link. Word j either jumps to a position i', with
weight jump(i → i') · lift(i', j), or stays unlinked with its null odds. Both sentences get an edge at each end:
the path starts at position 0 and must end with a jump to I + 1.

Near jumps are a band of 13, and far ones decay geometrically, which a running sum covers. A step therefore
costs O(I), not O(I²).
"""

import numpy as np

from countwise.alignment.blocks import Block, starts_of
from countwise.alignment.joint.jumps import BUCKETS, REACH
from countwise.alignment.joint.lanes import LANES, as_lanes, spread
from countwise.compiled import kernel

FAR_SPAN = 10  # far jumps fade by a factor e in every tenth of the sentence
PAD = REACH + 1  # rows of zeros around a sentence, so that the band needs no test for its ends
LAST = BUCKETS - 1


def link_posteriors(
    block: Block, lifts: np.ndarray, null_odds: np.ndarray, jumps: np.ndarray, reverse: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The posterior of each cell, laid out as `lifts` is, and each pair's log-weight over all its paths.

    `block` holds classes, not words. Forward, target words choose source positions; `reverse` swaps the roles.
    `null_odds` is by emitted class, and `jumps` is (4, classes + 1, BUCKETS).
    """
    given_lengths, emitted_lengths = (block.swapped() if reverse else block).lengths()
    cells = given_lengths * emitted_lengths
    order = np.lexsort((emitted_lengths, given_lengths // 2))  # like shapes waste the least padding
    posteriors, log_weights = np.empty_like(lifts), np.zeros(block.pair_count)
    _run_groups(
        order[cells[order] > 0],
        *(block.swapped() if reverse else block),
        starts_of(cells),
        reverse,
        lifts,
        null_odds,
        jumps,
        posteriors,
        log_weights,
    )
    return posteriors, log_weights


@kernel
def _run_groups(
    order: np.ndarray,
    given: np.ndarray,
    given_starts: np.ndarray,
    emitted: np.ndarray,
    emitted_starts: np.ndarray,
    cell_starts: np.ndarray,
    reverse: bool,
    lifts: np.ndarray,
    null_odds: np.ndarray,
    jumps: np.ndarray,
    posteriors: np.ndarray,
    log_weights: np.ndarray,
) -> None:
    """Copy each group of pairs into lanes, run the recursions, and copy the posteriors back."""
    edge = np.uint32(jumps.shape[1] - 1)
    for first in range(0, len(order), LANES):
        group = order[first : first + LANES]
        positions = steps = 0
        for pair in group:
            positions = max(positions, given_starts[pair + 1] - given_starts[pair] + 2)
            steps = max(steps, emitted_starts[pair + 1] - emitted_starts[pair] + 2)
        lift, beta = _zeros(steps, positions), _zeros(steps, positions)
        by_position, by_step = _zeros(positions + 2 * PAD, BUCKETS), _zeros(steps, BUCKETS)
        null, scale, fade = _zeros(1, steps)[0], _zeros(1, steps)[0], _zeros(1, 1)[0]
        for lane in range(len(group)):
            pair = group[lane]
            classes = given[given_starts[pair] : given_starts[pair + 1]]
            words = emitted[emitted_starts[pair] : emitted_starts[pair + 1]]
            n, m = len(classes), len(words)
            cells, stride_i, stride_j = cell_starts[pair], 1 if reverse else m, n if reverse else 1
            for j in range(m):
                null[j + 1, lane] = null_odds[words[j]]
                for i in range(n):
                    lift[j + 1, i + 1, lane] = lifts[np.uint64(cells + i * stride_i + j * stride_j)]
            lift[m + 1, n + 1, lane] = beta[steps - 1, n + 1, lane] = 1
            for j in range(m + 2, steps):  # a finished pair waits at its edge
                null[j, lane] = 1
            far = np.float32(FAR_SPAN / (n + FAR_SPAN + 1))
            fade[0, lane] = 1 - far
            for i in range(n + 1):
                leave = np.uint32(classes[i - 1]) if i else edge
                by_position[i + PAD, 0, lane] = jumps[0, leave, 0] * far
                by_position[i + PAD, LAST, lane] = jumps[0, leave, LAST] * far
                for b in range(max(1, PAD + 1 - i), min(LAST, n + PAD + 2 - i)):
                    to = np.uint64(i + b - PAD - 1)
                    arrive, band = np.uint32(classes[to]) if to < np.uint64(n) else edge, np.uint64(b)
                    by_position[i + PAD, band, lane] = jumps[0, leave, band] * jumps[1, arrive, band]
            for j in range(m + 1):
                previous = np.uint32(words[j - 1]) if j else edge
                current = np.uint32(words[j]) if j < m else edge
                for b in range(BUCKETS):
                    by_step[j + 1, b, lane] = jumps[2, previous, b] * jumps[3, current, b]
        _recursions(
            as_lanes(lift),
            as_lanes(null),
            as_lanes(by_position),
            as_lanes(by_step),
            as_lanes(fade)[0],
            as_lanes(_zeros(4, positions + 2 * PAD)),
            as_lanes(scale),
            as_lanes(beta),
        )
        for lane in range(len(group)):
            pair = group[lane]
            n, m = (
                given_starts[pair + 1] - given_starts[pair],
                emitted_starts[pair + 1] - emitted_starts[pair],
            )
            cells, stride_i, stride_j = cell_starts[pair], 1 if reverse else m, n if reverse else 1
            log_weight = np.log(beta[0, 0, lane] / scale[m + 1, lane])
            for j in range(m):
                log_weight -= np.log(scale[j + 1, lane])
                for i in range(n):
                    posteriors[np.uint64(cells + i * stride_i + j * stride_j)] = beta[j + 1, i + 1, lane]
            log_weights[pair] = log_weight


@kernel
def _recursions(
    lift: np.ndarray,
    null: np.ndarray,
    by_position: np.ndarray,
    by_step: np.ndarray,
    fade: float,
    scratch: np.ndarray,
    scale: np.ndarray,
    beta: np.ndarray,
) -> None:
    """Backward, then forward; every number here is 16 lanes. `beta` (steps, positions) ends as the posteriors.

        β[j-1, i] = null[j] β[j, i] + Σ_i' jump(i → i', j) lift[j, i'] β[j, i']
        α[j, i']  = null[j] α[j-1, i'] + lift[j, i'] Σ_i α[j-1, i] jump(i → i', j)

    The posterior of a link is α's second term times β. Both share `scale`, which keeps Σ_i α β at 1.
    """
    steps, positions = lift.shape
    onward, far_ahead, alpha, next_alpha = scratch[0], scratch[1], scratch[2], scratch[3]
    zero, one = spread(0), spread(1)
    for j in range(steps - 1, 0, -1):
        step, total = by_step[j], zero
        for i in range(positions):
            total += beta[j, i] * (lift[j, i] + null[j])
        scale[j] = one / total
        stay, far = null[j] * scale[j], zero
        for i in range(positions):
            place = np.uint64(positions - 1 - i)
            onward[place + np.uint64(PAD)] = weight = beta[j, place] * lift[j, place] * scale[j]
            far_ahead[place + np.uint64(PAD)] = far = far * fade + weight
        far = zero
        for i in range(positions):
            far = far * fade + onward[i]
            total = beta[j, i] * stay + far * by_position[i + PAD, 0] * step[0]
            total += far_ahead[i + 2 * PAD] * by_position[i + PAD, LAST] * step[LAST]
            for b in range(1, LAST):
                total += onward[i + b] * by_position[i + PAD, b] * step[b]
            beta[j - 1, i] = total
    alpha[PAD] = one / beta[0, 0]
    for j in range(1, steps):
        step, stay, far = by_step[j], null[j] * scale[j], zero
        for i in range(positions):
            place = np.uint64(positions - 1 - i + 2 * PAD)
            far_ahead[place] = far = far * fade + alpha[place] * by_position[place, 0]
        far = zero
        for i in range(positions):
            far = far * fade + alpha[i] * by_position[i, LAST]
            total = far_ahead[i + 2 * PAD] * step[0] + far * step[LAST]
            for b in range(1, LAST):
                total += alpha[i + b] * by_position[i + b, LAST - b] * step[LAST - b]
            linked = total * lift[j, i] * scale[j]
            next_alpha[i + PAD] = linked + alpha[i + PAD] * stay
            beta[j, i] *= linked
        alpha, next_alpha = next_alpha, alpha


@kernel
def _zeros(rows: int, columns: int) -> np.ndarray:
    """float32 (rows, columns, LANES), with each vector on a cache line of its own."""
    size = rows * columns * LANES
    floats = np.zeros(size + LANES, np.float32)
    skip = -np.int64(floats.ctypes.data // 4) % LANES
    return floats[skip : skip + size].reshape(rows, columns, LANES)
