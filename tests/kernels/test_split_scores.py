import numpy as np
import pytest
from scipy import sparse
from scipy.stats import entropy

from countwise.kernels.split_scores import chou, chou_step, gain, impurity

both = pytest.mark.parametrize("gini", [False, True])


def formula(c, gini):
    n = c.sum()
    return n and n * (1 - ((c / n) ** 2).sum() if gini else entropy(c, base=2))


def problems(count=30):
    rng = np.random.default_rng(0)
    for _ in range(count):
        table = rng.poisson(rng.random(rng.integers(2, 9, 2)) ** 3 * 20)
        table[0] += 1
        table[:, 0] += 1
        yield table, rng.permutation(len(table)) < rng.integers(1, len(table))


@both
def test_impurity_and_gain_are_the_formulas(gini):
    for table, side in problems():
        whole, inside, outside = (formula(part.sum(0), gini) for part in (table, table[side], table[~side]))
        assert impurity(table.sum(0), gini) == pytest.approx(whole)
        assert gain(table, side, gini) == pytest.approx(whole - inside - outside, abs=1e-9)
        assert gain(table, side | True, gini) == pytest.approx(0, abs=1e-9)


@both
def test_a_step_sends_each_symbol_to_the_nearer_centroid(gini):
    for table, side in problems():
        prior = 0 if gini else table.sum(0) / table.sum()
        centroids = [table[part].sum(0) + prior for part in (side, ~side)]
        for row, goes_in in zip(table, chou_step(table, side, gini), strict=True):
            f = row / row.sum()
            near, far = (((f - q / q.sum()) ** 2).sum() if gini else entropy(f, q) for q in centroids)
            assert goes_in == (near < far) or near == pytest.approx(far)


@both
def test_a_tie_moves_nothing(gini):
    assert list(chou_step(np.array([[1, 3], [1, 3]]), np.array([True, False]), gini)) == [True, False]


def test_the_loop_climbs_to_a_fixed_point():
    for table, side in problems():
        found = chou(table, side, gini=True)
        assert np.array_equal(chou_step(table, found, gini=True), found)
        assert gain(table, found, gini=True) >= gain(table, side, gini=True) - 1e-9


@both
def test_many_nodes_and_questions_in_a_step_are_each_as_alone(gini):
    tables, sides = zip(*problems(), strict=True)
    sides = [np.stack([side, np.roll(side, 1)]) for side in sides]
    starts = np.cumsum([0, *(table.shape[1] for table in tables[:-1])])
    together = (
        sparse.block_diag(list(map(sparse.csr_array, tables)), format="csr"),
        np.hstack(sides),
        gini,
        starts,
    )
    for function in (gain, chou_step, chou):
        alone = [[function(t, s[k], gini) for t, s in zip(tables, sides, strict=True)] for k in (0, 1)]
        assert np.allclose(function(*together), [np.concatenate(row) for row in alone])
