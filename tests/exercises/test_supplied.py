"""The code that the student is given, driven by right answers."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from countwise import datasets
from countwise.lm import BitTree
from supplied import alignment, hmm, trees

right = SimpleNamespace(**runpy.run_path(Path(__file__).parent / "other_methods.py"))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_bit_tree_is_the_librarys(sample_data):
    text, test = datasets.letters()
    codes = trees.letter_codes(text)

    def choose(grams, asked):
        i, j = right.best_bit_question(trees.tables_of(grams), codes, asked)
        return trees.Question(i, codes[:, j] == 1)

    tree = trees.grow(text, choose, right.entropy_gain, 0.02)
    model = BitTree(threshold=0.02, discount=0.75).fit(text)
    assert len(list(tree.leaves())) == model.leaves > 10
    perplexity = right.perplexity(trees.predict(tree, test, right.smooth, 0.75))
    assert perplexity == pytest.approx(
        model.perplexity(test), rel=0.003
    )  # ours skips the first three letters


def test_chous_question_finds_the_letter_that_matters_and_puts_the_unseen_with_the_many():
    grams = np.array([[0, x, 0, x == 2] for x in range(4)] * 3)
    question = trees.chou_question(grams, right.chou_step, right.gini_gain, 5, np.random.default_rng(0))
    assert question.position == 1
    assert np.flatnonzero(question.side == question.side[2]).tolist() == [2]


def test_buckets_widen_away_from_the_diagonal():
    assert alignment.buckets_of(2, 4).tolist() == [[10, 10, 9, 9], [11, 11, 10, 10]]
    sizes = np.bincount(alignment.buckets_of(61, 1).ravel())
    assert sizes.tolist() == [7, 8, 5, 3, 2, *[1] * 11, 2, 3, 5, 8, 7]


def test_a_tie_goes_to_the_diagonal_and_never_to_null():
    assert alignment.best_links(np.ones((3, 3)), np.array([1, 1, 1.1])) == {(0, 0), (1, 1)}


def test_two_hmms_learn_words_and_order():
    def posteriors(w, jump, null):
        return right.link_posteriors(right.forward(w, jump, null), right.backward(w, jump, null), null)

    texts = ["a b", "b c", "c a", "a c b", "b a c", "a", "b", "c"]
    pairs = [(text.split(), text.upper().split()[::-1]) for text in texts] * 20
    model = hmm.TwoHMMs(pairs, posteriors).train(right.agreement)
    for gamma in model.both_ways(pairs[3]):
        assert gamma.argmax(axis=0).tolist() == [2, 1, 0]
    assert (model.jumps[:, hmm.JUMPS == -1] > 0.25).all()  # from 0.06
    assert [gamma.shape for gamma in model.both_ways((["a", "b", "c"], ["B", "A"]))] == [(3, 2), (2, 3)]
