"""Tables as people save them: TSV, CSV or JSON Lines, with or without a header.

The opening lines settle the form and the columns; the rest of the file is streamed.
"""

import csv
import json
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from countwise.errors import InputError, OnFault, refuse
from countwise.io.text import FilePath, lines_of

Columns = str | Sequence[str | int]  # headings or numbers from 1: `"en,fr"` or `(2, 3)`
Surplus = Literal["refuse", "join", "ignore"]

OPENING_LINES = 1000
MOST_TITLE_ROWS = 10
JSON, TAB, BARS, NO_SEPARATOR = "JSON", "\t", "|||", ""
ONE_COLUMN = "text"  # the one first line that marks a CSV file of a single column
NUMBERS_HEADING = r"(\w+[_ ])?(id|score)|idx|index|key|nr|no|"
JSON_OPENING = re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:')
BARS_OR_TAB = re.compile(r"\|\|\| *|\t")
QUOTED = re.compile(r'"((?:[^"]|"")+)"')
NUMERAL = re.compile(r"[\w.,:#+-]{0,40}\d[\w.,:#+-]{0,40}", re.ASCII)  # an id or a score: 17, doc3-s1, -0.5


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def width(self) -> int:
        """Without the empty cells at the end, which spreadsheets add."""
        width = len(self.cells)
        while width and not self.cells[width - 1].strip():
            width -= 1
        return width

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class Table:
    """`opening` holds the first rows that are not blank, and `top` the first of them that is no title.

    With `bars`, `|||` parts cells as a tab does. JSON keys are a header on line 0.
    Without `wait` the opening ends with the first block, and `arrived` counts the lines at hand.
    """

    def __init__(
        self,
        blocks: Iterable[str],
        path: FilePath,
        bars: bool = False,
        wait: bool = True,
        on_fault: OnFault = refuse,
    ) -> None:
        self.path, self.arrived, self._on_fault = path, 0, on_fault
        lines = self._counted(blocks)
        first = [next(lines)]
        first += islice(lines, (OPENING_LINES if wait else min(self.arrived, OPENING_LINES)) - 1)
        self.lines = chain(first, lines)
        filled = [line for line in first if line.strip()]
        self.separator = _separator(filled, bars)
        self._spaced = any(f'{self.separator} "' in line for line in first)
        records = self._records(first) if self.separator == JSON else ()
        self._keys = list({key: None for _, record in records for key in record})
        self.opening = [row for row in self._rows(first, strict=False) if row.width]
        near_top = [] if filled[:1] == [ONE_COLUMN] else self.opening[:MOST_TITLE_ROWS]
        self.top = next(chain((row for row in near_top if row.width > 1), self.opening), Row(1, []))
        self.body = [row for row in self.opening if row.line > self.top.line and row.cells != self.top.cells]

    def _counted(self, blocks: Iterable[str]) -> Iterator[str]:
        for lines in map(lines_of, blocks):
            self.arrived += len(lines)
            yield from lines

    def headed(self, pattern: str) -> list[int]:
        """The columns whose top cell matches, in any case. Of `translation.en`, the last part counts."""
        names = (cell.strip().lstrip("# ") for cell in self.top.cells)
        names = (name.rpartition(".")[2] if self.separator == JSON else name for name in names)
        return [at for at, name in enumerate(names) if re.fullmatch(pattern, name, re.IGNORECASE)]

    def values(self, column: int) -> set[str]:
        return {row.cell(column) for row in self.body}

    def numerals(self) -> list[int]:
        """The columns that hold only ids or scores below the top row, or in it if it is alone."""
        columns = (self.values(at) or [self.top.cell(at)] for at in range(self.top.width))
        return [at for at, values in enumerate(columns) if all(map(NUMERAL.fullmatch, values))]

    def has_header(self, besides: Sequence[int] = ()) -> bool:
        """Whether the top row can be no data: JSON keys, or a heading such as `id` above numerals."""
        headed = (at for at in self.headed(NUMBERS_HEADING) if at == 0 or self.top.cell(at))
        above_numerals = (at for at in headed if all(map(NUMERAL.fullmatch, self.values(at))))
        return self.separator == JSON or bool(set(above_numerals) - set(besides))

    def chosen(self, names: Sequence[str], usual: Sequence[str]) -> tuple[list[int], bool]:
        """The columns that a user named, and whether the top row is a header.

        Where all are named by number, it is one if each has its `usual` heading, or another is headed `id`.
        """
        columns = []
        for name in names:
            if name.isdecimal() and 1 <= int(name) <= len(self.top.cells):
                found = [int(name) - 1]
            else:
                found = [at for at, cell in enumerate(self.top.cells) if cell.strip() == name]
                found = found or self.headed(re.escape(name))
            if len(found) != 1:
                raise self.refusal(f"{'several columns are' if found else 'no column is'} called {name!r}")
            columns += found
        if len(set(columns)) < len(columns):
            raise self.refusal("the same column is named twice")
        usual_ones = all(at in self.headed(pattern) for at, pattern in zip(columns, usual, strict=True))
        header = not all(map(str.isdecimal, names)) or usual_ones or self.has_header(besides=columns)
        words_above = [at for at in self.numerals() if not NUMERAL.fullmatch(self.top.cell(at))]
        if words_above and not header and len(self.body) > 1:
            raise self.refusal(
                "this may be a header", "give --columns by heading, adding a header if it is none"
            )
        return columns, header

    def refusal(self, cause: str, remedy: str = "choose with --columns") -> InputError:
        listed = ", ".join(f"{at + 1} {self.top.cell(at)[:30]!r}" for at in range(min(self.top.width, 20)))
        return InputError(f"{cause}. The columns are {listed}; {remedy}", self.path, self.top.line or None)

    def take(self, columns: dict[str, int], header: bool, surplus: Surplus = "refuse") -> Iterator[Row]:
        """The cells in these columns, for every row below the header; the keys say what each is for.

        A row with too many cells has separators that were not quoted: "join" leaves them in its last cell.
        """
        logging.getLogger(__name__).info(InputError(self._reading(columns, header), self.path))
        places = list(columns.values())
        needed = max(places) + 1
        width = max(needed, self.top.width if header else 0 if surplus == "join" else len(self.top.cells))
        for row in self._rows(self.lines, strict=True):
            if header and (row.line <= self.top.line or (width > 1 and row.cells == self.top.cells)):
                continue
            cells, cause = row.cells + [""] * (width - len(row.cells)), ""
            if len(cells) > width and row.width > width and surplus != "ignore":
                if surplus == "refuse" or places[-1] != width - 1:
                    cause = f"{row.width} columns, but line {self.top.line} has {width}"
                else:
                    cells[width - 1] = unquoted(self.separator.join(cells[width - 1 : row.width]))
            elif len(row.cells) < needed and row.width and surplus == "refuse":
                cause = f"there is no column {needed}"
            if cause:
                self._on_fault(InputError(cause, self.path, row.line))
                cells = [""] * width
            yield Row(row.line, [cells[at] for at in places])

    def _reading(self, columns: dict[str, int], header: bool) -> str:
        if not header:
            return ", ".join(f"{role} from column {at + 1}" for role, at in columns.items()) + "; no header"
        named = ", ".join(
            f"{role} from column {at + 1} ({self.top.cell(at)})" for role, at in columns.items()
        )
        return f"{named}; line {self.top.line} is a header" if self.top.line else named

    def _rows(self, lines: Iterable[str], strict: bool) -> Iterator[Row]:
        if self.separator == JSON:
            yield Row(0, self._keys)
            for number, record in self._records(lines):
                yield Row(number, [record.get(key, "") for key in self._keys])
        elif self.separator in (TAB, BARS, NO_SEPARATOR):  # not csv's rules: `"Crocodile" Dundee` is plain
            for number, line in enumerate(lines, 1):
                cells = BARS_OR_TAB.split(line) if self.separator == BARS else line.split(TAB)
                yield Row(number, list(map(unquoted, cells)) if '"' in line else cells)
        else:
            whole = (line.replace("\r", " ").strip() + "\n" for line in lines)
            reader = csv.reader(whole, delimiter=self.separator, skipinitialspace=self._spaced, strict=strict)
            start = 1
            try:
                for cells in reader:
                    yield Row(start, cells)
                    start = reader.line_num + 1
            except csv.Error as error:
                cause = f"not valid CSV ({error}); check the quotes, or save it with tabs"
                if strict:
                    raise InputError(cause, self.path, start) from None

    def _records(self, lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str]]]:
        for number, line in enumerate(lines, 1):
            try:
                yield number, dict(_fields(json.loads(line))) if line.strip() else {}
            except ValueError, AttributeError, RecursionError:
                self._on_fault(InputError("not JSON Lines: one whole object a line", self.path, number))
                yield number, {}


def column_names(columns: Columns, *counts: int) -> list[str]:
    names = [str(name).strip() for name in (columns.split(",") if isinstance(columns, str) else columns)]
    if len(names) not in counts:
        raise InputError(f"--columns takes two headings or numbers, as in 2,3; not {columns!r}")
    return names


def unquoted(cell: str) -> str:
    """Without the quotes that a spreadsheet puts round a cell. In `" a b "` they are tokens."""
    quoted = QUOTED.fullmatch(cell.strip())
    return quoted[1].replace('""', '"') if quoted and not quoted[1][0] == quoted[1][-1] == " " else cell


def _separator(lines: list[str], bars: bool) -> str:
    """One that half the lines have. Of comma, semicolon and bar, the one on most lines, then the earliest."""
    objects = list(filter(JSON_OPENING.match, lines))
    if JSON_OPENING.match("".join(lines[:3])) or 2 * len(objects) > len(lines):
        return JSON
    if lines[:1] == [ONE_COLUMN]:
        return ","
    for mark in (BARS, TAB) if bars else (TAB,):
        if 2 * sum(mark in line.strip() for line in lines) >= len(lines):
            return mark
    bare = re.sub(r'"[^"]*"', "", "\n".join(lines)).split("\n")
    places = {mark: [line.index(mark) for line in bare if mark in line] for mark in ",;|"}
    best = max(places, key=lambda mark: (len(places[mark]), -sum(places[mark])))
    return best if 2 * len(places[best]) >= len(bare) else NO_SEPARATOR


def _fields(record: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Nested objects are flattened, and a list's items are parted by tabs."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        else:
            items = value if isinstance(value, list) else [] if value is None else [value]
            text = TAB.join(item if isinstance(item, str) else json.dumps(item) for item in items)
            yield prefix + key, re.sub("[\0\ud800-\udfff]", "\ufffd", text)  # no text file holds these
