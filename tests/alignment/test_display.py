from xml.etree import ElementTree

import pytest

from countwise.alignment import IBM1, Corpus, Gold, JointHMM, Links
from countwise.alignment.gold import GoldPair
from countwise.display import alignment_widgets
from countwise.display.alignments import matrices, matrix_text
from countwise.display.markdown import fenced
from countwise.display.style import svg
from countwise.errors import InputError
from figures import aligner_widgets, chapter_06, chapter_10

AWKWARD = ["$x$", "a_b", "#", "<b>", "|", "\\alpha", "```", "中文"]
CORPUS = Corpus([("a b", "x y"), ("a c", "x z"), ("b c", "z y"), ("a", "x"), ("b", "y"), ("c", "z")])
GOLD = Gold.from_links(Links.from_lists([[(0, 0), (1, 1)], [(0, 0), (1, 1)], [(0, 1), (1, 0)]]))


def labels(figure):
    return [text.text for text in ElementTree.fromstring(svg(figure)).findall(".//{*}text")]


@pytest.fixture
def draw(monkeypatch):
    """The drawing function of the last widget made."""
    made = []
    for module in (alignment_widgets, aligner_widgets, chapter_06, chapter_10):
        monkeypatch.setattr(module, "explore", lambda function, caption, **controls: made.append(function))
    return lambda **values: made[-1](**values)


def test_the_handouts_text_form():
    gold = GoldPair(sure=[(0, 0), (1, 2)], possible=[(0, 0), (0, 2), (1, 2)])
    assert matrix_text((["B", "Cd"], ["Y", "W", "Z"]), [(0, 0), (1, 1)], gold).split("\n") == [
        "[#]   | Y",
        "    # | W",
        "( )[ ]| Z",
        "------'",
        " B  C",
        "    d",
    ]


def test_words_appear_as_typed():
    assert labels(matrices((AWKWARD, AWKWARD), {"$title$": [(0, 0)]})) == ["$title$", *AWKWARD, *AWKWARD]
    assert fenced(matrix_text((["a"], AWKWARD), [])).startswith("````text\n   | $x$\n")


def test_an_empty_side_is_drawn():
    assert labels(matrices(([], ["x"]), {"nothing": []})) == ["nothing", "x"]


@pytest.mark.parametrize("links", [[(0, 1)], {"": {(0, 1)}}, Links.from_lists([[(0, 1)]])])
def test_the_obvious_calls_draw_the_same(links):
    expected = labels(matrices((["the", "cat"], ["le", "chat"]), {"": [(0, 1)]}))
    assert labels(matrices(("the cat", "le chat"), links)) == expected == ["the", "cat", "le", "chat"]


@pytest.mark.parametrize(("links", "message"), [(GOLD.sure, "choose one"), ([(2, 0)], "2-0 lies outside")])
def test_links_of_other_pairs_are_refused(links, message):
    with pytest.raises(InputError, match=message):
        matrices(("a b", "x y"), links)


def test_each_model_has_its_own_worst_pair(monkeypatch):
    made = []
    monkeypatch.setattr(alignment_widgets, "explore", lambda draw, _, **inputs: made.extend([draw, inputs]))
    straight = Links.from_lists([[(0, 0), (1, 1)]] * 3)
    nearly = Links.from_lists([GOLD.sure[0], [(0, 0)], GOLD.sure[2]])
    alignment_widgets.browse(CORPUS, GOLD, {"straight": straight, "nearly": nearly}, "", pair=1)
    draw, inputs = made

    def shown():
        return draw(**{name: getattr(control, "value", True) for name, control in inputs.items()})

    assert inputs["pair"].value == 2 and shown()[0] == "Pair 2 of 3."
    inputs["order"].value = "worst first for straight"
    heading, text, _ = shown()
    assert heading == "Pair 3 of 3." and "straight: 4 wrong or missed" in text
    assert " # [ ]| z" in text and "white-space: pre;" in text
    inputs["order"].value = "worst first for nearly"
    assert shown()[0] == "Pair 2 of 3."
    inputs["order"].index = 0
    assert inputs["pair"].value == 2


def test_browsing_needs_no_gold(draw):
    alignment_widgets.browse(CORPUS, None, {"mine": IBM1().fit(CORPUS).align(CORPUS)}, "")
    heading, drawing = draw(pair=6, order="as in the corpus", as_text=False)
    assert heading == "Pair 6 of 6." and labels(drawing) == ["mine", "c", "z"]


def test_widgets_over_a_model(draw):
    model = IBM1().fit(CORPUS)
    chapter_06.step_through_training(CORPUS, GOLD, {"trained": model}, "")
    assert labels(draw(stage="trained", pair=2))[:3] == ["Pair 2, trained; AER on all pairs 0.0%", "a", "c"]
    aligner_widgets.move_threshold(CORPUS, GOLD, model, "")
    drawing, scores = draw(threshold=0.5, pair=1)
    assert "recall 100.0%" in scores and labels(drawing)[1:3] == ["a", "b"]
    assert "recall 0.0%" in draw(threshold=1, pair=1)[1]
    chapter_10.look_up({"one": model}, "", "a")
    assert draw(word=" B")["one"][0] == "y"
    with pytest.raises(InputError, match="no translation"):
        draw(word="unseen")


@pytest.mark.parametrize("kind", [IBM1, JointHMM])
def test_typed_text_is_cut_as_the_corpus_was_and_unknown_words_are_marked(draw, kind):
    english = "mr. speaker , the hon. member is right ."
    model = kind().fit(
        [(english, "monsieur le vice - président , le député a raison ."), *[(", ; :", "!")] * 9]
    )
    aligner_widgets.align_your_own({"one": model}, "", "a", "x")
    for typed in english, "mr. speaker, the hon. member is right.":
        (drawing,) = draw(source=typed, target="le vice-président")
        assert labels(drawing)[1:14] == [*english.split(), "le", "vice", "-", "président"]
    drawing, note = draw(source="(Hon. well-known député", target="député")
    assert labels(drawing)[1:6] == ["(†", "Hon.", "well-known†", "député†", "député"] and "†" in note
    with pytest.raises(InputError, match="Type from 1"):
        draw(source="", target="z")
