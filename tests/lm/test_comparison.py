from dataclasses import replace

import numpy as np
import pytest

from countwise import lm
from countwise.lm.trees.pruning import own_gains
from figures.comparison import Growth, perplexity_ratio, try_thresholds
from figures.texts import texts

WORDS = ["the", "cat", "sat", "on", "a", "mat", "and", "that", "rat", "ate", "her", "other", "hat"]
TEXT = " ".join(np.random.default_rng(0).choice(WORDS, 800))


@pytest.mark.parametrize("length", [500, 573])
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
    assert Growth(model, TEXT).checked(shuffle=True).leaves == 1 and model.leaves > 10


def test_without_a_check_the_threshold_is_ignored():
    stump = lm.ChouTree(threshold=9).fit(TEXT)
    assert Growth(stump, TEXT).unchecked().leaves >= lm.ChouTree(threshold=0).fit(TEXT).leaves > stump.leaves


def test_a_tree_grows_best_first_to_the_size_asked():
    model = lm.BitTree(threshold=0).fit(TEXT)
    assert [Growth(model, TEXT).unchecked(leaves).leaves for leaves in (1, 2, 7)] == [1, 2, 7]
    development = model.events(TEXT)[0]
    third = Growth(model, TEXT).unchecked(3).tree
    assert own_gains(third, development)[1:].sum() == pytest.approx(
        own_gains(model.tree, development)[1:3].max()
    )


def test_a_short_text_gets_a_ratio_and_no_interval():
    assert perplexity_ratio(np.ones(499), np.zeros(499)) == pytest.approx((2, np.nan, np.nan), nan_ok=True)


@pytest.mark.parametrize("settings", [{"threshold": 0.01}, {"discount": 0.5}, {"check": "cross-entropy"}])
def test_a_variant_is_the_model_that_its_settings_would_fit(settings):
    model = lm.ChouTree(threshold=0).fit(TEXT)
    variant = Growth(model, TEXT).checked(**settings)
    refitted = replace(model, **settings).fit(TEXT)
    assert variant.perplexity(TEXT) == refitted.perplexity(TEXT) != model.perplexity(TEXT)


def test_a_growth_can_take_another_seed():
    model = lm.ChouTree(threshold=0).fit(TEXT)
    refitted = replace(model, seed=1).fit(TEXT)
    assert Growth(model, TEXT, seed=1).checked().perplexity(TEXT) == refitted.perplexity(TEXT)


def test_unseen_characters_swamp_neither_the_test_nor_the_choice_of_threshold(capsys):
    own = TEXT[:400] + "XYZ" * 5
    training, test, *_ = texts(own)
    assert training + test == TEXT[:400] and "X Y Z" in capsys.readouterr().out
    assert try_thresholds(lm.BitTree(), own, [0])[0].perplexity < len(set(TEXT))
