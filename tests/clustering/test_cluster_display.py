import pytest
from matplotlib.colors import to_rgba

from countwise.clustering import BrownClustering
from countwise.display.clusters import draw_tree, spell
from countwise.display.style import PALE, svg
from countwise.errors import InputError
from figures.chapter_01 import draw_merges, merge_table


@pytest.fixture(scope="module")
def model():
    return BrownClustering(12).fit("the quick brown fox jumps over the lazy dog")


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def test_a_branch_shows_only_its_own_classes(model):
    paths = texts(draw_tree(model, branch="0", leaves=3))[1::2]
    assert len(paths) == 3
    assert all(path.startswith("0") for path in paths)
    with pytest.raises(InputError, match="no path starts"):
        draw_tree(model, branch="2")


@pytest.mark.parametrize("classes", [1, 4])
def test_words_appear_as_typed(classes):
    drawn = svg(draw_tree(BrownClustering(classes).fit(["$a_1$", "<b>", "#|", "\\x"])))
    assert all(word in drawn for word in ["$a_1$", "&lt;b&gt;", "#|", "\\x"])


def test_merges_account_for_all_the_information(model):
    assert merge_table(model, range(1, 12))["Bits lost"].sum() == pytest.approx(model.mutual_information())


@pytest.mark.parametrize("merges", [0, 5, 11])
def test_a_step_boxes_each_class_and_marks_the_newest(merges):
    model = BrownClustering(12).fit("the cat sits on a warm mat")
    figure = draw_merges(model, [merges])
    boxes, letters = figure.axes[0].patches, texts(figure)[:-2]
    boxed = [{x for k, x in enumerate(letters) if 0 < k - box.get_x() < box.get_width()} for box in boxes]
    assert boxed == [set(spell(members).split()) for members in model.cut(12 - merges).values()]
    assert sum(box.get_facecolor() != to_rgba(PALE) for box in boxes) == (merges > 0)
