"""A prediction taken apart into its features' votes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from countwise.kernels.softmax import log_softmax


@dataclass(repr=False)
class Explanation:
    """`votes` (features, classes) sum to the scores whose softmax is the prediction."""

    classes: list[Any]
    features: list[tuple[str, str]]  # template, feature
    votes: np.ndarray

    @property
    def probabilities(self) -> dict[Any, float]:
        """Each class's probability, likeliest first."""
        shares = np.exp(log_softmax(self.votes.sum(axis=0, keepdims=True)))[0]
        return {self.classes[c]: float(shares[c]) for c in np.argsort(-shares, kind="stable")}

    def reasons(self) -> list[tuple[str, str, float]]:
        """Template, feature and its share of the log odds of the two likeliest classes, largest first."""
        best, rival, *_ = map(self.classes.index, self.probabilities)
        margins = (self.votes[:, best] - self.votes[:, rival]).tolist()
        reasons = [(*feature, margin) for feature, margin in zip(self.features, margins, strict=True)]
        return sorted(reasons, key=lambda reason: -abs(reason[2]))

    def __repr__(self) -> str:
        likeliest = list(self.probabilities.items())[:5]
        reasons = self.reasons()
        lines = [
            ", ".join(f"{label} {probability:.3f}" for label, probability in likeliest),
            f"Log odds of {likeliest[0][0]} against {likeliest[1][0]}:",
            *(f"{margin:+7.2f}  {template}: {feature!r}" for template, feature, margin in reasons[:8]),
        ]
        if rest := reasons[8:]:
            lines.append(f"{sum(margin for *_, margin in rest):+7.2f}  the other {len(rest)}")
        return "\n".join(lines)
