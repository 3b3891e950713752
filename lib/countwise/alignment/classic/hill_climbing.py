"""Model 3's search: climb to a good alignment, then weigh its neighbours.

    P(f, a | e) = N(phi_null) * prod_i n(phi_i | e_i) phi_i! * prod_j w[a_j, j]
    N(phi)      = C(m - phi, phi) p1^phi (1 - p1)^(m - 2 phi)

phi_i is the number of target words that picked position i, and w[i, j] = t(f_j | e_i) d(j | i), with no d
for null. A neighbour moves one word to another source, or swaps two words' sources. Either changes only
a few factors, so its probability relative to the current alignment's takes constant time:

    move j to i     w[i, j] / w[a_j, j] * gains[i, phi_i] / gains[a_j, phi_(a_j) - 1]
    swap j and k    w[a_k, j] w[a_j, k] / (w[a_j, j] w[a_k, k])

gains[i, phi] is the factor by which P grows when phi_i goes from phi to phi + 1. In the code w is
transposed, so that each target word has a row.
"""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import inner, jit
from countwise.alignment.classic.batches import Batch

MAX_FERTILITY = 9
IMPOSSIBLE = 1e-30  # in place of 0, so that a climb can find its way out of an impossible start
BETTER = 1 + 1e-9


class Fertility(NamedTuple):
    n: np.ndarray  # (source ids, MAX_FERTILITY + 1) n(phi | e)
    p1: float


class Pair(NamedTuple):
    """One sentence pair during its climb. Null is the last source position."""

    w: np.ndarray  # (m, l + 1)
    e: np.ndarray  # (l,) word ids
    gains: np.ndarray  # (l + 1, fertilities)
    a: np.ndarray  # (m,)
    phi: np.ndarray  # (l + 1,)


@jit
def search(
    batch: Batch, w: np.ndarray, a: np.ndarray, fertility: Fertility, counts: np.ndarray
) -> tuple[np.ndarray, float]:
    """The E-step: climb from `a` (columns,), which becomes the summit. `w` is (columns, l + 1).

    Adds the expected c(phi, e) to `counts`, which is shaped like n. Returns the link posteriors, shaped
    like `w`, and the log-probability of the summits with their neighbours.
    """
    posteriors = np.zeros(w.shape)
    log_likelihood = 0.0
    for k in range(len(batch.pairs)):
        columns = slice(batch.starts[k], batch.starts[k + 1])
        e = batch.source[:-1, k]
        gains = _gains(e, len(a[columns]), fertility)
        pair = Pair(w[columns], e, gains, a[columns], np.bincount(a[columns], minlength=len(gains)))
        _climb(pair)
        total = _weigh_neighbours(pair, posteriors[columns], counts)
        log_likelihood += _log_probability(pair, fertility) + np.log(total)
    return posteriors, log_likelihood


@inner
def _gains(e: np.ndarray, m: int, fertility: Fertility) -> np.ndarray:
    n, p1 = fertility
    gains = np.full((len(e) + 1, m + MAX_FERTILITY), IMPOSSIBLE)
    for i, word in enumerate(e):
        for phi in range(MAX_FERTILITY):
            gains[i, phi] = (phi + 1) * n[word, phi + 1] / n[word, phi]
    for phi in range(m // 2):
        gains[-1, phi] = (m - 2 * phi) * (m - 2 * phi - 1) / ((m - phi) * (phi + 1)) * p1 / (1 - p1) ** 2
    return gains


@jit(inline="always")
def _move(pair: Pair, j: int, i: int) -> float:
    w, _, gains, a, phi = pair
    return w[j, i] * gains[i, phi[i]] / (w[j, a[j]] * gains[a[j], phi[a[j]] - 1]) if i != a[j] else 0.0


@jit(inline="always")
def _swap(pair: Pair, j: int, k: int) -> float:
    w, _, _, a, _ = pair
    return w[j, a[k]] * w[k, a[j]] / (w[j, a[j]] * w[k, a[k]]) if a[k] != a[j] else 0.0


@inner
def _climb(pair: Pair) -> None:
    """Give each target word in turn its best move or swap, until none has one that is better."""
    _, _, _, a, phi = pair
    j = unchanged = 0
    while unchanged < len(a):
        best = BETTER
        old = new = a[j]
        partner = -1
        for i in range(len(phi)):
            ratio = _move(pair, j, i)
            if ratio > best:
                best = ratio
                new = i
        for k in range(len(a)):
            ratio = _swap(pair, j, k)
            if ratio > best:
                best = ratio
                new = a[k]
                partner = k
        a[j] = new
        if partner >= 0:
            a[partner] = old
        else:
            phi[old] -= 1
            phi[new] += 1
        unchanged = unchanged + 1 if new == old else 0
        j = (j + 1) % len(a)


@inner
def _weigh_neighbours(pair: Pair, posteriors: np.ndarray, counts: np.ndarray) -> float:
    """Fill `posteriors` and add to `counts`. Returns the neighbourhood's probability over the summit's."""
    _, e, _, a, phi = pair
    more = np.zeros(len(phi))  # the neighbours that raise each fertility
    fewer = np.zeros(len(phi))
    total = 1.0
    for j in range(len(a)):
        for i in range(len(phi)):
            ratio = _move(pair, j, i)
            posteriors[j, i] += ratio
            more[i] += ratio
            fewer[a[j]] += ratio
            total += ratio
        for k in range(j):
            ratio = _swap(pair, j, k)
            posteriors[j, a[k]] += ratio
            posteriors[k, a[j]] += ratio
            total += ratio
    posteriors /= total
    for j, i in enumerate(a):
        posteriors[j, i] = 1 - posteriors[j].sum()
    for i, word in enumerate(e):
        for step, mass in enumerate((fewer[i], total - fewer[i] - more[i], more[i]), -1):
            counts[word, min(phi[i] + step, MAX_FERTILITY)] += mass / total  # no mass lies below 0
    return total


@inner
def _log_probability(pair: Pair, fertility: Fertility) -> float:
    """log P(f, a | e): start with every fertility at 0, and link the words one at a time."""
    log_p = np.log(fertility.n[pair.e, 0]).sum()
    phi = np.zeros_like(pair.phi)
    for j, i in enumerate(pair.a):
        log_p += np.log(pair.w[j, i] * pair.gains[i, phi[i]] * (1 - fertility.p1))
        phi[i] += 1
    return log_p
