"""Chapter 5: the spread of resampled error rates."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from countwise.display.style import GREY, INK, new_figure, styled


@styled
def histograms(panels: Mapping[str, np.ndarray], label: str) -> Figure:
    """A panel of resampled values for each title, on one scale. Dashed lines enclose the middle 95%."""
    figure, (row,) = new_figure(height=2.0, ncols=len(panels), squeeze=False, sharex=True, sharey=True)
    bins = np.histogram_bin_edges(np.concatenate(list(panels.values())), 50)
    for axes, (title, values) in zip(row, panels.items(), strict=True):
        axes.hist(values, bins, color=GREY)
        for end in np.quantile(values, [0.025, 0.975]):
            axes.axvline(end, color=INK, linestyle="--", linewidth=0.9)
        axes.set(title=title, xlabel=label)
    row[0].set_ylabel("resamples")
    return figure
