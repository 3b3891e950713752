"""The prose's claims are tested on the tables that the notebooks computed from the real data."""

import html
import re

import pandas as pd
import pytest

from countwise._support import bundled
from countwise.report.notebooks import read_notebook
from countwise.report.stills import marks


class StoredOutputs:
    def __init__(self):
        self.tables = {}
        for path in bundled.NOTEBOOKS.glob("*.ipynb"):
            for cell in read_notebook(path).cells:
                outputs = cell.get("outputs", [])
                for body, caption in zip(outputs, outputs[1:], strict=False):
                    if marks(caption).get("kind") == "table":
                        self.tables[marks(caption).get("number")] = body.data["text/markdown"]

    def table(self, number):
        """Indexed by its first column. Cells that read as numbers are floats, and 4.9% is 4.9."""
        headings, _, *rows = (
            [typed(cell) for cell in line[2:-2].split(" | ")] for line in self.tables[number].splitlines()
        )
        return pd.DataFrame([list(map(value, row)) for row in rows], columns=headings).set_index(headings[0])


def typed(cell):
    return html.unescape(re.sub(r"</?span>|\\(.)", r"\1", cell))


def value(text):
    try:
        return float(text.replace(",", "").replace("−", "-").replace("–", "nan").removesuffix("%"))
    except ValueError:
        return text


@pytest.fixture(scope="session")
def stored():
    return StoredOutputs()
