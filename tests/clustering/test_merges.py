"""The tree, the window and exchange, each against the kernel or the definition."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from countwise.clustering import BrownClustering, count_bigrams, hierarchy, updates
from countwise.clustering.exchange import TOLERANCE, exchange
from countwise.clustering.window import Window, merge_through_window
from countwise.kernels.merge_deltas import merge_deltas, pooling_gain

seeds = st.integers(0, 10**6)


def information(counts):
    f = counts / counts.sum()
    return sum(f[a, b] * np.log2(f[a, b] / (f[a].sum() * f[:, b].sum())) for a, b in np.argwhere(f))


def by_class(counts, labels, size=None):
    member = np.eye(size or len(counts), dtype=np.int64)[labels]
    return member.T @ counts @ member


def merged(labels, i, j):
    return np.where(labels == j, i, labels)


def random_counts(seed, size=8):
    """Sparse and lopsided, with a diagonal, and with no two merges tied."""
    random = np.random.default_rng(seed)
    counts = random.integers(1, 500, (size, size)) * (random.random((size, size)) < 0.6)
    return counts + np.roll(np.diag(random.integers(1, 500, size)), 1, axis=0)


def random_pairs(seed):
    random = np.random.default_rng(seed)
    return count_bigrams(map(str, random.zipf(1.3, 3000) % 12)).pairs


@given(st.integers(0, 2**40), st.floats(0, 1))
def test_the_ceiling_is_just_above_the_gain(x, power):
    y = int(x**power)
    exact = updates.gain(x, y)
    assert exact == pytest.approx(pooling_gain(x, y), abs=1e-13 * x)
    assert exact <= updates.gain_ceiling(x, y) == updates.gain_ceiling(y, x) <= exact + updates.SLACK * y


@given(seeds)
def test_a_words_losses_are_the_kernels_and_its_floors_lie_just_under_them(seed):
    counts, labels = random_counts(seed, 12), np.minimum(np.arange(12) % 6, 4)
    labels[seed % 12] = 5
    by_kernel = merge_deltas(by_class(counts, labels, 6))[5, :5] * counts.sum()
    table = updates.Table.of(by_class(counts, labels, 6))
    word = updates.context_of(updates.sides_of(sparse.csr_array(counts)), seed % 12, labels, 6)
    updates.shift(table, word, 5, -1)
    np.testing.assert_allclose([updates.loss(table, word, c) for c in range(5)], by_kernel)
    gaps = by_kernel - updates.loss_floors(table, word)[:5]
    assert 0 <= gaps.min() <= gaps.max() <= 2 * updates.SLACK * word.totals.sum()


@pytest.mark.parametrize("scale", [1, 10**7])  # counts inside and beyond 32 bits
@pytest.mark.parametrize("seed", range(3))
def test_bounds_stay_under_the_kernels_losses_and_hide_no_better_merge(seed, scale, monkeypatch):
    monkeypatch.setattr("countwise.clustering.window.LARGE_SHARE", 0.05)  # so that some are, and some not
    counts = random_counts(seed, 40) * scale
    window, labels = Window(counts), np.arange(40)
    for _ in range(38):
        live = np.ix_(*[np.unique(labels)[:-1]] * 2)
        losses = merge_deltas(by_class(counts, labels))[live]
        bounds = (window.bounds.marks - window.bounds.drift - window.bounds.drift[:, None])[
            live
        ] / counts.sum()
        floors = np.minimum.outer(window.bounds.floors, window.bounds.floors)[live] / counts.sum()
        assert (np.maximum(bounds, floors) <= losses + 1e-12).all()
        kept, emptied, lost = window.merge_best()
        assert lost == pytest.approx(losses.min())
        labels = merged(labels, kept, emptied)
        assert (window.table.cells[0] == by_class(counts, labels)).all()


def test_letters_are_clustered_by_the_kernel(monkeypatch):
    sizes = []
    monkeypatch.setattr(
        hierarchy, "merge_deltas", lambda table: sizes.append(len(table)) or merge_deltas(table)
    )
    BrownClustering(27).fit("the quick brown fox jumps over the lazy dog")
    assert sizes == list(range(28, 2, -1))


@pytest.mark.parametrize("few", [0, hierarchy.FEW_CLASSES])
@given(seeds)
def test_tree_is_the_greedy_one(monkeypatch, few, seed):
    monkeypatch.setattr(hierarchy, "FEW_CLASSES", few)
    counts = random_counts(seed, 6)
    labels = np.arange(6)
    for step, (first, second, lost, size) in enumerate(hierarchy.merge_to_one(np.pad(counts, (0, 1)))):
        options = combinations(np.unique(labels), 2)
        best = max(information(by_class(counts, merged(labels, *pair), 11)) for pair in options)
        assert counts[labels == first].sum() >= counts[labels == second].sum()
        labels[np.isin(labels, [first, second])] = 6 + step
        assert information(by_class(counts, labels, 11)) == pytest.approx(best, abs=1e-12)
        assert information(counts) - lost == pytest.approx(best, abs=1e-12)
        assert size == (labels == 6 + step).sum()


@pytest.mark.parametrize("seed", range(5))
def test_window_makes_the_best_merge_after_each_entry(seed):
    pairs, classes, words, pool = random_pairs(seed), 3, 10, 11
    counts = pairs.toarray()
    labels = np.where(np.arange(12) < classes, np.arange(12), pool)
    for word in range(classes, words):
        labels[word] = word
        options = [merged(labels, *pair) for pair in combinations(np.unique(labels)[:-1], 2)]
        labels = max(options, key=lambda option: information(by_class(counts, option)))
    found = merge_through_window(pairs, classes, words)
    assert ((found[:, None] == found) == (labels[:, None] == labels)).all()
    assert set(found[:words]) == {0, 1, 2}
    assert set(found[words:]) == {3}


@pytest.mark.parametrize("seed", range(4))
def test_exchange_moves_each_word_to_its_best_class(seed):
    pairs = random_pairs(seed)
    counts = pairs.toarray()
    labels = np.array([0, 1, 2, 0, 1, 2, 0, 1, 3, 3, 3, 3])
    expected = labels.copy()
    for word in range(11):
        options = [np.where(np.arange(12) == word, c, expected) for c in range(3)]
        expected = max(options, key=lambda option: information(by_class(counts, option)))
    bits = exchange(pairs, labels, classes=3, words=11, passes=1)
    assert labels.tolist() == expected.tolist()
    assert bits[-1] == pytest.approx(information(by_class(counts, expected)))


def test_exchange_goes_on_until_a_pass_gains_almost_nothing():
    pairs = count_bigrams(map(str, np.random.default_rng(0).integers(100, size=3000))).pairs
    bits = np.array(exchange(pairs, np.arange(100) % 5, classes=5, words=100, passes=30))
    *early, last = np.diff(bits) / bits[1:]
    assert len(early) > 2
    assert last <= TOLERANCE < min(early)


@given(seeds)
def test_rounding_error_never_empties_a_class(seed):
    counts = np.random.default_rng(seed).integers(10**5, 10**6, 4)
    labels = np.arange(4)
    exchange(sparse.csr_array(np.outer(counts, counts)), labels, classes=4, words=4, passes=1)
    assert labels.tolist() == [0, 1, 2, 3]


def test_exchange_goes_on_although_emptying_the_pool_costs_information():
    pairs = count_bigrams("abc" * 20).pairs
    before, emptied, *later = exchange(pairs, np.arange(3), classes=2, words=3, passes=5)
    assert emptied < before and later
