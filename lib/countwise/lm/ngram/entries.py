"""A back-off table, as an ARPA file lists it. In log10,

    p(y | h) = log(h y)                                            if the n-gram h y is listed
    p(y | h) = backoff(h) + p(y | h without its oldest word)       if not; an unlisted h has a back-off of 0

The boundary stands for both of the file's marks: it is predicted as `</s>`, and is a context as `<s>`.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from countwise.lm.ngram.grams import ABSENT, Grams, suffixes
from countwise.lm.ngram.interpolation import TAKEN, TOTAL, Order, Terms, interpolate

LEAST_LOG = -100  # what KenLM gives to <unk> where a file does not list it


class Entries(NamedTuple):
    """The n-grams of one length. A table is a list of these, from the 1-grams on."""

    grams: Grams
    logs: np.ndarray  # (G + 1,) float32; the last is for ABSENT
    backoffs: np.ndarray  # (G + 1,) likewise

    @classmethod
    def of(cls, grams: Grams, p: np.ndarray) -> Entries:
        """From the probabilities (G,), with back-offs of 0."""
        logs, backoffs = np.zeros((2, grams.size + 1), np.float32)
        np.log10(p.clip(10.0**LEAST_LOG, 1), out=logs[:-1])
        return cls(grams, logs, backoffs)


def entries_of(trie: Sequence[Order]) -> list[Entries]:
    """A listed n-gram has its whole interpolated probability. For any other, the formula leaves only
    taken(h) / total(h) times the probability after a shorter history, which is the rule above."""
    table = []
    p = np.full(1, 1 / trie[1].grams.size)
    each = zip(pairwise(trie), suffixes([order.grams for order in trie]), strict=True)
    for (shorter, order), suffix in each:
        p = p[suffix]
        interpolate(
            p, Terms(order.table, order.rows.astype(np.uint32)), shorter.terms(order.grams.contexts()), 0
        )
        entries = Entries.of(order.grams, p)
        entries.backoffs[:] = np.log10(order.table[:, 0, TAKEN] / order.table[:, 0, TOTAL])[order.rows]
        table.append(entries)
    return table


def backed_off(table: Sequence[Entries], text: np.ndarray) -> np.ndarray:
    """log10 p(word | those before it), for one text (T,) or for several side by side (T, texts)."""
    grams = text
    logs = table[0].logs.take(text)
    for k, (shorter, entries) in enumerate(pairwise(table[: len(text)]), 1):
        contexts = grams[:-1]
        grams = entries.grams.find(contexts, text[k:])
        logs[k:] += shorter.backoffs.take(contexts)
        logs[k:] = np.where(grams == ABSENT, logs[k:], entries.logs.take(grams))
    return logs.astype(float)
