"""PMI, Dice, G2 and competitive linking against direct counting."""

from collections import Counter
from math import log
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, chi2_contingency

from countwise.alignment import PMI, CompetitiveLinking, load_aligner
from countwise.alignment.classic.competitive import compete, fit_mixture, log_ratio
from countwise.alignment.classic.pmi import g2
from countwise.errors import InputError

sentences = st.lists(st.sampled_from("abcde"), min_size=1, max_size=6)
FORMULAS = {
    "pmi": lambda both, e, f, n: log((both / n) / (e / n * f / n)),
    "dice": lambda both, e, f, n: 2 * both / (e + f),
}


@pytest.mark.parametrize("statistic", FORMULAS)
@given(pairs=st.lists(st.tuples(sentences, sentences), min_size=1, max_size=8, unique_by=str))
def test_each_word_picks_the_greatest_statistic(statistic, pairs):
    def direct(e, f):
        has_e, has_f = (np.array([word in pair[side] for pair in pairs]) for side, word in enumerate((e, f)))
        return FORMULAS[statistic]((has_e & has_f).sum(), has_e.sum(), has_f.sum(), len(pairs))

    model = PMI("forward", statistic).fit(pairs)
    for e, f, value, _ in model.lexicon().itertuples(index=False):
        assert value == pytest.approx(direct(e, f))
    for (source, target), links in zip(pairs, model.align(pairs), strict=True):
        assert sorted(j for _, j in links) == list(range(len(target)))
        for i, j in links:
            assert direct(source[i], target[j]) == pytest.approx(max(direct(e, target[j]) for e in source))


@pytest.mark.parametrize(("both", "sign"), [(9, 1), (1, -1)])
def test_g2_is_the_signed_likelihood_ratio(both, sign):
    table = [[both, 10 - both], [20 - both, 20 + both]]
    expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    assert g2(np.array([both]), np.array([10]), np.array([20]), 50) == pytest.approx(sign * expected)


@pytest.mark.parametrize("seed", range(20))
def test_competition_equals_going_down_the_sorted_scores(seed):
    random = np.random.default_rng(seed)
    rows, starts = random.integers(1, 7), np.cumsum([0, *random.integers(1, 7, size=3)])
    scores = np.where(
        random.random((rows, starts[-1])) < 0.3, -np.inf, random.normal(size=(rows, starts[-1]))
    )
    expected = np.full(starts[-1], rows)
    for first, stop in zip(starts, starts[1:], strict=False):
        cells = sorted((-scores[i, j], i, j) for i in range(rows) for j in range(first, stop))
        for cost, i, j in cells:
            if cost < np.inf and expected[j] == rows and i not in expected[first:stop]:
                expected[j] = i
    assert list(compete(scores, starts)) == list(expected)


def test_the_noise_model_recovers_planted_rates():
    random = np.random.default_rng(0)
    chances = random.integers(1, 30, 20_000)
    links = random.binomial(chances, np.where(random.random(20_000) < 0.1, 0.7, 0.02))
    assert fit_mixture(links, chances) == pytest.approx((0.7, 0.02, 0.1), rel=0.08)
    assert log_ratio(3, 5, 0.7, 0.02) == pytest.approx(binom.logpmf(3, 5, 0.7) - binom.logpmf(3, 5, 0.02))


def varied(pairs):
    """Each pair with two words of its own, so that none repeats another."""
    return [(f"{source} e{k}", f"{target} f{k}") for k, (source, target) in enumerate(pairs)]


def test_words_that_avoid_each_other_are_not_linked_even_if_both_are_free():
    pairs = [*varied([("a", "x"), ("b", "y")] * 5), ("a", "y")]
    assert list(CompetitiveLinking(iterations=0).fit(pairs).align([("a", "x"), ("a", "y")])) == [[(0, 0)], []]


def test_competition_removes_an_indirect_association():
    pairs = [("prime minister", "premier ministre")] * 9 + [("minister", "ministre"), ("a", "un")] * 5
    pairs = varied(pairs)
    assert "ministre" in set(PMI("forward", "dice").fit(pairs).lexicon().query("source == 'prime'")["target"])
    for method in "AB":
        model = CompetitiveLinking(method=method).fit(pairs)
        assert list(model.lexicon().query("source == 'prime'")["target"]) == ["premier"]
        assert model.align([("minister prime", "premier ministre")])[0] == [(0, 1), (1, 0)]


@pytest.mark.parametrize("method", "AB")
def test_the_cut_off_drops_a_pair_that_wins_only_by_default(method):
    pairs = varied([("x", "y"), ("u v", "s t")] * 40 + [("u", "s"), ("v", "t")]) + [("u", "t")]
    assert CompetitiveLinking(method=method, decline="never").fit(pairs).align([("u", "t")])[0] == [(0, 0)]
    assert CompetitiveLinking(method=method).fit(pairs).align([("u", "t")])[0] == []


@pytest.mark.parametrize("method", "AB")
def test_under_melameds_rule_null_is_counted_and_scored_like_a_word(method):
    random = np.random.default_rng(0)
    pairs = []
    for k in range(150):
        words = random.choice(12, 5)
        kept = [[f"{side}{w}" for w in words if random.random() < 0.15 + w / 14] for side in "ef"]
        pairs.append(([*kept[0], f"only{k}"], [*kept[1], f"seul{k}"]))
    links, chances = Counter(), Counter()
    for (source, target), found in zip(pairs, CompetitiveLinking(0).fit(pairs).align(pairs), strict=True):
        chances.update({(e, f): min(source.count(e), target.count(f)) for e in source for f in target})
        for counter in links, chances:
            counter.update([(e, None) for e in source] + [(None, f) for f in target])
        for i, j in found:
            links.update({(source[i], target[j]): 1, (source[i], None): -1, (None, target[j]): -1})
    k, n = np.array([(links[pair], count) for pair, count in chances.items()]).T
    with np.errstate(divide="ignore"):
        values = np.log(k / k.sum()) if method == "A" else log_ratio(k, n, *fit_mixture(k, n)[:2])
    scores = dict(zip(chances, values, strict=True))
    won = {(e, f): scores[e, f] for e, f in +links if e and f}
    expected = {(e, f): s for (e, f), s in won.items() if s >= max(scores[e, None], scores[None, f])}
    lexicon = CompetitiveLinking(1, method, decline="null").fit(pairs).lexicon()
    assert {(e, f): s for e, f, s, _ in lexicon.itertuples(index=False)} == pytest.approx(expected)
    assert 0 < len(expected) < len(won)


def test_the_rule_for_declining_is_checked_and_known_for_version_1():
    with pytest.raises(InputError, match="decline"):
        CompetitiveLinking(decline="always")
    assert load_aligner(Path(__file__).parents[1] / "saved_models/competitive.model").decline == "cut-off"
