"""The E-step on one block. Threads and Dask workers run this same code, as they do `decoding`."""

from typing import NamedTuple

import numpy as np

from countwise.alignment.corpus.blocks import Block
from countwise.alignment.hmm.emissions import cell_emissions
from countwise.alignment.hmm.forward_backward import Candidates, likely_links
from countwise.alignment.hmm.jumps import LEAST_WEIGHT, count_jumps
from countwise.alignment.hmm.pair_counts import PairCounts, grouped
from countwise.alignment.hmm.parameters import Context, Counts
from countwise.alignment.hmm.schedule import Pass, thinned
from countwise.alignment.hmm.words import FINE_CLASS
from countwise.alignment.linker.weights import Examples, LinkWeights


def expected_counts(context: Context, block: Block, step: Pass) -> Counts:
    """A link counts as the product of its two posteriors."""
    pair_count, copies = block.pair_count, None
    if step.stride > 1:
        block, copies = thinned(block, context.is_rare, step.stride)
    found, classes, *_ = infer(context, block)
    if not context.hyper.agreement:
        weights = (found.forward + found.reverse) / 2
    elif step.first:  # the product of two flat guesses would be too small to count
        weights = np.sqrt(found.forward * found.reverse)
    else:
        weights = found.forward * found.reverse
    if copies is not None:
        weights *= copies.repeat(block.lengths()[0]).take(found.source)
    return _counts(context, block, found, classes, weights, step.with_jumps)._replace(
        sentence_pairs=pair_count
    )


def guided_counts(context: Context, block: Block, weights: LinkWeights) -> Counts:
    """The link model's probability stands in for both posteriors, so the HMMs learn from its corrections."""
    examples, (found, classes, *_) = candidates(context, block)
    p = examples.probabilities(weights)
    counted = np.flatnonzero(p > LEAST_WEIGHT)
    source, target, p = (column.take(counted) for column in (found.source, found.target, p))
    forward, reverse = (p / np.bincount(side, p).clip(1).astype("f").take(side) for side in (target, source))
    return _counts(context, block, Candidates(source, target, forward, reverse), classes, p * p, True)


def _counts(
    context: Context, block: Block, found: Candidates, classes: Block, weights: np.ndarray, with_jumps: bool
) -> Counts:
    counted = np.flatnonzero(weights > context.hyper.least_count)
    words = _tokens_as(0, context, block)
    source, target, weight = (column.take(counted) for column in (found.source, found.target, weights))
    pairs = PairCounts.of_links(words.source.take(source), words.target.take(target), weight)
    jumps = np.zeros_like(context.parameters.jumps)
    tokens = np.zeros((2, 2, context.parameters.null_odds.shape[1]))
    if with_jumps:
        by_target = grouped(found.target)
        forward = (column.take(by_target) for column in (found.source, found.target, found.forward))
        count_jumps(*forward, classes, jumps[0])
        count_jumps(found.target, found.source, found.reverse, classes.swapped(), jumps[1])
        by_direction = (classes.target, found.target), (classes.source, found.source)
        for side, (emitted, linked) in zip(tokens, by_direction, strict=True):
            side[0] = np.bincount(emitted, minlength=side.shape[1])
            side[1] = np.minimum(np.bincount(emitted.take(linked), weights, side.shape[1]), side[0])
    return Counts(pairs, jumps, tokens, float(pairs.sums.sum()), block.pair_count)


class Inference(NamedTuple):
    found: Candidates
    classes: Block  # the block, with classes for words
    log_weights: np.ndarray  # (2, pairs)
    emissions: np.ndarray


def infer(
    context: Context, block: Block, neighbours: bool = False, bias: np.ndarray | None = None
) -> Inference:
    """Both HMMs on a block. `bias` has a factor for each cell's emission weight."""
    emissions, (_, jumps, null_odds) = cell_emissions(context, block), context.parameters
    if bias is not None:
        emissions *= bias
    classes = _tokens_as(FINE_CLASS, context, block)
    found, log_weights = likely_links(classes, emissions, jumps, null_odds, neighbours)
    return Inference(found, classes, log_weights, emissions)


def candidates(context: Context, block: Block, bias: np.ndarray | None = None) -> tuple[Examples, Inference]:
    inference = infer(context, block, neighbours=True, bias=bias)
    return Examples.of(context, block, inference.found, inference.emissions), inference


def _tokens_as(column: int, context: Context, block: Block) -> Block:
    return block.renumbered(*(words.ids[:, column] for words in context.words))
