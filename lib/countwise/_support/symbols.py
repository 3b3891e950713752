"""Words, characters and feature names as small integers."""

import unicodedata
from collections.abc import Iterable
from itertools import repeat

import numpy as np

WORTH_A_TABLE = 256  # characters; a shorter string is quicker to look up one by one


class Numbering(dict[str, int]):
    """Numbers symbols 0, 1, ... in order of first appearance; `list(numbering)` spells them."""

    def __init__(self, symbols: Iterable[str] = ()) -> None:
        super().__init__((symbol, number) for number, symbol in enumerate(dict.fromkeys(symbols)))

    def __missing__(self, symbol: str) -> int:
        number = self[symbol] = len(self)
        return number

    def add(self, symbols: Iterable[str]) -> np.ndarray:
        """Each symbol's number; new symbols get new ones. A string's characters are added in sorted order."""
        if isinstance(symbols, str):
            points = code_points(symbols)
            table = np.bincount(points).astype(np.int32)
            table[np.flatnonzero(table)] = self.add(map(chr, np.flatnonzero(table)))
            return table[points]
        return np.fromiter(map(self.__getitem__, symbols), np.int32)

    def look_up(self, symbols: Iterable[str], unknown: int) -> np.ndarray:
        """Each symbol's number, or `unknown` if it has none."""
        if isinstance(symbols, str) and len(symbols) > WORTH_A_TABLE:
            present = Numbering()
            places = present.add(symbols)
            return self.look_up(present, unknown)[places]
        return np.fromiter(map(self.get, symbols, repeat(unknown)), np.int32)


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def fold(word: str) -> str:
    """One spelling for a word, whatever its letter case and however its accents were typed."""
    return unicodedata.normalize("NFC", word.lower())
