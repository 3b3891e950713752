import asyncio
import sys
from xml.etree import ElementTree

import ipywidgets
import matplotlib
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from countwise.display import Setting, begin, cells, explore, is_default, notebook, style, widgets
from countwise.display.markdown import fenced, markdown_table
from countwise.display.style import svg
from countwise.errors import InputError

TYPED = r"$a_^$ #1 <b>|\foo 日本"


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr(cells, "display", lambda data, metadata, raw: outputs.append((data, metadata)))
    yield outputs
    cells.caption_notes.clear()


def labels(figure):
    return [text.text for text in ElementTree.fromstring(svg(figure)).findall(".//{*}text")]


def rows(table):
    return [line.replace("\\", "")[2:-2].split(" | ") for line in table.splitlines()]


@pytest.mark.filterwarnings("error")
def test_every_kind_of_label_stays_as_typed_and_no_setting_changes():
    before = matplotlib.rcParams.copy()
    figure, axes = style.new_figure()
    axes.plot([1, 1000], label=TYPED)
    axes.set(title=TYPED, ylabel=TYPED, yscale="log")
    axes.set_xticks([0, 0.5, 1], [TYPED] * 3)
    axes.legend()
    assert labels(figure).count(TYPED) == 6
    assert {"1", "10", "1,000"} <= set(labels(figure))
    assert matplotlib.rcParams.copy() == before


def test_the_same_drawing_gives_the_same_bytes():
    def draw():
        figure, axes = style.new_figure()
        axes.plot([1, 2], marker="o")
        return cells.stored_output_of(figure)

    assert draw() == draw()


def test_table_formats_alignment_and_missing_values():
    frame = pd.DataFrame({"word": ["a", None], "n": [1200, 3], "p": [0.5, None], "x": [1.0, 2.0]})
    assert rows(markdown_table(frame, {"p": ".0%", "x": "{:.1f} s"})) == [
        ["word", "n", "p", "x"],
        [":--", "--:", "--:", "--:"],
        ["a", "1,200", "50%", "1.0 s"],
        ["–", "3", "–", "2.0 s"],
    ]
    assert rows(markdown_table(frame, ".1f"))[2] == ["a", "1,200", "0.5", "1.0"]


def test_an_index_is_shown_unless_it_is_row_numbers():
    frame = pd.DataFrame({"n": [5], "x": [1]})
    assert rows(markdown_table(frame.set_index("n"))) == rows(markdown_table(frame))
    assert rows(markdown_table(frame.T))[2] == ["n", "5"]


def test_the_first_cell_announces_the_sample(shown, sample_data):
    begin()
    assert "Sample data" in shown[0][0]["text/markdown"]
    cells.table(pd.DataFrame({"n": [1]}), "Ones.")
    assert shown[-1][1]["countwise"]["caption"] == f"Ones. {notebook.SAMPLE_MARK}"


def test_a_widget_redraws_shows_mistakes_and_keeps_its_still(shown, monkeypatch):
    canvas = ipywidgets.Output()
    monkeypatch.setattr(ipywidgets, "Output", lambda outputs: canvas)

    def draw(word):
        if not word:
            raise InputError("type a word")
        return word.upper()

    explore(draw, "Capitals.", word=(box := ipywidgets.Text("one")))
    box.value = "two"
    assert canvas.outputs[0]["data"] == {"text/markdown": "TWO"}
    box.value = ""
    assert canvas.outputs[0]["data"] == {"text/markdown": "type a word"}
    data, metadata = shown[0]
    assert "application/vnd.jupyter.widget-view+json" in data
    assert [output["data"] for output in metadata["countwise"]["still"][1:]] == [{"text/markdown": "ONE"}]
    caption, metadata = shown[1]
    assert caption["text/markdown"].endswith("Capitals.")
    assert metadata["countwise"]["still"][0]["data"]["text/markdown"].endswith(
        "Capitals. Shown for word “one”."
    )


def test_numbers_have_a_true_minus_and_what_rounds_to_zero_has_none():
    frame = pd.DataFrame({"x": [-1.5, -0.0001, float("-inf")], "flag": [True, False, True]})
    assert rows(markdown_table(frame))[1:] == [
        ["--:", ":--"],
        ["−1.500", "True"],
        ["0.000", "False"],
        ["−inf", "True"],
    ]


def test_a_fence_is_longer_than_any_backticks_inside_it():
    assert fenced("a ```` b") == "`````text\na ```` b\n`````"


@pytest.fixture
def shell(monkeypatch, shown):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))
    monkeypatch.setattr(notebook, "get_ipython", lambda: shell)
    monkeypatch.setattr(notebook.datasets, "is_sample", lambda: False)
    begin(
        PAIRS=10,
        SEED=0,
        THRESHOLDS=[0.01, 0],
        NULLS=(None, 0.1),
        DISCOUNT=Setting(0.75, above=0, below=1),
        TEXT=Setting(None, like="", least=5),
    )
    shown.clear()
    return shell


def test_a_changed_setting_is_announced_under_the_cell_that_sets_it(shown, shell):
    for source in ("print(1)", "SEED = 0", "PAIRS = 5\nSEED = 0"):
        assert shell.run_cell(source).success
    assert is_default("SEED") and not is_default("PAIRS") and not is_default()
    ((data, metadata),) = shown
    assert "default, `PAIRS = 10`." in data["text/markdown"] and metadata == {"countwise": {"changed": True}}


def test_a_setting_of_the_wrong_kind_fails_its_cell_by_name(shell, capsys):
    for source, message in {
        "PAIRS = 1e4": "PAIRS must be a whole number, at least 0. It is 10000.0; the default is 10.",
        "PAIRS = 5,000": "It is (5, 0) (a comma",
        "PAIRS = -1": "PAIRS must",
        "PAIRS = None": "PAIRS must",
        "THRESHOLDS = 0.001": "THRESHOLDS must be a list in square brackets, each item a number",
        "THRESHOLDS = []": "THRESHOLDS must",
        "THRESHOLDS = [0.1, None]": "THRESHOLDS must",
        "DISCOUNT = 1": "DISCOUNT must be a number, above 0 and below 1.",
        "DISCOUNT = 0": "DISCOUNT must",
        "TEXT = 'abcd'": "at least 5 characters long. It is 'abcd', of length 4",
        "TEXT = ['a'] * 9": "TEXT must be a string",
    }.items():
        assert not shell.run_cell(source).success
        printed = capsys.readouterr().out
        assert message in printed and printed.count("\n") == 1
    for source in ("PAIRS = 0", "THRESHOLDS = (1, 0.5)", "NULLS = [None]", "TEXT = None", "TEXT = 'abcde'"):
        assert shell.run_cell(source).success


def test_least_and_most_are_themselves_allowed():
    setting = Setting(3, least=1, most=10)
    for value in (1, 10):
        setting.check("HISTORY", value)
    for value in (0, 11):
        with pytest.raises(InputError, match="at least 1 and at most 10"):
            setting.check("HISTORY", value)


def test_a_still_names_a_choice_by_its_label_and_only_the_boxes_that_are_ticked(shown):
    choice = ipywidgets.Dropdown(options={"x3": 0})
    explore(lambda **_: "", "Same.", letter=choice, size=(1, 3), ticked=True, unticked=False)
    (label,) = shown[1][1]["countwise"]["still"]
    assert label["data"]["text/markdown"].endswith("Shown for letter “x3”, size 2, ticked.")


def test_typing_draws_once_when_it_pauses(shown, monkeypatch):
    monkeypatch.setattr(widgets, "TYPING_PAUSE", 0)
    drawn = []
    box = ipywidgets.Text("")
    explore(lambda word: drawn.append(word) or word, "Echo.", word=box)

    async def type_a_word():
        for letter in "abc":
            box.value += letter
        await asyncio.sleep(0.001)

    asyncio.run(type_a_word())
    assert drawn == ["", "abc"]
