"""A figure as SVG or PNG, with every label as it was typed."""

import io
import warnings
from typing import Any

from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import LogFormatterSciNotation, NullFormatter
from PIL import Image

from countwise.display.style import styled

PNG_DPI = 144


def svg(figure: Figure) -> str:
    text = _saved(figure, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return text[text.index(b"<svg") :].decode().replace("<svg", '<svg xml:space="preserve"', 1)


def png(figure: Figure) -> bytes:
    """With a palette, which makes it about a third of the size."""
    pixels = Image.open(io.BytesIO(_saved(figure, format="png", dpi=PNG_DPI))).convert("RGB")
    file = io.BytesIO()
    pixels.quantize(128, Image.Quantize.MAXCOVERAGE).save(file, "png")
    return file.getvalue()


@styled
def _saved(figure: Figure, **options: Any) -> bytes:
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):  # logarithmic axes label their ticks in mathtext
            if isinstance(axis.get_major_formatter(), LogFormatterSciNotation):
                axis.set_major_formatter("{x:,.10g}")
            if isinstance(axis.get_minor_formatter(), LogFormatterSciNotation):
                axis.set_minor_formatter(NullFormatter())
    for label in figure.findobj(Text):
        label.set_parse_math(False)
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(file, **options)
    return file.getvalue()
