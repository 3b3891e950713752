"""From the two directions' posteriors to a block's links and scores."""

import numpy as np

from countwise.alignment.corpus.blocks import Block
from countwise.alignment.hmm.forward_backward import Candidates
from countwise.alignment.hmm.knowledge import Context
from countwise.alignment.hmm.schedule import parts_by_length
from countwise.alignment.links import Links
from countwise.alignment.uses.pair_scores import Parts, link_evidence

THRESHOLD = 0.4  # a link lowers AER if its probability is over (1 - AER) / 2
UNDECIDED_SHARE = 0.25  # of the shorter side: with fewer likely links, a pair is undecided
MISMATCH_SCORE = -0.5  # nats a token: a pair that weighs less deserves no links
DIAGONAL_BIAS = 20


def decode(context: Context, block: Block, threshold: float, scored: bool) -> tuple[Links, Parts]:
    """The links whose probability passes the threshold and, if `scored`, the evidence for the pair scores."""
    masks = parts_by_length(block)
    links, evidence = zip(*(_decode(context, block.where(m), threshold, scored) for m in masks), strict=True)
    rows = np.concatenate(list(map(np.flatnonzero, masks))).argsort()
    parts = {name: np.concatenate([part[name] for part in evidence]).take(rows) for name in evidence[0]}
    return Links.concatenate(links).take(rows), parts


def as_links(block: Block, found: Candidates, probabilities: np.ndarray, threshold: float) -> Links:
    chosen = np.flatnonzero(probabilities > threshold)
    source = found.source.take(chosen)
    starts = source.searchsorted(block.source_starts)
    firsts = np.column_stack([block.source_starts, block.target_starts])[:-1].repeat(np.diff(starts), axis=0)
    positions = np.column_stack([source, found.target.take(chosen)]) - firsts
    return Links(starts, positions, np.minimum(probabilities.take(chosen), 1))


def _decode(context: Context, block: Block, threshold: float, scored: bool) -> tuple[Links, Parts]:
    """Where words repeat or are all unknown, the probability is spread so evenly that no link is likely.

    Such a pair is decoded again with a bias to the diagonal, which breaks the ties. The HMMs then decide.
    """
    found, log_weights = context.infer(block)
    p = context.probabilities(block, found)
    links = as_links(block, found, p, threshold)
    likely = np.diff(found.source[p > THRESHOLD].searchsorted(block.source_starts))
    undecided = likely < UNDECIDED_SHARE * np.minimum(*block.lengths())
    undecided &= log_weights.sum(axis=0) > MISMATCH_SCORE * (np.add(*block.lengths()) + 2)
    if undecided.any():
        again = block.where(undecided)
        biased, _ = context.infer(again, bias=np.concatenate(list(map(_diagonal_bias, *again.lengths()))))
        redone = as_links(again, biased, (biased.forward + biased.reverse) / 2, threshold)
        rows = np.where(undecided, len(links) + undecided.cumsum() - 1, np.arange(len(links)))
        links = Links.concatenate([links, redone]).take(rows)
    return links, link_evidence(block, found, log_weights) if scored else {}


def _diagonal_bias(rows: int, columns: int) -> np.ndarray:
    bias = np.ones((rows, columns), np.float32)
    along = (np.arange(min(rows, columns)) + 0.5) / min(rows, columns)
    bias[(along * rows).astype(int), (along * columns).astype(int)] = DIAGONAL_BIAS
    return bias.ravel()
