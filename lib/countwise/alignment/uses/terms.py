"""A glossary: the phrase pairs that recur, with the likeliest terms first.

    termhood = log(count) · P(target | source) · P(source | target) · Π_{edge words} content² · shape

A term begins and ends with a content word, and no list says which those are. "The", "of" and "and" show
themselves in the text: they are frequent, and yet hardly ever stand before a sign or at a sentence's end.
`content` is how often a word stands there, over how often any word does, and at most 1. A word
that seldom stands there may still belong to this phrase, as "mot" does to "mot de passe", so its content is
at least the share of its tokens that the phrase has.

`shape` favours a pair with several words, for the lexicon lacks it. It is less for one that is unchanged, and
for one with function words inside on both sides, as a piece of a sentence has.
"""

from collections.abc import Iterable

import numpy as np
import regex
lazy import pandas as pd

from countwise._support.hashing import MIXER
from countwise._support.symbols import Numbering, fold
from countwise.alignment.aligner import Aligner, Result
from countwise.alignment.corpus.blocks import Side
from countwise.alignment.corpus.pairs import Corpus, Pairs, as_corpus
from countwise.alignment.corpus.splitting import CHARACTER, ENGLISH_ENDING, UNSPACED
from countwise.alignment.uses.habits import is_word, numbered
from countwise.alignment.uses.phrases import LONGEST, NO_WORD, WORD, phrase_pairs

MOST_ROWS = 500_000  # past this many different phrase pairs the rarest are forgotten, so memory is bounded
IMAGINED_TOKENS = 30  # of each word, which behave as the average word does
UNCHANGED = 0.3  # the factor for a phrase that is its own translation
DIGITS = np.cumprod(np.full(LONGEST, MIXER))  # a phrase's hash is its ids as a number in base MIXER
NO_SPACE = regex.compile(
    rf"(?<=\w['’]) | (?={ENGLISH_ENDING})|(?<={UNSPACED}\p{{M}}*) (?={UNSPACED})", regex.V1
)


def find_terms(model: Aligner, pairs: Corpus | Pairs) -> pd.DataFrame:
    """Recurring phrases of up to four words: `source`, `target`, `count` and P(target | source)."""
    terms = Terms()
    for result in model.results(as_corpus(pairs)):
        terms.add(result)
    return terms.table()


class Words:
    """One side's pieces, over all the corpora of a stream. Id 0 is no word."""

    def __init__(self) -> None:
        self.spellings = Numbering([""])
        self.sizes = np.array([NO_WORD])
        self._counts = np.zeros((2, 1))  # each word's tokens, and those that close a run of words

    def ids(self, pieces: Iterable[str]) -> np.ndarray:
        ids = self.spellings.add(piece if is_word(piece) else "" for piece in pieces)
        new = list(self.spellings)[len(self.sizes) :]
        self.sizes = np.append(self.sizes, [1 if CHARACTER.fullmatch(word) else WORD for word in new])
        self._counts = np.pad(self._counts, ((0, 0), (0, len(new))))
        return ids

    def count(self, side: Side) -> None:
        following = np.roll(side.ids, -1)
        following[side.starts[side.starts > 0] - 1] = 0
        np.add.at(self._counts[0], side.ids, 1.0)
        np.add.at(self._counts[1], side.ids[following == 0], 1.0)

    def content(
        self, phrases: np.ndarray, counts: np.ndarray, folded: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Of each phrase's two edges, and of its words on average. `folded` joins a word's spellings."""
        tokens, closing = (np.bincount(folded, column) for column in self._counts)
        rate = (closing[1:].sum() + 1) / (tokens[1:].sum() + 1)
        content = np.minimum((closing / rate + IMAGINED_TOKENS) / (tokens + IMAGINED_TOKENS), 1)
        lengths = np.count_nonzero(phrases, axis=1)
        last = phrases[np.arange(len(phrases)), lengths - 1]
        edges = folded[[phrases[:, 0], last]]
        share = counts / tokens[edges] * (lengths > 1)
        mean = content[folded][phrases].sum(axis=1, where=phrases > 0) / lengths
        return np.maximum(content[edges], share).clip(max=1).prod(axis=0), mean

    def spelled(self, phrases: np.ndarray) -> list[str]:
        words = np.array(list(self.spellings), object)[phrases]
        return [NO_SPACE.sub("", " ".join(phrase).rstrip(" ")) for phrase in words.tolist()]


class Terms:
    """Counts phrase pairs, each spelling by itself."""

    def __init__(self) -> None:
        self._words = Words(), Words()
        self._phrases = [np.zeros((0, 2, LONGEST), np.int32)]  # the first array is counted; the others wait
        self._counts = np.zeros(0)

    def add(self, result: Result) -> None:
        corpus = result.pieces.corpus
        links = result.piece_links
        if result.first == 0:
            self._ids = list(map(Words.ids, self._words, corpus.words))
        block = corpus.run(result.first, result.first + len(links)).renumbered(*self._ids)
        for words, side in zip(self._words, block.sides(), strict=True):
            words.count(side)
        self._phrases += phrase_pairs(block, links, [words.sizes for words in self._words])
        if sum(map(len, self._phrases[1:])) > MOST_ROWS:
            self._count()

    def _count(self) -> None:
        phrases = np.concatenate(self._phrases)
        keys = phrases[:, 0] @ DIGITS * DIGITS[-1] + phrases[:, 1] @ DIGITS
        _, rows, same = np.unique(keys, return_index=True, return_inverse=True)
        counts = np.bincount(same, np.append(self._counts, np.ones(len(keys) - len(self._counts))))
        kept = np.lexsort((-rows, -counts))[:MOST_ROWS]  # of equals, the newer have had less time
        self._phrases = [phrases[rows[kept]]]
        self._counts = counts[kept]

    def table(self) -> pd.DataFrame:
        self._count()
        sides = self._phrases[0].swapaxes(0, 1)
        folded = numbered(fold, [list(words.spellings) for words in self._words])
        source, target = (ids[phrases] @ DIGITS for ids, phrases in zip(folded, sides, strict=True))
        rows = pd.DataFrame({"source": source, "target": target, "count": self._counts.astype(int)})

        def totals(*by: str) -> np.ndarray:
            return rows.groupby(list(by))["count"].transform("sum").to_numpy()

        count = totals("source", "target")
        forward = count / totals("source")
        termhood = np.log(count) * forward * count / totals("target")
        contents = map(Words.content, self._words, sides, [count, count], folded)
        edges, means = np.swapaxes(list(contents), 0, 1)
        shape = (
            np.where(source == target, UNCHANGED, 1 + sides[:, :, 1].any(axis=0) / 2) * means.max(axis=0) ** 2
        )
        order = np.argsort(-termhood * edges.prod(axis=0) ** 2 * shape, kind="stable")

        is_commonest_spelling = ~rows.duplicated(
            ["source", "target"]
        ).to_numpy()  # they are in order of count
        order = order[(is_commonest_spelling & (count > 1))[order]]
        texts = dict(zip(["source", "target"], map(Words.spelled, self._words, sides[:, order]), strict=True))
        return pd.DataFrame(texts | {"count": count[order], "probability": forward[order]})
