"""EM for the two HMMs.

E-step: each direction's forward-backward gives every cell a posterior, and a link's weight q is their
product, so it counts only as far as both want it. M-step: one table of emission weights from the q's
serves both directions (`translation`), and each has its own transitions (`jumps`). In the last, guided
passes the link model's probabilities take the posteriors' place.

A dictionary and an earlier model are both just counts, which every pass adds to its own.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import add

import numpy as np

from countwise._support.threads import release_memory
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.corpus.repeats import are_originals
from countwise.alignment.formats.dictionary import Entry
from countwise.alignment.hmm import schedule
from countwise.alignment.hmm.expectation import expected_counts
from countwise.alignment.hmm.knowledge import Counts, Knowledge
from countwise.alignment.hmm.pair_counts import PairCounts, added
from countwise.alignment.hmm.words import WORD, WordIndex, Words
from countwise.alignment.linker.weights import LinkWeights

PAIRS_A_WORD = 8  # the table's room, beyond which the weakest pairs make way
SPARE_PAIRS = 2_000_000
LEAST_ENTRY = 0.1  # links; a fainter one would only let the dictionary's guesses pass for evidence
LEAST_KEPT = 0.01  # a fainter pair's count is not worth saving


def extended(earlier: Knowledge, corpus: Corpus, dictionary: Sequence[Entry]) -> Knowledge:
    """With a corpus's words, and with the dictionary's entries as counts that belong to no sentence.

    An entry counts by its probability. A word's entries together count no more than one that is certain.
    """
    listed: list[list] = [[entry[side] for entry in dictionary] for side in (0, 1)]
    indexes = list(map(WordIndex.extended, earlier.indexes, corpus.words, _usage(corpus), listed))
    source, target = (side.ids[:, WORD] for side in map(WordIndex.describe, indexes, listed))
    p = np.array([entry[2] for entry in dictionary])
    weights = p * p / np.bincount(source, p).clip(1)[source] / np.bincount(target, p).clip(1)[target]
    weights = (earlier.hyper.dictionary_count * weights).astype(np.float32)
    entries = PairCounts(source, target, weights, 0 * weights).where(weights > LEAST_ENTRY)

    counts = earlier.counts
    new_classes = 2 + max(len(index.classes) for index in indexes) - counts.jumps.shape[2]
    jumps = np.insert(counts.jumps, np.full(new_classes, -1), 0, axis=2)
    counts = counts._replace(pairs=added([counts.pairs, entries]), jumps=jumps)
    return replace(earlier, indexes=indexes, counts=counts)


def _usage(corpus: Corpus) -> list[np.ndarray]:
    """For each side, (words, 2): each word's tokens, and those that close a phrase. Near-copies add none."""
    usage = [np.zeros((len(words), 2)) for words in corpus.words]
    are_words = [np.array([any(map(str.isalnum, word)) for word in words], bool) for words in corpus.words]
    for block in corpus.blocks():
        sides = block.where(are_originals(block)).sides()
        for counts, side, is_word in zip(usage, sides, are_words, strict=True):
            counts += side.usage(is_word).T
    return usage


def learn(
    start: Knowledge,
    corpus: Corpus,
    words: Sequence[Words],
    over_runs: Callable[..., Iterator[Counts]],
    refit: Callable[[Knowledge, LinkWeights], LinkWeights],
) -> tuple[Knowledge, list[dict]]:
    """The knowledge, and a row of the log for each pass.

    `over_runs` maps work over the corpus, and `refit` adapts link weights to any gold links.
    """
    steps = schedule.passes(corpus.block_count, start.hyper)
    room = PAIRS_A_WORD * sum(len(index.words) for index in start.indexes) + SPARE_PAIRS
    unjumped = start.counts._replace(jumps=0 * start.counts.jumps)
    knowledge = replace(start, counts=unjumped)
    guide = start.guide
    agreed = start.agreed
    log = []
    for number, step in enumerate(steps, 1):
        if step.guided and number == start.hyper.passes + 1:
            guide = refit(knowledge, start.guide)
        context = knowledge.context(words, guide if step.guided else None)
        # An earlier model's jumps have been guided, so they would mislead the passes that are not.
        prior = start.counts if step.guided else unjumped
        if not step.with_jumps:
            prior = prior._replace(jumps=knowledge.counts.jumps)
        label = f"pass {number} of {len(steps)}"
        results = over_runs(partial(expected_counts, step=step), context, corpus, label, step.blocks)
        del knowledge, context  # so that the old table is freed before the new one is made
        counts = _summed(results, prior, room)
        log.append(
            {"pairs": counts.sentence_pairs, "links": counts.links, "word pairs": len(counts.pairs.sums)}
        )
        if number == len(steps):
            counts = counts._replace(pairs=counts.pairs.where(counts.pairs.sums > LEAST_KEPT))
        if number == start.hyper.passes:
            agreed = max(agreed, _agreed(start, counts, len(corpus)))
        knowledge = replace(start, counts=counts, guide=guide, agreed=agreed)
    knowledge.final = refit(knowledge, start.final if any(step.guided for step in steps) else guide)
    return knowledge, log


def _agreed(start: Knowledge, counts: Counts, pairs: int) -> float:
    """The share of both sides' tokens that are linked, if all the pairs are like those that were read."""
    read = counts.sentence_pairs / (start.counts.sentence_pairs + pairs)
    return 2 * counts.links / read / float(1 + sum(index.tokens.sum() for index in start.indexes))


def _summed(results: Iterable[Counts], prior: Counts, room: int) -> Counts:
    """Added in order. Past `room` word pairs, the weakest are dropped."""
    parts = [prior.pairs]
    totals: list = list(prior[1:])
    for pairs, *dense in results:
        totals = list(map(add, totals, dense))
        parts.append(pairs)
        if sum(len(part.sums) for part in parts[1:]) > room // 4:
            parts = [added(parts).strongest(room)]
            release_memory()
    return Counts(added(parts).strongest(room), *totals)
