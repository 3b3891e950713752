"""Each chapter runs on the sample with the settings in other_settings/, and every cell can be run twice."""

import copy
import re
from pathlib import Path

import pytest

from countwise._support import bundled
from countwise.report.execute import run_notebooks
from countwise.report.notebooks import read_notebook
from countwise.report.stills import marks

pytestmark = pytest.mark.slow

CHAPTERS = sorted(bundled.NOTEBOOKS.glob("[0-9]*.ipynb"))


def tables(cell):
    texts = (output.get("data", {}).get("text/markdown", "") for output in cell.get("outputs", []))
    return [text.splitlines() for text in texts if text.startswith("| ")]


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_follows_other_settings(path, sample_data):
    notebook = read_notebook(path)
    (settings,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    changes = (Path(__file__).with_name("other_settings") / f"{path.name[:2]}.py").read_text("utf-8")
    assigned = re.compile(r"^([A-Z_0-9]+) =", re.M)
    assert set() < set(assigned.findall(changes)) <= set(assigned.findall(settings.source))
    settings.source += f"\n{changes}"
    repeats = [(cell, copy.deepcopy(cell)) for cell in notebook.cells]
    notebook.cells = [cell for pair in repeats for cell in pair]
    run_notebooks({path: notebook})

    assert any("changed" in marks(output) for output in settings.outputs)
    for first, second in repeats:
        assert list(map(len, tables(first))) == list(map(len, tables(second))), first.source
        assert not [output for output in first.get("outputs", []) if output.get("name") == "stderr"]
