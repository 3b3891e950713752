"""A drawing of what a language model expects next."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from countwise.display.style import COLOURS, INK, new_figure, styled
from countwise.errors import InputError
from countwise.lm.alphabet import UNSEEN, visible
from countwise.lm.model import LanguageModel

BARS = 14


def check_text(model: LanguageModel, text: str) -> None:
    """Refuse characters that training never saw: a picture of them would show only the model's fallback."""
    known = model.alphabet.labels[:-1]
    if unknown := sorted(set(text).difference(known)):
        lacks, has = (" ".join(map(visible, symbols)) for symbols in (unknown, known))
        raise InputError(f"The training text has no {lacks}. The model knows only these characters: {has}")


@styled
def draw_next(probabilities: Mapping[str, float], votes: list[Mapping[str, float]] | None = None) -> Figure:
    """The likeliest next symbols as bars, and as a dot for each of the trees' `votes`."""
    symbols = [symbol for symbol in probabilities if symbol != UNSEEN][:BARS]
    fig, ax = new_figure(height=1.9)
    ax.bar(range(len(symbols)), [probabilities[y] for y in symbols], color=COLOURS[5])
    if votes:
        across = np.arange(len(symbols)) + np.linspace(-0.3, 0.3, len(votes))[:, None]
        ax.plot(across.ravel(), [vote[y] for vote in votes for y in symbols], ".", color=INK, markersize=3)
    ax.set_xticks(range(len(symbols)), map(visible, symbols))
    ax.set(xlabel="Next symbol", ylabel="Probability")
    return fig
