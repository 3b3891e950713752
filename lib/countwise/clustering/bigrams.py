"""From a stream of tokens to sparse counts of adjacent pairs. Memory follows the distinct pairs."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from countwise._support.symbols import Numbering
from countwise._support.vocabulary import GAPS, Vocabulary
from countwise.errors import InputError
from countwise.io.text import FilePath, read_blocks, split_tokens

PIECE_TOKENS = 1 << 14
CHUNK_PIECES = 64  # at least, which are counted at once
PIECE = re.compile(r"(?s).{1,65536}[^ \t\r\n]*")  # corpora often come as one line, too long to take at once
TOKENS = "tokens must be strings in one flat sequence, in text order"


class Bigrams(NamedTuple):
    words: list[str]  # commonest first; ties in order of appearance
    counts: np.ndarray  # (V,)
    pairs: sparse.csr_array  # (V, V): how often the row's word comes just before the column's


def count_bigrams(tokens: Iterable[str]) -> Bigrams:
    if isinstance(tokens, Mapping | Set | bytes) or getattr(tokens, "ndim", 1) != 1:  # tables yield headings
        raise InputError(f"{TOKENS}, not {type(tokens).__name__}")
    ids = Numbering()

    def pieces(stream: Iterator[str]) -> Iterator[np.ndarray]:
        while len(piece := ids.add(islice(stream, PIECE_TOKENS))):
            yield piece

    try:
        counted = _count(pieces(iter(tokens)))
    except TypeError as error:
        raise InputError(f"{TOKENS} ({error})") from error
    if others := [word for word in ids if not isinstance(word, str)]:
        raise InputError(f"{TOKENS}; found {others[0]!r:.40}")
    phrases = [word for word in ids if len(split_tokens(word)) > 1]
    if 2 * len(phrases) >= len(ids) > 0:  # a few are names such as "New York"
        raise InputError(f"these are sentences, such as {phrases[0][:40]!r}; split them into tokens first")
    return _commonest_first(list(ids), *counted)


def count_bigrams_in_file(path: FilePath, encoding: str = "utf-8") -> Bigrams:
    """A CR separates tokens too: inside a word it would break a line of the paths file."""
    vocabulary = Vocabulary()

    def pieces() -> Iterator[np.ndarray]:
        for block in read_blocks(path, encoding):
            for piece in PIECE.finditer(block):
                text = np.frombuffer(piece[0].encode(), np.uint8)
                yield vocabulary.encode(text, np.array([0]), np.array([len(text)]), GAPS + b"\r\n")[0]

    counted = _count(pieces())
    return _commonest_first(vocabulary.words(), *counted)


def _count(pieces: Iterator[np.ndarray]) -> tuple[np.ndarray, sparse.csr_array]:
    """Counts of the words and of their pairs, from a text in pieces. Ids are in order of appearance."""
    pairs = sparse.csr_array((0, 0), dtype=np.int64)
    last = np.empty(0, np.int32)  # the token before the chunk
    # Chunks grow with the table, so that adding them up stays linear in the text.
    while chunk := list(islice(pieces, CHUNK_PIECES + pairs.nnz // PIECE_TOKENS)):
        text = np.concatenate([last, *chunk])
        size = max(pairs.shape[0], int(text.max(initial=-1)) + 1)
        keys, counts = np.unique(text[:-1] * np.int64(size) + text[1:], return_counts=True)
        pairs.resize(size, size)
        pairs += sparse.csr_array((counts, np.array(np.divmod(keys, size), np.int32)), pairs.shape)
        last = text[-1:]
    counts = pairs.sum(axis=1)
    counts[last] += 1  # the last token begins no pair
    return counts, pairs


def _commonest_first(words: list[str], counts: np.ndarray, pairs: sparse.csr_array) -> Bigrams:
    order = np.argsort(-counts, kind="stable")
    return Bigrams([words[i] for i in order], counts[order], pairs[order][:, order])


def class_table(pairs: sparse.csr_array, labels: np.ndarray, size: int) -> np.ndarray:
    """(size, size) counts of adjacent classes, given each word's class in `labels` (V,)."""
    cells = pairs.tocoo()
    return sparse.coo_array((cells.data, (labels[cells.row], labels[cells.col])), (size, size)).toarray()
