"""What the link model knows of a candidate link: each piece of evidence, times each trait of a word.

A cell is seen twice, once from each of its words. In a view that word is "the word" and the other is "the
partner". Both views have the same features, so nothing depends on which language is the source.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import inner, jit
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.hmm.forward_backward import Candidates
from countwise.alignment.hmm.parameters import Parameters
from countwise.alignment.hmm.words import FINE_CLASS, WORD, WordIndex, Words
from countwise.alignment.links import Links

# "Linked" goes by the best guess so far. A word is "loose" as far as it has no other link.
EVIDENCE = {
    "constant": "1",
    "chooses": "the HMM's posterior that the word chooses the partner",
    "chosen": "and that the partner chooses the word",
    "log-odds": "the log-odds of `chooses`, over 6",
    "emission": "the logarithm of the emission weight, over 5",
    "translation": "the square root of t(partner | word)",
    "usual choice": "`translation` times `chooses`",
    "taken": "the word's other links",
    "wanted": "other partners that choose the word",
    "shares next": "the next word is linked to the partner",
    "shares previous": "the previous word is",
    "joins next": "`shares next`, and the word is loose",
    "joins previous": "`shares previous`, and the word is loose",
    "joins second next": "likewise, across one loose word",
    "joins second previous": "likewise",
    "joins a common word": "any of those four, times the partner's `common`",
    "joins a long word": "any of those four, times the partner's `length`",
    "in order": "links in the two cells on the diagonal",
    "swapped": "links in the two cells on the other diagonal",
    "nearly in order": "links on the diagonal but for one skipped word",
    "fills a gap": "`in order`, and both words are loose",
    "literal pair": "the share of this sentence's words that both HMMs link",
    "common partner": "the partner's `common`",
    "punctuation partner": "the partner's `punctuation`",
}
TRAITS = {
    "any": "1",
    "common": "from 0, for a word that is 1 token in 3,000, to 1, for 1 in 60",
    "rare": "1 / √(count + ½)",
    "punctuation": "it has no letter or digit",
    "length": "its romanised letters, up to 12, over 8",
    "null": "its class's null odds ν, as ν / (ν + 0.15)",
    "linked": "its links for each token, in training",
    "closes": "the logarithm of how much more often than others it ends a sentence or meets punctuation",
    "large corpus": "from 0, for 25,000 tokens, to 1, for 1.4 million",
}
COMMON, PUNCTUATION, LENGTH = map(list(TRAITS).index, ("common", "punctuation", "length"))
SHARE = len(TRAITS)  # a last column, which is no trait: the word's share of the tokens
MARGIN = 2


def word_usage(corpus: Corpus, words: Sequence[Words], indexes: Sequence[WordIndex]) -> list[np.ndarray]:
    """For each side (ids, 2): each word's tokens, and those that come before punctuation or at the end."""
    usage = [np.zeros((len(index.names[WORD]) + 1, 2)) for index in indexes]
    ids, signs = [side.ids[:, WORD].copy() for side in words], [side.are_signs() for side in words]
    for block in corpus.blocks():
        _count_usage(*block[:2], ids[0], signs[0], usage[0])
        _count_usage(*block[2:], ids[1], signs[1], usage[1])
    return usage


@jit
def _count_usage(
    tokens: np.ndarray, starts: np.ndarray, ids: np.ndarray, is_sign: np.ndarray, usage: np.ndarray
) -> None:
    for pair in range(len(starts) - 1):
        closes = True
        for place in range(starts[pair + 1] - 1, starts[pair] - 1, -1):
            word = np.uint32(tokens[np.uint64(place)])
            usage[np.uint32(ids[word]), 0] += 1
            usage[np.uint32(ids[word]), 1] += closes
            closes = is_sign[word]


def word_traits(words: Words, usage: np.ndarray, parameters: Parameters, side: int) -> np.ndarray:
    """float32 (words, TRAITS + 1). `usage` is as `word_usage` gives it."""
    ids = words.ids[:, 0]
    (count, closing), (tokens, closings) = usage.take(ids, axis=0).T, usage.sum(axis=0, dtype=float) + 1
    links = parameters.translation.levels[0].totals(side)[ids, 0]
    null, is_sign = parameters.null_odds[1 - side].take(words.ids[:, FINE_CLASS]), words.are_signs()
    share = count / (tokens + 1000)  # in a few lines of text no word is known to be common
    columns = [
        np.ones(len(ids)),
        np.clip(np.log(share * 3000 + 1e-9) / 4, 0, 1) * ~is_sign,
        1 / np.sqrt(count + 0.5),
        is_sign,
        np.minimum(words.spellings[:, 0], 12) / 8,
        null / (null + 0.15),
        np.minimum((links - 0.3) / (count + 1), 1.2),
        np.clip(np.log((closing * tokens / closings + 2) / (count + 2) + 0.1), -2, 1) / 2,
        np.full(len(ids), np.clip(np.log(tokens / 25_000) / 4, 0, 1)),
        share,
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


class Cells(NamedTuple):
    """A block's candidates. A first axis of 2 is the view: from the source word, from the target word."""

    starts: np.ndarray  # (pairs + 1): each pair's first cell
    lengths: np.ndarray  # (2, pairs)
    positions: np.ndarray  # int32 (2, cells)
    words: np.ndarray  # int32 (2, cells): rows of a table that has the source's words, then the target's
    chooses: np.ndarray  # float32 (2, cells)
    log_odds: np.ndarray
    emissions: np.ndarray  # float32 (2, cells): the weight, and its logarithm

    @classmethod
    def of(cls, block: Block, found: Candidates, emissions: np.ndarray) -> Self:
        """`block` has rows of that table for words."""
        starts, lengths = np.searchsorted(found.source, block.source_starts), np.array(block.lengths())
        positions, words = np.empty((2, 2, starts[-1]), np.int32)
        weights = np.empty((2, starts[-1]), np.float32)
        _locate(
            block, found, starts, emissions, starts_of(lengths.prod(axis=0)), positions, words, weights[0]
        )
        np.log(weights[0] + np.float32(0.1), out=weights[1])
        weights[1] /= 5
        chooses = np.stack([found.reverse, found.forward])
        log_odds = chooses + np.float32(0.003)
        log_odds /= np.float32(1.006) - log_odds
        np.log(log_odds, out=log_odds)
        log_odds /= 6
        return cls(starts, lengths, positions, words, chooses, log_odds, weights)

    def links(self, probabilities: np.ndarray, chosen: np.ndarray) -> Links:
        positions = np.column_stack([side.take(chosen) for side in self.positions])
        return Links(
            np.searchsorted(chosen, self.starts), positions, np.minimum(probabilities.take(chosen), 1)
        )

    def scores(self, traits: np.ndarray, guess: np.ndarray, weights: np.ndarray, scores: np.ndarray) -> None:
        """Set the `scores` that are NaN to evidence · `weights[word]`, summed over the two views.

        `guess` has each cell's probability so far.
        """
        grid = np.zeros((self.lengths + 2 * MARGIN).prod(axis=0).max(initial=0), np.float32)
        sums = np.zeros((self.lengths.sum(axis=0).max(initial=0) + 2 * MARGIN, 2), np.float32)
        _score(self, traits, guess, weights, (grid, sums.ravel()), np.flatnonzero(np.isnan(scores)), scores)


@jit
def _locate(
    block: Block,
    found: Candidates,
    starts: np.ndarray,
    emissions: np.ndarray,
    cell_starts: np.ndarray,
    positions: np.ndarray,
    words: np.ndarray,
    weights: np.ndarray,
) -> None:
    source, source_starts, target, target_starts = block
    for pair in range(len(starts) - 1):
        width = target_starts[pair + 1] - target_starts[pair]
        for cell in range(np.uint64(starts[pair]), np.uint64(starts[pair + 1])):
            e, f = found.source[cell], found.target[cell]
            positions[0, cell], positions[1, cell] = i, j = e - source_starts[pair], f - target_starts[pair]
            words[0, cell], words[1, cell] = source[np.uint32(e)], target[np.uint32(f)]
            weights[cell] = emissions[np.uint64(cell_starts[pair] + i * width + j)]


@jit(fastmath={"reassoc", "contract", "nnan", "nsz"})
def _score(
    cells: Cells,
    traits: np.ndarray,
    guess: np.ndarray,
    w: np.ndarray,
    scratch: tuple[np.ndarray, np.ndarray],
    wanted: np.ndarray,
    scores: np.ndarray,
) -> None:
    """`w[word]` is in the order of EVIDENCE.

    `grid` holds a pair's guesses, with a margin. `sums` has for each token its links and its choosers.
    """
    (starts, lengths, positions, words, chooses, log_odds, emissions), (grid, sums) = cells, scratch
    u, f, one, done = (
        np.uint64,
        np.float32,
        np.float32(1),
        0,
    )  # unsigned indices spare a test for negative ones
    for pair in range(len(starts) - 1):
        span, width = range(u(starts[pair]), u(starts[pair + 1])), lengths[1, pair] + 2 * MARGIN
        corner, firsts, agreed = MARGIN * width + MARGIN, (2, 2 * lengths[0, pair] + 6), f(0)
        for cell in span:
            i, j = positions[0, cell], positions[1, cell]
            grid[u(corner + i * width + j)] = guess[cell]
            agreed += chooses[0, cell] * chooses[1, cell]
            for view, place in enumerate((firsts[0] + 2 * i, firsts[1] + 2 * j)):
                sums[u(place)] += guess[cell]
                sums[u(place + 1)] += chooses[1 - view, cell]
        literal = agreed / f(lengths[0, pair]) - f(0.7), agreed / f(lengths[1, pair]) - f(0.7)
        while done < len(wanted) and wanted[u(done)] < starts[pair + 1]:
            cell, score, done = u(wanted[u(done)]), f(0), done + 1  # type: ignore[assignment]
            i, j = positions[0, cell], positions[1, cell]
            at, places = corner + i * width + j, (firsts[0] + 2 * i, firsts[1] + 2 * j)
            looseness = (
                one - _others(sums[u(places[0])], guess[cell]),
                one - _others(sums[u(places[1])], guess[cell]),
            )
            in_order = grid[u(at + width + 1)] + grid[u(at - width - 1)]
            swapped = grid[u(at + width - 1)] + grid[u(at - width + 1)]
            for view in range(2):
                along, across = (1, width) if view else (width, 1)  # to the next word, and the next partner
                word, partner = np.uint32(words[view, cell]), np.uint32(words[1 - view, cell])
                place, loose = places[view], looseness[view]
                choice, chosen = chooses[view, cell], chooses[1 - view, cell]
                translation = np.sqrt(min(emissions[0, cell] * traits[partner, SHARE], one))
                after, before = grid[u(at + along)], grid[u(at - along)]
                second_after = grid[u(at + 2 * along)] * (one - _others(sums[u(place + 2)], after))
                second_before = grid[u(at - 2 * along)] * (one - _others(sums[u(place - 2)], before))
                joins = min(loose * (after + before + second_after + second_before), one)
                score += (
                    w[word, 0] + w[word, 1] * choice + w[word, 2] * chosen + w[word, 3] * log_odds[view, cell]
                )
                score += w[word, 4] * emissions[1, cell] + translation * (w[word, 5] + w[word, 6] * choice)
                score += w[word, 7] * (one - loose) + w[word, 8] * _others(sums[u(place + 1)], chosen)
                score += w[word, 9] * after + w[word, 10] * before
                score += loose * (
                    w[word, 11] * after
                    + w[word, 12] * before
                    + w[word, 13] * second_after
                    + w[word, 14] * second_before
                )
                score += joins * (
                    w[word, 15] * traits[partner, COMMON] + w[word, 16] * traits[partner, LENGTH]
                )
                score += w[word, 17] * in_order + w[word, 18] * swapped
                score += w[word, 19] * (grid[u(at + 2 * along + across)] + grid[u(at - 2 * along - across)])
                score += w[word, 20] * in_order * looseness[0] * looseness[1] + w[word, 21] * literal[view]
                score += w[word, 22] * traits[partner, COMMON] + w[word, 23] * traits[partner, PUNCTUATION]
            scores[cell] = score
        for cell in span:
            grid[u(corner + positions[0, cell] * width + positions[1, cell])] = 0
        for place in range(u(firsts[1] + 2 * lengths[1, pair])):
            sums[place] = 0


@inner
def _others(total: np.float32, own: np.float32) -> np.float32:
    return min(total - own, np.float32(1))
