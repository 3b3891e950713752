"""Carries labelled spans of the source to the target: names, terms, inline markup. See `counterparts`."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from countwise.alignment.aligner import Aligner
from countwise.alignment.corpus.pairs import Corpus, Pairs, as_corpus
from countwise.alignment.uses.counterparts import NOWHERE, SPAN, counterparts
from countwise.errors import InputError

LEAST_POSTERIOR = 0.02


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

    Spans that are apart stay apart, and a span inside another stays inside it. One of no width gets a place.
    """
    corpus = as_corpus(pairs)
    spans = [list(own) if np.iterable(own) else [own] for own in spans]  # type: ignore[list-item]
    if len(spans) != len(corpus):
        raise InputError(f"give one list of spans for each pair, not {len(spans):,} for {len(corpus):,}")
    if "threshold" in model.offers:
        model = copy(model)
        model.threshold = LEAST_POSTERIOR  # type: ignore[attr-defined]
    texts = corpus.texts()
    projections: list[list[Projection]] = []
    for result in model.results(corpus):
        links = result.spans()
        given = spans[result.first : result.first + len(links)]
        table = np.fromiter(_checked(given, islice(texts, len(links)), result.first), SPAN)
        found = iter(counterparts(table, links).tolist())
        projections += ([_projection(label, *next(found)) for _, _, label in own] for own in given)
    return projections


def _checked(given: Iterable[Iterable[Any]], texts: Iterable[tuple[str, str]], first: int) -> Iterator[tuple]:
    """A `SPAN` for each span of these pairs."""
    for pair, (spans, (source, target)) in enumerate(zip(given, texts, strict=True)):
        for span in spans:
            match span:
                case [int() | np.integer() as start, int() | np.integer() as end, _]:
                    if 0 <= start < min(end, len(source)) or 0 <= start == end:
                        after_space = source[start - 1 : start].isspace()
                        yield pair, start, end, after_space, len(source), len(target)
                        continue
                    cause = f"the span {start}:{end} covers none of the source's {len(source):,} characters"
                case _:
                    cause = f"a pair's spans are a list of (start, end, label); this is {span!r:.60}"
            raise InputError(cause, line=first + pair + 1)


def _projection(label: Any, start: int, end: int, confidence: float) -> Projection:
    if start == NOWHERE:
        return Projection(None, None, label, confidence)
    return Projection(start, end, label, confidence)
