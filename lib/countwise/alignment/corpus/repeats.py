"""The pairs worth training on. A copy of a pair is no new evidence, yet it would confirm every guess in it.

A pair is seen as its bigrams, without letter case, punctuation and numbers. It has a key for all of them, and
a few keys for the least of them, which a small edit seldom changes (MinHash). A key leads to an earlier pair.

    the same bigrams     a copy, which is left out
    most of them         a near-copy. Its tokens that have a bigram of the original are echoes, and are not
                         counted. The others, such as the words that fill a template, are.

An echo has ~id in place of its word's id.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

import numpy as np

from countwise._support.compiled import inner, jit
from countwise._support.hashing import MIXER, bucket_of, buckets_for
from countwise._support.symbols import fold
from countwise._support.threads import ordered_map
from countwise.alignment.corpus.blocks import Block, Side
from countwise.alignment.corpus.pairs import Corpus

LETTER = re.compile(r"[^\W\d_]")
SHARED = 0.7  # of the longer pair's tokens are echoes, in a near-copy
KEYS = 8  # of a pair: the first is for all its bigrams, and each other for one band of them
MOST_KEYS = 1 << 23
MOST_BIGRAMS = 1 << 26  # past either limit the earlier pairs are forgotten, so memory is bounded


class Sketch(NamedTuple):
    ids: np.ndarray
    starts: np.ndarray
    bigrams: np.ndarray  # a hash of the one that each token ends, or 0 if the token is passed over


class Memory(NamedTuple):
    keys: np.ndarray  # with `buckets`, a hash table
    buckets: np.ndarray
    places: np.ndarray  # where in `bigrams` each key's latest original is
    bigrams: np.ndarray  # for each original its length, then its bigrams
    used: np.ndarray  # of `keys`, and of `bigrams`


def with_echoes(corpus: Corpus, threads: int | None = 1) -> Corpus:
    """Without the copies, and with the echoes of near-copies marked."""
    return corpus.with_blocks(_marked(corpus, threads))


def without_repeats(corpus: Corpus) -> Corpus:
    """Without the copies, for a model that counts a near-copy whole."""
    return corpus.with_blocks(map(unmarked, _marked(corpus, 1)))


def are_originals(block: Block) -> np.ndarray:
    """Which pairs have no echo."""
    source, target = (np.diff(np.flatnonzero(ids < 0).searchsorted(starts)) for ids, starts in block.sides())
    return source + target == 0


def unmarked(block: Block) -> Block:
    return Block.of((np.maximum(ids, ~ids), starts) for ids, starts in block.sides())


def _marked(corpus: Corpus, threads: int | None) -> Iterator[Block]:
    codes = [np.array([_code(word, side) for word in corpus.words[side]], np.int64) for side in (0, 1)]

    def sketched(block: Block) -> tuple[tuple, np.ndarray]:
        sides, keys = zip(*map(_sketch, block.sides(), codes), strict=True)
        return sides, keys[0] * MIXER + keys[1] + np.arange(KEYS)

    room = min(KEYS * len(corpus), MOST_KEYS) + 1
    memory = None
    for sides, keys in ordered_map(sketched, corpus.blocks(), threads):
        needed = keys.size, len(sides[0].ids) + len(sides[1].ids) + len(keys)
        if memory is None or np.any(memory.used + needed > (room, MOST_BIGRAMS)):
            del memory
            table = np.zeros(room, np.int64)
            buckets = buckets_for(table[:1], room - 1)
            stored = np.empty(MOST_BIGRAMS, np.uint16)
            memory = Memory(table, buckets, np.zeros(room, np.int32), stored, np.ones(2, np.int64))
        is_new = _mark(sides, keys, memory)
        yield Block.of(side[:2] for side in sides).where(is_new)


def _code(word: str, side: int) -> int:
    """A hash of a word of one language, whatever else the corpus holds. It is odd if there is a letter."""
    return 4 * crc32(fold(word).encode()) + 2 * side + bool(LETTER.search(word))


@jit
def _sketch(side: Side, codes: np.ndarray) -> tuple[Sketch, np.ndarray]:
    """The bigrams, and this side's part of the keys, as (sentences, KEYS).

    Tokens with no letter are passed over, unless they are most of the sentence, as in text mapped to ids.
    """
    bigrams = np.zeros(len(side.ids), np.uint16)
    keys = np.zeros((len(side.starts) - 1, KEYS), np.int64)
    for k in range(len(keys)):
        tokens = range(side.starts[k], side.starts[k + 1])
        words = 0
        for token in tokens:
            words += codes[side.ids[token]] & 1
        whole = previous = 0
        for token in tokens:
            code = codes[side.ids[token]]
            if code & 1 or 2 * words < len(tokens):
                bits = _stirred(previous * MIXER + code)
                previous = code
                whole = _stirred(whole + bits)
                bigrams[token] = bits
                band = 1 + ((bits & 0xFFFF) * (KEYS - 1) >> 16)
                keys[k, band] = min(keys[k, band], -(bits >> 16 & 0xFFFFFFFFFF))
        keys[k, 0] = whole
    return Sketch(side.ids.copy(), side.starts, bigrams), keys


@inner
def _stirred(bits: int) -> int:
    bits *= MIXER
    bits = (bits ^ bits >> 32) * MIXER
    return bits ^ bits >> 32 & 0xFFFFFFFF


@jit
def _mark(sides: tuple[Sketch, Sketch], keys: np.ndarray, memory: Memory) -> np.ndarray:
    """Mark the block's echoes, and remember its pairs. Returns which of them are no copies."""
    is_new = np.zeros(len(keys), np.bool_)
    numbers = np.empty(KEYS, np.int64)
    for pair in range(len(keys)):
        known = memory.used[0]
        for k in range(KEYS):
            bucket = bucket_of(memory.buckets, memory.keys, keys[pair, k])
            if not memory.buckets[bucket]:
                memory.buckets[bucket] = memory.used[0]
                memory.keys[memory.used[0]] = keys[pair, k]
                memory.used[0] += 1
            numbers[k] = memory.buckets[bucket]
        is_new[pair] = numbers[0] >= known
        if not is_new[pair]:
            continue

        place = memory.used[1]
        end = place + 1
        for side in sides:
            for token in range(side.starts[pair], side.starts[pair + 1]):
                memory.bigrams[end] = side.bigrams[token]
                end += 1
        memory.bigrams[place] = length = end - place - 1
        for number in numbers:
            first = memory.places[number] + 1
            original = memory.bigrams[first : first + memory.bigrams[first - 1]]
            if first > 1 and _echoes(sides, pair, original, False) >= SHARED * max(length, len(original)):
                _echoes(sides, pair, original, True)
                break
        else:  # an original, so it stays in memory
            memory.used[1] = end
            for number in numbers:
                memory.places[number] = place
    return is_new


@inner
def _echoes(sides: tuple[Sketch, Sketch], pair: int, original: np.ndarray, marking: bool) -> int:
    """Count the tokens that end a bigram of the original or begin one, and perhaps mark them."""
    count = 0
    for ids, starts, bigrams in sides:
        begins_one = False
        for token in range(starts[pair + 1] - 1, starts[pair] - 1, -1):
            ends_one = bigrams[token] == 0
            for k in range(len(original)):
                ends_one |= original[k] == bigrams[token]
            if ends_one or begins_one:
                count += 1
                ids[token] = ~ids[token] if marking else ids[token]
            begins_one = ends_one if bigrams[token] else begins_one
    return count
