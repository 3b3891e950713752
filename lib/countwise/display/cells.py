"""What a notebook cell shows: sentences, and tables and figures with their captions."""

import base64
from collections.abc import Sequence
from typing import Any, TypeAlias

import pandas as pd
from IPython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from countwise import datasets
from countwise.display.images import png, svg
from countwise.display.markdown import Formats, markdown_table

Piece: TypeAlias = Figure | pd.DataFrame | str
Output = dict[str, Any]  # a `display_data` output, as a notebook file stores it

CSS_PIXELS_PER_INCH = 96
MOST_ROWS = 30


def begin() -> None:
    """The first cell of every notebook: say so if the data is only the sample."""
    if datasets.is_sample():
        notice = output_of(f"> **Sample data.** {datasets.SAMPLE_NOTICE}")
        show([notice | {"metadata": {"countwise": {"sample": True}}}])
    if shell := get_ipython():  # so that a DataFrame as a cell's last value is a real table in the PDF
        shell.display_formatter.formatters["text/markdown"].for_type(pd.DataFrame, _first_rows)


def _first_rows(frame: pd.DataFrame) -> str:
    more = f"\n\nThe first {MOST_ROWS} of {len(frame):,} rows." if len(frame) > MOST_ROWS else ""
    return markdown_table(frame.head(MOST_ROWS)) + more


def say(markdown: str) -> None:
    """Show a computed sentence as prose. Pass users' words through `literal`."""
    show([output_of(markdown)])


def table(frame: pd.DataFrame, caption: str, formats: Formats = None) -> None:
    """Show a table. Headings and cells appear as typed; the caption is Markdown.

    `formats` is one format for all floats, or a mapping from column to format. A format is `".2f"`,
    `"{:.1%}"` or a function. Floats otherwise get three decimals, and missing values a dash.
    """
    show(captioned([output_of(markdown_table(frame, formats))], caption, "table"))


def figure(drawing: Figure, caption: str) -> None:
    """Show a figure. The caption is Markdown."""
    show(captioned([stored_output_of(drawing)], caption, "figure"))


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


def captioned(outputs: Sequence[Output], caption: str, kind: str) -> list[Output]:
    """The outputs and then their caption, whose metadata lets the PDF number them as one table or figure."""
    label = output_of(f"**{kind.title()}.** {caption}")
    label["metadata"]["countwise"] = {"caption": caption, "kind": kind, "outputs": len(outputs)}
    return [*outputs, label]


def show(outputs: Sequence[Output]) -> None:
    for output in outputs:
        display(output["data"], metadata=output["metadata"], raw=True)
