"""What a tree's inner nodes have seen, worked out from the entries at its leaves."""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit


class Index(NamedTuple):
    first_entry: np.ndarray  # (nodes,) where each node's span of entries starts
    by_symbol: np.ndarray  # (entries,) in order of their symbols
    symbol_starts: np.ndarray  # (size + 1,) where each symbol's start in `by_symbol`
    running_counts: np.ndarray  # (entries + 1,) the sum of the counts before each place in `by_symbol`
    entries: np.ndarray  # (nodes,) how many lie under each node
    totals: np.ndarray  # (nodes,) how many symbols of the text reach it
    distinct: np.ndarray  # (nodes,) how many different next symbols it has seen


@jit
def index_of(
    positions: np.ndarray,
    children: np.ndarray,
    leaf_sizes: np.ndarray,
    symbols: np.ndarray,
    counts: np.ndarray,
    size: int,
    longest: int,
) -> Index:
    """One walk over the leaves, from left to right.

    Two successive entries of a symbol are a repeat in the lowest node that holds both, and above it.
    """
    first_entry, entries = np.zeros(len(positions), np.int32), leaf_sizes.astype(np.int32)
    totals, distinct = np.zeros_like(entries), entries.copy()
    by_symbol, running = np.empty(len(symbols), np.int32), np.zeros(len(symbols) + 1, np.int32)
    symbol_starts, latest = np.zeros(size + 1, np.int32), np.full(size, -1, np.int32)
    for symbol in symbols:
        symbol_starts[symbol + 1] += 1
    for symbol in range(size):
        symbol_starts[symbol + 1] += symbol_starts[symbol]
    free, path, firsts = symbol_starts.copy(), np.zeros(longest, np.uint32), np.zeros(longest, np.int32)
    depth = done = 0
    while True:
        node = path[depth]
        first_entry[node] = firsts[depth] = done
        if positions[node] >= 0:
            path[depth + 1], depth = children[node], depth + 1
            continue
        for entry in range(done, done + leaf_sizes[node]):
            symbol, holding = symbols[entry], 0
            for step in range(depth):
                holding += firsts[step] <= latest[symbol]
            distinct[path[max(holding - 1, 0)]] -= holding > 0
            by_symbol[free[symbol]], running[free[symbol] + 1], latest[symbol] = entry, counts[entry], entry
            free[symbol] += 1
            totals[node] += counts[entry]
        done += leaf_sizes[node]
        while depth and not path[depth] & 1:  # a second child finishes its parent
            depth -= 1
            parent, second = path[depth], path[depth + 1]
            entries[parent] = done - firsts[depth]
            totals[parent] = totals[second - 1] + totals[second]
            distinct[parent] += distinct[second - 1] + distinct[second]
        if not depth:
            break
        path[depth] += 1
    for place in range(len(symbols)):
        running[place + 1] += running[place]
    return Index(first_entry, by_symbol, symbol_starts, running, entries, totals, distinct)
