import pytest


def test_the_kernel_agrees_with_brute_force_and_with_the_working(stored):
    root = stored.table("2.3")
    assert root["Δ, kernel"].equals(root["Δ, brute force"])
    assert root["Δ, kernel"]["Toy, b₃,₁"] == pytest.approx(3.245 / 8, abs=1e-4)


def test_the_latest_letter_wins_on_text_a_and_the_oldest_on_the_toy(stored):
    gains = stored.table("2.3")["Δ, kernel"]
    assert gains.filter(like="Toy").idxmax() == "Toy, b₁,₁"
    assert gains["Text A, b₃,₁"] > 5 * gains["Text A, b₂,₁"] > 5 * gains["Text A, b₁,₁"]


def test_the_oldest_letter_is_asked_about_early_at_one_node(stored):
    where = stored.table("2.4")
    assert where["Asked before x₃ is known"]["x₁"] == 1
    assert where["Total Δ"]["x₃"] > where["Total Δ"].sum() / 2


def test_the_tree_halves_the_unigram_s_perplexity_and_loses_to_the_4_gram(stored):
    pp = stored.table("2.5").Perplexity
    assert pp["Bit tree, fitted smoothing"] == pytest.approx(8.5, abs=0.1)
    assert pp["Bit tree, fitted smoothing"] == pytest.approx(pp["No history"] / 2, rel=0.03)
    assert pp["Bit tree, fitted smoothing"] > 1.5 * pp["Kneser-Ney 4-gram"]


def test_fitted_smoothing_matters_only_in_the_unchecked_tree(stored):
    pp = stored.table("2.5").Perplexity
    assert 0.99 < pp["Bit tree, fitted smoothing"] / pp["Bit tree, simple smoothing"] < 1
    assert pp["Unchecked tree, fitted smoothing"] < 0.95 * pp["Unchecked tree, simple smoothing"]
    assert pp["Unchecked tree, simple smoothing"] < 0.8 * pp["Bit tree, simple smoothing"]


def test_both_readings_pass_the_control_and_cross_entropy_is_stricter(stored):
    readings = stored.table("2.6")
    assert (readings["Leaves, shuffled"] == 1).all()
    assert readings.Leaves["Cross-entropy"] < readings.Leaves["Own entropy"]
