"""A glossary: the phrase pairs that recur, with the likeliest terms first."""

from functools import partial

import numpy as np
import regex
lazy import pandas as pd

from countwise._support.hashing import MIXER
from countwise._support.symbols import Numbering, fold
from countwise.alignment.aligner import Aligner, Result
from countwise.alignment.corpus.pairs import Corpus, Pairs, as_corpus
from countwise.alignment.corpus.splitting import CHARACTER, ENGLISH_ENDING, UNSPACED
from countwise.alignment.uses.habits import is_word
from countwise.alignment.uses.phrases import LONGEST, NO_WORD, WORD, phrase_pairs
from countwise.alignment.uses.termhood import termhood

MOST_ROWS = 500_000  # past this many different phrase pairs the rarest are forgotten, so memory is bounded
DIGITS = np.cumprod(np.full(LONGEST, MIXER))  # a phrase's hash is its ids as a number in base MIXER
NO_SPACE = regex.compile(
    rf"(?<=\w['’]) | (?={ENGLISH_ENDING})|(?<={UNSPACED}\p{{M}}*) (?={UNSPACED})| +$", regex.V1
)


def find_terms(model: Aligner, pairs: Corpus | Pairs) -> pd.DataFrame:
    """Recurring phrases of up to four words: `source`, `target`, `count` and P(target | source)."""
    terms = Terms()
    for result in model.results(as_corpus(pairs)):
        terms.add(result)
    return terms.table()


class Terms:
    """Counts phrase pairs, each spelling by itself, over all the corpora of a stream."""

    def __init__(self) -> None:
        self._words = Numbering([""])  # of both sides; 0 is for all that is no word
        self._uses = np.zeros((2, 2, 1))  # by side: each word's tokens, and those that close a run of words
        self._phrases = [np.zeros((0, 2, LONGEST), np.int32)]  # the first array is counted; the others wait
        self._counts = np.zeros(0)

    def add(self, result: Result) -> None:
        corpus = result.pieces.corpus
        if result.first == 0:
            self._ids = [self._words.add(word * is_word(word) for word in side) for side in corpus.words]
            self._sizes = np.array([1 if CHARACTER.fullmatch(word) else WORD for word in self._words])
            self._sizes[0] = NO_WORD
            self._uses = np.pad(self._uses, ((0, 0), (0, 0), (0, len(self._words) - self._uses.shape[2])))

        links = result.piece_links
        block = corpus.run(result.first, result.first + len(links)).renumbered(*self._ids)
        self._uses += [side.usage(self._sizes != NO_WORD) for side in block.sides()]
        self._phrases += phrase_pairs(block, links, self._sizes)
        if sum(map(len, self._phrases[1:])) > MOST_ROWS:
            self._count()

    def _count(self) -> None:
        """Leaves the different phrase pairs, the commonest first."""
        phrases = np.concatenate(self._phrases)
        source, target = (phrases @ DIGITS).T
        _, rows, same = np.unique(source * DIGITS[-1] + target, return_index=True, return_inverse=True)
        counts = np.bincount(same, np.append(self._counts, np.ones(len(phrases) - len(self._counts))))
        kept = np.lexsort((-rows, -counts))[:MOST_ROWS]  # of equals, the newer have had less time
        self._phrases = [phrases[rows[kept]]]
        self._counts = counts[kept]

    def table(self) -> pd.DataFrame:
        self._count()
        [spelled] = self._phrases
        folded = Numbering().add(map(fold, self._words))
        rows = pd.DataFrame(folded[spelled] @ DIGITS, columns=["source", "target"])
        rows["count"] = self._counts.astype(int)

        # Letter case is ignored. The first row of a pair is its commonest spelling, and stands for all.
        both, source, target = (
            rows.groupby(by)["count"].transform("sum") for by in (["source", "target"], "source", "target")
        )
        rows = rows.assign(count=both, probability=both / source, back=both / target)
        rows = rows.drop_duplicates(["source", "target"]).query("count > 1")
        phrases = spelled[rows.index].swapaxes(0, 1)

        uses = np.apply_along_axis(partial(np.bincount, folded), 2, self._uses)
        agreement = (rows.pop("back") * rows["probability"]).to_numpy()
        ranks = termhood(folded[phrases], rows["count"].to_numpy(), agreement, uses)
        for column, words in zip(
            ["source", "target"], np.array(list(self._words), object)[phrases], strict=True
        ):
            rows[column] = [NO_SPACE.sub("", " ".join(phrase)) for phrase in words]
        return rows.iloc[np.argsort(-ranks, kind="stable")].reset_index(drop=True)
