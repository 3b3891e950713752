"""Random forests after Xu and Jelinek (2004): the mean of trees with random positions and random starts."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from countwise._support.threads import ordered_map
from countwise.lm.copies import with_copies
from countwise.lm.predictor import check_whole_number
from countwise.lm.trees.events import Events
from countwise.lm.trees.exchange import Exchange
from countwise.lm.trees.grower import grow
from countwise.lm.trees.smoothing import steps_of
from countwise.lm.trees.tree import CountedTree, Tree
from countwise.lm.trees.tree_model import MAX_HELD_OUT, TreeModel
from countwise.progress import progress

# Trees take these in turn. Careful ones suit large alphabets; bolder ones differ more, which helps the mean.
SEARCHES = [
    Exchange(sweeps=2, width=1),
    Exchange(sweeps=1, width=3, chance=0.7, decay=0.8),
    Exchange(sweeps=3, width=3, chance=0.85, decay=0.7),
    Exchange(sweeps=1, width=4, chance=0.6, decay=0.8),
]
WORD_SEARCHES = [
    Exchange(sweeps=2, width=1),
    Exchange(sweeps=2, width=2, chance=1.0, decay=0.6),
    Exchange(sweeps=2, width=2, chance=0.8, decay=0.8),
    Exchange(sweeps=2, width=3, chance=0.9, decay=0.8),
]
# A tree of words finds its questions on this share of the text. It then has to count words that it has no
# answer for, and so learns what follows such words.
WORD_SAMPLE = 0.5
FEWEST_TO_SAMPLE = 4  # with fewer trees, too much of the text would be in no sample
REGROW_ABOVE = 0.02  # the share of the text held out; above it, trees grown without it have missed too much
HELD_OUT_BLOCKS = 4
LONG_TEXT = 125_000  # above this there are fewer trees, and the smoothing's further features make up for it
SHORT_TEXT = 50_000  # below this one fifth is too little for steady weights, so each is held out in turn


@dataclass(eq=False, repr=False)
class Forest(TreeModel):
    """By default a short text gets 64 trees, and a long one 8, or 12 if it is of words.

    The smoothing is fitted by cross-validation: a few trees are grown without some held-out blocks, and
    predict them. The forest's own trees count the whole text.
    """

    name = "forest"
    trees: int | None = None
    seed: int = 0
    threads: int | None = None

    @property
    def searches(self) -> list[Exchange]:
        return WORD_SEARCHES if self.of_words else SEARCHES

    def _fit_trees(self, events: Events, originals: np.ndarray) -> None:
        places = self._to_hold_out(events, originals)
        effort = 2 if self.of_words else 1  # words repay more held-out text
        affordable = max(min(64 * LONG_TEXT // len(places), 64), 12 if self.of_words else 8)
        count = affordable if self.trees is None else self.trees
        check_whole_number("trees", count, 1, 10_000)
        # In a long text the smallest nodes add much to the size and little to the predictions.
        least_count = min(2 + effort * len(places) // 180_000, 12)
        sampling = self.of_words and count >= FEWEST_TO_SAMPLE

        def grown(seen: Events, numbers: range, label: str) -> list[CountedTree]:
            def one(number: int) -> CountedTree:
                rng = np.random.default_rng([self.seed, number])
                sample = seen.sample(WORD_SAMPLE, rng) if sampling else seen
                search = partial(self.searches[number % len(self.searches)].search, rng=rng)
                return grow(sample, search, least_count).counted(seen)

            return list(progress(ordered_map(one, numbers, self.threads), label, len(numbers)))

        folds = []
        per_fold = min(8 if count > 16 and not self.of_words else 4, count)
        further = self.of_words or len(places) > LONG_TEXT
        for fold in range(5 if count > 16 and len(places) < SHORT_TEXT else 1):
            block = _held_out(places, fold, effort * MAX_HELD_OUT)
            rest = self._merged(events.part(~with_copies(block, originals)))
            numbers = range(fold * per_fold, (fold + 1) * per_fold)
            trees = grown(rest, numbers, "cross-validation")
            folds.append([steps_of(tree, events.part(block), further) for tree in trees])
        self.weights = self._fit_weights(folds)
        del folds

        events = self._merged(events)
        missed_little = len(block) <= effort * REGROW_ABOVE * len(places)
        recount = partial(Tree.counted, events=events)
        kept = list(ordered_map(recount, [old.tree for old in trees if missed_little], self.threads))
        self.members = kept + grown(events, range(len(kept), count), "trees")


def _held_out(places: np.ndarray, fold: int, most: int) -> np.ndarray:
    """A block from near the end of each part of the places: in all a fifth of them, up to `most`."""
    block = min(len(places) // 5, most) // HELD_OUT_BLOCKS
    parts = np.array_split(places, HELD_OUT_BLOCKS)
    return np.concatenate([part[len(part) - (fold + 1) * block :][:block] for part in parts])
