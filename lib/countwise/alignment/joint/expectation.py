"""The work on one block: the E-step, links and scores. Threads and Dask workers run these same functions."""

from typing import NamedTuple

import numpy as np

from countwise.alignment.blocks import Block
from countwise.alignment.joint.forward_backward import Candidates, likely_links
from countwise.alignment.joint.jumps import count_jumps
from countwise.alignment.joint.lifts import Words, cell_lifts
from countwise.alignment.joint.pair_counts import PairCounts, grouped
from countwise.alignment.joint.parameters import Counts, Parameters
from countwise.alignment.joint.recipe import Recipe
from countwise.alignment.joint.traits import CLASS, Traits
from countwise.alignment.links import Links


class Context(NamedTuple):
    """The model as it applies to the words of one corpus: all that a worker needs besides its block."""

    parameters: Parameters
    source: Words
    target: Words
    recipe: Recipe

    @classmethod
    def of(cls, parameters: Parameters, traits: tuple[Traits, Traits], recipe: Recipe) -> "Context":
        source, target = (
            Words(*side, parameters.translation.shares(side.ids, k)) for k, side in enumerate(traits)
        )
        return cls(parameters, source, target, recipe)


def expected_counts(context: Context, block: Block, first_pass: bool, with_jumps: bool) -> Counts:
    found, classes, _ = _infer(context, block)
    if not context.recipe.agreement:
        weights = (found.forward + found.reverse) / 2
    elif first_pass:  # the product of two flat guesses would be too small to count
        weights = np.sqrt(found.forward * found.reverse)
    else:
        weights = found.forward * found.reverse
    counted = np.flatnonzero(weights > context.recipe.least_count)
    pairs = PairCounts.of_links(
        context.source.ids[:, 0].take(block.source).take(found.source.take(counted)),
        context.target.ids[:, 0].take(block.target).take(found.target.take(counted)),
        weights.take(counted),
    )
    jumps = np.zeros_like(context.parameters.jumps)
    tokens = np.zeros((2, 2, context.parameters.null_odds.shape[1]))
    if with_jumps:
        by_target = grouped(found.target)
        forward = (column.take(by_target) for column in (found.source, found.target, found.forward))
        count_jumps(*forward, *classes, jumps[0])
        count_jumps(found.target, found.source, found.reverse, *classes.swapped(), jumps[1])
        for side, emitted, linked in zip(tokens, (classes.target, classes.source), found[1::-1], strict=True):
            side[0] = np.bincount(emitted, minlength=side.shape[1])
            side[1] = np.minimum(np.bincount(emitted.take(linked), weights, side.shape[1]), side[0])
    return Counts(pairs, jumps, tokens, float(pairs.sums.sum()), block.pair_count)


def best_links(context: Context, block: Block, threshold: float) -> Links:
    """A link's posterior: both directions make it, or one does and is believed.

    A direction links each of its words once only, so the two must disagree where a phrase answers to one
    word. A lone link is believed the more, the surer a neighbour is to be linked to the same word.
    """
    found, recipe = _infer(context, block)[0], context.recipe
    mean, by_target = (found.forward + found.reverse) / 2, grouped(found.target)
    source_neighbour = np.empty_like(mean)
    source_neighbour[by_target] = _neighbours(*(column.take(by_target) for column in (*found[1::-1], mean)))
    believe_forward = recipe.lone_weight + recipe.neighbour_weight * _neighbours(*found[:2], mean)
    believe_reverse = recipe.lone_weight + recipe.neighbour_weight * source_neighbour
    both = found.forward * found.reverse
    posteriors = both + (found.forward - both) * believe_forward + (found.reverse - both) * believe_reverse
    chosen = np.flatnonzero(posteriors > threshold)
    source, target = found.source.take(chosen), found.target.take(chosen)
    starts = np.searchsorted(source, block.source_starts)
    sizes = np.diff(starts)
    positions = (
        source - block.source_starts[:-1].repeat(sizes),
        target - block.target_starts[:-1].repeat(sizes),
    )
    return Links(starts, np.column_stack(positions), np.minimum(posteriors.take(chosen), 1))


def pair_scores(context: Context, block: Block) -> np.ndarray:
    """Nats a token by which each side is likelier given the other than alone; -inf if a side is empty."""
    source_lengths, target_lengths = block.lengths()
    per_token = _infer(context, block)[2] / (source_lengths + target_lengths + 2)
    return np.where(source_lengths * target_lengths > 0, per_token, -np.inf)


def _infer(context: Context, block: Block) -> tuple[Candidates, Block, np.ndarray]:
    """The candidates, the block with classes for words, and each pair's log-weight in both directions."""
    translation, jumps, null_odds = context.parameters
    lifts = cell_lifts(block, context.source, context.target, translation, context.recipe)
    classes = block._replace(
        source=context.source.ids[:, CLASS].take(block.source),
        target=context.target.ids[:, CLASS].take(block.target),
    )
    found, log_weights = likely_links(classes, lifts, jumps, null_odds)
    return found, classes, log_weights


def _neighbours(word: np.ndarray, partner: np.ndarray, posteriors: np.ndarray) -> np.ndarray:
    """For each link, the best other link of its word: one partner away, or at half weight two away."""
    best = np.zeros_like(posteriors)
    for shift in (1, 2):
        distance = partner[shift:] - partner[:-shift]
        weight = (word[shift:] == word[:-shift]) * ((distance == 1) + np.float32(0.5) * (distance == 2))
        np.maximum(best[shift:], weight * posteriors[:-shift], out=best[shift:])
        np.maximum(best[:-shift], weight * posteriors[shift:], out=best[:-shift])
    return best
