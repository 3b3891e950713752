"""What chapter 10 says of its tables."""

import pytest

from countwise import datasets
from countwise.alignment import IBM3
from figures.ibm_parameters import fertility_distribution


def test_the_story_multiplies_out_as_the_prose_says(stored):
    assert stored.table("10.2").Product.prod() == pytest.approx(4.1e-6, rel=0.02)


def test_the_climb_nearly_always_finds_the_best_alignment(stored):
    ((pairs, found, error),) = stored.table("10.3").itertuples()
    assert found > 0.98 * pairs and error < 0.01


@pytest.mark.real_data
def test_the_fertilities_reflect_french_grammar():
    model = IBM3("forward").fit(datasets.hansards(10_000))
    assert [fertility_distribution(model, word).argmax() for word in ("government", "not")] == [1, 2]
    assert min(fertility_distribution(model, word)[0] for word in ("do", "will")) > 0.3


def test_model_3_gains_about_a_point_by_its_recall(stored):
    model2, model3 = (row for _, row in stored.table("10.4").iterrows())
    assert model3.Change == pytest.approx(-1, abs=0.5) and model3.to < 0
    assert model3.Recall > model2.Recall + 5 and model3.Precision < model2.Precision


def test_competition_and_the_cut_off_help_and_scoring_again_does_not(stored):
    _, competing, again, cut_off, method_a = (row for _, row in stored.table("10.6").iterrows())
    assert competing.Change == pytest.approx(-5, abs=0.5) and competing.to < -3
    assert again.Change >= 0 and abs(method_a.Change) < 0.3
    assert cut_off.Precision - again.Precision == pytest.approx(10, abs=2.5)


def test_a_better_model_is_worth_more_than_a_larger_corpus(stored):
    curves = stored.table("10.7").iloc[:, :4]
    gains = -curves.diff(axis=1)
    assert not (gains <= 0).any(axis=None) and not (gains.iloc[:, 3] >= gains.iloc[:, 1]).any()
    assert curves.loc["Joint HMM"].iloc[0] < curves.drop("Joint HMM").min(axis=None)
