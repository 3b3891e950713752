"""Kneser-Ney's discounts, fitted to held-out text."""

import numpy as np
lazy from scipy.optimize import minimize

from countwise.lm.alphabet import Alphabet
from countwise.lm.ngram.levels import contexts_of, count_levels, discounted, mix
from countwise.lm.repeats import find_repeats
from countwise.progress import progress

FOLDS, MOST_SCORED = 10, 5_000  # symbols of each fold; enough for three discounts a level


def cross_validated(symbols: np.ndarray, alphabet: Alphabet, history: int) -> list[np.ndarray]:
    """The discounts with which the rest of the text best predicts each tenth of it."""
    symbols, size = symbols[find_repeats(symbols, history, alphabet) == 0], alphabet.size
    # A level's terms are linear in its discounts, so those for 0 and the three unit vectors give them all.
    folds, corners = [], np.eye(4)[:, 1:]
    for fold in progress(np.array_split(np.arange(len(symbols)), FOLDS), "cross-validation"):
        held_out, terms = symbols[fold[:MOST_SCORED]], np.zeros((history + 1, 4, 2, len(fold[:MOST_SCORED])))
        terms[:, :, 1] = 1  # a history that was never seen backs off whole
        rest = np.delete(symbols, fold)
        counted = list(count_levels(rest, size, history, alphabet.lengths(rest)))
        for j, corner in enumerate(corners):
            levels = [discounted(*level, size, corner) for level in counted]
            for k, (at, seen) in enumerate(contexts_of(levels, held_out, size, alphabet.lengths(held_out))):
                terms[k, j][:, at] = mix(levels[k], seen, held_out[at], 0, size), levels[k].backoff[seen]
        folds.append(terms)
    at_corners = np.concatenate(folds, axis=-1)

    def loss(discounts: np.ndarray) -> float:
        p = np.full(at_corners.shape[-1], 1 / size)
        for d, level in zip(discounts.reshape(-1, 3), at_corners, strict=True):
            share, backoff = np.tensordot([1 - d.sum(), *d], level, 1)
            p = share + backoff * p
        return -np.log(p).sum() / np.sqrt(len(p))

    bounds = [(0.01, c) for c in (1, 2, 3)] * (history + 1)
    return list(minimize(loss, np.mean(bounds, axis=1), bounds=bounds, tol=1e-6).x.reshape(-1, 3))
