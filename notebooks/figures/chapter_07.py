"""Chapter 7: the weights of small models, and two solvers on their way to the minimum."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from countwise.display.style import COLOURS, GREY, MARKERS, new_figure, styled
from countwise.maxent import MaxEnt


@styled
def draw_weights(models: Sequence[MaxEnt], label: str, query: list[str]) -> Figure:
    """A panel for each small model: its weights for one class, and that class's probability for `query`."""
    figure, panels = new_figure(
        2.6 + 1.2 * len(models), 1.9, ncols=len(models), sharex=True, sharey=True, squeeze=False
    )
    for axes, model in zip(panels[0], models, strict=True):
        _, names, weights = zip(*sorted(model.top_features(label)), strict=True)
        axes.barh(names, weights, color=[COLOURS[0] if name in query else COLOURS[7] for name in names])
        axes.axvline(0, color=GREY, linewidth=0.6)
        axes.set_title(
            f"σ = {model.sigma_:.3g}:  p({label}) = {model.explain(query).probabilities[label]:.3f}"
        )
        axes.set_xlabel(f"weight for {label}")
    return figure


@styled
def draw_convergence(histories: Mapping[str, Sequence[float]], optimum: float) -> Figure:
    """Each solver's relative distance from the minimum after each of its iterations."""
    figure, axes = new_figure(5.0, 2.6)
    for (name, history), marker in zip(histories.items(), MARKERS, strict=False):
        distance = np.abs(np.array(history) / optimum - 1)
        axes.plot(range(1, len(history) + 1), distance, marker=marker, markevery=0.08, label=name)
    axes.set(yscale="log", xlabel="steps or sweeps", ylabel="relative distance from the minimum")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_locator(NullLocator())
    axes.grid(axis="y")
    axes.legend()
    return figure
