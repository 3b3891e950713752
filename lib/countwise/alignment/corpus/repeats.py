"""The pairs worth training on. A copy of a pair is no new evidence, yet it would confirm every guess in it.

Pairs are compared by 128-bit fingerprints, which are sorted on disk: memory is one byte a pair.
"""

import re
import tempfile
from contextlib import ExitStack

import numpy as np

from countwise._support.compiled import jit
from countwise._support.symbols import Numbering, fold
from countwise._support.threads import ordered_map
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.corpus.pairs import Corpus

SORTED_AT_ONCE = 2_000_000  # pairs
LETTER = re.compile(r"[^\W\d_]")


def without_repeats(corpus: Corpus, threads: int | None = 1) -> Corpus:
    """The first of each set of pairs that differ at most in letter case, punctuation and numbers.

    They keep their order and their word ids. A pair with another word is no repeat: it may fill a template.
    """
    keys = _word_keys(corpus.source_words), _word_keys(corpus.target_words)
    is_first = np.zeros(len(corpus), bool)

    def fingerprinted(number: int) -> np.ndarray:
        block, first = corpus.block(number), corpus.first_pairs[number]
        sides = _fingerprints(*block[:2], keys[0]), _fingerprints(*block[2:], keys[1])
        return _distinct(np.column_stack([*sides, first + np.arange(block.pair_count)]))

    with ExitStack() as stack:
        count = 1 + len(corpus) // SORTED_AT_ONCE
        files = [stack.enter_context(tempfile.SpooledTemporaryFile(1 << 20)) for _ in range(count)]
        for rows in ordered_map(fingerprinted, range(corpus.block_count), threads):
            shares = (rows[:, 0] + rows[:, 1]) % count  # so that equal fingerprints meet in one file
            for number, file in enumerate(files):
                file.write(rows[shares == number].tobytes())
        for file in files:
            file.seek(0)
            is_first[_distinct(np.frombuffer(file.read(), np.int64).reshape(-1, 3))[:, 2]] = True
    kept = np.split(is_first, corpus.first_pairs[1:])
    return corpus.with_blocks(
        ordered_map(lambda k: corpus.block(k).where(kept[k]), range(corpus.block_count), threads)
    )


def first_copies(block: Block) -> np.ndarray:
    """For each pair, the number of the block's first pair with just the same tokens."""
    keys = 2 * np.arange(max(block.source.max(initial=0), block.target.max(initial=0)) + 1)
    rows = np.column_stack([_fingerprints(*block[:2], keys), _fingerprints(*block[2:], keys)])
    _, first, places = np.unique(rows[:, 0] + 3 * rows[:, 1], return_index=True, return_inverse=True)
    return np.where((rows == rows[first[places]]).all(axis=1), first[places], np.arange(len(rows)))


def _word_keys(words: list[str]) -> np.ndarray:
    """A number for each folded spelling: odd if it has a letter."""
    return 2 * Numbering().add(map(fold, words)) + np.fromiter(map(LETTER.search, words), bool)


def _distinct(rows: np.ndarray) -> np.ndarray:
    """The first row with each fingerprint. A row is (source's half, target's half, the pair's number)."""
    rows = rows.take(
        np.argsort(rows[:, 0] + 3 * rows[:, 1]), axis=0
    )  # far quicker than a stable sort by both
    is_new = np.ones(len(rows), bool)
    is_new[1:] = (rows[1:, 0] != rows[:-1, 0]) | (rows[1:, 1] != rows[:-1, 1])
    return np.minimum.reduceat(rows, np.flatnonzero(is_new))


@jit
def _fingerprints(ids: np.ndarray, starts: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """64 bits for each sentence: of its words with letters or, if they are under half, of all its tokens."""
    fingerprints = np.zeros(len(starts) - 1, np.int64)
    for k in range(len(fingerprints)):
        of_words = of_tokens = words = 0
        for position, word in enumerate(ids[starts[k] : starts[k + 1]]):
            key = keys[word]
            of_tokens += _hash(position, key)
            of_words += _hash(words, key) * (key & 1)
            words += key & 1
        fingerprints[k] = of_words if 2 * words >= starts[k + 1] - starts[k] else of_tokens
    return fingerprints


@jit
def _hash(position: int, key: int) -> int:
    bits = ((position << 32) + key + 1) * 0x2545F4914F6CDD1D
    for _ in range(2):
        bits = (bits ^ bits >> 32 & 0xFFFFFFFF) * 0x5851F42D4C957F2D
    return bits ^ bits >> 32 & 0xFFFFFFFF
