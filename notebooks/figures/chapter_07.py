"""Chapter 7: the weights of small models."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from countwise.display.style import COLOURS, GREY, new_figure, styled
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
