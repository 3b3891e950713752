"""Carries labelled spans of the source to the target: names, terms, inline markup.

Let p_j be the probability that target piece j is linked into the span, and o_j that it is linked elsewhere.
The stretch from a to b is the counterpart if its two ends belong to the span, no piece outside it does, and
the pieces between them are not claimed by other words:

    weight(a, b) = p_a p_b · Π_{j outside} (1 - p_j) · Π_{j between} (1 - CLAIMED · o_j (1 - p_j))

No counterpart weighs Π_j (1 - p_j). The heaviest choice wins, and its share of the weight is its confidence.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from numbers import Integral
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
    corpus, spans = as_corpus(pairs), list(spans)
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
        if not (
            isinstance(span, Sequence) and len(span) == 3 and all(isinstance(k, Integral) for k in span[:2])
        ):
            raise InputError(
                f"a pair's spans are a list of (start, end, label); this is {span!r:.60}", line=line
            )
        if not 0 <= span[0] < span[1] or span[0] >= len(source):
            cause = f"the span {span[0]}:{span[1]} covers none of the source's {len(source):,} characters"
            raise InputError(cause, line=line)
    return checked


def _project_pair(spans: list[Sequence[Any]], links: list[SpanLink]) -> list[Projection]:
    """The surest span is placed first, and the others must fit around it."""
    if not (spans and links):
        return [Projection(None, None, label, 1.0) for _, _, label in spans]
    table = np.array(links)
    pieces, piece_of = np.unique(table[:, 2:4].astype(int), axis=0, return_inverse=True)
    starts, ends = pieces[:, :1], pieces[:, 1]
    choices = []
    for start, end, _ in spans:
        inside, (p, o) = (table[:, 0] < end) & (start < table[:, 1]), np.zeros((2, len(pieces)))
        np.maximum.at(p, piece_of[inside], table[inside, 4])
        np.maximum.at(o, piece_of[~inside], table[~inside, 4])
        odds = MORE_ODDS * p / (1 - np.minimum(p, SUREST))
        choices.append(stretch_probabilities(odds / (1 + odds), o))
    placed: dict[int, Projection] = {}
    for k in sorted(range(len(spans)), key=lambda k: -choices[k][0].max()):
        (stretches, nothing), (start, end, label) = choices[k], spans[k]
        for other, there in placed.items():
            if there.start is not None and there.end is not None:
                other_start, other_end, _ = spans[other]
                if end <= other_start or other_end <= start:
                    stretches *= (ends <= there.start) | (there.end <= starts)
                if other_start <= start and end <= other_end:
                    stretches *= (there.start <= starts) & (ends <= there.end)
                if start <= other_start and other_end <= end:
                    stretches *= (starts <= there.start) & (there.end <= ends)
        a, b = np.unravel_index(stretches.argmax(), stretches.shape)
        found = (int(starts[a, 0]), int(ends[b])) if stretches[a, b] > nothing else (None, None)
        placed[k] = Projection(found[0], found[1], label, float(max(stretches[a, b], nothing)))
    return [placed[k] for k in range(len(spans))]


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
