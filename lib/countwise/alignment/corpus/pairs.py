"""A parallel corpus as word ids. Its memory follows the vocabulary, not the number of pairs."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import islice
from operator import add
from os import PathLike
from typing import NamedTuple, overload

import numpy as np

from countwise._support.arrays import positions_in_runs, starts_of
from countwise._support.vocabulary import GAPS, NUL, Vocabulary
from countwise.alignment.corpus.blocks import BLOCK_PAIRS, Block, BlockStore, Side, joined
from countwise.alignment.corpus.splitting import PIECE, touching_characters
from countwise.errors import InputError, OnFault, refuse
from countwise.io.tables import BARS_PATTERN
from countwise.io.text import FilePath, split_tokens

MAX_TOKENS = 2048
MAX_PIECES = 4096
SAFE_BYTES = min(2 * MAX_TOKENS, MAX_PIECES)  # a sentence this short is within both limits
NO_EXTRA_SPACES = np.array([[-1], [0]])  # a column is (pair * MAX_TOKENS + position of a token, spaces)
GAPS_TO_NUL = bytes.maketrans(GAPS, NUL * len(GAPS))

Sentence = str | Sequence[str]
Pairs = Iterable[Sequence[Sentence]]
TokenPair = tuple[list[str], list[str]]


class Sentences(NamedTuple):
    """One side of consecutive pairs."""

    lines: list[bytes]  # in UTF-8
    first_line: int
    file: FilePath | None = None
    gaps: bytes = GAPS  # the bytes between tokens


type Chunks = Iterator[Sequence[Sentences]]  # each holds a source and a target


class Corpus:
    """Sentence pairs, each side a string or a list of tokens: `Corpus([("a b", "x y"), ...])`.

    `source_words[w]` spells word id w as it was typed, and `source_counts[w]` is its frequency.
    `words` and `counts` hold both sides'. `first_pairs[b]` counts the pairs before block b.
    `first_lines[side]` has, in runs, the line of its file on which each pair begins.
    """

    _extra_spaces: Sequence[np.ndarray] = NO_EXTRA_SPACES, NO_EXTRA_SPACES

    def __init__(self, pairs: Pairs = ()) -> None:
        self._read(_chunks_of_pairs(pairs))

    @classmethod
    def from_chunks(cls, chunks: Chunks, on_fault: OnFault = refuse) -> Corpus:
        return cls.__new__(cls)._read(chunks, on_fault)

    def with_blocks(self, runs: Iterable[Block], words: Sequence[list[str]] = ()) -> Corpus:
        """A corpus of other pairs, in this one's word ids or in those of other `words`."""
        return self.__new__(Corpus)._hold(BlockStore(runs), words or self.words)

    def _read(self, chunks: Chunks, on_fault: OnFault = refuse) -> Corpus:
        readers = _SideReader(), _SideReader()
        store = BlockStore(
            Block.of(map(_SideReader.read, readers, _within_limits(chunk, on_fault))) for chunk in chunks
        )
        self._extra_spaces = [np.hstack(reader.extra_spaces) for reader in readers]
        self.first_lines = [reader.first_lines for reader in readers]
        return self._hold(store, [reader.vocabulary.words() for reader in readers])

    def _hold(self, store: BlockStore, words: Sequence[list[str]]) -> Corpus:
        self._store = store
        self._lines = range(store.first_pairs[-1])  # each pair's number in `_extra_spaces`
        self.first_pairs = store.first_pairs
        self.words = self.source_words, self.target_words = words
        self.counts = self.source_counts, self.target_counts = [
            np.zeros(len(side), np.int64) for side in words
        ]
        for block in store:
            np.add.at(self.source_counts, block.source, 1)
            np.add.at(self.target_counts, block.target, 1)
        return self

    @cached_property
    def touching(self) -> list[int]:
        """The `touching_characters` of each side."""
        return list(map(touching_characters, self.words, self.counts))

    @cached_property
    def word_lengths(self) -> list[np.ndarray]:
        """For each side, the number of characters in each word."""
        return [np.fromiter(map(len, side), np.int64) for side in self.words]

    @property
    def block_count(self) -> int:
        return len(self.first_pairs) - 1

    def block(self, index: int) -> Block:
        """One block; safe to call from any thread. Its arrays are for reading only."""
        return self._store[index]

    def blocks(self) -> Iterator[Block]:
        return iter(self._store)

    def run(self, first: int, stop: int) -> Block:
        """Pairs `first` to `stop - 1`, of which there must be one."""
        return joined(self._runs(first, stop))

    def extra_spaces(self, side: int, first: int, sentences: Side) -> np.ndarray:
        """For each token of a run, the spaces before it, less the one that parts it from the token before."""
        lengths = sentences.lengths()
        lines = np.repeat(self._lines[first:][: len(lengths)], lengths)
        wanted = lines * MAX_TOKENS + positions_in_runs(lengths)
        keys, widths = self._extra_spaces[side]
        found = keys.searchsorted(wanted, "right") - 1
        return widths[found] * (keys[found] == wanted)

    def texts(self) -> Iterator[tuple[str, str]]:
        """Each pair as the two strings that character offsets refer to. Tabs have become spaces."""
        for block, first in zip(self.blocks(), self.first_pairs, strict=False):
            sides = []
            for side, sentences in enumerate(block.sides()):
                spaces = map(" ".__mul__, self.extra_spaces(side, first, sentences).tolist())
                tokens = map(add, spaces, _spelled(sentences, self.words[side]))
                sides.append(map(" ".join, _split(tokens, sentences)))
            yield from zip(*sides, strict=True)

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[TokenPair]:
        return self._pairs(0, len(self))

    @overload
    def __getitem__(self, index: int) -> TokenPair: ...
    @overload
    def __getitem__(self, index: slice) -> Corpus: ...
    def __getitem__(self, index: int | slice) -> TokenPair | Corpus:
        """A pair's tokens, or for a slice a corpus with a vocabulary of its own."""
        chosen = range(len(self))[index]
        if isinstance(chosen, int):
            return next(self._pairs(chosen, chosen + 1))
        part = Corpus(
            self._pairs(chosen.start, chosen.stop) if chosen.step == 1 else (self[k] for k in chosen)
        )
        part._extra_spaces = self._extra_spaces
        part._lines = self._lines[index]  # type: ignore[assignment]
        return part

    def _runs(self, first: int, stop: int) -> Iterator[Block]:
        while first < stop:
            index = bisect_right(self.first_pairs, first) - 1
            offset = self.first_pairs[index]
            yield (run := self.block(index).cut(first - offset, stop - offset))
            first += run.pair_count

    def _pairs(self, first: int, stop: int) -> Iterator[TokenPair]:
        for run in self._runs(first, stop):
            tokens = map(_spelled, run.sides(), self.words)
            yield from zip(*map(_split, tokens, run.sides()), strict=True)

    def __repr__(self) -> str:
        source, target = (f"{counts.sum():,} tokens of {len(counts):,} words" for counts in self.counts)
        return f"Corpus({len(self):,} pairs; source: {source}; target: {target})"


class _SideReader:
    """Numbers one language's words, and notes each token that has more than the usual space before it."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self.extra_spaces = [NO_EXTRA_SPACES]
        self.first_lines: list[range] = []
        self._done = 0

    def read(self, sentences: Sentences) -> Side:
        text = np.frombuffer(b"".join(sentences.lines), np.uint8)
        cuts = starts_of(list(map(len, sentences.lines)))
        spans = cuts[:-1], cuts[1:]
        extra = np.zeros(Vocabulary.most_tokens(*spans), np.int32)
        ids, starts = self.vocabulary.encode(text, *spans, sentences.gaps, extra=extra)
        tokens = np.flatnonzero(extra[: len(ids)])
        pairs = starts.searchsorted(tokens, "right") - 1
        keys = (self._done + pairs) * MAX_TOKENS + tokens - starts[pairs]
        self.extra_spaces.append(np.array([keys, extra[tokens]]))
        self._done += len(sentences.lines)
        self.first_lines.append(range(sentences.first_line, sentences.first_line + len(sentences.lines)))
        return Side(ids, starts)


def as_corpus(pairs: Corpus | Pairs) -> Corpus:
    return pairs if isinstance(pairs, Corpus) else Corpus(pairs)


def tokens_of(sentence: Sentence) -> list[str]:
    return split_tokens(sentence.rstrip("\r\n")) if isinstance(sentence, str) else list(sentence)


def _within_limits(chunk: Sequence[Sentences], on_fault: OnFault) -> list[Sentences]:
    """With both sides of each over-long pair made empty."""
    source, target = kept = [side._replace(lines=list(side.lines)) for side in chunk]
    for side in chunk:
        for k, sentence in enumerate(side.lines):
            if len(sentence) > SAFE_BYTES and (cause := _length_fault(sentence, side.gaps)):
                on_fault(InputError(f"{cause}, so split it", side.file, side.first_line + k))
                source.lines[k] = target.lines[k] = b""
    return kept


def _length_fault(sentence: bytes, gaps: bytes) -> str:
    parts = sentence.translate(bytes.maketrans(gaps, NUL * len(gaps))).split(NUL)
    if (tokens := len(parts) - parts.count(b"")) > MAX_TOKENS:
        return f"a sentence of {tokens:,} tokens; the limit is {MAX_TOKENS:,}"
    if next(islice(PIECE.finditer(b" ".join(parts).decode()), MAX_PIECES, None), None):
        return f"a sentence of over {MAX_PIECES:,} words, signs and characters, which is the limit"
    return ""


def _spelled(side: Side, words: list[str]) -> Iterator[str]:
    return map(words.__getitem__, side.ids.tolist())


def _split(tokens: Iterator[str], side: Side) -> Iterator[list[str]]:
    return (list(islice(tokens, length)) for length in side.lengths().tolist())


def _chunks_of_pairs(pairs: Pairs) -> Chunks:
    if isinstance(pairs, str | PathLike):
        raise InputError("a corpus is a list of (source, target) pairs; open a file with read_corpus")
    if isinstance(pairs, Mapping) or hasattr(pairs, "columns") or not np.iterable(pairs):
        cause = f"a corpus is a list of (source, target) pairs, not a {type(pairs).__name__}"
        raise InputError(f'{cause}; for two columns of a table, give zip(table["en"], table["fr"])')
    numbered = enumerate(pairs, 1)
    while batch := list(islice(numbered, BLOCK_PAIRS)):
        sides = zip(*(_pair_bytes(pair, line) for line, pair in batch), strict=True)
        yield [Sentences(list(side), first_line=batch[0][0], gaps=NUL) for side in sides]


def _pair_bytes(pair: Sequence[Sentence], line: int) -> tuple[bytes, bytes]:
    try:
        if isinstance(pair, Mapping | Set):  # these would give their keys, or either order
            raise TypeError
        source, target = re.split(BARS_PATTERN, pair) if isinstance(pair, str) else pair
        return _sentence_bytes(source), _sentence_bytes(target)
    except TypeError, ValueError:
        cause = "a pair is (source, target), each a string or a list of non-empty strings, with no NUL"
        raise InputError(f"{cause}; this is {pair!r:.80}", line=line) from None


def _sentence_bytes(sentence: Sentence) -> bytes:
    """The tokens with NULs between them, so that a token in a list may hold a space."""
    if isinstance(sentence, str):
        if "\0" in sentence:
            raise ValueError
        return sentence.rstrip("\r\n").encode().translate(GAPS_TO_NUL)
    if isinstance(sentence, Set) or hasattr(sentence, "keys"):  # a dict, or a row of a table
        raise TypeError
    joined = "\0".join(sentence)
    if not all(sentence) or joined.count("\0") != max(len(sentence) - 1, 0):
        raise ValueError
    return joined.encode()
