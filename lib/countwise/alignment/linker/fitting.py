"""Fits the link model to gold links, with the objective and the solver of `countwise.maxent`.

The Gaussian prior is centred on the starting weights, so a few gold pairs move them only a little.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import block_diag, csr_array, eye_array, hstack

from countwise.alignment.linker.evidence import EVIDENCE, TRAITS
from countwise.alignment.linker.gold_pairs import Labelled
from countwise.alignment.linker.weights import KINDS, ROUNDS, LinkWeights, logistic, word_keys
from countwise.kernels.softmax import log_loss
from countwise.maxent.solvers import descend

SIGMA = 0.6  # of the default weights, around 0
GOLD_SIGMAS = 0.15, 0.25  # around the starting weights: of a trait's, and of a word's own
TRUSTED_PAIRS = 100  # with fewer the prior is narrower, or one odd pair would pass for a convention
ITERATIONS = 300


def fit_shared(sets: Sequence[Labelled], unused: Sequence[str] = ()) -> LinkWeights:
    """One set of weights for both sides and all words. The `unused` traits and evidence get none."""
    sigmas = SIGMA * np.outer(~np.isin(list(TRAITS), unused), ~np.isin(list(EVIDENCE), unused))
    weights = np.zeros((ROUNDS, len(TRAITS), KINDS))
    guesses = [examples.first_guess() for examples, *_ in sets]
    traits = csr_array(np.concatenate([examples.traits[:, : len(TRAITS)] for examples, *_ in sets]))
    observed = np.concatenate([labelled.observed for labelled in sets])
    for number in range(ROUNDS):
        evidence = block_diag(list(map(_by_word, sets, guesses)), format="csr")
        weights[number] = _minimise(evidence, traits, observed, 0, sigmas)
        guess = logistic(evidence @ (traits @ weights[number]).ravel()).astype(np.float32)
        guesses = np.split(guess, np.cumsum([len(part) for part in guesses[:-1]]))
    return LinkWeights.shared(weights)


def refit(start: LinkWeights, labelled: Labelled) -> LinkWeights:
    """Each side gets weights of its own, and so does each word of the gold pairs."""
    examples, guess = labelled.examples, labelled.examples.first_guess()
    keys = np.union1d(word_keys(start.words), word_keys(examples.words))
    words = np.column_stack([keys % 2, keys // 2]).astype(np.int32)
    weights = LinkWeights(start.by_trait.copy(), words, np.zeros((ROUNDS, len(keys), KINDS), np.float32))
    weights.by_word[:, keys.searchsorted(word_keys(start.words))] = start.by_word
    by_side = [
        csr_array(examples.traits[:, : len(TRAITS)] * (examples.words[:, :1] == side)) for side in (0, 1)
    ]
    own = eye_array(len(keys), format="csr")[keys.searchsorted(word_keys(examples.words))]
    traits = hstack([*by_side, own], format="csr")
    trust = min(len(labelled.gold) / TRUSTED_PAIRS, 1)
    sigmas = np.repeat(np.multiply(GOLD_SIGMAS, [trust, trust**0.5]), [2 * len(TRAITS), len(keys)])[
        :, None
    ] * np.ones(KINDS)
    for number in range(ROUNDS):
        evidence = _by_word(labelled, guess)
        scores = evidence @ examples.word_weights(weights, number).ravel()
        change = _minimise(evidence, traits, labelled.observed, scores, sigmas)
        weights.by_trait[number] += change[: 2 * len(TRAITS)].reshape(2, len(TRAITS), KINDS)
        weights.by_word[number] += change[2 * len(TRAITS) :]
        guess = logistic(scores + evidence @ (traits @ change).ravel()).astype(np.float32)
    return weights


def _by_word(labelled: Labelled, guess: np.ndarray) -> csr_array:
    """(cells, words × EVIDENCE): each view's evidence, in the columns of its word."""
    (cells, words, _), values = labelled.examples, labelled.examples.evidence(guess)
    columns = cells.words.T[:, :, None] * KINDS + np.arange(KINDS)
    parts = values.ravel().astype(float), columns.ravel(), np.arange(len(guess) + 1) * 2 * KINDS
    matrix = csr_array(parts, shape=(len(guess), len(words) * KINDS))
    matrix.eliminate_zeros()
    return matrix


def _minimise(
    evidence: csr_array,
    traits: csr_array,
    observed: np.ndarray,
    scores: np.ndarray | float,
    sigmas: np.ndarray,
) -> np.ndarray:
    """The best change to the weights (traits, EVIDENCE), if the cells have these `scores` without it."""

    def objective(change: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = scores + evidence @ (traits @ (change * sigmas)).ravel()
        loss, residuals = log_loss(np.array([np.zeros_like(log_odds), log_odds]).T, observed)
        gradient = traits.T @ (evidence.T @ residuals[:, 1]).reshape(-1, KINDS)
        return loss + (change**2).sum() / 2, gradient * sigmas + change

    curvature = traits.power(2).T @ (evidence.power(2).T @ observed.sum(axis=1)).reshape(-1, KINDS)
    units = (curvature * sigmas**2 / 50 + 1) ** -0.5
    return descend(objective, np.zeros(sigmas.shape), units, ITERATIONS)[0] * sigmas
