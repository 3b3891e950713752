"""Chapter 13: the gold links that the link weights are fitted to and tested on, and the chapter's charts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from countwise import datasets
from countwise.alignment import Gold, JointHMM, Links, read_gold
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.linker.fitting import fit_shared
from countwise.alignment.linker.gold_pairs import Labelled
from countwise.alignment.linker.weights import LinkModels
from countwise.display.style import COLOURS, GREY, MARKERS, new_figure, styled
from countwise.io.text import read_lines

Curve = tuple[np.ndarray, np.ndarray, np.ndarray]  # as `maxent.evaluation.calibration` gives it

XL_WA = {"Hungarian": "hu", "Italian": "it", "Russian": "ru"}
HANSARDS_TUNING_PAIRS = 100


class Task(NamedTuple):
    language: str
    text: list[tuple[str, str]]  # to train the HMMs on
    pairs: list[tuple[str, str]]
    gold: Gold  # for `pairs`
    weight: float = 1.0

    def labelled(self, model: JointHMM) -> Labelled:
        labelled = model.fit(self.text).labelled(self.pairs, self.gold)
        return labelled._replace(observed=labelled.observed * self.weight)


def xl_wa(language: str, part: str = "dev") -> Task:
    text, file = datasets.xl_wa(XL_WA[language]), datasets.path(f"xl-wa/{XL_WA[language]}/{part}.tsv")
    pairs = [
        (english, other) for english, other, _ in (line.lower().split("\t") for line in read_lines(file))
    ]
    return Task(language, text, pairs, read_gold(file))


def hansards(size: int, part: str = "dev") -> Task:
    """For tuning, the first test pairs and the trial pairs. For "test", the other test pairs."""
    text, split = datasets.hansards(size), HANSARDS_TUNING_PAIRS
    test, trial = (
        read_gold(datasets.path(f"hansards/{file}"))
        for file in ("test/test.wa.nonullalign", "trial/trial.wa")
    )
    split = min(split, len(test) // 2)  # the sample is short
    if part == "test":
        return Task("French", text, text[split : len(test)], test[split:])
    first = test[:split]
    gold = Gold(
        Links.concatenate([first.sure, trial.sure]), Links.concatenate([first.possible, trial.possible])
    )
    return Task("French", text, text[:split] + text[len(test) :][: len(trial)], gold)


def fitted_models(tuning: Sequence[Task]) -> LinkModels:
    """The guide is fitted on HMMs that had none, and the final weights on HMMs that it guided."""
    unguided = JointHMM(hyperparameters=Hyperparameters(guided_passes=0))
    guide = fit_shared([task.labelled(unguided) for task in tuning])
    guided = JointHMM(link_models=LinkModels(guide, guide))
    return LinkModels(guide, fit_shared([task.labelled(guided) for task in tuning]))


@styled
def calibration_curves(panels: Mapping[str, Mapping[str, Curve]]) -> Figure:
    """A panel for each model, with a line for each language."""
    figure, all_axes = new_figure(height=2.7, ncols=len(panels), sharey=True, squeeze=False)
    for axes, (title, curves) in zip(all_axes[0], panels.items(), strict=True):
        axes.plot([0, 1], [0, 1], color=GREY, linestyle=":")
        for (name, (said, right, sizes)), colour, marker in zip(
            curves.items(), COLOURS, MARKERS, strict=False
        ):
            axes.plot(said, right / sizes, color=colour, marker=marker, markersize=3.5, label=name)
        axes.set(title=title, xlabel="probability given")
    all_axes[0, 0].set_ylabel("share that is right")
    all_axes[0, 0].legend()
    return figure


@styled
def error_against_gold(errors: pd.DataFrame) -> Figure:
    """A panel for each column of AERs. The index has the numbers of gold pairs."""
    figure, all_axes = new_figure(height=1.9, ncols=errors.shape[1], squeeze=False)
    for axes, (name, column) in zip(all_axes[0], errors.items(), strict=True):
        axes.plot(column.index, column, marker="o")
        axes.set(title=name, ylim=(0, 1.15 * column.max() + 0.1))
        axes.grid(axis="y")
    all_axes[0, 0].set_ylabel("AER (%)")
    figure.supxlabel("gold pairs")
    return figure
