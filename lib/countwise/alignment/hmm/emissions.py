"""Looks up the emission weight of every cell (source token, target token) of a block.

There is no hashing. Source tokens are visited word by word, and the word's sparse rows of the translation
table are spread over dense scratch rows, from which each of its sentences reads its target words.
"""

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import jit
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.hmm.pair_counts import grouped
from countwise.alignment.hmm.parameters import Context
from countwise.alignment.hmm.translation import Translation
from countwise.alignment.hmm.words import COARSE_CLASS, ENDING, LEVELS, SPELLING_LETTERS, Words

LEAST_EMISSION = np.float32(1e-4)


def cell_emissions(context: Context, block: Block) -> np.ndarray:
    """float32 (Σ l m): each pair's (l, m) matrix in turn."""
    (source, target), translation, hyper = context.words, context.parameters.translation, context.hyper
    likeness = np.arange(SPELLING_LETTERS + 1)[:, None] / (np.arange(2 * SPELLING_LETTERS + 1) / 2 + 1)
    excess = np.maximum(likeness - hyper.spelling_floor, 0) / (1 - hyper.spelling_floor)
    source_lengths, target_lengths = block.lengths()
    widths = target_lengths.repeat(source_lengths)
    row_starts = starts_of(widths)
    first_targets = block.target_starts[:-1].repeat(source_lengths)
    emissions = np.empty(row_starts[-1], np.float32)
    present = np.flatnonzero(np.bincount(block.target)).astype(np.int32)
    order = grouped(source.ranks.take(block.source))
    _fill(
        tuple(column.take(order) for column in (block.source, row_starts, first_targets, widths)),
        np.bincount(block.source, widths) > 2 * len(present),
        np.concatenate([block.target, present]).view(np.uint32),
        len(block.target),
        (source, target._replace(ids=target.ids.view(np.uint32))),
        context.back_offs,
        translation,
        (hyper.spelling_boost * excess**3).astype(np.float32),
        emissions,
    )
    return emissions


@jit
def _fill(
    rows: tuple[np.ndarray, ...],
    frequent: np.ndarray,
    targets: np.ndarray,
    token_count: int,
    words: tuple[Words, Words],
    back_offs: tuple[np.ndarray, ...],
    translation: Translation,
    boosts: np.ndarray,
    emissions: np.ndarray,
) -> None:
    """`rows` has each source token's word, first cell, first target token and width.

    `targets` has the block's target tokens and then each of their words once. A `frequent` source word is
    scored against those words, and its tokens copy from the result. `boosts[common letters, letters of both
    words]` is what a like spelling adds to a factor of 1.
    """
    (source_ids, source_spellings, _), (ids, spellings, _) = words
    (left, right), (levels, by_class) = back_offs, translation
    row_words, first_cells, first_targets, widths = rows
    scratch = np.zeros((LEVELS, len(levels[0].target_totals)), np.float32)
    letter_bits, dense = np.zeros(128, np.int64), np.empty(len(ids), np.float32)
    previous, has_endings = -1, len(levels[ENDING].values) > 0
    for row in range(len(row_words)):
        e, cell, first, width = row_words[row], first_cells[row], first_targets[row], widths[row]
        if e != previous:
            for k in range(LEVELS):
                old, new = source_ids[previous, k] if previous >= 0 else 0, source_ids[e, k]
                if new != old:
                    starts, columns, values = levels[k].starts, levels[k].targets, levels[k].values
                    for entry in range(starts[old], starts[old + 1]):
                        scratch[k, np.uint32(columns[np.uint64(entry)])] = 0
                    for entry in range(starts[new], starts[new + 1]):
                        scratch[k, np.uint32(columns[np.uint64(entry)])] = values[np.uint64(entry)]
            for place in range(source_spellings[previous, 0] if previous >= 0 else 0):
                letter_bits[source_spellings[previous, place + 1]] = 0
            for place in range(source_spellings[e, 0]):
                letter_bits[source_spellings[e, place + 1]] |= 1 << place
        is_frequent = frequent[e]
        if e != previous or not is_frequent:
            a, b, c, d, rest = left[e, 0], left[e, 1], left[e, 2], left[e, 3], left[e, 4]
            word_class = np.uint32(source_ids[e, COARSE_CLASS])
            length, initial = source_spellings[e, 0], source_spellings[e, 1]
            begin, end = (token_count, len(targets)) if is_frequent else (first, first + width)
            for token in range(begin, end):
                f = targets[np.uint64(token)]  # unsigned indices spare numba a test for negative ones
                new_pair = by_class[word_class, ids[f, COARSE_CLASS]]
                if spellings[f, 1] == initial:
                    # The longest common subsequence, with a bit for each source letter.
                    unmatched = -1
                    for place in range(spellings[f, 0]):
                        matches = unmatched & letter_bits[spellings[f, place + 1]]
                        unmatched = (unmatched + matches) | (unmatched - matches)
                    common, matched = 0, ~unmatched & ((1 << length) - 1)
                    while matched:
                        common, matched = common + 1, matched & (matched - 1)
                    new_pair *= np.float32(1) + boosts[common, np.uint32(length + spellings[f, 0])]
                weight = (
                    a * right[f, 0] * scratch[0, ids[f, 0]]
                    + b * right[f, 1] * scratch[1, ids[f, 1]]
                    + c * right[f, 2] * scratch[2, ids[f, 2]]
                )
                if has_endings:
                    weight += d * right[f, 3] * scratch[3, ids[f, 3]]
                weight = weight + rest * right[f, 4] * new_pair + LEAST_EMISSION
                if is_frequent:
                    dense[f] = weight
                else:
                    emissions[np.uint64(cell - first + token)] = weight
        for j in range(width if is_frequent else 0):
            emissions[np.uint64(cell + j)] = dense[targets[np.uint64(first + j)]]
        previous = e
