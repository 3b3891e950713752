"""Parallel text in files: `source ||| target`, TSV, two files or a table. Blank lines are pairs too."""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from countwise.alignment.corpus.pairs import Corpus, Spans
from countwise.alignment.formats.bad_lines import BadLines
from countwise.alignment.formats.headings import either_side, sides_of, source_and_target
from countwise.alignment.formats.lines import Chunks, side_by_side, spans_of_lines, split_at, without_tags
from countwise.errors import InputError, OnFault
from countwise.io import tables
from countwise.io.tables import BARS, ONE_COLUMN, TAB, Columns, Kind, Table
from countwise.io.text import FilePath, read_blocks

STREAM_CHUNKS = 48  # megabytes of a file aligned at once; each part has its words looked up anew
SEPARATORS = [tables.HAS_BARS_OR_TAB, tables.FIRST_MARK]
REMEDY = "choose with --columns SOURCE,TARGET"
PAIRS = Kind(["source", "target"], source_and_target, SEPARATORS, verbatim=True, remedy=REMEDY)
ONE_SIDE = Kind(["sentence"], either_side, [tables.HAS_TAB], verbatim=True, remedy=REMEDY)
ID_OR_SCORE = re.compile(rb"^\d{1,18}(?=[.:)]?(\s|$))|(?<=\.)\d{1,18}$")


def read_corpus(
    path: FilePath,
    target: FilePath | None = None,
    encoding: str = "utf-8",
    columns: Columns | None = None,
    skip_bad_lines: bool = False,
) -> Corpus:
    """Read one file of pairs, or a source file and a `target` file. `-` is standard input.

    `columns` are a table's source and target, by heading or by number from 1; with two files, one of each.
    With `skip_bad_lines`, a line that cannot be read is an empty pair, and one warning tells of them all.
    """
    bad = BadLines(skip_bad_lines)
    corpus = Corpus.from_spans(_chunks(path, target, encoding, columns, bad), bad)
    bad.report(len(corpus))
    if not (corpus.source_words or corpus.target_words):
        raise InputError("the file has no words", path)
    return corpus


def stream_corpus(
    path: FilePath,
    target: FilePath | None = None,
    encoding: str = "utf-8",
    columns: Columns | None = None,
    skip_bad_lines: bool = False,
) -> Iterator[Corpus]:
    """The same pairs as a series of small corpora. What comes through a pipe is passed on at once."""
    bad = BadLines(skip_bad_lines)
    count = 0
    on_disk = all(file != "-" and os.path.isfile(file) for file in (path, target or path))
    chunks = _chunks(path, target, encoding, columns, bad, wait=on_disk)
    for first in chunks:
        part = Corpus.from_spans(chain([first], islice(chunks, STREAM_CHUNKS - 1 if on_disk else 0)), bad)
        count += len(part)
        yield part
    bad.report(count)


def _chunks(
    path: FilePath,
    target: FilePath | None,
    encoding: str,
    columns: Columns | None,
    bad: OnFault,
    wait: bool = True,
) -> Chunks:
    if path == target == "-":
        raise InputError("only one of the two sides can come from standard input")
    names = tables.column_names(columns, 2)

    def side(file: FilePath, k: int) -> Iterator[Spans]:
        if not names:
            return spans_of_lines(read_blocks(file, encoding, bad), file)
        table = Table(file, encoding, ONE_SIDE, [names[k]], wait, bad)
        return (spans for (spans,) in _cells(table, table.columns()))

    if target is None:
        chunks = _one_file(Table(path, encoding, PAIRS, names, wait, bad), bad)
    else:
        chunks = side_by_side(side(path, 0), side(target, 1), path, target)
    for k, chunk in enumerate(chunks):
        if k == 0 and not names:
            _check_only_words(*chunk)
            _check_only_words(*chunk[::-1])
        yield without_tags(*chunk, bad)


def _one_file(table: Table, bad: OnFault) -> Chunks:
    """`|||` lines have no header. They and plain TSV are split with array operations, for speed."""
    if table.names or (table.has_header and table.separator != BARS):
        return _cells(table, sides_of(table))
    if table.separator not in (BARS, ONE_COLUMN):
        if row := table.possible_header():
            raise table.header_or_data(row)
        if table.separator != TAB:
            if not table.format:  # sentences have commas too
                raise table.refusal("neither `source ||| target` nor a header that names the two")
            return _cells(table, table.columns())
    separator = TAB if table.separator == TAB else BARS
    return (split_at(separator, lines, bad) for lines in spans_of_lines(table.blocks, table.path))


def _cells(table: Table, columns: list[int]) -> Iterator[Any]:
    """A `Spans` for each column of a run of rows, which ends where line numbers jump or input is awaited."""
    run = []
    for row in table.rows(columns):
        run.append(row)
        if row.last > row.line or row.last == table.arrived:
            sides = zip(*(row.cells for row in run), strict=True)
            texts = (
                "".join(cell.replace("\n", " ") + "\n" for cell in side).replace(TAB, " ") for side in sides
            )
            yield tuple(next(spans_of_lines([text], table.path, run[0].line)) for text in texts)
            run = []


def _check_only_words(side: Spans, other: Spans) -> None:
    """Refuse a side with an id or a score beside its sentences, which would be aligned as a word.

    A number that the translation has too is a word, unless it counts the lines of two files.
    """
    tabs = []
    strays = 0
    for k in range(min(len(side.ends), tables.OPENING_LINES)):
        if sentence := side.sentence(k).strip():
            tabs.append(sentence.count(b"\t"))
            if number := ID_OR_SCORE.search(sentence):
                counts_lines = side.file != other.file and sentence.startswith((b"%d " % k, b"%d " % (k + 1)))
                strays += counts_lines or number[0] not in other.sentence(k)
    if (any(tabs) and len(set(tabs)) == 1) or strays > max(3, len(tabs) / 2):
        cause = "an id, a score or another column stands beside each sentence"
        remedy = f"cut it off, or {REMEDY}, by number, counting ||| as a tab"
        raise InputError(f"{cause}; {remedy}", side.file, side.first_line)
