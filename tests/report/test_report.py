import json
import logging
import runpy
import sys
import tempfile

import nbformat
import pypdf
import pytest
from nbconvert.nbconvertapp import NbConvertApp
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from countwise import datasets
from countwise._support import bundled
from countwise.errors import InputError
from countwise.report.build import build
from countwise.report.notebooks import notebooks_in

WORDS = [
    "$a_b$",
    "#1",
    "<b>",
    "a|b",
    r"\n\(",
    "*x*",
    '"q"',
    "it's",
    "a--b",
    "a...",
    "/",
    "-",
    "=",
    "1.",
    "@x",
    "ёж",
]
SHOW_EVERYTHING = f"""
import warnings
import pandas as pd
from countwise import progress
from countwise.display import begin, explore, figure, literal, say, style, table

begin()
hidden_name = {WORDS!r}
warnings.warn("a warning")
say("Said: " + literal(" ".join(hidden_name)))
table(pd.DataFrame({{"word": [f"{{word}} cell" for word in hidden_name]}}), "Typed words.")

def draw(title):
    drawing, axes = style.new_figure(height=1)
    axes.set_title(title)
    return drawing

figure(draw("drawn " + " ".join(hidden_name)), "A drawing.")
progress.PATIENCE = 0
for step in progress.progress(range(2), "a bar"):
    pass
explore(draw, "A widget.", title="the still")
"""


def save(path, *code, prose="# 3. Title\n\nModel 1's 'sum' $\\sum_i x_i$."):
    cells = [new_markdown_cell(prose), *map(new_code_cell, code)]
    nbformat.write(new_notebook(cells=cells, metadata={"authors": [{"name": "A Student"}]}), path)
    return path


def pages(pdf):
    return [page.extract_text() for page in pypdf.PdfReader(pdf).pages]


def pretend_there_is_real_data(folder, monkeypatch):
    (folder / "letters").mkdir()
    (folder / "letters/textA.txt").write_text("abc")
    monkeypatch.setenv("COUNTWISE_DATA", str(folder))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    with pytest.MonkeyPatch.context() as monkeypatch:
        pretend_there_is_real_data(folder, monkeypatch)
        save(folder / "03_demo.ipynb", SHOW_EVERYTHING)
        save(folder / "appendix.ipynb", prose="# Notation\n\n## Symbols\n\nAs in Table 3.1.")
        build(notebooks_in(folder), folder / "report.pdf")
    return folder


def test_the_pdf_has_contents_maths_numbered_captions_and_no_code(built):
    title, contents, body, appendix = pages(built / "report.pdf")
    assert "countwise" in title and "Sample data" not in title
    assert "3. Title" in contents and "Symbols" in contents and "Notation" in appendix
    for expected in (
        "∑",
        "Model 1’s ‘sum’",
        "Table 3.1. Typed words.",
        "Figure 3.1. A drawing.",
        "the still",
        "Figure 3.2. A widget.",
    ):
        assert expected in body
    assert not any(words in body for words in ("hidden_name", "a warning", "Run All", "a bar", "cannot"))
    assert not any(page.images for page in pypdf.PdfReader(built / "report.pdf").pages)


def test_words_appear_as_typed_in_prose_tables_and_figures(built):
    text = "".join("".join(pages(built / "report.pdf")).split())
    assert f"Said:{''.join(WORDS)}" in text
    assert "".join(f"{word}cell" for word in WORDS) in text
    assert f"drawn{''.join(WORDS)}" in text


def test_stored_outputs_hold_stills_and_nothing_of_this_run(built):
    stored = json.loads((built / "03_demo.ipynb").read_text())
    outputs = json.dumps(stored["cells"][1]["outputs"])
    assert "the still" in outputs
    for trace in ("widget-view", "UserWarning", "a bar", 'text/html": []', str(built)):
        assert trace not in outputs
    assert stored["metadata"] == {"authors": [{"name": "A Student"}]} and not stored["cells"][1]["metadata"]


def test_stored_outputs_export_without_running_and_code_can_be_shown(built):
    build(notebooks_in(built), built / "again.pdf", run=False)
    assert (built / "again.pdf").read_bytes() == (built / "report.pdf").read_bytes()
    build([built / "03_demo.ipynb"], built / "code.pdf", run=False, show_code=True)
    assert "hidden_name" in "".join(pages(built / "code.pdf"))


def test_the_sample_is_announced_everywhere_and_its_outputs_are_not_stored(tmp_path, sample_data, capsys):
    notebook = save(tmp_path / "a.ipynb", "from countwise.display import begin; begin()")
    before = notebook.read_bytes()
    build([notebook, save(tmp_path / "b.ipynb")], tmp_path / "report.pdf")
    title, _, chapter, _ = pages(tmp_path / "report.pdf")
    assert all(datasets.SAMPLE_NOTICE[:30] in text for text in [capsys.readouterr().err, title, chapter])
    assert notebook.read_bytes() == before


def test_a_failing_cell_names_its_notebook_stops_the_others_and_keeps_the_old_pdf(tmp_path):
    save(tmp_path / "00_broken.ipynb", "1", "1 / 0")
    save(tmp_path / "01_endless.ipynb", "import time; time.sleep(3600)")
    (tmp_path / "old.pdf").write_text("old")
    with pytest.raises(InputError, match="(?s)00_broken.ipynb: cell 3 failed.*ZeroDivisionError"):
        build(notebooks_in(tmp_path), tmp_path / "old.pdf")
    assert (tmp_path / "old.pdf").read_text() == "old"


def test_a_notebook_edited_during_the_run_is_not_overwritten(tmp_path, monkeypatch):
    pretend_there_is_real_data(tmp_path, monkeypatch)
    build([save(tmp_path / "a.ipynb", "open('a.ipynb', 'w').write('my edit')")], None)
    assert (tmp_path / "a.ipynb").read_text() == "my edit"


def test_all_that_cannot_be_set_is_named_before_anything_runs(tmp_path):
    save(tmp_path / "a.ipynb", "open('ran', 'w')", prose=r"$\nosuchcommand{x}$")
    nbformat.write(
        new_notebook(cells=[new_code_cell("1"), new_markdown_cell("![](lost.png)")]), tmp_path / "b.ipynb"
    )
    with pytest.raises(
        InputError, match=r"a.ipynb: cell 1: .*nosuchcommand.*\n.*b.ipynb: cell 2: .*lost.png"
    ):
        build(notebooks_in(tmp_path), tmp_path / "a.pdf")
    with pytest.raises(InputError, match="lost.png"):
        build([tmp_path / "b.ipynb"], tmp_path / "a.pdf", run=False)
    assert not (tmp_path / "ran").exists() and not (tmp_path / "a.pdf").exists()


def test_an_output_that_cannot_be_set_does_not_waste_the_run_nor_does_a_long_tmpdir(
    tmp_path, monkeypatch, capsys
):
    (folder := tmp_path / ("long" * 30)).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    code = "import sys; from IPython.display import Markdown; print('Careful', file=sys.stderr)"
    build([save(tmp_path / "a.ipynb", code, r"Markdown(r'$\nosuchcommand$')")], tmp_path / "a.pdf")
    said = capsys.readouterr().err
    assert "a.ipynb: cell 3: cannot set" in said and "a warned: Careful" in said
    assert "nosuchcommand" in pages(tmp_path / "a.pdf")[0]


@pytest.mark.parametrize(
    ("chapters", "others"),
    [
        (
            ["00_a", "2_b", "13_mine", "appendix"],
            ["(old)", "Untitled", "Untitled1", "00_a-Copy1", "notes", ".hidden"],
        ),
        (["notes", "work"], ["Untitled"]),
        (["Untitled"], []),
    ],
)
def test_which_notebooks_are_chapters(tmp_path, chapters, others):
    for name in chapters + others:
        (tmp_path / f"{name}.ipynb").touch()
    assert [path.stem for path in notebooks_in(tmp_path)] == chapters


@pytest.mark.parametrize("options", [[], ["--notebooks", "."]])
def test_in_a_folder_of_copies_the_copies_are_exported_and_scratch_is_not(tmp_path, run_countwise, options):
    save(tmp_path / "00_summary.ipynb", prose="# My own summary")
    save(tmp_path / "Untitled.ipynb", prose="Scratch")
    said = run_countwise("report", "--stored", *options).stderr
    assert str(tmp_path) in said and "left out Untitled.ipynb" in said
    (page,) = pages(tmp_path / "build/report.pdf")
    assert "My own summary" in page


def test_single_notebooks_are_exported_by_the_module(tmp_path, monkeypatch):
    notebook = save(tmp_path / "a.ipynb", "shown = 1")
    monkeypatch.setattr(
        sys, "argv", ["report", str(notebook), "--stored", "--code", "--pdf", f"{tmp_path}/a.pdf"]
    )
    with pytest.raises(SystemExit, match="^0$"):
        runpy.run_module("countwise.report", run_name="__main__")
    assert "shown = 1" in pages(tmp_path / "a.pdf")[0]


def test_nbconvert_knows_the_exporter(tmp_path, caplog):
    notebook = save(tmp_path / "my notes.ipynb", "answer = 42", prose=r"$\nosuchcommand$")
    app = NbConvertApp(log=logging.getLogger("exporting"))
    app.initialize(["--to", "typstpdf", str(notebook)])
    app.start()
    assert "my notes.ipynb: cell 1: cannot set" in caplog.text
    assert "answer = 42" in pages(notebook.with_suffix(".pdf"))[0]


def test_a_file_that_is_no_notebook_is_refused(tmp_path):
    (tmp_path / "a.ipynb").write_text("[1")
    with pytest.raises(InputError, match="a.ipynb: not a Jupyter notebook"):
        build([tmp_path / "a.ipynb"], None)


def test_copying_the_notebooks_keeps_the_users_work(tmp_path, run_countwise):
    first, *others = notebooks_in(bundled.NOTEBOOKS)
    (tmp_path / first.name).write_text("my work")
    assert f"kept your {first.name}" in run_countwise("notebooks", ".").stderr
    assert (tmp_path / first.name).read_text() == "my work"
    assert all((tmp_path / path.name).read_bytes() == path.read_bytes() for path in others)


def test_a_copied_chapter_imports_the_figures_beside_it(tmp_path, run_countwise, sample_data):
    run_countwise("notebooks", "mine")
    for original in bundled.NOTEBOOKS.glob("figures/*.py"):
        assert (tmp_path / "mine/figures" / original.name).read_bytes() == original.read_bytes()
    (tmp_path / "mine/figures/__init__.py").write_text("EDITED = True")
    assert "kept your mine/figures/__init__.py" in run_countwise("notebooks", "mine").stderr
    build([save(tmp_path / "mine/a.ipynb", "from figures import EDITED")], None)
