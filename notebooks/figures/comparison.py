"""How the chapters on trees compare language models: intervals, controls, thresholds and their drawings."""

import heapq
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from countwise.display.style import MARKERS, new_figure, styled
from countwise.errors import InputError
from countwise.lm.alphabet import Alphabet, visible
from countwise.lm.copies import are_original, originals_of
from countwise.lm.model import LanguageModel
from countwise.lm.trees.events import Events
from countwise.lm.trees.pruning import own_gains
from countwise.lm.trees.single_trees import SingleTree
from countwise.lm.trees.tree import Tree
from countwise.progress import progress
from figures.predictions import check_text

BLOCK = 50  # neighbouring symbols share words, so they are resampled together
FEWEST_BLOCKS = 10  # with fewer, the draws are too alike, and the interval far too narrow
DRAWS = 2000
LINE = 60  # characters in a line of a drawing of surprisal
MOST_LINES = 5


def perplexity_ratio(bits: np.ndarray, other_bits: np.ndarray) -> tuple[float, float, float]:
    """One perplexity over another, and its 95% interval by the paired bootstrap, from surprisals (N,).

    A text too short for an interval gets NaN at both ends.
    """
    ratio = float(2 ** np.mean(bits - other_bits))
    if len(bits) < FEWEST_BLOCKS * BLOCK:
        return ratio, np.nan, np.nan
    block = np.arange(len(bits)) // BLOCK
    sums = np.bincount(block, bits - other_bits)
    sizes = np.bincount(block)
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(sums), size=len(sums)) for _ in range(DRAWS))
    low, high = np.percentile([sums[drawn].sum() / sizes[drawn].sum() for drawn in draws], [2.5, 97.5])
    return ratio, float(2**low), float(2**high)


def shuffled(events: Events) -> Events:
    """A control: the same histories and next symbols, paired at random, so that no question helps."""
    at = np.random.default_rng(0).permutation(events.at.repeat(events.counts))
    return events._replace(at=at, counts=np.ones_like(at), symbols=events.symbols.repeat(events.counts))


class Growth:
    """A fitted model's tree before any check, from which its variants are cut without growing it again.

    Each method returns a new model. Its `settings` are any that act after growth, such as `threshold`.
    """

    def __init__(self, model: SingleTree, text: str, **settings: Any) -> None:
        self.model = _with(model, settings)
        self.development, self.held_out = model.events(text)
        self.grown = self.model.grow(self.development)

    def checked(self, shuffle: bool = False, **settings: Any) -> SingleTree:
        """With `shuffle`, the check (but not the smoothing) sees shuffled held-out letters."""
        variant = _with(self.model, settings)
        tree = variant.checked(self.grown, shuffled(self.held_out) if shuffle else self.held_out)
        variant.adopt(tree, self.development, self.held_out)
        return variant

    def unchecked(self, leaves: int | None = None, **settings: Any) -> SingleTree:
        """With every question kept, or grown best first to at most so many `leaves`."""
        variant = _with(self.model, settings)
        tree = self.grown.tree
        if leaves is not None:
            order = best_first(tree, own_gains(tree, self.development, variant.gini))
            tree = tree.cut(np.isin(np.arange(len(tree)), order[: leaves - 1]))
        variant.adopt(tree, self.development, self.held_out)
        return variant


def _with(model: SingleTree, settings: dict[str, Any]) -> SingleTree:
    """Unlike `replace`, this keeps the alphabet that the model has learned."""
    variant = copy(model)
    vars(variant).update(settings)
    return variant


def best_first(tree: Tree, gains: np.ndarray) -> list[int]:
    """The asking nodes in the order of growth that always takes the frontier's greatest gain."""
    order = []
    frontier = [(-gains[0], 0)]
    while frontier:
        _, node = heapq.heappop(frontier)
        if tree.positions[node] >= 0:
            order.append(node)
            for child in range(tree.children[node], tree.children[node] + 2):
                heapq.heappush(frontier, (-gains[child], child))
    return order


class Trial(NamedTuple):
    threshold: float | None  # None for no check
    perplexity: float
    model: SingleTree


def try_thresholds(model: SingleTree, text: str, thresholds: Iterable[float | None]) -> list[Trial]:
    """Fit on nine tenths of the text and score the last: the tree's own held-out part would flatter it.

    So would a pasted copy of the nine tenths, so only original text is scored. Characters that the nine
    tenths lack would swamp the score, and are left out if there are any others.
    """
    alphabet, symbols = Alphabet.learned(text)
    original = np.flatnonzero(are_original(originals_of(symbols, alphabet.newline)))
    scored = original[len(original) * 9 // 10 :]
    cut = scored[0]
    known = np.isin(symbols[scored], symbols[:cut])
    scored = scored[known | ~known.any()]
    growth = Growth(replace(model, threshold=np.inf).fit(text[:cut]), text[:cut])
    trials = []
    for threshold in progress(thresholds, "thresholds"):
        variant = growth.unchecked() if threshold is None else growth.checked(threshold=threshold)
        bits = variant.surprisal(text[cut : scored[-1] + 1])[scored - cut]
        trials.append(Trial(threshold, float(2 ** bits.mean()), variant))
    return trials


@styled
def draw_surprisal(models: Mapping[str, LanguageModel], text: str) -> Figure:
    """What each character of a short text costs under each model."""
    if not 0 < len(text) <= LINE * MOST_LINES:
        raise InputError(f"The picture takes 1 to {LINE * MOST_LINES} characters, not {len(text):,}.")
    lines = [slice(start, start + LINE) for start in range(0, len(text), LINE)]
    fig, axes = new_figure(height=0.7 + 1.5 * len(lines), nrows=len(lines), sharey=True, squeeze=False)
    for (name, model), marker in zip(models.items(), MARKERS, strict=False):
        check_text(model, text)
        bits = model.surprisal(text)
        for ax, line in zip(axes.flat, lines, strict=True):
            ax.plot(bits[line], marker=marker, linewidth=0.9, label=f"{name}: {bits.sum():.0f} bits")
    for ax, line in zip(axes.flat, lines, strict=True):
        ax.set_xticks(range(len(text[line])), map(visible, text[line]))
        ax.set(ylabel="Surprisal, bits", ylim=(0, None), xlim=(-1, min(len(text), LINE)))
    fig.legend(handles=axes[0, 0].lines, loc="outside upper center", ncols=len(models))
    return fig
