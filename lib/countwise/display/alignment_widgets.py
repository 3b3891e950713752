"""The alignment notebooks' widgets. `pair` is the number, from 0, of the pair that the still shows."""

from collections.abc import Mapping

import ipywidgets
import numpy as np
from matplotlib.figure import Figure

from countwise.alignment.aligner import Aligner
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.corpus.splitting import pieces_of
from countwise.alignment.gold import Gold
from countwise.alignment.links import Links
from countwise.alignment.scoring import score
from countwise.display.alignments import matrices, matrix_text, unwrapped
from countwise.display.cells import Piece
from countwise.display.widgets import explore
from countwise.errors import InputError

LONGEST_TYPED = 60
THRESHOLD_STEP = 0.05


def browse(corpus: Corpus, gold: Gold, links: Mapping[str, Links], caption: str, pair: int = 0) -> None:
    """Models side by side against the gold. "Worst first" ranks by the errors of all of them together."""
    scores = {name: score(gold, found) for name, found in links.items()}
    errors = np.sum([result.errors for result in scores.values()], axis=0)
    ranking = np.argsort(-errors, kind="stable").tolist()

    def draw(pair: int, worst_first: bool, as_text: bool) -> list[Piece]:
        k = ranking[pair] if worst_first else pair
        heading = f"Pair {k}: {errors[k]} links wrong or missed, which ranks {ranking.index(k) + 1}."
        panels = {f"{name}, AER {scores[name][k].aer:.0%}": found[k] for name, found in links.items()}
        if not as_text:
            return [heading, matrices(corpus[k], panels, gold[k])]
        texts = (f"{title}\n{matrix_text(corpus[k], found, gold[k])}" for title, found in panels.items())
        return [heading, *map(unwrapped, texts)]

    def reorder(change: dict) -> None:
        """Start from the worst; on the way back, stay with the pair in view."""
        slider.description = "step" if change["new"] else "pair"
        slider.value = 0 if change["new"] else ranking[slider.value]

    slider = pair_slider(len(errors), pair)
    worst_first = ipywidgets.Checkbox(False)
    worst_first.observe(reorder, "value")
    explore(draw, caption, pair=slider, worst_first=worst_first, as_text=False)


def move_threshold(
    corpus: Corpus, gold: Gold, model: Aligner, caption: str, pair: int = 0, threshold: float = 0.5
) -> None:
    """The links whose posterior passes a threshold, in one pair and in the score of all."""
    tested = list(corpus[: len(gold)])
    posteriors = [model.posteriors(*sentences) for sentences in tested]

    def draw(threshold: float, pair: int) -> list[Piece]:
        links = Links.from_lists(zip(*np.nonzero(matrix > threshold), strict=True) for matrix in posteriors)
        result = score(gold, links)
        title = f"posterior over {threshold:.2f}"
        return [
            matrices(tested[pair], {title: links[pair]}, gold[pair], {title: posteriors[pair]}),
            f"On all {len(gold):,} pairs: precision {result.precision:.1%}, recall {result.recall:.1%}, "
            f"AER {result.aer:.1%}.",
        ]

    slider = ipywidgets.FloatSlider(
        threshold, min=THRESHOLD_STEP, max=1 - THRESHOLD_STEP, step=THRESHOLD_STEP
    )
    explore(draw, caption, threshold=slider, pair=pair_slider(len(gold), pair))


def align_your_own(models: Mapping[str, Aligner], caption: str, source: str, target: str) -> None:
    """A typed pair, with each model's links and posteriors."""

    def draw(source: str, target: str) -> Figure:
        pair = pieces_of(source), pieces_of(target)
        if not all(0 < len(side) <= LONGEST_TYPED for side in pair):
            raise InputError(f"Type from 1 to {LONGEST_TYPED} words on each side.")
        links = {name: model.align([pair])[0] for name, model in models.items()}
        return matrices(
            pair, links, posteriors={name: model.posteriors(*pair) for name, model in models.items()}
        )

    source_box, target_box = (ipywidgets.Text(text, layout={"width": "95%"}) for text in (source, target))
    explore(draw, caption, source=source_box, target=target_box)


def pair_slider(count: int, pair: int) -> ipywidgets.IntSlider:
    return ipywidgets.IntSlider(pair, min=0, max=count - 1)
