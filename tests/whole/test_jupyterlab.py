"""Real JupyterLab in headless Chromium, on the sample.

Each chapter runs here with the settings in other_settings/; test_installation.py runs it with its own.
Set SCREENSHOTS to a folder to use the real data and keep a picture of each widget.
"""

import os
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from countwise._support import bundled
from countwise.report.notebooks import read_notebook
from countwise.report.stills import marks

pytestmark = pytest.mark.slow

CHAPTERS = sorted(bundled.NOTEBOOKS.glob("[0-9]*.ipynb"))
PROBLEMS = """.jp-OutputArea-output[data-mime-type='application/vnd.jupyter.stderr'],
    .jp-OutputArea-output[data-mime-type='application/vnd.jupyter.error'],
    .jupyter-widgets-error-widget, mjx-merror"""
CONTENT = (
    "canvas => canvas.textContent + [...canvas.querySelectorAll('img')].map(image => image.src).join('')"
)
BARS = ".jp-RenderedHTML pre:has-text('%|')"
# Runs each code cell twice in a row, and gives its outputs from both times.
RUN_EACH_TWICE = """async () => {
    const notebook = window.jupyterapp.shell.currentWidget.content;
    const runs = [];
    for (const [index, cell] of [...notebook.widgets].entries()) {
        if (cell.model.type != "code") continue;
        notebook.activeCellIndex = index;
        const outputs = [];
        for (const _ of ["first", "second"]) {
            await window.jupyterapp.commands.execute("notebook:run-cell");
            outputs.push(cell.model.outputs.toJSON());
        }
        runs.push([cell.model.sharedModel.getSource(), ...outputs]);
    }
    return runs;
}"""
OPEN = """async options => {
    const panel = await window.jupyterapp.commands.execute("docmanager:open", options);
    await panel.revealed;
    await panel.context.ready;
    panel.content.node.focus();  // commands act on the document that has the focus
}"""
CLOSE = """async () => {
    const panel = window.jupyterapp.shell.currentWidget;
    await panel.sessionContext.shutdown();
    panel.dispose();
}"""
VIEWPORT = {"width": 1250, "height": 1300}
PATIENCE_MS = 120_000
POLLING_MS = 200
TYPED = r"$a_b$ #1 <b>x</b> | \(y\) *z*"


@pytest.fixture(scope="module")
def window(lab, browser):
    """Loading JupyterLab costs more than most chapters do, so the tests share one window."""
    window = browser.new_page(viewport=VIEWPORT)
    window.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    window.goto(lab[1]("appendix.ipynb"))
    wait_until_idle(window)
    window.evaluate(CLOSE)
    yield window
    window.close()


@pytest.fixture
def page(window):
    yield window
    window.evaluate(CLOSE)
    window.set_viewport_size(VIEWPORT)


def open_notebook(page, name):
    page.evaluate(OPEN, {"path": name})
    wait_until_idle(page)


def wait_until_idle(page):
    status = "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus"
    page.wait_for_function(f"{status} == 'idle'", polling=POLLING_MS)


def run_all(page):
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    assert page.locator(PROBLEMS).all_inner_texts() == []


def move_a_control(widget):
    if (slider := widget.locator(".noUi-handle")).count():
        at_start = slider.first.get_attribute("aria-valuenow") == slider.first.get_attribute("aria-valuemin")
        slider.first.press("End" if at_start else "Home")
    elif (box := widget.locator("input[type=text], textarea")).count():
        box.first.fill("the other")
    else:
        menu = widget.locator("select").first
        menu.select_option(index=0 if menu.evaluate("menu => menu.selectedIndex") else 1)


def screenshot(element, name):
    if folder := os.environ.get("SCREENSHOTS"):
        element.screenshot(path=Path(folder, f"{name}.png"))


def save_and_reopen(page, name):
    page.evaluate("window.jupyterapp.commands.execute('docmanager:save')")
    page.wait_for_function("!window.jupyterapp.shell.currentWidget.context.model.dirty")
    page.evaluate(CLOSE)
    page.evaluate(OPEN, {"path": name, "kernelPreference": {"shouldStart": False, "canStart": False}})


def expect_stored_figures(page, path):
    outputs = [output for cell in read_notebook(path).cells for output in cell.get("outputs", [])]
    figures = sum("image/svg+xml" in output.get("data", {}) for output in outputs)
    expect(page.locator(".jp-OutputArea-output img")).to_have_count(figures)


def open_scratch(lab, page, name, *sources):
    cells = list(map(nbformat.v4.new_code_cell, sources))
    metadata = read_notebook(bundled.NOTEBOOKS / "appendix.ipynb").metadata
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab[0] / name)
    open_notebook(page, name)


def start_all(page):
    page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")


def give_other_settings(path):
    notebook = read_notebook(path)
    (settings,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    changes = (Path(__file__).with_name("other_settings") / f"{path.name[:2]}.py").read_text("utf-8")
    assigned = re.compile(r"^([A-Z_0-9]+) =", re.M)
    assert set() < set(assigned.findall(changes)) <= set(assigned.findall(settings.source))
    settings.source += f"\n{changes}"
    nbformat.write(notebook, path)


def table_lengths(outputs):
    texts = ("".join(output.get("data", {}).get("text/markdown", "")) for output in outputs)
    return [len(text.splitlines()) for text in texts if text.startswith("| ")]


def run_each_cell_twice(page):
    runs = page.evaluate(RUN_EACH_TWICE)
    assert any("changed" in marks(output) for _, first, _ in runs for output in first)
    for source, first, second in runs:
        assert not [output for output in first if "traceback" in output or output.get("name") == "stderr"]
        assert table_lengths(first) == table_lengths(second), source
    assert page.locator(PROBLEMS).all_inner_texts() == []


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_shows_its_figures_follows_other_settings_responds_and_reopens(lab, page, path):
    give_other_settings(lab[0] / path.name)
    open_notebook(page, path.name)
    expect_stored_figures(page, path)
    expect(page.get_by_text("comes alive").first).to_be_attached()
    assert not page.evaluate("window.jupyterapp.shell.currentWidget.context.model.dirty")

    run_each_cell_twice(page)
    expect(page.locator(BARS)).to_have_count(0)
    widgets = page.locator(".jp-OutputArea-output > .widget-vbox")
    expect(widgets.first).to_be_attached()
    for number, widget in enumerate(widgets.all(), 1):
        canvas = widget.locator(".widget-output .jp-OutputArea")
        expect(canvas.locator("img, table, p, pre").first).to_be_visible()
        screenshot(widget, f"{path.stem}-{number}")
        before = canvas.evaluate(CONTENT)
        move_a_control(widget)
        changed = f"([canvas, before]) => ![before, ''].includes(({CONTENT})(canvas))"
        page.wait_for_function(changed, arg=[canvas.element_handle(), before], polling=POLLING_MS)
        screenshot(widget, f"{path.stem}-{number}-moved")
    assert page.locator(PROBLEMS).all_inner_texts() == []

    live = widgets.count()
    save_and_reopen(page, path.name)
    expect(page.get_by_text("comes alive")).to_have_count(live)
    expect_stored_figures(page, lab[0] / path.name)
    assert "widget-view" not in (lab[0] / path.name).read_text("utf-8")
    assert page.locator(PROBLEMS).all_inner_texts() == []


def test_typed_text_shows_as_typed_in_a_widget(lab, page):
    code = """
import pandas as pd
from countwise.display import explore, literal
explore(lambda text: [f"{literal(text)} and $x^2$", pd.DataFrame({"text": [text]})], "Echo.", text="start")
"""
    open_scratch(lab, page, "echo.ipynb", code)
    run_all(page)
    box = page.locator(".widget-text input")
    box.fill(TYPED)
    expect(page.locator(".widget-output td")).to_have_text(TYPED)
    expect(page.locator(".widget-output mjx-container")).to_have_count(1)
    expect(page.locator(".widget-output p")).to_contain_text(TYPED)


def test_figures_fit_a_narrow_window_and_take_a_control_character(lab, page):
    code = """
from countwise.display import begin, explore, figure, style
begin()
def draw(size):
    drawing, axes = style.new_figure()
    axes.set(title="a\\x01b", xticks=[0], xticklabels=["\\x1b"])
    return drawing
figure(draw(1), "Still.")
explore(draw, "Live.", size=(1, 3))
"""
    page.set_viewport_size({"width": 720, "height": 900})
    open_scratch(lab, page, "narrow.ipynb", code)
    run_all(page)
    images = page.locator(".jp-OutputArea-output img")
    expect(images).to_have_count(2)
    room = page.locator(".jp-Cell-outputArea").first.bounding_box()
    for image in images.all():
        expect(image).not_to_have_js_property("naturalWidth", 0)
        box = image.bounding_box()
        assert box["x"] + box["width"] <= room["x"] + room["width"] + 1
        assert box["height"] / box["width"] == pytest.approx(2.8 / 6.3, abs=0.02)


def test_run_all_stops_at_a_bad_setting_and_names_it(lab, page):
    first = "from countwise.display import begin\nbegin(PAIRS=10)"
    open_scratch(lab, page, "setting.ipynb", first, "PAIRS = 5,000", "print('not', 'reached')")
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells').catch(() => {})")
    expect(page.locator(PROBLEMS)).to_have_text(re.compile("^InputError: PAIRS must be a whole number"))
    wait_until_idle(page)
    assert "not reached" not in "".join(page.locator(".jp-OutputArea-output").all_inner_texts())


def test_a_long_cell_has_a_bar_and_stops_cleanly(lab, page):
    code = """
import time
from countwise.display import begin
from countwise.progress import progress
from countwise._support.threads import ordered_map
begin()
for size in progress(range(2), "sizes"):
    list(progress(ordered_map(time.sleep, [0.1] * 5000), "steps", 5000))
"""
    open_scratch(lab, page, "long.ipynb", code, "print('not', 'reached')")
    start_all(page)
    expect(page.locator(".jp-OutputArea-output").get_by_text("steps:")).to_have_count(1)
    page.evaluate("window.jupyterapp.commands.execute('notebook:interrupt-kernel')")
    expect(page.locator(".jp-OutputArea-output").get_by_text("Stopped.")).to_be_visible()
    expect(page.locator(BARS)).to_have_count(0)
    wait_until_idle(page)
    screenshot(page, "stopped")
    shown = "".join(page.locator(".jp-OutputArea-output").all_inner_texts())
    assert "Traceback" not in shown and "not reached" not in shown
