"""A corpus that is the other way round from the model's is refused, and nothing else is."""

import numpy as np
import pytest

from countwise.alignment import IBM2, PMI, CompetitiveLinking, JointHMM
from countwise.alignment.sides import outvoted
from countwise.errors import InputError


def language(size, seed=0, words=range(60), alike=0):
    """Word k translates as word k; the first `alike` words are spelled the same on both sides."""
    rng = np.random.default_rng(seed)
    sentences = [rng.choice(words, rng.integers(3, 9)) for _ in range(size)]
    return [tuple([f"{side * int(w >= alike)}w{w}" for w in one] for side in "ef") for one in sentences]


def swapped(pairs):
    return [pair[::-1] for pair in pairs]


@pytest.mark.parametrize("model", [JointHMM(), IBM2("reverse"), PMI(), CompetitiveLinking()], ids=type)
def test_every_use_refuses_a_swapped_corpus(model):
    model.fit(language(100))
    for use in (model.align, model.spans, model.scores):
        with pytest.raises(InputError, match="other way round"):
            use(swapped(language(4, seed=1)))
    assert len(model.align(swapped(language(3, seed=1)))) == 3


def test_swapped_pairs_amid_others_are_only_noise():
    model = PMI().fit(language(100))
    model.align(swapped(language(300)) + language(300))
    with pytest.raises(InputError, match="other way round"):
        model.align(language(100) + swapped(language(900)))


def test_neither_shared_words_nor_copies_in_training_hide_a_swap():
    pairs = language(300, alike=30)
    model = PMI().fit(pairs + [(source, source) for source, _ in pairs])
    with pytest.raises(InputError, match="other way round"):
        model.align(swapped(language(50, seed=1, alike=30)))


@pytest.mark.parametrize("alike", [0, 50, 500])
def test_related_languages_and_new_subjects_pass(alike):
    unrelated_sides = zip(language(20, 1, alike=alike), language(20, 2, alike=alike), strict=True)
    model = PMI().fit([(one[0], other[1]) for one, other in unrelated_sides])
    for seed in range(30):
        model.align(language(seed + 1, seed, range(seed * 3, 120), alike))


def test_a_vote_needs_two_to_one_and_a_margin():
    assert outvoted([5, 1, 1, 0, -9], 1)
    assert not outvoted([5, 1, 0, -1], 1)
