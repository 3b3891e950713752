"""Linear interpolation of n-gram models, as one back-off table.

    p(y | h) = sum over parts i of  weight_i * p_i(y | h)         for each n-gram h y that any part lists

A part gives nothing to a word that it lacks, so it sums to 1 over the joint vocabulary as over its own.
Any other n-gram backs off, by the factor that makes the history's distribution sum to 1:

    backoff(h) = (1 - sum of p(y | h)) / (1 - sum of p(y | h without its oldest word)),   over the listed y
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from countwise.errors import InputError
from countwise.lm.ngram.back_off import BackOff
from countwise.lm.ngram.entries import Entries, backed_off
from countwise.lm.ngram.grams import Grams, located, over_ngrams
from countwise.lm.predictor import Predictor
from countwise.lm.texts import Text
from countwise.lm.words import BOUNDARY, Words
from countwise.progress import progress

LEAST_GAIN = 1e-9  # in the weights, for another round of EM
MOST_ROUNDS = 1000
ROUNDING = 1e-7  # less probability than this cannot be told from none, in a sum of 32-bit terms


class Part(NamedTuple):
    table: list[Entries]
    joint: np.ndarray  # the joint symbol for each of its own
    own: np.ndarray  # its own symbol for each joint one; <unk> if it lacks the word

    @classmethod
    def of(cls, model: Predictor, alphabet: Words) -> Part:
        joint = np.append(BOUNDARY, alphabet.encode([model.alphabet.labels[1:]])[:-1])
        own = np.full(alphabet.size, model.alphabet.unseen)
        own[joint] = np.arange(len(joint))
        return cls(model.entries(), joint, own)

    def probabilities(self, text: np.ndarray) -> np.ndarray:
        own = self.own[text]
        return 10 ** backed_off(self.table, own) * (self.joint[own] == text)


def mix(
    models: Sequence[Predictor],
    weights: Sequence[float] | None = None,
    tune: Text | None = None,
    threads: int | None = None,
) -> BackOff:
    """Give either the `weights`, which are scaled to sum to 1, or a text to `tune` them on."""
    if (weights is None) == (tune is None) or not models:
        raise InputError("give the models, and either their weights or a text to tune them on")
    words = (word for model in models for word in model.alphabet.labels[1:-1])
    alphabet = Words.spelled(dict.fromkeys(words))
    parts = [Part.of(model, alphabet) for model in models]
    shares = np.array(weights, float) if tune is None else _tuned(parts, alphabet.encode(tune))
    if shares.shape != (len(parts),) or not (shares.min() >= 0 and 0 < shares.sum() < np.inf):
        raise InputError(f"give {len(parts)} weights, one for each model: none negative, and not all 0")
    shares /= shares.sum()

    def mixed(grams: np.ndarray) -> np.ndarray:
        return shares @ [part.probabilities(grams)[-1] for part in parts]

    def with_shorter(grams: np.ndarray, _: slice) -> np.ndarray:
        return np.array([mixed(grams), 10 ** backed_off(table, grams[1:])[-1]])

    p = mixed(np.arange(alphabet.size)[None])
    table = [Entries.of(Grams.every(alphabet.size), p / p.sum())]
    for _ in progress(range(1, max(len(part.table) for part in parts)), "mixing"):
        orders = [entries.grams for entries in table]
        grams = _union(parts, orders, threads)
        p, shorter = np.hstack(list(over_ngrams(with_shorter, [*orders, grams], threads)))
        left = [1 - np.bincount(grams.contexts(), own, orders[-1].size) for own in (p, shorter)]
        table[-1].backoffs[:-1] = np.log10(np.divide(*np.maximum(left, ROUNDING)))
        table.append(Entries.of(grams, p))
    return BackOff(alphabet, table, shares.tolist())


def _tuned(parts: list[Part], symbols: np.ndarray) -> np.ndarray:
    """EM, as in Jelinek's deleted interpolation: a weight becomes its part's mean share of each word."""
    if not symbols.any():
        raise InputError("the text to tune on has no words")
    p = np.array([part.probabilities(np.append(BOUNDARY, symbols))[1:] for part in parts])
    weights = np.ones(len(parts))
    for _ in range(MOST_ROUNDS):
        earlier = weights
        weights = weights * (p @ (1 / (weights @ p))) / len(symbols)
        if abs(weights - earlier).max() < LEAST_GAIN:
            break
    return weights


def _union(parts: list[Part], orders: list[Grams], threads: int | None) -> Grams:
    """The n-grams of the next length that any part lists."""
    size = np.int64(orders[0].size)

    def keys_of(part: Part, own: np.ndarray, _: slice) -> np.ndarray:
        grams = part.joint[own]
        return located(orders, grams[:-1]) * size + grams[-1]

    batches: list[np.ndarray] = []
    for part in parts:
        if len(part.table) > len(orders):
            own = [entries.grams for entries in part.table[: len(orders) + 1]]
            batches += over_ngrams(partial(keys_of, part), own, threads)
    keys = np.sort(np.concatenate(batches))
    contexts, symbols = np.divmod(keys[np.diff(keys, prepend=-1) > 0], size)
    return Grams.of(contexts.searchsorted(np.arange(orders[-1].size + 1)), symbols.astype(np.uint32))
