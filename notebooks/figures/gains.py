"""Compares classifiers on the same examples."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from countwise.maxent.evaluation import Z_95, Evaluation

GAINS = {"accuracy (%)": ".1f", "gain": "+.1f", "±": ".1f", "fall": "+.3f"}  # formats for `gains_table`


def gains_table(
    pairs: Mapping[str, tuple[Evaluation, Evaluation | None]], heading: str = "model"
) -> pd.DataFrame:
    """Each result, and what it gains on its partner in points of accuracy and in nats, with intervals."""
    rows = {}
    for name, (result, partner) in pairs.items():
        row = {
            "accuracy (%)": 100 * result.accuracy,
            "gain": np.nan,
            "±": np.nan,
            "log loss": result.log_loss,
        }
        if partner:
            row["gain"], row["±"] = paired_interval(100.0 * result.right - 100.0 * partner.right)
            row["fall"], row["± nats"] = paired_interval(partner.losses - result.losses)
        rows[name] = row
    return pd.DataFrame.from_dict(rows, "index").rename_axis(heading)


def paired_interval(differences: np.ndarray) -> tuple[float, float]:
    """The mean of two models' differences on the same examples, and how far its 95% interval reaches."""
    return differences.mean(), Z_95 * differences.std() / np.sqrt(len(differences))
