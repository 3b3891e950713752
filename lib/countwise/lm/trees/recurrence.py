"""What repeats add to a prediction. Trees count each passage once, yet new text may repeat it, as logs do.

Of the occurrences of a history h that is in a repeat, f are new and r are repeats:

    p(y | h) = w c(h, y) / (r + f) + (1 - w) p_trees(y | h),      w / (1 - w) = r / f + (r / (OFTEN f))^3

So w is the repeats' share, and nearly 1 once h has recurred dozens of times. A history that spans two lines
is mixed in twice: cut short at the start of its line, since lines recur in any order, and then whole.
"""

from collections.abc import Iterator

import numpy as np

from countwise._support.search import find
from countwise.lm.ngram.levels import Level, mix
from countwise.lm.repeats import FULL
from countwise.lm.trees.events import Events, count_events, history_keys

OFTEN = 8


def count_recurrences(once: Events, places: np.ndarray, weights: np.ndarray, newline: int) -> Level:
    """The formula's terms, from the trees' events and the weighted repeats. Contexts are `history_keys`."""
    if not len(places):
        return Level._make(np.empty((4, 0), int))
    size = once.size
    again = count_events(once.text, places, once.history, size, weights / np.float32(FULL))
    keys = [history_keys(once.text, again.at, once.history, stop) for stop in (newline, -1)]
    contexts, _ = np.unique(keys, return_counts=True)  # with counts it sorts, which is far quicker
    near = find(contexts, history_keys(once.text, once.at, once.history, newline))[1]
    events = again.joined(once.part(near))
    which, context = map(np.concatenate, zip(*_matches(contexts, events, newline), strict=True))
    grams, gram = np.unique(context * size + events.symbols[which], return_inverse=True)
    counts = events.counts[which]
    totals, counted = np.bincount(context, counts), np.bincount(context, counts * (which >= len(again.at)))
    f = np.maximum(counted, np.bincount(grams // size))  # old lines may meet anew, so each y is new once
    ratio = np.maximum(totals / f - 1, 0)
    backoff = 1 / (1 + ratio + (ratio / OFTEN) ** 3)
    return Level(
        contexts, backoff, grams, np.bincount(gram, counts) * ((1 - backoff) / totals)[grams // size]
    )


def with_recurrences(level: Level, p: np.ndarray, events: Events, newline: int) -> np.ndarray:
    """Mix them, in place, into the trees' probabilities (E,) of some events."""
    for which, context in _matches(level.contexts, events, newline) if len(level.contexts) else []:
        p[which] = mix(level, context, events.symbols[which], p[which], events.size)
    return p


def _matches(contexts: np.ndarray, events: Events, newline: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The events whose histories are among the contexts, and which those are: cut short, and then whole."""
    cut, whole = (history_keys(events.text, events.at, events.history, stop) for stop in (newline, -1))
    for keys, wanted in (cut, True), (whole, whole != cut):
        context, seen = find(contexts, keys)
        yield np.flatnonzero(seen & wanted), context[seen & wanted]
