"""Widgets over a fitted aligner. Like `browse`, they start from `corpus[pair]` and show numbers from 1."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import ipywidgets
import numpy as np
import regex

from countwise.alignment import Aligner, Corpus, Gold, Links, score
from countwise.alignment.corpus.splitting import pieces_of
from countwise.display.alignments import matrices
from countwise.display.cells import Piece
from countwise.display.widgets import explore
from countwise.errors import InputError

LONGEST_TYPED = 60
THRESHOLD_STEP = 0.05
PART = regex.compile(r"\w+|\W")


def move_threshold(
    corpus: Corpus, gold: Gold, model: Aligner, caption: str, pair: int = 0, threshold: float = 0.5
) -> None:
    """The links whose posterior passes a threshold, in one pair and in the score of all."""
    tested = list(corpus[: len(gold)])
    posteriors = [model.posteriors(*sentences) for sentences in tested]

    def draw(threshold: float, pair: int) -> list[Piece]:
        links = Links.from_lists(zip(*np.nonzero(matrix > threshold), strict=True) for matrix in posteriors)
        result = score(gold, links)
        title = f"pair {pair}, posterior over {threshold:.2f}"
        k = pair - 1
        return [
            matrices(tested[k], {title: links[k]}, gold[k], posteriors[k]),
            f"On all {len(gold):,} pairs: precision {result.precision:.1%}, recall {result.recall:.1%}, "
            f"AER {result.aer:.1%}.",
        ]

    slider = ipywidgets.FloatSlider(
        threshold, min=THRESHOLD_STEP, max=1 - THRESHOLD_STEP, step=THRESHOLD_STEP
    )
    explore(draw, caption, threshold=slider, pair=pair_slider(len(gold), pair))


def align_your_own(models: Mapping[str, Aligner], caption: str, source: str, target: str) -> None:
    """A typed pair, with each model's links and posteriors. The models have learned from the same corpus."""

    def knows(side: int, word: str) -> bool:
        return any(model.knows(word, side) for model in models.values())

    def draw(source: str, target: str) -> list[Piece]:
        pair = [list(typed_words(text, partial(knows, side))) for side, text in enumerate((source, target))]
        if not all(0 < len(words) <= LONGEST_TYPED for words in pair):
            raise InputError(f"Type from 1 to {LONGEST_TYPED} words on each side.")
        links = {name: model.align([pair])[0] for name, model in models.items()}
        posteriors = {name: model.posteriors(*pair) for name, model in models.items()}
        marked = [[word if knows(side, word) else f"{word}†" for word in pair[side]] for side in (0, 1)]
        note = ["† The training text does not have this word."] if marked != pair else []
        return [matrices(marked, links, posteriors=posteriors), *note]

    wide = {"width": "95%"}
    source_box = ipywidgets.Text(source, layout=wide)
    target_box = ipywidgets.Text(target, layout=wide)
    explore(draw, caption, source=source_box, target=target_box)


def typed_words(text: str, knows: Callable[[str], bool]) -> Iterator[str]:
    """Cut as the training text was: between spaces, into the longest stretches that the model knows.

    So `mr.` stays whole if the corpus had it so, while `right.` comes apart.
    """
    for token in text.split():
        parts = [part for piece in pieces_of(token) for part in _known_parts(piece, knows)]
        while parts:
            size = max((n for n in range(1, len(parts) + 1) if knows("".join(parts[:n]))), default=1)
            yield "".join(parts[:size])
            del parts[:size]


def _known_parts(piece: str, knows: Callable[[str], bool]) -> list[str]:
    """Some corpora stand a hyphen or an apostrophe apart."""
    parts = PART.findall(piece)
    return parts if not knows(piece) and all(map(knows, parts)) else [piece]


def pair_slider(count: int, pair: int) -> ipywidgets.IntSlider:
    return ipywidgets.IntSlider(pair + 1, min=1, max=count)
