"""Tokens to word ids, straight from UTF-8 bytes: no Python object is made for a token."""

import numpy as np

from countwise._support.compiled import jit
from countwise.io.text import split_tokens

GAPS = bytes(byte for byte in range(128) if not split_tokens(chr(byte)))  # what parts tokens
NUL = b"\0"
NO_EXTRA = np.zeros(0, np.int32)
EXACT_BYTES = 7  # a word this short is its own key: 257 ** 7 < 2 ** 63


class Vocabulary:
    """Numbers words in order of first appearance."""

    def __init__(self) -> None:
        self._size = 0
        self._allocate(slots=1 << 10, letters=1 << 12)

    def words(self) -> list[str]:
        spelled = self._spellings[: self._offsets[self._size]].tobytes()
        return spelled.decode("utf-8", "surrogatepass").split("\0")[:-1]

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
        ids = np.empty((int((ends - begins).sum()) + len(begins)) // 2, np.int32)
        starts = np.zeros(len(begins) + 1, np.int64)
        is_gap = np.zeros(256, bool)
        is_gap[list(gaps)] = True
        while True:
            tables = self._slots, self._spellings, self._offsets
            self._size, done = _intern(
                text, begins, ends, is_gap, tables, self._size, unknown, (ids, starts, extra)
            )
            if done:
                return ids[: starts[-1]], starts
            self._grow(longest=int((ends - begins).max()))

    def _allocate(self, slots: int, letters: int) -> None:
        self._slots = np.zeros((slots, 2), np.int64)
        self._spellings = np.empty(letters, np.uint8)
        self._offsets = np.zeros(slots // 2 + 1, np.int64)

    def _grow(self, longest: int) -> None:
        """Read the known words into larger tables, in order, so that they keep their ids."""
        known = np.frombuffer(self._spellings[: self._offsets[self._size]].tobytes(), np.uint8)
        slots = max(len(self._slots), 1 << (8 * self._size - 1).bit_length())
        self._allocate(slots, letters=6 * len(known) + longest + 1)
        self._size = 0
        self.encode(known, np.array([0]), np.array([len(known)]), NUL)


@jit
def _intern(
    text: np.ndarray,
    begins: np.ndarray,
    ends: np.ndarray,
    is_gap: np.ndarray,
    tables: tuple[np.ndarray, np.ndarray, np.ndarray],
    size: int,
    unknown: int,
    results: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> tuple[int, bool]:
    """Fill `results`; return the number of words known, and False if the tables filled up.

    `slots` (2^k, 2) is an open-addressed table of (key, id); a key is the word read as a number in
    base 257. Word w is `spellings[offsets[w]:offsets[w + 1]]`, closed by a NUL.
    """
    (slots, spellings, offsets), (ids, starts, extra) = tables, results
    mask, count = len(slots) - 1, 0
    for span in range(len(begins)):
        at, end, skipped = begins[span], ends[span], 0
        while at < end:
            first, key = at, 0
            while at < end:
                byte = text[np.uint64(at)]  # unsigned, to skip the test for a negative index
                if is_gap[byte]:
                    break
                key = key * 257 + byte + 1
                at += 1
            length = at - first
            at += 1
            if length == 0:
                skipped += 1
                continue
            if skipped and count < len(extra):
                extra[count], skipped = skipped, 0
            if length > EXACT_BYTES:
                key |= -(1 << 63)
            slot = np.uint64(key * 0x2545F4914F6CDD1D >> 32 & mask)
            while slots[slot, 0] != 0:
                if slots[slot, 0] == key:
                    if length <= EXACT_BYTES:
                        break
                    known, same = offsets[slots[slot, 1]], 0
                    while same < length and spellings[known + same] == text[first + same]:
                        same += 1
                    if same == length and spellings[known + same] == 0:
                        break
                slot = np.uint64(np.int64(slot) + 1 & mask)
            if slots[slot, 0] == 0 and unknown < 0:
                free = offsets[size]
                if size + 1 == len(offsets) or free + length >= len(spellings):
                    return size, False
                for letter in range(length):
                    spellings[free + letter] = text[first + letter]
                spellings[free + length] = 0
                slots[slot, 0], slots[slot, 1] = key, size
                size += 1
                offsets[size] = free + length + 1
            ids[count] = slots[slot, 1] if slots[slot, 0] else unknown
            count += 1
        starts[span + 1] = count
    return size, True
