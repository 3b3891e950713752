"""Charts of the joint HMM: its jumps, and its place among other aligners."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from countwise.alignment.hmm.jumps import BUCKETS, REACH
from countwise.display.style import COLOURS, MARKERS, new_figure, styled


@styled
def jump_bars(distributions: Mapping[str, np.ndarray]) -> Figure:
    """One panel for each title's distribution over the jump buckets."""
    figure, panels = new_figure(height=1.9, ncols=len(distributions), sharey=True, squeeze=False)
    jumps = np.arange(BUCKETS) - REACH - 1
    for axes, (title, weights) in zip(panels[0], distributions.items(), strict=True):
        axes.bar(jumps, weights)
        axes.set_xticks([jumps[0], -3, 0, 3, jumps[-1]], ["far", "−3", "0", "3", "far"])
        axes.set_title(title)
    panels[0, 0].set_ylabel("probability")
    figure.supxlabel("jump in the source sentence")
    return figure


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
