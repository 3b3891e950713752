"""The recorded comparisons as Markdown, between two marks in docs/benchmarks.md, and that page's picture."""

import re
from typing import Any

import pandas as pd

from benchmarks.chart import error_against_time
from countwise import datasets
from countwise._support import bundled
from countwise.display.style import svg
from countwise.io.outputs import write_text

AREAS = {
    "alignment": "The default aligner",
    "alignment_at_scale": "Alignment at scale",
    "classic_alignment": "Classic aligners",
    "alignment_files": "Parallel text, links and scoring",
    "lm": "Language models",
    "clustering": "Word classes",
    "maxent": "MaxEnt",
    "startup": "Start-up and the report",
}
PAGE = bundled.ROOT / "docs" / "benchmarks.md"
BEGIN, END = "<!-- begin results: `make bench` writes these tables -->", "<!-- end results -->"


def speed_ups(results: pd.DataFrame) -> pd.Series:
    """For each countwise row, the fastest peer's time on that task and input over its own."""
    ours = results.system.str.startswith("countwise")
    fastest_peer = results.seconds.mask(ours).groupby([results.task, results.input]).transform("min")
    return (fastest_peer / results.seconds).where(ours)


def markdown(results: pd.DataFrame) -> str:
    """A row for each measurement that has a peer."""
    lines = ["| Task | Input | countwise | Peers | Times faster |", "|---|---|---|---|--:|"]
    peers = results[~results.system.str.startswith("countwise")]
    for row in results.assign(ratio=speed_ups(results)).dropna(subset="ratio").itertuples():
        beside = peers[(peers.task == row.task) & (peers.input == row.input)].sort_values("seconds")
        theirs = "<br>".join(f"{peer.system}: {_figures(peer)}" for peer in beside.itertuples())
        task = row.task + row.system.removeprefix("countwise").replace(" ", ", ", 1)
        lines.append(f"| {task} | {row.input} | {_figures(row)} | {theirs} | {row.ratio:.1f} |")
    return "\n".join(lines)


def _figures(row: Any) -> str:
    figures = [f"{row.seconds:.3g} s" if row.seconds < 100 else f"{row.seconds:,.0f} s"]
    figures += [] if pd.isna(row.peak_mb) else [f"{row.peak_mb:,.0f} MB"]
    figures += [] if pd.isna(row.quality) else [f"{row.quality:.4g} {row.measure}"]
    return ", ".join(figures)


def update_docs() -> None:
    recorded = {title: datasets.recorded_benchmarks(area) for area, title in AREAS.items()}
    compared = {
        title: rows for title, rows in recorded.items() if len(rows) and speed_ups(rows).notna().any()
    }
    tables = [f"### {title}\n\n{markdown(rows)}" for title, rows in compared.items()]
    region = "\n\n".join([BEGIN, *tables, END])
    page, found = re.subn(f"{re.escape(BEGIN)}.*{END}", lambda _: region, PAGE.read_text("utf-8"), flags=re.S)
    write_text(PAGE, [page] if found else [page, "\n", region, "\n"])
    write_text(PAGE.with_name("aligners.svg"), [svg(error_against_time(recorded[AREAS["alignment"]]))])
