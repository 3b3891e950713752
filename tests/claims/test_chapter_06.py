"""What chapter 6 says of its tables."""

import pytest

from countwise import datasets
from countwise.alignment import IBM2, read_gold, score


def test_pmi_is_drawn_to_rare_words(stored):
    surface = stored.table("6.3")
    assert surface["Links to rare words"]["PMI"] > 50
    assert surface.AER["PMI"] / surface.AER["G²"] == pytest.approx(2, abs=0.2)
    strongest = stored.table("6.2")
    assert all(pair.endswith("(1)") for pair in strongest.index)
    assert any(pair.startswith("speaker – monsieur") for pair in strongest["G²"])


def test_smoothing_helps_everywhere_and_a_null_of_a_tenth_further(stored):
    grid = stored.table("6.6")
    assert (grid.iloc[1:] < grid.iloc[0]).all(axis=None)
    assert set(grid.idxmin(axis=1)) == {"p₀ = 0.1"}


def test_model_1_beats_g2_only_when_smoothing_takes_links_from_rare_words(stored):
    models = stored.table("6.7")
    assert models.AER["Model 1"] < models.AER["G²"] < models.AER["Model 1, unsmoothed"]
    rare = models["Links to rare words"]
    assert rare["Model 1, unsmoothed"] > max(2 * rare["G²"], 1.5 * rare["Model 1"])
    assert rare["Model 1"] < (rare["G²"] + rare["Model 1, unsmoothed"]) / 2


def test_mini_test_needs_a_large_null(stored):
    errors = stored.table("6.10")
    assert errors["p₀ = 0.35"]["Model 2"] == 0 and (errors["p₀ = 0.1"] > 0).all()


@pytest.mark.real_data
def test_more_passes_of_model_2_overfit_a_small_corpus():
    pairs = datasets.hansards(0)
    gold = read_gold(datasets.path("hansards/test/test.wa.nonullalign"))
    short, long = (IBM2("forward", passes).fit(pairs) for passes in (2, 5))
    assert long.training_log[-1]["log_likelihood"] > short.training_log[-1]["log_likelihood"]
    assert score(gold, long.align(pairs)).aer > score(gold, short.align(pairs)).aer + 0.02


def test_which_steps_are_gains(stored):
    results = stored.table("6.11")
    assert results["from"]["PMI"] < 0 < results["to"]["PMI"]
    assert results["from"]["Model 1, unsmoothed"] > 0
    assert (results["to"].drop(["Diagonal", "PMI", "Model 1, unsmoothed"]) < 0).all()


def test_a_third_of_model_2s_gain_can_be_had_by_tuning_model_1(stored):
    default, tuned, model2 = stored.table("6.11")["Untouched"][-3:]
    assert default - model2 == pytest.approx(9, abs=0.5)
    assert (default - tuned) / (default - model2) == pytest.approx(1 / 3, abs=0.07)
    assert 5.4 < tuned - model2 < 6


def test_the_gap_to_giza_is_explained(stored):
    giza, program, once, ours = stored.table("6.12").to_numpy()
    assert program == pytest.approx(giza, abs=0.11)
    assert giza - ours == pytest.approx([10, 10], abs=1)
    assert (once - ours) / (giza - ours) == pytest.approx([0.5, 0.5], abs=0.1)


def test_grow_diag_is_best_and_the_intersection_nearly_as_good(stored):
    both = stored.table("6.13")
    assert set(both.filter(like="tuning").idxmin()) == {"grow-diag"}
    test = both.filter(like="test").T
    assert (test["intersect"] - test["grow-diag"] < 1).all()
    assert test["grow-diag"].iloc[0] - test["grow-diag"].iloc[1] == pytest.approx(2, abs=0.5)
