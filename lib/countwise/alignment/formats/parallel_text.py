"""Parallel text in files: `source ||| target`, TSV, two files or a table. Blank lines are pairs too."""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice

from countwise.alignment.corpus.pairs import Chunks, Corpus, Sentences
from countwise.alignment.formats.bad_lines import BadLines
from countwise.alignment.formats.headings import either_side, sides_of, source_and_target
from countwise.alignment.formats.lines import lines_in, remove_tags, side_by_side, split_at
from countwise.errors import InputError, OnFault
from countwise.io import tables
from countwise.io.tables import BARS, ONE_COLUMN, TAB, Columns, Kind, Row, Table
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
    corpus = Corpus.from_chunks(_chunks(path, target, encoding, columns, bad), bad)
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
    on_disk = all(file != "-" and os.path.isfile(str(file)) for file in (path, target or path))
    chunks = _chunks(path, target, encoding, columns, bad, wait=on_disk)
    for first in chunks:
        part = Corpus.from_chunks(chain([first], islice(chunks, STREAM_CHUNKS - 1 if on_disk else 0)), bad)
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
    if not isinstance(path, str | os.PathLike):
        cause = f"give the name of a file, not a {type(path).__name__}"
        raise InputError(f"{cause}; a list of pairs needs no reading, so pass it to the model as it is")
    if path == target == "-":
        raise InputError("only one of the two sides can come from standard input")
    names = tables.column_names(columns, 2)

    def side(file: FilePath, k: int) -> Iterator[Sentences]:
        if not names:
            return lines_in(read_blocks(file, encoding, bad), file)
        table = Table(file, encoding, ONE_SIDE, [names[k]], wait, bad)
        return (sentences for (sentences,) in _cells(table, table.columns()))

    if target is None:
        chunks = _one_file(Table(path, encoding, PAIRS, names, wait, bad), bad)
    else:
        chunks = side_by_side(side(path, 0), side(target, 1), path, target)
    for k, chunk in enumerate(chunks):
        if k == 0 and not names:
            _check_only_words(*chunk)
            _check_only_words(*chunk[::-1])
        remove_tags(chunk, bad)
        yield chunk


def _one_file(table: Table, bad: OnFault) -> Chunks:
    """`|||` lines have no header. They and plain TSV have no quoting, so each line is one pair."""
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
    return (split_at(separator, lines, bad) for lines in lines_in(table.blocks, table.path))


def _cells(table: Table, columns: list[int]) -> Chunks:
    """Each column of a run of rows, which ends where line numbers jump or input is awaited."""
    run: list[Row] = []
    for row in table.rows(columns):
        if run and row.line > run[-1].line + 1:
            yield _taken(run, table.path)
        run.append(row)
        if row.last == table.arrived:
            yield _taken(run, table.path)
    if run:
        yield _taken(run, table.path)


def _taken(run: list[Row], path: FilePath) -> list[Sentences]:
    sides = zip(*(row.cells for row in run), strict=True)
    chunk = [Sentences(list(map(_one_line, side)), run[0].line, path) for side in sides]
    run.clear()
    return chunk


def _one_line(cell: str) -> bytes:
    return cell.replace("\n", " ").replace(TAB, " ").encode()


def _check_only_words(side: Sentences, other: Sentences) -> None:
    """Refuse a side with an id or a score beside its sentences, which would be aligned as a word.

    A number that the translation has too is a word, unless it counts the lines of two files.
    """
    tabs = []
    strays = 0
    for k, line in enumerate(side.lines[: tables.OPENING_LINES]):
        if sentence := line.strip():
            tabs.append(sentence.count(b"\t"))
            if number := ID_OR_SCORE.search(sentence):
                counts_lines = side.file != other.file and sentence.startswith((b"%d " % k, b"%d " % (k + 1)))
                strays += counts_lines or number[0] not in other.lines[k]
    if (any(tabs) and len(set(tabs)) == 1) or strays > max(3, len(tabs) / 2):
        cause = "an id, a score or another column stands beside each sentence"
        remedy = f"cut it off, or {REMEDY}, by number, counting ||| as a tab"
        raise InputError(f"{cause}; {remedy}", side.file, side.first_line)
