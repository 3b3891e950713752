"""Parallel text in files: `source ||| target`, TSV, two files or a table, with or without `<s snum=N>` tags.

Plain lines are found with array operations, a megabyte at a time. Blank lines are pairs too.
"""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import mode

import numpy as np

from countwise.alignment.corpus.pairs import Corpus, Spans
from countwise.alignment.formats.bad_lines import BadLines
from countwise.alignment.formats.headings import EITHER_SIDE, headed_sides
from countwise.errors import InputError, OnFault
from countwise.io import tables
from countwise.io.tables import Columns, Row, Table
from countwise.io.text import FilePath, read_blocks

Chunks = Iterator[tuple[Spans, Spans]]

STREAM_CHUNKS = 48  # megabytes of a file aligned at once; each part has its words looked up anew
OPENING = 200  # lines that show a file's form
REMEDY = "choose with --columns SOURCE,TARGET"
TAG_OPENING = re.compile(rb"\s*<s\s+snum\s*=", re.IGNORECASE)
TAGGED = re.compile(rb"""\s*<s\s+snum\s*=\s*["']?(\d+)["']?\s*> *+(.*)</s>\s*""", re.IGNORECASE)
LINKS_COLUMN = re.compile(rb"(?:\s|\d+[-?p]\d+\b)*")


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
    bad, count = BadLines(skip_bad_lines), 0
    chunks = _chunks(path, target, encoding, columns, bad)
    on_disk = all(file != "-" and os.path.isfile(file) for file in (path, target or path))
    for first in chunks:
        part = Corpus.from_spans(chain([first], islice(chunks, STREAM_CHUNKS - 1 if on_disk else 0)), bad)
        count += len(part)
        yield part
    bad.report(count)


def _chunks(
    path: FilePath, target: FilePath | None, encoding: str, columns: Columns | None, bad: OnFault
) -> Chunks:
    if path == target == "-":
        raise InputError("only one of the two sides can come from standard input")
    names = None if columns is None else tables.column_names(columns, 2)
    if target is None:
        return _without_tags(_one_file(path, encoding, names, bad), bad)
    if names:
        sides = (
            _one_column(path, encoding, names[0], "source", bad),
            _one_column(target, encoding, names[1], "target", bad),
        )
        return _without_tags(_side_by_side(*sides, path, target), bad)
    sources, targets = (_lines(read_blocks(file, encoding, bad), file) for file in (path, target))
    return _without_tags(_only_sentences(_side_by_side(sources, targets, path, target)), bad)


def _one_file(path: FilePath, encoding: str, names: list[str] | None, bad: OnFault) -> Chunks:
    """The lines at hand tell a table from plain pairs, so a pipe is not kept waiting."""
    blocks = read_blocks(path, encoding, bad)
    first = next(blocks)
    blocks = chain([first], blocks)
    if names is None and _is_plain(_usual_line(first), path):
        return _only_sentences(_split_lines(_lines(blocks, path), bad))
    table = Table(blocks, path, bars=True, wait=False, on_fault=bad)
    sides, header = table.chosen(names, [EITHER_SIDE] * 2) if names else (headed_sides(table, REMEDY), True)
    if sides is None:
        for row in table.opening[:1]:
            if row.width < 2:
                raise InputError(_separator_fault(b"|||", b""), path, row.line)
        raise table.refusal("neither `source ||| target` nor a header that names the two", REMEDY)
    rows = table.take({"source": sides[0], "target": sides[1]}, header)
    return ((source, target) for source, target in _cells_as_spans(rows, table))


def _usual_line(text: str) -> str:
    """The first line with text or, if most have a separator, the first that has it."""
    lines = [line for line in text.lstrip("\n ").split("\n", OPENING)[:OPENING] if line.strip(" ")]
    for separator in ("|||", "\t"):
        if 2 * len(having := [line for line in lines if separator in line]) > len(lines):
            return having[0]
    return lines[0] if lines else ""


def _is_plain(line: str, path: FilePath) -> bool:
    if tables.JSON_OPENING.match(line):
        return False
    if "|||" in line or "\t" not in line.strip():
        return "|||" in line or "\t" in line or not line.strip()
    return not headed_sides(Table([line], path), REMEDY)


def _one_column(path: FilePath, encoding: str, name: str, role: str, bad: OnFault) -> Iterator[Spans]:
    table = Table(read_blocks(path, encoding, bad), path, wait=False, on_fault=bad)
    (column,), header = table.chosen([name], [EITHER_SIDE])
    return (spans for (spans,) in _cells_as_spans(table.take({role: column}, header), table))


def _cells_as_spans(rows: Iterable[Row], table: Table) -> Iterator[list[Spans]]:
    for run in _runs(rows, table):
        lines, cells = zip(*run, strict=True)
        sides = (
            "".join(cell.replace("\n", " ") + "\n" for cell in side) for side in zip(*cells, strict=True)
        )
        yield [next(_lines([side], table.path, lines[0])) for side in sides]


def _runs(rows: Iterable[Row], table: Table) -> Iterator[list[Row]]:
    """Rows from consecutive lines, so that a fault is given its true line. No run waits for more input."""
    run: list[Row] = []
    for row in rows:
        if run and row.line != run[-1].line + 1:
            yield run
            run = []
        run.append(row)
        if row.line == table.arrived:
            yield run
            run = []
    if run:
        yield run


def _lines(blocks: Iterable[str], path: FilePath, line: int = 1) -> Iterator[Spans]:
    for block in blocks:
        text = np.frombuffer((block if block.endswith("\n") else block + "\n").encode(), np.uint8)
        ends = np.flatnonzero(text == ord("\n"))
        yield Spans(text, np.append(0, ends[:-1] + 1), ends, line, path)
        line += len(ends)


def _only_sentences(chunks: Chunks) -> Chunks:
    """Refuse a side that opens with an id or a score on every line, which would be aligned as a word."""
    for source, target in islice(chunks, 1):
        for side, other in ((source, target), (target, source)):
            opening = (side.sentence(k).decode().strip() for k in range(min(len(side.ends), OPENING)))
            sentences = {k: sentence for k, sentence in enumerate(opening) if sentence}
            _check_tabs(list(sentences.values()), side)
            _check_numbers(sentences, side, other)
        yield source, target
    yield from chunks


def _check_tabs(sentences: list[str], side: Spans) -> None:
    """A tab may also part words, but then not just as often on every line."""
    rows = [sentence.split("\t") for sentence in sentences]
    width = mode(map(len, rows)) if rows else 0
    usual = [row for row in rows if len(row) == width]
    if width > 1 and 2 * len(usual) > len(rows):
        spaced = len(usual) > 2 and any(" " in sentence for sentence in sentences)
        if spaced or any(tables.NUMERAL.fullmatch(usual[-1][at].strip()) for at in (0, -1)):
            cells = ", ".join(repr(cell[:30]) for cell in rows[0][:5])
            cause = f"tabs part a sentence into columns ({cells}); {REMEDY}, counting ||| as a tab"
            raise InputError(cause, side.file, side.first_line)


def _check_numbers(sentences: dict[int, str], side: Spans, other: Spans) -> None:
    """A count before the words or a decimal after them is a word itself if the translations have it too.

    Both sides may be numbered, though, so a count gets a warning; two files counted from 0 or 1 are refused.
    """
    lines = list(sentences.values())
    firsts = [line.split()[0].rstrip(".:)") for line in lines]
    counting = all(map(str.isdecimal, firsts)) and set(np.diff(list(map(float, firsts)))) == {1}
    if len(lines) <= 3 or not (counting or all(re.search(r" -?\d*\.\d+$", line) for line in lines)):
        return
    numbers = firsts if counting else [re.sub(r"\D", "", line.split()[-1]) for line in lines]
    digits = (re.sub(r"\D", "", other.sentence(k).decode()) for k in sentences)
    translated = 2 * sum(map(str.__contains__, digits, numbers)) > len(lines)
    numbered_files = counting and side.file != other.file and re.match(r"0*[01] (?![.)])", lines[0])
    if numbered_files or not translated:
        cause = "every line has an id or a score beside its words; cut it off"
        raise InputError(
            f"{cause}, or keep it: give one file, with --columns 1,2", side.file, side.first_line
        )
    if counting:
        warnings.warn(f"{side.file}: the count that opens {lines[0][:30]!r} is taken as a word", stacklevel=2)


def _first_sentence(spans: Spans) -> bytes:
    """The first that is not blank, if there is one."""
    return next(filter(bytes.strip, (spans.sentence(k) for k in range(len(spans.ends)))), b"")


def _split_lines(chunks: Iterable[Spans], bad: OnFault) -> Chunks:
    """The first lines with text decide between `|||` and a tab."""
    separator = b""
    for lines in chunks:
        if not separator and (usual := _usual_line(lines.text.tobytes().decode())).strip():
            separator = b"\t" if "\t" in usual and "|||" not in usual else b"|||"
        yield _split_at(separator or b"|||", lines, bad)


def _split_at(separator: bytes, lines: Spans, bad: OnFault) -> tuple[Spans, Spans]:
    found = np.flatnonzero(lines.text == separator[0])
    if separator == b"|||":
        found = found[:-2][found[2:] - found[:-2] == 2]
    firsts = np.searchsorted(found, lines.begins)
    counts = np.diff(firsts, append=len(found))
    middles = np.minimum(np.append(found, len(lines.text))[firsts], lines.ends)
    ends = lines.ends.copy()
    for k in np.flatnonzero(counts != 1).tolist():
        line = lines.sentence(k)
        if counts[k] > 1 and separator == b"\t" and LINKS_COLUMN.fullmatch(line.split(b"\t", 2)[2]):
            ends[k] = found[firsts[k] + 1]  # gold sets keep their links in a third column
        elif line.strip():
            bad(InputError(_separator_fault(separator, line), lines.file, lines.first_line + k))
            middles[k] = ends[k] = lines.begins[k]
    begins = np.minimum(middles + len(separator), ends)
    if separator == b"|||":  # offsets count from the target's first word
        begins += (lines.text[begins] == ord(" ")) & (begins < ends)
        for k in np.flatnonzero(lines.text[begins] == ord(" ")).tolist():
            begins[k] = ends[k] - len(lines.text[begins[k] : ends[k]].tobytes().lstrip(b" "))
    return lines._replace(ends=middles), lines._replace(begins=begins, ends=ends)


def _separator_fault(separator: bytes, line: bytes) -> str:
    name = "tab" if separator == b"\t" else "|||"
    if separator not in line:
        return f"no {name} between source and target; give `source ||| target`, TSV, or two files"
    if b"\r" in line:
        return f"more than one {name}; a CR alone does not end a line, so save the file with LF or CRLF"
    cells = ", ".join(repr(cell.decode().strip()[:30]) for cell in line.split(separator)[:8])
    return f"more than one {name}, in columns that read {cells}; {REMEDY}"


def _side_by_side(sources: Iterator[Spans], targets: Iterator[Spans], *files: FilePath) -> Chunks:
    source, target = next(sources, None), next(targets, None)
    if source and b" ||| " in _first_sentence(source):
        warnings.warn(
            f"{files[0]} seems to hold both sides, yet {files[1]} is read as the target", stacklevel=2
        )
    while source and target:
        size = min(len(source.ends), len(target.ends))
        yield _cut(source, 0, size), _cut(target, 0, size)
        source = _cut(source, size) if size < len(source.ends) else next(sources, None)
        target = _cut(target, size) if size < len(target.ends) else next(targets, None)
    if longer := source or target:
        shorter = files[1] if source else files[0]
        cause = f"the two files differ in length: {shorter} ends at line {longer.first_line - 1}"
        raise InputError(cause, longer.file, longer.first_line)


def _cut(spans: Spans, first: int, stop: int | None = None) -> Spans:
    begins, ends = spans.begins[first:stop], spans.ends[first:stop]
    return spans._replace(begins=begins, ends=ends, first_line=spans.first_line + first)


def _without_tags(chunks: Chunks, bad: OnFault) -> Chunks:
    """A side is tagged if its first sentence is. Elsewhere `<s>` and `</s>` are ordinary tokens."""
    firsts = [b"", b""]
    for chunk in chunks:
        firsts = [first or _first_sentence(side) for first, side in zip(firsts, chunk, strict=True)]
        (source, source_numbers), (target, target_numbers) = (
            _inside_tags(side, bad) if TAG_OPENING.match(first) else (side, {})
            for first, side in zip(firsts, chunk, strict=True)
        )
        for line, number in target_numbers.items():
            if source_numbers.get(line, number) != number:
                cause = f"snum={number} stands beside the source's snum={source_numbers[line]}"
                raise InputError(cause, target.file, line)
        yield source, target


def _inside_tags(spans: Spans, bad: OnFault) -> tuple[Spans, dict[int, int]]:
    """The spans without their tags, and each line's sentence number."""
    begins, ends, numbers = spans.begins.copy(), spans.ends.copy(), {}
    for k in range(len(ends)):
        sentence = spans.sentence(k)
        if match := TAGGED.fullmatch(sentence):
            begins[k], ends[k] = begins[k] + match.start(2), begins[k] + match.end(2)
            numbers[spans.first_line + k] = int(match[1])
        elif sentence.strip():
            cause = "not `<s snum=N> ... </s>`, the form in which this file starts"
            bad(InputError(cause, spans.file, spans.first_line + k))
            ends[k] = begins[k]
    return spans._replace(begins=begins, ends=ends), numbers
