"""The committed notebooks, as a reader meets them before running anything."""

import re
from urllib.parse import quote

import pytest

from countwise._support import bundled
from countwise.report.notebooks import read_notebook
from countwise.report.stills import marks

CHAPTERS = sorted(bundled.NOTEBOOKS.glob("[0-9]*.ipynb"))
KEPT_IN_LINKS = "#/?:@!$&'()*+,;=%"
each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


def tags(cell):
    return cell.metadata.get("tags", [])


def printed(path):
    return [cell for cell in read_notebook(path).cells if "lab-only" not in tags(cell)]


def outputs_of(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


def prose(path, captions=False):
    texts = [cell.source for cell in printed(path) if cell.cell_type == "markdown"]
    texts += [marks(output).get("caption", "") for output in outputs_of(printed(path)) if captions]
    return " ".join(" ".join(texts).split())


@each_chapter
def test_it_was_run_on_real_data_and_is_small_and_clean(path):
    code = [cell for cell in read_notebook(path).cells if cell.cell_type == "code"]
    assert "begin(" in code[0].source
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in outputs_of(code):
        assert not marks(output).keys() & {"sample", "changed"} and output.output_type != "error"
    assert not re.search(
        r"widget-view|object at 0x|site-packages|[ \"']/(tmp|home|Users)/", path.read_text("utf-8")
    )
    assert path.stat().st_size < 1_000_000


@each_chapter
@pytest.mark.parametrize("kind", ["figure", "table"])
def test_figures_and_tables_are_numbered_in_order_and_referred_to(path, kind):
    numbers = [mark["number"] for mark in map(marks, outputs_of(printed(path))) if mark.get("kind") == kind]
    assert numbers == [f"{int(path.name[:2])}.{k + 1}" for k in range(len(numbers))]
    assert set(re.findall(rf"{kind.title()} (\d+\.\d+)", prose(path))) == set(numbers)


@each_chapter
def test_code_is_either_printed_and_short_or_folded(path):
    for cell in printed(path):
        if cell.cell_type == "code" and not cell.metadata.get("jupyter", {}).get("source_hidden"):
            lines = cell.source.splitlines()
            assert "show-code" in tags(cell) and len(lines) <= 20 and max(map(len, lines)) <= 88, cell.source


@each_chapter
def test_the_printed_prose_does_not_speak_of_what_only_jupyterlab_has(path):
    assert not re.findall(r"widget|slider|embedded sample", prose(path, captions=True))


def test_no_figure_is_printed_twice():
    outputs = [output.get("data", {}) for path in CHAPTERS for output in outputs_of(printed(path))]
    figures = [data["image/svg+xml"] for data in outputs if "image/svg+xml" in data]
    assert len(set(figures)) == len(figures) > 0


def test_the_text_and_the_bibliography_name_the_same_works():
    appendix = read_notebook(bundled.NOTEBOOKS / "appendix.ipynb").cells
    entries = re.findall(r"^- ([\w-]+),.*? \((\d{4})\)\.", "\n".join(cell.source for cell in appendix), re.M)
    name = r"[A-ZÖ][\w-]+"
    citation = (
        rf"({name})(?:, {name} and {name}| and {name}| et al\.)?(?:['’]s?)? (?:\(|(?=\d{{4}}[);,]))(\d{{4}})"
    )
    cited = {work for path in CHAPTERS for work in re.findall(citation, prose(path, captions=True))}
    assert cited == set(entries)


def test_every_notebook_has_the_same_metadata_so_that_jupyterlab_finds_nothing_to_add():
    """tests/whole/test_export.py opens one of them."""
    notebooks = list(map(read_notebook, bundled.NOTEBOOKS.glob("*.ipynb")))
    for notebook in notebooks:
        assert notebook.metadata == notebooks[0].metadata and notebook.nbformat_minor == 5
        assert notebook.metadata.keys() == {"kernelspec", "language_info"}
        assert "version" not in notebook.metadata.language_info
        for cell in notebook.cells:
            assert cell.metadata.keys() <= {"tags", "jupyter"}
            assert cell.metadata.get("jupyter", {"source_hidden": True}) == {"source_hidden": True}


def anchors(path):
    """JupyterLab names a heading by its text, with a hyphen for each space."""
    headings = re.findall(r"^#+ (.*)", markdown(path), re.MULTILINE)
    return {re.sub("[*`]", "", heading).replace(" ", "-") for heading in headings}


def markdown(path):
    return "\n".join(cell.source for cell in read_notebook(path).cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("path", sorted(bundled.NOTEBOOKS.glob("**/[!.]*.ipynb")), ids=lambda path: path.stem)
def test_every_link_has_its_target(path):
    """JupyterLab encodes a link and never decodes it, so none reaches a heading with " or σ in it."""
    for link in re.findall(r"\]\((?!https?:)((?:[^()\s]|\(\S*?\))+)\)", markdown(path)):
        file, _, anchor = quote(link, safe=KEPT_IN_LINKS).partition("#")
        target = path.parent / (file or path.name)
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
