"""Tables: CSV, TSV and JSON Lines, by the rule in docs/files.md.

The file's name, its headings and the options settle how it is read. Its values can only get it refused.
"""

import csv
import json
import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, tee
from typing import Any, NamedTuple

from countwise.errors import InputError, OnFault, refuse
from countwise.io.text import FilePath, lines_of, read_blocks

Columns = str | Sequence[str | int]  # headings or numbers from 1: `"en,fr"` or `(2, 3)`
Places = list[list[int]]  # for each role, the columns that are headed for it

OPENING_LINES = 200  # what the checks look at
HEADER_LINES = 10  # where a header is looked for

JSON = "JSON"
BARS = "|||"
TAB = "\t"
SPACE = " "
ONE_COLUMN = "\0"  # a separator that no line has
BARS_PATTERN = r"\|\|\| *"  # offsets count from the first word after the bars
BETWEEN_CELLS = {BARS: rf"{BARS_PATTERN}|\t", SPACE: r"(?<=\S) +", "|": r"\|"}

# Patterns that find a line's separator, as the one group that matches.
HAS_TAB = r".*(\t)"
HAS_BARS_OR_TAB = rf".*(?={BARS_PATTERN})(...)|{HAS_TAB}"
FIRST_MARK = r'(?:"[^"]*"|[^,;|\t])*+([,;|\t])'  # outside quotes
BY_NAME = {"csv": [FIRST_MARK], "tsv": [HAS_TAB]}

FORMAT_IN_NAME = r"(?<=\.)(csv|tsv|jsonl)(?:\.gz|\.bz2|\.xz|\.zst)?$"
JSON_OPENING = r'(\s*(#|//).*\n)*\s*(\[\s*)?\{\s*"[^"]*"\s*:'
COMMENT = r"\s*(#|//)"
ID = r"(\w+[_ ])?id|idx|nr"
WORD = r"([^\W\d][\w-]{0,24})?"

csv.field_size_limit(sys.maxsize)  # a cell may be a whole document


class Kind(NamedTuple):
    """What a table holds."""

    roles: list[str]
    find: Callable[[list[str]], Places]  # by the standard headings
    separators: list[str]  # patterns, each tried on all the opening lines before the next
    verbatim: bool  # offsets matter, so TSV keeps its quotes, unless the header has them too
    remedy: str


class Row(NamedTuple):
    """It lies on the lines from `line` to `last`, which is all that is needed to copy it unchanged."""

    line: int
    last: int
    cells: list[str]

    @property
    def width(self) -> int:
        """Without the empty cells at the end, which spreadsheets add."""
        width = len(self.cells)
        while width and not self.cells[width - 1].strip():
            width -= 1
        return width


class Table:
    """Ask for its `columns`, then read their `rows`; or read its text, as `lines` or `blocks`.

    `top` is the header, or else the first row that is not blank, and `below` are the opening rows after it.
    Without `wait`, the opening is what has arrived: a pipe's writer may be waiting for an answer.
    """

    def __init__(
        self,
        path: FilePath,
        encoding: str,
        kind: Kind,
        names: Sequence[str] = (),
        wait: bool = True,
        on_fault: OnFault = refuse,
    ) -> None:
        self.path = path
        self.kind = kind
        self.names = names
        self.by_heading = not all(map(str.isdecimal, names))
        self.format = "".join(re.findall(FORMAT_IN_NAME, str(path).lower()))
        self._on_fault = on_fault
        self._verbatim = kind.verbatim

        blocks = read_blocks(path, encoding, on_fault)
        text = next(blocks)
        while wait and text.count("\n") < OPENING_LINES and (more := next(blocks, "")):
            text += more
        self.blocks = chain([text], blocks)
        self._opening = text.split("\n", OPENING_LINES)[:OPENING_LINES]

        self.has_header = True
        self.separator = JSON
        if self.format == "jsonl" or (not self.format and re.match(JSON_OPENING, text)):
            keys = {key: None for line in self._opening for key in _record(line) or ()}
            rows = [Row(1, 0, list(keys))]  # a header that takes up no line
        elif not (rows := self._from_header()):
            self.has_header = False
            self.separator = self._separator_of(self._opening)
            rows = self._filled_rows() or [Row(1, 1, [])]
        self.top, *self.below = rows

    def columns(self) -> list[int]:
        """The column of each role: as the names or the header say, or else the two in order."""
        if not (self.names or self.has_header):
            if self.top.width > 2:
                raise self.refusal(f"no header names the {' and the '.join(self.kind.roles)}")
            return [0, 1]
        found = self._named(self.top.cells) or self.kind.find(self.top.cells)
        for role, places in zip(self.kind.roles, found, strict=True):
            if len(places) != 1:
                raise self.refusal(f"{len(places) or 'no'} columns could be the {role}")
        if found[:1] == found[1:]:
            raise self.refusal("the same column is named twice")
        if not self.has_header and self.top.width > len(found) and self.possible_header():
            raise self.header_or_data(self.top)
        return [at for (at,) in found]

    def possible_header(self) -> Row | None:
        """One under a row that may be data, or a first row of single words above rows that have more."""
        for row in self.below[:HEADER_LINES]:
            if row.width > 1 and all(self.kind.find(row.cells)):
                return row
        if (
            are_words(self.top.cells)
            and self.below[1:]
            and not any(are_words(row.cells) for row in self.below)
        ):
            return self.top
        return None

    def header_or_data(self, row: Row) -> InputError:
        remedy = "give --columns by heading, adding a header if it is none"
        if row.width == 2 and not self.has_header:
            remedy = f"give --columns '{','.join(row.cells[:2])}' if it is a header, or else --columns 1,2"
        return self.refusal("this could be a header or data", remedy, row)

    def refusal(self, cause: str, remedy: str = "", row: Row | None = None) -> InputError:
        line, _, cells = row or self.top
        if not cells and self.separator == JSON:
            return _not_json(self.path, line)
        listed = ", ".join(f"{number} {cell[:30]!r}" for number, cell in enumerate(cells[:20], 1))
        return InputError(f"{cause}. The columns are {listed}; {remedy or self.kind.remedy}", self.path, line)

    def rows(self, columns: list[int], ragged: bool = False) -> Iterator[Row]:
        """These cells of every row after the header, blank rows too. `ragged` ones may have any width."""
        taken = [f"{role} from column {at + 1}" for role, at in zip(self.kind.roles, columns, strict=False)]
        header = f"the header is {self.top.cells[:20]}" if self.has_header else "no header"
        logging.getLogger(__name__).info(InputError(f"{', '.join(taken)}; {header}", self.path))

        needed = max(columns) + 1
        width = max(needed, self.top.width)
        lines = islice(self.lines(), self.top.last if self.has_header else 0, None)
        for row in self._json_rows(lines) if self.separator == JSON else self._split(lines):
            cells = row.cells + [""] * needed
            is_uneven = len(row.cells) != width and row.width and not ragged
            if is_uneven and (row.width > width or len(row.cells) < needed):
                remedy = "fill them in or, if a cell holds a separator, quote it and save as CSV"
                self._on_fault(
                    InputError(f"not {width} columns but {row.width}; {remedy}", self.path, row.line)
                )
                cells = [""] * needed
            yield Row(row.line, row.last, [cells[at] for at in columns])

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each with its number. `arrived` counts those that can be had without waiting."""
        self.arrived = 0
        for lines in map(lines_of, self.blocks):
            numbered = enumerate(lines, self.arrived + 1)
            self.arrived += len(lines)
            yield from numbered

    def _named(self, cells: list[str]) -> Places:
        numbers = [str(number) for number in range(1, len(cells) + 1)]
        return [headed(re.escape(name), numbers if name.isdecimal() else cells) for name in self.names]

    def _is_header(self, row: Row) -> bool:
        """A title has fewer cells than the header under it: a row that is as wide may be data."""
        if self.by_heading:
            return all(self._named(row.cells))
        if not (all(self.kind.find(row.cells)) or (self.names and headed(ID, row.cells))):
            return False
        return all(title.width < row.width for title in self._filled_rows(last=row.line - 1))

    def _from_header(self) -> list[Row]:
        """The opening rows from the header on, if there is one. Its line gives the separator."""
        for number, line in enumerate(self._opening[:HEADER_LINES], 1):
            self.separator = self._separator_of([line])
            if any(map(self._is_header, self._filled_rows(number, number))):
                self._verbatim &= '"' not in line
                return self._filled_rows(number)
        return []

    def _separator_of(self, lines: list[str]) -> str:
        for pattern in BY_NAME.get(self.format, []) + self.kind.separators:
            for line in lines:
                if found := re.match(pattern, line):
                    return "".join(found.groups(""))
        return ONE_COLUMN

    def _filled_rows(self, first: int = 1, last: int = OPENING_LINES) -> list[Row]:
        lines = enumerate(self._opening[first - 1 : last], first)
        return [row for row in self._split(lines, strict=False) if row.width]

    def _split(self, numbered: Iterable[tuple[int, str]], strict: bool = True) -> Iterator[Row]:
        """`csv` reads the rows with quotes. What it rejects is plain text in TSV: `"Crocodile" Dundee`."""
        separator = self.separator
        is_csv = separator in ",;|"
        has_quoting = is_csv or (separator in (TAB, ONE_COLUMN) and not self._verbatim)
        between_cells = re.compile(BETWEEN_CELLS.get(separator, separator))
        (lines,) = tee(numbered, 1)  # copies of it can look ahead
        for number, line in lines:
            row = Row(number, number, between_cells.split(line))
            if has_quoting and '"' in line:
                ahead = (f"{text}\n" for _, text in chain([(number, line)], *tee(lines, 1)))
                reader = csv.reader(
                    ahead, delimiter=separator, skipinitialspace=not self._verbatim, strict=True
                )
                try:
                    cells = next(reader)
                    row = Row(number, number + reader.line_num - 1, cells)
                except csv.Error as error:
                    if strict and is_csv:
                        raise InputError(
                            f"not valid CSV ({error}); mend the quotes", self.path, number
                        ) from None
                tabs = {text.count(TAB) for _, text in islice(lines, row.last - number) if text}
                could_be_rows = tabs == {line.count(TAB)} == {len(row.cells) - 1}
                if strict and could_be_rows and not is_csv and self.format != "csv":
                    cause = f"a quote runs on to line {row.last}, over lines that could be rows"
                    raise InputError(f"{cause}; remove it, or save the table as .csv", self.path, number)
            yield row

    def _json_rows(self, lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
        for number, line in lines:
            if re.match(COMMENT, line):
                continue
            record = _record(line)
            if record is None:
                self._on_fault(_not_json(self.path, number))
            yield Row(number, number, [(record or {}).get(key, "") for key in self.top.cells])


def column_names(columns: Columns | None, *counts: int) -> list[str]:
    if columns is None:
        return []
    names = [str(name).strip() for name in (columns.split(",") if isinstance(columns, str) else columns)]
    if len(names) not in counts:
        raise InputError(f"--columns takes two headings or numbers, as in 2,3; not {columns!r}")
    return names


def headed(pattern: str, cells: list[str]) -> list[int]:
    """The columns whose heading matches, in any case, also as the last part of JSON's `translation.en`."""
    heading = re.compile(rf'[\s#"]*+(\w+\.)*({pattern})[\s"]*', re.IGNORECASE)
    return [at for at, cell in enumerate(cells) if heading.fullmatch(cell)]


def are_words(cells: list[str]) -> bool:
    """Whether each cell is a single word or blank, as most headings are."""
    return len(headed(WORD, cells)) == len(cells)


def _not_json(path: FilePath, line: int) -> InputError:
    return InputError("not JSON Lines; write one whole object a line", path, line)


def _record(line: str) -> dict[str, str] | None:
    try:
        return dict(_fields(json.loads(line.strip() or "{}")))
    except ValueError, AttributeError, RecursionError:
        return None


def _fields(record: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Nested objects are flattened, and a list's items are parted by tabs."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        else:
            items = value if isinstance(value, list) else [value]
            texts = [
                item if isinstance(item, str) else json.dumps(item) for item in items if item is not None
            ]
            yield prefix + key, re.sub("[\0\ud800-\udfff]", "\ufffd", TAB.join(texts))  # no text holds these
