"""What every aligner offers."""

import warnings
from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar, NamedTuple, Self

import numpy as np
lazy import pandas as pd

from countwise._support.symbols import fold
from countwise.alignment import MODELS
from countwise.alignment.corpus.pairs import Corpus, Pairs, Sentence, as_corpus, tokens_of
from countwise.alignment.corpus.pieces import Pieces, is_unspaced
from countwise.alignment.links import SHOWN_PAIRS, Links, SpanLinks
from countwise.alignment.sides import Vocabularies, check_corpus
from countwise.errors import InputError
from countwise.io.text import FilePath
from countwise.model import Model, load

UNSPACED = (
    "a side is written without spaces, so its tokens are whole phrases. The default model gives links to its "
    "characters with --spans, or in Python with model.spans(pairs)"
)


class Result(NamedTuple):
    """What one pass over some consecutive pairs gives."""

    pieces: Pieces
    first: int  # the number of the first pair
    piece_links: Links
    scores: np.ndarray  # empty unless they were asked for

    def links(self) -> Links:
        return self.pieces.token_links(self.piece_links, self.first)

    def spans(self) -> SpanLinks:
        return self.pieces.span_links(self.piece_links, self.first)


class Aligner(Model):
    """A new aligner writes `fit`, `align_blocks`, `state` and `from_state`, and gets a line in `MODELS`.

    One that finds scores along with its links writes `_scored_blocks` in place of `align_blocks`.
    `offers` declares what else it can do: give its links "posteriors", give "scores" or a "lexicon",
    take a new "threshold" after training, or work through a Dask "scheduler".
    """

    offers: ClassVar[tuple[str, ...]] = ()
    threads: int | None = None

    @abstractmethod
    def fit(self, corpus: Corpus | Pairs) -> Self:
        """Learn from sentence pairs."""

    def align_blocks(self, corpus: Corpus) -> Iterator[Links]:
        """The links of each block in turn. The corpus may hold words that `fit` never saw."""
        return (result.links() for result in self.results(corpus))

    def align(self, corpus: Corpus | Pairs) -> Links:
        """Links between space-separated tokens."""
        if is_unspaced(corpus := as_corpus(corpus)):
            warnings.warn(UNSPACED, stacklevel=2)
        links = Links.concatenate(self.align_blocks(corpus))
        links.first_pairs = [corpus[k] for k in range(min(len(links), SHOWN_PAIRS))]
        return links

    def spans(self, corpus: Corpus | Pairs) -> SpanLinks:
        """Links as character offsets. A list of tokens counts as joined by single spaces."""
        return SpanLinks.concatenate(result.spans() for result in self.results(as_corpus(corpus)))

    def results(self, corpus: Corpus, scored: bool = False) -> Iterator[Result]:
        """Links and, if asked, scores, a run of pairs at a time."""
        pieces = self._pieces(corpus)
        check_corpus(pieces.corpus, self._vocabularies())
        first = 0
        for links, scores in self._scored_blocks(pieces, scored):
            yield Result(pieces, first, links, scores)
            first += len(links)

    def knows(self, word: str, side: int) -> bool:
        """Whether the training text had this word in its source (side 0) or its target (side 1)."""
        return fold(word) in self._vocabularies()[side]

    def _pieces(self, corpus: Corpus) -> Pieces:
        return Pieces(corpus)

    def _vocabularies(self) -> Vocabularies:
        """The source words and the target words that the model knows."""
        return (), ()

    def _scored_blocks(self, pieces: Pieces, scored: bool) -> Iterator[tuple[Links, np.ndarray]]:
        scores = self.scores(pieces.corpus) if scored else np.zeros(0)
        for links in self.align_blocks(pieces.corpus):
            yield links, scores[: len(links)]
            scores = scores[len(links) :]

    def posteriors(self, source: Sentence, target: Sentence) -> np.ndarray:
        """(l, m): the probability of each link. A model without probabilities gives 1 to its links."""
        matrix = np.zeros((len(tokens_of(source)), len(tokens_of(target))))
        matrix[tuple(next(self.align_blocks(Corpus([(source, target)]))).pairs.T)] = 1
        return matrix

    def scores(self, corpus: Corpus | Pairs) -> np.ndarray:
        """One for each pair: the higher, the likelier a true translation. An empty side scores -inf."""
        if "scores" not in self.offers:
            raise InputError(f"the {self.name} model gives no scores for sentence pairs")
        results = self.results(as_corpus(corpus), scored=True)
        return np.concatenate([np.zeros(0), *(result.scores for result in results)])

    def lexicon(self) -> pd.DataFrame:
        """The learned translations, one word pair a row."""
        return pd.DataFrame(self._lexicon_columns())

    def _lexicon_columns(self) -> dict[str, np.ndarray]:
        raise InputError(f"the {self.name} model has no lexicon")


def load_aligner(path: FilePath) -> Aligner:
    return load(path, MODELS)
