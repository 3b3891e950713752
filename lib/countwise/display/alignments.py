"""Alignment matrices, as figures and in the handout's text form.

Source words are the columns and target words the rows, as in the handout.
"""

import html
import math
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import zip_longest

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from countwise.alignment.corpus.pairs import Sentence, tokens_of
from countwise.alignment.corpus.splitting import piece_offsets
from countwise.alignment.gold import GoldPair
from countwise.alignment.links import Link, Links, SpanLink, SpanLinks
from countwise.display.style import COLOURS, GREY, INK, PALE, TEXT_WIDTH, Drawing, styled
from countwise.errors import InputError

# Of one pair: `links[k]`, `model.align([pair])` or `model.spans([pair])`.
PairLinks = Collection[Link] | Collection[SpanLink] | Links | SpanLinks

LARGEST_CELL = 0.2  # inches
SMALLEST_CELL = 0.09  # panels wrap before their cells get smaller
LARGEST_FONT = 8  # points
TITLE_LETTER = 0.075  # inches
LETTER_WIDTH = 0.62  # of the font size, a little over the average
GAP = 0.16  # inches between panels
LINE = 0.2  # inches for a line of title or key
FAINTEST = 0.02  # a smaller posterior is not drawn
SHADE = COLOURS[5]
KEY: dict = {"loc": "lower center", "handletextpad": 0.1, "borderaxespad": 0}

# Sizes are in cells. Shape alone tells the marks apart, so they survive grey print.
MARKS: dict[str, tuple[float, dict]] = {
    "sure": (0.84, {"marker": "s", "mfc": "none", "mec": INK, "mew": 0.9}),
    "possible": (0.84, {"marker": "o", "mfc": "none", "mec": GREY, "mew": 0.6}),
    "proposed": (0.5, {"marker": "o", "mfc": COLOURS[0], "mec": "white", "mew": 0.3}),
    "proposed, wrong": (0.55, {"marker": "x", "mec": COLOURS[3], "mew": 1.3}),
}


def matrix_text(pair: Sequence[Sentence], links: PairLinks, gold: GoldPair | None = None) -> str:
    """`#` is a proposed link, `[ ]` a sure one and `( )` a possible one. Source words read downwards."""
    source, target, (proposed,) = _grid(pair, [links])
    sure, possible = gold or ((), ())

    def cell(link: Link) -> str:
        left, right = "[]" if link in sure else "()" if link in possible else "  "
        return f"{left}{'#' if link in proposed else ' '}{right}"

    rows = ["".join(cell((i, j)) for i in range(len(source))) + f"| {word}" for j, word in enumerate(target)]
    letters = [
        "".join(f" {letter}{' ' * (2 - _columns(letter))}" for letter in row).rstrip(" ")
        for row in zip_longest(*source, fillvalue=" ")
    ]
    return "\n".join([*rows, "---" * len(source) + "'", *letters])


def unwrapped(text: str) -> str:
    """Markdown that scrolls sideways where JupyterLab would wrap a code block."""
    typed = html.escape(text).replace("$", "&#36;").replace("\\", "&#92;")
    return f'<pre style="white-space: pre; overflow-x: auto">{typed}</pre>'


@styled
def matrices(
    pair: Sequence[Sentence],
    links: PairLinks | Mapping[str, PairLinks],
    gold: GoldPair | None = None,
    posteriors: np.ndarray | Mapping[str, np.ndarray] | None = None,
) -> Figure:
    """One pair's links, or a panel for each title in a mapping of them. Spans get a line for each piece.

    `posteriors` shade the cells: an (l, m) array, or a mapping from titles to such arrays.
    """
    links = links if isinstance(links, Mapping) else {"": links}
    shades = posteriors if isinstance(posteriors, Mapping) else dict.fromkeys(links, posteriors)
    source, target, cells = _grid(pair, links.values())

    # In inches, and with no ticks: automatic layout would make a widget several times slower.
    label_width = min(_longest(target) * LARGEST_FONT / 72, 2)
    room = TEXT_WIDTH - label_width
    title_width = TITLE_LETTER * max(map(len, links))
    across = np.clip(room // (max(len(source) * SMALLEST_CELL, title_width) + GAP), 1, len(links))
    cell = min(LARGEST_CELL, (room / across - GAP) / max(len(source), 1))
    font = min(LARGEST_FONT, 72 * cell)
    panel_width = max(len(source) * cell, title_width) + GAP
    panel_height = LINE + len(target) * cell + _longest(source) * font / 72
    height = math.ceil(len(links) / across) * panel_height + LINE * bool(gold or posteriors is not None)
    margin = label_width + max(room + GAP - across * panel_width, 0) / 2

    figure = Drawing(figsize=(TEXT_WIDTH, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, TEXT_WIDTH), ylim=(height, 0), xticks=[], yticks=[])
    axes.set_axis_off()
    key: dict[str, Line2D] = {}
    for number, (title, proposed) in enumerate(zip(links, cells, strict=True)):
        row, column = divmod(number, across)
        xs = margin + column * panel_width + np.arange(len(source) + 1) * cell  # the lines of the grid
        ys = LINE + row * panel_height + np.arange(len(target) + 1) * cell
        axes.vlines(xs, ys[0], ys[-1], PALE, linewidth=0.5)
        axes.hlines(ys, xs[0], xs[-1], PALE, linewidth=0.5)
        axes.text(xs[0], ys[0] - 0.06, title, size=8.5)
        for x, word in zip(xs + cell / 2, source, strict=False):
            axes.text(x, ys[-1] + 0.04, word, rotation=90, ha="center", va="top", size=font)
        for y, word in zip(ys + cell / 2, target if column == 0 else (), strict=False):
            axes.text(xs[0] - 0.04, y, word, ha="right", va="center", size=font)
        key |= _mark(axes, xs + cell / 2, ys + cell / 2, cell, _marks(proposed, gold), shades.get(title))
    if len(key) > 1:
        scale = LARGEST_FONT / (72 * cell)
        figure.legend(key.values(), key, markerscale=scale, ncols=len(key), **KEY)
    return figure


def _grid(
    pair: Sequence[Sentence], panels: Iterable[PairLinks]
) -> tuple[list[str], list[str], list[set[Link]]]:
    """The headings of the columns and of the rows, and each panel's cells."""
    rows = list(map(_of_one_pair, panels))
    if spans := [row for links in rows for row in links if len(row) > 2]:
        if len(spans) < sum(map(len, rows)):
            raise InputError("draw either spans or links between tokens; one picture cannot have both")
        (source, columns) = _pieces(pair[0], spans, 0)
        (target, lines) = _pieces(pair[1], spans, 2)
        return source, target, [{(columns[row[:2]], lines[row[2:4]]) for row in links} for links in rows]
    source, target = map(tokens_of, pair)
    for i, j in (link for links in rows for link in links):
        if not (0 <= i < len(source) and 0 <= j < len(target)):
            raise InputError(f"the link {i}-{j} lies outside a pair of {len(source)} and {len(target)} words")
    return source, target, list(map(set, rows))


def _of_one_pair(links: PairLinks) -> list[tuple]:
    if isinstance(links, Links | SpanLinks) and len(links) != 1:
        raise InputError(f"these are the links of {len(links):,} pairs; choose one, as in links[0]")
    return list(map(tuple, links[0] if isinstance(links, Links | SpanLinks) else links))


def _pieces(sentence: Sentence, spans: list[tuple], at: int) -> tuple[list[str], dict[tuple, int]]:
    """The linked stretches of one side and the other pieces between them, and the number of each."""
    text = sentence if isinstance(sentence, str) else " ".join(sentence)
    linked = {span[at : at + 2] for span in spans}
    if max(end for _, end in linked) > len(text):
        raise InputError(f"a span lies outside a sentence of {len(text)} characters")
    free = ((a, b) for a, b in piece_offsets(text) if not any(a < end and start < b for start, end in linked))
    offsets = sorted([*linked, *free])
    return [text[start:end] for start, end in offsets], {span: k for k, span in enumerate(offsets)}


def _columns(text: str) -> int:
    """Chinese and Japanese letters are twice as wide."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _longest(words: list[str]) -> float:
    """The room that these labels need, in units of the font's size."""
    return LETTER_WIDTH * max(map(_columns, words), default=0) + 1


def _marks(proposed: set[Link], gold: GoldPair | None) -> dict[str, set[Link]]:
    if not gold:
        return {"proposed": proposed}
    sure, possible = map(set, gold)
    return dict(zip(MARKS, [sure, possible - sure, proposed & possible, proposed - possible], strict=True))


def _mark(
    axes: Axes,
    xs: np.ndarray,
    ys: np.ndarray,
    cell: float,
    marks: dict[str, set[Link]],
    posteriors: np.ndarray | None,
) -> dict[str, Line2D]:
    """Fill the cells whose middles are at `xs` and `ys`. Returns the entries of the key."""
    points = 72 * cell
    key = {}
    for name, marked in marks.items():
        size, look = MARKS[name]
        i, j = np.array(sorted(marked), int).reshape(-1, 2).T
        [key[name]] = axes.plot(xs[i], ys[j], linestyle="none", markersize=points * size, **look)
    if posteriors is not None:
        i, j = np.nonzero(posteriors > FAINTEST)
        shades = np.multiply.outer(posteriors[i, j].clip(0, 1), [0, 0, 0, 0.8]) + to_rgba(SHADE, 0)
        axes.scatter(xs[i], ys[j], points**2, shades, marker="s", linewidths=0)
        [key["shade: posterior"]] = axes.plot([], "s", color=SHADE, alpha=0.6, markersize=points)
    return key
