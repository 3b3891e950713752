"""Interpolated modified Kneser-Ney, with n = history + 1: count, adjust the counts, discount, prune."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np

from countwise._support.arrays import starts_of
from countwise.errors import InputError
from countwise.lm.alphabet import MAX_TEXT
from countwise.lm.copies import are_original, originals_of
from countwise.lm.model import LanguageModel
from countwise.lm.ngram.counting import count_ngrams
from countwise.lm.ngram.cross_validation import cross_validated
from countwise.lm.ngram.entries import Entries, entries_of
from countwise.lm.ngram.estimation import FALLBACK_DISCOUNTS, adjusted_counts, modified_discounts
from countwise.lm.ngram.grams import selected
from countwise.lm.ngram.interpolation import (
    ARRAYS,
    Counts,
    Order,
    after,
    as_arrays,
    from_arrays,
    interpolated,
    plain_layer,
    tabulated,
)
from countwise.lm.ngram.old_levels import LEVEL, trie_of_levels
from countwise.lm.predictor import check_whole_number
from countwise.lm.words import BOUNDARY, Words
from countwise.model import Learned, State


@dataclass(eq=False, repr=False)
class KneserNey(LanguageModel):
    """The discounts come from the counts of counts, unless it is to `cross_validate` them.

    `prune` gives, from the 1-grams on, the count at or below which an n-gram of words is dropped. Its last
    goes for all longer n-grams too.
    """

    name = "kneser-ney"
    cross_validate: bool = False
    threads: int | None = None
    prune: Sequence[int] | None = field(default=None, kw_only=True)
    orders = Learned[list[Order]]()  # for characters, a second layer has the plain counts
    discounts = Learned[np.ndarray]()  # (history + 1, 3) for each length of history

    def entries(self) -> list[Entries]:
        return entries_of(self.orders) if self.of_words else super().entries()

    def _fit(self, symbols: np.ndarray) -> None:
        limits = self._limits()
        orders, plain = count_ngrams(*self.alphabet.marked(symbols), self.lookback + 1, self.threads)
        counts = adjusted_counts(orders, plain)
        discounts = [modified_discounts(own, as_kenlm=self.of_words) for own in counts]
        if discounts[-1] is FALLBACK_DISCOUNTS:  # a text that is all copies has no n-grams seen once
            once = symbols[are_original(originals_of(symbols, self.alphabet.newline))]
            if len(once) < len(symbols):
                return self._fit(once)
        if self.cross_validate:
            discounts[1:] = cross_validated(symbols, self.alphabet, self.lookback)
        self.discounts = np.array(discounts[1:])

        stays = list(map(np.greater, plain, limits))
        stays[1][[BOUNDARY, -1]] = True
        layers = [list(map(Counts, counts, discounts, stays))]
        if not self.of_words:
            layers.append(plain_layer(plain))
        self.orders = tabulated(orders, layers)
        if self.prune is not None:
            self._drop(stays)

    def _limits(self) -> list[int]:
        """For each length from 0, the greatest count that is pruned. Listed words stay, seen or not."""
        orders = self.lookback + 1
        if self.prune is None:
            return [-1] * (orders + 1)
        if not self.of_words or np.ndim(self.prune) != 1 or len(self.prune) > orders:
            raise InputError(f"prune takes a model of words, and a list of counts for up to {orders} orders")
        limits = [0]
        for limit in self.prune:  # none may fall, for an n-gram needs the shorter ones within it
            check_whole_number(f"the count to prune {len(limits)}-grams at", limit, limits[-1], MAX_TEXT)
            limits.append(limit)
        limits += limits[-1:] * (orders - len(self.prune))
        if self.alphabet.listed:
            limits[1] = -1
        return limits

    def _drop(self, stays: list[np.ndarray]) -> None:
        """The pruned n-grams have no terms. Take them out of the trie too, and number the words anew."""
        self.alphabet = Words.spelled(compress(self.alphabet.labels[1:-1], stays[1][1:]))
        numbers = starts_of(stays[1]).astype(np.min_scalar_type(self.alphabet.unseen))
        left = selected([order.grams for order in self.orders], list(map(np.flatnonzero, stays)))
        for n, grams in enumerate(left):
            self.orders[n] = self.orders[n]._replace(grams=grams._replace(symbols=numbers[grams.symbols]))

    @property
    def _before(self) -> int:
        """Not the start mark of characters, which would predict the training text's own opening."""
        return self.alphabet.before if self.frequencies.size else self.alphabet.size

    def _probabilities(self, symbols: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        marks = [0] if self.of_words else starts_of(lengths)[:-1]  # a sentence's end opens the next
        text = np.insert(symbols.astype(np.int32), marks, self._before)
        return np.delete(interpolated(self.orders, text, self.alphabet.size), marks + np.arange(len(marks)))

    def _distribution(self, recent: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        p = np.full(self.alphabet.size, 1 / self.alphabet.size)
        history = self._recent(np.append(self._before, recent))
        for start in range(len(history), -1, -1):
            p = after(self.orders, history[start:], 0).mixed_with(p)
        return p

    def _plain_trie(self, opener: np.ndarray | None) -> list[Order]:
        return self.orders

    def _arrays(self) -> dict[str, np.ndarray]:
        return _named(self.orders) | {"discounts": self.discounts}

    def _restore(self, arrays: dict[str, np.ndarray]) -> None:
        self.discounts = arrays["discounts"]
        self.orders = from_arrays([arrays[name] for name in _names(self.lookback + 2, ARRAYS)])

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        size = len(arrays["alphabet"]) + 1
        levels = (arrays[name] for name in _names(fields["history"] + 1, LEVEL) if name in arrays)
        trie = trie_of_levels(levels, fields["history"], size, start=size)
        return super().from_version_1(fields, arrays | _named(trie) | {"discounts": np.empty(0)})


def _names(count: int, keys: Sequence[str]) -> list[str]:
    return [f"{n}/{key}" for n in range(count) for key in keys]


def _named(orders: list[Order]) -> dict[str, np.ndarray]:
    return dict(zip(_names(len(orders), ARRAYS), as_arrays(orders), strict=True))
