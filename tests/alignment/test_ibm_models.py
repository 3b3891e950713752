"""Models 1 and 2 against sums over every alignment, and on the handout's miniTest."""

from collections import defaultdict
from itertools import product
from math import log, prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise import datasets
from countwise.alignment import IBM1, IBM2, IBM3, Corpus, read_gold, score
from countwise.alignment.classic.ibm2 import DISPLACEMENTS, buckets
from countwise.errors import InputError
from figures.ibm_parameters import alignment_prior, displacement_weights

MINI = [("A B C", "X Y Z"), ("A B", "X Y"), ("B C", "Y W Z"), ("D F", "U V W")]
MINI_GOLD = [[(0, 0), (1, 1), (2, 2)], [(0, 0), (1, 1)], [(0, 0), (1, 2)], [(0, 0), (1, 1)]]


def sentences(letters):
    return st.lists(st.sampled_from(letters), min_size=1, max_size=4)


corpora = st.lists(st.tuples(sentences("abcd"), sentences("wxyz")), min_size=1, max_size=5)


def once(pairs):
    return [pair for k, pair in enumerate(pairs) if pair not in pairs[:k]]


def table_of(model):
    return {
        (e, f): t
        for e in [*model.source_words, None]
        for f, t in zip(model.target_words, model.translation_distribution(e), strict=True)
    }


def enumerated_e_step(model, pairs):
    """Expected counts, link posteriors and the log-likelihood, one alignment at a time."""
    t, counts, posteriors, log_likelihood = table_of(model), defaultdict(float), [], 0
    for source, target in pairs:
        words, prior = [*source, None], alignment_prior(model, len(source), len(target))
        joint = {
            a: prod(prior[i, j] * t[words[i], target[j]] for j, i in enumerate(a))
            for a in product(range(len(words)), repeat=len(target))
        }
        total = sum(joint.values())
        posteriors.append(np.zeros(prior.shape))
        for a, probability in joint.items():
            for j, i in enumerate(a):
                counts[words[i], target[j]] += probability / total
                posteriors[-1][i, j] += probability / total
        log_likelihood += log(total)
    return counts, posteriors, log_likelihood


@pytest.mark.parametrize("kind", [IBM1, IBM2])
@given(pairs=corpora, null=st.sampled_from([None, 0.2]), n=st.sampled_from([0, 0.1]))
def test_a_pass_equals_em_over_all_alignments(kind, pairs, null, n):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("countwise.alignment.classic.ibm1.NEGLIGIBLE_COUNT", 0)
        before, after = (kind("forward", k, null, n).fit(pairs) for k in (1, 2))
    counts, posteriors, log_likelihood = enumerated_e_step(before, once(pairs) if n else pairs)
    assert after.training_log[-1]["log_likelihood"] == pytest.approx(log_likelihood, abs=1e-9)
    for pair, expected in zip(once(pairs) if n else pairs, posteriors, strict=True):
        assert before.posteriors(*pair) == pytest.approx(expected[:-1], abs=1e-6)
    for (e, f), t in table_of(after).items():
        total = sum(counts[e, other] + n for other in after.target_words)
        assert t == pytest.approx((counts[e, f] + n) / total, abs=1e-9)


def test_a_tie_goes_to_the_diagonal_and_never_to_null():
    pairs = [("a a a", "x x x x x x")]
    assert IBM1("forward", iterations=0).fit(pairs).align(pairs)[0] == [(j // 2, j) for j in range(6)]


def test_repeated_target_words_count_each_time():
    model = IBM1("forward", iterations=1, smoothing=0).fit([("a", "X X Y")])
    assert model.translation_distribution("a") == pytest.approx([2 / 3, 1 / 3])


def test_the_textbook_model_counts_every_copy_of_a_pair():
    model = IBM1("forward", iterations=1, smoothing=0).fit([("a", "x"), ("a", "x"), ("a", "y")])
    assert model.translation_distribution("a") == pytest.approx([2 / 3, 1 / 3])


@given(corpora)
def test_likelihood_never_falls_and_distributions_are_proper(pairs):
    model = IBM2("forward", iterations=6, smoothing=0).fit(pairs)
    for name in ("ibm1", "ibm2"):
        curve = [entry["log_likelihood"] for entry in model.training_log if entry["model"] == name]
        assert np.diff(curve).min() > -1e-9
    for word in [*model.source_words, None, "unknown"]:
        assert model.translation_distribution(word).sum() == pytest.approx(1)
    assert alignment_prior(model, 40, 7).sum(axis=0) == pytest.approx(1)


def test_model_1_sends_w_to_null_and_cannot_tell_d_from_f():
    model = IBM1("forward").fit(MINI)
    assert list(model.align(MINI))[:3] == MINI_GOLD[:3]
    assert 2 not in [j for _, j in model.align(MINI)[3]]
    d, f = model.posteriors(*MINI[3])
    assert d == pytest.approx(f)


@pytest.mark.parametrize("kind", [IBM2, IBM3])
def test_later_models_get_mini_test_right(kind):
    model = kind("forward").fit(MINI)
    assert list(model.align(MINI)) == MINI_GOLD
    d, f = model.posteriors(*MINI[3])
    assert d[0] > 2 * f[0] and f[1] > 2 * d[1]


def test_model_2_learns_where_the_links_lie():
    random = np.random.default_rng(0)
    sources = [random.choice(30, 8, replace=False) for _ in range(300)]
    pairs = [([f"e{w}" for w in words], [f"f{w}" for w in np.roll(words, -2)]) for words in sources]
    weights = displacement_weights(IBM2("forward", iterations=5).fit(pairs))
    assert set(DISPLACEMENTS[np.argsort(weights)[-2:]]) == {2, -6}


def test_a_pass_rescales_each_bucket_by_its_observed_over_its_expected_links():
    pairs = [(source.lower().split(), target.lower().split()) for source, target in MINI]
    before, after = (IBM2("forward", k).fit(pairs) for k in (1, 2))
    observed, expected = np.zeros((2, len(DISPLACEMENTS)))
    for source, target in pairs:
        gamma, prior = before.posteriors(source, target), alignment_prior(before, len(source), len(target))
        for i, j in np.ndindex(gamma.shape):
            bucket = list(DISPLACEMENTS).index(i - int((j + 0.5) * len(source) / len(target)))
            observed[bucket] += gamma[i, j]
            expected[bucket] += gamma[:, j].sum() * prior[i, j] / prior[:-1, j].sum()
    d = displacement_weights(before) * (observed + 1) / (expected + 1)
    assert displacement_weights(after) == pytest.approx(d / d.sum(), rel=1e-3)


def test_buckets_widen_with_distance():
    assert list(DISPLACEMENTS[buckets(30)[[0, 1, 5, 6, 7, 8, 29], 0]]) == [0, 1, 5, 6, 6, 8, 24]
    assert (DISPLACEMENTS[buckets(30)] == -DISPLACEMENTS[buckets(30).T]).all()


@pytest.mark.parametrize("kind", [IBM1, IBM2, IBM3])
@pytest.mark.parametrize("direction", ["forward", "reverse"])
def test_a_dictionary_settles_what_the_text_leaves_open(kind, direction):
    pairs = [*MINI[:3], ("D F", "U V")]
    dictionary = {"d": "V", "F": "u", "absent": "X"}
    assert kind(direction).fit(pairs).align(pairs)[3] == [(0, 0), (1, 1)]
    assert kind(direction, dictionary=dictionary).fit(pairs).align(pairs)[3] == [(0, 1), (1, 0)]


@pytest.mark.parametrize(
    ("entries", "counts"),
    [
        ([("a", "x")], [2, 0]),
        ([("a", "x", 0.6), ("a", "y", 0.1)], [1.2, 0.2]),
        ([("a", "x"), ("a", "y")], [1, 1]),
        ([("a", "x")] * 50, [2, 0]),
        ([("a", "x"), ("b", "x")], [1, 0]),
    ],
)
def test_entries_count_by_their_probability_and_a_words_for_two_links_at_most(entries, counts):
    pairs = [("a b", "x y")]
    plain, primed = (IBM1("forward", 1, dictionary=given).fit(pairs) for given in ((), entries))
    before, after = (model.lexicon().set_index(["source", "target"])["count"] for model in (plain, primed))
    assert list((after - before)["a"][["x", "y"]]) == pytest.approx(counts)


@pytest.mark.parametrize("kind", [IBM1, IBM2, IBM3])
def test_a_dictionary_that_does_not_fit_the_text_is_reported(kind):
    with pytest.warns(UserWarning, match="dictionary") as caught:
        kind(dictionary={"house": "maison"}).fit(MINI)
    assert len(caught) == 1
    with pytest.raises(InputError, match="swap"):
        kind(dictionary={"x": "a"}).fit(MINI)


@pytest.mark.parametrize(
    "settings",
    [
        {"direction": "both"},
        {"iterations": -1},
        {"null_probability": 1},
        {"smoothing": float("nan")},
        {"dictionary": ["ab"]},
        {"p1": 0},
    ],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError):
        IBM3(**settings)


@pytest.mark.real_data
@pytest.mark.parametrize(("kind", "giza"), [(IBM1, 0.392), (IBM2, 0.302), (IBM3, 0.304)])
def test_more_accurate_than_giza_at_10k(kind, giza):
    pairs, gold = datasets.hansards(10_000), read_gold(datasets.path("hansards/test/test.wa.nonullalign"))
    assert score(gold, kind("forward").fit(Corpus(pairs)).align(pairs[: len(gold)])).aer < giza
