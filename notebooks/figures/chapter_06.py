"""Chapter 6: Model 2's displacements, a pair's posteriors pass by pass, and an imitation of GIZA++."""

from collections.abc import Iterator, Mapping

import ipywidgets
import numpy as np
from matplotlib.figure import Figure

from countwise._support.symbols import Numbering
from countwise.alignment import IBM2, Aligner, Corpus, Gold, Links, score
from countwise.alignment.classic.ibm2 import DISPLACEMENTS
from countwise.display.alignments import matrices
from countwise.display.style import new_figure, styled
from countwise.display.widgets import explore
from countwise.kernels.em_counts import add_counts, link_posteriors, reestimate
from countwise.progress import progress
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


def like_giza(corpus: Corpus, tested: int, passes: int = 5) -> Iterator[Links]:
    """The links of the first pairs under Model 1, then under Model 2, with GIZA++'s choices.

    Null comes first and so wins ties. Model 2's prior is a free table for each l. The links are those of the
    last E-step.
    """
    source_ids = Numbering()
    target_ids = Numbering()
    pairs = [(source_ids.add(["", *e]), target_ids.add(f)) for e, f in corpus]
    size = len(target_ids)
    keys = [np.add.outer(e * np.int64(size), f) for e, f in pairs]
    known, flat = np.unique(np.concatenate(keys, axis=None), return_inverse=True)
    parts = np.split(flat, np.cumsum([key.size for key in keys[:-1]]))
    all_slots = [part.reshape(key.shape) for part, key in zip(parts, keys, strict=True)]

    t = np.ones(len(known))
    longest = max(len(f) for _, f in pairs)
    prior = {len(e): np.ones((len(e), longest)) for e, _ in pairs}
    for done in progress(range(1, 2 * passes + 1), "EM as in GIZA++"):
        counts = np.zeros(len(t))
        places = {rows: np.full(table.shape, 1e-9) for rows, table in prior.items()}
        choices: list[np.ndarray] = []
        for slots in all_slots:
            rows, m = slots.shape
            gamma, _ = link_posteriors(t[slots], prior[rows][:, :m])
            add_counts(counts, slots, gamma)
            places[rows][:, :m] += gamma
            if len(choices) < tested:
                choices.append(gamma.argmax(axis=0))
        t, _ = reestimate(counts, known // size, 1e-12, size)
        if done > passes:
            prior = {rows: table / table.sum(axis=0) for rows, table in places.items()}
        if done % passes == 0:
            yield Links.from_lists([(i - 1, j) for j, i in enumerate(a) if i > 0] for a in choices)
