"""What training says about each word, for checking a pair's wording. It all follows from the lexicon.

    kept      how often the word was linked to itself, as a name is
    proper    whether it is usually capitalised and translated by a cognate: America, Amérique.
              Capitals are not asked for if training saw none, and an unknown word counts as proper
    usual     whether it is how this language usually says things
    leaning   the logarithm of how much commoner it is on its own side than on the other

Stray pairs in a third language teach that "Datei" translates "file", but only one time in a hundred. So a
word f is usual if it is frequent and if its partners e often choose it: √count(f) · Σ_e P(e | f) P(f | e).
What counts is its rank by that measure among the side's tokens, which means the same in every language.
"""

from collections.abc import Callable, Sequence
from string import punctuation

import numpy as np
from anyascii import anyascii

from countwise._support.symbols import Numbering, fold
from countwise.alignment.corpus.twins import MARKUP
from countwise.alignment.hmm.words import WordIndex

FIELDS = "links,kept,proper,usual,leaning"
COGNATE_LETTERS = 3
UNUSUAL_SHARE = 0.25  # of the tokens; `usual` is below 0 for these
LEAST_USUAL = -1.6
IMAGINED_LINKS = 0.3  # of each word, to a partner that chooses it with IMAGINED_CHOICE
IMAGINED_CHOICE = 0.1


def word_habits(lexicon: dict[str, np.ndarray], indexes: Sequence[WordIndex]) -> list[np.ndarray]:
    """For each side, a record for each word's id, 0 being unknown."""
    spelled = [["", *index.words] for index in indexes]
    ids = lexicon["source"], lexicon["target"]
    spellings = numbered(bare, spelled)
    beginnings = numbered(lambda word: anyascii(word).lower()[:COGNATE_LETTERS], spelled)
    is_same = spellings[0][ids[0]] == spellings[1][ids[1]]
    is_cognate = beginnings[0][ids[0]] == beginnings[1][ids[1]]

    def of_side(side: int) -> np.ndarray:
        tokens = indexes[side].tokens
        others = indexes[1 - side].tokens

        def total(values: np.ndarray | int) -> np.ndarray:
            """Over each word's links."""
            return np.bincount(ids[side], lexicon["count"] * values, len(tokens))

        links = total(1)
        capitalised = where(str.istitle, spelled[side])
        proper = (links == 0) | (2 * total(is_cognate) > links) & (capitalised | ~capitalised.any())

        chosen = total(lexicon["count"] / (others[ids[1 - side]] + 0.5))
        chosen = (chosen + IMAGINED_LINKS * IMAGINED_CHOICE) / (links + IMAGINED_LINKS)
        ranks = _share_at_most(np.sqrt(tokens) * chosen, tokens * where(is_word, spelled[side]))
        usual = np.log(np.maximum(ranks / UNUSUAL_SHARE, np.exp(LEAST_USUAL)))

        opposite = np.bincount(spellings[1 - side], others, spellings[side].max() + 1)[spellings[side]]
        leaning = np.log((tokens + 1) / (opposite + 1))
        return np.rec.fromarrays([links, total(is_same), proper, usual, leaning], names=FIELDS)

    return [of_side(0), of_side(1)]


def _share_at_most(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each value, the share of the weight that lies on it and on lower ones."""
    order = values.argsort()
    running = weights[order].cumsum() + 1
    return running[values[order].searchsorted(values, "right") - 1] / running[-1]


def numbered(key: Callable[[str], str], sides: Sequence[list[str]]) -> list[np.ndarray]:
    """The words of both sides, with one number for those that have the same key."""
    numbering = Numbering()
    return [numbering.add(map(key, words)) for words in sides]


def where(test: Callable[[str], object], words: list[str]) -> np.ndarray:
    return np.fromiter(map(test, words), bool)


def is_word(piece: str) -> bool:
    """Not a number, a sign, a placeholder or a tag."""
    return piece.isalpha() or (any(map(str.isalpha, piece)) and not MARKUP.fullmatch(piece))


def bare(word: str) -> str:
    """In tokenised text, one side may know "Mr." as a word where the other cuts off its dot."""
    return fold(word.strip(punctuation) or word)
