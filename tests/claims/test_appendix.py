import re

from countwise._support import bundled
from countwise.lm.trees import smoothing
from countwise.report.notebooks import read_notebook


def test_the_smoothing_is_described_with_the_library_s_constants():
    text = "\n".join(cell.source for cell in read_notebook(bundled.NOTEBOOKS / "appendix.ipynb").cells)
    rows = re.findall(r"\| (-?\d\.\d) \| (-?\d\.\d) \|$", text.replace("−", "-"), re.MULTILINE)
    assert [tuple(map(float, row)) for row in rows] == list(smoothing.FEATURES.values())
    assert f"at most {smoothing.ITERATIONS_PER_FEATURE * len(rows)} steps" in text
