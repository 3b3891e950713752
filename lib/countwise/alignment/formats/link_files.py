"""Files of links: Pharaoh form, one line a pair, and the 2003 workshop's form, one line a link."""

import re
import warnings
from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

import numpy as np

from countwise.alignment.gold import Gold
from countwise.alignment.links import INDEX_BITS, Links
from countwise.errors import InputError
from countwise.io.text import FilePath, read_lines

NULL = -1
ENOUGH_TO_TELL_BASE = 5  # pairs; in fewer, position 0 may be missing by chance
FLAGS = re.ASCII | re.IGNORECASE
SCORE = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
POSITION = r"(\d{1,4}|-1|null)"
PHARAOH_LINK = re.compile(rf"{POSITION}([-?p]){POSITION}(?:[-/:]([sp]))?(?:[:/]{SCORE})*", FLAGS)
LINE_NUMBER = re.compile(r"\s*(\d{1,9})(?: *\t| *\|\|\||[:.,;]? *$|[:.,; ] *(?=\"?\d+[-?p]\d))", FLAGS)
CONFIDENCE = rf"(?: (?=[01]\b|\S*[.e]){SCORE})*"
WORKSHOP_ROW = re.compile(
    rf"(\d{{1,9}}) {POSITION} {POSITION}{CONFIDENCE}(?: (s|sure|p|possible))?{CONFIDENCE}", FLAGS
)
WORKSHOP_FIELD = re.compile(r'[^\s,;|"]+')
HEADER = re.compile(r'.*[\t,;|] *"?(links|alignments?|gold)"?\s*', FLAGS)
TEXT_COLUMNS = re.compile(r"\t|\|\|\|")
MOST_PAIRS = 10**8

NumberedLines = Iterable[tuple[int, str]]
Rows = tuple[np.ndarray, np.ndarray]  # each link's pair, and the link as `_pack` gives it


def read_links(path: FilePath, encoding: str = "utf-8", base: int | None = None) -> Links:
    """Links in either form. If the file numbers its pairs, one that it leaves out has no links.

    `base` is the first position in Pharaoh form; by default 0, or 1 if no link has a 0.
    """
    found, _ = read_link_file(path, encoding, base)
    if found.numbers is None:
        return found.possible
    if found.numbers[-1] > MOST_PAIRS:
        raise InputError(f"{found.numbers[-1]} is too high for the number of a pair", path)
    return found.numbered(np.arange(found.numbers[-1]) + 1)


def read_gold(path: FilePath, encoding: str = "utf-8", base: int | None = None) -> Gold:
    """The workshop's `snum e f S/P`, from 1; or Pharaoh form, with `i?j` or `ipj` for a possible link.

    Null links are left out. `base` overrides the first position.
    """
    gold, _ = read_link_file(path, encoding, base, workshop_base=1 if base is None else base)
    if not len(gold.possible.pairs):
        raise InputError("the file has no links", path)
    for k in np.flatnonzero(np.diff(gold.possible.starts[: len(gold.trimmed()) + 1]) == 0)[:1]:
        if gold.numbers is None:
            warnings.warn(f"{path}, line {k + 1}: no gold links, so any link there is wrong", stacklevel=2)
    return gold[:] if gold.numbers is not None and gold.numbers[-1] == len(gold) else gold


def read_link_file(
    path: FilePath,
    encoding: str = "utf-8",
    base: int | None = None,
    count: int | None = None,
    workshop_base: int = 1,
) -> tuple[Gold, int]:
    """The links, and the number of pairs in the file. Of unnumbered lines, only `count` are parsed."""
    lines = _numbered_lines(path, encoding)
    opening = list(islice(lines, 100))
    opening = opening[1:] if HEADER.fullmatch(opening[0][1]) else opening
    lines = chain(opening, lines)
    numbered = [bool(LINE_NUMBER.match(line)) for _, line in opening if line.strip()]
    if any(_workshop_row(line) for _, line in opening):
        numbers, packed = np.array(list(_workshop_links(lines, path))).T
        numbers, sentences = np.unique(numbers, return_inverse=True)
        gold = _gold(len(numbers), (sentences, packed), workshop_base, numbers + (numbers[0] == 0))
    elif 2 * sum(numbered) > len(numbered):
        gold = _read_numbered(lines, path, base)
    else:
        gold = _read_pharaoh(islice(lines, count), path, base)
    return gold, len(gold) + sum(1 for _ in lines)


def line_of_pair(path: FilePath, encoding: str, pair: int) -> int:
    """The line on which the links of a file's pair, counted from 0, begin."""
    lines = [(n, line) for n, line in _numbered_lines(path, encoding) if n > 1 or not HEADER.fullmatch(line)]
    matches = ((n, _workshop_row(line) or LINE_NUMBER.match(line)) for n, line in reversed(lines))
    numbered = {int(match[1]): n for n, match in matches if match}
    return numbered[sorted(numbered)[pair]] if len(numbered) > pair else lines[pair][0]


def _numbered_lines(path: FilePath, encoding: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if "\r" in line.strip():
            raise InputError("a CR alone does not end a line, so save the file with LF or CRLF", path, number)
        yield number, line


@lru_cache(maxsize=1 << 16)
def _pack(source: str, target: str, sure: bool) -> int:
    i, j = (int(position) - NULL if position.isdigit() else 0 for position in (source, target))
    return ((i << INDEX_BITS) + j) * 2 + sure


def _positions(packed: np.ndarray) -> np.ndarray:
    return np.array(np.divmod(packed >> 1, 1 << INDEX_BITS)) + NULL


def _gold(pair_count: int, rows: Rows, base: int, numbers: np.ndarray | None = None) -> Gold:
    sentences, packed = rows
    positions = _positions(packed) - base
    real = (positions >= 0).all(axis=0)

    def distinct(keep: np.ndarray) -> Links:
        links = Links.from_columns(pair_count, sentences[keep], *positions[:, keep])
        return links.where(np.diff(links.keys(), prepend=-1) != 0)

    return Gold(distinct(real & (packed % 2 == 1)), distinct(real), numbers)


def _read_pharaoh(lines: NumberedLines, path: FilePath, base: int | None) -> Gold:
    links, sizes = array("q"), []
    for number, line in lines:
        before = len(links)
        spaced = _link_column(line).replace(",", " ").replace(";", " ").replace('"', " ")
        try:
            links.extend(map(_pharaoh_link, spaced.split()))
        except ValueError as error:
            raise InputError(f"{error.args[0]!r:.40} is not a link such as 0-1", path, number) from None
        sizes.append(len(links) - before)
    packed = np.array(links, np.int64)
    if base is None:
        base = int(np.count_nonzero(sizes) >= ENOUGH_TO_TELL_BASE and _positions(packed).all())
        if base:
            warnings.warn(f"{path} has no position 0, so it was read as counting from 1", stacklevel=3)
    return _gold(len(sizes), (np.repeat(np.arange(len(sizes)), sizes), packed), base)


def _read_numbered(lines: NumberedLines, path: FilePath, base: int | None) -> Gold:
    """Pharaoh lines that each start with their pair's number, from 0 or from 1, in any order."""
    by_number = {}
    for number, line in lines:
        if match := LINE_NUMBER.match(line):
            if int(match[1]) in by_number:
                raise InputError(f"pair {match[1]} has had a line already", path, number)
            by_number[int(match[1])] = number, line[match.end() :]
        elif line.strip():
            raise InputError("the line does not start with a number, as the others do", path, number)
    numbers = np.sort(list(by_number))
    gold = _read_pharaoh(map(by_number.__getitem__, numbers), path, base)
    numbers += numbers[0] == 0
    return gold if numbers[-1] == len(gold) else Gold(gold.sure, gold.possible, numbers)


def _link_column(line: str) -> str:
    """An id or the two sentences may stand before the links, and a score after them."""
    if "\t" not in line and "|||" not in line:
        return line
    columns = TEXT_COLUMNS.split(line)
    if re.fullmatch(SCORE, columns[-1].strip()):
        columns.pop()
    are_links = [bool(PHARAOH_LINK.fullmatch(word)) for word in " ".join(columns[:-1]).split()]
    text_first = not all(are_links) if len(columns) > 2 else not any(are_links)
    return columns[-1] if text_first else " ".join(columns)


@lru_cache(maxsize=1 << 16)
def _pharaoh_link(text: str) -> int:
    match = PHARAOH_LINK.fullmatch(text.lower())
    if not match:
        raise ValueError(text)
    return _pack(match[1], match[3], match[2] == "-" and match[4] != "p")


def _workshop_row(line: str) -> re.Match[str] | None:
    return WORKSHOP_ROW.fullmatch(" ".join(WORKSHOP_FIELD.findall(line)))


def _workshop_links(lines: NumberedLines, path: FilePath) -> Iterator[tuple[int, int]]:
    started = False
    for number, line in lines:
        if row := _workshop_row(line):
            started = True
            yield int(row[1]), _pack(row[2], row[3], (row[4] or "s")[0] in "sS")
        elif (fields := WORKSHOP_FIELD.findall(line)) and (started or fields[0].isdigit()):  # not a heading
            raise InputError(f"{line!r:.40} is not a link such as `12 3 4 S` (snum e f S/P)", path, number)
