"""The links of many sentence pairs as one ragged array, between tokens or between stretches of text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Self, overload

import numpy as np

from countwise._support.arrays import positions_in_runs, starts_of
from countwise.errors import InputError

Link = tuple[int, int]
SpanLink = tuple[int, int, int, int, float]

INDEX_BITS = 16
SHOWN_PAIRS = 5


class Runs[Row]:
    """Pair k's links are the rows `pairs[starts[k]:starts[k + 1]]`, each of `width` integers.

    `posteriors`, if the model gives them, holds each row's probability.
    """

    width: ClassVar[int]

    def __init__(self, starts: np.ndarray, pairs: Any, posteriors: np.ndarray | None = None) -> None:
        self.starts = np.asarray(starts, np.int64)
        self.pairs = np.asarray(pairs, np.int32).reshape(-1, self.width)
        self.posteriors = None if posteriors is None else np.asarray(posteriors, np.float32)

    @classmethod
    def concatenate(cls, parts: Iterable[Self]) -> Self:
        parts = list(parts) or [cls(starts_of([]), [], np.zeros(0))]
        posteriors = [part.posteriors for part in parts if part.posteriors is not None]
        return cls(
            starts_of(np.concatenate([part.sizes() for part in parts])),
            np.concatenate([part.pairs for part in parts]),
            np.concatenate(posteriors) if len(posteriors) == len(parts) else None,
        )

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[list[Row]]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> list[Row]: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> list[Row] | Self:
        chosen = range(len(self))[index]
        if isinstance(chosen, int):
            return list(self._tuples(slice(*self.starts[chosen : chosen + 2])))
        return self.take(np.array(chosen, np.int64))

    def sizes(self) -> np.ndarray:
        """The number of links in each pair."""
        return np.diff(self.starts)

    def sentences(self) -> np.ndarray:
        """The number of the pair that each row belongs to."""
        return np.repeat(np.arange(len(self)), self.sizes())

    def take(self, sentences: np.ndarray) -> Self:
        """The links of the given pairs, in that order."""
        sizes = self.sizes()[sentences]
        rows = np.repeat(self.starts[sentences], sizes) + positions_in_runs(sizes)
        return self._rows(starts_of(sizes), rows)

    def where(self, keep: np.ndarray) -> Self:
        """Only the rows marked in `keep`."""
        return self._rows(starts_of(keep)[self.starts], np.flatnonzero(keep))

    def _rows(self, starts: np.ndarray, rows: np.ndarray) -> Self:
        posteriors = None if self.posteriors is None else self.posteriors.take(rows)
        return type(self)(starts, self.pairs.take(rows, axis=0), posteriors)

    def _tuples(self, rows: slice) -> Iterator[Any]:
        return map(tuple, self.pairs[rows].tolist())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self.pairs):,} links in {len(self):,} pairs)"


class Links(Runs[Link]):
    """Links between tokens. A row is (source position, target position), from 0; none is repeated."""

    width = 2
    first_pairs: Sequence[tuple[list[str], list[str]]] = ()  # their words, if known, for display

    @classmethod
    def from_lists(cls, sentences: Iterable[Iterable[Link]]) -> Links:
        """From `[[(0, 0), (1, 2)], [], ...]`. A link given twice counts once."""
        lists = [sorted({(i, j) for i, j in links}) for links in sentences]
        pairs = np.array([link for links in lists for link in links], np.int64)
        if (pairs >> INDEX_BITS).any():
            raise InputError("a link is two token positions, counted from 0; leave null links out")
        return cls(starts_of(list(map(len, lists))), pairs)

    @classmethod
    def from_keys(cls, pair_count: int, keys: np.ndarray, posteriors: np.ndarray | None = None) -> Links:
        """From `link_keys` in any order, less negative ones. A repeated link has its greatest posterior."""
        distinct = np.sort(keys, kind="stable")  # they are mostly in order already
        distinct = distinct[np.diff(distinct, prepend=-1) > 0]
        starts = distinct.searchsorted(np.arange(pair_count + 1) << 2 * INDEX_BITS)
        links = cls(starts, distinct.astype(">u4").view(">u2"))  # the two halves of a key's low bits
        if posteriors is not None:
            links.posteriors = np.zeros(len(distinct), np.float32)
            np.maximum.at(links.posteriors, distinct.searchsorted(keys), posteriors)
        return links

    def above(self, threshold: float) -> Links:
        """Only the links with a higher posterior. Links that have none are all kept."""
        return self if self.posteriors is None else self.where(self.posteriors > threshold)

    def merged(self) -> Links:
        """In order, with each link once, at its greatest posterior."""
        return self.from_keys(len(self), self.keys(), self.posteriors)

    def swapped(self) -> Links:
        """With source and target exchanged."""
        return Links(self.starts, self.pairs[:, ::-1], self.posteriors).merged()

    def lowered(self, base: int) -> Links:
        """With position `base` as 0, and without the links below it."""
        return Links(self.starts, self.pairs - base).where((self.pairs >= base).all(axis=1)) if base else self

    def keys(self) -> np.ndarray:
        return link_keys(self.sentences(), *self.pairs.T)

    def reach(self) -> np.ndarray:
        """(pairs, 2): the tokens that each side must have."""
        reach = np.zeros((len(self), 2), np.int32)
        np.maximum.at(reach, self.sentences(), self.pairs + 1)
        return reach

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Links):
            return NotImplemented
        return len(self) == len(other) and np.array_equal(np.sort(self.keys()), np.sort(other.keys()))

    def pharaoh(self, posteriors: bool = False) -> str:
        """One line a pair: `0-0 1-2`, or with posteriors `0-0:0.998 1-2:0.731`."""
        columns = list(map(_spelled, ("{}-", "{}"), self.pairs.T))
        if posteriors:
            columns.append(_spelled_posteriors(":{:.3f}", self.posteriors))
        return _lines(columns, self.starts, b" ")

    def __repr__(self) -> str:
        lines = self[:SHOWN_PAIRS].pharaoh().splitlines()
        for k, (source, target) in enumerate(self.first_pairs):
            lines[k] = " ".join(f"{source[i]}–{target[j]}" for i, j in self[k])
        lines = [line if len(line) < 86 else line[:82].rpartition(" ")[0] + " ..." for line in lines]
        more = ["..."] if len(self) > SHOWN_PAIRS else []
        return "\n  ".join([super().__repr__(), *lines, *more])


class SpanLinks(Runs[SpanLink]):
    """Links between stretches of text. In a pair's list, each has its probability last.

    A row is (source start, source end, target start, target end) in code points, as for a slice.
    """

    width = 4
    posteriors: np.ndarray

    def json_lines(self) -> str:
        """One JSON list a pair: `[[0, 3, 0, 2, 0.998], [4, 9, 3, 9, 0.731]]`."""
        columns = list(map(_spelled, ("[{}, ", "{}, ", "{}, ", "{}, "), self.pairs.T))
        columns.append(_spelled_posteriors("{:.3f}]", self.posteriors))
        return ("[" + _lines(columns, self.starts, b", ").replace("\n", "]\n["))[:-1]

    def _tuples(self, rows: slice) -> Iterator[Any]:
        return zip(*self.pairs[rows].T.tolist(), self.posteriors[rows].tolist(), strict=True)


def link_keys(sentences: np.ndarray, source: np.ndarray | int, target: np.ndarray) -> np.ndarray:
    """One integer a link, equal only for the same link of the same pair."""
    return (((sentences.astype(np.int64) << INDEX_BITS) + source) << INDEX_BITS) + target


def _spelled(form: str, numbers: np.ndarray, unit: float = 1) -> np.ndarray:
    """So many units, as fixed-width bytes. Each number up to the largest is formatted once."""
    amounts = np.arange(int(numbers.max(initial=0)) + 1) * unit
    return np.array(list(map(form.format, amounts.tolist())), "S").take(numbers)


def _spelled_posteriors(form: str, posteriors: np.ndarray | None) -> np.ndarray:
    if posteriors is None:
        raise InputError("this model gives its links no posteriors")
    return _spelled(form, np.rint(posteriors.clip(0, 1) * 1000).astype(np.int32), unit=0.001)


def _lines(columns: list[np.ndarray], starts: np.ndarray, between: bytes) -> str:
    """A line for each run of rows. Fixed-width records lose their NUL padding: far quicker than a loop."""
    empty = np.diff(starts) == 0
    endings = np.full(starts[-1], between)
    endings[starts[1:][~empty] - 1] = b"\n"
    records = np.rec.fromarrays([*columns, endings])
    padded = np.insert(records.view(f"S{records.itemsize}", np.ndarray), starts[:-1][empty], b"\n")
    return padded.tobytes().translate(None, b"\0").decode()
