"""Where in the target does a span of the source belong?

Let p_j be the probability that target piece j is linked into the span, and o_j that it is linked elsewhere.
The stretch from a to b is the counterpart if its two ends belong to the span, no piece outside it does, and
the pieces between them are not claimed by other words:

    weight(a, b) = p_a p_b · Π_{j outside} (1 - p_j) · Π_{j between} (1 - CLAIMED · o_j (1 - p_j))

No counterpart weighs Π_j (1 - p_j). The heaviest choice wins, and its share of the weight is its confidence.

A span of no width is a point. For it, p_j is for links to its left and o_j for links to its right. It belongs
just before piece c if no link crosses there:

    weight(c) = Π_{j < c} (1 - o_j) · Π_{j ≥ c} (1 - p_j)

The code divides every weight by Π_j (1 - p_j), and takes logarithms.
"""

from typing import Any, NamedTuple

import numpy as np

from countwise._support.compiled import inner, jit
from countwise.alignment.links import SpanLinks

CLAIMED = 0.5
MORE_ODDS = 1.5  # a link is worth making from a probability of 0.4, where its odds are 1 to 1.5
SUREST = 0.999
NOWHERE = -1

SPAN = np.dtype([(name, int) for name in ("pair", "start", "end", "after_space", "source_end", "target_end")])
FOUND = np.dtype([("start", int), ("end", int), ("confidence", float)])


class Runs(NamedTuple):
    """Where each pair's rows begin, in the arrays of each kind."""

    spans: np.ndarray
    links: np.ndarray
    pieces: np.ndarray


class Linked(NamedTuple):
    offsets: np.ndarray  # as in `SpanLinks`
    posteriors: np.ndarray
    piece_of: np.ndarray  # each link's row in `pieces`
    pieces: np.ndarray  # (pieces, 2): the start and end of each target piece that has a link, in order


def counterparts(spans: np.ndarray, links: SpanLinks) -> np.ndarray:
    """A `FOUND` for each `SPAN`. The surest is placed first, and the others must fit around it."""
    pairs = np.arange(len(links) + 1)
    keys = links.sentences() << 32 | links.pairs[:, 2]
    keys, rows, piece_of = np.unique(keys, return_index=True, return_inverse=True)
    linked = Linked(links.pairs, links.posteriors.clip(max=SUREST), piece_of, links.pairs[rows, 2:].copy())
    runs = Runs(spans["pair"].searchsorted(pairs), links.starts, keys.searchsorted(pairs << 32))

    nothing = np.full(len(spans), NOWHERE).astype(FOUND)
    alone = nothing.copy()
    _place(np.arange(len(spans)), spans, linked, runs, nothing, alone)
    order = np.lexsort((-alone["confidence"], spans["start"] == spans["end"]))
    found = nothing.copy()
    _place(order, spans, linked, runs, found, found)
    return found


@jit
def _place(
    order: np.ndarray, spans: np.ndarray, linked: Linked, runs: Runs, placed: np.ndarray, found: np.ndarray
) -> None:
    """Fill `found` in this order, with counterparts that fit around those in `placed`."""
    for k in order:
        span = spans[k]
        pair = span.pair
        first = runs.pieces[pair]
        pieces = linked.pieces[first : runs.pieces[pair + 1]]
        is_point = span.start == span.end
        p = np.zeros(len(pieces))
        o = np.zeros(len(pieces))
        for link in range(runs.links[pair], runs.links[pair + 1]):
            ours = linked.offsets[link, 0] < span.end and (is_point or span.start < linked.offsets[link, 1])
            best = p if ours else o
            j = linked.piece_of[link] - first
            best[j] = max(best[j], linked.posteriors[link])

        beside = slice(runs.spans[pair], runs.spans[pair + 1])
        if is_point:
            start, end, confidence = _best_point(span, pieces, p, o, spans[beside], placed[beside])
        else:
            start, end, confidence = _best_stretch(span, pieces, p, o, spans[beside], placed[beside])
        found[k].start = start
        found[k].end = end
        found[k].confidence = confidence


@inner
def _best_stretch(
    span: Any, pieces: np.ndarray, p: np.ndarray, o: np.ndarray, others: np.ndarray, placed: np.ndarray
) -> tuple[int, int, float]:
    at_end = np.zeros(len(p))
    between = np.zeros(len(p))
    for j in range(len(p)):
        odds = MORE_ODDS * p[j] / (1 - p[j])
        at_end[j] = np.log(odds)
        between[j] = np.log(1 + odds - CLAIMED * o[j])

    start = end = NOWHERE
    best = total = 0.0
    for a in range(len(p)):
        before = 0.0  # for the pieces from a to b - 1
        for b in range(a, len(p) if p[a] else a):
            if p[b]:
                weight = before + at_end[b]
                total = np.logaddexp(total, weight)
                if weight > best and _fits(span, pieces[a, 0], pieces[b, 1], others, placed):
                    best = weight
                    start = pieces[a, 0]
                    end = pieces[b, 1]
            before += at_end[b] if b == a else between[b]
    return start, end, np.exp(best - total)


@inner
def _best_point(
    span: Any, pieces: np.ndarray, p: np.ndarray, o: np.ndarray, others: np.ndarray, placed: np.ndarray
) -> tuple[int, int, float]:
    """It keeps to the same side of the space, and to either end of the sentence."""
    if span.start == 0 or span.start >= span.source_end:
        place = span.target_end if span.start else 0
        return place, place, 1.0
    chosen = 0
    weight = 0.0
    best = total = -np.inf
    for c in range(len(p) + 1):
        if span.after_space:
            place = pieces[c, 0] if c < len(p) else span.target_end
        else:
            place = pieces[c - 1, 1] if c else 0
        if c:
            weight += np.log((1 - o[c - 1]) / (1 - p[c - 1]))
        total = np.logaddexp(total, weight)
        if weight > best and _fits(span, place, place, others, placed):
            best = weight
            chosen = place
    return chosen, chosen, np.exp(best - total)


@inner
def _fits(span: Any, start: int, end: int, others: np.ndarray, placed: np.ndarray) -> bool:
    """Whether this counterpart is apart from, inside or around each placed one, as its span is."""
    for k in range(len(others)):
        other = others[k]
        there = placed[k]
        if there.start == there.end:  # nowhere, or a point
            continue
        if span.end <= other.start or other.end <= span.start:
            if start < there.end and there.start < end:
                return False
            continue
        is_inside = other.start <= span.start and span.end <= other.end
        if is_inside and (start < there.start or there.end < end):
            return False
        is_around = span.start <= other.start and other.end <= span.end
        if is_around and (there.start < start or end < there.end):
            return False
    return True
