"""A parallel corpus as word ids. Its memory follows the vocabulary, not the number of pairs."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from itertools import islice, pairwise
from os import PathLike
from typing import NamedTuple, overload

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.threads import results_in_order
from countwise._support.vocabulary import GAPS, NUL, Vocabulary
from countwise.alignment.corpus.blocks import BLOCK_PAIRS, Block, BlockStore, joined
from countwise.alignment.corpus.splitting import PIECE
from countwise.errors import InputError, OnFault, refuse
from countwise.io.text import FilePath, split_tokens

MAX_TOKENS, MAX_PIECES = 2048, 4096
NO_EXTRA_SPACES = np.zeros((3, 0), np.uint32)  # a column is (pair, position of a token, spaces)
GAPS_TO_NUL = bytes.maketrans(GAPS, NUL * len(GAPS))

Sentence = str | Sequence[str]
Pairs = Iterable[Sequence[Sentence]]
TokenPair = tuple[list[str], list[str]]


class Spans(NamedTuple):
    """One side of consecutive pairs: sentence k is the UTF-8 bytes `text[begins[k]:ends[k]]`."""

    text: np.ndarray
    begins: np.ndarray
    ends: np.ndarray
    first_line: int
    file: FilePath | None = None
    gaps: bytes = GAPS  # the bytes between tokens

    def sentence(self, k: int) -> bytes:
        return self.text[self.begins[k] : self.ends[k]].tobytes()


class Corpus:
    """Sentence pairs, each side a string or a list of tokens: `Corpus([("a b", "x y"), ...])`.

    `source_words[w]` spells word id w as it was typed, and `source_counts[w]` is its frequency.
    `first_pairs[b]` counts the pairs before block b.
    """

    def __init__(self, pairs: Pairs = ()) -> None:
        self._read(_spans_of_pairs(pairs))

    @classmethod
    def from_spans(cls, chunks: Iterable[tuple[Spans, Spans]], on_fault: OnFault = refuse) -> Corpus:
        return cls.__new__(cls)._read(chunks, on_fault)

    def with_blocks(self, runs: Iterable[Block], words: tuple[list[str], list[str]] | None = None) -> Corpus:
        """A corpus of other pairs, in this one's word ids or in those of other `words`."""
        other = copy(self)
        other.source_words, other.target_words = words or (self.source_words, self.target_words)
        other._extra_spaces = [NO_EXTRA_SPACES] * 2
        return other._hold(BlockStore(runs))

    def _read(self, chunks: Iterable[tuple[Spans, Spans]], on_fault: OnFault = refuse) -> Corpus:
        """One worker numbers the words of a chunk while this thread reads the next."""
        vocabularies, spaces, done = (Vocabulary(), Vocabulary()), ([NO_EXTRA_SPACES], [NO_EXTRA_SPACES]), 0

        def encode(chunk: Sequence[Spans]) -> Block:
            nonlocal done
            columns = []
            for side, vocabulary, rows in zip(chunk, vocabularies, spaces, strict=True):
                extra = np.zeros((int((side.ends - side.begins).sum()) + len(side.ends)) // 2, np.int32)
                ids, starts = vocabulary.encode(side.text, side.begins, side.ends, side.gaps, extra=extra)
                columns += [ids, starts]
                if extra[: len(ids)].any():
                    pairs = np.searchsorted(starts, tokens := np.flatnonzero(extra), "right") - 1
                    rows.append(np.array([done + pairs, tokens - starts[pairs], extra[tokens]], np.uint32))
            done += len(starts) - 1
            return Block(*columns)

        with ThreadPoolExecutor(1) as worker:
            futures = (worker.submit(encode, _within_limits(chunk, on_fault)) for chunk in chunks)
            store = BlockStore(results_in_order(futures, ahead=2))
        self.source_words, self.target_words = (vocabulary.words() for vocabulary in vocabularies)
        self._extra_spaces = [np.hstack(rows) for rows in spaces]
        return self._hold(store)

    def _hold(self, store: BlockStore) -> Corpus:
        self._store, self.first_pairs = store, store.first_pairs
        self.source_counts = np.zeros(len(self.source_words), np.int64)
        self.target_counts = np.zeros(len(self.target_words), np.int64)
        for block in self.blocks():
            np.add.at(self.source_counts, block.source, 1)
            np.add.at(self.target_counts, block.target, 1)
        return self

    @property
    def block_count(self) -> int:
        return len(self.first_pairs) - 1

    def block(self, index: int) -> Block:
        """One block; safe to call from any thread. Its arrays are for reading only."""
        return self._store[index]

    def blocks(self) -> Iterator[Block]:
        return map(self.block, range(self.block_count))

    def run(self, first: int, stop: int) -> Block:
        """Pairs `first` to `stop - 1`, of which there must be one."""
        return joined(list(self._runs(first, stop)))

    def extra_spaces(self, side: int, first: int, starts: np.ndarray) -> np.ndarray:
        """For each token of a run, the spaces before it, less the one that parts it from the token before."""
        rows, spaces = self._extra_spaces[side], np.zeros(starts[-1], np.int64)
        pairs, positions, widths = rows[
            :, bisect_left(rows[0], first) : bisect_left(rows[0], first + len(starts) - 1)
        ]
        spaces[starts[pairs - first] + positions] = widths
        return spaces

    def texts(self) -> Iterator[tuple[str, str]]:
        """Each pair as the two strings that character offsets refer to. Tabs have become spaces."""
        for block, first in zip(self.blocks(), self.first_pairs, strict=False):
            sides = []
            for side, words in enumerate((self.source_words, self.target_words)):
                ids, starts = block[2 * side : 2 * side + 2]
                spaces = self.extra_spaces(side, first, starts).tolist()
                tokens = [" " * extra + words[word] for extra, word in zip(spaces, ids.tolist(), strict=True)]
                sides.append([" ".join(tokens[begin:end]) for begin, end in pairwise(starts.tolist())])
            yield from zip(*sides, strict=True)

    def __len__(self) -> int:
        return self.first_pairs[-1]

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
        for side, rows in enumerate(self._extra_spaces):
            numbers, remainders = np.divmod(rows[0].astype(np.int64) - chosen.start, chosen.step)
            kept = np.flatnonzero((remainders == 0) & (numbers >= 0) & (numbers < len(chosen)))
            kept = kept[np.argsort(numbers[kept], kind="stable")]
            part._extra_spaces[side] = np.array([numbers[kept], *rows[1:, kept]], np.uint32)
        return part

    def _runs(self, first: int, stop: int) -> Iterator[Block]:
        while first < stop:
            index = bisect_right(self.first_pairs, first) - 1
            offset = self.first_pairs[index]
            yield (run := self.block(index).cut(first - offset, stop - offset))
            first += run.pair_count

    def _pairs(self, first: int, stop: int) -> Iterator[TokenPair]:
        for run in self._runs(first, stop):
            sources = _spell(run.source, run.source_starts, self.source_words)
            targets = _spell(run.target, run.target_starts, self.target_words)
            yield from zip(sources, targets, strict=True)

    def __repr__(self) -> str:
        return (
            f"Corpus({len(self):,} pairs; "
            f"source: {self.source_counts.sum():,} tokens of {len(self.source_words):,} words; "
            f"target: {self.target_counts.sum():,} tokens of {len(self.target_words):,} words)"
        )


def as_corpus(pairs: Corpus | Pairs) -> Corpus:
    return pairs if isinstance(pairs, Corpus) else Corpus(pairs)


def tokens_of(sentence: Sentence) -> list[str]:
    return split_tokens(sentence.rstrip("\r\n")) if isinstance(sentence, str) else list(sentence)


def _within_limits(chunk: Sequence[Spans], on_fault: OnFault) -> Sequence[Spans]:
    """With both sides of each over-long pair made empty."""
    too_long = np.zeros(len(chunk[0].ends), bool)
    for side in chunk:
        for k in np.flatnonzero(side.ends - side.begins > min(2 * MAX_TOKENS, MAX_PIECES)).tolist():
            if cause := _length_fault(side.sentence(k), side.gaps):
                on_fault(InputError(f"{cause}, so split it", side.file, side.first_line + k))
                too_long[k] = True
    return [side._replace(ends=np.where(too_long, side.begins, side.ends)) for side in chunk]


def _length_fault(sentence: bytes, gaps: bytes) -> str:
    parts = sentence.translate(bytes.maketrans(gaps, NUL * len(gaps))).split(NUL)
    if (tokens := len(parts) - parts.count(b"")) > MAX_TOKENS:
        return f"a sentence of {tokens:,} tokens; the limit is {MAX_TOKENS:,}"
    if next(islice(PIECE.finditer(b" ".join(parts).decode()), MAX_PIECES, None), None):
        return f"a sentence of over {MAX_PIECES:,} words, signs and characters, which is the limit"
    return ""


def _spell(ids: np.ndarray, starts: np.ndarray, words: list[str]) -> Iterator[list[str]]:
    tokens = [words[word] for word in ids.tolist()]
    return (tokens[first:stop] for first, stop in pairwise(starts.tolist()))


def _spans_of_pairs(pairs: Pairs) -> Iterator[tuple[Spans, Spans]]:
    if isinstance(pairs, str | PathLike):
        raise InputError("a corpus is a list of (source, target) pairs; open a file with read_corpus")
    if isinstance(pairs, Mapping) or hasattr(pairs, "columns") or not np.iterable(pairs):
        cause = f"a corpus is a list of (source, target) pairs, not a {type(pairs).__name__}"
        raise InputError(f'{cause}; for two columns of a table, give zip(table["en"], table["fr"])')
    numbered = enumerate(pairs, 1)
    while batch := list(islice(numbered, BLOCK_PAIRS)):
        sources, targets = zip(*(_pair_bytes(pair, line) for line, pair in batch), strict=True)
        yield _spans_of_bytes(sources, batch[0][0]), _spans_of_bytes(targets, batch[0][0])


def _spans_of_bytes(sentences: Sequence[bytes], first_line: int) -> Spans:
    starts = starts_of([len(sentence) for sentence in sentences])
    return Spans(np.frombuffer(b"".join(sentences), np.uint8), starts[:-1], starts[1:], first_line, gaps=NUL)


def _pair_bytes(pair: Sequence[Sentence], line: int) -> tuple[bytes, bytes]:
    try:
        if isinstance(pair, Mapping | Set):  # these would give their keys, or either order
            raise TypeError
        source, target = re.split(r"\|\|\| *", pair) if isinstance(pair, str) else pair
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
