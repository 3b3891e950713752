"""Lines of parallel text as spans of bytes, found with array operations, a megabyte at a time."""

import re
import warnings
from collections.abc import Iterable, Iterator

import numpy as np

from countwise.alignment.corpus.pairs import Spans
from countwise.errors import InputError, OnFault
from countwise.io.tables import BARS, TAB
from countwise.io.text import FilePath

Chunks = Iterator[tuple[Spans, Spans]]

TAG_OPENING = re.compile(rb"<s\s+snum\s*=", re.IGNORECASE)
TAGGED = re.compile(rb"""\s*<s\s+snum\s*=\s*["']?(\d+)["']?\s*> *+(.*)</s>\s*""", re.IGNORECASE)
FIRST_BYTES = 4096  # of a chunk, which show whether it has tags
WITH_LINKS = re.compile(rb"([^\t]*\t[^\t]*)\t(?:\s|\d+[-?p]\d+\b)*")  # gold sets have them in a third column


def spans_of_lines(blocks: Iterable[str], path: FilePath, line: int = 1) -> Iterator[Spans]:
    for block in blocks:
        text = np.frombuffer((block if block.endswith("\n") else block + "\n").encode(), np.uint8)
        ends = np.flatnonzero(text == ord("\n"))
        yield Spans(text, np.append(0, ends[:-1] + 1), ends, line, path)
        line += len(ends)


def split_at(separator: str, lines: Spans, bad: OnFault) -> tuple[Spans, Spans]:
    """What stands before and after the one `|||` or tab of each line."""
    found = np.flatnonzero(lines.text == ord(separator[0]))
    if separator == BARS:
        found = found[:-2][found[2:] - found[:-2] == 2]
    firsts = np.searchsorted(found, lines.begins)
    middles = np.minimum(np.append(found, len(lines.text))[firsts], lines.ends)

    ends = lines.ends.copy()
    for k in np.flatnonzero(np.diff(firsts, append=len(found)) != 1).tolist():
        line = lines.sentence(k)
        if separator == TAB and (pair := WITH_LINKS.fullmatch(line)):
            ends[k] = lines.begins[k] + pair.end(1)
        elif line.strip():
            bad(InputError(_separator_fault(separator, line.decode()), lines.file, lines.first_line + k))
            middles[k] = ends[k] = lines.begins[k]

    begins = np.minimum(middles + len(separator), ends)
    while separator == BARS and (spaced := (lines.text[begins] == ord(" ")) & (begins < ends)).any():
        begins += spaced  # offsets count from the target's first word
    return lines._replace(ends=middles), lines._replace(begins=begins, ends=ends)


def _separator_fault(separator: str, line: str) -> str:
    name = "tab" if separator == TAB else separator
    if separator not in line:
        return f"no {name} between source and target; give `source ||| target`, TSV, or two files"
    if "\r" in line:
        return f"more than one {name}; a CR alone does not end a line, so save the file with LF or CRLF"
    cells = [cell[:30] for cell in line.split(separator)[:8]]
    return f"more than one {name}, in columns that read {cells}; choose with --columns SOURCE,TARGET"


def side_by_side(sources: Iterator[Spans], targets: Iterator[Spans], *files: FilePath) -> Chunks:
    """The chunks of two files, cut so that they hold the same lines."""
    source = next(sources, None)
    target = next(targets, None)
    if source and b" ||| " in source.sentence(0):
        warnings.warn(f"{files[0]} seems to hold both sides, yet {files[1]} is the target", stacklevel=2)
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
    return spans._replace(
        begins=spans.begins[first:stop], ends=spans.ends[first:stop], first_line=spans.first_line + first
    )


def without_tags(source: Spans, target: Spans, bad: OnFault) -> tuple[Spans, Spans]:
    """Take `<s snum=N> ... </s>` off the sentences. A bare `<s>` is an ordinary token."""
    numbers: dict[int, int] = {}
    return _inside_tags(source, numbers, bad), _inside_tags(target, numbers, bad)


def _inside_tags(spans: Spans, numbers: dict[int, int], bad: OnFault) -> Spans:
    """`numbers` gathers each sentence's number, which the other side must repeat."""
    if not TAG_OPENING.search(spans.text[spans.begins[0] :][:FIRST_BYTES].tobytes()):
        return spans
    begins = spans.begins.copy()
    ends = spans.ends.copy()
    for k in range(len(ends)):
        sentence = spans.sentence(k)
        line = spans.first_line + k
        if match := TAGGED.fullmatch(sentence):
            begins[k], ends[k] = begins[k] + match.span(2)
            if numbers.setdefault(k, number := int(match[1])) != number:
                raise InputError(
                    f"snum={number} stands beside the source's snum={numbers[k]}", spans.file, line
                )
        elif TAG_OPENING.search(sentence):
            bad(InputError("not `<s snum=N> ... </s>`; close the tag", spans.file, line))
            ends[k] = begins[k]
    return spans._replace(begins=begins, ends=ends)
