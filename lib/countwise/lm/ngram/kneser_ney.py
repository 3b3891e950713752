"""The n-gram baseline: interpolated modified Kneser-Ney, with n = history + 1. `ngrams` has the formula."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

import countwise.lm.ngram.trie as trie
from countwise._support.arrays import starts_of
from countwise.errors import InputError
from countwise.io.outputs import write_text
from countwise.io.text import FilePath
from countwise.lm.model import LanguageModel
from countwise.lm.ngram.arpa import arpa_text
from countwise.lm.ngram.cross_validation import cross_validated
from countwise.lm.ngram.levels import FALLBACK_DISCOUNTS, modified_discounts
from countwise.lm.ngram.trie import Grams, Layer, Order
from countwise.lm.ngram.version_1 import trie_of_levels
from countwise.lm.repeats import one_copy
from countwise.model import Learned, State

ARRAYS = (*Grams._fields, "rows", "table")


@dataclass(eq=False, repr=False)
class KneserNey(LanguageModel):
    """The discounts come from the counts of counts, unless it is to `cross_validate` them."""

    name = "kneser-ney"
    cross_validate: bool = False
    threads: int | None = None
    orders = Learned[list[Order]]()  # for characters, a second layer has the plain counts
    discounts = Learned[np.ndarray]()  # (history + 1, 3) for each length of history

    def export(self, path: FilePath) -> None:
        """Write a model of words as an ARPA file."""
        if not self.of_words:
            cause = "an ARPA file holds sentences of words, and this model is of characters"
            raise InputError(f"{cause}; train one with --words, on spaced characters if need be")
        write_text(path, arpa_text(self.orders, self.alphabet.labels, self.threads))

    def _fit(self, symbols: np.ndarray) -> None:
        start, stop = (self.alphabet.newline,) * 2 if self.of_words else (self.alphabet.size, -1)
        size = max(self.alphabet.size, start + 1)  # characters have a start mark of their own
        text = np.concatenate([[start], symbols], dtype=np.min_scalar_type(size - 1), casting="unsafe")
        orders, plain = zip(
            *trie.count_ngrams(text, size, self.lookback + 1, stop, self.threads), strict=True
        )
        counts = _context_counts(orders, plain, start, self.threads)
        discounts = [modified_discounts(own, as_kenlm=self.of_words) for own in counts]
        if self.of_words and discounts[-1] is FALLBACK_DISCOUNTS:  # as when the text is all copies
            once = one_copy(symbols, self.alphabet.lengths(symbols))
            if len(once) < len(symbols):
                return self._fit(once)
        if self.cross_validate:
            discounts[1:] = cross_validated(symbols, self.alphabet, self.lookback)
        layers = [Layer(counts, discounts)] + [Layer.plain(plain)] * (not self.of_words)
        self.orders, self.discounts = trie.tabulated(orders, layers, self.threads), np.array(discounts[1:])

    @property
    def _start(self) -> int:
        """Not the start mark of characters, which would predict the training text's own opening."""
        return self.alphabet.before if self.frequencies.size else self.alphabet.size

    def _probabilities(self, symbols: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        marks = [0] if self.of_words else starts_of(lengths)[:-1]  # a sentence's end opens the next
        text = np.insert(symbols.astype(np.int32), marks, self._start)
        p = np.empty(len(text))
        for start in range(0, len(text), trie.BATCH):
            first, stop = max(start - self.lookback, 0), start + trie.BATCH
            with_history = trie.interpolated(self.orders, text[first:stop], 1 / self.alphabet.size)
            p[start:stop] = with_history[start - first :]
        return np.delete(p, marks + np.arange(len(marks)))

    def _distribution(self, recent: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        p, text = np.full(self.alphabet.size + 1, 1 / self.alphabet.size), np.append(self._start, recent)
        for length in range(min(len(text), self.lookback) + 1):
            symbols, kept, taken, total = trie.after(self.orders, text[len(text) - length :], 0)
            if not len(symbols):
                break
            p *= taken
            p[symbols] += kept
            p /= total
        return p[:-1]

    def _plain_trie(self, opener: np.ndarray | None) -> list[Order]:
        return self.orders

    def _arrays(self) -> dict[str, np.ndarray]:
        return _named(self.orders) | {"discounts": self.discounts}

    def _restore(self, arrays: dict[str, np.ndarray]) -> None:
        self.discounts = arrays["discounts"]
        self.orders = []
        for n in range(self.lookback + 2):
            *grams, rows, table = (arrays[f"{n}/{key}"] for key in ARRAYS)
            self.orders.append(Order(Grams(*grams), rows, table))

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        orders = trie_of_levels(arrays, fields["history"], len(arrays["alphabet"]) + 1)
        return super().from_version_1(
            fields, _named(orders) | {"alphabet": arrays["alphabet"], "discounts": np.empty(0)}
        )


def _named(orders: list[Order]) -> dict[str, np.ndarray]:
    flat = (zip(ARRAYS, (*grams, *terms), strict=True) for grams, *terms in orders)
    return {f"{n}/{key}": array for n, named in enumerate(flat) for key, array in named}


def _context_counts(
    orders: Sequence[Grams], plain: Sequence[np.ndarray], start: int, threads: int | None
) -> list[np.ndarray]:
    """Below the longest, an n-gram counts the different symbols before it. Nothing comes before the start."""
    counts, opening = [], slice(start, start + 1)
    for n, shortened in enumerate(trie.suffixes(orders, threads)):
        own = np.zeros(len(plain[n]), np.int32)
        np.add.at(own, shortened, np.int32(1))
        if n > 1:
            opening = orders[n].extending(opening.start, opening.stop)
            own[opening] = plain[n][opening]
        counts.append(own)
    return [*counts, plain[-1]]
