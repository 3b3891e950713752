"""One look for every figure. It lives in the figures themselves: matplotlib's settings stay untouched."""

from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

TEXT_WIDTH = 6.3  # inches: a figure this wide fills the PDF's line

# After Okabe and Ito, so colour-blind readers can tell them apart. For grey print, vary MARKERS too.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#222222", "#999999")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
INK, GREY, PALE = "#222222", "#777777", "#E4E4E4"

SETTINGS: dict[Any, Any] = {
    "font.size": 8.5,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.parse_math": False,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "grid.color": PALE,
    "grid.linewidth": 0.6,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
    "legend.fontsize": 8,
    "legend.frameon": False,
    "lines.linewidth": 1.4,
    "lines.markersize": 4,
    "image.cmap": "Blues",
    "figure.titlesize": 9.5,
    "figure.labelsize": 8.5,
    "svg.fonttype": "none",  # real text: it can be searched, and the viewer finds a font for any script
    "svg.hashsalt": "countwise",  # the same figure gives the same bytes
}


def styled(method: Any) -> Any:
    """Run under SETTINGS. matplotlib reads its settings when an artist is made, not when it is drawn."""
    return matplotlib.rc_context(SETTINGS)(method)


class StyledAxes(Axes):
    annotate = styled(Axes.annotate)
    errorbar = styled(Axes.errorbar)
    imshow = styled(Axes.imshow)
    legend = styled(Axes.legend)
    plot = styled(Axes.plot)
    scatter = styled(Axes.scatter)
    set_title = styled(Axes.set_title)
    text = styled(Axes.text)


class StyledFigure(Figure):
    colorbar = styled(Figure.colorbar)
    legend = styled(Figure.legend)
    suptitle = styled(Figure.suptitle)
    supxlabel = styled(Figure.supxlabel)
    supylabel = styled(Figure.supylabel)
    text = styled(Figure.text)

    @styled
    def add_subplot(self, *place: Any, **options: Any) -> Any:
        return super().add_subplot(*place, axes_class=StyledAxes, **options)

    def _repr_svg_(self) -> str:
        from countwise.display.images import svg

        return svg(self)


@styled
def new_figure(
    width: float = TEXT_WIDTH, height: float = 2.8, nrows: int = 1, ncols: int = 1, **options: Any
) -> tuple[Figure, Any]:
    """A figure, sized in inches, and its axes. The options are those of `Figure.subplots`."""
    figure = StyledFigure(figsize=(width, height), layout="constrained")
    return figure, figure.subplots(nrows, ncols, **options)
