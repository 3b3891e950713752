"""Fits the pair score's shipped weights again: `python -m benchmarks.tuning.pair_weights`.

The score is the log-odds that a pair is clean, in corpora where each of chapter 14's faults spoils 4% of the
pairs. Run this after any change to the aligner or to its link weights.
"""

import json
import re
from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from countwise import datasets
from countwise.alignment import JointHMM
from countwise.alignment.uses.pair_scores import WEIGHTS_FILE, terms
from countwise.errors import InputError
from countwise.io.outputs import write_text
from countwise.io.text import read_lines
from figures.trials import Pair, spoiled

SPOILED = 0.04
MORE_MISMATCHES = 2  # a wrong sentence does more harm than a partial one, so it counts as commoner
STOPS = re.compile(r"[.?!]")
CLASSES = {"mismatched": ["next line", "other language"], "partial": ["first half", "extra sentence"]}
HANSARDS = slice(40_000, 50_000)  # past the pairs that chapter 14 scores
XL_WA = ("hu", "it", "ru")
DRAWS = 4  # of the faults in each corpus of XL-WA, since they are small


def corpora() -> Iterator[tuple[list[Pair], np.ndarray]]:
    """Spoiled pairs and their faults. No test pair is among them.

    Every other draw has no full stops, as titles and messages have none, so the score cannot lean on them.
    """
    french = datasets.hansards(HANSARDS.stop)[HANSARDS]
    others = {code: _without_test_pairs(code) for code in XL_WA}
    draws = [(french, others["it"])] * 2 + [
        (pairs, french) for pairs in others.values() for _ in range(DRAWS)
    ]
    for seed, (pairs, foreign) in enumerate(draws):
        altered, faults = spoiled(pairs, [target for _, target in foreign], SPOILED, seed)
        yield [(STOPS.sub("", e), STOPS.sub("", f)) for e, f in altered] if seed % 2 else altered, faults


def _without_test_pairs(code: str) -> list[Pair]:
    return datasets.xl_wa(code)[len(list(read_lines(datasets.path(f"xl-wa/{code}/test.tsv")))) :]


def fitted_weights() -> dict[str, dict[str, float]]:
    """A MaxEnt model of three classes, where the clean one has no weights. Copies have their own check."""
    rows = []
    classes = []
    for pairs, faults in corpora():
        parts = JointHMM().fit(pairs).score_parts(pairs)
        usable = np.isfinite(parts["score"]) & (parts["copied"] < 1) & (faults != "copy")
        columns = terms({name: parts[name].to_numpy() for name in parts})
        rows.append(np.column_stack(np.broadcast_arrays(*columns.values()))[usable])
        classes.append(np.column_stack([np.isin(faults, kinds) for kinds in CLASSES.values()])[usable])
    table = np.vstack(rows)
    is_class = np.vstack(classes)

    def loss(weights: np.ndarray) -> float:
        scores = -table @ weights.reshape(len(CLASSES), -1).T
        return np.mean(np.logaddexp(0, logsumexp(scores, axis=1)) - (scores * is_class).sum(axis=1))

    best = minimize(loss, np.zeros(len(CLASSES) * len(columns)), tol=1e-7).x.reshape(len(CLASSES), -1)
    best[0, 0] -= np.log(MORE_MISMATCHES)  # its prior
    return {
        name: dict(zip(columns, weights.round(2).tolist(), strict=True))
        for name, weights in zip(CLASSES, best, strict=True)
    }


if __name__ == "__main__":
    if datasets.is_sample():
        raise InputError("the weights are fitted on the real data; run `countwise data` first")
    text = json.dumps(fitted_weights())
    write_text(WEIGHTS_FILE, [text, "\n"])
    print(text)
