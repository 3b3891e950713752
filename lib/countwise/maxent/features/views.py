"""Ways to see a text as a sequence of symbols, and the symbols as integers."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.symbols import Numbering
from countwise.errors import InputError

MARK = 0  # stands at the ends of a text
UNKNOWN = 1
FIRST_SYMBOL = 2

# Not \w+, which would cut Indic and Thai words at every vowel sign.
PUNCTUATION = r"!-/:-@\[-`{-~¡«»¿\u060c\u061f\u0964\u2010-\u205e\u3001-\u3003\u3008-\u3011\uff01\uff0c\uff1f"
WORD = re.compile(rf"[^\s{PUNCTUATION}]+|\S")


def tidy(text: str) -> str:
    """One spelling for texts that look alike: composed accents, single spaces, none at the ends."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def words(text: str) -> list[str]:
    """Lowercased words and punctuation marks."""
    return WORD.findall(text.lower())


def shape(text: str) -> str:
    """X for a capital, x for any other letter, d for a digit: `Advil 200` is `Xxxxx ddd`."""
    return text.translate(SHAPES)


class _Shapes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        category = unicodedata.category(chr(code))
        self[code] = "X" if category == "Lu" else {"L": "x", "M": "x", "N": "d"}.get(category[0], chr(code))
        return self[code]


SHAPES = _Shapes()


VIEWS: dict[str, Callable[[str], Sequence[str]]] = {
    "characters": str,
    "lowercase": str.lower,
    "shape": shape,
    "words": words,
}


def encode(
    texts: Sequence[str], view: str, vocabulary: Numbering, grow: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The texts' symbols, with a mark before, between and after them, and each text's length with one mark.

    With `grow`, new symbols join `vocabulary`.
    """
    if view not in VIEWS:
        raise InputError(f"no view named {view!r}; choose from {', '.join(VIEWS)}")
    sequences: list = list(map(VIEWS[view], texts))
    symbols = chain.from_iterable(sequences) if view == "words" else "".join(sequences)
    numbers = vocabulary.add(symbols) if grow else vocabulary.look_up(symbols, UNKNOWN - FIRST_SYMBOL)
    lengths = np.fromiter(map(len, sequences), np.int64)
    return np.insert(numbers + FIRST_SYMBOL, starts_of(lengths), MARK), lengths + 1
