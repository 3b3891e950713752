"""The handout's baseline: link token k to token k, as far as the shorter side goes."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from countwise._support.arrays import positions_in_runs, starts_of
from countwise.alignment.aligner import Aligner
from countwise.alignment.corpus.pairs import Corpus, Pairs
from countwise.alignment.links import Links
from countwise.model import State


class Diagonal(Aligner):
    """Looks at no word, so it has nothing to learn."""

    name = "diagonal"

    def __init__(self) -> None:
        self.training_log = []

    def fit(self, corpus: Corpus | Pairs) -> Self:
        return self

    def align_blocks(self, corpus: Corpus) -> Iterator[Links]:
        for block in corpus.blocks():
            sizes = np.minimum(*block.lengths())
            yield Links(starts_of(sizes), positions_in_runs(sizes).repeat(2))

    def summary(self) -> str:
        return "nothing to learn"

    def state(self) -> State:
        return {}, {}

    @classmethod
    def from_state(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        return cls()
