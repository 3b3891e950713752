import pytest


def test_one_start_usually_misses_and_twenty_usually_find_the_best(stored):
    search = stored.table("3.2")
    assert search["Finds the best"][1] < 50 and search["Finds the best"][20] > 85
    assert search["Share of the best gain"][20] > 99.5 and not search["Times above the best"].any()


def test_the_root_asks_whether_the_latest_letter_can_end_a_word(stored):
    root = stored.table("3.3")
    assert root["Δ"].idxmax() == "x₃" and root.y["x₃"] == "␣"
    assert root["q(y), Ā"]["x₃"] > 5 * root["q(y), A"]["x₃"]


def test_validation_perplexity_falls_with_the_threshold_and_is_least_with_no_check(stored):
    pp = stored.table("3.4").Perplexity
    assert (pp.diff().dropna() < 0.02).all() and pp.idxmin() == "no check"


def test_the_check_of_the_own_index_confirms_nothing(stored):
    checks = stored.table("3.5")
    real, shuffled = checks.loc["Own Gini index"], checks.loc["Own Gini index, shuffled"]
    assert shuffled.Leaves > 0.98 * real.Leaves
    assert shuffled["PP, fitted"] == pytest.approx(real["PP, fitted"], rel=0.01)
    assert 0.4 < real["Harmful splits"] / real.Leaves < 0.5


def test_cross_entropy_is_a_real_test_and_gives_a_worse_model(stored):
    checks = stored.table("3.5")
    assert checks.Leaves["Cross-entropy, shuffled"] == 1
    assert checks["Harmful splits"].idxmax() == "No check"
    for pp in (checks["PP, simple"], checks["PP, fitted"]):
        assert pp["Cross-entropy"] > 1.15 * pp["Own Gini index"] and pp.idxmin() == "No check"


def test_the_gini_tree_is_better_and_far_larger_than_the_bit_tree(stored):
    tree = stored.table("3.5").loc["Own Gini index"]
    assert tree["PP, fitted"] == pytest.approx(5.5, abs=0.12)
    assert tree.Leaves > 10 * stored.table("2.6").Leaves["Own entropy"]
    assert tree["PP, simple"] < stored.table("2.5").Perplexity["Bit tree, simple smoothing"]


def test_unassigned_histories_are_rare_and_fit_the_larger_set_better(stored):
    lost = stored.table("3.6")
    assert (lost.Unassigned / lost.Histories).between(0.005, 0.02).all()
    assert (lost["Side taken"] > lost["Other side"]).all()
