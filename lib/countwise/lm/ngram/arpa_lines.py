"""The lines of an ARPA file: its sections, and the numbers and words of each entry."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import batched
from typing import NamedTuple

import numpy as np

from countwise._support.compiled import inner, jit
from countwise._support.vocabulary import Vocabulary
from countwise.errors import InputError
from countwise.io.text import FilePath, read_blocks
from countwise.lm.ngram.entries import LEAST_LOG
from countwise.lm.texts import GAPS
from countwise.lm.words import utf8

HEADING = re.compile(r"^(\\\S+)", re.MULTILINE)
NEWLINE, MINUS, POINT, ZERO, NINE = b"\n-.09"
IN_A_FIELD = ~np.isin(np.arange(256), utf8(f"{GAPS}\n"))
MOST_DIGITS = 18  # in 64 bits


class Piece(NamedTuple):
    """Some lines of one section. After the last section comes a piece with no heading."""

    heading: str | None
    text: str
    path: FilePath
    line: int

    def fault(self, cause: str, byte: int | None = None) -> InputError:
        """On the line of that byte, or else on the last that is not blank."""
        return InputError(cause, self.path, self.line + self.text.rstrip().encode().count(NEWLINE, 0, byte))


class Lines(NamedTuple):
    """The E entries of a piece."""

    piece: Piece
    logs: np.ndarray
    backoffs: np.ndarray
    begins: np.ndarray  # the byte at which the words of each begin
    ids: np.ndarray  # (n, E) of the words

    def refuse(self, wrong: np.ndarray, cause: str) -> None:
        if wrong.any():
            raise self.piece.fault(cause, self.begins[wrong.argmax()])


def pieces_of(path: FilePath, encoding: str) -> Iterator[Piece]:
    def refuse(fault: InputError) -> None:
        cause = f"this is not {encoding} text; name its encoding with --arpa-encoding"
        raise InputError(cause, path, fault.line)

    heading = ""
    line = 1
    for block in read_blocks(path, encoding, refuse):
        parts = [heading, *(HEADING.split(block) if "\\" in block else [block])]
        for heading, text in batched(parts, 2, strict=True):
            yield Piece(heading, text, path, line)
            line += text.count("\n")
    yield Piece(None, "", path, line - block.endswith("\n"))


def parsed(piece: Piece, n: int, known: Vocabulary, unknown: int) -> Lines:
    """With -1 for `unknown`, new words are learned."""
    whole = f"{piece.text}\n".encode()
    text = np.frombuffer(whole, np.uint8)
    logs, backoffs, begins, ends = _split(text, n)
    for e in np.flatnonzero(~(logs <= 0) | np.isnan(backoffs)):
        logs[e], backoffs[e] = _unusual(piece, whole, begins[e], n)
    ids, _ = known.encode(text, begins, ends, GAPS.encode(), unknown)
    logs, backoffs = np.clip([logs, backoffs], LEAST_LOG, -LEAST_LOG)
    return Lines(piece, logs, backoffs, begins, ids.reshape(-1, n).T.copy())


def _unusual(piece: Piece, whole: bytes, byte: int, n: int) -> tuple[float, float]:
    """The numbers of the line that holds this byte: they may have exponents, or be -inf, or be wrong."""
    fields = whole[whole.rfind(NEWLINE, 0, byte) + 1 : whole.find(NEWLINE, byte)].split()
    with suppress(ValueError):
        log, backoff = map(float, [fields[0], *(fields[n + 1 :] or [b"0"])])
        if len(fields) > n and log <= 0 and not np.isnan(backoff):
            return log, backoff
    cause = f"not a {n}-gram: a log10 probability of 0 or less, the words, and perhaps a back-off"
    raise piece.fault(cause, byte)


@jit
def _split(text: np.ndarray, n: int) -> tuple[np.ndarray, ...]:
    """Each line's two numbers, and the bytes at which its words begin and end.

    A number that is not a plain decimal is NaN, as is the log of a line with too few fields or too many.
    """
    logs = np.empty(len(text) // 2, np.float32)
    backoffs = np.empty_like(logs)
    begins = np.empty(len(logs), np.int64)
    ends = np.empty_like(begins)
    count = fields = at = 0
    while at < len(text):
        first = at
        while IN_A_FIELD[text[np.uint64(at)]]:
            at += 1
        if at > first:
            if fields == 0:
                logs[count] = _decimal(text, first, at)
                backoffs[count] = 0
                begins[count] = at
            elif fields <= n:
                ends[count] = at
            else:
                backoffs[count] = _decimal(text, first, at)
            fields += 1
        if text[at] == NEWLINE and fields:
            if not n < fields <= n + 2:
                logs[count] = np.nan
            count += 1
            fields = 0
        at += 1
    return logs[:count], backoffs[:count], begins[:count], ends[:count]


@inner
def _decimal(text: np.ndarray, first: int, stop: int) -> float:
    negative = text[first] == MINUS
    digits = 0
    scale = 0  # 1 at the point, and ten times as much with each digit after it
    for at in range(first + negative, stop):
        byte = text[np.uint64(at)]
        if ZERO <= byte <= NINE:
            digits = digits * 10 + byte - ZERO
            scale *= 10
        elif byte == POINT and not scale:
            scale = 1
        else:
            return np.nan
    if stop - first > MOST_DIGITS or text[stop - 1] < ZERO:
        return np.nan
    return (-digits if negative else digits) / max(scale, 1)
