"""For exercises 3 and 4: the Hansards, Model 2's buckets, and choosing links."""

from functools import cache
from typing import NamedTuple

import numpy as np

from countwise import datasets
from countwise.alignment import read_gold

type Pair = tuple[list[str], list[str]]
type Links = set[tuple[int, int]]
type Table = dict[str, dict[str, float]]  # [English word][French word]

NULL = "<null>"

# The least distance from the diagonal in each bucket, on either side of it.
NEAREST = np.array([0, 1, 2, 3, 4, 5, 6, 8, 11, 16, 24])
STARTING_WEIGHTS = 1 / (1 + np.concatenate([NEAREST[:0:-1], NEAREST]))


class Hansards(NamedTuple):
    pairs: list[Pair]  # to learn from: the test, trial and training pairs, each once
    test: list[Pair]
    sure: list[Links]
    possible: list[Links]  # the sure links too


def hansards(training_pairs: int, longest: int | None = None) -> Hansards:
    """A training pair is left out if it has a sentence of more than `longest` words."""
    gold = read_gold(datasets.path("hansards/test/test.wa.nonullalign"))
    annotated = set(datasets.hansards(0))
    lines = datasets.hansards(training_pairs)
    words = {line: (line[0].split(), line[1].split()) for line in lines}
    pairs = [
        pair
        for line, pair in words.items()
        if all(pair) and (longest is None or line in annotated or max(map(len, pair)) <= longest)
    ]
    test = [words[line] for line in lines[: len(gold)]]
    return Hansards(pairs, test, list(map(set, gold.sure)), list(map(set, gold.possible)))


def uniform_table(pairs: list[Pair], probability: float) -> Table:
    """This probability for every two words that meet. Null meets every French word."""
    table: Table = {}
    for english, french in pairs:
        for e in [*english, NULL]:
            table.setdefault(e, {}).update(dict.fromkeys(french, probability))
    return table


def displacements(rows: int, columns: int) -> np.ndarray:
    """[i, j] is by how many English words the link (i, j) misses the diagonal."""
    diagonal = (2 * np.arange(columns) + 1) * rows // (2 * columns)
    return np.arange(rows)[:, None] - diagonal


@cache
def buckets_of(rows: int, columns: int) -> np.ndarray:
    """Each link's bucket, from 0 to 20. The diagonal's is 10."""
    shifts = displacements(rows, columns)
    steps = np.searchsorted(NEAREST, abs(shifts), side="right") - 1
    return len(NEAREST) - 1 + np.sign(shifts) * steps


def best_links(scores: np.ndarray, null: np.ndarray | float = -np.inf) -> Links:
    """Link each French word to its best row, unless null beats that. A tie goes towards the diagonal."""
    best = scores.max(axis=0)
    tied = np.isclose(scores, best, rtol=1e-9, atol=0)
    rows = np.where(tied, abs(displacements(*scores.shape)), np.inf).argmin(axis=0)
    return {(int(rows[j]), int(j)) for j in np.flatnonzero(best >= null)}
