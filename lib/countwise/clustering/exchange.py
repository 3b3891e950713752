"""Refining classes by exchange: each word in turn moves to the class that suits it best."""

import numpy as np
from scipy import sparse

from countwise._support.compiled import jit
from countwise.clustering.bigrams import class_table
from countwise.clustering.updates import TIE, Table, context_of, loss, loss_floors, shift, sides_of
from countwise.kernels.merge_deltas import mutual_information
from countwise.progress import progress

TOLERANCE = 2e-4  # stop once a pass adds less than this share of the mutual information


def exchange(
    pairs: sparse.csr_array, labels: np.ndarray, classes: int, words: int, passes: int
) -> list[float]:
    """Improve the first `words` labels in place. Returns I before and after each pass.

    Class number `classes` is the pool of unplaced words: a word may leave it, but not join it.
    """
    table = Table.of(class_table(pairs, labels, classes + 1))
    sides = sides_of(pairs)
    bits = [mutual_information(table.cells[0])]
    for done in progress(range(passes), "Exchanging words"):
        _move_each_word(sides, words, labels, table)
        bits.append(mutual_information(table.cells[0]))
        # The first pass also empties the pool, which may cost information.
        if done and bits[-1] - bits[-2] <= TOLERANCE * bits[-1]:
            break
    return bits


@jit
def _move_each_word(sides: tuple, words: int, labels: np.ndarray, table: Table) -> None:
    pool = table.margins.shape[1] - 1
    for word in range(words):
        context = context_of(sides, word, labels, pool + 1)
        home = labels[word]
        shift(table, context, home, -1)
        if home == pool or table.margins[0, home] or table.margins[1, home]:  # a word that is alone stays
            floors = loss_floors(table, context)
            least = np.inf if home == pool else loss(table, context, home)
            for c in range(pool):
                if floors[c] < least - TIE and c != home:
                    lost = loss(table, context, c)
                    if lost < least - TIE:
                        labels[word] = c
                        least = lost
        shift(table, context, labels[word], 1)
