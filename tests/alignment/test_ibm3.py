"""Model 3 against the workbook's formula, evaluated for every alignment of tiny pairs."""

from collections import namedtuple
from itertools import product
from math import comb, factorial, prod

import numpy as np
import pytest

from countwise._support.symbols import Numbering
from countwise.alignment import IBM3, Corpus
from countwise.alignment.classic.batches import batches_of
from countwise.alignment.classic.hill_climbing import MAX_FERTILITY, Fertility, search
from countwise.alignment.classic.ibm2 import DISPLACEMENTS
from countwise.alignment.classic.ibm3 import distortion, fertility_m_step
from countwise.alignment.classic.pair_table import PairTable
from figures.ibm_parameters import distortion_table, fertility_distribution, insertion_probability

P1 = 0.15
Found = namedtuple("Found", "best posteriors counts log_likelihood")


def workbook(a, w, n):
    """P(f, a | e), with `w` (l + 1, m) and `n` (l, fertilities)."""
    m, (*phi, null) = len(a), np.bincount(a, minlength=len(w))
    if 2 * null > m:
        return 0
    inserted = comb(m - null, null) * P1**null * (1 - P1) ** (m - 2 * null)
    made = prod(n[i, k] * factorial(k) for i, k in enumerate(phi))
    return inserted * made * prod(w[i, j] for j, i in enumerate(a))


def is_neighbour(a, b):
    changed = np.flatnonzero(np.not_equal(a, b))
    return len(changed) < 2 or (len(changed) == 2 and all(np.take(a, changed) == np.take(b, changed[::-1])))


def link_posteriors(probabilities, shape):
    posteriors = np.zeros(shape)
    for a, probability in probabilities.items():
        posteriors[a, range(shape[1])] += probability
    return posteriors / sum(probabilities.values())


def table_for(length):
    return PairTable("forward", Numbering(map(str, range(length))), Numbering(["f"]))


def random_problem(seed, sharpness):
    """Three pairs in one batch with random parameters, and a random, perhaps impossible, start."""
    random = np.random.default_rng(seed)
    length = random.integers(1, 4)
    pairs = [([f"e{i}" for i in range(length)], ["f"] * random.integers(1, 6)) for _ in range(3)]
    (batch,) = batches_of(table_for(length), Corpus(pairs).block(0))
    w = random.random(batch.slots.shape) ** sharpness
    n = random.dirichlet(np.ones(MAX_FERTILITY + 1), length + 2)
    start = random.integers(length + 1, size=len(batch.target))
    counts = np.zeros(n.shape)
    posteriors, log_likelihood = search(batch, w.T.copy(), start, Fertility(n, P1), counts)
    found = Found(start, posteriors.T, counts, log_likelihood)
    cases = []
    for first, stop in zip(batch.starts, batch.starts[1:], strict=False):
        alignments = product(range(length + 1), repeat=stop - first)
        cases.append((slice(first, stop), {a: workbook(a, w[:, first:stop], n) for a in alignments}))
    return batch, w, n, found, cases


@pytest.mark.parametrize("seed", range(25))
def test_the_summit_and_its_neighbourhood_match_enumeration(seed):
    batch, w, _, found, cases = random_problem(seed, sharpness=2)
    fertility_counts = np.zeros((batch.length, MAX_FERTILITY + 1))
    inserted = log_likelihood = 0
    for columns, everything in cases:
        best = tuple(found.best[columns])
        near = {a: probability for a, probability in everything.items() if is_neighbour(a, best)}
        total = sum(near.values())
        assert everything[best] == pytest.approx(max(near.values()), abs=0)
        log_likelihood += np.log(total)
        assert found.posteriors[:, columns] == pytest.approx(link_posteriors(near, w[:, columns].shape))
        for a, probability in near.items():
            *phi, null = np.bincount(a, minlength=batch.length + 1)
            fertility_counts[range(batch.length), phi] += probability / total
            inserted += null * probability / total
    assert found.log_likelihood == pytest.approx(log_likelihood)
    assert found.counts[: batch.length] == pytest.approx(fertility_counts)
    tokens = len(batch.target)
    learned = fertility_m_step(found.counts, tokens, None)
    assert learned["p1"] == pytest.approx((inserted + 1) / (tokens - inserted + 2))


def test_with_peaked_parameters_the_neighbourhood_stands_for_all_alignments():
    errors, summits = [], []
    for seed in range(30):
        _, w, _, found, cases = random_problem(seed, sharpness=12)
        for columns, everything in cases:
            exact = link_posteriors(everything, w[:, columns].shape)
            errors.append(np.abs(found.posteriors[:, columns] - exact).mean())
            summits.append(tuple(found.best[columns]) == max(everything, key=everything.get))
    assert np.mean(summits) > 0.9
    assert np.mean(errors) < 0.03


def test_distortion_is_a_distribution_over_target_positions():
    batch, *_ = random_problem(1, sharpness=1)
    d = np.random.default_rng(0).random(len(DISPLACEMENTS))
    assert batch.sum_pairs(distortion(d, batch)) == pytest.approx(1)


def test_a_trained_model_finds_the_best_alignment_under_its_public_parameters():
    pairs = [("a b c", "x y z"), ("a b", "x y"), ("b c", "y w z"), ("c a", "x z w")]
    model = IBM3("forward", p1=P1).fit(pairs)
    for (source, target), links in zip(Corpus(pairs), model.align(pairs), strict=True):
        columns = [model.target_words.index(word) for word in target]
        w = np.array([model.translation_distribution(word)[columns] for word in [*source, None]])
        w[:-1] *= distortion_table(model, len(source), len(target))
        n = np.array([fertility_distribution(model, word) for word in source])
        everything = {a: workbook(a, w, n) for a in product(range(len(w)), repeat=len(target))}
        best = max(everything, key=everything.get)
        near = {a: probability for a, probability in everything.items() if is_neighbour(a, best)}
        assert links == sorted((i, j) for j, i in enumerate(best) if i < len(source))
        assert model.posteriors(source, target) == pytest.approx(link_posteriors(near, w.shape)[:-1])


def test_a_pass_rescales_each_bucket_by_its_observed_over_its_expected_links():
    pairs = [("a b c", "x y z"), ("a b", "x y w w"), ("b c", "y w z"), ("c a b", "x z")]
    before, after = (IBM3("forward", k).fit(pairs) for k in (1, 2))
    observed, expected = np.zeros((2, len(DISPLACEMENTS)))
    for pair in pairs:
        gamma = before.posteriors(*pair)
        (length, m), placing = gamma.shape, distortion_table(before, *gamma.shape)
        for i, j in np.ndindex(length, m):
            bucket = list(DISPLACEMENTS).index(i - int((j + 0.5) * length / m))
            observed[bucket] += gamma[i, j]
            expected[bucket] += gamma[i].sum() * placing[i, j]
    d = before.tables[0].parameters["distortion"] * (observed + 1) / (expected + 1)
    assert after.tables[0].parameters["distortion"] == pytest.approx(d / d.sum(), rel=1e-3)


def test_a_rare_words_fertilities_lean_on_those_of_all_words():
    counts = np.zeros((3, MAX_FERTILITY + 1))
    counts[0, 2] = 1e6
    counts[1, 0] = 10
    common, rare, unseen = fertility_m_step(counts, 2_000_000, P1)["n"]
    assert [common[2], rare[0], rare[2], unseen[2]] == pytest.approx([1, 0.5, 0.5, 1], abs=1e-4)


def test_model_3_starts_from_model_2s_alignments_and_buckets():
    corpus = Corpus([("a b c", "x y z"), ("a b", "x x y"), ("b c", "y z"), ("c", "z")])
    model = IBM3("forward", iterations=0).fit(corpus)
    counts = np.zeros((5, MAX_FERTILITY + 1))
    for (source, _), links in zip(corpus, model.align(corpus), strict=True):
        for position, word in enumerate(source):
            counts["abc".index(word), sum(i == position for i, _ in links)] += 1
    (table,) = model.tables
    model._take_over(table, batches_of(table, corpus.block(0)))
    assert table.parameters["n"] == pytest.approx(fertility_m_step(counts, 9, P1)["n"])
    assert table.parameters["distortion"] == pytest.approx(table.parameters["d"])


def test_fertility_and_insertion_are_learned():
    random = np.random.default_rng(0)
    makes = {"not": ["ne", "pas"], "do": []} | {f"e{k}": [f"f{k}"] for k in range(20)}
    pairs = []
    for _ in range(600):
        source = list(random.choice(list(makes), 5, replace=False))
        made = [f for e in source for f in makes[e]]
        pairs.append((source, [word for f in made for word in [f, "de"][: 1 + (random.random() < 0.1)]]))
    model = IBM3("forward", iterations=5, p1=None).fit(pairs)
    assert [fertility_distribution(model, word).argmax() for word in ("do", "e1", "not")] == [0, 1, 2]
    assert fertility_distribution(model, "unknown").sum() == pytest.approx(1)
    assert insertion_probability(model) == pytest.approx(0.1, abs=0.03)


def test_p1_comes_before_the_dictionary_and_the_threads():
    model = IBM3("forward", 3, None, 0.002, P1, {"a": "x"}, 1)
    assert (model.p1, model.dictionary, model.threads) == (P1, [("a", "x", 1.0)], 1)


def test_a_pair_that_no_fertilities_allow_is_still_aligned():
    pairs = [("a", "x " * 50), ("a b", "x y")]
    model = IBM3("forward").fit(pairs)
    assert MAX_FERTILITY <= len(model.align(pairs)[0]) <= 25
    assert np.isfinite([entry["log_likelihood"] for entry in model.training_log]).all()
