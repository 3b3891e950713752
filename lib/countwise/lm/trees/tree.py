"""A tree as flat arrays: its questions, and the counts at its leaves."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from countwise._support.arrays import starts_of
from countwise.lm.ngram.counting import grouped
from countwise.lm.trees.events import Events
from countwise.lm.trees.paths import Index, Paths, Questions, Routes, descend, meetings, shared_lengths, trace

CHUNK = 4096  # paths at a time, so that their steps stay in the cache


@dataclass(repr=False, eq=False)
class Tree:
    """Nodes are numbered level by level, so the k-th node that asks has the children 2k + 1 and 2k + 2."""

    positions: np.ndarray  # (nodes,) the position asked about, 0 for the latest symbol; -1 at a leaf
    subset_sizes: np.ndarray  # (2 * nodes,) how many symbols were observed on each side
    subsets: np.ndarray  # those symbols, each subset sorted
    codes: np.ndarray = field(default_factory=lambda: np.zeros((0, 0), np.uint8))  # (size, K) in a bit tree

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def leaves(self) -> int:
        return (len(self) + 1) // 2

    @cached_property
    def children(self) -> np.ndarray:
        """Each asking node's first child; the second comes right after it."""
        return 2 * starts_of(self.positions >= 0, np.int32)[:-1] + 1

    @cached_property
    def parents(self) -> np.ndarray:
        parents = np.zeros(len(self), np.int32)
        parents[1::2] = parents[2::2] = np.flatnonzero(self.positions >= 0)
        return parents

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth from 1 on."""
        levels = []
        start = 1
        while start < len(self):
            levels.append(slice(start, int(self.children[start])))
            start = levels[-1].stop
        return levels

    @cached_property
    def depths(self) -> np.ndarray:
        return self.downward(np.sign(np.arange(len(self), dtype=np.int32)), np.add)

    @cached_property
    def reach(self) -> np.ndarray:
        """How far back the questions on the way to each node have asked."""
        asked = self.positions[self.parents] + 1
        asked[0] = 0
        return self.downward(asked, np.maximum)

    @cached_property
    def bits(self) -> np.ndarray:
        """In a tree with codes, the bit that each node asks about: the first on which its sides differ."""
        if not self.codes.size:
            return np.empty(0, int)
        firsts = np.append(self.subsets, 0)[self.subset_starts[:-1]]  # a leaf has no subsets
        return (self.codes[firsts[::2]] != self.codes[firsts[1::2]]).argmax(axis=1)

    @cached_property
    def subset_starts(self) -> np.ndarray:
        return starts_of(self.subset_sizes, np.int32)

    def subset(self, node: int, side: int) -> np.ndarray:
        return self.subsets[self.subset_starts[2 * node + side] : self.subset_starts[2 * node + side + 1]]

    def downward(self, values: np.ndarray, combine: np.ufunc) -> np.ndarray:
        """Combine, in place, each node's value with those of all its ancestors."""
        for level in self.levels:
            values[level] = combine(values[level], values[self.parents[level]])
        return values

    def upward(self, values: np.ndarray, floor: float | None = None) -> np.ndarray:
        """Add, in place, to each node's value the sums of its two subtrees, each raised to any `floor`."""
        for level in reversed(self.levels):
            below = values[level] if floor is None else np.maximum(values[level], floor)
            values[self.parents[level][::2]] += below[::2] + below[1::2]
        return values

    def cut(self, keep: np.ndarray) -> Tree:
        """The tree in which a node asks its question only if `keep` holds for it and all its ancestors."""
        asks = self.downward(keep & (self.positions >= 0), np.logical_and)
        stays = asks[self.parents]
        stays[0] = True
        sizes = (self.subset_sizes * asks.repeat(2))[stays.repeat(2)]
        subsets = self.subsets[asks.repeat(2).repeat(self.subset_sizes)]
        return Tree(np.where(asks, self.positions, -1)[stays], sizes, subsets, self.codes)

    def route(self, text: np.ndarray, at: np.ndarray) -> Routes:
        questions = Questions._make(getattr(self, name) for name in Questions._fields)
        return descend(questions, text, np.ascontiguousarray(at, np.int32))

    def counted(self, events: Events) -> CountedTree:
        """This tree with the events counted at their leaves."""
        events = events.part(np.argsort(events.symbols, kind="stable"))
        leaves, _, order = self.route(events.text, events.at)
        examples = np.zeros(len(self), np.int32)
        np.maximum.at(examples, leaves, events.at)
        leaves = leaves[order]
        symbols = events.symbols[order]
        first = np.flatnonzero(np.diff(leaves, prepend=-1) | np.diff(symbols, prepend=0))
        leaf_sizes = np.bincount(leaves[first], minlength=len(self)).astype(np.uint16)
        counts = np.add.reduceat(events.counts[order], first, dtype=np.int32)
        return CountedTree(self, events.text, events.size, leaf_sizes, symbols[first], counts, examples)


@dataclass(repr=False, eq=False)
class CountedTree:
    """An entry is a next symbol seen at a leaf. Entries run from the leftmost leaf to the rightmost,
    so every node owns one span of them, and inner nodes need no tables of their own."""

    tree: Tree
    text: np.ndarray  # the padded text that it counted
    size: int
    leaf_sizes: np.ndarray  # (nodes,) entries at each leaf, 0 elsewhere
    symbols: np.ndarray  # (entries,)
    counts: np.ndarray  # (entries,)
    examples: np.ndarray  # (nodes,) at a leaf, the last place in the text of one of its events

    @cached_property
    def entries(self) -> np.ndarray:
        """How many lie under each node."""
        return self.tree.upward(self.leaf_sizes.astype(np.int32))

    @cached_property
    def index(self) -> Index:
        by_symbol, symbol_starts = grouped(self.symbols, self.size)
        in_left_sibling = np.zeros_like(self.entries)
        in_left_sibling[2::2] = self.entries[1::2]
        return Index(
            first_entry=self.tree.downward(in_left_sibling, np.add),
            by_symbol=by_symbol,
            symbol_starts=symbol_starts,
            running_counts=starts_of(self.counts[by_symbol], np.int32),
        )

    @cached_property
    def totals(self) -> np.ndarray:
        """How many symbols of the text reach each node."""
        return self._sums(self.counts).astype(np.int32)

    @cached_property
    def distinct(self) -> np.ndarray:
        """How many different next symbols each node has seen: its entries, less those that repeat one."""
        met = meetings(self.entry_leaves, self.tree.parents, self.symbols, self.index)
        return self.entries - self.tree.upward(met)

    @cached_property
    def rarity(self) -> np.ndarray:
        """The mean over each node's entries of -ln p(y), by the counts at the root."""
        surprises = np.log(self.totals[0] / self.next_counts(0)[self.symbols])
        return (self._sums(surprises) / self.entries).astype(np.float32)

    def _sums(self, of_entries: np.ndarray) -> np.ndarray:
        return self.tree.upward(np.bincount(self.entry_leaves, of_entries, len(self.tree)))

    @cached_property
    def entry_leaves(self) -> np.ndarray:
        """The leaf of each entry."""
        filled = np.flatnonzero(self.leaf_sizes).astype(np.int32)
        filled = filled[np.argsort(self.index.first_entry[filled], kind="stable")]
        return filled.repeat(self.leaf_sizes[filled])

    def next_counts(self, node: int) -> np.ndarray:
        """c(y) at one node, (size,)."""
        first = self.index.first_entry[node]
        span = slice(first, first + self.entries[node])
        return np.bincount(self.symbols[span], self.counts[span], self.size).astype(np.int64)

    def paths(self, leaves: np.ndarray, symbols: np.ndarray) -> Paths:
        offsets = starts_of(self.tree.depths[leaves] + 1, np.int32)
        paths = Paths(offsets, *np.empty((3, offsets[-1]), np.int32))
        trace(paths, leaves, symbols, self.tree.parents, self.index)
        return paths

    def shared(self, events: Events, leaves: np.ndarray) -> np.ndarray:
        """For how many symbols back each history agrees with the example at its leaf."""
        return shared_lengths(events, self.text, self.examples[leaves])
