"""Reading text: plain or compressed, from a path or from standard input (`-`).

A line ends at LF and nowhere else, as for `wc -l`. A CR before the LF and a leading BOM are dropped.
"""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from xopen import xopen

from countwise.errors import InputError, OnFault, refuse

FilePath = str | os.PathLike[str]

BLOCK_BYTES = 1 << 20
# xopen knows bzip2 by three letters, with which a text may open too. The signature runs on for seven bytes.
NOT_BZIP2 = re.compile(rb"BZh(?![1-9](1AY&SY|\x17rE8P\x90))")
BAD_LINE = re.compile("\0([\udc00-\udcff])?.*")


def _mark_bad_bytes(error: Any) -> tuple[str, int]:
    """No text holds a NUL, so one can stand in for bytes that are no text. A surrogate keeps the first."""
    return f"\0{0xDC00 + error.object[error.start]:c}", error.end


codecs.register_error("countwise", _mark_bad_bytes)


def read_blocks(path: FilePath, encoding: str = "utf-8", on_fault: OnFault = refuse) -> Iterator[str]:
    """The file in pieces of about a megabyte, each made of whole lines. An empty file is an error."""
    unfinished: list[str] = []
    empty = True
    for text in _decoded(path, encoding, on_fault):
        if empty:
            text = text.removeprefix("\ufeff")
            empty = not text
        lines, newline, rest = text.rpartition("\n")
        if newline:
            block = _without_bad_lines("".join([*unfinished, lines, newline]))
            yield block.replace("\r\n", "\n") if "\r" in block else block
            unfinished = []
        unfinished.append(rest)
    if empty:
        raise InputError("the file is empty", path)
    if last_line := "".join(unfinished).removesuffix("\r"):
        yield _without_bad_lines(last_line) or "\n"


def read_lines(path: FilePath, encoding: str = "utf-8") -> Iterator[str]:
    """Each line without its line end, blank ones included."""
    for block in read_blocks(path, encoding):
        yield from block.removesuffix("\n").split("\n")


def read_text(path: FilePath, encoding: str = "utf-8") -> str:
    return "".join(read_blocks(path, encoding))


def split_tokens(line: str) -> list[str]:
    """Split on ASCII space and tab alone: `str.split` would shift indices at a no-break space."""
    return list(filter(None, line.replace("\t", " ").split(" ")))


@contextmanager
def _unpacked(path: FilePath) -> Iterator[Any]:
    with open(0 if path == "-" else path, "rb", closefd=path != "-") as raw:
        plain = NOT_BZIP2.match(raw.peek(10)) and not os.fspath(path).endswith(".bz2")
        yield raw if plain else xopen(raw, "rb", threads=0)


def _without_bad_lines(text: str) -> str:
    return "\n".join("" if "\0" in line else line for line in text.split("\n")) if "\0" in text else text


def _decoded(path: FilePath, encoding: str, on_fault: OnFault) -> Iterator[str]:
    line = 1
    try:
        "".encode(encoding)  # refuses unknown names, and codecs that are not text encodings
        decoder = codecs.getincrementaldecoder(encoding)("countwise")
        with _unpacked(path) as file:
            read = file.read if os.path.isfile(path) else file.read1
            # A pipe gives what it has, so that results can flow.
            for raw in chain(iter(lambda: read(BLOCK_BYTES), b""), [b""]):
                text, counted = decoder.decode(raw, final=not raw), 0
                for bad in BAD_LINE.finditer(text) if "\0" in text else ():
                    line, counted = line + text.count("\n", counted, bad.start()), bad.start()
                    on_fault(InputError(_byte_fault(bad[1], encoding), path, line))
                line += text.count("\n", counted)
                yield text
    except (LookupError, UnicodeError) as error:
        raise InputError(str(error), path) from None
    except InputError, MemoryError:
        raise
    except Exception as error:  # each decompressor that xopen may pick has an error class of its own
        raise InputError(getattr(error, "strerror", None) or f"cannot be unpacked ({error})", path) from None


def _byte_fault(surrogate: str | None, encoding: str) -> str:
    if surrogate:
        return f"byte 0x{ord(surrogate) - 0xDC00:02x} is not {encoding}; name the encoding with --encoding"
    return "a NUL byte: this is not text, or it needs --encoding"
