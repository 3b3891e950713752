"""What the link model knows of a candidate link: each piece of evidence, times each trait of a word.

A cell is seen twice, once from each of its words. In a view that word is "the word" and the other is "the
partner". Both views have the same features, so nothing depends on which language is the source.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from countwise._support.compiled import jit
from countwise.alignment.corpus.blocks import Block, Side
from countwise.alignment.hmm.forward_backward import Candidates
from countwise.alignment.hmm.words import WORD, Words

MARGIN = 2  # empty places around a pair
SETTLED = 4  # log-odds; a cell that is so sure either way needs no second round
ZERO: Any = np.float32(0)
ONE: Any = np.float32(1)
MOST_SURPLUS = np.float32(1.5)
USUALLY_AGREED = np.float32(0.7)


class Evidence(NamedTuple):
    """Other links go by the best guess so far. A word is loose as far as it has no other link."""

    constant: float
    log_odds: float  # of the HMM's posterior that the word chooses the partner, over 6
    translation: float  # the square root of t(partner | word)
    taken: float  # the word's other links, up to 1
    shares_next: float  # the next word is linked to the partner
    shares_previous: float
    joins_next: float  # `shares_next`, and the word is loose
    joins_previous: float
    joins_common_partner: float  # either of those, times the partner's `common`
    joins_second_next: float  # as `joins_next`, across one loose word
    joins_second_previous: float
    in_order: float  # links in the two cells on the diagonal
    swapped: float  # and on the other diagonal
    nearly_in_order: float  # on the diagonal but for one skipped word
    chooses: float  # the posterior that the word chooses the partner
    chosen: float  # and that the partner chooses the word
    wanted: float  # other partners that choose the word, up to 1
    common_partner: float
    punctuation_partner: float
    surplus: float  # the `length` of the partner's other links, less its own; at most 1.5
    literal: float  # the share of this sentence's words that both HMMs link, less the usual 0.7


class Traits(NamedTuple):
    any: np.ndarray  # 1
    common: np.ndarray  # from 0, for a word that is 1 token in 3,000, to 1, for 1 in 55
    punctuation: np.ndarray  # it has no letter or digit
    linked: np.ndarray  # its links for each token, in training
    length: np.ndarray  # its romanised letters, up to 12, over 8
    well_learned: np.ndarray  # the corpus is large, and most of its tokens are linked
    rare: np.ndarray  # 1 / √(tokens + ½)
    closes: np.ndarray  # from -1, for a word that never ends a phrase, to ½, for one that mostly does


EVIDENCE = Evidence._fields
RECORD = np.dtype([(name, np.float32) for name in EVIDENCE])  # numba loops slowly over a tuple
TRAITS = Traits._fields
COMMON = TRAITS.index("common")
PUNCTUATION = TRAITS.index("punctuation")
LENGTH = TRAITS.index("length")
SHARE = len(TRAITS)  # a last column, which is no trait: the word's share of the tokens


def word_traits(words: Words, usage: np.ndarray, links: np.ndarray, agreed: float) -> np.ndarray:
    """float32 (words, TRAITS + 1), from `WordIndex.usage` and each id's links in training.

    `agreed` is as in `Knowledge`. Size alone would treat a large free translation as the Hansards.
    """
    ids = words.ids[:, WORD]
    tokens, closing = usage.T
    as_if_average = (
        closing[ids] * (tokens.sum() + 1) / (closing.sum() + 1)
    )  # tokens, to close as many phrases
    total = tokens.sum() + 1000  # in a few lines of text no word is known to be common
    share = tokens[ids] / total
    is_sign = ~np.strings.isalnum(words.spellings[:, 1:].view("S1")).any(axis=1)
    large = np.clip(np.log(total / 50_000) / 2, 0, 1)
    literal = np.clip((agreed - 0.5) / 0.1, 0, 1)
    traits = Traits(
        any=np.ones(len(ids)),
        common=np.minimum(np.log(np.maximum(3000 * share, 1)) / 4, 1) * ~is_sign,
        punctuation=is_sign,
        linked=np.minimum((links[ids] + 0.7) / (tokens[ids] + 1), 1.2),
        length=np.minimum(words.spellings[:, 0], 12) / 8,
        well_learned=np.full(len(ids), large * literal),
        rare=(tokens[ids] + 0.5) ** -0.5,
        closes=np.clip(np.log((as_if_average + 2) / (tokens[ids] + 2) + 0.1), -2, 1) / 2,
    )
    return np.stack([*traits, share], axis=1, dtype=np.float32)


class View(NamedTuple):
    """One language of a block's candidates."""

    sentences: Side
    traits: np.ndarray
    tokens: np.ndarray  # of each cell
    chooses: np.ndarray
    log_odds: np.ndarray
    emission: np.ndarray


class Examples(NamedTuple):
    starts: np.ndarray  # (pairs + 1): each pair's first cell
    views: list[View]

    @classmethod
    def of(cls, block: Block, found: Candidates, traits: Sequence[np.ndarray]) -> Self:
        chooses = found.reverse, found.forward
        log_odds = [np.log((p + 0.003) / (1.003 - p)) / 6 for p in chooses]
        views = list(map(View, block.sides(), traits, found, chooses, log_odds, [found.emission] * 2))
        return cls(found.source.searchsorted(block.source_starts), views)

    def probabilities(self, tables: Sequence[np.ndarray]) -> np.ndarray:
        """`tables[side]` has the (words, EVIDENCE) weights of each round. With no rounds, the first guess."""
        guess = (self.views[0].chooses + self.views[1].chooses) / 2
        scores = np.zeros_like(guess)
        for weights in zip(*tables, strict=True):
            wanted = np.flatnonzero(abs(scores) < SETTLED)
            scores[wanted] = 0
            for side in (0, 1):
                self.add_scores(side, guess, weights[side], wanted, scores)
            guess = logistic(scores)
        return guess

    def add_scores(
        self, side: int, guess: np.ndarray, weights: np.ndarray, wanted: np.ndarray, scores: np.ndarray
    ) -> None:
        """Add evidence · `weights[word]`, in one view, to the scores of the `wanted` cells."""
        mine = self.views[side]
        theirs = self.views[1 - side]
        shape = [view.sentences.lengths().max() + 2 * MARGIN for view in (mine, theirs)]
        grid = np.zeros(shape, np.float32)
        firsts = wanted.searchsorted(self.starts)
        _add_scores(self.starts, mine, theirs, guess, weights, grid, wanted.view(np.uint64), firsts, scores)


def logistic(scores: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-scores.clip(-30, 30)))


@jit(fastmath={"contract", "nnan", "nsz"})
def _add_scores(
    starts: np.ndarray,
    mine: View,
    theirs: View,
    guess: np.ndarray,
    weights: np.ndarray,
    grid: np.ndarray,
    wanted: np.ndarray,
    first_wanted: np.ndarray,
    scores: np.ndarray,
) -> None:
    """`grid[word, partner]` holds one pair's guesses. `links` has each word's sum of them.
    `lengths` has for each partner the `length` of the words that it is linked to.

    Unsigned indices spare numba a test for negative ones.
    """
    words = mine.sentences.ids.view(np.uint32)
    partners = theirs.sentences.ids.view(np.uint32)
    links = np.zeros(len(grid), np.float32)
    suitors = np.zeros(len(grid), np.float32)
    lengths = np.zeros(grid.shape[1], np.float32)
    records = np.zeros(1, RECORD)
    evidence = records[0]
    values = records.view(np.float32)  # the same memory, as a vector
    for pair in range(len(starts) - 1):
        cells = range(np.uint64(starts[pair]), np.uint64(starts[pair + 1]))
        first = mine.sentences.starts[pair]
        first_partner = theirs.sentences.starts[pair]
        agreed = ZERO
        for cell in cells:
            agreed += mine.chooses[cell] * theirs.chooses[cell]
            i = np.uint32(mine.tokens[cell] - first) + MARGIN
            j = np.uint32(theirs.tokens[cell] - first_partner) + MARGIN
            suitors[i] += theirs.chooses[cell]
            grid[i, j] = guess[cell]
            links[i] += guess[cell]
            lengths[j] += guess[cell] * mine.traits[words[np.uint32(mine.tokens[cell])], LENGTH]
        literal = agreed / np.float32(mine.sentences.starts[pair + 1] - first) - USUALLY_AGREED

        for number in range(first_wanted[pair], first_wanted[pair + 1]):
            cell = wanted[np.uint64(number)]
            i = np.uint32(mine.tokens[cell] - first) + MARGIN
            j = np.uint32(theirs.tokens[cell] - first_partner) + MARGIN
            word = words[np.uint32(mine.tokens[cell])]
            partner = partners[np.uint32(theirs.tokens[cell])]
            after = grid[i + 1, j]
            before = grid[i - 1, j]
            taken = min(links[i] - grid[i, j], ONE)
            loose = ONE - taken
            loose_next = ONE - min(links[i + 1] - after, ONE)
            loose_previous = ONE - min(links[i - 1] - before, ONE)
            others = lengths[j] - guess[cell] * mine.traits[word, LENGTH]
            translation = min(mine.emission[cell] * theirs.traits[partner, SHARE], ONE)
            evidence.constant = ONE
            evidence.log_odds = mine.log_odds[cell]
            evidence.translation = np.sqrt(translation)
            evidence.taken = taken
            evidence.shares_next = after
            evidence.shares_previous = before
            evidence.joins_next = loose * after
            evidence.joins_previous = loose * before
            evidence.joins_common_partner = loose * (after + before) * theirs.traits[partner, COMMON]
            evidence.joins_second_next = loose * loose_next * grid[i + 2, j]
            evidence.joins_second_previous = loose * loose_previous * grid[i - 2, j]
            evidence.in_order = grid[i + 1, j + 1] + grid[i - 1, j - 1]
            evidence.swapped = grid[i + 1, j - 1] + grid[i - 1, j + 1]
            evidence.nearly_in_order = grid[i + 2, j + 1] + grid[i - 2, j - 1]
            evidence.chooses = mine.chooses[cell]
            evidence.chosen = theirs.chooses[cell]
            evidence.common_partner = theirs.traits[partner, COMMON]
            evidence.punctuation_partner = theirs.traits[partner, PUNCTUATION]
            evidence.surplus = min(others - theirs.traits[partner, LENGTH], MOST_SURPLUS)
            evidence.literal = literal
            evidence.wanted = min(suitors[i] - theirs.chooses[cell], ONE)
            score = ZERO
            for k in range(len(EVIDENCE)):
                score += weights[word, k] * values[k]
            scores[cell] += score

        for cell in cells:
            i = np.uint32(mine.tokens[cell] - first) + MARGIN
            j = np.uint32(theirs.tokens[cell] - first_partner) + MARGIN
            grid[i, j] = links[i] = suitors[i] = lengths[j] = 0
