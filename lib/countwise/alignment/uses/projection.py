"""Carries labelled spans of the source to the target: names, terms, inline markup.

Let p_j be the probability that target piece j is linked into the span, and o_j that it is linked elsewhere.
The stretch from a to b is the counterpart if its two ends belong to the span, no piece outside it does, and
the pieces between them are not claimed by other words:

    weight(a, b) = p_a p_b · Π_{j outside} (1 - p_j) · Π_{j between} (1 - CLAIMED · o_j (1 - p_j))

No counterpart weighs Π_j (1 - p_j). The heaviest choice wins, and its share of the weight is its confidence.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, NamedTuple

import numpy as np

from countwise.alignment.aligner import Aligner
from countwise.alignment.corpus.pairs import Corpus, Pairs, as_corpus
from countwise.alignment.links import SpanLink
from countwise.errors import InputError

LEAST_POSTERIOR = 0.02
CLAIMED = 0.5
MORE_ODDS = 1.5  # a link is worth making from a probability of 0.4, where its odds are 1 to 1.5
SUREST = 0.999

type Bounds = Any  # item 0 is a start and item 1 an end: numbers, or arrays of them


class Projection(NamedTuple):
    """`target[start:end]` answers to the span. Both are None if nothing does."""

    start: int | None
    end: int | None
    label: Any
    confidence: float


def project(
    model: Aligner, pairs: Corpus | Pairs, spans: Iterable[Iterable[Sequence[Any]]]
) -> list[list[Projection]]:
    """For each pair, a projection of each of its `spans`: (start, end, label), in the source's characters.

    Spans that are apart stay apart, and a span inside another stays inside it.
    """
    corpus = as_corpus(pairs)
    spans = list(spans)
    if len(spans) != len(corpus):
        raise InputError(f"give one list of spans for each pair, not {len(spans):,} for {len(corpus):,}")
    if "threshold" in model.offers:
        model = copy(model)
        model.threshold = LEAST_POSTERIOR  # type: ignore[attr-defined]
    links = (pair for result in model.results(corpus) for pair in result.spans())
    rows = enumerate(zip(spans, corpus.texts(), links, strict=True), 1)
    return [_project_pair(_checked(own, source, line), linked) for line, (own, (source, _), linked) in rows]


def _checked(spans: Iterable[Sequence[Any]], source: str, line: int) -> list[Sequence[Any]]:
    checked = list(spans) if np.iterable(spans) else [spans]
    for span in checked:
        match span:
            case [int() | np.integer() as start, int() | np.integer() as end, _]:
                if not 0 <= start < min(end, len(source)):
                    cause = f"the span {start}:{end} covers none of the source's {len(source):,} characters"
                    raise InputError(cause, line=line)
            case _:
                cause = f"a pair's spans are a list of (start, end, label); this is {span!r:.60}"
                raise InputError(cause, line=line)
    return checked


def _project_pair(spans: list[Sequence[Any]], links: list[SpanLink]) -> list[Projection]:
    """The surest span is placed first, and the others must fit around it."""
    found = [Projection(None, None, label, 1.0) for _, _, label in spans]
    if not (spans and links):
        return found
    table = np.array(links)
    pieces, piece_of = np.unique(table[:, 2:4].astype(int), axis=0, return_inverse=True)
    stretches = pieces[:, :1], pieces[:, 1]  # the start and the end of each (a, b)
    choices = [_choices(~_apart(span, table.T), piece_of, table[:, 4]) for span in spans]
    placed: list[tuple[Bounds, Bounds]] = []
    for k in np.argsort([-chances.max() for chances, _ in choices], kind="stable"):
        chances, nothing = choices[k]
        for other, there in placed:
            for relation in _apart, _inside, _around:
                if relation(spans[k], other):
                    chances *= relation(stretches, there)
        a, b = divmod(chances.argmax(), len(pieces))
        found[k] = found[k]._replace(confidence=float(max(chances[a, b], nothing)))
        if chances[a, b] > nothing:
            found[k] = found[k]._replace(start=int(pieces[a, 0]), end=int(pieces[b, 1]))
            placed.append((spans[k], found[k]))
    return found


def _apart(one: Bounds, other: Bounds) -> Any:
    return (one[1] <= other[0]) | (other[1] <= one[0])


def _inside(one: Bounds, other: Bounds) -> Any:
    return (other[0] <= one[0]) & (one[1] <= other[1])


def _around(one: Bounds, other: Bounds) -> Any:
    return _inside(other, one)


def _choices(into_span: np.ndarray, piece_of: np.ndarray, posteriors: np.ndarray) -> tuple[np.ndarray, float]:
    """From each link's target piece and posterior, and whether it leads into the span."""
    o, p = best = np.zeros((2, piece_of.max() + 1))
    np.maximum.at(best, (into_span.astype(int), piece_of), posteriors)
    odds = MORE_ODDS * p / (1 - np.minimum(p, SUREST))
    return stretch_probabilities(odds / (1 + odds), o)


def stretch_probabilities(p: np.ndarray, o: np.ndarray) -> tuple[np.ndarray, float]:
    """(pieces, pieces): the probability of each stretch from a to b; and that of no counterpart."""
    with np.errstate(divide="ignore"):
        at_end = np.log(p / (1 - p))  # all weights are divided by that of no counterpart
    between = np.log((1 - CLAIMED * o * (1 - p)) / (1 - p))
    up_to = np.cumsum(between)
    logs = (at_end - up_to)[:, None] + (at_end + up_to - between)
    logs[np.tril_indices(len(p))] = -np.inf
    np.fill_diagonal(logs, at_end)
    total = np.logaddexp(np.logaddexp.reduce(logs, axis=None), 0)
    return np.exp(logs - total), float(np.exp(-total))
