from xml.etree import ElementTree

import pytest

from countwise.alignment import IBM1, Corpus, Gold, Links
from countwise.alignment.gold import GoldPair
from countwise.display import alignment_widgets
from countwise.display.alignments import matrices, matrix_text
from countwise.display.markdown import fenced
from countwise.display.style import svg
from countwise.errors import InputError
from figures import chapter_06, chapter_10

AWKWARD = ["$x$", "a_b", "#", "<b>", "|", "\\alpha", "```", "中文"]
CORPUS = Corpus([("a b", "x y"), ("a c", "x z"), ("b c", "z y"), ("a", "x"), ("b", "y"), ("c", "z")])
GOLD = Gold.from_links(Links.from_lists([[(0, 0), (1, 1)], [(0, 0), (1, 1)], [(0, 1), (1, 0)]]))


def labels(figure):
    return [text.text for text in ElementTree.fromstring(svg(figure)).findall(".//{*}text")]


@pytest.fixture
def draw(monkeypatch):
    """The drawing function of the last widget made."""
    made = []
    for module in (alignment_widgets, chapter_06, chapter_10):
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


def test_browsing_starts_from_the_worst_pair_of_all_models(monkeypatch):
    made = []
    monkeypatch.setattr(alignment_widgets, "explore", lambda draw, _, **inputs: made.extend([draw, inputs]))
    straight = Links.from_lists([[(0, 0), (1, 1)]] * 3)
    nearly = Links.from_lists([[(0, 0)], *GOLD.sure[1:]])
    alignment_widgets.browse(CORPUS, GOLD, {"straight": straight, "nearly": nearly}, "", pair=1)
    draw, inputs = made
    assert "straight, AER 0%" in labels(draw(1, False, False)[1])
    inputs["worst_first"].value = True
    heading, text, _ = draw(inputs["pair"].value, True, True)
    assert heading.startswith("Pair 2: 4 links") and " # [ ]| z" in text and "white-space: pre;" in text
    inputs["worst_first"].value = False
    assert inputs["pair"].value == 2


def test_widgets_over_a_model(draw):
    model = IBM1().fit(CORPUS)
    chapter_06.step_through_training(CORPUS, GOLD, {"trained": model}, "")
    assert "trained; AER on all pairs 0.0%" in labels(draw(stage="trained", pair=1))
    alignment_widgets.move_threshold(CORPUS, GOLD, model, "")
    assert "recall 100.0%" in draw(threshold=0.5, pair=0)[1]
    assert "recall 0.0%" in draw(threshold=1, pair=0)[1]
    chapter_10.look_up({"one": model}, "", "a")
    assert draw(word=" B")["one"][0] == "y"
    with pytest.raises(InputError, match="no translation"):
        draw(word="unseen")
    alignment_widgets.align_your_own({"one": model}, "", "a", "x")
    assert labels(draw(source="c new!", target="z"))[:5] == ["one", "c", "new", "!", "z"]
    with pytest.raises(InputError, match="Type from 1"):
        draw(source="", target="z")
