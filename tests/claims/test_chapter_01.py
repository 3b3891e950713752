import pytest

from countwise import datasets
from countwise.lm import LetterHMM


def test_a_neighbour_removes_nearly_a_fifth_and_a_shuffled_one_almost_nothing(stored):
    written, shuffled = stored.table("1.2").iloc
    assert round(written["H(Y)"]) == 4
    assert 0.18 < written["I"] / written["H(Y)"] < 0.2
    assert 40 < written["I"] / shuffled["I"] < 60


def test_the_merge_by_hand_is_the_best(stored):
    best = stored.table("1.5").iloc[0]
    assert (best.name, *best) == ("n t", 0.143, 1.336)


def test_early_merges_follow_rarity(stored):
    merges, partners = stored.table("1.6"), stored.table("1.7")
    assert merges.loc[3, ["Class", "Joined with"]].tolist() == ["v z", "k"]
    assert partners.loc["z", "Greatest loss"] < 0.01
    assert partners.loc[["e", "␣"], "Best partner"].tolist() == ["z", "z"]


def test_two_classes_alternate_and_four_follow_the_place_in_a_word(stored):
    consonants, vowels, late, early, _, space = stored.table("1.8").iloc
    assert (vowels["Class"], space["Class"]) == ("␣ a e i o u", "␣")
    for half in (consonants, vowels):
        assert 45 < half["Share of text"] < 55
        assert half["After its own"] < 33
    for side in ("Opens a word", "Ends a word"):
        assert consonants[side] * consonants["Share of text"] / space["Share of text"] > 66
    assert set("nrsd") < set(late["Class"]) and late["Ends a word"] > 2 * late["Opens a word"]
    assert set("tcpw") < set(early["Class"]) and early["Opens a word"] > 2 * early["Ends a word"]


def test_the_greedy_cut_is_beaten_at_four_classes_only(stored):
    bits = stored.table("1.9")
    assert (bits["Random, mean"] < bits["Greedy merging"] / 5).all()
    assert (bits["Improved, best"] / bits["Greedy merging"]).tolist() == pytest.approx([1, 1.02], abs=0.003)
    assert bits["Letters that differ"].tolist() == ["none", "f k z"]


def test_classes_get_all_of_the_hmms_gain_and_then_two_thirds(stored):
    bits = stored.table("1.10")
    share = (bits["No context"] - bits["Greedy classes"]) / (bits["No context"] - bits["HMM"])
    assert share.tolist() == pytest.approx([1, 2 / 3], abs=0.02)
    assert bits["Letters that differ"].tolist() == ["none", "g h"]


@pytest.mark.real_data
def test_both_consonant_states_write_t_and_s():
    hmm = LetterHMM(4).fit(datasets.letters()[0])
    for letter in "ts":
        assert (hmm.emissions[:, hmm.alphabet.index(letter)] > 0.05).sum() == 2
