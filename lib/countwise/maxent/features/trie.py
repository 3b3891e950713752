"""Counts the n-grams of many texts in one pass, with a trie that lives in a hash table.

Node 0 is the empty n-gram. Any other is known by its key: the node of its first n - 1 symbols, times the
alphabet's size, plus its last symbol. So no n-gram is ever built as a string.
"""

import numpy as np

from countwise._support.compiled import jit
from countwise.maxent.features.views import MARK


@jit
def hashed(keys: np.ndarray, room: int) -> np.ndarray:
    """An open-addressed table of these nodes, which `room` nodes fill at most half."""
    size = 2
    while size < 2 * room:
        size *= 2
    slots = np.zeros(size, np.uint32)
    for node in range(1, len(keys)):
        slots[_slot(slots, keys, keys[node])] = node
    return slots


@jit(inline="always")
def _slot(slots: np.ndarray, keys: np.ndarray, key: int) -> np.uint64:
    """Where the key's node is, or would go."""
    slot = np.uint64(key * 0x2545F4914F6CDD1D >> 30 & len(slots) - 1)
    while slots[slot] and keys[slots[slot]] != key:
        slot = np.uint64(np.int64(slot) + 1 & len(slots) - 1)
    return slot


@jit
def count_ngrams(
    symbols: np.ndarray,
    starts: np.ndarray,
    shape: tuple[int, int, int],
    keys: np.ndarray,
    slots: np.ndarray,
    grow: bool,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The counts, their nodes and the rows' starts, as for a sparse matrix; and then all the nodes' keys.

    Text k is `symbols[starts[k]:starts[k + 1]]`. `shape` is (alphabet size, least n, greatest n).
    """
    size, shortest, longest = shape
    most = len(symbols) * (longest - shortest + 1)
    counts, nodes = np.empty(most, np.int32), np.empty(most, np.int32)
    row_starts = np.zeros(len(starts), np.int64)
    known, entries = len(keys), 0
    entry_after = np.zeros(known, np.int64)  # one past each node's latest entry
    for row in range(len(starts) - 1):
        text = symbols[starts[row] : starts[row + 1]]
        prefixes = np.zeros(len(text), np.int64)  # the node of the n - 1 symbols from each place, or -1
        for n in range(1, longest + 1):
            if grow and known + len(text) > len(keys):
                spare = np.zeros(known + len(text), np.int64)
                keys, entry_after = np.append(keys, spare), np.append(entry_after, spare)
                slots = hashed(keys[:known], len(keys))
            for at in range(len(text) - n + 1):
                if prefixes[at] < 0:
                    continue
                symbol = text[np.uint64(at + n - 1)]
                key = prefixes[at] * size + symbol
                slot = _slot(slots, keys, key)
                if grow and not slots[slot]:
                    slots[slot], keys[known] = known, key
                    known += 1
                node = slots[slot]
                prefixes[at] = node if node else -1
                if node and n >= shortest and (n > 1 or symbol != MARK):
                    if entry_after[node] <= row_starts[row]:
                        nodes[np.uint64(entries)], counts[np.uint64(entries)] = node, 0
                        entries += 1
                        entry_after[node] = entries
                    counts[np.uint64(entry_after[node] - 1)] += 1
        row_starts[row + 1] = entries
    return counts[:entries], nodes[:entries], row_starts, keys[:known]


@jit
def damp(counts: np.ndarray, columns: np.ndarray, row_starts: np.ndarray, rarity: np.ndarray) -> None:
    """In place: (1 + ln count) times the column's rarity, with each row then scaled to length 1."""
    for row in range(len(row_starts) - 1):
        values, own = counts[row_starts[row] : row_starts[row + 1]], columns[row_starts[row] :]
        squares = 0.0
        for k in range(len(values)):
            values[k] = rarity[np.uint32(own[k])] * (1 + np.log(values[k]) if values[k] > 1 else 1.0)
            squares += values[k] ** 2
        values *= squares**-0.5
