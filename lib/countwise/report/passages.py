"""The stretches of text that a chapter is printed from, and how cells and outputs become them."""

import re
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from nbconvert.filters import strip_ansi
from nbformat import NotebookNode

from countwise.report.stills import marks

PICTURE_TYPES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "application/pdf")
UNSEEN = re.compile(r"(?si)<(script|style)\b.*?</\1>|<(?!img|svg)[^>]*>|\s")

# A `frame` is the Typst that groups a table or figure with its caption.
# An `omission` says what is not printed, in the PDF and as a warning.
type Form = Literal["markdown", "html", "latex", "typst", "frame", "omission"]


class Passage(NamedTuple):
    place: Path | str  # the notebook and the cell, for messages
    form: Form
    text: str


def quoted(text: str) -> str:
    """The text as a Typst string."""
    return '"{}"'.format(re.sub(r'[\\"]', r"\\\g<0>", text))


def verbatim(text: str, look: str = "output", language: str = "") -> str:
    """Typst that prints the text in a fixed-width font. template.typ has the looks."""
    return text.strip() and f'#code("{look}", {quoted(text.rstrip())}, {quoted(language)})'


def with_attachments(cell: NotebookNode) -> str:
    """A Markdown cell's text, with the address of each attached picture as a data URL."""
    attached = cell.get("attachments", {})
    return re.sub(
        r"""attachment:([^\s"')>]+)""",
        lambda found: _data_url(attached.get(unquote(found[1]), {})) or found[0],
        cell.source,
    )


def forms_of(outputs: list[NotebookNode]) -> list[tuple[Form, str]]:
    forms: list[tuple[Form, str]] = []
    for output in outputs:
        mark = marks(output)
        if "caption" in mark:  # of the outputs just before it
            opening = f"#captioned({quoted(mark['kind'])}, {quoted(mark['number'])})["
            forms.insert(-mark["outputs"], ("frame", opening))
            forms += [("frame", "]["), ("markdown", mark["caption"]), ("frame", "]")]
        elif "lab_only" not in mark:
            forms.append(_best_form(output))
    return forms


def _best_form(output: NotebookNode) -> tuple[Form, str]:
    match data := output.get("data", {}):
        case {"image/svg+xml": drawing}:
            return "typst", f"#box(image(bytes({quoted(drawing)})))"
        case _ if address := _data_url(data):
            width = output["metadata"].get("image/png", {}).get("width")
            return "html", f'<p><img src="{address}" width="{width}"></p>'
        case {"text/markdown": text}:
            return "markdown", text
        case {"text/html": page} if UNSEEN.sub("", page):
            return "html", page
        case {"text/latex": tex}:
            return "latex", tex
    plain = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    if needs_browser := data.keys() - {"text/plain"}:
        return "omission", f"cannot print an output of type {min(needs_browser)} {plain}"
    return "typst", verbatim(strip_ansi(plain))


def _data_url(bundle: NotebookNode) -> str:
    """The best picture in an output's data or an attachment. Empty if it holds none."""
    for kind in filter(bundle.get, PICTURE_TYPES):
        return f"data:{kind};base64,{bundle[kind]}"
    return ""
