"""From the two directions' posteriors to a block's links and scores."""

import numpy as np

from countwise.alignment.corpus.blocks import Block
from countwise.alignment.corpus.repeats import first_copies
from countwise.alignment.hmm.expectation import candidates
from countwise.alignment.hmm.parameters import Context
from countwise.alignment.hmm.schedule import parts_by_length
from countwise.alignment.linker.weights import Examples, LinkWeights
from countwise.alignment.links import Links
from countwise.alignment.uses.pair_scores import link_evidence

THRESHOLD = 0.4  # a link lowers AER if its probability is over (1 - AER) / 2
UNDECIDED_SHARE = 0.25  # of the shorter side: with fewer likely links, a pair is undecided
MISMATCH_SCORE = -0.5  # nats a token: a pair that weighs less deserves no links
DIAGONAL_BIAS = 20


def decode(
    context: Context, block: Block, weights: LinkWeights, threshold: float, scored: bool
) -> tuple[Links, dict[str, np.ndarray]]:
    """The links whose probability passes the threshold and, if `scored`, the evidence for each pair's score.

    A pair that the block repeats is aligned once.
    """
    firsts = first_copies(block)
    masks = parts_by_length(block, firsts == np.arange(len(firsts)))
    links, evidence = zip(
        *(_decode(context, block.where(mask), weights, threshold, scored) for mask in masks), strict=True
    )
    rows = np.empty_like(firsts)
    rows[np.concatenate(list(map(np.flatnonzero, masks)))] = np.arange(sum(map(len, links)))
    rows = rows.take(firsts)
    parts = {name: np.concatenate([part[name] for part in evidence]).take(rows) for name in evidence[0]}
    return Links.concatenate(links).take(rows), parts


def _decode(
    context: Context, block: Block, weights: LinkWeights, threshold: float, scored: bool
) -> tuple[Links, dict[str, np.ndarray]]:
    """Where words repeat or are all unknown, the probability is spread so evenly that no link is likely.

    Such a pair is decoded again with a bias to the diagonal, which breaks the ties.
    """
    examples, (found, _, log_weights, _) = candidates(context, block)
    links = _links(context, examples, weights, min(threshold, THRESHOLD))
    undecided = np.diff(links.above(THRESHOLD).starts) < UNDECIDED_SHARE * np.minimum(*block.lengths())
    undecided &= log_weights.sum(axis=0) > MISMATCH_SCORE * (np.add(*block.lengths()) + 2)
    if undecided.any():
        again = block.where(undecided)
        bias = np.concatenate([_diagonal_bias(*shape) for shape in zip(*again.lengths(), strict=True)])
        chosen = np.where(undecided, len(links) + undecided.cumsum() - 1, np.arange(len(links)))
        biased = _links(context, candidates(context, again, bias)[0], weights, threshold)
        links = Links.concatenate([links, biased]).take(chosen)
    links = links if threshold <= THRESHOLD else links.above(threshold)
    return links, link_evidence(block, found, log_weights) if scored else {}


def _links(context: Context, examples: Examples, weights: LinkWeights, threshold: float) -> Links:
    probabilities = examples.probabilities(weights) if context.hyper.link_model else examples.first_guess()
    return examples.cells.links(probabilities, np.flatnonzero(probabilities > threshold))


def _diagonal_bias(rows: int, columns: int) -> np.ndarray:
    bias = np.ones((rows, columns), np.float32)
    along = (np.arange(min(rows, columns)) + 0.5) / min(rows, columns)
    bias[(along * rows).astype(int), (along * columns).astype(int)] = DIAGONAL_BIAS
    return bias.ravel()
