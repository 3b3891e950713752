"""Looks up the lift of every cell (source token, target token) of a block."""

from typing import NamedTuple

import numpy as np

from countwise.alignment.blocks import Block, starts_of
from countwise.alignment.joint.pair_counts import grouped
from countwise.alignment.joint.recipe import Recipe
from countwise.alignment.joint.translation import Translation
from countwise.compiled import kernel

LEAST_LIFT = np.float32(1e-4)


class Words(NamedTuple):
    """What the look-up needs of each word of a corpus: `Traits`, and more."""

    ids: np.ndarray
    spellings: np.ndarray
    ranks: np.ndarray
    shares: np.ndarray  # of `Translation.shares`


def cell_lifts(
    block: Block, source: Words, target: Words, translation: Translation, recipe: Recipe
) -> np.ndarray:
    """float32 (ΣIJ): each pair's (I, J) matrix in turn.

    There is no hashing. Source tokens are visited word by word, and the word's sparse rows are spread over
    dense scratch rows, from which each of its sentences reads its target words.
    """
    source_lengths, target_lengths = block.lengths()
    widths = target_lengths.repeat(source_lengths)
    row_starts = starts_of(widths)
    lifts = np.empty(row_starts[-1], np.float32)
    _fill(
        grouped(source.ranks.take(block.source)),
        block.source,
        block.target,
        row_starts,
        block.target_starts[:-1].repeat(source_lengths),
        (source.ids, source.shares, source.spellings),
        (target.ids.take(block.target, 0), target.shares.take(block.target, 0), target.spellings),
        target.spellings[:, 1].take(block.target),
        tuple(level[:3] for level in translation.levels),
        translation.kinds,
        tuple(np.zeros(len(level.target_totals), np.float32) for level in translation.levels),
        _boosts(source.spellings.shape[1], recipe),
        np.zeros(256, np.int64),
        lifts,
    )
    return lifts


def _boosts(size: int, recipe: Recipe) -> np.ndarray:
    """[common letters, letters of the longer word]: what is added to a lift of 1 for a like spelling."""
    likeness = np.arange(size)[:, None] / np.arange(1, size + 1)
    excess = np.maximum(likeness - recipe.spelling_floor, 0) / (1 - recipe.spelling_floor)
    return (recipe.spelling_boost * excess**3).astype(np.float32)


@kernel
def _fill(
    order: np.ndarray,
    source_words: np.ndarray,
    target_words: np.ndarray,
    row_starts: np.ndarray,
    first_targets: np.ndarray,
    source: tuple[np.ndarray, ...],
    target: tuple[np.ndarray, ...],
    initials: np.ndarray,
    levels: tuple[tuple[np.ndarray, ...], ...],
    kinds: np.ndarray,
    scratch: tuple[np.ndarray, ...],
    boosts: np.ndarray,
    letter_bits: np.ndarray,
    lifts: np.ndarray,
) -> None:
    source_ids, source_shares, source_spellings = source
    ids, shares, spellings = target
    by_word, by_long_stem, by_short_stem = scratch
    previous = -1
    for token in order:
        word = source_words[token]
        if word != previous:
            for k in range(len(levels)):
                old, new = source_ids[previous, k] if previous >= 0 else 0, source_ids[word, k]
                if new != old:
                    starts, columns, values = levels[k]
                    row = scratch[k]
                    for entry in range(starts[old], starts[old + 1]):
                        row[np.uint32(columns[np.uint64(entry)])] = 0
                    for entry in range(starts[new], starts[new + 1]):
                        row[np.uint32(columns[np.uint64(entry)])] = values[np.uint64(entry)]
            for place in range(source_spellings[previous, 0]):
                letter_bits[source_spellings[previous, place + 1]] = 0
            for place in range(source_spellings[word, 0]):
                letter_bits[source_spellings[word, place + 1]] |= 1 << place
            previous = word
        own, kind = source_shares[word], np.uint32(source_ids[word, 3])
        a, b, c, d = own[0], own[1], own[2], own[3]
        length, initial = source_spellings[word, 0], source_spellings[word, 1]
        for j in range(row_starts[token + 1] - row_starts[token]):
            t = np.uint64(first_targets[token] + j)  # unsigned indices spare numba a test for negative ones
            new_pair = kinds[kind, np.uint32(ids[t, 3])]
            if initials[t] == initial:
                other = target_words[t]
                # The longest common subsequence, a bit for each source letter (Hyyrö's recurrence).
                unmatched = -1
                for place in range(spellings[other, 0]):
                    matches = unmatched & letter_bits[spellings[other, place + 1]]
                    unmatched = (unmatched + matches) | (unmatched - matches)
                common, matched = 0, ~unmatched & ((1 << length) - 1)
                while matched:
                    common, matched = common + 1, matched & (matched - 1)
                new_pair *= np.float32(1) + boosts[common, max(length, spellings[other, 0])]
            lifts[np.uint64(row_starts[token] + j)] = (
                a * shares[t, 0] * by_word[np.uint32(ids[t, 0])]
                + b * shares[t, 1] * by_long_stem[np.uint32(ids[t, 1])]
                + c * shares[t, 2] * by_short_stem[np.uint32(ids[t, 2])]
                + d * shares[t, 3] * new_pair
                + LEAST_LIFT
            )
