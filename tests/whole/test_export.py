"""File > Save and Export in real JupyterLab."""

import io
import zipfile

import nbformat
import pypdf
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from countwise._support import bundled
from countwise.report.notebooks import read_notebook

pytestmark = pytest.mark.slow

METADATA = read_notebook(bundled.NOTEBOOKS / "appendix.ipynb").metadata
CHAPTER = "03_chou_tree.ipynb"
PROSE = r"""# Ünïcode title

H<sub>2</sub>O, $ \bf w $ and ![a box](my%20café.png), but $\nosuchcommand$.

<script>alert(1)</script>
"""


@pytest.fixture(scope="module")
def own(lab):
    """A user's own notebook, with one formula that cannot be set."""
    Image.new("RGB", (8, 8), "red").save(lab[0] / "my café.png")
    cells = [new_markdown_cell(PROSE), new_code_cell("answer = 42")]
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), lab[0] / "my notes.ipynb")
    return lab[0] / "my notes.ipynb"


def open_notebook(page, address):
    page.goto(address)
    page.wait_for_function(
        """window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"""
    )
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.session.kernel.info")


def export_menu(page):
    page.locator(".lm-MenuBar-itemLabel").get_by_text("File", exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text("Save and Export Notebook").click()
    entries = page.locator("#jp-mainmenu-file-notebookexport .lm-Menu-itemLabel")
    entries.get_by_text("HTML", exact=True).wait_for()
    return entries


def export(page, label):
    """What the browser downloads, with the dialogue's default answer."""
    with page.expect_download() as started:
        export_menu(page).get_by_text(label, exact=True).click()
        if label == "HTML":
            page.locator(".jp-Dialog .jp-mod-accept").click()
    return started.value.path().read_bytes()


def text_of(pdf):
    return "".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages)


def test_the_export_menu(lab, page, own):
    """In one page, since loading JupyterLab is most of the cost."""
    open_notebook(page, lab[1](CHAPTER))
    check_that_the_chapter_is_unchanged_and_every_entry_exports_it(page)
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.evaluate(
        "async path => { await window.jupyterapp.commands.execute('docmanager:open', {path}) }", own.name
    )
    page.get_by_role("heading", name="Ünïcode title").wait_for()
    check_a_users_own_notebook_as_pdf_and_html(page)


def check_that_the_chapter_is_unchanged_and_every_entry_exports_it(page):
    page.wait_for_timeout(1000)  # nothing announces that no change is coming
    assert not page.evaluate("window.jupyterapp.shell.currentWidget.model.dirty")
    labels = export_menu(page).all_inner_texts()
    page.mouse.click(1000, 10)  # closes the menu
    assert {"HTML", "Markdown", "PDF", "Typstpdf", "Executable Script"} <= set(labels)
    for label in labels:
        content = export(page, label)
        if zipfile.is_zipfile(io.BytesIO(content)):
            archive = zipfile.ZipFile(io.BytesIO(content))
            content = archive.read(archive.namelist()[0])
        assert "Chou" in (text_of(content) if content.startswith(b"%PDF") else content.decode()), label


def check_a_users_own_notebook_as_pdf_and_html(page):
    printed = text_of(export(page, "Typstpdf"))
    assert printed.startswith("Ünïcode title") and "answer = 42" in printed and "nosuchcommand" in printed
    shown = BeautifulSoup(export(page, "HTML"), "html.parser").select_one(".jp-RenderedMarkdown")
    assert shown.h1 and shown.sub and shown.img["src"].startswith("data:") and "<" not in shown.text
    assert not shown.script
