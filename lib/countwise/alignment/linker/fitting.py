"""Fits the link model to gold links, with the objective and the solver of `countwise.maxent`.

The Gaussian prior is centred on the starting weights, so a few gold pairs move them only a little.
"""

import numpy as np
from scipy.sparse import block_diag, csr_array, eye_array, hstack

from countwise.alignment.linker.evidence import EVIDENCE, SHARE, TRAITS, Examples, logistic
from countwise.alignment.linker.gold_pairs import Labelled
from countwise.alignment.linker.weights import ROUNDS, LinkWeights
from countwise.kernels.softmax import log_loss
from countwise.maxent.solvers import descend

KINDS = len(EVIDENCE)
TRAIT_SIGMA = 0.15  # around the starting weights
WORD_SIGMA = 0.25
TRUSTED_PAIRS = 100  # with fewer the prior is narrower, or one odd pair would pass for a convention
ITERATIONS = 300


def refit(start: LinkWeights, labelled: Labelled) -> LinkWeights:
    """Each side gets weights of its own, and so does each word of the gold pairs."""
    examples = labelled.examples
    word_keys = np.concatenate([2 * ids + side for side, ids in enumerate(labelled.ids)])
    keys = np.union1d(start.keys, word_keys)
    weights = LinkWeights(start.by_trait.copy(), keys, np.zeros((ROUNDS, len(keys), KINDS), np.float32))
    weights.by_word[:, keys.searchsorted(start.keys)] = start.by_word

    by_side = block_diag([csr_array(view.traits[:, :SHARE]) for view in examples.views])
    own = eye_array(len(keys), format="csr")[keys.searchsorted(word_keys)]
    traits = hstack([by_side, own], format="csr")
    trust = min(len(labelled.gold) / TRUSTED_PAIRS, 1)
    sigmas = np.repeat([TRAIT_SIGMA * trust, WORD_SIGMA * trust**0.5], [2 * len(TRAITS), len(keys)])
    tables = np.concatenate(labelled.tables(start), axis=1)
    guess = examples.probabilities([])
    for number, table in enumerate(tables):
        evidence = by_word(examples, guess)
        scores = evidence @ table.ravel()
        change = best_change(evidence, traits, labelled.observed, scores, sigmas[:, None])
        weights.by_trait[number] += change[: 2 * len(TRAITS)].reshape(2, len(TRAITS), KINDS)
        weights.by_word[number] += change[2 * len(TRAITS) :]
        guess = logistic(scores + evidence @ (traits @ change).ravel()).astype(np.float32)
    return weights


def by_word(examples: Examples, guess: np.ndarray) -> csr_array:
    """(cells, words × EVIDENCE): each view's evidence, in the columns of its word. Source words come first.

    A piece of evidence is the score that a single weight of 1 gives.
    """
    cells = np.arange(len(guess))
    parts = []
    for side, view in enumerate(examples.views):
        values = np.zeros((KINDS, len(cells)), np.float32)
        for unit, scores in zip(np.eye(KINDS, dtype=np.float32), values, strict=True):
            examples.add_scores(side, guess, np.tile(unit, (len(view.traits), 1)), cells, scores)
        kinds, rows = values.nonzero()
        columns = view.sentences.ids[view.tokens[rows]] * KINDS + kinds
        shape = len(cells), len(view.traits) * KINDS
        parts.append(csr_array((values[kinds, rows], (rows, columns)), shape, float))
    return hstack(parts, format="csr")


def best_change(
    evidence: csr_array, traits: csr_array, observed: np.ndarray, scores: np.ndarray, sigmas: np.ndarray
) -> np.ndarray:
    """To the weights (traits, EVIDENCE), if the cells have these `scores` without it."""

    def objective(change: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = scores + evidence @ (traits @ (change * sigmas)).ravel()
        loss, residuals = log_loss(np.array([0 * log_odds, log_odds]).T, observed)
        gradient = traits.T @ (evidence.T @ residuals[:, 1]).reshape(-1, KINDS)
        return loss + (change**2).sum() / 2, gradient * sigmas + change

    curvature = traits.power(2).T @ (evidence.power(2).T @ observed.sum(axis=1)).reshape(-1, KINDS)
    units = (curvature * sigmas**2 / 50 + 1) ** -0.5
    return descend(objective, 0 * units, units, ITERATIONS)[0] * sigmas
