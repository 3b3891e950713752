"""Files of links: Pharaoh form, one line a pair, and the 2003 workshop's form, one line a link.

The first line that holds a link says which form a file has. A later line in another form is refused.
"""

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, tee
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.vocabulary import GAPS, Vocabulary
from countwise.alignment.gold import Gold
from countwise.alignment.links import INDEX_BITS, Links
from countwise.errors import InputError
from countwise.io.tables import BARS_PATTERN
from countwise.io.text import FilePath, read_lines

ENOUGH_TO_TELL_BASE = 5  # pairs; in fewer, position 0 may be missing by chance
MOST_PAIRS = 10**8
NULL_LINK = -1  # as a key, all its bits are set, so it stays negative

FLAGS = re.ASCII | re.IGNORECASE
SCORE = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
POSITION = r"(\d{1,4}|-1|null)"
PHARAOH_LINK = re.compile(rf"{POSITION}([-?p]){POSITION}(?:[-/:]([sp]))?(?:[:/]{SCORE})*", FLAGS)
PAIR_NUMBER = re.compile(
    rf"\s*(\d{{1,9}})(?: *\t| *{BARS_PATTERN}|[:.,;]? *$|[:.,; ] *(?=\"?\d+[-?p]\d))", FLAGS
)
CONFIDENCE = rf"(?: (?=[01]\b|\S*[.e]){SCORE})*"
WORKSHOP_ROW = re.compile(
    rf"(\d{{1,9}}) {POSITION} {POSITION}{CONFIDENCE}(?: (s|sure|p|possible))?{CONFIDENCE}", FLAGS
)
HEADER = re.compile(r'.*[\t,;|] *"?(links|alignments?|gold)"?\s*', FLAGS)
BETWEEN_LINKS = ',;|"'  # besides spaces
AS_SPACES = str.maketrans(BETWEEN_LINKS, "    ")
BETWEEN_COLUMNS = re.compile(rf"\t|{BARS_PATTERN}")
LAST_COLUMN_SCORE = re.compile(rf"(?:\t *|{BARS_PATTERN}){SCORE}\s*$", FLAGS)

type Lines = Iterator[tuple[int, str]]
type Rows = Iterator[tuple[int, int, bytes]]  # each is a ROW
ROW = np.dtype([("line", int), ("number", int), ("links", object)])  # the links are in Pharaoh form


class LinkFile(NamedTuple):
    written: Gold  # with the positions as they stand in the file
    lines: np.ndarray  # on which each pair begins
    size: int  # its pairs, with those that were not parsed
    is_workshop: bool
    path: FilePath

    def counted_from(self, base: int | None = None) -> Gold:
        """With positions from 0. One below `base` is the null word, whose links are left out."""
        links = self.written.possible
        if base is None:
            base = self.is_workshop
            if not base and np.count_nonzero(links.sizes()) >= ENOUGH_TO_TELL_BASE and links.pairs.all():
                warnings.warn(
                    f"{self.path} has no position 0, so it was read as counting from 1", stacklevel=3
                )
                base = 1
        return replace(self.written, sure=self.written.sure.lowered(base), possible=links.lowered(base))

    def as_gold(self, base: int | None = None) -> Gold:
        gold = self.counted_from(base)
        if not len(gold.possible.pairs):
            raise InputError("the file has no links", self.path)
        if gold.numbers is not None:
            return gold[:] if gold.last_line == len(gold) else gold
        for line in self.lines[np.flatnonzero(gold.trimmed().possible.sizes() == 0)[:1]]:
            warnings.warn(
                f"{self.path}, line {line}: no gold links, so any link there is wrong", stacklevel=3
            )
        return gold


def read_links(path: FilePath, encoding: str = "utf-8", base: int | None = None) -> Links:
    """Links in either form. If the file numbers its pairs, one that it leaves out has no links.

    `base` is the first position: by default 1 in the workshop's form or if no link has a 0, and else 0.
    """
    found = read_link_file(path, encoding).counted_from(base)
    if found.last_line > MOST_PAIRS:
        raise InputError(f"{found.last_line} is too high for the number of a pair", path)
    return found.numbered(np.arange(found.last_line) + 1)


def read_gold(path: FilePath, encoding: str = "utf-8", base: int | None = None) -> Gold:
    """The workshop's `snum e f S/P`; or Pharaoh form, with `i?j` or `ipj` for a possible link.

    Null links are left out. `base` is as for `read_links`.
    """
    return read_link_file(path, encoding).as_gold(base)


def read_link_file(path: FilePath, encoding: str = "utf-8", count: int | None = None) -> LinkFile:
    """Of lines that are not numbered, only the first `count` are parsed."""
    every_line = read_lines(path, encoding)
    lines = ((n, line) for n, line in enumerate(every_line, 1) if n > 1 or not HEADER.fullmatch(line))
    lines, ahead = tee(lines)  # type: ignore[assignment]
    first = next((line for _, line in ahead if _workshop_row(line) or PHARAOH_LINK.search(line)), "")
    del ahead  # or it would keep every line
    is_workshop = bool(_workshop_row(first))
    is_numbered = is_workshop or bool(PAIR_NUMBER.match(first))
    if is_workshop:
        rows = _workshop_rows(lines, path)
    else:
        rows = _pharaoh_rows(lines if is_numbered else islice(lines, count), first, is_numbered, path)

    table = np.fromiter(rows, ROW)
    numbers, first_rows, pairs = np.unique(table["number"], return_index=True, return_inverse=True)
    if not is_workshop and numbers.max(initial=0) > len(numbers):  # they may be ids: keep the lines' order
        numbers = table["number"]
        first_rows = pairs = np.arange(len(numbers))
    written = Gold(*_links(table, pairs, path), numbers + (0 in numbers) if is_numbered else None)
    return LinkFile(
        written, table["line"][first_rows], len(numbers) + sum(1 for _ in lines), is_workshop, path
    )


def _links(table: np.ndarray, pairs: np.ndarray, path: FilePath) -> tuple[Links, Links]:
    """The sure links and the possible ones. A link is parsed once, however often it is written."""
    vocabulary = Vocabulary()
    cuts = starts_of(list(map(len, table["links"])))
    text = np.frombuffer(b"".join(table["links"]), np.uint8)
    ids, starts = vocabulary.encode(text, cuts[:-1], cuts[1:], GAPS + BETWEEN_LINKS.encode())
    keys = []
    is_sure = []
    for number, word in enumerate(vocabulary.words()):
        if not (match := PHARAOH_LINK.fullmatch(word.lower())):
            row = starts.searchsorted(np.argmax(ids == number), "right") - 1
            raise InputError(f"{word!r:.40} is not a link such as 0-1", path, table["line"][row])
        source, sign, target, kind = match.groups()
        keys.append((int(source) << INDEX_BITS) + int(target) if (source + target).isdigit() else NULL_LINK)
        is_sure.append(sign == "-" and kind != "p")

    all_keys = (pairs << 2 * INDEX_BITS).repeat(np.diff(starts)) | np.array(keys, int).take(ids)
    pair_count = pairs.max(initial=-1) + 1
    possible = Links.from_keys(pair_count, all_keys)
    sure = possible if all(is_sure) else Links.from_keys(pair_count, all_keys[np.take(is_sure, ids)])
    return sure, possible


def _pharaoh_rows(lines: Lines, first: str, is_numbered: bool, path: FilePath) -> Rows:
    """An id or the sentences may stand before the links, and a score after, as in the `first` line."""
    columns = _columns(first[PAIR_NUMBER.match(first).end() :] if is_numbered else first)  # type: ignore[union-attr]
    are_text = [not all(map(PHARAOH_LINK.fullmatch, _fields(column))) for column in columns[:-1]]
    text_columns = len(are_text) if any(are_text) else 0
    seen = set()
    for line_number, line in lines:
        number = line_number
        if "\r" in (line := line.rstrip("\r")):
            raise InputError(
                "a CR alone does not end a line, so save the file with LF or CRLF", path, line_number
            )
        if is_numbered:
            if not line.strip():
                continue
            if not (match := PAIR_NUMBER.match(line)):
                raise InputError("the line does not start with a number, as the others do", path, line_number)
            if (number := int(match[1])) in seen:
                raise InputError(f"pair {number} has had a line already", path, line_number)
            seen.add(number)
            line = line[match.end() :]
        if "\t" in line or "|" in line:
            columns = _columns(line)
            line = " ".join(columns[text_columns:] or columns)
        yield line_number, number, line.encode()


def _fields(text: str) -> list[str]:
    return text.translate(AS_SPACES).split()


def _columns(line: str) -> list[str]:
    return BETWEEN_COLUMNS.split(LAST_COLUMN_SCORE.sub("", line))


def _workshop_row(line: str) -> re.Match[str] | None:
    return WORKSHOP_ROW.fullmatch(" ".join(_fields(line)))


def _workshop_rows(lines: Lines, path: FilePath) -> Rows:
    started = False
    for line_number, line in lines:
        if row := _workshop_row(line):
            started = True
            number, source, target, kind = row.groups("s")
            yield line_number, int(number), f"{source}-{target}-{kind[0]}".encode()
        elif (fields := _fields(line)) and (started or fields[0].isdigit()):  # not a heading
            cause = f"{line!r:.40} is not a link such as `12 3 4 S` (snum e f S/P)"
            raise InputError(cause, path, line_number)
