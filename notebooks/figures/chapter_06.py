"""Chapter 6: Model 2's displacements, and a pair's posteriors pass by pass."""

from collections.abc import Mapping

import ipywidgets
from matplotlib.figure import Figure

from countwise.alignment import IBM2, Aligner, Corpus, Gold, score
from countwise.alignment.classic.ibm2 import DISPLACEMENTS
from countwise.display.alignments import matrices
from countwise.display.style import new_figure, styled
from countwise.display.widgets import explore
from figures.aligner_widgets import pair_slider
from figures.ibm_parameters import displacement_weights


@styled
def displacement_bars(model: IBM2) -> Figure:
    """Model 2's weight for each bucket, labelled with the bucket's smallest displacement."""
    figure, axes = new_figure(height=1.9)
    axes.bar([f"{d}".replace("-", "−") for d in DISPLACEMENTS], displacement_weights(model))
    axes.tick_params(axis="x", labelsize=7.5)
    axes.margins(x=0.01)
    axes.set(xlabel="source words from the diagonal (the nearest in each bucket)", ylabel="weight")
    return figure


def step_through_training(
    corpus: Corpus, gold: Gold, stages: Mapping[str, Aligner], caption: str, pair: int = 0
) -> None:
    """One pair's posteriors under each of a series of models: the same one after more and more passes."""
    tested = corpus[: len(gold)]
    links = {label: model.align(tested) for label, model in stages.items()}
    aers = {label: score(gold, found).aer for label, found in links.items()}

    def draw(stage: str, pair: int) -> Figure:
        title = f"Pair {pair}, {stage}; AER on all pairs {aers[stage]:.1%}"
        k = pair - 1
        return matrices(tested[k], {title: links[stage][k]}, gold[k], stages[stage].posteriors(*tested[k]))

    stage = ipywidgets.SelectionSlider(options=list(stages), index=len(stages) - 1, layout={"width": "420px"})
    explore(draw, caption, stage=stage, pair=pair_slider(len(gold), pair))
