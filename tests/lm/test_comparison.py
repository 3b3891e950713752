import numpy as np
import pytest

from countwise import lm
from countwise.lm.trees.pruning import own_gains
from figures.comparison import perplexity_ratio, with_shuffled_check, without_check

WORDS = ["the", "cat", "sat", "on", "a", "mat", "and", "that", "rat", "ate", "her", "other", "hat"]
TEXT = " ".join(np.random.default_rng(0).choice(WORDS, 800))


@pytest.mark.parametrize("length", [1, 73, 500])
def test_what_both_models_find_hard_cancels(length):
    bits = np.random.default_rng(0).exponential(3, length)
    assert perplexity_ratio(bits + 1, bits) == pytest.approx((2, 2, 2))


def test_the_interval_counts_blocks_and_not_symbols():
    differences = np.random.default_rng(0).normal(size=400)
    ratio, low, high = perplexity_ratio(differences.repeat(50), np.zeros(20_000))
    assert np.log2(ratio) == pytest.approx(differences.mean())
    assert np.log2(high / low) == pytest.approx(2 * 1.96 * differences.std() / 20, rel=0.06)


def test_shuffled_letters_fail_a_real_check_and_the_model_is_left_alone():
    model = lm.BitTree(threshold=0, check="cross-entropy").fit(TEXT)
    assert with_shuffled_check(model, TEXT).leaves == 1 and model.leaves > 10


def test_without_a_check_the_threshold_is_ignored():
    stump = lm.ChouTree(threshold=9).fit(TEXT)
    assert without_check(stump, TEXT).leaves >= lm.ChouTree(threshold=0).fit(TEXT).leaves > stump.leaves


def test_a_tree_grows_best_first_to_the_size_asked():
    model = lm.BitTree(threshold=0).fit(TEXT)
    assert [without_check(model, TEXT, leaves).leaves for leaves in (1, 2, 7)] == [1, 2, 7]
    development = model.events(TEXT)[0]
    third = without_check(model, TEXT, 3).tree
    assert own_gains(third, development)[1:].sum() == pytest.approx(
        own_gains(model.tree, development)[1:3].max()
    )
