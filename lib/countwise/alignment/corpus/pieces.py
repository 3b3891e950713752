"""A corpus cut into pieces, and the way back from links between pieces to tokens and to characters.

Each distinct token is cut once; a sentence's pieces are then looked up.
"""

from array import array
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from countwise._support.arrays import positions_in_runs, starts_of
from countwise._support.symbols import Numbering, fold
from countwise.alignment.corpus.blocks import Block, Side
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.corpus.splitting import could_be_one_word, is_raw, piece_offsets, pieces_of
from countwise.alignment.links import Links, SpanLinks


class Cuts:
    """One side's tokens as pieces: token w is `pieces[k] for k in ids[starts[w]:starts[w + 1]]`.

    Raw text is all cut up. Tokenised text is left alone, but for tokens that are not among the `known`.
    """

    def __init__(self, tokens: list[str], raw: bool = False, known: Container[str] | None = None) -> None:
        def needs_cutting(token: str) -> bool:
            is_whole = not raw and (known is None or fold(token) in known or could_be_one_word(token))
            return not is_whole and pieces_of(token) != [token]

        self.tokens = self.pieces = tokens
        self.raw = raw
        self.is_cut = list(map(needs_cutting, tokens))
        self.ids = np.arange(len(tokens), dtype=np.int32)
        self.starts = np.arange(len(tokens) + 1)
        if any(self.is_cut):
            numbering = Numbering()
            ids = array("i")
            for number, token in enumerate(tokens):
                ids.extend(map(numbering.__getitem__, pieces_of(token) if self.is_cut[number] else [token]))
                self.starts[number + 1] = len(ids)
            self.pieces = list(numbering)
            self.ids = np.array(ids, np.int32)

    def rows(self, tokens: Side) -> tuple[Side, np.ndarray]:
        """The pieces of these sentences, as rows of `ids`; and the place of each one's token."""
        firsts = self.starts.take(tokens.ids)
        sizes = self.starts[1:].take(tokens.ids) - firsts
        places = np.arange(len(sizes)).repeat(sizes)
        rows = firsts.take(places) + positions_in_runs(sizes)
        return Side(rows, starts_of(sizes).take(tokens.starts)), places

    def cut(self, tokens: Side) -> Side:
        rows, _ = self.rows(tokens)
        return Side(self.ids.take(rows.ids), rows.starts)

    @cached_property
    def offsets(self) -> np.ndarray:
        """(rows, 2): where in its token each piece begins and ends."""
        spans = (
            piece_offsets(token) if is_cut else [(0, len(token))]
            for token, is_cut in zip(self.tokens, self.is_cut, strict=True)
        )
        return np.fromiter(chain.from_iterable(chain.from_iterable(spans)), np.int32).reshape(-1, 2)


def cuts_for_training(corpus: Corpus) -> list[Cuts]:
    return [Cuts(words, _is_raw(corpus, side)) for side, words in enumerate(corpus.words)]


def is_unspaced(corpus: Corpus) -> bool:
    """Whether a side's tokens are whole phrases, as in Chinese that no segmenter has seen."""
    return any(corpus.touching[side] > corpus.counts[side].sum() and _is_raw(corpus, side) for side in (0, 1))


def _is_raw(corpus: Corpus, side: int) -> bool:
    sentences = (block.sides()[side] for block in corpus.blocks())
    return is_raw(corpus.words[side], corpus.counts[side], corpus.touching[side], sentences)


class Linked(NamedTuple):
    """One side of some links between pieces. The arrays have a value for each link."""

    tokens: Side
    rows: np.ndarray  # the piece's row in its `Cuts`
    places: np.ndarray  # its token's place in `tokens`
    firsts: np.ndarray  # the place of its sentence's first token


class Pieces:
    """`corpus` has the same pairs as `tokens`, in pieces. With no `cuts`, each token is one piece.

    The methods take the links between the pieces of consecutive pairs, the first of which is number `first`.
    """

    def __init__(self, tokens: Corpus, cuts: Sequence[Cuts] = ()) -> None:
        self.tokens = self.corpus = tokens
        self.cuts = cuts or list(map(Cuts, tokens.words))
        if any(side.pieces is not side.tokens for side in self.cuts):
            runs = (Block.of(map(Cuts.cut, cuts, block.sides())) for block in tokens.blocks())
            self.corpus = tokens.with_blocks(runs, [side.pieces for side in cuts])

    def token_links(self, links: Links, first: int) -> Links:
        """Two tokens are linked if any of their pieces are, with the greatest of those posteriors."""
        return links if self.corpus is self.tokens else self.tokens_of(links, first).merged()

    def tokens_of(self, links: Links, first: int) -> Links:
        """Row for row, the tokens that the linked pieces belong to."""
        positions = [side.places - side.firsts for side in self._linked(links, first)]
        return Links(links.starts, np.column_stack(positions), links.posteriors)

    def span_links(self, links: Links, first: int) -> SpanLinks:
        offsets = []
        for side, (tokens, rows, places, firsts) in enumerate(self._linked(links, first)):
            cuts = self.cuts[side]
            spaces = self.tokens.extra_spaces(side, first, tokens)
            before = starts_of(spaces + self.tokens.word_lengths[side].take(tokens.ids) + 1)
            token_begins = before[places] + spaces[places] - before[firsts]
            offsets.append(token_begins[:, None] + cuts.offsets.take(rows, axis=0))
        posteriors = np.ones(len(links.pairs)) if links.posteriors is None else links.posteriors
        return SpanLinks(links.starts, np.hstack(offsets), posteriors)

    def _linked(self, links: Links, first: int) -> Iterator[Linked]:
        pairs = links.sentences()
        for side, tokens in enumerate(self.tokens.run(first, first + len(links)).sides()):
            pieces, places = self.cuts[side].rows(tokens)
            linked = pieces.starts[pairs] + links.pairs[:, side]
            yield Linked(tokens, pieces.ids[linked], places[linked], tokens.starts[pairs])
