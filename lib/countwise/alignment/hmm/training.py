"""EM for the two HMMs.

E-step: each direction's forward-backward gives every cell a posterior, and a link's weight q is their
product, so it counts only as far as both want it. M-step: one table of emission weights from the q's
serves both directions (`translation`); each has its own transitions (`jumps`) and null odds. In the last,
guided passes the link model's probabilities take the posteriors' place.

A dictionary and an earlier model are both just counts, which every pass adds to its own.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from countwise._support.threads import release_memory
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.hmm import schedule
from countwise.alignment.hmm.expectation import expected_counts, guided_counts
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.jumps import estimate_jumps, first_jumps
from countwise.alignment.hmm.knowledge import Knowledge
from countwise.alignment.hmm.pair_counts import PairCounts, added
from countwise.alignment.hmm.parameters import Context, Counts, Parameters, estimate_null_odds
from countwise.alignment.hmm.translation import estimate_translation
from countwise.alignment.hmm.words import COLUMNS, WORD, WordIndex, Words, describe
from countwise.alignment.linker.evidence import word_usage
from countwise.alignment.linker.weights import LinkModels, LinkWeights

PAIRS_A_WORD, SPARE_PAIRS = 8, 2_000_000  # the table's room; the weakest pairs make way
LEAST_KEPT = 0.01  # a fainter pair's count is not worth saving


def learn(
    corpus: Corpus,
    dictionary: Sequence[Sequence[str]],
    start: Knowledge | LinkModels,
    hyper: Hyperparameters,
    over_runs: Callable[..., Iterator[Counts]],
    refit: Callable[[LinkWeights, Context], LinkWeights],
) -> tuple[Knowledge, tuple[Words, ...], list[dict]]:
    """The knowledge, the corpus's words as it describes them, and a row of the log for each pass.

    `over_runs` maps work over the corpus, and `refit` adapts link weights to any gold links.
    """
    earlier = start if isinstance(start, Knowledge) else None
    listed = [[entry[side] for entry in dictionary] for side in (0, 1)]
    indexes = [_index(corpus, side, listed[side], earlier, hyper) for side in (0, 1)]
    words, entries = describe(indexes, corpus.source_words, corpus.target_words), describe(indexes, *listed)
    described, prior = [words, entries], Counts.none(indexes)
    usage = word_usage(corpus, words, indexes)
    if isinstance(start, LinkModels):
        models = start
    else:
        prior, earlier_usage, models = start.renumbered(indexes)
        usage = list(map(np.add, usage, earlier_usage))
        described.append(describe(indexes, *(index.names[WORD] for index in start.indexes)))
    prior = prior._replace(pairs=added([prior.pairs, _dictionary_counts(entries, hyper)]))
    ids = list(map(_ids_by_word, indexes, *described))
    room = PAIRS_A_WORD * sum(map(len, ids)) + SPARE_PAIRS

    def maximised(counts: Counts) -> Knowledge:
        parameters = _maximise(counts, ids, hyper)
        log.append(
            {"pairs": counts.sentence_pairs, "links": counts.links, "word pairs": len(counts.pairs.sums)}
        )
        counts = counts._replace(pairs=counts.pairs.where(counts.pairs.sums > LEAST_KEPT))
        return Knowledge(indexes, parameters, counts, usage, models)

    unjumped = Counts.none(indexes)._replace(
        pairs=prior.pairs, links=prior.links, sentence_pairs=prior.sentence_pairs
    )
    is_rare = tuple(
        used[side.ids[:, WORD], 0] < schedule.RARE for used, side in zip(usage, words, strict=True)
    )
    release_memory()
    log: list[dict] = []
    steps, knowledge, (guide, final) = schedule.passes(corpus.block_count, hyper), maximised(unjumped), models
    for number, step in enumerate(steps, 1):
        if step.guided:
            context = knowledge.context(words, hyper)
            guide = refit(guide, context) if number == hyper.passes + 1 else guide
            expect = partial(guided_counts, weights=guide)
        else:
            context = Context.of(knowledge.parameters, words, hyper)._replace(is_rare=is_rare)
            expect = partial(expected_counts, step=step)
        results = over_runs(expect, context, corpus, f"pass {number} of {len(steps)}", step.blocks)
        # An earlier model's jumps have been guided, so they would mislead the passes that are not.
        kept = prior if step.guided or number == len(steps) else unjumped
        if number > 1 and not step.with_jumps:
            kept = prior._replace(jumps=knowledge.counts.jumps, tokens=knowledge.counts.tokens)
        del knowledge, context  # so that the old table is freed before the new one is made
        knowledge = maximised(Counts.summed(results, kept, room))
        release_memory()
    final = refit(final if any(step.guided for step in steps) else guide, knowledge.context(words, hyper))
    return knowledge._replace(link_models=LinkModels(guide, final)), words, log[1:]


def _maximise(counts: Counts, ids: list[np.ndarray], hyper: Hyperparameters) -> Parameters:
    translation, classes = (
        estimate_translation(counts.pairs, counts.links, ids, hyper),
        counts.tokens.shape[2],
    )
    if not counts.tokens.any():
        return Parameters(
            translation, first_jumps(classes, hyper), np.full((2, classes), hyper.null_odds, "f")
        )
    jumps = np.stack([estimate_jumps(direction, hyper) for direction in counts.jumps])
    return Parameters(translation, jumps, np.stack([estimate_null_odds(way, hyper) for way in counts.tokens]))


def _index(
    corpus: Corpus, side: int, listed: list[str], earlier: Knowledge | None, hyper: Hyperparameters
) -> WordIndex:
    words, counts = (
        (corpus.target_words, corpus.target_counts) if side else (corpus.source_words, corpus.source_counts)
    )
    if earlier:
        known = earlier.indexes[side].spelled()
        words, counts, listed = words + known, np.append(counts, earlier.usage[side][1:, 0]), listed + known
    return WordIndex.learn(words, counts, listed, hyper)


def _ids_by_word(index: WordIndex, *described: Words) -> np.ndarray:
    ids = np.zeros((len(index.names[WORD]) + 1, len(COLUMNS)), np.int32)
    for words in described:
        ids[words.ids[:, WORD]] = words.ids
    return ids


def _dictionary_counts(entries: tuple[Words, ...], hyper: Hyperparameters) -> PairCounts:
    """Counts that belong to no sentence, so nothing is discounted from them."""
    source, target = (side.ids[:, WORD].copy() for side in entries)
    pairs = PairCounts.of_links(source, target, np.zeros(len(source), np.float32))
    return pairs._replace(sums=pairs.sums + np.float32(hyper.dictionary_count))
