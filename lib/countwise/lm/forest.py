"""Random forests after Xu and Jelinek (2004): the mean of trees with random positions and random starts."""

from dataclasses import dataclass

import numpy as np

from countwise.lm.alphabet import Alphabet
from countwise.lm.events import Events, count_events, padded
from countwise.lm.grower import grow
from countwise.lm.model import check_whole_number
from countwise.lm.smoothing import Smoother, fit_weights
from countwise.lm.splits import EXCHANGE, Questions
from countwise.lm.tree import CountedTree
from countwise.lm.tree_model import MAX_HELD_OUT, TreeModel, full_histories
from countwise.progress import progress
from countwise.threads import ordered_map

QUESTIONS = Questions(EXCHANGE, width=3, chance=0.7, decay=0.7)
HELD_OUT_BLOCKS = 4


@dataclass(eq=False, repr=False)
class Forest(TreeModel):
    """By default a short text gets 64 trees, a million characters 16, and a long text 8.

    The first few trees are grown without some held-out blocks, on which the smoothing is fitted.
    Then every tree counts the whole text.
    """

    name = "forest"
    trees: int | None = None
    seed: int = 0
    threads: int | None = None

    def _fit(self, symbols: np.ndarray, alphabet: Alphabet) -> None:
        count = min(max(16_000_000 // len(symbols), 8), 64) if self.trees is None else self.trees
        check_whole_number("trees", count, 1, 10_000)
        # In a long text the smallest nodes add much to the size and little to the predictions.
        questions = QUESTIONS._replace(least_events=min(2 + len(symbols) // 400_000, 12))
        text = padded(symbols, self.history, alphabet.size)
        places = np.arange(self.history, len(text), dtype=np.int32)
        block = min(len(places) // 5, MAX_HELD_OUT) // HELD_OUT_BLOCKS
        held_out = np.concatenate(
            [part[len(part) - block :] for part in np.array_split(places, HELD_OUT_BLOCKS)]
        )

        def events_at(places: np.ndarray) -> Events:
            return count_events(text, full_histories(places, self.history), self.history, alphabet.size)

        def grown(events: Events, numbers: range, label: str) -> list[CountedTree]:
            rngs = (np.random.default_rng([self.seed, number]) for number in numbers)
            trees = ordered_map(lambda rng: grow(events, questions, rng), rngs, self.threads)
            return list(progress(trees, label, len(numbers)))

        first = min(max(count // 4, 4), count)
        pilots = grown(events_at(np.delete(places, held_out - self.history)), range(first), "first trees")
        self.weights = fit_weights([Smoother(tree, text, self.history) for tree in pilots], text, held_out)
        events = events_at(places)
        pilots = list(ordered_map(lambda pilot: pilot.tree.counted(events), pilots, self.threads))
        trees = pilots + grown(events, range(first, count), "trees")
        self.smoothers = [Smoother(tree, text, self.history) for tree in trees]
