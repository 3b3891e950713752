"""Checks of a pair's words, for the faults that good links cannot reveal. `habits` says what is usual.

A word is shared if the other side has it too. Its surprise is -log P(kept): little for a name, and much for a
word that is normally translated. `missed` adds up the shared source words' surprise, and `made` the others'.

    untranslated = copied · missed / (missed + 2 made + DOUBT)

`copied` is the share of the target's words that are shared. A change that was made weighs more, since a true
translation may keep "Bank of America", but a copy changes nothing. A name is kept whole or not at all, so a
pair that is only a name misses just half of its greatest surprise ("Wall Street"), and none if it has a
proper noun.

    lost       words that are normally kept, but are not shared, on the side that has fewer of them
    stops      by how many the two sides' full stops, question marks and the like differ
    foreign    how unusual one side's unshared words are, beyond what the other side's excuse
    swapped    how far the unshared words lean to the opposite sides
"""

from collections.abc import Sequence

import numpy as np
import regex

from countwise._support.arrays import are_among, positions_in_runs
from countwise.alignment.corpus.blocks import Block, Side
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.uses.habits import bare, is_word, numbered, where

STOP = regex.compile(r".*\p{Sentence_Terminal}$|…")
MOST_SURPRISE = 5
NORMALLY_KEPT = 0.5  # a surprise
PER_CHANGE_MADE = 2
DOUBT = 0.9  # a copy whose words surprise less than this may be right
RESPACING = 3  # is a change too: someone has been at work on "Usage :"


class Wording:
    """For the pairs of one corpus of pieces. `habits` has a record for each of its words."""

    def __init__(self, corpus: Corpus, habits: Sequence[np.ndarray]) -> None:
        self._habits = habits
        self._spellings = numbered(bare, corpus.words)
        self._is_word = [where(is_word, words) for words in corpus.words]
        self._is_stop = [where(STOP.match, words) for words in corpus.words]
        self._is_plain = where(str.isalpha, corpus.source_words)
        self._is_capitalised = where(str.istitle, corpus.source_words)

    def measures(self, block: Block, respaced: np.ndarray) -> dict[str, np.ndarray]:
        sides = source, target = block.sides()
        keys = [
            side.pairs() << 32 | words[side.ids] for side, words in zip(sides, self._spellings, strict=True)
        ]
        shared = [are_among(keys[k], keys[1 - k]) for k in (0, 1)]
        words = [self._is_word[k][sides[k].ids] for k in (0, 1)]
        habits = [self._habits[k][sides[k].ids] for k in (0, 1)]

        def unshared(values: list[np.ndarray]) -> np.ndarray:
            """(2, pairs): the sums over each side's unshared words."""
            return np.array([sides[k].sums(values[k] * words[k] * ~shared[k]) for k in (0, 1)])

        counted = words[1] | (target.sums(words[1]) == 0)[target.pairs()]  # numbers, where there is no word
        copied = target.sums(counted & shared[1]) / np.maximum(target.sums(counted), 1)
        surprise = np.log((habits[0]["links"] + 1) / (habits[0]["kept"] + 0.5)).clip(0, MOST_SURPRISE)
        missed = source.sums(surprise * words[0] * shared[0])
        made = source.sums(surprise * words[0]) - missed + RESPACING * respaced
        missed = np.minimum(missed, self._surprise_as_name(source, surprise, habits[0]["proper"]))

        usual = unshared([side["usual"] for side in habits])
        lost = unshared([(side["kept"] / (side["links"] + 1)) ** 2 for side in habits])
        stops = [sides[k].sums(self._is_stop[k][sides[k].ids]) for k in (0, 1)]
        return {
            "stops": abs(stops[0] - stops[1]),
            "copied": copied,
            "untranslated": copied * missed / (missed + PER_CHANGE_MADE * made + DOUBT),
            "lost": lost.min(axis=0) / np.sqrt(source.lengths() + 1),
            "foreign": usual.max(axis=0).clip(max=0) - usual.min(axis=0),
            "swapped": -unshared([side["leaning"] for side in habits]).sum(axis=0),
        }

    def _surprise_as_name(self, source: Side, surprise: np.ndarray, proper: np.ndarray) -> np.ndarray:
        """For each pair: infinite if the source cannot be a name."""
        words = source.sums(self._is_word[0][source.ids])
        plain = self._is_plain[source.ids]

        # A name is one run of words: two, or more with most of them in capitals.
        follows_a_word = np.roll(plain, 1) & (positions_in_runs(source.lengths()) > 0)
        is_one_run = source.sums(plain & follows_a_word) == words - 1
        in_capitals = 2 * source.sums(self._is_capitalised[source.ids]) > words
        is_name = is_one_run & (words > 1) & (in_capitals | (words == 2))

        # A proper noun settles it. Without capitals, that must be one which is normally kept: "new york".
        settles = plain & proper & (in_capitals[source.pairs()] | (surprise < NORMALLY_KEPT))
        greatest = np.zeros(len(words))
        np.maximum.at(greatest, source.pairs(), plain * surprise)
        greatest[source.sums(settles) > 0] = 0
        return np.where(is_name, greatest / 2, np.inf)
