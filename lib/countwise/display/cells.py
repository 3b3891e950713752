"""What a notebook cell shows: sentences, and tables and figures with their captions."""

import base64
import inspect
import textwrap
from collections.abc import Sequence
from typing import Any

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from countwise.display.markdown import Formats, fenced, markdown_table
from countwise.display.style import png, svg

type Piece = Figure | pd.DataFrame | str
Output = dict[str, Any]  # a `display_data` output, as a notebook file stores it

CSS_PIXELS_PER_INCH = 96

caption_notes: list[str] = []  # what `begin` wants said after every caption


def say(markdown: str) -> None:
    """Show a computed sentence as prose. Pass users' words through `literal`."""
    show([output_of(markdown)])


def table(frame: pd.DataFrame, caption: str, formats: Formats = None, number: str = "") -> None:
    """Show a table. Headings and cells appear as typed; the caption is Markdown.

    `formats` is one format for all floats, or a mapping from column to format. A format is `".2f"`,
    `"{:.1%}"` or a function. Floats otherwise get three decimals, and missing values a dash.
    `number`, such as "3.2", is what the prose calls it; without one, the PDF numbers it by its place.
    """
    show(captioned([output_of(markdown_table(frame, formats))], caption, "table", number))


def figure(drawing: Figure, caption: str, number: str = "") -> None:
    """Show a figure. The caption is Markdown."""
    show(captioned([stored_output_of(drawing)], caption, "figure", number))


def listing(*definitions: Any) -> None:
    """Print functions or modules from their own source, so that the page cannot drift from what runs."""
    sources = (textwrap.dedent(inspect.getsource(getattr(code, "py_func", code))) for code in definitions)
    say(fenced("\n".join(sources).rstrip(), "python"))


def output_of(piece: Piece) -> Output:
    if isinstance(piece, Figure):
        data = {"image/svg+xml": svg(piece)}
    else:
        data = {"text/markdown": piece if isinstance(piece, str) else markdown_table(piece)}
    return {"output_type": "display_data", "data": data, "metadata": {}}


def stored_output_of(piece: Piece) -> Output:
    """Figures get a PNG as well, as JupyterLab hides the SVG in a notebook that someone else ran."""
    output = output_of(piece)
    if isinstance(piece, Figure):
        output["data"]["image/png"] = base64.b64encode(png(piece)).decode()
        output["metadata"]["image/png"] = {"width": round(piece.get_figwidth() * CSS_PIXELS_PER_INCH)}
    return output


def captioned(outputs: Sequence[Output], caption: str, kind: str, number: str = "") -> list[Output]:
    """The outputs and then their caption, whose metadata lets the PDF number them as one table or figure."""
    caption = " ".join([caption, *caption_notes])
    label = output_of(f"**{f'{kind.title()} {number}'.strip()}.** {caption}")
    label["metadata"]["countwise"] = {
        "caption": caption,
        "kind": kind,
        "number": number,
        "outputs": len(outputs),
    }
    return [*outputs, label]


def show(outputs: Sequence[Output]) -> None:
    for output in outputs:
        display(output["data"], metadata=output["metadata"], raw=True)
