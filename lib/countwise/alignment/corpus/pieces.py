"""A corpus cut into pieces, and the way back from links between pieces to tokens and to characters.

Each distinct token is cut once; a sentence's pieces are then looked up.
"""

from array import array
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from countwise._support.arrays import positions_in_runs, starts_of
from countwise._support.symbols import Numbering, fold
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.corpus.splitting import (
    could_be_one_word,
    is_plain_word,
    is_raw,
    piece_offsets,
    pieces_of,
    touching_characters,
)
from countwise.alignment.links import Links, SpanLinks


class Cuts:
    """One side's tokens as pieces: token w is `pieces[k] for k in ids[starts[w]:starts[w + 1]]`.

    Raw text is all cut up. Tokenised text is left alone, but for tokens that are not among the `known`.
    """

    def __init__(self, tokens: list[str], raw: bool = False, known: Container[str] | None = None) -> None:
        self.tokens, self.raw, self.pieces = tokens, raw, tokens
        self.is_cut = np.zeros(len(tokens), bool)
        if raw:
            self.is_cut[:] = [not is_plain_word(token) for token in tokens]
        elif known is not None:
            self.is_cut[:] = [
                not (is_plain_word(t) or fold(t) in known or could_be_one_word(t)) for t in tokens
            ]
        self.ids, self.starts = np.arange(len(tokens), dtype=np.int32), np.arange(len(tokens) + 1)
        if self.is_cut.any():
            numbering, ids, ends = Numbering(), array("i"), [0]
            for token, is_cut in zip(tokens, self.is_cut.tolist(), strict=True):
                ids.extend(map(numbering.__getitem__, pieces_of(token) if is_cut else [token]))
                ends.append(len(ids))
            self.pieces, self.ids, self.starts = list(numbering), np.array(ids, np.int32), np.array(ends)

    def rows(self, tokens: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The pieces of these sentences: their rows in `ids`, their tokens' places, and their starts."""
        firsts = self.starts.take(tokens)
        sizes = self.starts[1:].take(tokens) - firsts
        places = np.arange(len(tokens)).repeat(sizes)
        return firsts.take(places) + positions_in_runs(sizes), places, starts_of(sizes).take(starts)

    def cut(self, tokens: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self.pieces is self.tokens:
            return tokens, starts
        rows, _, starts = self.rows(tokens, starts)
        return self.ids.take(rows), starts

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.fromiter(map(len, self.tokens), np.int64)

    @cached_property
    def offsets(self) -> np.ndarray:
        """(rows, 2): where in its token each piece begins and ends."""
        spans = (
            piece_offsets(token) if is_cut else [(0, len(token))]
            for token, is_cut in zip(self.tokens, self.is_cut.tolist(), strict=True)
        )
        return np.fromiter(chain.from_iterable(chain.from_iterable(spans)), np.int32).reshape(-1, 2)


def cuts_for_training(corpus: Corpus) -> list[Cuts]:
    return [Cuts(side[0], is_raw(*side)) for side in _sides(corpus)]


def is_unspaced(corpus: Corpus) -> bool:
    """Whether a side's tokens are whole phrases, as in Chinese that no segmenter has seen."""
    return any(touching_characters(*side[:2]) > side[1].sum() and is_raw(*side) for side in _sides(corpus))


def _sides(corpus: Corpus) -> Iterator[tuple[list[str], np.ndarray, Iterator[tuple]]]:
    yield corpus.source_words, corpus.source_counts, (block[:2] for block in corpus.blocks())
    yield corpus.target_words, corpus.target_counts, (block[2:] for block in corpus.blocks())


class Pieces:
    """`corpus` has the same pairs as `tokens`, in pieces. With no `cuts`, each token is one piece.

    The methods take the links between the pieces of consecutive pairs, the first of which is number `first`.
    """

    def __init__(self, tokens: Corpus, cuts: Sequence[Cuts] = ()) -> None:
        self.tokens = self.corpus = tokens
        self.cuts = source, target = cuts or (Cuts(tokens.source_words), Cuts(tokens.target_words))
        if source.is_cut.any() or target.is_cut.any():
            runs = (Block(*source.cut(*block[:2]), *target.cut(*block[2:])) for block in tokens.blocks())
            self.corpus = tokens.with_blocks(runs, (source.pieces, target.pieces))

    def token_links(self, links: Links, first: int) -> Links:
        """Two tokens are linked if any of their pieces are, with the greatest of those posteriors."""
        return links if self.corpus is self.tokens else self.tokens_of(links, first).merged()

    def tokens_of(self, links: Links, first: int) -> Links:
        """Row for row, the tokens that the linked pieces belong to."""
        block, pairs = self.tokens.run(first, first + len(links)), links.sentences()
        positions = []
        for cuts, (tokens, starts), pieces in zip(
            self.cuts, (block[:2], block[2:]), links.pairs.T, strict=True
        ):
            _, places, piece_starts = cuts.rows(tokens, starts)
            positions.append(places.take(piece_starts.take(pairs) + pieces) - starts.take(pairs))
        return Links(links.starts, np.column_stack(positions), links.posteriors)

    def span_links(self, links: Links, first: int) -> SpanLinks:
        block, pairs = self.tokens.run(first, first + len(links)), links.sentences()
        offsets = []
        for side, (tokens, starts) in enumerate((block[:2], block[2:])):
            cuts = self.cuts[side]
            rows, places, piece_starts = cuts.rows(tokens, starts)
            linked = piece_starts.take(pairs) + links.pairs[:, side]
            spaces = self.tokens.extra_spaces(side, first, starts)
            before = starts_of(spaces + cuts.lengths.take(tokens) + 1)
            token_begins = (before[:-1] + spaces).take(places.take(linked)) - before.take(starts.take(pairs))
            offsets.append(token_begins[:, None] + cuts.offsets.take(rows.take(linked), axis=0))
        posteriors = np.ones(len(pairs), np.float32) if links.posteriors is None else links.posteriors
        return SpanLinks(links.starts, np.hstack(offsets), posteriors)
