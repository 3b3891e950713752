import string

import numpy as np
import pytest
from matplotlib.colors import to_hex

from countwise import lm
from countwise.display.style import COLOURS, svg
from countwise.errors import InputError
from countwise.kernels.split_scores import chou_step
from figures import chapter_03, predictions, trees
from figures.comparison import draw_surprisal

TEXT = "the cat sat on the mat and that rat ate the other hat then he ran to her " * 2 + "a hen met a moth"


def labels(figure):
    return [text.get_text() for text in figure.axes[0].texts]


@pytest.fixture(scope="module")
def bit_tree():
    return lm.BitTree(threshold=0).fit(TEXT)


def test_possible_letters_are_those_whose_bits_give_the_answers(bit_tree):
    tree = bit_tree.tree
    letters = bit_tree.alphabet.labels[:-1]
    assert tree.leaves > 5
    for position in range(3):
        allowed = {0: range(len(letters))}
        for node in range(1, len(tree)):
            parent = tree.parents[node]
            agrees = tree.codes[:, tree.bits[parent]] == node - tree.children[parent]
            allowed[node] = [x for x in allowed[parent] if tree.positions[parent] != position or agrees[x]]
            assert trees.possible_letters(bit_tree, node, position) == [letters[x] for x in allowed[node]]


def test_a_drawing_names_letters_questions_and_predictions():
    model = lm.ChouTree(history=2, threshold=0).fit("ab" * 20)
    root, question, *lines = labels(trees.draw_tree(model, marked=[0]))
    assert (root, question) == ("All histories", "x₂?  ★")
    assert dict(zip(lines[::2], lines[1::2], strict=True)) == {
        "x₂ {a}": "→ b 100% of 18",
        "x₂ {b}": "→ a 100% of 18",
    }


@pytest.mark.parametrize("depth", [0, 2, None])
def test_every_leaf_is_drawn_or_counted(bit_tree, depth, monkeypatch):
    monkeypatch.setattr(trees, "PAGE_ROWS", 3)
    drawn = labels(trees.draw_tree(bit_tree, depth))
    ends = [label.split() for label in drawn if label.startswith("→")]
    assert sum(int(end[1]) if end[-1] == "leaves" else 1 for end in ends) == bit_tree.leaves
    assert len(ends) == {0: 1, 2: 4, None: 4}[depth]


def test_a_tree_of_one_leaf_is_drawn():
    assert labels(trees.draw_tree(lm.BitTree(threshold=9).fit(TEXT), None))[1].startswith("→ ␣")


def test_markup_in_the_text_is_shown_as_typed():
    model = lm.ChouTree(threshold=0).fit("$<b>_\\|# " * 30)
    assert "1 back: < is in" in "".join(trees.path_table(model.explain("# $<"))["Answer"])
    for drawing in (
        trees.draw_tree(model),
        predictions.draw_next(model.next_probabilities("$")),
        draw_surprisal({"m": model}, "$<$"),
    ):
        assert "$" in svg(drawing)


def test_a_long_sentence_is_drawn_whole(bit_tree):
    figure = draw_surprisal({"m": bit_tree}, TEXT[:130])
    drawn = np.concatenate([axes.lines[0].get_ydata() for axes in figure.axes])
    assert drawn == pytest.approx(bit_tree.surprisal(TEXT[:130]))


@pytest.mark.parametrize(
    "text, cause", [("", "not 0"), ("a" * 301, "not 301"), ("The cat.", r"no \. T\. .* ␣ a c d e")]
)
def test_what_cannot_be_drawn_is_refused(bit_tree, text, cause):
    with pytest.raises(InputError, match=cause):
        draw_surprisal({"m": bit_tree}, text)


@pytest.mark.parametrize("history", ["", "t", "th", "a"])
def test_a_short_history_s_chart_agrees_with_its_table(history):
    model = lm.BitTree(threshold=0.005).fit(
        "".join(np.random.default_rng(0).choice(TEXT.split(), 2000) + " ")
    )
    commonest, share = trees.path_table(model.explain(history))["Commonest next"].iloc[-1].split()[:2]
    axes = predictions.draw_next(model.next_probabilities(history)).axes[0]
    assert axes.get_xticklabels()[0].get_text() == commonest
    assert axes.patches[0].get_height() == pytest.approx(int(share.strip("%,")) / 100, abs=0.02)


def test_a_bar_points_to_the_side_that_the_kernel_chooses(monkeypatch):
    monkeypatch.setattr(chapter_03, "PANELS", 21)
    table = np.random.default_rng(0).integers(9, size=(12, 4))
    side = np.arange(12) % 2 == 0
    panels = chapter_03.draw_chou_steps(table, "abcdefghijkl", side).axes
    rows = ["abcdefghijkl".index(label.get_text()) for label in panels[0].get_yticklabels()]
    assert 1 < len(panels) < chapter_03.PANELS
    for axes in panels:
        assert [to_hex(bar.get_facecolor()) == COLOURS[0].lower() for bar in axes.patches] == list(side[rows])
        side = chou_step(table, side, gini=True)
        assert [bar.get_width() > 0 for bar in axes.patches] == list(side[rows])


def test_a_bit_tree_names_a_large_set_by_what_it_lacks():
    drawn = labels(trees.draw_tree(lm.BitTree(history=1, threshold=0).fit("abacadab" * 20), depth=1))
    assert {"x₁ {a}", "x₁ not {a}"} < set(drawn)


@pytest.mark.parametrize("threshold", [0, None])
def test_a_bit_tree_assigns_every_known_letter_and_shows_it_in_its_set(threshold):
    words = np.random.default_rng(0).choice(TEXT.split(), 600)
    model = lm.BitTree(threshold=threshold).fit(" ".join([string.ascii_letters, *words]))
    assert model.leaves > 5
    for letter in string.ascii_letters:
        for step in model.explain(letter * 3).steps[1:]:
            assert f"{letter} is in {{{letter}" in step.answer
    assert model.explain("###").steps[1].unassigned


def test_a_path_of_words_fits_a_line_and_names_the_start():
    words = [f"extraordinary{k}" for k in range(30)]
    sentences = np.random.default_rng(0).choice(words, (300, 4))
    path = lm.ChouTree(2, words=True).fit("\n".join(map(" ".join, sentences))).explain(words[0])
    assert max(map(len, repr(path).splitlines())) <= 80
    assert any("2 back: <s> is in {<s>" in step.answer for step in path.steps)
    assert not any("</s>" in step.answer for step in path.steps)
