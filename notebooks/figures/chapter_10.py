"""Chapter 10: learning curves, fertilities, and a word's translations under each model."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullLocator

from countwise.alignment import IBM3, Aligner
from countwise.display.style import MARKERS, new_figure, styled
from countwise.display.widgets import explore
from countwise.errors import InputError
from figures.ibm_parameters import fertility_distribution

SHOWN_FERTILITIES = 5
TRANSLATIONS = 6


@styled
def learning_curves(aer: pd.DataFrame) -> Figure:
    """The frame has a row for each number of training pairs and a column for each model."""
    figure, axes = new_figure(height=1.9)
    for name, marker in zip(aer, MARKERS, strict=False):
        axes.plot(aer.index, aer[name], marker=marker, label=name)
    axes.grid(axis="y")
    axes.set(xscale="log", ylim=(0, None), xlabel="sentence pairs", ylabel="AER (%)")
    axes.set_xticks(aer.index, map(short_count, aer.index))
    axes.xaxis.set_minor_locator(NullLocator())
    figure.legend(loc="outside right center")
    return figure


@styled
def fertility_bars(model: IBM3, words: Sequence[str]) -> Figure:
    figure, panels = new_figure(height=1.4, ncols=len(words), sharey=True, squeeze=False)
    for axes, word in zip(panels[0], words, strict=True):
        axes.bar(range(SHOWN_FERTILITIES), fertility_distribution(model, word)[:SHOWN_FERTILITIES])
        axes.set_title(word)
        axes.set(xticks=range(SHOWN_FERTILITIES), ylim=(0, 1))
    panels[0, 0].set_ylabel("probability")
    figure.supxlabel("number of target words made")
    return figure


def look_up(models: Mapping[str, Aligner], caption: str, word: str) -> None:
    """A source word's best translations under each model."""
    lexicons = {name: model.lexicon() for name, model in models.items()}
    rows = {
        name: lexicon.groupby(lexicon["source"].str.lower()).indices for name, lexicon in lexicons.items()
    }

    def draw(word: str) -> pd.DataFrame:
        columns = []
        for name, lexicon in lexicons.items():
            figure = lexicon.columns[2]
            best = lexicon.iloc[rows[name].get(word.strip(" ").lower(), [])].nlargest(TRANSLATIONS, figure)
            headings = [name, figure if figure == "probability" else "score"]
            columns.append(best[["target", figure]].set_axis(headings, axis=1).reset_index(drop=True))
        if all(column.empty for column in columns):
            raise InputError(f"The training text has no translation for “{word}”.")
        return pd.concat(columns, axis=1)

    explore(draw, caption, word=word)


def short_count(count: int) -> str:
    """484, 2.98K, 10.5K, 1.13M."""
    return EngFormatter(sep="")(float(f"{count:.3g}")).upper()
