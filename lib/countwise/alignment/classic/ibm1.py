"""IBM Model 1: a target word comes from any source word with equal probability, or from null.

Target word f_j comes from source position a_j, where e_0 is the null word and e_1 .. e_l are the real ones.

    P(f, a | e) = prod_j P(a_j) t(f_j | e_(a_j))
    E-step      P(a_j = i | f, e) = P(i) t(f_j | e_i) / sum_k P(k) t(f_j | e_k)
    M-step      t(f | e) = (c(e, f) + delta) / (c(e) + delta V), where c adds up the E-step's posteriors

The small count delta on all V target words stops a rare source word from claiming its whole sentence. The
steps themselves are in `kernels/em_counts.py`, and arrays keep null in their last row.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from countwise.alignment.classic.batches import Batch, best_rows, look_up, word_counts
from countwise.alignment.classic.one_way import Decoded, LogRow, OneWayAligner
from countwise.alignment.classic.pair_table import PairTable, oriented, word_ids
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.formats.dictionary import as_entries
from countwise.alignment.sides import check_dictionary
from countwise.errors import InputError
from countwise.kernels.em_counts import add_counts, link_posteriors, reestimate

DICTIONARY_COUNT = 2.0  # a word's entries weigh as much as this many observed links
NEGLIGIBLE_COUNT = 1e-3
LEAST_SMOOTHING = 1e-12  # so that no probability is exactly zero

Pass = Callable[[PairTable, Iterable[Batch]], float]


def flat_prior(length: int, null_probability: float | None) -> np.ndarray:
    """(l + 1, 1): P(a_j = i). Null gets its fixed probability, or with `None` the same as any word."""
    null = 1 / (length + 1) if null_probability is None else null_probability
    prior = np.full((length + 1, 1), (1 - null) / length)
    prior[-1] = null
    return prior


def model1_pass(table: PairTable, batches: Iterable[Batch], null_probability: float | None = None) -> float:
    """Add the corpus's expected counts to the table, and return its log-likelihood."""
    log_likelihood = 0.0
    for batch in batches:
        prior = flat_prior(batch.length, null_probability)
        posteriors, likelihoods = link_posteriors(table.values.take(batch.slots), prior)
        add_counts(table.counts, batch.slots, posteriors)
        log_likelihood += np.log(likelihoods).sum()
    return log_likelihood


@dataclass(repr=False, eq=False)
class IBM1(OneWayAligner):
    """`smoothing` is delta; 0 gives the textbook model, which also counts every copy of a repeated pair.

    `dictionary` holds (source word, target word), or those and a probability.
    `training_log` has, for each pass, the log-likelihood of the parameters that the pass started with.
    """

    name = "ibm1"
    direction: str = "grow-diag"
    iterations: int = 5
    null_probability: float | None = None
    smoothing: float = 0.005
    dictionary: Iterable[Sequence[Any]] = ()
    threads: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.null_probability is not None and not 0 <= self.null_probability < 1:
            raise InputError(f"null_probability must be at least 0 and under 1, not {self.null_probability}")
        if not (self.iterations >= 0 and 0 <= self.smoothing < np.inf):
            raise InputError("iterations and smoothing must be numbers that are 0 or more")
        self.dictionary = as_entries(self.dictionary)

    def translation_distribution(self, word: str | None) -> np.ndarray:
        """t(f | word) for each f in `target_words`; `None` is null. A "reverse" model swaps the sides."""
        table = self.tables[0]
        source = np.array([table.null]) if word is None else word_ids(table.source_words, [word])
        slots = table.slots(source, np.arange(len(table.target_words)))
        return np.where(slots == 0, table.unseen[source], table.values[slots])

    def _training_pairs(self, corpus: Corpus) -> Corpus:
        check_dictionary(list(self.dictionary), corpus)
        return super()._training_pairs(corpus) if self.smoothing else corpus

    def _prior(self, table: PairTable, length: int, across: np.ndarray) -> np.ndarray:
        """P(a_j = i) for tokens that stand `across` from these source positions. The last row is null."""
        return flat_prior(length, self.null_probability)

    def _schedule(self) -> list[tuple[str, Pass, int]]:
        """Each model to train in turn, and its number of passes."""
        return [("ibm1", partial(model1_pass, null_probability=self.null_probability), self.iterations)]

    def _pass_count(self) -> int:
        return sum(count for _, _, count in self._schedule())

    def _train(self, table: PairTable, batches: Iterable[Batch]) -> Iterator[LogRow]:
        prior_counts = self._dictionary_counts(table)
        table.start(1 / len(table.target_words))
        _, tokens = word_counts(table, batches)
        table.parameters["unigram"] = np.append(tokens, [0, 0]) / tokens.sum()  # 0 for an unknown word
        passes = [(name, one_pass, k + 1) for name, one_pass, count in self._schedule() for k in range(count)]
        for name, one_pass, iteration in passes:
            table.counts[:] = prior_counts
            log_likelihood = one_pass(table, batches)
            self._m_step(table)
            yield {"model": name, "iteration": iteration, "log_likelihood": float(log_likelihood)}
        if passes:  # most pairs end with next to no count; without them a model is small and quick to load
            table.prune(table.counts > NEGLIGIBLE_COUNT * np.minimum(table.source_totals(), 1))
            self._m_step(table)

    def _m_step(self, table: PairTable) -> None:
        delta = max(self.smoothing, LEAST_SMOOTHING)
        table.values, table.unseen = reestimate(table.counts, table.sources(), delta, len(table.target_words))

    def _dictionary_counts(self, table: PairTable) -> np.ndarray:
        """(slots,): an entry counts by its probability, and all of a word's for DICTIONARY_COUNT at most."""
        *words, probability = np.array(self.dictionary, object).reshape(-1, 3).T
        source, target = map(
            word_ids, (table.source_words, table.target_words), oriented(table.direction, *words)
        )
        known = (source < len(table.source_words)) & (target < len(table.target_words))
        weights = probability.astype(float) * known
        totals = np.maximum(*(np.bincount(ids, weights)[ids] for ids in (source, target)))
        slots = table.slots(source[known], target[known], add=True)
        return DICTIONARY_COUNT * np.bincount(slots, (weights / np.maximum(totals, 1))[known], len(table))

    def _decode(self, table: PairTable, batch: Batch) -> Decoded:
        """A token's score is log P(f_j | e) - log P(f_j): what the source adds to the word's frequency."""
        prior = self._prior(table, batch.length, batch.diagonal)
        posteriors, likelihoods = link_posteriors(look_up(table, batch), prior)
        alone = table.parameters["unigram"][batch.target]
        scores = np.log(likelihoods / np.where(alone > 0, alone, likelihoods))
        return Decoded(best_rows(posteriors, batch), posteriors, scores)

    def _lexicon_figure(self, table: PairTable) -> tuple[str, np.ndarray]:
        """Shares of a word's links, without the smoothing, which would hide what a rare word means."""
        totals = table.source_totals()
        return "probability", table.counts / np.where(totals > 0, totals, 1)
