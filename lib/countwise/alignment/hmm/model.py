"""Two HMM aligners, one for each direction, trained to agree (after Liang, Taskar and Klein 2006).

`training` learns them from the sentence pairs alone. A MaxEnt model, fitted to gold links, then chooses the
links from their posteriors (`link_model`).
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import product
from typing import Any, Self

import numpy as np
lazy import pandas as pd

from countwise._support.threads import ordered_map, release_memory
from countwise.alignment.aligner import Aligner
from countwise.alignment.corpus.blocks import BLOCK_PAIRS, Block
from countwise.alignment.corpus.pairs import Corpus, Pairs, Sentence, as_corpus, tokens_of
from countwise.alignment.corpus.pieces import Cuts, Pieces, cuts_for_training
from countwise.alignment.corpus.repeats import without_repeats
from countwise.alignment.corpus.splitting import pieces_of
from countwise.alignment.formats.dictionary import as_entries
from countwise.alignment.gold import Gold
from countwise.alignment.hmm import schedule, version_one
from countwise.alignment.hmm.decoding import THRESHOLD, decode
from countwise.alignment.hmm.distributed import cluster_map
from countwise.alignment.hmm.expectation import candidates, infer
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.knowledge import Knowledge
from countwise.alignment.hmm.parameters import Context
from countwise.alignment.hmm.training import learn
from countwise.alignment.hmm.words import FINE_CLASS, WORD, WordIndex, Words, describe
from countwise.alignment.linker.evidence import EVIDENCE
from countwise.alignment.linker.gold_pairs import Labelled, gold_pairs
from countwise.alignment.linker.weights import LinkModels, LinkWeights, default_models
from countwise.alignment.links import Links
from countwise.alignment.sides import check_corpus, check_dictionary
from countwise.alignment.uses.pair_scores import (
    Norms,
    Scorer,
    link_evidence,
    norm_sample,
)
from countwise.alignment.uses.untranslated import word_habits
from countwise.errors import InputError
from countwise.model import Learned, State
from countwise.progress import progress
lazy from countwise.alignment.linker.fitting import refit

type Work[Result] = Callable[[Context, Block], Result]

RUNS_TO_RELEASE = 6
FEWEST_FOR_NORMS = 100  # pairs; with fewer, those of the model that was started from are kept


@dataclass(repr=False, eq=False)
class JointHMM(Aligner):
    """The default aligner. Of its `scores`, keep the pairs above 0.

    threshold: links with a higher probability are made; lower it for recall, raise it for precision.
    dictionary: known (source word, target word) translations, as a prior.
    gold: links for the first pairs of the corpus, whose conventions the link model then learns.
    start_from: a fitted joint HMM, to learn the corpus on top of. Its text is not needed.
    link_models: shared link weights, in place of the default ones; for experiments.
    client: a Dask client, to run on a cluster and not on `threads`. The links are the same either way.
    """

    name = "joint-hmm"
    offers = ("posteriors", "scores", "lexicon", "threshold", "scheduler")
    threshold: float = THRESHOLD
    dictionary: Iterable[Sequence[str]] = ()
    threads: int | None = None
    client: Any = None  # a Dask `Client`; a dataclass reads its annotations, so naming it would import Dask
    hyperparameters: Hyperparameters = Hyperparameters()
    gold: Gold | None = None
    start_from: JointHMM | None = None
    link_models: LinkModels | None = None
    _knowledge = Learned[Knowledge]()
    _raw = Learned[list[bool]]()  # whether each side's training text had yet to be tokenised
    _norms = Learned[Norms]()

    def __post_init__(self) -> None:
        if not 0 <= self.threshold < 1:
            raise InputError(f"the threshold is a probability below 1, not {self.threshold}")
        if not isinstance(self.gold, Gold | None):
            raise InputError("give the gold as read_gold(path) or Gold.from_links(links)")
        if not isinstance(self.start_from, JointHMM | None):
            raise InputError(f"only a {self.name} model can be started from; open one with countwise.load")
        self.dictionary = as_entries(self.dictionary)
        self._described: tuple[Sequence[Cuts], tuple[Words, ...]] = (), ()  # from training, to save time
        self._chances_of_change: np.ndarray | None = None

    def fit(self, corpus: Corpus | Pairs) -> Self:
        corpus, hyper, dictionary = as_corpus(corpus), self.hyperparameters, list(self.dictionary)
        if not len(corpus):
            raise InputError("there are no sentence pairs to learn from")
        earlier, gold = self.start_from, None if self.gold is None else gold_pairs(corpus, self.gold)
        cuts = earlier._cuts_to_go_on(corpus) if earlier else cuts_for_training(corpus)
        refit = partial(_refitted, Pieces(gold[0], cuts), gold[1]) if gold else lambda weights, _: weights
        corpus, dictionary = Pieces(corpus, cuts).corpus, _in_pieces(dictionary, cuts)
        check_dictionary(dictionary, corpus)
        given, corpus = len(corpus), without_repeats(corpus, self.threads) if hyper.skip_repeats else corpus
        known = earlier._knowledge if earlier else self.link_models or default_models()
        knowledge, words, log = learn(corpus, dictionary, known, hyper, self._map, refit)
        if earlier and len(corpus) < FEWEST_FOR_NORMS:
            norms = earlier._norms
        else:
            context, typical = Context.of(knowledge.parameters, words, hyper), norm_sample(corpus)
            found, _, log_weights, _ = infer(context, typical, neighbours=True)
            norms = Norms.of(corpus, typical, link_evidence(typical, found, log_weights))
        self._knowledge, self._norms, self._chances_of_change = knowledge, norms, None
        self._described, self._raw = (cuts, words), [side.raw for side in cuts]
        self.training_log = [row | {"repeats": given - len(corpus)} for row in log]
        return self

    def _scored_blocks(self, pieces: Pieces, scored: bool) -> Iterator[tuple[Links, np.ndarray]]:
        return ((links, parts.get("score", np.zeros(0))) for links, parts in self._decoded(pieces, scored))

    def _decoded(self, pieces: Pieces, scored: bool) -> Iterator[tuple[Links, dict[str, np.ndarray]]]:
        """The links between pieces and, if `scored`, the scores with their parts, from one pass."""
        corpus, context, first = pieces.corpus, self._context(pieces), 0
        work = partial(
            decode, weights=self._knowledge.link_models.final, threshold=self.threshold, scored=scored
        )
        scorer = (
            Scorer(corpus, self._norms, self._changed().take(context.words[0].ids[:, 0])) if scored else None
        )
        for number, (links, evidence) in enumerate(self._map(work, context, corpus, "aligning"), 1):
            yield links, scorer.parts(corpus.run(first, first + len(links)), evidence) if scorer else {}
            first += len(links)
            if number % RUNS_TO_RELEASE == 0:
                release_memory()

    def posteriors(self, source: Sentence, target: Sentence) -> np.ndarray:
        pieces = self._pieces(Corpus([(source, target)]))
        links, _ = decode(
            self._context(pieces),
            pieces.corpus.block(0),
            self._knowledge.link_models.final,
            threshold=0,
            scored=False,
        )
        links = pieces.token_links(links, 0)
        matrix = np.zeros((len(tokens_of(source)), len(tokens_of(target))))
        matrix[tuple(links.pairs.T)] = links.posteriors
        return matrix

    def score_parts(self, corpus: Corpus | Pairs) -> pd.DataFrame:
        """Each pair's score, and the measures that it is made of."""
        runs = [pd.DataFrame(parts) for _, parts in self._decoded(self._pieces(as_corpus(corpus)), True)]
        return pd.concat(runs, ignore_index=True) if runs else self.score_parts([("", "")])[:0]

    def labelled(self, corpus: Corpus | Pairs, gold: Gold) -> Labelled:
        """The candidate links of the gold's pairs, which are the corpus's first, for `link_training`."""
        pairs, gold = gold_pairs(as_corpus(corpus), gold)
        pieces = self._pieces(pairs)
        return Labelled.of(self._context(pieces), pieces, gold)

    def link_weights(self, source: Sentence, target: Sentence) -> pd.DataFrame:
        """For each word of a pair, the weight of each piece of evidence in the link model's last round."""
        pieces = self._pieces(Corpus([(source, target)]))
        block, words = pieces.corpus.block(0), (pieces.corpus.source_words, pieces.corpus.target_words)
        table = candidates(self._context(pieces), block)[0].word_weights(
            self._knowledge.link_models.final, -1
        )
        names = [side[word] for side, ids in zip(words, block[::2], strict=True) for word in np.unique(ids)]
        return pd.DataFrame(table, names, list(EVIDENCE))

    def _changed(self) -> np.ndarray:
        if self._chances_of_change is None:
            self._chances_of_change = word_habits(self._knowledge.lexicon(), self._knowledge.indexes)
        return self._chances_of_change

    def _lexicon_columns(self) -> dict[str, np.ndarray]:
        """Pairs with at least half a link, frequent source words first, with P(target | source) and back."""
        lexicon, words = self._knowledge.lexicon(), self._knowledge.parameters.translation.levels[WORD]
        order = np.lexsort((-lexicon["count"], lexicon["source"]))
        *ids, counts = (column[order] for column in lexicon.values())
        source, target = (np.array(self._knowledge.indexes[k].spelled(), object)[ids[k] - 1] for k in (0, 1))
        totals = (words.totals(side)[ids[side], 0] - self.hyperparameters.word_prior for side in (0, 1))
        forward, reverse = (np.minimum(counts / side, 1) for side in totals)
        columns = {"source": source, "target": target, "probability": forward, "count": counts}
        return columns | {"reverse_probability": reverse}

    def jump_distribution(self, source_word: str) -> np.ndarray:
        """Where the next link goes after one to this word: far back, -6 to 6 positions, far ahead."""
        word_class = self._knowledge.indexes[0].describe([source_word]).ids[0, FINE_CLASS]
        return self._knowledge.parameters.jumps[0, 0, word_class]

    def summary(self) -> str:
        source, target = (len(index.names[WORD]) for index in self._knowledge.indexes)
        translations, last = len(self._knowledge.lexicon()["count"]), self.training_log[-1]
        return (
            f"{translations:,} translations between {source:,} and {target:,} words, "
            f"from {last['pairs']:,} sentence pairs ({last['repeats']:,} repeats skipped)"
        )

    def state(self) -> State:
        fields = {
            "threshold": self.threshold,
            "hyperparameters": asdict(self.hyperparameters),
            "names": [index.names for index in self._knowledge.indexes],
            "spellings": [index.usual for index in self._knowledge.indexes],
            "raw": self._raw,
            "norms": self._norms._asdict(),
            "training_log": self.training_log,
        }
        return fields, self._knowledge.arrays()

    @classmethod
    def from_state(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        saved: Any = {k: tuple(v) if isinstance(v, list) else v for k, v in fields["hyperparameters"].items()}
        model = cls(fields["threshold"], hyperparameters=Hyperparameters(**saved))
        model.training_log = fields["training_log"]
        sides = zip(fields["names"], fields["spellings"], strict=True)
        indexes = [WordIndex(names, saved["stems"], usual) for names, usual in sides]
        model._raw, model._norms = fields["raw"], Norms(**fields["norms"])
        model._knowledge = Knowledge.from_arrays(indexes, arrays)
        return model

    @classmethod
    def from_version_1(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
        return version_one.upgraded(fields, arrays)

    def _cuts_to_go_on(self, corpus: Corpus) -> Sequence[Cuts]:
        """New text is cut as this model's was, and must have its languages the same way round."""
        pieces = self._pieces(corpus)
        check_corpus(pieces.corpus, self._vocabularies())
        return pieces.cuts

    def _vocabularies(self) -> Sequence[WordIndex]:
        return self._knowledge.indexes

    def _pieces(self, corpus: Corpus) -> Pieces:
        cuts = self._described[0]
        if not cuts or cuts[0].tokens is not corpus.source_words:
            cuts = list(
                map(Cuts, (corpus.source_words, corpus.target_words), self._raw, self._knowledge.indexes)
            )
        return Pieces(corpus, cuts)

    def _context(self, pieces: Pieces) -> Context:
        cuts, words = self._described
        if pieces.cuts is not cuts:
            words = describe(self._knowledge.indexes, pieces.corpus.source_words, pieces.corpus.target_words)
        return self._knowledge.context(words, self.hyperparameters)

    def _map[Result](
        self, work: Work[Result], context: Context, corpus: Corpus, label: str, sample: Sequence[int] = ()
    ) -> Iterator[Result]:
        """`work` on each run of the sampled blocks, or of all, in order, here or on the cluster."""
        numbers = sample or range(corpus.block_count)
        pairs_read = min(len(corpus), len(numbers) * BLOCK_PAIRS)
        blocks = map(corpus.block, progress(numbers, label))
        runs = (run for block in blocks for run in schedule.runs(block, pairs_read))
        if sample:  # counts may come in any order
            runs = (run.where(mask) for run in runs for mask in schedule.parts_by_length(run))
        if self.client is None:
            return ordered_map(partial(work, context), runs, self.threads)
        return cluster_map(self.client, work, context, runs)


def _refitted(pieces: Pieces, gold: Gold, weights: LinkWeights, context: Context) -> LinkWeights:
    labelled = Labelled.of(context, pieces, gold)
    labelled.check(weights)
    return refit(weights, labelled)


def _in_pieces(dictionary: Iterable[Sequence[str]], cuts: Sequence[Cuts]) -> list[Sequence[str]]:
    """In raw text an entry joins each piece of its one word to each of the other's, signs aside."""

    def pieces(word: str, side: Cuts) -> list[str]:
        return [piece for piece in pieces_of(word) if side.raw and piece[0].isalnum()] or [word]

    return [pair for entry in dictionary for pair in product(*map(pieces, entry, cuts))]
