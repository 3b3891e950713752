"""Numbers and placeholders must survive translation."""

from collections.abc import Callable, Iterable
from itertools import chain

import numpy as np
import regex
lazy from scipy.sparse import csr_array

from countwise._support.arrays import starts_of
from countwise._support.symbols import Numbering
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.corpus.splitting import PLACEHOLDER
from countwise.alignment.corpus.twins import ARGUMENT

THOUSANDS = regex.compile(r"(?r)\d{1,3}")  # from the right, so that 1500 is as 1,500 and 1 500
# Not `<file>`, which usage messages translate. A real tag is closed.
FIXED = regex.compile(rf"{PLACEHOLDER} | </[\w:.-]+> | <[\w:.-]+/>", regex.VERBOSE)


class Literals:
    """For the pairs of one corpus of pieces."""

    def __init__(self, corpus: Corpus) -> None:
        self._numbers = _tables(corpus, lambda word: (str(int(part)) for part in THOUSANDS.findall(word)))
        self._placeholders = _tables(corpus, lambda word: FIXED.findall(ARGUMENT.sub("", word)))

    def changed(self, block: Block) -> np.ndarray:
        """How many differ. A number must have given way to another, since "10" may rightly become "dix"."""
        numbers = _unmatched(block, self._numbers)
        placeholders = _unmatched(block, self._placeholders)
        return np.maximum(numbers.min(axis=0), placeholders.max(axis=0))


def _tables(corpus: Corpus, find: Callable[[str], Iterable[str]]) -> list[csr_array]:
    """For each side, (words, things found): how often each word holds each."""
    things = Numbering()
    found = [
        [[] if word.isalpha() else [things[one] for one in find(word)] for word in side]
        for side in corpus.words
    ]
    return [
        _counts(np.fromiter(chain(*side), int), starts_of(list(map(len, side))), len(things))
        for side in found
    ]


def _unmatched(block: Block, tables: list[csr_array]) -> np.ndarray:
    """(2, pairs): the things on each side that the other lacks."""
    source, target = (
        _counts(*side, table.shape[0]) @ table for side, table in zip(block.sides(), tables, strict=True)
    )
    return np.array([excess.maximum(0).sum(axis=1) for excess in (source - target, target - source)])


def _counts(columns: np.ndarray, starts: np.ndarray, width: int) -> csr_array:
    return csr_array((np.ones(len(columns), int), columns, starts), shape=(len(starts) - 1, width))
