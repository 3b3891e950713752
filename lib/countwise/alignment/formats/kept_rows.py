"""A cleaned corpus in the input's own form: the file is read again, and the kept rows' lines are copied."""

import codecs
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from xopen import xopen

from countwise.alignment.aligner import Result
from countwise.io.outputs import write_text
from countwise.io.text import BOM, FilePath


class KeptRows:
    """Notes where each pair begins in its file, and whether it scores above 0."""

    def __init__(self) -> None:
        self._first_lines: list[list[range]] = [[], []]
        self._is_kept = bytearray()

    def add(self, result: Result) -> None:
        self._is_kept += (result.scores > 0).tobytes()
        if result.first == 0:
            for noted, more in zip(self._first_lines, result.pieces.tokens.first_lines, strict=True):
                noted += more

    def write(self, output: FilePath, side: int, path: FilePath, encoding: str) -> None:
        """`path` is the file that this side was read from."""
        write_text(output, codecs.iterencode(self._kept(side, _lines_as_written(path, encoding)), encoding))

    def _kept(self, side: int, lines: Iterator[str]) -> Iterator[str]:
        """A row runs on to where the next begins. What stands before the first is the header."""
        first = next(lines)
        yield BOM * first.startswith(BOM)
        lines = chain([first.removeprefix(BOM)], lines)
        number = 1
        is_kept = 1
        for next_number, next_is_kept in zip(chain(*self._first_lines[side]), self._is_kept, strict=True):
            yield "".join(islice(lines, next_number - number)) * is_kept
            number = next_number
            is_kept = next_is_kept
        yield "".join(lines) * is_kept


def _lines_as_written(path: FilePath, encoding: str) -> Iterator[str]:
    """With their own line ends. A CR alone ends a line only if no LF does, as for every reader."""
    with xopen(path, "rt", encoding=encoding, errors="replace", newline="\n", threads=0) as file:
        opening = list(islice(file, 2))
        if len(opening) == 1:
            opening = re.split("(?<=\r)(?!\n)", opening[0])
        yield from chain(opening, file)


class _Copy(NamedTuple):
    """A path that opens the copy of a pipe, and is printed as the pipe."""

    name: str
    place: str

    def __fspath__(self) -> str:
        return self.place

    def __str__(self) -> str:
        return "standard input" if self.name == "-" else self.name


@contextmanager
def readable_twice(path: str) -> Iterator[FilePath]:
    if path != "-" and not Path(path).is_fifo():
        yield path
        return
    with open(0 if path == "-" else path, "rb", closefd=path != "-") as pipe, NamedTemporaryFile() as copy:
        shutil.copyfileobj(pipe, copy)
        copy.flush()
        yield _Copy(path, copy.name)
