"""A chart of alignment scores over a setting."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from countwise.display.style import MARKERS, new_figure, styled


@styled
def lines(panels: Mapping[str, pd.DataFrame]) -> Figure:
    """A panel for each y label, with a line for each column of its frame. The index names the x axis."""
    figure, (row,) = new_figure(height=2.5, ncols=len(panels), squeeze=False)
    for axes, (label, frame) in zip(row, panels.items(), strict=True):
        for name, marker in zip(frame, MARKERS, strict=False):
            axes.plot(list(frame.index), frame[name].to_numpy(), marker=marker, label=name)
        axes.set(xlabel=frame.index.name, ylabel=label)
        axes.grid(axis="y")
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    return figure
