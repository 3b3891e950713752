"""Reading text: plain or compressed, from a path or from standard input (`-`). Every command reads here.

A line ends at LF or CRLF, as for `wc -l`. Only in a file with no LF amid its text does a CR end a line.
"""

import codecs
import os
import re
from collections.abc import Iterator
from typing import Any

from xopen import xopen

from countwise.errors import InputError, OnFault, refuse

FilePath = str | os.PathLike[str]

BLOCK_BYTES = 1 << 20
BOM = "\ufeff"
BAD_BYTE = re.compile("\0[\udc00-\udcff]?")


def _mark_bad_bytes(error: Any) -> tuple[str, int]:
    """No text holds a NUL, so one can stand in for bytes that are no text. A surrogate keeps the first."""
    return f"\0{0xDC00 + error.object[error.start]:c}", error.end


codecs.register_error("countwise", _mark_bad_bytes)


def read_blocks(path: FilePath, encoding: str = "utf-8", on_fault: OnFault = refuse) -> Iterator[str]:
    """The file in pieces of about a megabyte, each made of whole lines. An empty file is an error."""
    blocks = _whole_lines(_decoded(path, encoding))
    block = next(blocks, "")
    if not block:
        raise InputError("the file is empty", path)
    while "\r" in block.rstrip() and "\n" not in block.rstrip():
        block = block + more if (more := next(blocks, "")) else block.replace("\r", "\n")
    line = 1
    while block:
        if "\0" in block:
            numbered = enumerate(block.split("\n"), line)
            block = "\n".join(_if_text(text, path, number, on_fault) for number, text in numbered) or "\n"
        yield block
        line += block.count("\n")
        block = next(blocks, "")


def read_lines(path: FilePath, encoding: str = "utf-8") -> Iterator[str]:
    """Each line without its line end, blank ones included."""
    for block in read_blocks(path, encoding):
        yield from lines_of(block)


def read_text(path: FilePath, encoding: str = "utf-8") -> str:
    return "".join(read_blocks(path, encoding))


def lines_of(block: str) -> list[str]:
    return block.removesuffix("\n").split("\n")


def split_tokens(line: str) -> list[str]:
    """Split on ASCII space and tab alone: `str.split` would shift indices at a no-break space."""
    return list(filter(None, line.replace("\t", " ").split(" ")))


def _decoded(path: FilePath, encoding: str) -> Iterator[str]:
    try:
        "".encode(encoding)  # refuses unknown names, and codecs that are not text encodings
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as raw:
            file: Any = xopen(raw, "rb", threads=0)
            read = file.read if os.path.isfile(path) else file.read1  # a pipe gives what it has
            yield from codecs.iterdecode(iter(lambda: read(BLOCK_BYTES), b""), encoding, "countwise")
    except (LookupError, UnicodeError) as error:
        raise InputError(str(error), path) from None
    except MemoryError:
        raise
    except Exception as error:  # each decompressor that xopen may pick has an error class of its own
        raise InputError(getattr(error, "strerror", None) or f"cannot be unpacked ({error})", path) from None


def _whole_lines(texts: Iterator[str]) -> Iterator[str]:
    unfinished: list[str] = []
    for text in texts:
        lines, newline, rest = text.rpartition("\n")
        if newline:
            yield _plain("".join([*unfinished, lines, newline]))
            unfinished = []
        unfinished.append(rest)
    yield _plain("".join(unfinished))


def _plain(block: str) -> str:
    """With LF for CRLF, and no BOM at the start of a line: files that are joined bring theirs along."""
    if "\r" in block or BOM in block:
        return block.replace("\r\n", "\n").replace(f"\n{BOM}", "\n").removeprefix(BOM).removesuffix("\r")
    return block


def _if_text(line: str, path: FilePath, number: int, on_fault: OnFault) -> str:
    if bad := BAD_BYTE.search(line):
        byte = ord(bad[0][-1]) & 0xFF
        on_fault(
            InputError(f"byte 0x{byte:02x} is not text; name the encoding with --encoding", path, number)
        )
        return ""
    return line
