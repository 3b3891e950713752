from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise.maxent import Features, LanguageModels, NGrams
from countwise.maxent.blend import Blend
from countwise.maxent.crossfit import without_rows
from countwise.maxent.features.ngram_counts import group
from countwise.maxent.features.templates import affixes, length, outline
from countwise.maxent.features.views import shape, tidy, words
from countwise.maxent.solvers import merge_identical_columns

TEXTS = st.lists(st.text("ab é語😀", max_size=7), min_size=1, max_size=6)


def rows(template, counts):
    names = template.feature_names(range(counts.shape[1]))
    return [
        {name: value for name, value in zip(names, row, strict=True) if value} for row in counts.toarray()
    ]


def ngrams(text, shortest, longest):
    marked = f"^{text}$"
    grams = (marked[i : i + n] for n in range(shortest, longest + 1) for i in range(len(marked) - n + 1))
    return Counter(gram for gram in grams if gram not in ("^", "$"))


@given(TEXTS, TEXTS, st.integers(1, 3), st.integers(0, 3))
def test_ngrams_equal_slices_of_the_text(train, new, shortest, more):
    template = NGrams("characters", shortest, shortest + more)
    expected = [ngrams(text, shortest, shortest + more) for text in train]
    assert rows(template, template.count(train, grow=True)) == expected
    known = set().union(*expected)
    new = [text + "z" * (i % 2) for i, text in enumerate(new)]
    expected = [
        {g: n for g, n in ngrams(text, shortest, shortest + more).items() if g in known} for text in new
    ]
    assert rows(template, template.count(new)) == expected


@pytest.mark.parametrize("large", [9, 2**60 - 1, 2**60, 2**62])
def test_keys_of_any_size_are_grouped(large):
    distinct, starts, places = group(np.array([large, -3, 0, large, 5]), np.array([7, 1, 2, 3, 4]))
    assert distinct.tolist() == [0, 5, large]
    assert [set(some) for some in np.split(places, starts[1:-1])] == [{2}, {4}, {3, 7}]


def test_word_ngrams_are_scaled():
    template = NGrams("words", 1, 2, scale=2)
    counts = template.count(["Go, go"], grow=True)
    assert rows(template, counts) == [{"go": 4, ",": 2, "^ go": 2, "go ,": 2, ", go": 2, "go $": 2}]


def test_a_function_gives_names_numbers_or_categories():
    template = Features(lambda example: example)
    counts = template.count([["a", "a"], {"a": 0.5, "colour": "red"}, "whole", None], grow=True)
    assert rows(template, counts) == [{"a": 2}, {"a": 0.5, "colour=red": 1}, {"whole": 1}, {}]
    assert rows(template, template.count([["a", "new"]])) == [{"a": 1}]


def test_views_work_in_any_script():
    assert words("हिन्दी भाषा, O'Neil") == ["हिन्दी", "भाषा", ",", "o", "'", "neil"]
    assert shape("Юрий ٣-東") == "Xxxx d-x"
    assert tidy(" Rene\u0301e \u00a0Roy\r") == "Renée Roy"


def test_default_functions():
    assert outline("Advil 200") == ["Xx d"]
    assert {"any", "words: 2", "word 2 of 2 has 3"} < set(length("Advil 200"))
    assert {"first of 2: -vil", "last of 2: 2-"} < set(affixes("Advil 200"))


def test_language_models_favour_the_class_that_writes_alike():
    models = LanguageModels("characters", 2).fit(["abab", "baba", "xyyx", "yxy"], np.eye(2)[[0, 0, 1, 1]])
    texts = ["ababab", "yyx", "", "語"]
    scores = models.scores(texts)
    assert scores[:2].argmax(axis=1).tolist() == [0, 1]
    np.testing.assert_allclose(scores, np.concatenate([models.scores([text]) for text in texts]))


def test_a_fold_is_scored_by_models_that_have_not_read_it():
    texts = ["abab", "baba", "xyyx", "yxy", "abx", "yab"]
    observed = np.eye(2)[[0, 0, 1, 1, 0, 1]]
    counts = NGrams().count(texts, grow=True)
    models = [LanguageModels("characters", 2)]
    blend = Blend({None: texts}, counts, merge_identical_columns(counts), models, False, 1.0, None)
    _, held_out = blend.held_out_scores(without_rows(observed, np.array([4, 5])))
    others = LanguageModels("characters", 2).fit(texts[:4], observed[:4])
    np.testing.assert_allclose(held_out, others.scores(texts[4:]))
