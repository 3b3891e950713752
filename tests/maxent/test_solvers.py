import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import LogisticRegression

from countwise.kernels.softmax import objective
from countwise.maxent.blend import fit_blend
from countwise.maxent.crossfit import choose_sigma, folds_of
from countwise.maxent.solvers import dual_ascent, lbfgs, merge_identical_columns, solve


def problem(seed=0, rows=60, features=25, classes=3):
    random = np.random.default_rng(seed)
    counts = random.poisson(0.3, (rows, features)) * random.choice([1.0, 1.0, -0.5], features)
    return csr_array(counts), np.eye(classes)[np.arange(rows) % classes]


def minimum(counts, observed, sigma):
    rows, classes = observed.nonzero()
    peer = LogisticRegression(
        alpha=sigma**-2, fit_intercept=False, solver="newton-cg", tol=1e-10, max_iter=500
    )
    peer.fit(counts[rows], classes, observed[rows, classes])
    return objective(peer.coef_.T, counts, observed, sigma)[0]


@given(st.integers(0, 1000), st.sampled_from([0.05, 1, 3]), st.integers(3, 7))
def test_dual_ascent_brackets_the_minimum(seed, sigma, classes):
    counts, observed = problem(seed, rows=20, classes=classes)
    observed[: seed % 4, :2] += 3
    solution = dual_ascent(counts, observed, sigma, 1e-4)
    best = minimum(counts, observed, sigma)
    assert solution.converged
    assert max(solution.history) <= best * (1 + 1e-9)
    assert solution.objective == pytest.approx(best, rel=1e-6)
    assert solution.objective == pytest.approx(objective(solution.weights, counts, observed, sigma)[0])


def test_merging_columns_leaves_the_minimum_as_it_was():
    counts, observed = problem(rows=300)
    counts = hstack([counts, counts[:, :10], counts[:, :5], 2 * counts[:, :1]], format="csr")
    before = counts.copy()
    merged, _, sizes, _ = merge_identical_columns(counts)
    assert merged.shape[1] == 26
    assert np.bincount(sizes).tolist() == [0, 16, 5, 5]
    assert (counts != before).nnz == 0
    solution = solve(merge_identical_columns(counts), observed, 1.0)
    reached = objective(solution.weights[solution.groups], counts, observed, 1.0)[0]
    assert reached == pytest.approx(minimum(counts, observed, 1.0), rel=1e-4)


def test_a_width_is_the_same_as_a_larger_column():
    counts, observed = problem(rows=300)
    merged = merge_identical_columns(counts)
    widths = np.linspace(0.3, 2, counts.shape[1])
    solution = solve(merged, observed, 1.0, widths=widths)
    widths = widths[merged.groups]
    larger = csr_array(counts * widths)
    reached = objective(solution.weights[solution.groups] / widths[:, None], larger, observed, 1.0)[0]
    assert reached == pytest.approx(minimum(larger, observed, 1.0), rel=1e-4)


def test_large_dense_columns_still_reach_the_minimum():
    random = np.random.default_rng(0)
    counts = csr_array(random.normal(3, 1, (200, 4)) * [1, 10, 100, 1000])
    observed = np.eye(3)[np.arange(200) % 3]
    assert not dual_ascent(counts, observed, 1.0, 1e-4).converged
    solution = solve(merge_identical_columns(counts), observed, 1.0)
    assert solution.converged
    assert solution.objective == pytest.approx(minimum(counts, observed, 1.0), rel=1e-4)


def test_equal_rows_with_different_observed_settle():
    counts, observed = problem(rows=300, features=400)
    counts = counts[np.append(np.arange(299), 0)]
    assert dual_ascent(counts, observed, 3.0, 1e-4).converged


@pytest.mark.parametrize("sigma", [0.02, 1, 30])
def test_the_intercept_is_scikit_learns_whatever_the_prior(sigma):
    counts, _ = problem(rows=600, features=5)
    labels = np.arange(600) % 10 // 4
    peer = LogisticRegression(alpha=sigma**-2, solver="newton-cg", tol=1e-10).fit(counts, labels)
    solution = solve(merge_identical_columns(counts), np.eye(3)[labels], sigma, 1e-7, intercept=True)
    np.testing.assert_allclose(solution.bias, peer.intercept_, atol=0.005)
    np.testing.assert_allclose(solution.weights[solution.groups].T, peer.coef_, atol=0.005)


def test_lbfgs_says_when_it_was_cut_short():
    counts, observed = problem()
    short, full = (lbfgs(counts, observed, 1.0, iterations) for iterations in (2, 200))
    assert (short.converged, len(short.history), full.converged) == (False, 2, True)
    assert full.history == sorted(full.history, reverse=True)


@given(st.lists(st.integers(0, 6), min_size=1, max_size=40))
def test_folds_train_on_every_class_and_hold_a_row_out_once(labels):
    labels = np.array(labels)
    held = []
    for rows in folds_of(csr_array(np.ones((len(labels), 1))), np.eye(7)[labels]):
        assert set(np.delete(labels, rows)) == set(labels)
        held += rows.tolist()
    assert sorted(held) == np.flatnonzero(np.bincount(labels)[labels] > 1).tolist()


def test_noise_gets_a_narrower_prior_than_signal():
    counts, noise = problem(rows=300)
    signal = (counts @ np.random.default_rng(0).normal(size=(25, 3))).argmax(axis=1)
    merged = merge_identical_columns(counts)
    narrow, wide = (choose_sigma(counts, merged, y, intercept=False) for y in (noise, np.eye(3)[signal]))
    assert narrow < wide / 4


def test_the_blend_recovers_the_weights_that_made_the_labels():
    random = np.random.default_rng(0)
    evidence = random.normal(size=(3, 5000, 3))
    labels = (1.5 * evidence[0] + 0.5 * evidence[1] + [0.5, 0, -0.5] + random.gumbel(size=(5000, 3))).argmax(
        1
    )
    trust, bias = fit_blend(evidence, np.eye(3)[labels])
    np.testing.assert_allclose([*trust, *bias], [1.5, 0.5, 0, 0.5, 0, -0.5], atol=0.1)


def test_the_blend_cannot_turn_the_counted_features_upside_down():
    observed = np.eye(2)[np.arange(200) % 2]
    trust, _ = fit_blend(-observed[None], observed)
    assert trust == pytest.approx([0.25])
