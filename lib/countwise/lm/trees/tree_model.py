"""What single trees and forests share: the mean of smoothed trees, its explanation and its arrays."""

import logging
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from countwise._support.arrays import positions_in_runs
from countwise._support.threads import ordered_map
from countwise.errors import InputError
from countwise.lm.model import LanguageModel, check_whole_number
from countwise.lm.ngram.counting import count_ngrams
from countwise.lm.ngram.interpolation import Order, after, plain_layer, tabulated
from countwise.lm.ngram.levels import Level
from countwise.lm.repeats import find_repeats, one_copy
from countwise.lm.texts import Text
from countwise.lm.trees.events import Events, count_events, events_at, padded
from countwise.lm.trees.explanation import Explanation, Step, steps_along, tally
from countwise.lm.trees.pooling import Pooling
from countwise.lm.trees.prediction import Queries, SmoothedTree, in_order
from countwise.lm.trees.recurrence import count_recurrences, with_recurrences
from countwise.lm.trees.smoothing import Steps, fit_weights, fixed_weights
from countwise.lm.trees.storage import packed_tree, unpacked_tree
from countwise.lm.trees.tree import CHUNK, CountedTree
from countwise.model import Learned, State
from countwise.progress import progress

MAX_HELD_OUT = 10_000  # places enough for the smoothing weights


@dataclass(eq=False, repr=False)
class TreeModel(LanguageModel):
    """The smoothing is fitted on held-out text, unless a `discount` asks for its simple form."""

    discount: float | None = field(default=None, kw_only=True)
    members = Learned[list[CountedTree]]()
    weights = Learned[np.ndarray]()
    recurrences = Learned[Level]()
    counts = Learned[np.ndarray]()  # (alphabet.size,) c(y), repeats aside
    pooling = Learned[Pooling]()
    _plain = Learned[dict[tuple[int, int], list[Order]]]()
    threads_within_a_piece = True

    def summary(self) -> str:
        spread = f" in {len(self.members)} trees" if len(self.members) > 1 else ""
        pooled = f", of which {self.pooling.pooled:,} rare ones are pooled" if self.pooling.pooled else ""
        return f"{self.leaves:,} leaves{spread}, {super().summary()}{pooled}"

    @property
    def leaves(self) -> int:
        return sum(member.tree.leaves for member in self.members)

    def explain(self, text: Text, tree: int = 0) -> Explanation:
        """The questions that one tree asks about the end of the text, and what it then predicts."""
        recent = self._recent(self.alphabet.unfinished(text))
        check_whole_number("tree", tree, 0, len(self.members) - 1)
        member, endings, known = self.members[tree], self._each_ending(recent), self.pooling.alphabet
        leaf = member.tree.route(endings.text, endings.at[:1])[0]
        history = (
            [known.labels[symbol] for symbol in endings.text[-self.lookback :]] if self.of_words else text
        )
        steps = steps_along(member.paths(leaf, endings.symbols).nodes, member, known, list(map(str, history)))
        if 0 < len(recent) < self.lookback and self._counts_openings:
            symbols, kept, _, _ = after(self._plain_trie(recent[:1]), recent, -1)
            if len(symbols):
                counts = np.bincount(symbols, kept + 1, known.size)
                steps.append(Step(-1, len(recent), str(text), [str(text)], *tally(counts, known)))
        return Explanation(steps, self.alphabet.ranked(self._opened(recent, self._next([member], recent))))

    def _fit(self, symbols: np.ndarray) -> None:
        if self.discount is not None and not 0 < self.discount < 1:
            raise InputError(f"discount must lie between 0 and 1, not {self.discount!r}")
        if self.of_words:
            symbols = one_copy(symbols, self.alphabet.lengths(symbols))
        repeats = find_repeats(symbols, self.lookback, self.alphabet)
        self.counts = np.bincount(symbols[repeats == 0], minlength=self.alphabet.size)
        self.pooling, self._plain = Pooling.of(self.alphabet, self.counts), {}
        if self.pooling.pooled:
            note = "rare words share one symbol in the trees, and divide its probability by their counts"
            logging.getLogger(__name__).info(f"{self.pooling.pooled:,} {note}")
        text, places = self._padded(symbols, self.alphabet.lengths(symbols))
        events = self._fit_trees(text, places[repeats == 0])
        self.recurrences = count_recurrences(
            events, places[repeats > 0], repeats[repeats > 0], self._line_end
        )

    @abstractmethod
    def _fit_trees(self, text: np.ndarray, places: np.ndarray) -> Events:
        """Set `members` and `weights` from these places of the padded text, and return their events."""

    @property
    def _size(self) -> int:
        return self.pooling.alphabet.size

    @property
    def _line_end(self) -> int:
        """Where a history may be cut short. That of a word never crosses a line."""
        return -1 if self.of_words else self.alphabet.newline

    def _padded(self, symbols: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return padded(self.pooling.symbols[symbols], lengths, self.lookback, self.pooling.alphabet.before)

    def _fit_weights(self, folds: Sequence[Sequence[Steps]], threads: int | None = 1) -> np.ndarray:
        return fixed_weights(self.discount) if self.discount else fit_weights(folds, self._size, threads)

    def _count(self, text: np.ndarray, places: np.ndarray) -> Events:
        """Leave out the first characters, whose histories may be padding, unless the text is tiny."""
        places = places if self.of_words else places[min(self.lookback, len(places) // 2) :]
        return count_events(text, places, self.lookback, self._size)

    def _probabilities(self, symbols: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        events, p = (
            events_at(*self._padded(symbols, lengths), self.lookback, self._size),
            np.empty(len(symbols)),
        )
        order = in_order(events)
        p[order] = self._mean(self.members, events.part(order), positions_in_runs(lengths)[order])
        return p * self.pooling.shares[symbols]

    def _distribution(self, recent: np.ndarray, rng: np.random.Generator | None = None) -> np.ndarray:
        """Drawing from a tree chosen at random is drawing from the mean, at the cost of one tree."""
        return self._next([self.members[rng.integers(len(self.members))]] if rng else self.members, recent)

    def _next(self, members: list[CountedTree], recent: np.ndarray) -> np.ndarray:
        return self.pooling.spread(
            self._mean(members, self._each_ending(recent), np.full(self._size, len(recent)))
        )

    def _plain_trie(self, opener: np.ndarray | None) -> list[Order]:
        """Counted when it is first needed. The last symbol opens nothing, for it is the padding."""
        first, last = (0, self._size - 1) if opener is None else (int(opener.sum()), int(opener.sum()) + 1)
        if (span := (first, min(last, self._size - 1))) not in self._plain:
            text, threads = self.members[0].text[self.lookback - 1 :], getattr(self, "threads", None)
            orders, counts = count_ngrams(text, self._size, self.lookback, threads, slice(*span))
            self._plain[span] = tabulated(orders, [plain_layer(counts)], threads)
        return self._plain[span]

    def _mean(self, members: list[CountedTree], events: Events, known: np.ndarray) -> np.ndarray:
        """`known` counts the symbols before each event. For words the padding, the start, is known too."""
        queries, many = Queries.of(events, known + self.of_words * self.lookback), len(events.at) > CHUNK

        def one(member: CountedTree) -> np.ndarray:
            smoothed = vars(member).get("smoothed")
            if not smoothed or smoothed.weights is not self.weights:
                smoothed = vars(member)["smoothed"] = SmoothedTree(member, self.weights, self.lookback)
            return smoothed.probabilities(queries)

        unready = len(members[-1].tree) > CHUNK and "smoothed" not in vars(members[-1])
        each = ordered_map(one, members, getattr(self, "threads", 1) if many or unready else 1)
        total = sum(progress(each, "scoring", len(members)) if many else each, np.zeros(1))
        return with_recurrences(self.recurrences, total / len(members), events, self._line_end)

    def _each_ending(self, recent: np.ndarray) -> Events:
        """One history with every next symbol."""
        text, size = self._padded(recent, np.array([len(recent)]))[0], self._size
        at, symbols = np.full(size, len(text), np.int32), np.arange(size, dtype=np.uint16)
        return Events(text, at, np.ones_like(at), symbols, self.lookback, size)

    def _arrays(self) -> dict[str, np.ndarray]:
        text = self.members[0].text.astype(np.min_scalar_type(self._size - 1))
        arrays = {"weights": self.weights, "text": text, "counts": self.counts, **self.recurrences._asdict()}
        return arrays | _packed([vars(member.tree) | vars(member) for member in self.members])

    def _restore(self, arrays: dict[str, np.ndarray]) -> None:
        self.weights, self.counts, text = (
            arrays["weights"],
            arrays["counts"],
            arrays["text"].astype(np.uint16),
        )
        self.pooling, self._plain = Pooling.of(self.alphabet, self.counts), {}
        self.recurrences = Level._make(arrays[key] for key in Level._fields)
        self.members = list(
            ordered_map(lambda packs: unpacked_tree(packs, text, self._size), _by_tree(arrays))
        )

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        lacking = dict.fromkeys(["counts", *Level._fields], np.empty(0, int))
        return super().from_version_1(fields, arrays | lacking | _packed(_by_tree(arrays)))


def _packed(trees: list[dict[str, np.ndarray]]) -> dict[str, np.ndarray]:
    packs = ordered_map(packed_tree, trees)
    return {f"{k}/{key}": array for k, arrays in enumerate(packs) for key, array in arrays.items()}


def _by_tree(arrays: dict[str, np.ndarray]) -> list[dict[str, np.ndarray]]:
    trees: dict[str, dict[str, np.ndarray]] = {}
    for name, array in arrays.items():
        number, slash, key = name.partition("/")
        if slash:
            trees.setdefault(number, {})[key] = array
    return [trees[str(k)] for k in range(len(trees))]
