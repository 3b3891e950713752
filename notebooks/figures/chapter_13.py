"""Chapter 13: the gold links that the link weights are fitted to and tested on, and its exhibits."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.sparse import block_diag, csr_array

from countwise import datasets
from countwise.alignment import Corpus, Gold, Hyperparameters, JointHMM, Links, read_gold
from countwise.alignment.linker.evidence import EVIDENCE, SHARE, TRAITS, Examples, logistic
from countwise.alignment.linker.fitting import best_change, by_word
from countwise.alignment.linker.gold_pairs import Labelled
from countwise.alignment.linker.weights import ROUNDS, LinkWeights
from countwise.display.style import COLOURS, GREY, MARKERS, new_figure, styled
from countwise.io.text import read_lines

Curve = tuple[np.ndarray, np.ndarray, np.ndarray]  # as `maxent.evaluation.calibration` gives it

XL_WA = {"Hungarian": "hu", "Italian": "it", "Russian": "ru"}
HANSARDS_TUNING_PAIRS = 100
KFTT_TUNING_PAIRS = 50  # they are long, so these have as many links as another language's hundred
SIGMA = 0.6


class Task(NamedTuple):
    language: str
    text: list[tuple[str, str]]  # to train the HMMs on
    pairs: list[tuple[str, str]]
    gold: Gold  # for `pairs`

    def labelled(self, model: JointHMM) -> Labelled:
        return model.fit(self.text).labelled(self.pairs, self.gold)


def xl_wa(language: str, part: str = "dev") -> Task:
    text = datasets.xl_wa(XL_WA[language])
    file = datasets.path(f"xl-wa/{XL_WA[language]}/{part}.tsv")
    pairs = [
        (english, other) for english, other, _ in (line.lower().split("\t") for line in read_lines(file))
    ]
    return Task(language, text, pairs, read_gold(file))


def hansards(size: int, part: str = "dev") -> Task:
    """For tuning, the first test pairs and the trial pairs. For "test", the other test pairs."""
    text = datasets.hansards(size)
    test, trial = (
        read_gold(datasets.path(f"hansards/{file}"))
        for file in ("test/test.wa.nonullalign", "trial/trial.wa")
    )
    split = min(HANSARDS_TUNING_PAIRS, len(test) // 2)  # the sample is short
    if part == "test":
        return Task("French", text, text[split : len(test)], test[split:])
    first = test[:split]
    gold = Gold(
        Links.concatenate([first.sure, trial.sure]), Links.concatenate([first.possible, trial.possible])
    )
    return Task("French", text, text[:split] + text[len(test) :][: len(trial)], gold)


def kftt() -> Task:
    text = datasets.kftt(more=False)
    gold = read_gold(datasets.path("kftt/jaen.gold"), base=1)
    return Task("Japanese", text, text[:KFTT_TUNING_PAIRS], gold[:KFTT_TUNING_PAIRS])


def fit_shared(sets: Sequence[Labelled], unused: Sequence[str] = ()) -> LinkWeights:
    """One set of weights for both sides and all words. The `unused` traits and evidence get none."""
    sigmas = SIGMA * np.outer(~np.isin(TRAITS, unused), ~np.isin(EVIDENCE, unused))
    examples = [labelled.examples for labelled in sets]
    traits = csr_array(np.concatenate([view.traits[:, :SHARE] for part in examples for view in part.views]))
    observed = np.concatenate([labelled.observed for labelled in sets])
    guesses = [part.probabilities([]) for part in examples]
    weights = []
    for _ in range(ROUNDS):
        evidence = block_diag(list(map(by_word, examples, guesses)), format="csr")
        weights.append(best_change(evidence, traits, observed, np.zeros(len(observed)), sigmas))
        guess = logistic(evidence @ (traits @ weights[-1]).ravel()).astype(np.float32)
        guesses = np.split(guess, np.cumsum([len(part) for part in guesses[:-1]]))
    return LinkWeights.shared(np.array(weights))


def unguided(task: Task) -> Labelled:
    """These examples owe nothing to any link weights."""
    zeros = LinkWeights.shared(np.zeros((ROUNDS, len(TRAITS), len(EVIDENCE))))
    return task.labelled(
        JointHMM(hyperparameters=Hyperparameters(guided_passes=0), link_models=(zeros, zeros))
    )


def fitted_models(tuning: Sequence[Task], examples: Iterable[Labelled] = ()) -> list[LinkWeights]:
    """The guide is fitted to the tasks' `unguided` examples, and the final weights on HMMs that it guided."""
    guide = fit_shared(list(examples or map(unguided, tuning)))
    guided = JointHMM(link_models=(guide, guide))
    return [guide, fit_shared([task.labelled(guided) for task in tuning])]


def word_weights(model: JointHMM, pair: tuple[str, str], number: int) -> pd.DataFrame:
    """For each word of a pair, the weight of each piece of evidence in one round of the final link model."""
    corpus = Corpus([pair])
    context = model.knowledge.context(model.knowledge.describe(corpus), model.knowledge.final)
    weights = np.concatenate(context.link_weights, axis=1)[number]
    names = [name.replace("_", " ") for name in EVIDENCE]
    return pd.DataFrame(weights, corpus.source_words + corpus.target_words, names)


def worked_link(
    model: JointHMM, pair: tuple[str, str], link: tuple[int, int]
) -> tuple[pd.DataFrame, tuple[float, float]]:
    """A cell's evidence and weights in each view; its log-odds after one round, and its final probability.

    If the cell is no candidate, the pair's first candidate stands in.
    """
    corpus = Corpus([pair])
    block = corpus.block(0)
    context = model.knowledge.context(model.knowledge.describe(corpus), model.knowledge.final)
    found, _ = context.infer(block)
    cell = np.argmax((found.source == link[0]) & (found.target == link[1]))
    examples = Examples.of(block, found, context.traits)
    evidence = by_word(examples, examples.probabilities([])).toarray()[cell].reshape(-1, len(EVIDENCE))
    weights = word_weights(model, pair, 0)
    columns = {}
    for row in block.source[found.source[cell]], len(corpus.source_words) + block.target[found.target[cell]]:
        columns[f"{weights.index[row]}: evidence"] = evidence[row]
        columns[f"{weights.index[row]}: weight"] = weights.iloc[row].to_numpy()
    first = examples.probabilities([tables[:1] for tables in context.link_weights])[cell]
    final = examples.probabilities(context.link_weights)[cell]
    return pd.DataFrame(columns, weights.columns), (np.log(first / (1 - first)), final)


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
