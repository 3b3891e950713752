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


def test_model_3_gains_a_little_in_recall_and_not_by_training_longer(stored):
    models = stored.table("10.4")
    for name in ("Model 3", "Model 3, grow-diag"):
        assert -2.5 < models.Change[name] < -0.5 and models.to[name] < 0
    assert models.Recall["Model 3"] > models.Recall["Model 2"]
    assert models.Precision["Model 3"] < models.Precision["Model 2"]
    assert models.to["Model 2, as many passes"] > 0


def test_learning_p1_trades_recall_for_precision(stored):
    models = stored.table("10.4")
    change = models.loc["Model 3, p₁ learned"] - models.loc["Model 3"]
    assert change.Recall < 0 < change.Precision and abs(change.AER) < 0.7
    change = models.loc["Model 3, p₁ learned, grow-diag"] - models.loc["Model 3, grow-diag"]
    assert change["Tuning AER"] > 0 and abs(change.Change) < 0.5


def test_competition_and_the_cut_off_help_and_scoring_again_does_not(stored):
    linking = stored.table("10.7")
    assert linking.to["G², competing"] < -3
    for method in "AB":
        assert linking.AER[f"{method}, never"] >= linking.AER["G², competing"]
        gain = linking.Precision[f"{method}, cut-off"] - linking.Precision[f"{method}, never"]
        assert gain == pytest.approx(10, abs=2.5)


def test_b_beats_a_only_where_null_harms_a(stored):
    linking = stored.table("10.7")
    for name in ("B, never", "B, cut-off"):
        assert linking["from"][name] <= 0 <= linking.to[name]
    assert linking.to["B, null"] < 0
    assert linking.Recall["A, null"] < linking.Recall["A, never"] - 20
    assert abs(linking.AER["B, null"] - linking.AER["B, never"]) < 1.5


def test_competition_takes_ministre_from_prime(stored):
    lexicon = stored.table("10.8").reset_index().astype(str)
    assert lexicon["G²"].str.contains("ministre").any()
    assert not lexicon["Competitive linking"].str.contains("ministre").any()


def test_a_better_model_is_worth_more_than_a_larger_corpus(stored):
    curves = stored.table("10.9").iloc[:, :4]
    classic = curves.drop("Linked HMM")
    assert not (curves.diff(axis=1) >= 0).any(axis=None)
    gains = classic.max(axis=1) - classic.min(axis=1)
    assert (gains.idxmax(), gains.idxmin()) == ("PMI", "G²")
    assert curves.loc["Model 2"].iloc[0] < curves.loc["G²"].iloc[-1] + 0.5
    assert curves.loc["Linked HMM"].iloc[0] < classic.min(axis=None)
