"""Model 3's search: climb to a good alignment, then weigh its neighbours.

    P(f, a | e) = N(phi_null) * prod_i n(phi_i | e_i) phi_i! * prod_j w[a_j, j]
    N(phi)      = C(m - phi, phi) p1^phi (1 - p1)^(m - 2 phi)

phi_i is the number of target words that picked position i, and w[i, j] = t(f_j | e_i) d(j | i), with no d
for null. A neighbour moves one word to another source, or swaps two words' sources. Either changes only
a few factors, so its probability relative to the current alignment's takes constant time:

    move j to i     w[i, j] / w[a_j, j] * gain(i, phi_i) / gain(a_j, phi_(a_j) - 1)
    swap j and k    w[a_k, j] w[a_j, k] / (w[a_j, j] w[a_k, k])

gain(i, phi) is the factor by which P grows when phi_i goes from phi to phi + 1.
"""

import numpy as np

from countwise._support.compiled import jit

MAX_FERTILITY = 9
IMPOSSIBLE = 1e-30  # in place of 0, so that a climb can find its way out of an impossible start
BETTER = 1 + 1e-9


@jit
def _gain(n: np.ndarray, word: int, phi: int, m: int, p1: float) -> float:
    """`n` (source ids, MAX_FERTILITY + 1) is n(phi | e). Null's id is the last but one."""
    if word != len(n) - 2:
        return n[word, phi + 1] / n[word, phi] * (phi + 1) if phi < MAX_FERTILITY else IMPOSSIBLE
    if m - 2 * phi < 2:
        return IMPOSSIBLE
    return (m - 2 * phi) * (m - 2 * phi - 1) / ((m - phi) * (phi + 1)) * p1 / ((1 - p1) * (1 - p1))


@jit
def climb(
    w: np.ndarray, e: np.ndarray, starts: np.ndarray, n: np.ndarray, p1: float, a: np.ndarray, phi: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Change `a` (columns,) and its fertilities `phi` until no neighbour is better. `w` is (columns, l + 1).

    Returns the factors for one word more and one word fewer: (pairs, l + 1), like `e` and `phi`.
    """
    rows = w.shape[1]
    up = np.empty(phi.shape)
    down = np.empty(phi.shape)
    for pair in range(len(starts) - 1):
        first = starts[pair]
        stop = starts[pair + 1]
        m = stop - first
        j = first
        unchanged = 0
        moved = True
        while unchanged < m:
            if moved:
                for i in range(rows):
                    up[pair, i] = _gain(n, e[pair, i], phi[pair, i], m, p1)
                    down[pair, i] = 1 / _gain(n, e[pair, i], max(phi[pair, i] - 1, 0), m, p1)
            old = a[j]
            best = BETTER * w[j, old]
            to = old
            partner = -1
            for i in range(rows):
                value = w[j, i] * up[pair, i] * down[pair, old]
                if value > best and i != old:
                    best = value
                    to = i
            for k in range(first, stop):
                value = w[j, a[k]] * w[k, old]
                if value > best * w[k, a[k]]:
                    best = value / w[k, a[k]]
                    to = a[k]
                    partner = k
            a[j] = to
            moved = to != old and partner < 0
            if moved:
                phi[pair, old] -= 1
                phi[pair, to] += 1
            elif partner >= 0:
                a[partner] = old
            unchanged = unchanged + 1 if to == old else 0
            j = j + 1 if j + 1 < stop else first
    return up, down


@jit
def weigh_neighbours(
    w: np.ndarray, starts: np.ndarray, a: np.ndarray, up: np.ndarray, down: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Sums of the neighbours' probabilities, each relative to `a`'s.

    `changed[j, i]` (columns, l + 1) has those that give word j the new source i, `more` and `fewer`
    (pairs, l + 1) those that raise and lower a fertility, and `totals` (pairs,) all, with `a` itself.
    """
    changed = np.zeros(w.shape)
    totals = np.empty(len(up))
    more = np.zeros(up.shape)
    fewer = np.zeros(up.shape)
    for pair in range(len(starts) - 1):
        total = 1.0
        for j in range(starts[pair], starts[pair + 1]):
            old = a[j]
            leaving = down[pair, old] / w[j, old]
            moves = 0.0
            for i in range(w.shape[1]):
                ratio = w[j, i] * up[pair, i] * leaving if i != old else 0.0
                changed[j, i] += ratio
                more[pair, i] += ratio
                moves += ratio
            fewer[pair, old] += moves
            total += moves
            for k in range(starts[pair], j):
                if a[k] != old:
                    ratio = w[j, a[k]] * w[k, old] / (w[j, old] * w[k, a[k]])
                    changed[j, a[k]] += ratio
                    changed[k, old] += ratio
                    total += ratio
        totals[pair] = total
    return changed, more, fewer, totals
