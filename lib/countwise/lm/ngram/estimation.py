"""Modified Kneser-Ney's counts and discounts. `interpolation` has the formula that uses them."""

from collections.abc import Sequence

import numpy as np

from countwise.lm.ngram.counting import count_ngrams
from countwise.lm.ngram.grams import Grams, selected, suffixes
from countwise.lm.ngram.interpolation import Counts, Order, tabulated

FALLBACK_DISCOUNTS = np.array([0.5, 1.0, 1.5])


def modified_discounts(counts: np.ndarray, as_kenlm: bool = False) -> np.ndarray:
    """D(1..3), with D(c) = c - (c + 1) Y n_{c+1} / n_c and Y = n_1 / (n_1 + 2 n_2); n_c counts equal c.

    Without an n_4, D(3) would leave a count of 3 nothing. KenLM allows that.
    """
    n = np.array([np.count_nonzero(counts == c) for c in range(1, 5)])
    if not n[: 3 if as_kenlm else 4].all():
        return FALLBACK_DISCOUNTS
    c = np.arange(1, 4)
    discounts = c - (c + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:-1]
    return discounts if (discounts > 0).all() else FALLBACK_DISCOUNTS


def adjusted_counts(orders: Sequence[Grams], plain: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Below the longest, an n-gram g counts the different symbols x that have come before it:

        adjusted(g) = c(g) - sum over x of (c(x g) - 1)

    Only the n-grams that are repeated add to that sum, and they are few. An n-gram that opens a sentence
    has nothing before it, and so keeps its plain count.
    """
    repeated = [np.flatnonzero(counts > (1 if n > 1 else -1)) for n, counts in enumerate(plain)]
    adjusted = [*map(np.copy, plain[:-1]), plain[-1]]
    for n, suffix in enumerate(suffixes(selected(orders, repeated))):
        np.subtract.at(adjusted[n], repeated[n][suffix], plain[n + 1][repeated[n + 1]] - 1)
    return adjusted


def fit_sentences(text: np.ndarray, size: int, history: int) -> list[Order]:
    """The model of sentences laid end to end. One symbol, the text's first, opens and closes each."""
    orders, plain = count_ngrams(text, size, history + 1, 1)
    layer = [Counts.of(own, modified_discounts(own)) for own in adjusted_counts(orders, plain)]
    return tabulated(orders, [layer])
