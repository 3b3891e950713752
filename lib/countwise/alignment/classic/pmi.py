"""Alignment by surface statistics: each target word picks the source word most associated with it.

Of N sentence pairs, c(e) hold the source word e, c(f) the target word f, and c(e, f) both. One pass of
counting is all the training there is.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from countwise._support.arrays import positions_in_runs
from countwise.alignment.classic.batches import Batch, best_rows, look_up
from countwise.alignment.classic.one_way import Decoded, LogRow, OneWayAligner
from countwise.alignment.classic.pair_table import PairTable
from countwise.errors import InputError
from countwise.kernels.em_counts import add_counts


def pmi(both: np.ndarray, source: np.ndarray, target: np.ndarray, pairs: float) -> np.ndarray:
    """log P(e, f) / (P(e) P(f)), from c(e, f), c(e), c(f) and N."""
    return np.log(both * pairs / (source * target))


def dice(both: np.ndarray, source: np.ndarray, target: np.ndarray, pairs: float) -> np.ndarray:
    """2 c(e, f) / (c(e) + c(f))."""
    return 2 * both / (source + target)


def g2(both: np.ndarray, source: np.ndarray, target: np.ndarray, pairs: float) -> np.ndarray:
    """Log-likelihood ratio 2 sum O log(O / E) of the 2 x 2 table, negated if e and f avoid each other."""

    def total(*counts: np.ndarray | float) -> np.ndarray | float:
        return sum(k * np.log(np.maximum(k, 1)) for k in counts)

    cells = total(both, source - both, target - both, pairs - source - target + both, pairs)
    margins = total(source, pairs - source, target, pairs - target)
    return 2 * np.abs(cells - margins) * np.sign(both * pairs - source * target)


STATISTICS = {"pmi": pmi, "dice": dice, "g2": g2}


def occurrence_numbers(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """How often each token's word came earlier in its sentence: (l + 1, pairs) and (columns,)."""
    pair = np.arange(batch.source.shape[1]) << 32
    source = _earlier_equals((pair + batch.source).ravel()).reshape(batch.source.shape)
    return source, _earlier_equals(batch.spread(pair) + batch.target)


def _earlier_equals(keys: np.ndarray) -> np.ndarray:
    order = np.argsort(keys, kind="stable")
    numbers = np.empty(len(keys), np.int16)
    numbers[order] = positions_in_runs(np.unique_counts(keys).counts)
    return numbers


def associate(table: PairTable, batches: Iterable[Batch], statistic: str) -> None:
    """Set the table's counts to c(e, f) and its values to the statistic. Null and unseen pairs get -inf."""
    table.start(-np.inf)
    source_counts = np.zeros(table.null + 1)
    target_counts = np.zeros(len(table.target_words))
    for batch in batches:
        first_source, first_target = (numbers == 0 for numbers in occurrence_numbers(batch))
        add_counts(table.counts, batch.slots, (batch.spread(first_source) & first_target).astype(float))
        np.add.at(source_counts, batch.source[first_source], 1.0)
        np.add.at(target_counts, batch.target[first_target], 1.0)
    source = table.sources()[1:]
    target = table.targets()[1:]
    pairs = source_counts[table.null]  # null is in every pair
    values = STATISTICS[statistic](table.counts[1:], source_counts[source], target_counts[target], pairs)
    table.values[1:] = np.where(source == table.null, -np.inf, values)


@dataclass(repr=False, eq=False)
class PMI(OneWayAligner):
    """`statistic` is "pmi", "dice" or "g2". A word that met none of the source words stays unlinked.

    These are not probability models: a link's posterior is the share of the directions that chose it, and
    a token's score is its link's statistic.
    """

    name = "pmi"
    direction: str = "grow-diag-final-and"
    statistic: str = "pmi"
    threads: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.statistic not in STATISTICS:
            raise InputError(f"no statistic is called {self.statistic!r}; there are {', '.join(STATISTICS)}")

    def _train(self, table: PairTable, batches: Iterable[Batch]) -> Iterator[LogRow]:
        associate(table, batches, self.statistic)
        yield {"word_pairs": int(np.isfinite(table.values).sum())}

    def _decode(self, table: PairTable, batch: Batch) -> Decoded:
        values = look_up(table, batch)
        best = values.max(axis=0)
        choices = np.where(best > -np.inf, best_rows(values, batch), batch.length)
        chosen = np.arange(batch.length + 1)[:, None] == choices
        return Decoded(choices, chosen, np.where(best > -np.inf, best, 0))

    def _lexicon_figure(self, table: PairTable) -> tuple[str, np.ndarray]:
        return self.statistic, table.values
