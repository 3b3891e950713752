"""The links of many sentence pairs as one ragged array, between tokens or between stretches of text."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import overload

import numpy as np

from countwise._support.arrays import number_keys, positions_in_runs, starts_of
from countwise.errors import InputError

Link = tuple[int, int]
SpanLink = tuple[int, int, int, int, float]

INDEX_BITS = 16
SHOWN_PAIRS = 5


class Links:
    """Pair k's links are the rows `pairs[starts[k]:starts[k + 1]]`: (source, target), from 0.

    `posteriors`, if the model gives them, holds each row's probability.
    """

    first_pairs: Sequence[tuple[list[str], list[str]]] = ()  # their words, if known, for display

    def __init__(self, starts: np.ndarray, pairs: np.ndarray, posteriors: np.ndarray | None = None) -> None:
        self.starts = np.asarray(starts, np.int64)
        self.pairs = np.asarray(pairs, np.int32).reshape(-1, 2)
        self.posteriors = None if posteriors is None else np.asarray(posteriors, np.float32)

    @classmethod
    def from_lists(cls, sentences: Iterable[Iterable[Link]]) -> Links:
        """From `[[(0, 0), (1, 2)], [], ...]`. A link given twice counts once."""
        lists = [sorted({(i, j) for i, j in links}) for links in sentences]
        pairs = np.array([link for links in lists for link in links], np.int64)
        if pairs.size and not 0 <= pairs.min() <= pairs.max() < 1 << INDEX_BITS:
            raise InputError("a link is two token positions, counted from 0; leave null links out")
        return cls(starts_of([len(links) for links in lists]), pairs)

    @classmethod
    def from_columns(
        cls,
        pair_count: int,
        sentences: np.ndarray,
        source: np.ndarray,
        target: np.ndarray,
        posteriors: np.ndarray | None = None,
    ) -> Links:
        """From one row a link, in any order: the number of its pair, and its two positions."""
        order = np.argsort(_keys(sentences, source, target), kind="stable")
        starts = starts_of(np.bincount(sentences, minlength=pair_count))
        pairs = np.column_stack([source[order], target[order]])
        return cls(starts, pairs, None if posteriors is None else posteriors[order])

    @classmethod
    def concatenate(cls, parts: Iterable[Links]) -> Links:
        parts = list(parts)
        if not parts:
            return cls.from_lists([])
        posteriors = [part.posteriors for part in parts if part.posteriors is not None]
        return cls(
            starts_of(np.concatenate([np.diff(part.starts) for part in parts])),
            np.concatenate([part.pairs for part in parts]),
            np.concatenate(posteriors) if len(posteriors) == len(parts) else None,
        )

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[list[Link]]:
        return (self[k] for k in range(len(self)))

    @overload
    def __getitem__(self, index: int) -> list[Link]: ...
    @overload
    def __getitem__(self, index: slice) -> Links: ...
    def __getitem__(self, index: int | slice) -> list[Link] | Links:
        chosen = range(len(self))[index]
        if isinstance(chosen, int):
            return [(i, j) for i, j in self.pairs[self.starts[chosen] : self.starts[chosen + 1]].tolist()]
        return self.take(np.array(chosen, np.int64))

    def take(self, sentences: np.ndarray) -> Links:
        """The links of the given pairs, in that order."""
        sizes = self.starts[sentences + 1] - self.starts[sentences]
        rows = np.repeat(self.starts[sentences], sizes) + positions_in_runs(sizes)
        return self._rows(starts_of(sizes), rows)

    def where(self, keep: np.ndarray) -> Links:
        """Only the rows marked in `keep`."""
        return self._rows(starts_of(keep)[self.starts], keep)

    def _rows(self, starts: np.ndarray, rows: np.ndarray) -> Links:
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        posteriors = None if self.posteriors is None else self.posteriors.take(rows)
        return Links(starts, self.pairs.take(rows, axis=0), posteriors)

    def above(self, threshold: float) -> Links:
        """Only the links with a higher posterior. Links that have none are all kept."""
        return self if self.posteriors is None else self.where(self.posteriors > threshold)

    def merged(self) -> Links:
        """In order, with each link once, at its greatest posterior."""
        source, target = self.pairs.T
        rows = Links.from_columns(len(self), self.sentences(), source, target, self.posteriors)
        is_first = np.diff(rows.keys(), prepend=-1) != 0
        links = rows.where(is_first)
        if rows.posteriors is not None:
            links.posteriors = np.maximum.reduceat(rows.posteriors, np.flatnonzero(is_first))
        return links

    def swapped(self) -> Links:
        """With source and target exchanged."""
        source, target = self.pairs.T
        return Links.from_columns(len(self), self.sentences(), target, source, self.posteriors)

    def sentences(self) -> np.ndarray:
        """The number of the pair that each row belongs to."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def keys(self) -> np.ndarray:
        """One integer a row, equal only for the same link of the same pair."""
        return _keys(self.sentences(), *self.pairs.T)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Links):
            return NotImplemented
        return len(self) == len(other) and np.array_equal(np.sort(self.keys()), np.sort(other.keys()))

    def pharaoh(self, posteriors: bool = False) -> str:
        """One line a pair: `0-0 1-2`, or with posteriors `0-0:0.998 1-2:0.731`."""
        columns = [_spelled("{}-", self.pairs[:, 0]), _spelled("{}", self.pairs[:, 1])]
        if posteriors:
            if self.posteriors is None:
                raise InputError("this model gives its links no posteriors")
            columns.append(_spelled(":{:.3f}", self.posteriors.clip(0, 1), 1000))
        return _lines(columns, self.starts, b" ")

    def __repr__(self) -> str:
        lines = self[:SHOWN_PAIRS].pharaoh().splitlines()
        for k, (source, target) in enumerate(self.first_pairs):
            lines[k] = " ".join(f"{source[i]}–{target[j]}" for i, j in self[k])
        lines = [line if len(line) < 86 else line[:82].rpartition(" ")[0] + " ..." for line in lines]
        more = ["..."] if len(self) > len(lines) else []
        return "\n  ".join([f"Links({len(self.pairs):,} links in {len(self):,} pairs)", *lines, *more])


class SpanLinks:
    """Links between stretches of text. Pair k's are the rows `offsets[starts[k]:starts[k + 1]]`.

    A row is (source start, source end, target start, target end) in code points, as for a slice.
    """

    def __init__(self, starts: np.ndarray, offsets: np.ndarray, posteriors: np.ndarray) -> None:
        self.starts, self.offsets, self.posteriors = starts, offsets.astype(np.int32), posteriors

    @classmethod
    def concatenate(cls, parts: Iterable[SpanLinks]) -> SpanLinks:
        parts = [cls(starts_of([]), np.zeros((0, 4)), np.zeros(0, np.float32)), *parts]
        columns = zip(*((np.diff(p.starts), p.offsets, p.posteriors) for p in parts), strict=True)
        sizes, offsets, posteriors = map(np.concatenate, columns)
        return cls(starts_of(sizes), offsets, posteriors)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[list[SpanLink]]:
        return (self[k] for k in range(len(self)))

    def __getitem__(self, index: int) -> list[SpanLink]:
        """One pair's links, each with its probability last."""
        k = range(len(self))[operator.index(index)]
        rows = slice(self.starts[k], self.starts[k + 1])
        return list(zip(*self.offsets[rows].T.tolist(), self.posteriors[rows].tolist(), strict=True))

    def json_lines(self) -> str:
        """One JSON list a pair: `[[0, 3, 0, 2, 0.998], [4, 9, 3, 9, 0.731]]`."""
        columns = list(map(_spelled, ("[{}, ", "{}, ", "{}, ", "{}, "), self.offsets.T))
        columns.append(_spelled("{:.3f}]", self.posteriors.clip(0, 1), 1000))
        return ("[" + _lines(columns, self.starts, b", ").replace("\n", "]\n["))[:-1]

    def __repr__(self) -> str:
        return f"SpanLinks({len(self.offsets):,} links in {len(self):,} pairs)"


def _keys(sentences: np.ndarray, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    return (((sentences.astype(np.int64) << INDEX_BITS) + source) << INDEX_BITS) + target


def _spelled(form: str, values: np.ndarray, steps: int = 1) -> np.ndarray:
    """The values, rounded to 1 / `steps`, as fixed-width bytes. Each distinct one is formatted once."""
    distinct, places = number_keys(values if steps == 1 else np.rint(values * steps).astype(np.int32))
    numbers = distinct if steps == 1 else distinct / steps
    return np.array(list(map(form.format, numbers.tolist())), "S").take(places)


def _lines(columns: list[np.ndarray], starts: np.ndarray, between: bytes) -> str:
    """A line for each run of rows. Fixed-width records lose their NUL padding: far quicker than a loop."""
    empty = np.diff(starts) == 0
    endings = np.full(starts[-1], between)
    endings[starts[1:][~empty] - 1] = b"\n"
    records = np.rec.fromarrays([*columns, endings])
    padded = records.view(f"S{records.itemsize}", np.ndarray)
    if empty.any():
        padded = np.insert(padded, starts[:-1][empty], b"\n")
    return padded.tobytes().translate(None, b"\0").decode()
