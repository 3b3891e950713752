"""Lines of parallel text as source and target sentences, a megabyte at a time."""

import re
import warnings
from collections.abc import Iterable, Iterator

from countwise.alignment.corpus.pairs import Chunks, Sentences
from countwise.errors import InputError, OnFault
from countwise.io.tables import TAB
from countwise.io.text import FilePath

TAG_OPENING = re.compile(rb"<s\s+snum\s*=", re.IGNORECASE)
TAGGED = re.compile(rb"""\s*<s\s+snum\s*=\s*["']?(\d+)["']?\s*> *+(.*)</s>\s*""", re.IGNORECASE)
WITH_LINKS = re.compile(rb"([^\t]*)\t(?:\s|\d+[-?p]\d+\b)*")  # gold sets have them in a third column


def lines_in(blocks: Iterable[str], path: FilePath) -> Iterator[Sentences]:
    first_line = 1
    for block in blocks:
        lines = block.removesuffix("\n").encode().split(b"\n")
        yield Sentences(lines, first_line, path)
        first_line += len(lines)


def split_at(separator: str, chunk: Sentences, bad: OnFault) -> tuple[Sentences, Sentences]:
    """What stands before and after the one `|||` or tab of each line."""
    mark = separator.encode()
    padding = b"" if separator == TAB else b" "  # offsets count from the first word after the bars
    sources = []
    targets = []
    for number, line in enumerate(chunk.lines, chunk.first_line):
        source, _, target = line.partition(mark)
        if line.rfind(mark) != len(source):  # there is none, or a second
            if separator == TAB and (linked := WITH_LINKS.fullmatch(target)):
                target = linked[1]
            elif line.strip():
                bad(InputError(_separator_fault(separator, line.decode()), chunk.file, number))
                source = target = b""
        sources.append(source)
        targets.append(target.lstrip(padding))
    return chunk._replace(lines=sources), chunk._replace(lines=targets)


def _separator_fault(separator: str, line: str) -> str:
    name = "tab" if separator == TAB else separator
    if separator not in line:
        return f"no {name} between source and target; give `source ||| target`, TSV, or two files"
    if "\r" in line:
        return f"more than one {name}; a CR alone does not end a line, so save the file with LF or CRLF"
    cells = [cell[:30] for cell in line.split(separator)[:8]]
    return f"more than one {name}, in columns that read {cells}; choose with --columns SOURCE,TARGET"


def side_by_side(sources: Iterator[Sentences], targets: Iterator[Sentences], *files: FilePath) -> Chunks:
    """The chunks of two files, cut so that they hold the same lines."""
    source = next(sources, None)
    target = next(targets, None)
    if source and b" ||| " in source.lines[0]:
        warnings.warn(f"{files[0]} seems to hold both sides, yet {files[1]} is the target", stacklevel=2)
    while source and target:
        size = min(len(source.lines), len(target.lines))
        yield [side._replace(lines=side.lines[:size]) for side in (source, target)]
        source = _after(source, size, sources)
        target = _after(target, size, targets)
    if longer := source or target:
        shorter = files[1] if source else files[0]
        cause = f"the two files differ in length: {shorter} ends at line {longer.first_line - 1}"
        raise InputError(cause, longer.file, longer.first_line)


def _after(chunk: Sentences, size: int, later: Iterator[Sentences]) -> Sentences | None:
    """The rest of the chunk, or else the next one."""
    if rest := chunk.lines[size:]:
        return Sentences(rest, chunk.first_line + size, chunk.file)
    return next(later, None)


def remove_tags(chunk: Iterable[Sentences], bad: OnFault) -> None:
    """Take `<s snum=N> ... </s>` off the sentences. A bare `<s>` is an ordinary token."""
    numbers: dict[int, int] = {}  # of the source's sentences, which the target's must repeat
    for lines, first_line, file, _ in chunk:
        if not TAG_OPENING.search(b"".join(lines)):
            continue
        for k, sentence in enumerate(lines):
            if tagged := TAGGED.fullmatch(sentence):
                number = int(tagged[1])
                lines[k] = tagged[2]
                if numbers.setdefault(k, number) != number:
                    cause = f"snum={number} stands beside the source's snum={numbers[k]}"
                    raise InputError(cause, file, first_line + k)
            elif TAG_OPENING.search(sentence):
                bad(InputError("not `<s snum=N> ... </s>`; close the tag", file, first_line + k))
                lines[k] = b""
