"""Files, strings and lists of tokens, all as blocks of text. For a model of words a line is a sentence."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import batched
from typing import Any, NamedTuple

from countwise.errors import InputError
from countwise.io.text import FilePath, read_blocks, read_lines

START = "<s>"
END = "</s>"
UNKNOWN = "<unk>"
CAPITAL_UNKNOWN = "<UNK>"  # the same word, as in KenLM
MARKS = [START, END, UNKNOWN, CAPITAL_UNKNOWN]
GAPS = " \t\r\v\f\0"  # what parts words, as in KenLM
MARKS_AROUND = re.compile(rf"^[{GAPS}]*({START}([{GAPS}]+|$))+|((?<![^{GAPS}\n]){END}[{GAPS}]*)+$", re.M)
MARK = re.compile(rf"(?<![^{GAPS}\n])({START}|{END})(?![^{GAPS}\n])")
TOKEN = re.compile(rf"[^{GAPS}\n]+")
LINES_IN_A_BLOCK = 10_000


class TextFile(NamedTuple):
    """A text that is read a block at a time. It may be compressed, and `-` is standard input."""

    path: FilePath
    encoding: str = "utf-8"

    @property
    def is_pipe(self) -> bool:
        return not os.path.isfile("/dev/stdin" if self.path == "-" else self.path)


Text = str | TextFile | Iterable[str] | Iterable[Iterable[str]]
WordList = TextFile | Iterable[str]


def path_of(text: Text) -> FilePath | None:
    return text.path if isinstance(text, TextFile) else None


def is_tokens(text: Text) -> bool:
    return not isinstance(text, str | TextFile)


def character_blocks(text: Text) -> Iterator[str]:
    """Editors differ on the line ends that they put around a file's text, so those are dropped."""
    if not isinstance(text, TextFile):
        yield one_string(text)
        return
    held = ""
    begun = False
    for block in read_blocks(*text):
        block = held + block if begun else block.lstrip("\n")
        body = block.rstrip("\n")
        held = block[len(body) :]
        begun |= bool(body)
        yield body
    if not begun:
        raise InputError("the file has only empty lines", text.path)


def sentence_blocks(text: Text) -> Iterator[str]:
    """Whole sentences, each closed by a line end. A list of tokens is one sentence."""
    if not is_tokens(text):
        return line_blocks(text, words=True)
    items = list(_iterated(text))
    return line_blocks([items] if items and isinstance(items[0], str) else map(_spaced, items), words=True)


def line_blocks(lines: Text, words: bool) -> Iterator[str]:
    """The lines of a file, string or list, each closed by a line end. Sentences lose their marks."""
    if isinstance(lines, TextFile):
        blocks = read_blocks(*lines)
    elif isinstance(lines, str):
        blocks = filter(None, [lines])
    else:
        spelled = (_one_line(line, words) for line in _iterated(lines))
        blocks = map("".join, batched(spelled, LINES_IN_A_BLOCK, strict=False))
    closed = (block.removesuffix("\n") + "\n" for block in blocks)
    return _unmarked(closed, path_of(lines)) if words else closed


def listed_words(vocabulary: WordList) -> list[str]:
    """Those of a list, or of a file with a word a line, in order. Every model has the marks anyway."""
    if isinstance(vocabulary, str | os.PathLike):
        raise InputError("a vocabulary is a list of words, or a TextFile")
    lines = read_lines(*vocabulary) if isinstance(vocabulary, TextFile) else vocabulary
    words = set()
    for number, line in enumerate(lines, 1):
        tokens = TOKEN.findall(str(line))
        if len(tokens) > 1:
            cause = f"a vocabulary has one word a line, not {line!r:.60}; keep only the column of words"
            raise InputError(cause, path_of(vocabulary), number)
        words.update(tokens)
    return sorted(words - {START, END})


def one_string(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"for a model of characters the text must be one string, not {type(text).__name__}")
    return text


def _unmarked(blocks: Iterator[str], path: FilePath | None) -> Iterator[str]:
    line = 1
    noted = not path
    for block in blocks:
        if ">" in block:  # the patterns are slow, so the usual marks go first, and without them
            block = f"\n{block}".replace(f"\n{START} ", "\n").replace(f" {END}\n", "\n")[1:]
            if "s>" in block and (mark := MARK.search(block := MARKS_AROUND.sub("", block))):
                cause = f"{mark[0]} stands inside a sentence; give each sentence a line of its own"
                raise InputError(cause, path, line + block.count("\n", 0, mark.start()))
        if not noted and (blank := f"\n{block}".find("\n\n")) >= 0:
            noted = True
            cause = "blank lines count as empty sentences, as in KenLM"
            logging.getLogger(__name__).info(InputError(cause, path, line + block.count("\n", 0, blank)))
        line += block.count("\n")
        yield block


def _iterated(items: Any) -> Iterator[Any]:
    if (
        isinstance(items, str | bytes | Mapping | set)
        or hasattr(items, "columns")
        or not isinstance(items, Iterable)
    ):
        raise InputError(f"the text must be one string or lists of tokens, not {type(items).__name__}")
    return iter(items)


def _spaced(sentence: object) -> str:
    tokens = list(_iterated(sentence))
    for token in tokens:
        if not isinstance(token, str) or not TOKEN.fullmatch(token):
            cause = f"a token must be a string with no spaces, not {token!r:.60}"
            raise InputError(f"{cause}; split each sentence into a list")
    return " ".join(tokens)


def _one_line(line: object, words: bool) -> str:
    text = _spaced(line) if words and not isinstance(line, str) else one_string(line).removesuffix("\n")
    if "\n" in text:
        raise InputError(f"a line has a line end inside it: {text!r:.60}")
    return f"{text}\n"
