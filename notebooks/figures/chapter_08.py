"""Chapter 8: what the classifier of names has learned, and where it goes wrong."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.sparse import hstack

from countwise.display.style import COLOURS, GREY, new_figure, styled
from countwise.maxent import LanguageModels, MaxEnt
from countwise.maxent.blend import Blend
from countwise.maxent.columns import fingerprints
from countwise.maxent.crossfit import folds_of, merge_copies, without_rows
from countwise.maxent.evaluation import Evaluation, calibration, wilson_interval
from countwise.maxent.explanation import Explanation
from countwise.maxent.solvers import merge_identical_columns

MOST_CLASSES_SHOWN = 8
MOST_REASONS_SHOWN = 9
LONGEST_LABEL = 48


def evidence(model: MaxEnt, texts: list[str]) -> np.ndarray:
    """The scores (parts, texts, classes) of the counted templates together, then of each language model."""
    scores = [*model.evidence({None: texts})]
    counted = len(model.counters_)
    return np.array([sum(scores[:counted]), *scores[counted:]])


def cross_fitted(model: MaxEnt, texts: list[str], labels: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The `evidence` for held-out training texts that the model's blend was fitted to, and their classes."""
    classes = np.searchsorted(model.classes_, labels)
    distinct, observed = merge_copies(fingerprints({None: texts}), classes, np.ones(len(texts)))
    texts = [texts[row] for row in distinct]
    counts = hstack([template.count(texts) for template in model.counters_], format="csr")
    models = [template for template in model.templates_ if isinstance(template, LanguageModels)]
    blend = Blend({None: texts}, counts, merge_identical_columns(counts), models, False, model.sigma_, None)
    folds = [without_rows(observed, rows) for rows in folds_of(counts, observed)]
    scores = np.concatenate([blend.held_out_scores(fold) for fold in folds], axis=1)
    return scores, np.concatenate([fold.truth for fold in folds])


def quoted(template: Any, features: Iterable[str]) -> str:
    """A template's features in quotation marks, with ␣ where a space is one of an n-gram's symbols."""
    space = " " if getattr(template, "view", "words") == "words" else "␣"
    return ", ".join(f"“{feature.replace(' ', space)}”" for feature in features)


@styled
def draw_explanation(explanation: Explanation, title: str = "") -> Figure:
    """Class probabilities beside the features that decide between the two likeliest classes."""
    shares = dict(list(explanation.probabilities.items())[:MOST_CLASSES_SHOWN])
    reasons = explanation.reasons()
    bars = [(f"{template}: “{name}”", margin) for template, name, margin in reasons[:MOST_REASONS_SHOWN]]
    if rest := reasons[MOST_REASONS_SHOWN:]:
        bars.append((f"the other {len(rest)} features", sum(margin for *_, margin in rest)))
    figure, (left, right) = new_figure(height=2.3, ncols=2)
    figure.suptitle(_short(title, 2 * LONGEST_LABEL), weight="bold")
    figure.set_layout_engine("none")  # fixed places are quicker to draw, and stay put as one types
    left.set_position((0.1, 0.17, 0.18, 0.73))
    right.set_position((0.74, 0.17, 0.24, 0.73))
    left.barh(range(len(shares)), list(shares.values()), color=COLOURS[0], height=0.6)
    left.set_yticks(range(len(shares)), [_short(str(label), 9) for label in shares])
    for row, share in enumerate(shares.values()):
        place = {"x": share - 0.03, "ha": "right", "color": "white"} if share > 0.6 else {"x": share + 0.03}
        left.text(y=row, s=f"{share:.1%}", va="center", **place)
    left.set(xlim=(0, 1), xticks=(0, 1), xlabel="probability")
    colours = [COLOURS[0] if margin > 0 else COLOURS[1] for _, margin in bars]
    right.barh(range(len(bars)), [margin for _, margin in bars], color=colours, height=0.7)
    right.set_yticks(range(len(bars)), [_short(name, LONGEST_LABEL) for name, _ in bars])
    right.axvline(0, color=GREY, linewidth=0.6)
    best, rival = (_short(str(label), 9) for label in list(shares)[:2])
    right.set_xlabel(f"log odds, {best} : {rival}")
    left.invert_yaxis()
    right.invert_yaxis()
    return figure


def _short(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def confusion_table(result: Evaluation) -> pd.DataFrame:
    """Counts of true (rows) against predicted (columns) class, and each class's accuracy."""
    counts = np.zeros((len(result.classes), len(result.classes)), int)
    np.add.at(counts, (result.truth, result.predicted), 1)
    frame = pd.DataFrame(counts, pd.Index(result.classes, name="true class"), result.classes)
    return frame.assign(accuracy=counts.diagonal() / counts.sum(axis=1))


def mistakes_table(texts: Sequence[str], result: Evaluation, each: int = 2) -> pd.DataFrame:
    """Each class's most confident mistakes."""
    classes = np.array(result.classes)
    columns = {
        "name": texts,
        "true class": classes[result.truth],
        "predicted": classes[result.predicted],
        "probability": result.confidence,
    }
    wrong = pd.DataFrame(columns)[~result.right]
    ranked = wrong.sort_values(["true class", "probability"], ascending=[True, False])
    return ranked.groupby("true class").head(each).reset_index(drop=True)


@styled
def draw_calibration(result: Evaluation) -> Figure:
    """Accuracy against confidence, with 95% intervals and the number of examples in each bin."""
    confidence, right, sizes = calibration(result.confidence, result.right)
    accuracy = right / sizes
    low, high = wilson_interval(right, sizes)
    figure, axes = new_figure(4.4, 2.2)
    axes.plot([0, 1], [0, 1], color=GREY, linestyle=":", label="perfect calibration")
    axes.errorbar(confidence, accuracy, np.abs([accuracy - low, high - accuracy]), fmt="o", label="model")
    for x, size in zip(confidence, sizes, strict=True):
        axes.text(x, 1.04, f"{size:,}", ha="center", color=GREY)
    axes.set(xlim=(1 / len(result.classes), 1.04), ylim=(-0.02, 1.02))
    axes.set(xlabel="probability given to the predicted class", ylabel="share predicted rightly")
    axes.legend(loc="lower right")
    return figure
