"""The default aligner: two HMMs, one for each direction, and a link model.

The HMMs are trained to agree (after Liang, Taskar and Klein 2006), on the sentence pairs alone. A MaxEnt
model, fitted to gold links, then chooses the links from their posteriors (`linker`).
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import product
from typing import Any, Self

import numpy as np
lazy import pandas as pd

from countwise._support.threads import ordered_map, release_memory
from countwise.alignment.aligner import Aligner
from countwise.alignment.corpus.blocks import BLOCK_PAIRS
from countwise.alignment.corpus.pairs import Corpus, Pairs, Sentence, as_corpus, tokens_of
from countwise.alignment.corpus.pieces import Cuts, Pieces, cuts_for_training
from countwise.alignment.corpus.repeats import unmarked, with_echoes
from countwise.alignment.corpus.splitting import pieces_of
from countwise.alignment.corpus.twins import Twins
from countwise.alignment.formats.dictionary import Entry, as_entries
from countwise.alignment.gold import Gold
from countwise.alignment.hmm import old_files, schedule, training
from countwise.alignment.hmm.decoding import THRESHOLD, decode
from countwise.alignment.hmm.distributed import cluster_map
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.jumps import BUCKETS, ROLES
from countwise.alignment.hmm.knowledge import Context, Counts, Knowledge
from countwise.alignment.hmm.pair_counts import PairCounts
from countwise.alignment.hmm.words import WORD, WordIndex
from countwise.alignment.linker.gold_pairs import Labelled, gold_pairs
from countwise.alignment.linker.weights import LinkWeights, default_weights
from countwise.alignment.links import Links
from countwise.alignment.sides import check_corpus, check_dictionary
from countwise.alignment.uses.pair_scores import Norms, Parts, Scorer, link_evidence, norm_sample
from countwise.errors import InputError
from countwise.model import Learned, State
from countwise.progress import progress
lazy from countwise.alignment.linker.fitting import refit

RUNS_TO_RELEASE = 6
FEWEST_FOR_NORMS = 100  # pairs; with fewer, those of the model that was started from are kept


@dataclass(repr=False, eq=False)
class JointHMM(Aligner):
    """The default aligner. Of its `scores`, keep the pairs above 0.

    threshold: links with a higher probability are made; lower it for recall, raise it for precision.
    dictionary: known (source word, target word) translations, each perhaps with a probability, as a prior.
    gold: links for the first pairs of the corpus, whose conventions the link model then learns.
    start_from: a fitted joint HMM, to learn the corpus on top of. Its text is not needed.
    link_models: the guide's and the final link weights, in place of the default ones; for experiments.
    client: a Dask client, to run on a cluster and not on `threads`. The links are the same either way.
    """

    name = "joint-hmm"
    offers = ("posteriors", "scores", "clean", "lexicon", "threshold", "scheduler")
    threshold: float = THRESHOLD
    dictionary: Iterable[Sequence[Any]] = ()
    threads: int | None = None
    client: Any = None  # a Dask `Client`; a dataclass reads its annotations, so naming it would import Dask
    hyperparameters: Hyperparameters = Hyperparameters()
    gold: Gold | None = None
    start_from: JointHMM | None = None
    link_models: Sequence[LinkWeights] = ()
    knowledge = Learned[Knowledge]()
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

    def fit(self, corpus: Corpus | Pairs) -> Self:
        corpus = as_corpus(corpus)
        if not len(corpus):
            raise InputError("there are no sentence pairs to learn from")
        hyper = self.hyperparameters
        if earlier := self.start_from:
            pieces = earlier._pieces(corpus)
            check_corpus(pieces.corpus, earlier._vocabularies())
            start = replace(earlier.knowledge, hyper=hyper)
        else:
            pieces = Pieces(corpus, cuts_for_training(corpus))
            start = self._no_knowledge()
        raw = [side.raw for side in pieces.cuts]
        adapt = partial(_adapted, None if self.gold is None else gold_pairs(corpus, self.gold), raw)
        dictionary = _in_pieces(as_entries(self.dictionary), raw)
        check_dictionary(dictionary, pieces.corpus)

        text = with_echoes(pieces.corpus, self.threads) if hyper.skip_repeats else pieces.corpus
        start = training.extended(start, text, dictionary)
        words = start.describe(text)
        knowledge, log = training.learn(start, text, words, self._map, adapt)

        if earlier and len(text) < FEWEST_FOR_NORMS:
            self._norms = earlier._norms
        else:
            sample = unmarked(norm_sample(text))
            evidence = link_evidence(sample, *knowledge.context(words).infer(sample))
            self._norms = Norms.of(text, sample, evidence)
        self.knowledge = knowledge
        self._raw = raw
        self.training_log = [row | {"repeats": len(corpus) - len(text)} for row in log]
        return self

    def _no_knowledge(self) -> Knowledge:
        pairs = PairCounts(*np.zeros((2, 0), np.int32), *np.zeros((2, 0), np.float32))
        counts = Counts(pairs, np.zeros((2, len(ROLES), 2, BUCKETS)))
        indexes = [WordIndex(self.hyperparameters.stems)] * 2
        guide, final = self.link_models or default_weights()
        return Knowledge(self.hyperparameters, indexes, counts, guide, final)

    def _scored_blocks(self, pieces: Pieces, scored: bool) -> Iterator[tuple[Links, np.ndarray]]:
        decoded = self._decoded(pieces, self.threshold, scored)
        return ((links, parts.get("score", np.zeros(0))) for links, parts in decoded)

    def _decoded(self, pieces: Pieces, threshold: float, scored: bool) -> Iterator[tuple[Links, Parts]]:
        """The links between pieces and, if `scored`, the scores with their parts, from one pass."""
        knowledge = self.knowledge
        corpus = pieces.corpus
        words = knowledge.describe(corpus)
        twins = Twins(corpus)
        if scored:
            scorer = Scorer(pieces, self._norms, knowledge.habits, [side.ids[:, WORD] for side in words])
        work = partial(decode, threshold=threshold, scored=scored)
        results = self._map(work, knowledge.context(words, knowledge.final), corpus, "aligning")
        first = 0
        for number, (links, evidence) in enumerate(results, 1):
            yield twins.linked(links, first), scorer.parts(first, evidence) if scored else {}
            first += len(links)
            if number % RUNS_TO_RELEASE == 0:
                release_memory()

    def posteriors(self, source: Sentence, target: Sentence) -> np.ndarray:
        pieces = self._pieces(Corpus([(source, target)]))
        [(links, _)] = self._decoded(pieces, threshold=0, scored=False)
        links = pieces.token_links(links, 0)
        matrix = np.zeros((len(tokens_of(source)), len(tokens_of(target))))
        matrix[tuple(links.pairs.T)] = links.posteriors
        return matrix

    def score_parts(self, corpus: Corpus | Pairs) -> pd.DataFrame:
        """Each pair's score, and the measures that it is made of."""
        decoded = self._decoded(self._pieces(as_corpus(corpus)), self.threshold, scored=True)
        runs = [pd.DataFrame(parts) for _, parts in decoded]
        return pd.concat(runs, ignore_index=True) if runs else self.score_parts([("", "")])[:0]

    def labelled(self, corpus: Corpus | Pairs, gold: Gold) -> Labelled:
        """The candidate links of the gold's pairs, which are the corpus's first."""
        pairs, gold = gold_pairs(as_corpus(corpus), gold)
        return Labelled.of(self.knowledge, self._pieces(pairs), gold)

    def _lexicon_columns(self) -> dict[str, np.ndarray]:
        """Pairs with at least half a link, frequent source words first, with P(target | source) and back."""
        indexes = self.knowledge.indexes
        lexicon = self.knowledge.lexicon()
        order = np.lexsort((-lexicon["count"], lexicon["source"], -indexes[0].tokens[lexicon["source"]]))
        *ids, counts = (column[order] for column in lexicon.values())
        source, target = (np.array(indexes[side].words, object)[ids[side] - 1] for side in (0, 1))
        forward, reverse = (counts / self.knowledge.links(side)[ids[side]] for side in (0, 1))
        columns = {"source": source, "target": target, "probability": forward, "count": counts}
        return columns | {"reverse_probability": reverse}

    def summary(self) -> str:
        source, target = (len(index.words) for index in self.knowledge.indexes)
        translations = len(self.knowledge.lexicon()["count"])
        last = self.training_log[-1]
        return (
            f"{translations:,} translations between {source:,} and {target:,} words, "
            f"from {last['pairs']:,} sentence pairs ({last['repeats']:,} repeats skipped)"
        )

    def state(self) -> State:
        knowledge = self.knowledge
        counts = knowledge.counts
        fields = {
            "threshold": self.threshold,
            "hyperparameters": asdict(knowledge.hyper),
            "indexes": [(index.stems, index.words, list(index.classes)) for index in knowledge.indexes],
            "agreed": knowledge.agreed,
            "raw": self._raw,
            "norms": self._norms._asdict(),
            "training_log": self.training_log,
        }
        groups: dict[str, Iterable[np.ndarray]] = {
            "pairs": counts.pairs,
            "usage": [index.usage for index in knowledge.indexes],
            "guide": knowledge.guide,
            "final": knowledge.final,
        }
        arrays = {f"{name}{k}": array for name, group in groups.items() for k, array in enumerate(group)}
        return fields, arrays | {"jumps": counts.jumps}

    @classmethod
    def from_state(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        def group(name: str) -> list[np.ndarray]:
            return [arrays[key] for key in sorted(arrays) if key.startswith(name)]

        saved = fields["hyperparameters"]
        hyper = Hyperparameters(**saved | {"stems": tuple(saved["stems"])})
        model = cls(fields["threshold"], hyperparameters=hyper)
        model.training_log = *_, last = fields["training_log"]
        model._raw = fields["raw"]
        model._norms = Norms(**fields["norms"])
        indexes = [
            WordIndex(stems, words, classes, usage)
            for (stems, words, classes), usage in zip(fields["indexes"], group("usage"), strict=True)
        ]
        counts = Counts(PairCounts(*group("pairs")), arrays["jumps"], last["links"], last["pairs"])
        guide, final = (LinkWeights(*group(name)) for name in ("guide", "final"))
        model.knowledge = Knowledge(hyper, indexes, counts, guide, final, fields["agreed"])
        return model

    from_version_1 = staticmethod(old_files.from_version_1)
    from_version_2 = staticmethod(old_files.from_version_2)

    def _vocabularies(self) -> Sequence[WordIndex]:
        return self.knowledge.indexes

    def _pieces(self, corpus: Corpus) -> Pieces:
        return _cut(corpus, self._raw, self.knowledge)

    def _map[Result](
        self,
        work: Callable[..., Result],
        context: Context,
        corpus: Corpus,
        label: str,
        sample: Sequence[int] = (),
    ) -> Iterator[Result]:
        """`work(context, run)` on each run of the sampled blocks or of all, here or on the cluster."""
        numbers = sample or range(corpus.block_count)
        pairs_read = min(len(corpus), len(numbers) * BLOCK_PAIRS)
        blocks = map(corpus.block, progress(numbers, label))
        runs = (run for block in blocks for run in schedule.runs(block, pairs_read))
        if sample:  # counts may come in any order
            runs = (run.where(mask) for run in runs for mask in schedule.parts_by_length(run))
        if self.client is None:
            return ordered_map(partial(work, context), runs, self.threads)
        return cluster_map(self.client, work, context, runs)


def _cut(corpus: Corpus, raw: list[bool], knowledge: Knowledge) -> Pieces:
    return Pieces(corpus, list(map(Cuts, corpus.words, raw, knowledge.indexes)))


def _adapted(
    gold: tuple[Corpus, Gold] | None, raw: list[bool], knowledge: Knowledge, weights: LinkWeights
) -> LinkWeights:
    if gold is None:
        return weights
    pairs, links = gold
    labelled = Labelled.of(knowledge, _cut(pairs, raw, knowledge), links)
    labelled.check(weights)
    return refit(weights, labelled)


def _in_pieces(dictionary: list[Entry], raw: list[bool]) -> list[Entry]:
    """In raw text an entry joins each piece of its one word to each of the other's, signs aside."""

    def pieces(word: str, is_raw: bool) -> list[str]:
        return is_raw and [piece for piece in pieces_of(word) if piece[0].isalnum()] or [word]

    return [(e, f, p) for *words, p in dictionary for e, f in product(*map(pieces, words, raw))]
