"""Reference links, sure and possible."""

from dataclasses import dataclass
from itertools import count, repeat
from typing import NamedTuple, overload

import numpy as np

from countwise.alignment.links import Link, Links
from countwise.errors import InputError


class GoldPair(NamedTuple):
    sure: list[Link]
    possible: list[Link]


@dataclass(frozen=True, eq=False)
class Gold:
    """`possible` includes the sure links. `numbers` are the file's sentence numbers, if they have gaps."""

    sure: Links
    possible: Links
    numbers: np.ndarray | None = None

    @classmethod
    def from_links(cls, sure: Links, possible: Links | None = None) -> Gold:
        """Here `possible` need not repeat the sure links."""
        if possible is None:
            return cls(sure, sure)
        return cls(sure, Links.from_lists(a + b for a, b in zip(sure, possible, strict=True)))

    def __len__(self) -> int:
        return len(self.sure)

    @overload
    def __getitem__(self, index: int) -> GoldPair: ...
    @overload
    def __getitem__(self, index: slice) -> Gold: ...
    def __getitem__(self, index: int | slice) -> GoldPair | Gold:
        """One pair's links, or a run of pairs to score against the same slice of the proposed links."""
        if isinstance(index, slice):
            return Gold(self.sure[index], self.possible[index])
        return GoldPair(self.sure[index], self.possible[index])

    def swapped(self) -> Gold:
        """With source and target exchanged."""
        return Gold(self.sure.swapped(), self.possible.swapped(), self.numbers)

    def trimmed(self) -> Gold:
        """Without the pairs at the end that have no links, which may be mere blank lines."""
        return self[: int(np.searchsorted(self.possible.starts, len(self.possible.pairs)))]

    def may_select(self, line_count: int) -> bool:
        """Whether `numbers` can be line numbers that pick some of so many lines."""
        return len(self) < self.last_line <= line_count

    def select(self, links: Links) -> Links:
        """The links on the lines, counted from 1, that `numbers` name."""
        if not self.may_select(len(links)):
            raise InputError(f"the gold's sentence numbers do not pick lines from 1 to {len(links):,}")
        return links.take(self.pair_numbers() - 1)

    def pair_numbers(self) -> np.ndarray:
        return np.arange(len(self)) + 1 if self.numbers is None else self.numbers

    def numbered(self, wanted: np.ndarray) -> Links:
        """The possible links of the pairs with these numbers; a pair that is not here has none."""
        places = dict(zip(self.pair_numbers().tolist(), count()))
        with_blank = Links.concatenate([self.possible, Links.from_lists([[]])])
        return with_blank.take(np.fromiter(map(places.get, wanted.tolist(), repeat(len(self))), np.int64))

    @property
    def last_line(self) -> int:
        """No line of the links beyond this one can matter to the score."""
        return self.pair_numbers().max(initial=0)

    def __repr__(self) -> str:
        sure = len(self.sure.pairs)
        more = len(self.possible.pairs) - sure
        return f"Gold({len(self):,} pairs; {sure:,} sure links and {more:,} more that are possible)"
