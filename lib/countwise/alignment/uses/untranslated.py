"""Was the source left untranslated? Names and numbers are rightly the same on both sides.

Each source word has a chance of change: how often training linked it to a word spelled otherwise. `missed`
adds those chances over the words that the target has too, and `made` over the others.

    untranslated = copied · missed / (missed + 2 made)

`copied` is the share of the target's words that the source has too. A change that was made weighs more, as
a true translation may keep "Bank of America", but a copy changes nothing. A name by itself misses nothing.
"""

from collections.abc import Callable, Sequence
from string import punctuation

import numpy as np
from anyascii import anyascii

from countwise._support.arrays import are_among, positions_in_runs, starts_of
from countwise._support.symbols import Numbering, fold
from countwise.alignment.corpus.blocks import Block, Side
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.hmm.words import WordIndex

PER_CHANGE_MADE = 2
LEAST_EVIDENCE = 0.5  # changes that were due, in expectation; with fewer, a copy may be right
UNKNOWN_CHANGES = 0.08  # so a few unknown words pass for a name, and a sentence of them does not
COGNATE_LETTERS = 3  # "America" and "Amérique"
PARTICLES = frozenset("of the and de du des da di del la le van von der".split())  # noqa: SIM905


def word_habits(lexicon: dict[str, np.ndarray], indexes: Sequence[WordIndex]) -> np.ndarray:
    """For each source word's id, 0 being unknown: its chance of `change`, and whether it is `proper`.

    A proper noun is translated by a cognate and, unless training saw no capitals, is usually capitalised.
    An unknown word counts as one.
    """
    spelled = [["", *index.words] for index in indexes]
    links = lexicon["count"]
    totals = np.bincount(lexicon["source"], links, len(spelled[0]))

    def differing(keys: Sequence[Sequence[str]]) -> np.ndarray:
        source, target = map(Numbering().add, keys)
        differ = source[lexicon["source"]] != target[lexicon["target"]]
        return (np.bincount(lexicon["source"], links * differ, len(totals)) + UNKNOWN_CHANGES) / (totals + 1)

    change = differing([list(map(_bare, side)) for side in spelled])
    change = np.where(change > 0.5, change, change.clip(max=UNKNOWN_CHANGES))
    is_cognate = differing([[anyascii(w).lower()[:COGNATE_LETTERS] for w in side] for side in spelled]) < 0.5
    capitalised = _where(str.istitle, spelled[0])
    proper = is_cognate & (capitalised | (totals == 0) | ~capitalised.any())
    return np.rec.fromarrays([change, proper], names="change,proper")


class Copies:
    """For the pairs of one corpus. `habits` has a record of `word_habits` for each of its source words."""

    def __init__(self, corpus: Corpus, habits: np.ndarray) -> None:
        numbering = Numbering()
        self._folded = [numbering.add(map(_bare, side)) for side in corpus.words]
        self._is_word = [_where(lambda word: any(map(str.isalpha, word)), side) for side in corpus.words]
        self._change = habits["change"] * self._is_word[0]
        self._proper = habits["proper"]
        self._is_particle = _where(PARTICLES.__contains__, corpus.source_words)
        self._capitalised = _where(lambda word: word.isalpha() and word.istitle(), corpus.source_words)

    def shares(self, block: Block) -> tuple[np.ndarray, np.ndarray]:
        """`copied` and `untranslated`."""
        source, target = block.sides()
        source_keys, target_keys = map(_keys, block.sides(), self._folded)
        is_word = self._is_word[1].take(target.ids)
        counted = is_word | (target.sums(is_word) == 0)[target.pairs()]  # numbers, where there is no word
        copies = target.sums(counted & are_among(target_keys, source_keys))
        copied = copies / np.maximum(target.sums(counted), 1)

        change = self._change.take(source.ids)
        missed = source.sums(change * are_among(source_keys, target_keys))
        made = source.sums(change) - missed
        unchanged = missed / np.maximum(missed + PER_CHANGE_MADE * made, LEAST_EVIDENCE)
        return copied, copied * unchanged * ~self._are_names(source)

    def _are_names(self, source: Side) -> np.ndarray:
        """One unbroken run of words. Particles aside, they are capitalised and one of them is proper, or
        they are two and the last is proper and usually kept."""
        is_word = self._is_word[0].take(source.ids)
        follows_a_word = np.roll(is_word, 1) & (positions_in_runs(source.lengths()) > 0)
        is_unbroken = source.sums(is_word & ~follows_a_word) == 1

        counted = is_word & ~self._is_particle.take(source.ids)
        words = Side(source.ids[counted], starts_of(counted)[source.starts])
        lengths = words.lengths()
        proper = self._proper.take(words.ids)
        in_capitals = (words.sums(self._capitalised.take(words.ids)) == lengths) & (words.sums(proper) > 0)
        is_kept = proper & (self._change.take(words.ids) < 0.5)
        last_is_kept = words.sums(is_kept * positions_in_runs(lengths)) > 0
        return is_unbroken & np.where(lengths == 2, in_capitals | last_is_kept, in_capitals & (lengths > 2))


def _where(test: Callable[[str], bool], words: list[str]) -> np.ndarray:
    return np.fromiter(map(test, words), bool)


def _bare(word: str) -> str:
    """In tokenised text, one side may know "Mr." as a word where the other cuts off its dot."""
    return fold(word.strip(punctuation) or word)


def _keys(side: Side, folded: np.ndarray) -> np.ndarray:
    """Equal for the same word in the same pair."""
    return side.pairs() << 32 | folded.take(side.ids)
