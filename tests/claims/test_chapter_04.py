import pytest

TREES = ["Bits", "Chou, Gini", "Chou, entropy"]


def test_entropy_begins_with_the_vowels_and_gini_divides_less_evenly(stored):
    bits, gini, entropy = (stored.table("4.1").loc[name] for name in TREES)
    assert len(set(entropy["First set"]) ^ set(bits["First set"])) <= 1
    assert gini["Smaller side"] < entropy["Smaller side"] and gini.Questions > entropy.Questions
    assert entropy.Leaves > gini.Leaves and entropy.Perplexity < gini.Perplexity


def test_entropy_beats_gini_by_more_than_text_or_seed_explain(stored):
    criteria = stored.table("4.2")
    tuned = criteria.loc["As tuned"]
    assert tuned.Ratio == pytest.approx(0.96, abs=0.01) and tuned.To < 1
    assert tuned.Gini - tuned.Entropy > 3 * max(tuned["Gini ±"], tuned["Entropy ±"])
    assert tuned.Ratio < criteria.Ratio["Simple smoothing"] and criteria.To["Simple smoothing"] < 1
    assert list(criteria.Ratio["16 leaves":"256 leaves"]) == pytest.approx([0.95] * 3, abs=0.012)


def test_the_gap_closes_in_the_largest_trees(stored):
    largest = stored.table("4.2").loc["1,024 leaves":]
    assert (largest.Ratio > 0.985).all() and (largest.To >= 1).all()


def test_sets_beat_bits_but_size_matters_more(stored):
    sets = stored.table("4.3")
    assert (sets.Ratio.drop("16 leaves") < 0.96).all()
    assert sets.Bits["64 leaves"] - sets.Bits["As tuned"] > 3 * (sets.Bits - sets.Sets)["As tuned"]


def test_the_printed_program_is_the_library_s_kneser_ney(stored):
    program = stored.table("4.4")
    assert list(program.iloc[0]) == pytest.approx(list(program.iloc[1]), abs=0.002)


def test_the_4_gram_beats_all_five_trees(stored):
    models = stored.table("4.5")
    trees = models.filter(regex="Bits|Chou", axis=0)
    assert (trees.From > 1).sum() == len(trees) == 5
    assert trees.Ratio.idxmin() == "Chou, entropy, grown in full"
    assert 1.07 < trees.Ratio[TREES].min() < 1.1
    assert 0.99 < models.Ratio["Kneser-Ney 4-gram, fitted discounts"] < 1


def test_the_trees_lose_most_on_rare_histories(stored):
    bands = stored.table("4.6")
    behind = bands[TREES].sub(bands["Kneser-Ney"], axis=0)
    assert behind.mean(axis=1).idxmax() == "1 to 4"
    assert (behind.loc["100 or more"] < 0.1).all() and (behind.loc["never"] > 0).all()
