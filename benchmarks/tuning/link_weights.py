"""Fits the aligner's shipped link weights again: `python -m benchmarks.tuning.link_weights`."""

import warnings
from collections.abc import Iterator

from countwise import datasets
from countwise.alignment import JointHMM, read_gold
from countwise.alignment.hmm import version_one
from countwise.alignment.linker.fitting import fit_shared
from countwise.alignment.linker.weights import DEFAULT_FILE, LinkWeights, weights_text
from countwise.errors import InputError
from countwise.io.outputs import write_text
from figures.chapter_13 import XL_WA, Task, fitted_models, hansards, xl_wa


def kftt(size: int, first: int) -> Task:
    """A quarter of the gold pairs, and even those have twice the others' links."""
    text, gold = datasets.kftt(), read_gold(datasets.path("kftt/jaen.gold"), base=1)
    return Task("Japanese", text[: len(gold) + size], text[first : len(gold) : 4], gold[first::4], 0.08)


def tasks() -> Iterator[Task]:
    yield from map(xl_wa, XL_WA)
    yield from map(hansards, (10_000, 100_000))
    if datasets.has("kftt/jaen.gold"):
        yield from map(kftt, (1_000, 30_000), (0, 1))
    else:
        warnings.warn("without KFTT, the weights will differ a little from the shipped ones", stacklevel=2)


def fitted_weights() -> list[LinkWeights]:
    """All that ship: the two models, and one for files of format version 1."""
    if datasets.is_sample():
        raise InputError("the weights are fitted on the real data; run `countwise data` first")
    tuning, old = list(tasks()), JointHMM(hyperparameters=version_one.HYPERPARAMETERS)
    for_old = fit_shared([task.labelled(old) for task in tuning], version_one.UNKNOWN_TRAITS)
    return [*fitted_models(tuning), for_old]


if __name__ == "__main__":
    write_text(DEFAULT_FILE, [weights_text(fitted_weights())])
