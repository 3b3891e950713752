"""A browser for the links of a corpus. Pairs are shown with numbers from 1, like the lines of their file."""

from collections.abc import Mapping

import ipywidgets
import numpy as np

from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.gold import Gold
from countwise.alignment.links import Links
from countwise.alignment.scoring import score
from countwise.display.alignments import matrices, matrix_text, unwrapped
from countwise.display.cells import Piece
from countwise.display.widgets import explore


def browse(
    corpus: Corpus, gold: Gold | None, links: Mapping[str, Links], caption: str, pair: int = 0
) -> None:
    """Models side by side, starting from `corpus[pair]`. With gold, a model's worst can come first."""
    scores = {name: score(gold, found) for name, found in links.items() if gold}
    count = min(map(len, [corpus, *(scores or links).values()]))
    orders = {"as in the corpus": np.arange(count)}
    for name, result in scores.items():
        orders[f"worst first for {name}"] = np.argsort(-result.errors, kind="stable")

    def draw(pair: int, order: str, as_text: bool) -> list[Piece]:
        k = int(orders[order][pair - 1])
        heading = f"Pair {k + 1} of {count:,}."
        reference = gold[k] if gold else None
        panels = {
            f"{name}: {scores[name].errors[k]} wrong or missed" if gold else name: found[k]
            for name, found in links.items()
        }
        if not as_text:
            return [heading, matrices(corpus[k], panels, reference)]
        texts = (f"{title}\n{matrix_text(corpus[k], found, reference)}" for title, found in panels.items())
        return [heading, *map(unwrapped, texts)]

    def reorder(change: dict) -> None:
        """Start from the worst; on the way back, stay with the pair in view."""
        slider.description = "rank" if order.index else "pair"
        slider.value = 1 if order.index else orders[change["old"]][slider.value - 1] + 1

    slider = ipywidgets.IntSlider(pair + 1, min=1, max=count)
    order = ipywidgets.Dropdown(options=list(orders), disabled=not gold)
    order.observe(reorder, "value")
    explore(draw, caption, pair=slider, order=order, as_text=False)
