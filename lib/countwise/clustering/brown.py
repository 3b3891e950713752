"""Brown clustering: a binary tree of classes over any vocabulary, from 27 letters to real words."""

import reprlib
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from countwise.clustering.bigrams import Bigrams, class_table, count_bigrams, count_bigrams_in_file
from countwise.clustering.exchange import exchange
from countwise.clustering.hierarchy import merge_to_one
from countwise.clustering.window import merge_through_window
from countwise.errors import InputError
from countwise.io.outputs import write_text
from countwise.io.text import FilePath
from countwise.kernels.merge_deltas import mutual_information
from countwise.model import Learned, Model, State, load

MOST_CLASSES = 5000
# The frequency cut-off: past it, exchange places words as well as the window would, and far faster.
WINDOW_WORDS_PER_CLASS = 5
FEWEST_WINDOW_WORDS = 1000


class BrownClustering(Model):
    """Groups tokens into `classes` classes, then merges those into one tree.

    The commonest words enter a window of classes and are merged greedily. Up to `passes` passes of
    exchange then place the rarer words and improve the whole. With no more types than classes, each
    type is a class of its own, and only the tree is built. Words seen fewer than `min_count` times
    get no class; together they still count as one kind of neighbour.
    """

    name = "word-classes"
    saved_fields = "words", "training_log"
    saved_arrays = "counts", "labels", "linkage"
    words = Learned[list[str]]()  # commonest first
    counts = Learned[np.ndarray]()  # of each word
    labels = Learned[np.ndarray]()  # each word's class, which is its leaf in `linkage`
    linkage = Learned[np.ndarray]()  # for scipy.cluster.hierarchy; heights are the bits lost so far

    def __init__(self, classes: int = 100, min_count: int = 1, passes: int = 30) -> None:
        for name, value in (("classes", classes), ("min_count", min_count), ("passes", passes)):
            if not isinstance(value, int | np.integer) or value < 1:
                raise InputError(f"{name} must be a whole number of at least 1, not {value!r}")
        self.classes = classes
        self.min_count = min_count
        self.passes = passes

    def fit(self, tokens: Iterable[str]) -> Self:
        """Learn from tokens in text order, read once. A string gives classes of its characters."""
        return self._fit(count_bigrams(tokens), None)

    def fit_file(self, path: FilePath, encoding: str = "utf-8") -> Self:
        """Learn from a tokenised text, streamed. A line end separates tokens just as a space does."""
        return self._fit(count_bigrams_in_file(path, encoding), path)

    def _fit(self, bigrams: Bigrams, source: FilePath | None) -> Self:
        words, counts, pairs = bigrams
        if pairs.nnz == 0:
            raise InputError("clustering needs at least two tokens, separated by spaces", source)
        kept = int((counts >= self.min_count).sum())
        if kept == 0:
            raise InputError(f"no token occurs {self.min_count} times; lower the minimum count", source)
        classes = min(self.classes, kept)
        if classes > MOST_CLASSES:
            raise InputError(f"{classes:,} classes are too many; the limit is {MOST_CLASSES:,}")
        windowed = min(kept, max(FEWEST_WINDOW_WORDS, WINDOW_WORDS_PER_CLASS * classes))
        labels = merge_through_window(pairs, classes, windowed)
        bits = exchange(pairs, labels, classes, kept, self.passes) if kept > classes else []
        table = class_table(pairs, labels, classes + 1)
        self.words = words[:kept]
        self.counts = counts[:kept]
        self.labels = labels[:kept]
        self.linkage = merge_to_one(table)
        self.training_log = _log(bits or [mutual_information(table)])
        return self

    @property
    def leaves(self) -> int:
        """The number of classes found: `classes`, unless the text has fewer types."""
        return len(self.linkage) + 1

    def mutual_information(self, classes: int | None = None) -> float:
        """Bits between adjacent classes in the training text, with the tree cut at that many classes."""
        merges = self._merges_until(classes)
        return max(0.0, self.training_log[-1]["bits"] - float(self.linkage[merges - 1, 2] if merges else 0))

    def paths(self, classes: int | None = None) -> dict[str, str]:
        """Each word's path from the root to its class, where 0 is the commoner branch."""
        merges = self._merges_until(classes)
        codes = [""] * (2 * self.leaves - 1)
        for step in reversed(range(self.leaves - 1)):
            for bit, child in zip("01", self.linkage[step, :2], strict=True):
                codes[int(child)] = codes[self.leaves + step] + (bit if step >= merges else "")
        return {word: codes[leaf] or "0" for word, leaf in zip(self.words, self.labels.tolist(), strict=True)}

    def cut(self, classes: int | None = None) -> dict[str, list[str]]:
        """Each class's path and words, commonest first, at the moment when that many classes were left."""
        members: dict[str, list[str]] = {}
        for word, path in self.paths(classes).items():
            members.setdefault(path, []).append(word)
        return dict(sorted(members.items()))

    def class_numbers(self, classes: int | None = None) -> dict[str, int]:
        """Each word's class, numbered from 0 in the order of the paths."""
        return {word: number for number, words in enumerate(self.cut(classes).values()) for word in words}

    def write_classes(self, path: FilePath, classes: int | None = None) -> None:
        """Write `word<TAB>class` lines, as mkcls and ClusterCat do. `-` is standard output."""
        self._check_writable()
        write_text(path, ["".join(f"{word}\t{c}\n" for word, c in self.class_numbers(classes).items())])

    def write_paths(self, path: FilePath, classes: int | None = None) -> None:
        """Write brown-cluster's `bits<TAB>word<TAB>count` lines. `-` is standard output."""
        self._check_writable()
        members = self.cut(classes)
        count = dict(zip(self.words, self.counts.tolist(), strict=True))
        lines = (f"{bits}\t{word}\t{count[word]}\n" for bits in members for word in members[bits])
        write_text(path, ["".join(lines)])

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        return fields | {"training_log": _log(fields["history"])}, arrays

    def describe_cut(self, classes: int) -> str:
        size = f"{len(self.words):,} types ({self.counts.sum():,} tokens) in {classes:,} classes"
        return f"{size}, {self.mutual_information(classes):.4f} bits between neighbours"

    def summary(self) -> str:
        top = [f"  {bits:<4}{reprlib.repr(words)}" for bits, words in self.cut(min(4, self.leaves)).items()]
        return "\n".join([self.describe_cut(self.leaves), *top])

    def _check_writable(self) -> None:
        for word in self.words:
            if "\t" in word or "\n" in word:
                raise InputError(
                    f"the token {word!r} holds a tab or a line end, which a line of output cannot"
                )

    def _merges_until(self, classes: int | None) -> int:
        classes = self.leaves if classes is None else classes
        if classes not in range(1, self.leaves + 1):
            raise InputError(f"the tree can be cut at 1 to {self.leaves} classes, not {classes!r}")
        return self.leaves - int(classes)


def _log(bits: list[float]) -> list[dict[str, Any]]:
    """The mutual information after each pass of exchange; pass 0 is the window."""
    return [{"pass": number, "bits": value} for number, value in enumerate(bits)]


def load_clustering(path: FilePath) -> BrownClustering:
    return load(path, {BrownClustering.name: f"{__name__}:BrownClustering"})
