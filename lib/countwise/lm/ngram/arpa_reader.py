"""An ARPA file from any tool as a back-off table. The n-grams of a section may come in any order."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, dropwhile, groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from countwise._support.threads import ordered_map, release_memory
from countwise._support.vocabulary import Vocabulary
from countwise.errors import InputError
from countwise.io.text import FilePath
from countwise.lm.ngram.arpa_lines import Lines, Piece, parsed, pieces_of
from countwise.lm.ngram.back_off import BackOff
from countwise.lm.ngram.counting import grouped, runs_of
from countwise.lm.ngram.entries import Entries
from countwise.lm.ngram.grams import ABSENT, Grams, located
from countwise.lm.texts import END, MARKS, START
from countwise.lm.words import BOUNDARY, Words, numbered, utf8

SIZE = re.compile(r"^\s*ngram\s+\d+\s*=\s*(\d{1,9})\s*$", re.MULTILINE)
START_ID = MARKS.index(START)
END_ID = MARKS.index(END)


class Section(NamedTuple):
    n: int
    size: int  # as the file's head says
    top: Piece  # the first, from the end of its heading on
    pieces: Iterator[Piece]

    def check(self, found: int, last: Lines) -> None:
        if found != self.size:
            cause = f"the file's head counts {self.size:,} {self.n}-grams, and by here there are {found:,}"
            raise last.piece.fault(cause + "; is it cut short?" * (found < self.size))


class Names(NamedTuple):
    """A word's id in `known` is its index in `symbols`. Any other word has the last id."""

    known: Vocabulary
    symbols: np.ndarray


def read_arpa(path: FilePath, encoding: str, threads: int | None) -> BackOff:
    sections = _sections(path, encoding)
    model, names = _words(next(sections))
    for section in sections:
        model.table.append(_ngrams(section, model.table, names, threads))
    longest = model.table.pop()  # these are no one's history, whatever the file says
    model.table.append(longest._replace(backoffs=np.zeros(len(longest.logs), np.float32)))
    return model


def _sections(path: FilePath, encoding: str) -> Iterator[Section]:
    pieces = dropwhile(lambda piece: piece.heading not in ("\\data\\", None), pieces_of(path, encoding))
    groups = groupby(pieces, attrgetter("heading"))

    def expect(heading: str) -> tuple[Piece, Iterator[Piece]]:
        found, group = next(groups)
        top = next(group)
        if found != heading:
            raise top.fault(f"expected {heading}, not {found or 'the end of the file; is it cut short?'}", 0)
        return top, chain([top], group)

    top, head = expect("\\data\\")
    sizes = SIZE.findall("".join(piece.text for piece in head))
    if not sizes:
        raise top.fault("no counts follow, such as `ngram 1=5000`", 0)
    for n, size in enumerate(sizes, 1):
        yield Section(n, int(size), *expect(f"\\{n}-grams:"))
    expect("\\end\\")


def _words(section: Section) -> tuple[BackOff, Names]:
    known = Vocabulary()
    numbered(known, utf8(" ".join(MARKS)))
    lines = parsed(section.top._replace(text="".join(piece.text for piece in section.pieces)), 1, known, -1)
    section.check(len(lines.logs), lines)
    [ids] = lines.ids
    if START_ID not in ids or END_ID not in ids:
        raise section.top.fault(f"the 1-grams must include {START} and {END}", 0)

    alphabet = Words.spelled(known.words()[len(MARKS) :])
    marks = [BOUNDARY, BOUNDARY, alphabet.unseen, alphabet.unseen]
    symbols = np.array([*marks, *range(1, alphabet.size)], np.min_scalar_type(alphabet.unseen))
    words = Entries.of(Grams.every(alphabet.size), np.zeros(alphabet.size))
    words.logs[symbols[ids[ids != START_ID]]] = lines.logs[ids != START_ID]
    words.backoffs[symbols[ids[ids != END_ID]]] = lines.backoffs[ids != END_ID]
    return BackOff(alphabet, [words]), Names(known, symbols)


def _ngrams(section: Section, table: list[Entries], names: Names, threads: int | None) -> Entries:
    """Read a section into arrays, and put those in the trie's order: in place, to spare memory."""
    orders = [entries.grams for entries in table]
    contexts = np.empty(section.size, np.int32)
    symbols = np.empty(section.size, names.symbols.dtype)
    logs = np.zeros(section.size + 1, np.float32)
    backoffs = np.zeros(len(logs), np.float32)  # zeros take no memory until they are written to
    found = 0
    for lines, *own in ordered_map(partial(_placed, orders, names), section.pieces, threads):
        part = slice(found, found + len(lines.logs))
        found = part.stop
        if found > section.size:
            break
        contexts[part], symbols[part] = own
        logs[part] = lines.logs
        if lines.backoffs.any():
            backoffs[part] = lines.backoffs
    section.check(found, lines)

    release_memory()
    ranks, starts = grouped(contexts, orders[-1].size + 1)
    del contexts
    grams = Grams.of(starts[:-1], symbols[: starts[-2]])  # without those past the last context
    ranks = ranks[: grams.size]
    _sort_extensions(section, ranks, starts[:-1], symbols)
    del starts
    for array in [symbols, logs, backoffs] if backoffs.any() else [symbols, logs]:
        array[: grams.size] = array[ranks]
    return Entries(grams, logs, backoffs)


def _sort_extensions(section: Section, ranks: np.ndarray, starts: np.ndarray, symbols: np.ndarray) -> None:
    """`ranks` has the entries' numbers, context after context. Put each context's in order, in place."""
    for first, last in runs_of(starts):
        own = ranks[starts[first] : starts[last]]
        keys = (np.arange(first, last) << 32).repeat(np.diff(starts[first : last + 1])) | symbols[own]
        order = keys.argsort()
        own[:] = own[order]
        for k in np.flatnonzero(np.diff(keys[order]) == 0):
            line = section.top.line + 1 + int(own[k : k + 2].max())
            raise InputError(f"this {section.n}-gram is listed twice", section.top.path, line)


def _placed(orders: list[Grams], names: Names, piece: Piece) -> tuple[Lines, np.ndarray, np.ndarray]:
    """The entries, with the context and the last symbol of each."""
    unlisted = len(names.symbols) - 1
    lines = parsed(piece, len(orders) + 1, names.known, unlisted)
    ids = lines.ids
    lines.refuse((ids == unlisted).any(axis=0), "one of these words is not among the 1-grams")
    symbols = names.symbols[ids]
    contexts = located(orders, symbols[:-1])
    # Some tools list n-grams such as `</s> <s>`, which no sentence can hold. They go past the last context.
    contexts[(ids[1:] == START_ID).any(axis=0) | (ids[:-1] == END_ID).any(axis=0)] = orders[-1].size
    lines.refuse(contexts == ABSENT, "this n-gram is listed, but not what comes before its last word")
    lines.backoffs[symbols[-1] == BOUNDARY] = 0  # a sentence's end has no say in the next
    return lines, contexts, symbols[-1]
