"""For exercise 5: numbering the features, and calling the optimiser."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

type Features = Callable[[str], Sequence[str]]


class Classifier(NamedTuple):
    features: Features
    numbers: dict[str, int]  # of the features seen in training
    classes: list[str]
    weights: np.ndarray

    def examples(self, names: Sequence[str]) -> list[np.ndarray]:
        """Each name's features, by number. Those that training never saw are left out."""
        known = self.numbers
        return [np.array([known[k] for k in self.features(name) if k in known], int) for name in names]

    def predict(self, names: Sequence[str], class_scores: Callable) -> np.ndarray:
        scores = class_scores(self.weights, self.examples(names))
        return np.array(self.classes)[np.argmax(scores, axis=1)]


def train(
    names: Sequence[str], labels: Sequence[str], features: Features, calculate: Callable, steps: int = 40
) -> Classifier:
    """L-BFGS from weights of zero. `calculate(W, examples, labels)` gives G and its gradient."""
    seen = dict.fromkeys(feature for name in names for feature in features(name))
    classes = sorted(set(labels))
    shape = len(seen), len(classes)
    untrained = Classifier(features, {k: number for number, k in enumerate(seen)}, classes, np.zeros(shape))
    examples = untrained.examples(names)
    truth = np.searchsorted(classes, labels)

    def flattened(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slopes = calculate(weights.reshape(shape), examples, truth)
        return value, np.ravel(slopes)

    start = untrained.weights.ravel()
    found = minimize(flattened, start, jac=True, method="L-BFGS-B", options={"maxiter": steps})
    return untrained._replace(weights=found.x.reshape(shape))
