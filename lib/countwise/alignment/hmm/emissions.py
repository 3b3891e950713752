"""Looks up the emission weight of every cell (source token, target token) of a block.

There is no hashing. Source tokens are visited word by word, and the word's sparse rows of the translation
table are spread over dense ones, from which each of its sentences reads its target words.
"""

from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import inner, jit
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.hmm.pair_counts import grouped
from countwise.alignment.hmm.translation import Level
from countwise.alignment.hmm.words import ENDING, LEVELS, SPELLING_LETTERS

LEAST_EMISSION = np.float32(1e-4)
LEAST_LIKENESS = 0.35  # the share of common letters from which a spelling counts
_LETTERS = np.arange(2 * SPELLING_LETTERS + 1)
_LIKENESS = _LETTERS[:, None] / (_LETTERS / 2 + 1)  # [common letters, letters of both words]
BOOSTS = (np.maximum(_LIKENESS - LEAST_LIKENESS, 0) / (1 - LEAST_LIKENESS)) ** 3


class Language(NamedTuple):
    """One row for each word of a corpus's side."""

    ids: np.ndarray  # as in `Words`, but unsigned, which spares numba a test for negative indices
    spellings: np.ndarray
    back_offs: np.ndarray


class Rows(NamedTuple):
    """A block's source tokens, with those of one word together."""

    words: np.ndarray
    first_cells: np.ndarray
    first_targets: np.ndarray
    widths: np.ndarray
    is_frequent: np.ndarray  # then the word is scored once against each target word, and its tokens copy that


def cell_emissions(
    block: Block, languages: tuple[Language, ...], levels: tuple[Level, ...], spelling_boost: float
) -> np.ndarray:
    """float32 (Σ l m): each pair's (l, m) matrix in turn."""
    source_lengths, target_lengths = block.lengths()
    widths = target_lengths.repeat(source_lengths)
    first_cells = starts_of(widths)
    first_targets = block.target_starts[:-1].repeat(source_lengths)
    present = np.flatnonzero(np.bincount(block.target))
    is_frequent = (np.bincount(block.source, widths) > 2 * len(present)).take(block.source)
    order = grouped(block.source)
    rows = Rows(*(c.take(order) for c in (block.source, first_cells, first_targets, widths, is_frequent)))
    emissions = np.empty(first_cells[-1], np.float32)
    dense = np.zeros((LEVELS, languages[1].ids.max(initial=0) + 2), np.float32)
    targets = np.append(block.target, present).astype(np.uint32)
    boosts = (1 + spelling_boost * BOOSTS).astype(np.float32)
    _fill(rows, targets, len(block.target), languages, levels, boosts, dense, emissions)
    return emissions


@jit
def _fill(
    rows: Rows,
    targets: np.ndarray,
    token_count: int,
    languages: tuple[Language, Language],
    levels: tuple[Level, ...],
    boosts: np.ndarray,
    dense: np.ndarray,
    emissions: np.ndarray,
) -> None:
    """emission(e, f) = Σ_level back_off(e) back_off(f) value  +  back_off(e) back_off(f) spelling boost.

    `targets` has the block's target tokens, and then each of their words once.
    """
    source, target = languages
    by_word = np.empty(len(target.ids), np.float32)
    letter_bits = np.zeros(128, np.int64)
    levels_used = LEVELS if len(levels[ENDING].values) else ENDING
    previous = -1
    for row, e in enumerate(rows.words):
        if e != previous:
            _spread(levels, source.ids[previous], 0, dense)
            _spread(levels, source.ids[e], 1, dense)
            letter_bits[:] = 0
            for place in range(source.spellings[e, 0]):
                letter_bits[source.spellings[e, place + 1]] |= 1 << place
        first = rows.first_targets[row]
        shift = rows.first_cells[row] - first  # from a target token to its cell
        tokens = range(np.uint64(first), np.uint64(first + rows.widths[row]))
        is_frequent = rows.is_frequent[row]
        if e != previous or not is_frequent:
            mine = source.back_offs[e]
            length = source.spellings[e, 0]
            initial = source.spellings[e, 1]
            for token in range(np.uint64(token_count), np.uint64(len(targets))) if is_frequent else tokens:
                f = targets[token]
                weight = mine[LEVELS] * target.back_offs[f, LEVELS]
                if target.spellings[f, 1] == initial:
                    common = _common_letters(letter_bits, target.spellings, f)
                    weight *= boosts[common, length + target.spellings[f, 0]]
                for k in range(LEVELS):
                    if k < levels_used:
                        weight += mine[k] * target.back_offs[f, k] * dense[k, target.ids[f, k]]
                if is_frequent:
                    by_word[f] = weight + LEAST_EMISSION
                else:
                    emissions[token + np.uint64(shift)] = weight + LEAST_EMISSION
        if is_frequent:
            for token in tokens:
                emissions[token + np.uint64(shift)] = by_word[targets[token]]
        previous = e


@inner
def _spread(levels: tuple[Level, ...], ids: np.ndarray, factor: int, dense: np.ndarray) -> None:
    """Write a word's row of each level, or with a factor of 0 erase it. The last column takes the rest."""
    for k in range(LEVELS):
        starts, targets, values = levels[k]
        for entry in range(np.uint64(starts[ids[k]]), np.uint64(starts[ids[k] + 1])):
            dense[k, min(targets[entry], dense.shape[1] - 1)] = factor * values[entry]


@jit(inline="always")
def _common_letters(letter_bits: np.ndarray, spellings: np.ndarray, word: int) -> int:
    """The longest common subsequence, with a bit for each source letter."""
    unmatched = -1
    for place in range(spellings[word, 0]):
        matches = unmatched & letter_bits[spellings[word, place + 1]]
        unmatched = (unmatched + matches) | (unmatched - matches)
    common = 0
    matched = ~unmatched
    while matched:
        matched &= matched - 1
        common += 1
    return common
