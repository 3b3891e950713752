"""Tokens to word ids, straight from UTF-8 bytes: no Python object is made for a token.

A word's key in the hash table is its bytes, read as a number in base 257. A long word's key overflows, and
so may be another's too. Its spelling is then compared, and it takes the next key that is free.
"""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit
from countwise._support.hashing import bucket_of, buckets_for
from countwise.io.text import split_tokens

GAPS = bytes(byte for byte in range(128) if not split_tokens(chr(byte)))  # what parts tokens
NUL = b"\0"  # in no word
NO_EXTRA = np.zeros(0, np.int32)
EXACT_BYTES = 7  # a word this short cannot overflow: 257 ** 7 < 2 ** 63
LONG = -(1 << 63)  # the bit that sets the keys of long words apart


class _Words(NamedTuple):
    """The word with id w is number w + 1 in the hash table."""

    buckets: np.ndarray
    keys: np.ndarray
    spellings: np.ndarray  # the words' bytes, each closed by a NUL
    offsets: np.ndarray  # where each word starts in `spellings`


class _Tokens(NamedTuple):
    ids: np.ndarray
    starts: np.ndarray  # of each span's ids
    extra: np.ndarray


class Vocabulary:
    """Numbers words in order of first appearance."""

    def __init__(self) -> None:
        self._size = 0
        keys = np.zeros(1, np.int64)
        self._words = _Words(buckets_for(keys, 1), keys, np.zeros(0, np.uint8), np.zeros(1, np.int64))

    def words(self) -> list[str]:
        spelled = self._words.spellings[: self._words.offsets[self._size]].tobytes()
        return spelled.decode("utf-8", "surrogatepass").split("\0")[:-1]

    @staticmethod
    def most_tokens(begins: np.ndarray, ends: np.ndarray) -> int:
        """In these spans of bytes: a token and its gap take two bytes at least."""
        return int((ends - begins + 1).sum()) // 2

    def encode(
        self,
        text: np.ndarray,
        begins: np.ndarray,
        ends: np.ndarray,
        gaps: bytes,
        unknown: int = -1,
        extra: np.ndarray = NO_EXTRA,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The ids of the tokens in each span of bytes, and where each span's ids start.

        A new word is learned, unless it is to get the id `unknown`. `extra`, if given, receives the
        gaps before each token, less the one that parts it from the token before.
        """
        ids = np.empty(self.most_tokens(begins, ends), np.int32)
        starts = np.zeros(len(begins) + 1, np.int64)
        tokens = _Tokens(ids, starts, extra)
        is_gap = np.zeros(256, bool)
        is_gap[list(gaps)] = True
        while True:
            self._size, done = _read(text, begins, ends, is_gap, self._words, self._size, unknown, tokens)
            if done:
                return ids[: starts[-1]], starts
            self._grow(longest=int((ends - begins).max()))

    def _grow(self, longest: int) -> None:
        """Make room for four times the words and letters that are known."""
        _, keys, spellings, offsets = self._words
        room = 4 * self._size + 1024
        self._words = _Words(
            buckets_for(keys[: self._size + 1], room),
            np.resize(keys, room),
            np.resize(spellings, 4 * offsets[self._size] + longest + 8192),
            np.resize(offsets, room),
        )


@jit
def _read(
    text: np.ndarray,
    begins: np.ndarray,
    ends: np.ndarray,
    is_gap: np.ndarray,
    words: _Words,
    size: int,
    unknown: int,
    tokens: _Tokens,
) -> tuple[int, bool]:
    """Fill `tokens`. Returns the number of words known, and False if there was no room for one more."""
    buckets, keys, spellings, offsets = words
    ids, starts, extra = tokens
    count = 0
    for span in range(len(begins)):
        at = begins[span]
        end = ends[span]
        skipped = 0
        while at < end:
            first = at
            key = 0
            while at < end and not is_gap[text[np.uint64(at)]]:  # unsigned: no test for a negative index
                key = key * 257 + text[np.uint64(at)] + 1
                at += 1
            length = at - first
            at += 1
            if length == 0:
                skipped += 1
                continue
            if skipped and count < len(extra):
                extra[count] = skipped
                skipped = 0
            if length > EXACT_BYTES:
                key = _long_key(words, text[first : first + length], key)
            bucket = bucket_of(buckets, keys, key)
            if not buckets[bucket] and unknown < 0:
                free = offsets[size]
                if size + 1 == len(keys) or free + length >= len(spellings):
                    return size, False
                for letter in range(length):
                    spellings[free + letter] = text[first + letter]
                spellings[free + length] = 0
                size += 1
                buckets[bucket] = size
                keys[size] = key
                offsets[size] = free + length + 1
            ids[count] = np.int64(buckets[bucket]) - 1 if buckets[bucket] else unknown
            count += 1
        starts[span + 1] = count
    return size, True


@jit(inline="always")
def _long_key(words: _Words, word: np.ndarray, key: int) -> int:
    """The first key from this one on that is the word's own, or free."""
    while True:
        number = words.buckets[bucket_of(words.buckets, words.keys, key | LONG)]
        if not number:
            return key | LONG
        known = words.offsets[number - 1]
        same = 0
        while same < len(word) and words.spellings[known + same] == word[same]:
            same += 1
        if same == len(word) and words.spellings[known + same] == 0:
            return key | LONG
        key += 1
