"""The aligners' errors against their times, for the page of benchmarks."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from countwise.display.style import COLOURS, MARKERS, new_figure, styled


@styled
def error_against_time(recorded: pd.DataFrame) -> Figure:
    """A line for each system through its recorded runs on Hansards."""
    figure, axes = new_figure(height=2.7)
    whole_runs = (recorded.task == "train and align") & recorded.input.str.startswith("Hansards")
    results = recorded[whole_runs].sort_values("seconds")
    for (system, rows), colour, marker in zip(results.groupby("system"), COLOURS, MARKERS, strict=False):
        axes.plot(rows.seconds, rows.quality, color=colour, marker=marker, label=system)
        for size, seconds, aer in zip(rows.input, rows.seconds, rows.quality, strict=True):
            axes.annotate(size.split()[-1], (seconds, aer), (0, 5), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="seconds, from text to links", ylabel="AER (%)")
    axes.margins(y=0.2)
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_locator(NullLocator())
    axes.grid(axis="y")
    if len(results):
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
    return figure
