"""Competitive linking (Melamed 2000): link the best-scoring word pair, remove both words, and repeat.

A word that is taken cannot also win its translation's neighbours, which is how surface statistics go
wrong. The first scores are G2. Each pass links the whole corpus and scores every word pair again, from
the k links that it won out of n chances:

    method A    score = log k / (all links)
    method B    score = log B(k | n, hit) / B(k | n, noise),   B the binomial distribution

`hit` (his lambda+) is how often true translations are linked, and `noise` (lambda-) how often other pairs
are. Both are fitted. docs/classic-aligners.md lists the departures from his paper.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from countwise._support.compiled import jit
from countwise.alignment.classic.batches import Batch, look_up, word_counts
from countwise.alignment.classic.one_way import Decoded, LogRow, OneWayAligner
from countwise.alignment.classic.pair_table import PairTable
from countwise.alignment.classic.pmi import associate, occurrence_numbers
from countwise.errors import InputError
from countwise.kernels.em_counts import add_counts
from countwise.model import State

TIE_BREAK = 1e-9  # the cost of a word's distance from the diagonal
MIXTURE_STEPS = 50


@jit
def compete(scores: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """(columns,): the row that each column of `scores` (l, columns) wins, or l. -inf is never linked.

    Each free column remembers its best score, and looks again only when that score leads the others.
    """
    rows, columns = scores.shape
    choices = np.full(columns, rows)
    hopes = np.full(columns, np.inf)
    taken_in = np.full(rows, -1)
    for pair in range(len(starts) - 1):
        while True:
            j = starts[pair]
            for k in range(starts[pair], starts[pair + 1]):
                if hopes[k] > hopes[j]:
                    j = k
            if hopes[j] == -np.inf:
                break
            best = -np.inf
            row = rows
            for i in range(rows):
                if scores[i, j] > best and taken_in[i] != pair:
                    best = scores[i, j]
                    row = i
            if best == hopes[j]:
                choices[j] = row
                taken_in[row] = pair
                best = -np.inf
            hopes[j] = best
    return choices


def link(table: PairTable, batch: Batch) -> np.ndarray:
    """(columns,): the row that each token is linked to, or l."""
    distances = np.abs(np.arange(batch.length)[:, None] - batch.diagonal)
    return compete(look_up(table, batch)[:-1] - TIE_BREAK * distances, batch.starts)


def log_ratio(links: np.ndarray, chances: np.ndarray, hit: float, noise: float) -> np.ndarray:
    """log B(k | n, hit) / B(k | n, noise)."""
    return links * np.log(hit / noise) + (chances - links) * np.log((1 - hit) / (1 - noise))


def fit_mixture(links: np.ndarray, chances: np.ndarray) -> tuple[float, float, float]:
    """`hit`, `noise` and the share of true pairs, by EM on a mixture of two binomials."""
    keys, weights = np.unique(links.astype(np.int64) << 32 | chances.astype(np.int64), return_counts=True)
    k = keys >> 32
    n = keys & 0xFFFFFFFF
    hit = 0.9
    noise = 0.01
    share = 0.05
    for _ in range(MIXTURE_STEPS):
        true = weights * np.exp(-np.logaddexp(0, np.log(1 / share - 1) - log_ratio(k, n, hit, noise)))
        false = weights - true
        hit = (true @ k + 0.9) / (true @ n + 1)
        noise = (false @ k + 0.01) / (false @ n + 1)
        share = (true.sum() + 1) / (weights.sum() + 2)
    return hit, noise, share


@dataclass(repr=False, eq=False)
class CompetitiveLinking(OneWayAligner):
    """Links are one to one, so there is no direction to choose. `iterations=0` links by G2 alone.

    `decline` says when two free words stay unlinked: "cut-off" if the pair's links look more like noise than
    like hits, "null" if either word scores higher with the null word (Melamed's rule), or "never".
    A link's posterior, and its token's score, is the share of its chances that the word pair won.
    """

    name = "competitive"
    direction = "forward"
    iterations: int = 2
    method: str = "B"
    threads: int | None = None
    decline: str = "cut-off"

    def __post_init__(self) -> None:
        if self.method not in ("A", "B") or self.iterations < 0:
            raise InputError('the method is "A" or "B", and iterations is 0 or more')
        if self.decline not in ("cut-off", "null", "never"):
            raise InputError(f'decline is "cut-off", "null" or "never", not {self.decline!r}')

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        decline = "never" if fields["settings"]["method"] == "A" else "cut-off"
        return super().from_version_1(
            fields | {"settings": fields["settings"] | {"decline": decline}}, arrays
        )

    def _pass_count(self) -> int:
        return self.iterations

    def _train(self, table: PairTable, batches: Iterable[Batch]) -> Iterator[LogRow]:
        associate(table, batches, "g2")
        table.values[table.values < 0] = -np.inf
        table.counts[:] = 0
        for batch in batches:  # a pair with two of e and three of f offers two chances
            source, target = occurrence_numbers(batch)
            add_counts(table.counts, batch.slots, (batch.spread(source) == target).astype(float))
        chances = table.counts.copy()
        real = (table.sources() != table.null) & (chances > 0)
        for iteration in range(self.iterations):
            table.counts[:] = 0
            for batch in batches:
                np.add.at(table.counts, batch.slots[link(table, batch), np.arange(len(batch.target))], 1.0)
            table.counts[~real] = 0
            row = {"iteration": iteration + 1, "links": int(table.counts.sum())}
            yield row | self._rescore(table, batches, chances[real], real)
        keep = table.values > -np.inf
        table.prune(keep)
        table.parameters["won"] = table.counts / np.maximum(chances[keep], 1)

    def _rescore(self, table: PairTable, batches: Iterable[Batch], n: np.ndarray, real: np.ndarray) -> LogRow:
        """New values for the slots of two `real` words, which had `n` chances."""
        k = table.counts[real]
        size = len(n)
        if self.decline == "null":  # each token is a chance for null, which won it if no word did
            tokens = np.concatenate(word_counts(table, batches))
            ends = np.array([table.sources()[real], table.null + table.targets()[real]])
            linked = np.bincount(ends.ravel(), np.tile(k, 2), len(tokens))
            k = np.append(k, tokens - linked)
            n = np.append(n, tokens)
        hit, noise, share = fit_mixture(k, n)
        ratio = log_ratio(k, n, hit, noise)
        with np.errstate(divide="ignore"):
            scores = np.log(k / max(k.sum(), 1)) if self.method == "A" else ratio
        if self.decline == "null":
            scores = np.where(scores[:size] >= scores[size:][ends].max(axis=0), scores[:size], -np.inf)
        elif self.decline == "cut-off":
            scores[ratio <= 0] = -np.inf
        table.values[real] = scores
        return {"hit": float(hit), "noise": float(noise), "share": float(share)}

    def _decode(self, table: PairTable, batch: Batch) -> Decoded:
        choices = link(table, batch)
        columns = np.arange(len(choices))
        posteriors = np.zeros(batch.slots.shape)
        posteriors[choices, columns] = won = table.parameters["won"][batch.slots[choices, columns]]
        return Decoded(choices, posteriors, won)

    def _lexicon_figure(self, table: PairTable) -> tuple[str, np.ndarray]:
        return "score", table.values
