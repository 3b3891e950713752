"""Characters as small integers, with one more integer for every character that training never saw."""

import sys

import numpy as np

from countwise.errors import InputError

UNSEEN = "<unseen>"
MAX_SYMBOLS = 65_535
CODE_POINTS = sys.maxunicode + 1


class Alphabet:
    def __init__(self, code_points: np.ndarray) -> None:
        if len(code_points) > MAX_SYMBOLS:
            raise InputError(f"{len(code_points):,} different characters; the limit is {MAX_SYMBOLS:,}")
        self.code_points = code_points
        self.labels = [*map(chr, code_points.tolist()), UNSEEN]
        self.unseen = len(code_points)
        self.size = self.unseen + 1
        self._numbers = np.full(CODE_POINTS, self.unseen, np.uint16)
        self._numbers[code_points] = np.arange(self.unseen)

    @classmethod
    def of(cls, text: str) -> "Alphabet":
        present = np.zeros(CODE_POINTS, bool)
        present[_code_points(text)] = True
        return cls(np.flatnonzero(present))

    def encode(self, text: str) -> np.ndarray:
        return self._numbers[_code_points(text)]

    def ranked(self, p: np.ndarray) -> dict[str, float]:
        """A distribution (size,) by symbol, likeliest first."""
        return {self.labels[y]: float(p[y]) for y in np.argsort(-p, kind="stable")}

    @property
    def unseen_bits(self) -> float:
        """The cost of naming one unseen character: the rest of Unicode shares their probability evenly."""
        return float(np.log2(CODE_POINTS - self.unseen))


def visible(symbol: str) -> str:
    """A symbol as it is shown in a table or a drawing, where blanks would vanish."""
    return "␣" if symbol == " " else symbol if symbol.isprintable() else repr(symbol)[1:-1]


def _code_points(text: str) -> np.ndarray:
    if not isinstance(text, str):
        raise InputError(f"the text must be one string, not {type(text).__name__}")
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
