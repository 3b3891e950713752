"""What every user waits for: the command starting, data loading, a figure, the PDF."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import COUNTWISE, FULL, Row, time_call, time_process
from countwise import datasets
from countwise._support import bundled
from countwise.display import style
from countwise.display.style import svg
from countwise.report.notebooks import copy_notebooks

row = partial(Row, "startup")


def draw() -> str:
    figure, axes = style.new_figure()
    axes.plot(np.arange(100) ** 2, marker="o")
    return svg(figure)


def run() -> Iterator[Row]:
    yield row("--help", "none", "command", "countwise", *time_process([*COUNTWISE, "--help"], 5)[:2])
    for package in ("alignment", "clustering", "lm", "maxent", "display"):
        timed = time_process([sys.executable, "-c", f"import countwise.{package}"], 3)
        yield row("import", f"countwise.{package}", "Python", "countwise", *timed[:2])
    loaders: dict[str, Callable[[], object]] = {
        "Hansards 100K": partial(datasets.hansards, 100_000),
        "novels as words": datasets.novels_as_words,
    }
    for name, load in loaders.items():
        yield row("load a data set", name, "Python", "countwise", time_call(load, 3).seconds)
    yield row("draw as SVG", "a curve of 100 points", "Python", "countwise", time_call(draw, 5).seconds)

    with tempfile.TemporaryDirectory() as folder:
        copy_notebooks(bundled.NOTEBOOKS, Path(folder))
        report = [*COUNTWISE, "report", "--notebooks", folder, "-o", f"{folder}/report.pdf"]
        timed = time_process([*report, "--stored"])
        yield row("export stored outputs", "all notebooks", "command", "countwise", *timed[:2])
        if FULL:
            cold = {"NUMBA_CACHE_DIR": f"{folder}/numba", "FULL": "0"}
            timed = time_process(report, env=cold)
            yield row(
                "build the report, compiling too", "all notebooks", "command", "countwise", timed.seconds
            )
