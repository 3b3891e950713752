"""One look for every figure, on screen and in files. matplotlib's own settings stay untouched."""

import io
import warnings
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import LogFormatterSciNotation, NullFormatter
from PIL import Image

from countwise.display.markdown import CONTROL_PICTURES

SHEET = matplotlib.rc_params_from_file(Path(__file__).with_name("countwise.mplstyle"), False, False)
COLOURS: list[str] = SHEET["axes.prop_cycle"].by_key()["color"]
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")  # vary these too, for grey print
INK = COLOURS[6]
GREY = SHEET["axes.edgecolor"]
PALE = SHEET["grid.color"]
TEXT_WIDTH = 6.3  # inches: a figure this wide fills the PDF's line
PNG_DPI = 144
IN_LABELS = (
    CONTROL_PICTURES | {ord("\n"): "\n"} | dict.fromkeys([*range(0xD800, 0xE000), 0xFFFE, 0xFFFF], "�")
)


def styled[**Arguments, Result](draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorates a drawing function: matplotlib reads the style sheet when an artist is made."""

    @wraps(draw)
    def in_style(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        with matplotlib.rc_context(SHEET):
            return draw(*arguments, **options)

    return in_style


class Drawing(Figure):
    """A figure that shows itself in a notebook without pyplot, and is saved with its labels as typed."""

    def savefig(self, *arguments: Any, **options: Any) -> None:
        _save(self, *arguments, **options)

    def _repr_svg_(self) -> str:
        return svg(self)


@styled
def new_figure(
    width: float = TEXT_WIDTH, height: float = 2.8, nrows: int = 1, ncols: int = 1, **options: Any
) -> tuple[Figure, Any]:
    """A figure, sized in inches, and its axes. The options are those of `Figure.subplots`."""
    figure = Drawing(figsize=(width, height), layout="constrained")
    return figure, figure.subplots(nrows, ncols, **options)


def svg(figure: Figure) -> str:
    file = io.StringIO()
    _save(figure, file, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    text = file.getvalue().translate(IN_LABELS)  # XML has no place for control characters
    return text[text.index("<svg") :].replace("<svg", '<svg xml:space="preserve"', 1)


def png(figure: Figure) -> bytes:
    """With a palette, which makes it about a third of the size."""
    full = io.BytesIO()
    _save(figure, full, format="png", dpi=PNG_DPI)
    small = io.BytesIO()
    Image.open(full).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(small, "png")
    return small.getvalue()


@styled
def _save(figure: Figure, *arguments: Any, **options: Any) -> None:
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):  # logarithmic axes label their ticks in mathtext
            if isinstance(axis.get_major_formatter(), LogFormatterSciNotation):
                axis.set_major_formatter("{x:,.10g}")
            if isinstance(axis.get_minor_formatter(), LogFormatterSciNotation):
                axis.set_minor_formatter(NullFormatter())
    for label in figure.findobj(Text):
        label.set(parse_math=False, text=label.get_text().translate(IN_LABELS))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        Figure.savefig(figure, *arguments, **options)
