from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise.alignment import Diagonal, JointHMM, Links, project
from countwise.alignment.uses.projection import CLAIMED, stretch_probabilities
from countwise.errors import InputError


@pytest.fixture(scope="module")
def model():
    """Word k translates as word k, an adjective follows its noun, and `do` has no translation."""
    rng, pairs = np.random.default_rng(0), []
    for _ in range(600):
        a, b, c, d = rng.integers(30, size=4)
        source = [f"n{a},", f"v{b}", f"adj{c}", f"n{d}."]
        source.insert(rng.integers(4), "do")
        pairs.append((" ".join(source), f"x{a}, y{b} x{d} z{c}."))
    return JointHMM().fit(pairs)


PAIR = "n1,  do v2 adj3 n4.", "x1, y2 x4 z3."


def texts(model, *phrases):
    spans = [(start := PAIR[0].index(phrase), start + len(phrase), phrase) for phrase in phrases]
    found = project(model, [PAIR], [spans])[0]
    assert [one.label for one in found] == list(phrases)
    return [None if one.start is None else PAIR[1][one.start : one.end] for one in found]


def test_spans_go_to_their_words_without_the_punctuation(model):
    assert texts(model, "n1", "adj3 n4", "n4", "do", "v2") == ["x1", "x4 z3", "x4", None, "y2"]
    assert model.threshold == JointHMM().threshold


def test_confidence_falls_where_the_words_are_unknown(model):
    (known,), (unknown,) = project(model, [PAIR, ("p q r s", "t u v w x y")], [[(0, 2, "")], [(2, 3, "")]])
    assert 1 >= known.confidence > 0.8 > unknown.confidence


def test_a_counterpart_is_contiguous(model):
    assert texts(model, "v2 adj3") == ["y2 x4 z3"]


@given(st.lists(st.tuples(st.integers(0, 18), st.integers(1, 19)), max_size=5))
def test_spans_that_are_apart_or_nested_stay_so(model, drawn):
    spans = [(start, min(start + size, 19), None) for start, size in drawn]
    placed = [
        (span, one) for span, one in zip(spans, project(model, [PAIR], [spans])[0], strict=True) if one.end
    ]
    for (a, there), (b, other) in product(placed, repeat=2):
        if a[1] <= b[0]:
            assert there.end <= other.start or other.end <= there.start
        if a[0] <= b[0] and b[1] <= a[1]:
            assert there.start <= other.start and other.end <= there.end


@pytest.mark.parametrize("seed", range(5))
def test_the_probabilities_follow_the_formula(seed):
    p, o = np.random.default_rng(seed).random((2, 6))
    p[seed] = 0
    weights = np.zeros((6, 6))
    for a, b in zip(*np.triu_indices(6), strict=True):
        factors = [
            p[j] if j in (a, b) else 1 - CLAIMED * o[j] * (1 - p[j]) if a < j < b else 1 - p[j]
            for j in range(6)
        ]
        weights[a, b] = np.prod(factors)
    stretches, nothing = stretch_probabilities(p, o)
    total = weights.sum() + np.prod(1 - p)
    np.testing.assert_allclose(stretches, weights / total, atol=1e-12)
    assert nothing == pytest.approx(np.prod(1 - p) / total)


@pytest.mark.parametrize(("posterior", "start", "confidence"), [(0.5, 0, 0.6), (0.25, None, 2 / 3)])
def test_a_link_at_the_aligners_threshold_has_even_odds(monkeypatch, posterior, start, confidence):
    model = Diagonal()
    monkeypatch.setattr(model, "align_blocks", lambda _: [Links([0, 1], [(0, 0)], [posterior])])
    ((found,),) = project(model, [("a", "x")], [[(0, 1, "A")]])
    assert (found.start, found.confidence) == (start, pytest.approx(confidence))


def test_any_aligner_will_do_and_an_empty_side_has_no_counterparts():
    found = project(Diagonal(), [("a bb", "xx y"), ("a", ""), ("", "")], [[(2, 4, "B")], [(0, 1, "A")], []])
    assert [[one[:3] for one in pair] for pair in found] == [[(3, 4, "B")], [(None, None, "A")], []]


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ([], "one list of spans for each pair"),
        ([(0, 1, "a")], "a list of \\(start, end, label\\)"),
        ([[(0, 1)]], "a list of \\(start, end, label\\)"),
        ([[(2, 2, "a")]], "line 1: the span 2:2"),
        ([[(9, 12, "a")]], "line 1: the span 9:12"),
    ],
)
def test_misuse_gets_a_message(spans, message):
    with pytest.raises(InputError, match=message):
        project(Diagonal(), [("a bb", "x y")], spans)
