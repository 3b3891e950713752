"""What simply counting the features in each class can add to MaxEnt.

Let c[k, y] be the sum of feature k over the examples that are not of class y. Complement naive Bayes (Rennie
et al. 2003) lets a feature vote for the classes outside which it is rare:

    votes[k, y] = -ln((c[k, y] + α) / Σ_k (c[k, y] + α))
    widths[k]² = max_y votes[k, y] - min_y votes[k, y] + 0.1

The votes are weights like MaxEnt's own, so the two models add up to one table. The widths multiply sigma:
a feature that is as common in every class gets a narrow prior, much as in Wang and Manning (2012).
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from countwise.maxent.features.vectorise import Template
from countwise.maxent.solvers import Merged

SMOOTHING = 0.05  # α, as a share of a row's length
LEAST_SPREAD = 0.1  # a feature that tells nothing alone may still tell beside others


@dataclass
class NaiveBayes(Template):
    """Lets naive Bayes widen the prior of telling features, and vote as far as held-out rows favour it."""

    name = "naive Bayes"


def naive_bayes(merged: Merged, observed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The votes (groups, classes) and the widths (groups,). Each distinct example counts once."""
    counts, _, sizes, length = merged
    by_class = csr_array(observed.T > 0, dtype=counts.dtype) @ counts
    sums = by_class.astype(np.float32, copy=False).toarray()  # (classes, groups)
    sums /= np.sqrt(sizes, dtype=np.float32)
    sums[:, counts.indices[counts.data < 0]] = 0  # a column with negative values is no count
    seen = sums.any(axis=0)

    # In place, since a thousand classes make the table large.
    rates = np.subtract(sums.sum(axis=0), sums, out=sums)
    rates += SMOOTHING * length
    rates /= np.maximum(rates @ (sizes * seen).astype(np.float32), 1e-30)[:, None]
    votes = np.log(rates, out=rates)
    np.subtract(votes.mean(axis=0), votes, out=votes)  # the mean changes no probability
    votes *= seen
    widths = np.sqrt(np.ptp(votes, axis=0) + LEAST_SPREAD)
    return votes.T, np.where(seen, widths, 1)
