"""Reference links, sure and possible."""

from dataclasses import dataclass

import numpy as np

from countwise.alignment.links import Links


@dataclass(frozen=True, eq=False)
class Gold:
    """`possible` includes the sure links. `numbers` are the file's sentence numbers, unless they count 1, 2, ..."""

    sure: Links
    possible: Links
    numbers: np.ndarray | None = None

    @classmethod
    def from_links(cls, sure: Links, possible: Links | None = None) -> "Gold":
        """Here `possible` need not repeat the sure links."""
        if possible is None:
            return cls(sure, sure)
        return cls(sure, Links.from_lists(a + b for a, b in zip(sure, possible, strict=True)))

    def __len__(self) -> int:
        return len(self.sure)

    def __getitem__(self, pairs: slice) -> "Gold":
        """A run of pairs, to score against the same slice of the links."""
        return Gold(self.sure[pairs], self.possible[pairs])

    def swapped(self) -> "Gold":
        """With source and target exchanged."""
        return Gold(self.sure.swapped(), self.possible.swapped(), self.numbers)

    @property
    def last_line(self) -> int:
        """No line of the links beyond this one can matter to the score."""
        return len(self) if self.numbers is None else max(len(self), int(self.numbers[-1]))

    def __repr__(self) -> str:
        sure, possible = len(self.sure.pairs), len(self.possible.pairs)
        return (
            f"Gold({len(self):,} pairs; {sure:,} sure links and {possible - sure:,} more that are possible)"
        )
