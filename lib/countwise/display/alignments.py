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
from matplotlib.collections import LineCollection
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
LETTER_WIDTH = 0.62  # of the font size, a little over the average
GAP = 0.16  # inches between panels
LINE = 0.2  # inches for a line of title or key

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
    source, target, cells = _grid(pair, links.values())
    posteriors = dict.fromkeys(links, posteriors) if isinstance(posteriors, np.ndarray) else posteriors
    longest_source, longest_target = (max(map(_columns, side), default=0) for side in (source, target))
    widest_labels = min(longest_target * LETTER_WIDTH * 8 / 72 + 0.08, 2)

    def cell_size(across: int) -> float:
        return min(LARGEST_CELL, ((TEXT_WIDTH - widest_labels) / across - GAP) / max(len(source), 1))

    across = next((n for n in range(len(links), 1, -1) if cell_size(n) >= SMALLEST_CELL), 1)
    cell = cell_size(across)
    font = min(8, 72 * cell)
    panel_width = max(len(source) * cell, 0.075 * max(map(len, links))) + GAP
    across = max(1, min(across, int((TEXT_WIDTH - widest_labels) / panel_width + 1e-6)))
    panel_height = LINE + len(target) * cell + longest_source * LETTER_WIDTH * font / 72 + 0.12
    down = math.ceil(len(links) / across)
    height = down * panel_height + LINE * bool(gold or posteriors)

    # One axes measured in inches: ticks and automatic layout would make a widget several times slower.
    figure = Drawing(figsize=(TEXT_WIDTH, height))
    axes = figure.add_subplot(
        position=(0, 0, 1, 1), xlim=(0, TEXT_WIDTH), ylim=(height, 0), xticks=[], yticks=[]
    )
    axes.set_axis_off()
    margin = (TEXT_WIDTH + widest_labels + GAP - across * panel_width) / 2
    for number, (title, proposed) in enumerate(zip(links, cells, strict=True)):
        row, column = divmod(number, across)
        left = margin + column * panel_width
        top = row * panel_height + LINE
        xs = left + (np.arange(len(source)) + 0.5) * cell
        ys = top + (np.arange(len(target)) + 0.5) * cell
        right = left + len(source) * cell
        bottom = top + len(target) * cell
        axes.text(left, top - 0.06, title, fontsize=8.5)
        for x, word in zip(xs, source, strict=True):
            axes.text(x, bottom + 0.04, word, rotation=90, ha="center", va="top", size=font)
        for y, word in zip(ys, target if column == 0 else (), strict=False):
            axes.text(left - 0.04, y, word, ha="right", va="center", size=font)
        grid: list = [[(x, top), (x, bottom)] for x in np.linspace(left, right, len(xs) + 1)]
        grid += [[(left, y), (right, y)] for y in np.linspace(top, bottom, len(ys) + 1)]
        axes.add_collection(LineCollection(grid, colors=PALE, linewidths=0.5), autolim=False)
        if posteriors and title in posteriors:
            _shade(axes, xs, ys, cell, posteriors[title])
        _mark(axes, xs, ys, cell, proposed, gold)
    if gold or posteriors:
        _key(figure, [*MARKS] if gold else ["proposed"], shaded=bool(posteriors))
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


def _shade(axes: Axes, xs: np.ndarray, ys: np.ndarray, cell: float, posteriors: np.ndarray) -> None:
    i, j = np.nonzero(posteriors > 0.02)
    if len(i):
        opacity = 0.8 * posteriors[i, j].clip(0, 1)
        axes.scatter(xs[i], ys[j], (72 * cell) ** 2, COLOURS[5], marker="s", alpha=opacity, linewidths=0)


def _mark(
    axes: Axes, xs: np.ndarray, ys: np.ndarray, cell: float, proposed: set[Link], gold: GoldPair | None
) -> None:
    sure, possible = map(set, gold or ((), ()))
    wrong = proposed - possible if gold else set()
    for (size, look), marked in zip(
        MARKS.values(), [sure, possible - sure, proposed - wrong, wrong], strict=True
    ):
        i, j = np.array(sorted(marked), int).reshape(-1, 2).T
        axes.plot(xs[i], ys[j], linestyle="none", markersize=72 * cell * size, **look)


def _key(figure: Figure, names: list[str], shaded: bool) -> None:
    looks = {name: MARKS[name] for name in names}
    if shaded:
        looks["shade: posterior"] = (1, {"marker": "s", "mfc": COLOURS[5], "mew": 0, "alpha": 0.6})
    handles = [Line2D([], [], linestyle="none", markersize=8 * size, **look) for size, look in looks.values()]
    figure.legend(
        handles, list(looks), loc="lower center", ncols=len(looks), handletextpad=0.1, borderaxespad=0
    )
