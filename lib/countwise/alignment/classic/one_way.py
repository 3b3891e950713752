"""The frame around models in which each target word picks one source word, or the null word.

A model writes `_train` and `_decode` for that one direction. The reverse direction is the same code on
swapped sentences, and a symmetrisation trains both and combines their links.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
lazy import pandas as pd

from countwise._support.arrays import starts_of
from countwise._support.symbols import Numbering, fold
from countwise._support.threads import ordered_map
from countwise.alignment import SYMMETRISATIONS
from countwise.alignment.aligner import Aligner
from countwise.alignment.classic.batches import Batch, TrainingBatches, batches_of
from countwise.alignment.classic.pair_table import PairTable, oriented, word_ids
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.corpus.pairs import Corpus, Pairs, Sentence, as_corpus
from countwise.alignment.corpus.pieces import Pieces
from countwise.alignment.corpus.repeats import without_repeats
from countwise.alignment.links import Links, link_keys
from countwise.alignment.symmetrisation import symmetrise
from countwise.errors import InputError
from countwise.model import Learned, State
from countwise.progress import progress

DIRECTIONS = ("forward", "reverse")
LEXICON_LEAST_COUNT = 0.1
LEXICON_TRANSLATIONS = 10

LogRow = dict[str, Any]


class Decoded(NamedTuple):
    """What a model makes of one batch."""

    choices: np.ndarray  # (columns,) the row that each token picks; l is null
    posteriors: np.ndarray  # (l + 1, columns)
    scores: np.ndarray  # (columns,) how well each token is explained


class DecodedBlock(NamedTuple):
    """What the model makes of a block, in the order of the text and with the source side first."""

    links: Links
    scores: np.ndarray  # (pairs,)
    posteriors: np.ndarray  # each pair's (l, m) matrix in turn, flat


class OneWayAligner(Aligner):
    """`direction` is "forward" (target words pick source words), "reverse", or one of SYMMETRISATIONS."""

    offers = ("posteriors", "scores", "lexicon")
    direction: str
    tables = Learned[list[PairTable]]()  # one for each direction that was trained, forward first
    source_words = Learned[list[str]]()  # as `fold` spells them
    target_words = Learned[list[str]]()
    pair_count = Learned[int | None]()  # version 1 files do not say

    def __post_init__(self) -> None:
        if self.direction not in (known := DIRECTIONS + SYMMETRISATIONS):
            raise InputError(f"no direction is called {self.direction!r}; choose from {', '.join(known)}")

    @abstractmethod
    def _train(self, table: PairTable, batches: Iterable[Batch]) -> Iterator[LogRow]:
        """Fill the table, yielding a row of the training log after each pass."""

    def _pass_count(self) -> int:
        """The passes that follow a first count of the corpus."""
        return 0

    @abstractmethod
    def _decode(self, table: PairTable, batch: Batch) -> Decoded: ...

    @abstractmethod
    def _lexicon_figure(self, table: PairTable) -> tuple[str, np.ndarray]:
        """The name of the figure that ranks a word's translations, and its value in each slot."""

    def _training_pairs(self, corpus: Corpus) -> Corpus:
        return without_repeats(corpus)

    def fit(self, corpus: Corpus | Pairs) -> Self:
        corpus = self._training_pairs(as_corpus(corpus))
        pair_count = sum(np.count_nonzero(np.multiply(*block.lengths())) for block in corpus.blocks())
        if not pair_count:
            raise InputError("nothing to learn from: no pair has words on both sides")
        words = [Numbering(map(fold, side)) for side in (corpus.source_words, corpus.target_words)]
        tables = self._empty_tables(*words)
        read = _block_reader(corpus, *words)

        # The first direction moves the bar. It reads the corpus twice before its passes begin.
        bar = iter(progress(range((2 + self._pass_count()) * corpus.block_count), self.name))

        def train(table: PairTable) -> Iterator[LogRow]:
            batches = TrainingBatches(
                table, read, corpus.block_count, bar if table is tables[0] else iter(())
            )
            yield from ({"direction": table.direction} | row for row in self._train(table, batches))

        # The directions take each pass side by side, so that Ctrl-C waits for one pass and not for all.
        runs = [train(table) for table in tables]
        log = list[LogRow]()
        for _ in range(self._pass_count()):
            log += ordered_map(next, runs, self.threads)
        log += chain(*ordered_map(list, runs, self.threads))
        self.tables = tables
        self.pair_count = int(pair_count)
        self.source_words, self.target_words = map(list, words)
        self.training_log = sorted(log, key=lambda row: row["direction"])
        return self

    def _vocabularies(self) -> tuple[Numbering, Numbering]:
        first = self.tables[0]
        return oriented(first.direction, first.source_words, first.target_words)

    def _scored_blocks(self, pieces: Pieces, scored: bool) -> Iterator[tuple[Links, np.ndarray]]:
        return ((decoded.links, decoded.scores) for decoded in self._decoded(pieces.corpus))

    def posteriors(self, source: Sentence, target: Sentence) -> np.ndarray:
        """(l, m): the probability of each link; with two directions, the mean of the two."""
        pair = Corpus([(source, target)])
        return next(self._decoded(pair)).posteriors.reshape(tuple(map(len, pair[0])))

    def lexicon(self) -> pd.DataFrame:
        """The best translations of each source word; for a "reverse" model, of each target word."""
        table = self.tables[0]
        name, values = self._lexicon_figure(table)
        given = table.sources()
        slots = np.flatnonzero((table.counts >= LEXICON_LEAST_COUNT) & (given < table.null))
        slots = slots[np.lexsort((-values[slots], given[slots]))]
        source, target = oriented(table.direction, given[slots], table.targets()[slots])
        columns = {
            "source": np.array(self.source_words, object)[source],
            "target": np.array(self.target_words, object)[target],
            name: values[slots],
            "count": table.counts[slots],
        }
        return pd.DataFrame(columns).groupby(given[slots]).head(LEXICON_TRANSLATIONS).reset_index(drop=True)

    def summary(self) -> str:
        words = f"{len(self.source_words):,} source and {len(self.target_words):,} target words"
        text = f", from {self.pair_count:,} sentence pairs" if self.pair_count else ""
        return f"{len(self.tables[0]) - 1:,} word pairs among {words}{text}"

    def state(self) -> State:
        fields = {
            "settings": self.settings(),
            "words": [self.source_words, self.target_words],
            "pair_count": self.pair_count,
            "training_log": self.training_log,
        }
        return fields, {name: array for table in self.tables for name, array in table.arrays().items()}

    @classmethod
    def from_state(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        model = cls(**fields["settings"])
        model.source_words, model.target_words = fields["words"]
        model.tables = model._empty_tables(*map(Numbering, fields["words"]))
        for table in model.tables:
            table.restore(arrays)
        model.pair_count = fields["pair_count"]
        model.training_log = fields["training_log"]
        return model

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        return fields | {"pair_count": None, "training_log": fields["history"]}, arrays

    def _empty_tables(self, source_words: Numbering, target_words: Numbering) -> list[PairTable]:
        directions = DIRECTIONS if self.direction in SYMMETRISATIONS else [self.direction]
        return [PairTable(way, *oriented(way, source_words, target_words)) for way in directions]

    def _decoded(self, corpus: Corpus) -> Iterator[DecodedBlock]:
        blocks = map(_block_reader(corpus, *self._vocabularies()), range(corpus.block_count))
        return ordered_map(self._decode_block, blocks, self.threads if corpus.block_count > 1 else 1)

    def _decode_block(self, block: Block) -> DecodedBlock:
        """Posteriors and scores are the means over the directions."""
        heights, widths = block.lengths()
        first_cells = starts_of(heights * widths)
        posteriors = np.zeros(first_cells[-1], np.float32)
        scores = np.where(heights * widths, 0, -np.inf)

        def cells(pair: np.ndarray, i: np.ndarray, j: np.ndarray) -> np.ndarray:
            return first_cells[pair] + j + i * widths[pair]

        directions = []
        for table in self.tables:
            keys = [np.zeros(0, np.int64)]
            for batch in batches_of(table, block):
                decoded = self._decode(table, batch)
                pair = batch.spread(batch.pairs)
                chosen = link_keys(pair, *oriented(table.direction, decoded.choices, batch.positions))
                keys.append(chosen[decoded.choices < batch.length])
                grid = oriented(table.direction, np.arange(batch.length)[:, None], batch.positions)
                posteriors[cells(pair, *grid)] += decoded.posteriors[:-1]
                scores[batch.pairs] += batch.sum_pairs(decoded.scores) / np.diff(batch.starts)
            directions.append(Links.from_keys(block.pair_count, np.concatenate(keys)))
        links = directions[0]
        if self.direction in SYMMETRISATIONS:
            links = symmetrise(links, directions[1], self.direction)
        posteriors /= len(directions)
        links.posteriors = posteriors[cells(links.sentences(), *links.pairs.T)]
        return DecodedBlock(links, scores / len(directions), posteriors)


def _block_reader(corpus: Corpus, source_words: Numbering, target_words: Numbering) -> Callable[[int], Block]:
    """The corpus's blocks by number, with the model's word ids."""
    ids = word_ids(source_words, corpus.source_words), word_ids(target_words, corpus.target_words)
    return lambda number: corpus.block(number).renumbered(*ids)
