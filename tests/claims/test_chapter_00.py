import pytest


def test_size_matters_most_and_only_the_forest_beats_kneser_ney(stored):
    specified, tuned, gini, entropy, ngram, long_ngram, long_forest = stored.table("0.1")["Perplexity"]
    assert specified - tuned > 3 * (tuned - entropy) and tuned > gini > entropy > ngram
    assert 0.95 < long_forest / long_ngram < 0.99


def test_each_aligners_step(stored):
    aer = stored.table("0.2")["Last 347"]
    assert aer["Model 1, unsmoothed"] > aer["Log-likelihood ratio G²"] > aer["Model 1, smoothed"]
    assert aer["Model 1, smoothed"] > aer["Model 2"]
    assert aer["Joint HMM"] / aer["Model 2"] == pytest.approx(1 / 3, abs=0.07)
    assert aer["Linked HMM"] / aer["Model 2"] < 1 / 5


def test_who_is_behind_us_and_who_is_ahead(stored):
    aer = stored.table("0.3")["AER"]
    assert aer["Joint HMM"] < aer["fast_align"] / 2 and abs(aer["Joint HMM"] - aer["eflomal"]) < 1.5
    assert abs(aer["Joint HMM"] - aer["MGIZA"]) < 0.7
    assert aer[["AccAlign", "BinaryAlign"]].max() < aer.filter(like="Linked").min()


def test_features_bring_the_mistakes_from_a_third_to_one_in_eleven(stored):
    wrong = 100 - stored.table("0.4")["Accuracy"]
    assert (100 / wrong).round().tolist() == [3, 11]
