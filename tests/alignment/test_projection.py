import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise.alignment import Diagonal, JointHMM, Links, project, project_tags
from countwise.alignment.uses.counterparts import CLAIMED, MORE_ODDS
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
    total = weights.sum() + np.prod(1 - p)
    a, b = divmod(weights.argmax(), 6)
    odds = p / (1 - p) / MORE_ODDS
    assert found_with(odds / (1 + odds), o, (0, 1, "")) == (
        2 * a,
        2 * b + 1,
        "",
        pytest.approx(weights.max() / total, rel=1e-3),
    )


@pytest.mark.parametrize("seed", range(5))
def test_a_point_goes_where_the_fewest_links_cross(seed):
    p, o = np.random.default_rng(seed).random((2, 6))
    weights = np.array([np.prod(1 - o[:c]) * np.prod(1 - p[c:]) for c in range(7)])
    c = weights.argmax()
    confidence = pytest.approx(weights[c] / weights.sum(), rel=1e-3)
    assert found_with(p, o, (1, 1, "")) == (max(2 * c - 1, 0), max(2 * c - 1, 0), "", confidence)
    assert found_with(p, o, (2, 2, "")) == (min(2 * c, 11), min(2 * c, 11), "", confidence)


def found_with(p, o, span):
    """Where the first source word has links of posteriors `p`, and the second of `o`."""
    model = Diagonal()
    model.align_blocks = lambda _: [Links([0, 12], list(product(range(2), range(6))), [*p, *o])]
    return project(model, [("a b", "u v w x y z")], [[span]])[0][0]


def test_a_point_keeps_to_the_ends_and_to_its_side_of_other_spans(model):
    points = [(at, at, None) for at in (0, 19, 10, 15)]
    *found, phrase = project(model, [PAIR], [[*points, (11, 18, None)]])[0]
    assert [one.start for one in found[:3]] == [0, 13, 6]
    assert phrase.start <= found[3].start <= phrase.end


@pytest.mark.parametrize(
    ("source", "tagged"),
    [
        ("n1, v2 <b>adj3</b> <i>n4</i>.", "x1, y2 <i>x4</i> <b>z3</b>."),
        ('n1,<br/>v2 <a href="a > b">adj3 <b>n4</b></a>.', 'x1,<br/> y2 <a href="a > b"><b>x4</b> z3</a>.'),
        ("<p>n1, v2<br>adj3 n4.<img/></p>", "<p>x1, y2<br> x4 z3.<img/></p>"),
        ("n1, <b>do</b> v2 adj3 n4.", "x1, <b></b>y2 x4 z3."),
        ("</u>n1, <b><b>v2</b></b> adj3 n4.", "</u>x1, <b><b>y2</b></b> x4 z3."),
        ("n1, v2 < adj3 n4.", "x1, y2 x4 z3."),
    ],
)
def test_tagged_text_in_and_tagged_text_out(model, source, tagged):
    assert project_tags(model, [PAIR, (source, PAIR[1])]) == [PAIR[1], tagged]


@given(st.lists(st.sampled_from(["<b>", "</b>", "<i>", "</i>", "<br/>", "n1,", " v2", " adj3 ", "n4", " "])))
def test_no_tag_and_no_text_is_lost(model, parts):
    (tagged,) = project_tags(model, [("".join(parts), PAIR[1])])
    assert re.sub("<.*?>", "", tagged) == PAIR[1]
    assert sorted(re.findall("<.*?>", tagged)) == sorted(part for part in parts if "<" in part)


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
        ([[(3, 2, "a")]], "line 1: the span 3:2"),
        ([[(9, 12, "a")]], "line 1: the span 9:12"),
    ],
)
def test_misuse_gets_a_message(spans, message):
    with pytest.raises(InputError, match=message):
        project(Diagonal(), [("a bb", "x y")], spans)


def test_a_tag_by_itself_parts_two_words_and_a_pair_of_tags_does_not():
    assert project_tags(Diagonal(), [("a<br/>b c", "x y z"), ("<u>a</u>b c", "x y")]) == [
        "x<br/> y z",
        "<u>x</u> y",
    ]
    with pytest.raises(InputError, match="line 1: a pair is two strings"):
        project_tags(Diagonal(), ["a ||| b"])
