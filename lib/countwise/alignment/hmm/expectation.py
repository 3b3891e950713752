"""The E-step on one block. Threads and Dask workers run this same code, as they do `decoding`."""

import numpy as np

from countwise.alignment.corpus.blocks import Block
from countwise.alignment.corpus.repeats import are_originals, unmarked
from countwise.alignment.hmm.jumps import LEAST_WEIGHT, count_jumps
from countwise.alignment.hmm.knowledge import Context, Counts
from countwise.alignment.hmm.pair_counts import LEAST_COUNT, PairCounts, grouped
from countwise.alignment.hmm.schedule import Pass
from countwise.alignment.hmm.words import CLASS, WORD


def expected_counts(context: Context, block: Block, step: Pass) -> Counts:
    """A link counts as the product of its two posteriors, unless one of its tokens is an echo."""
    plain = unmarked(block)
    found, _ = context.infer(plain, neighbours=step.guided)
    if step.guided:  # the link model's probability stands in for both, so the HMMs learn from its corrections
        p = context.probabilities(plain, found)
        found = found._replace(forward=p, reverse=p).take(np.flatnonzero(p > LEAST_WEIGHT))
    weights = found.forward * found.reverse
    if not context.hyper.agreement:
        weights = (found.forward + found.reverse) / 2
    elif step.first:  # the product of two flat guesses would be too small to count
        weights = np.sqrt(weights)

    is_new = (block.source.take(found.source) | block.target.take(found.target)) >= 0
    counted = np.flatnonzero(is_new & (weights > LEAST_COUNT))
    words = context.tokens_as(WORD, plain)
    source, target = (tokens.take(counted) for tokens in found[:2])
    pairs = PairCounts.of_links(words.source.take(source), words.target.take(target), weights.take(counted))

    jumps = np.zeros_like(context.jumps)
    if step.with_jumps:
        originals = are_originals(block)
        classes = context.tokens_as(CLASS, plain)
        by_target = found.take(grouped(found.target))
        count_jumps(
            *by_target[:2], _one_each(by_target.target, by_target.forward), classes, originals, jumps[0]
        )
        reverse = _one_each(found.source, found.reverse)
        count_jumps(found.target, found.source, reverse, classes.swapped(), originals, jumps[1])
    return Counts(pairs, jumps, float(pairs.sums.sum()), block.pair_count)


def _one_each(tokens: np.ndarray, p: np.ndarray) -> np.ndarray:
    """A path gives a token one link at most, and the link model may give it more."""
    return p / np.bincount(tokens, p).clip(1).astype(np.float32).take(tokens)
