import pytest


def test_size_matters_most_and_only_the_forest_beats_kneser_ney(stored):
    specified, tuned, gini, entropy, ngram, forest, long_ngram, long_forest = stored.table("0.1")[
        "Perplexity"
    ]
    assert specified - tuned > 3 * (tuned - entropy) and tuned > gini > entropy > ngram
    assert 0.95 < forest / ngram < 0.99 and 0.95 < long_forest / long_ngram < 0.99


def test_each_aligners_step(stored):
    aer = stored.table("0.2")["AER"]
    assert (
        aer["Model 1, unsmoothed"] > aer["Log-likelihood ratio G²"] > aer["Model 1"] > aer["Model 1, tuned"]
    )
    assert aer["Model 1, tuned"] - aer["Model 2"] == pytest.approx(6, abs=0.5)
    assert aer["Model 2"] - aer["Model 3"] == pytest.approx(1, abs=0.5)
    assert aer["Linked HMM"] / aer["Model 2"] < 1 / 5


def test_the_peers_are_slower_and_less_accurate(stored):
    peers = stored.table("0.3")
    for peer in ("eflomal", "fast_align"):
        assert (peers["countwise"] < peers[peer]).all()
        assert (2 * peers["countwise, s"] < peers[f"{peer}, s"]).all()
    assert 4.1 > peers["countwise"]["Hansards 1.13M"] >= peers["countwise"]["Hansards 100K"] - 0.4


def test_features_bring_the_mistakes_from_a_third_to_one_in_eleven(stored):
    wrong = 100 - stored.table("0.4")["Accuracy"]
    assert (100 / wrong).round().tolist() == [3, 11]
