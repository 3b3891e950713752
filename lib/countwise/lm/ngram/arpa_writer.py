"""A back-off table as the text of an ARPA file."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import inner, jit
from countwise.errors import InputError
from countwise.lm.ngram.entries import Entries
from countwise.lm.ngram.grams import over_ngrams
from countwise.lm.texts import CAPITAL_UNKNOWN, START
from countwise.lm.words import BOUNDARY, utf8
from countwise.progress import progress

DECIMALS = 7
WIDEST_NUMBER = 13  # with its tab or line end
TAB, NEWLINE, SPACE, MINUS, POINT, ZERO = b"\t\n -.0"


class Spellings(NamedTuple):
    """Word w is letters[starts[w]:starts[w + 1]]."""

    letters: np.ndarray
    starts: np.ndarray


def arpa_text(table: Sequence[Entries], labels: list[str], threads: int | None) -> Iterator[str | bytes]:
    if CAPITAL_UNKNOWN in labels:
        raise InputError(f"KenLM would misread this model's word {CAPITAL_UNKNOWN}; train the model again")
    words = [*labels, START]
    spellings = Spellings(utf8("".join(words)), starts_of([len(utf8(word)) for word in words]))
    widths = np.diff(spellings.starts) + 1

    def lines(entries: Entries, grams: np.ndarray, numbers: slice) -> bytes:
        backoffs = entries.backoffs[numbers].copy()
        backoffs[grams[-1] == BOUNDARY] = 0  # that is the start's; nothing follows the end
        grams[:-1][grams[:-1] == BOUNDARY] = len(labels)
        out = np.empty(widths.take(grams).sum() + 2 * WIDEST_NUMBER * len(backoffs), np.uint8)
        return out[: _write_lines(out, grams.T, entries.logs[numbers], backoffs, spellings)].tobytes()

    sizes = [entries.grams.size for entries in table]
    sizes[0] += 1
    only_words = len(table) == 1  # KenLM reads no model without a section of 2-grams
    yield "\\data\\\n"
    yield from (f"ngram {n}={size}\n" for n, size in enumerate(sizes + [0] * only_words, 1))
    for n, entries in progress(enumerate(table, 1), "n-grams", len(table)):
        yield f"\n\\{n}-grams:\n"
        if n == 1:
            yield f"-99\t{START}\t{entries.backoffs[BOUNDARY]:.{DECIMALS}f}\n"
        yield from over_ngrams(partial(lines, entries), [own.grams for own in table[:n]], threads)
    yield "\n\\2-grams:\n" * only_words + "\n\\end\\\n"


@jit
def _write_lines(
    out: np.ndarray, grams: np.ndarray, logs: np.ndarray, backoffs: np.ndarray, spellings: Spellings
) -> int:
    """Returns how many bytes it wrote. A back-off of 0 goes without saying."""
    at = 0
    for line in range(len(grams)):
        at = _write_number(out, at, logs[line])
        for k, word in enumerate(grams[line]):
            out[at] = SPACE if k else TAB
            at += 1
            for letter in range(spellings.starts[word], spellings.starts[word + 1]):
                out[np.uint64(at)] = spellings.letters[np.uint64(letter)]  # no test for a negative index
                at += 1
        if backoffs[line]:
            out[at] = TAB
            at = _write_number(out, at + 1, backoffs[line])
        out[at] = NEWLINE
        at += 1
    return at


@inner
def _write_number(out: np.ndarray, at: int, log: float) -> int:
    """One of less than 1,000 in size."""
    out[at] = MINUS
    at += log < 0
    digits = int(0.5 + abs(float(log)) * 10**DECIMALS)
    point = at + 1 + (digits >= 10 ** (DECIMALS + 1)) + (digits >= 10 ** (DECIMALS + 2))
    out[point] = POINT
    for place in range(point + DECIMALS, at - 1, -1):
        if place != point:
            rest = digits // 10
            out[np.uint64(place)] = ZERO + digits - 10 * rest
            digits = rest
    return point + DECIMALS + 1
