"""Accuracy with its interval, log loss and calibration."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from countwise.errors import InputError
from countwise.maxent.classifier import MaxEnt
from countwise.maxent.examples import check_labels

Z_95 = 1.959964


def wilson_interval(right: Any, total: Any) -> tuple[Any, Any]:
    """The 95% interval of a proportion: every p with |right / total - p| <= z sqrt(p (1 - p) / total)."""
    half_width = Z_95 * np.sqrt(right * (total - right) / total + Z_95**2 / 4)
    centre = right + Z_95**2 / 2
    size = total + Z_95**2
    return (centre - half_width) / size, (centre + half_width) / size


@dataclass(repr=False)
class Evaluation:
    classes: list[Any]
    log_probabilities: np.ndarray  # (examples, classes)
    truth: np.ndarray  # (examples,) class indices

    @property
    def predicted(self) -> np.ndarray:
        return self.log_probabilities.argmax(axis=1)

    @property
    def right(self) -> np.ndarray:
        return self.predicted == self.truth

    @property
    def confidence(self) -> np.ndarray:
        return np.exp(self.log_probabilities.max(axis=1))

    @property
    def accuracy(self) -> float:
        return float(self.right.mean())

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.right.sum(), len(self.truth))

    @property
    def losses(self) -> np.ndarray:
        """-ln p(true class) for each example."""
        return -self.log_probabilities[np.arange(len(self.truth)), self.truth]

    @property
    def log_loss(self) -> float:
        return float(self.losses.mean())

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"Accuracy {self.accuracy:.1%} (95% interval {low:.1%} to {high:.1%}) "
            f"and log loss {self.log_loss:.3f} on {len(self.truth):,} examples"
        )


def evaluate(model: MaxEnt, examples: Any, labels: Iterable[Any]) -> Evaluation:
    """Score a model on examples whose labels are all among its classes."""
    log_probabilities = model.predict_log_proba(examples)
    index = {label: c for c, label in enumerate(model.classes_.tolist())}
    labels = check_labels(labels, len(log_probabilities)).tolist()
    if unknown := set(labels) - index.keys():
        raise InputError(f"the classifier has no class {min(unknown)!r}")
    return Evaluation(list(index), log_probabilities, np.array([index[label] for label in labels]))


def calibration(
    confidence: np.ndarray, correct: np.ndarray, bins: int = 10
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Mean confidence, number right and number of examples in each occupied bin of confidence."""
    place = np.minimum((confidence * bins).astype(int), bins - 1)
    sizes = np.bincount(place)
    used = sizes > 0
    confidence, right = (np.bincount(place, values)[used] for values in (confidence, correct))
    return confidence / sizes[used], right, sizes[used]
