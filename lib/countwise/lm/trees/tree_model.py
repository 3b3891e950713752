"""What single trees and forests share: the mean of smoothed trees, its explanation and its arrays."""

import logging
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from countwise._support.arrays import positions_in_runs, starts_of
from countwise._support.threads import ordered_map
from countwise.errors import InputError
from countwise.lm.copies import are_original, originals_of
from countwise.lm.model import LanguageModel
from countwise.lm.ngram.counting import count_ngrams
from countwise.lm.ngram.interpolation import Order, after, plain_layer, tabulated
from countwise.lm.predictor import check_whole_number
from countwise.lm.texts import Text
from countwise.lm.trees.events import Events, events_of
from countwise.lm.trees.explanation import Explanation, Step, steps_along, tally
from countwise.lm.trees.pooling import Pooling
from countwise.lm.trees.prediction import Terms, predict, terms_of
from countwise.lm.trees.smoothing import Steps, fit_weights, fixed_weights
from countwise.lm.trees.storage import by_tree, packed_trees, unpacked_tree
from countwise.lm.trees.tree import CountedTree
from countwise.lm.trees.version_2 import Recurrences
from countwise.model import Learned, State
from countwise.progress import progress

MAX_HELD_OUT = 10_000  # places enough for the smoothing weights


@dataclass(eq=False, repr=False)
class TreeModel(LanguageModel):
    """The smoothing is fitted on held-out text, unless a `discount` asks for its simple form."""

    discount: float | None = field(default=None, kw_only=True)
    members = Learned[list[CountedTree]]()
    weights = Learned[np.ndarray]()
    recurrences = Learned[Recurrences]()
    counts = Learned[np.ndarray]()  # (alphabet.size,) c(y), pasted copies aside
    pooling = Learned[Pooling]()
    _plain = Learned[dict[tuple[int, int], list[Order]]]()
    _terms = Learned[dict[tuple[CountedTree, bytes], Terms]]()  # both are worked out when first needed
    threads_within_a_piece = True

    def summary(self) -> str:
        spread = f" in {len(self.members)} trees" if len(self.members) > 1 else ""
        return f"{self.leaves:,} leaves{spread}, {super().summary()}"

    @property
    def leaves(self) -> int:
        return sum(member.tree.leaves for member in self.members)

    def explain(self, text: Text, tree: int = 0) -> Explanation:
        """The questions that one tree asks about the end of the text, and what it then predicts."""
        recent = self._recent(self.alphabet.unfinished(text))
        check_whole_number("tree", tree, 0, len(self.members) - 1)
        member = self.members[tree]
        known = self.pooling.alphabet
        endings = self._each_ending(recent)
        path = member.paths(member.tree.route(endings.text, endings.at[:1]).leaves, endings.symbols)
        history = [known.labels[symbol] for symbol in endings.text] if self.of_words else list(str(text))
        steps = steps_along(path.nodes, member, known, history)
        if 0 < len(recent) < self.lookback and self._counts_openings:
            symbols, kept, _, _ = after(self._plain_trie(recent[:1]), recent, -1)
            if len(symbols):
                counts = np.bincount(symbols, kept + 1, known.size)
                steps.append(Step(-1, len(recent), str(text), [str(text)], *tally(counts, known)))
        return Explanation(steps, self.alphabet.ranked(self._opened(recent, self._next([member], recent))))

    def _fit(self, symbols: np.ndarray) -> None:
        if self.discount is not None and not 0 < self.discount < 1:
            raise InputError(f"discount must lie between 0 and 1, not {self.discount!r}")
        originals = originals_of(symbols, self.alphabet.newline)
        self._begin(
            np.bincount(symbols[are_original(originals)], minlength=self.alphabet.size), Recurrences()
        )
        if self.pooling.pooled:
            note = "rare words share one symbol in the trees, and divide its probability by their counts"
            logging.getLogger(__name__).info(f"{self.pooling.pooled:,} {note}")
        self._fit_trees(self._events(symbols, self.alphabet.lengths(symbols)), originals)

    def _begin(self, counts: np.ndarray, recurrences: Recurrences) -> None:
        self.counts = counts
        self.recurrences = recurrences
        self.pooling = Pooling.of(self.alphabet, counts)
        self._plain = {}
        self._terms = {}

    @abstractmethod
    def _fit_trees(self, events: Events, originals: np.ndarray) -> None:
        """Set `members` and `weights`, from an event for each symbol and the `originals_of` the symbols."""

    @property
    def _size(self) -> int:
        return self.pooling.alphabet.size

    def _events(self, symbols: np.ndarray, lengths: np.ndarray) -> Events:
        pad = self.pooling.alphabet.before
        return events_of(self.pooling.symbols[symbols], lengths, self.lookback, self._size, pad)

    def _merged(self, events: Events) -> Events:
        """Leave out the first characters, whose histories may be padding, unless the text is tiny."""
        first = 0 if self.of_words else min(self.lookback, len(events.at) // 2)
        return events.part(slice(first, None)).merged()

    def _to_hold_out(self, events: Events, originals: np.ndarray) -> np.ndarray:
        """The original places, from which blocks are cut. Sentences are shuffled, for they may be sorted."""
        places = np.flatnonzero(are_original(originals))
        if not self.of_words:
            return places
        sentence = starts_of(events.symbols == self.alphabet.newline)[places]
        rank = np.random.default_rng(0).permutation(sentence[-1] + 1)
        return places[np.argsort(rank[sentence], kind="stable")]

    def _fit_weights(self, folds: Sequence[Sequence[Steps]]) -> np.ndarray:
        threads = self._threads if len(folds) > 1 else 1
        return fixed_weights(self.discount) if self.discount else fit_weights(folds, self._size, threads)

    def _probabilities(self, symbols: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        p = self._mean(self.members, self._events(symbols, lengths), positions_in_runs(lengths))
        return p * self.pooling.shares[symbols]

    def _distribution(self, recent: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        """Drawing from a tree chosen at random is drawing from the mean, at the cost of one tree."""
        return self._next([self.members[rng.integers(len(self.members))]] if rng else self.members, recent)

    def _next(self, members: list[CountedTree], recent: np.ndarray) -> np.ndarray:
        known = np.full(self._size, len(recent))
        p = self._mean(members, self._each_ending(recent), known)
        return p[self.pooling.symbols] * self.pooling.shares

    def _plain_trie(self, opener: np.ndarray | None) -> list[Order]:
        """Counted when it is first needed. The last symbol opens nothing, for it is the padding."""
        first = 0 if opener is None else int(opener.sum())
        span = first, min(self._size if opener is None else first + 1, self._size - 1)
        if span not in self._plain:
            text = self.members[0].text[self.lookback - 1 :]
            orders, counts = count_ngrams(text, self._size, self.lookback, self._threads, slice(*span))
            self._plain[span] = tabulated(orders, [plain_layer(counts)])
        return self._plain[span]

    def _mean(self, members: list[CountedTree], events: Events, known: np.ndarray) -> np.ndarray:
        """`known` counts the symbols before each event. For words the padding, the start, is known too."""
        known = known + self.of_words * self.lookback

        def one(member: CountedTree) -> np.ndarray:
            key = member, self.weights.tobytes()
            if key not in self._terms:
                self._terms[key] = terms_of(member, self.weights, self.lookback)
            return predict(member, self._terms[key], events, known)

        each = ordered_map(one, members, self._threads if len(members) > 1 else 1)
        mean = sum(progress(each, "scoring", len(members)), np.zeros(1)) / len(members)
        return self.recurrences.mixed_into(mean, events, -1 if self.of_words else self.alphabet.newline)

    def _each_ending(self, recent: np.ndarray) -> Events:
        """One history with every next symbol."""
        events = self._events(recent, np.array([len(recent)]))
        at = np.full(self._size, len(events.text), np.int32)
        return events._replace(at=at, counts=np.ones_like(at), symbols=np.arange(self._size, dtype=np.uint16))

    def _arrays(self) -> dict[str, np.ndarray]:
        text = self.members[0].text.astype(np.min_scalar_type(self._size - 1))
        arrays = {"weights": self.weights, "text": text, "counts": self.counts, **self.recurrences._asdict()}
        return arrays | packed_trees([vars(member.tree) | vars(member) for member in self.members])

    def _restore(self, arrays: dict[str, np.ndarray]) -> None:
        self.weights = arrays["weights"]
        self._begin(arrays["counts"], Recurrences._make(arrays[key] for key in Recurrences._fields))
        unpack = partial(unpacked_tree, text=arrays["text"].astype(np.uint16), size=self._size)
        self.members = list(ordered_map(unpack, by_tree(arrays)))

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        lacking = dict.fromkeys(["counts", *Recurrences._fields], np.empty(0, int))
        return super().from_version_1(fields, arrays | lacking | packed_trees(by_tree(arrays)))

    @classmethod
    def from_version_2(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        counts = arrays["counts"]
        pooled_singly = {"counts": np.where(counts > 1, counts, 0)}  # those trees pooled the words seen once
        return super().from_version_2(fields, arrays | pooled_singly)
