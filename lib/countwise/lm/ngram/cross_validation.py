"""Kneser-Ney's discounts, fitted to held-out text."""

import numpy as np
lazy from scipy.optimize import minimize

from countwise.lm.alphabet import Alphabet
from countwise.lm.copies import are_original, originals_of
from countwise.lm.ngram.counting import count_ngrams
from countwise.lm.ngram.estimation import adjusted_counts
from countwise.lm.ngram.interpolation import KEPT, TAKEN, TOTAL, Counts, tabulated, terms_along
from countwise.progress import progress

FOLDS = 10
MOST_SCORED = 5_000  # symbols of each fold; enough for three discounts a level
CORNERS = np.eye(4)[:, 1:]  # the terms are linear in the discounts, so those for these four give them all


def cross_validated(symbols: np.ndarray, alphabet: Alphabet, history: int) -> list[np.ndarray]:
    """The discounts with which the rest of the text best predicts each tenth of it."""
    symbols = symbols[are_original(originals_of(symbols, alphabet.newline))]
    folds = np.array_split(np.arange(len(symbols)), FOLDS)
    at_corners = np.concatenate(
        [
            _held_out_terms(np.delete(symbols, fold), symbols[fold[:MOST_SCORED]], alphabet, history)
            for fold in progress(folds, "cross-validation")
        ],
        axis=-1,
    )
    bounds = [(0.01, c) for c in (1, 2, 3)] * (history + 1)
    terms = at_corners[:, 0], at_corners[:, 1:] - at_corners[:, :1]
    best = minimize(
        _loss, np.mean(bounds, axis=1), (*terms, alphabet.size), jac=True, bounds=bounds, tol=1e-6
    )
    return list(best.x.reshape(-1, 3))


def _loss(
    discounts: np.ndarray, undiscounted: np.ndarray, by_discount: np.ndarray, size: int
) -> tuple[float, np.ndarray]:
    """-sum ln p over the N held-out symbols, over the root of N, and its gradient.

    After k symbols of history p[k + 1] = share[k] + backoff[k] p[k], and both terms are
    undiscounted (K, 2, N) + discounts (K, 3) . by_discount (K, 3, 2, N).
    """
    terms = undiscounted + np.einsum("kd,kdtn->ktn", discounts.reshape(-1, 3), by_discount)
    p = [np.full(terms.shape[-1], 1 / size)]
    for share, backoff in terms:
        p.append(share + backoff * p[-1])
    scale = -1 / np.sqrt(terms.shape[-1])
    slope = scale / p[-1]
    gradient = np.empty((len(terms), 3))
    for k in reversed(range(len(terms))):
        gradient[k] = np.tensordot(by_discount[k], [slope, slope * p[k]])
        slope = slope * terms[k, 1]
    return scale * np.log(p[-1]).sum(), gradient.ravel()


def _held_out_terms(rest: np.ndarray, held_out: np.ndarray, alphabet: Alphabet, history: int) -> np.ndarray:
    """kept / total and taken / total for each held-out symbol: (history + 1, corners, 2, symbols)."""
    orders, plain = count_ngrams(*alphabet.marked(rest), history + 1, 1)
    counts = adjusted_counts(orders, plain)
    trie = tabulated(orders, [[Counts.of(own, corner) for own in counts] for corner in CORNERS])
    text, _ = alphabet.marked(held_out)
    terms = np.zeros((history + 1, len(CORNERS), 2, len(text)))
    terms[:, :, 1] = 1  # a history longer than the text so far backs off whole
    for k, (grams, contexts) in enumerate(terms_along(trie, text)):
        own = grams.table[grams.rows].T
        context = contexts.table[contexts.rows].T
        terms[k, :, 0, k:] = own[KEPT] / context[TOTAL]
        terms[k, :, 1, k:] = context[TAKEN] / context[TOTAL]
    return terms[..., 1:]
