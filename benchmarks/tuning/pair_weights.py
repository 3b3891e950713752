"""Fits the pair score's shipped weights again: `python -m benchmarks.tuning.pair_weights`.

The score is the log-odds that a pair is clean, in corpora where each of chapter 14's faults spoils 4% of the
pairs. Run this after any change to the aligner or to its link weights.
"""

import json
from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit

from countwise import datasets
from countwise.alignment import JointHMM
from countwise.alignment.uses.pair_scores import WEIGHTS_FILE, terms
from countwise.errors import InputError
from countwise.io.outputs import write_text
from countwise.io.text import read_lines
from figures.trials import Pair, spoiled

SPOILED = 0.04
HANSARDS = slice(40_000, 50_000)  # past the pairs that chapter 14 scores
XL_WA = ("hu", "it", "ru")
DRAWS = 4  # of the faults in each corpus of XL-WA, since they are small


def corpora() -> Iterator[tuple[list[Pair], np.ndarray]]:
    """Spoiled pairs and their faults. No test pair is among them."""
    french = datasets.hansards(HANSARDS.stop)[HANSARDS]
    others = {code: _without_test_pairs(code) for code in XL_WA}
    yield spoiled(french, [target for _, target in others["it"]], SPOILED)
    for pairs in others.values():
        for seed in range(DRAWS):
            yield spoiled(pairs, [target for _, target in french], SPOILED, seed)


def _without_test_pairs(code: str) -> list[Pair]:
    return datasets.xl_wa(code)[len(list(read_lines(datasets.path(f"xl-wa/{code}/test.tsv")))) :]


def fitted_weights() -> dict[str, float]:
    """Maximises Σ log σ(±w · terms), with + for a clean pair. Copies have a term of their own."""
    rows = []
    for pairs, faults in corpora():
        parts = JointHMM().fit(pairs).score_parts(pairs)
        usable = np.isfinite(parts["score"]) & (parts["copied"] < 1)
        columns = terms({name: parts[name].to_numpy() for name in parts})
        signs = np.where(faults == "clean", 1, -1)
        rows.append(np.column_stack([signs * column for column in columns.values()])[usable])
    signed = np.vstack(rows)
    best = minimize(lambda w: -log_expit(signed @ w).mean(), np.zeros(len(columns)), tol=1e-8)
    return dict(zip(columns, best.x.round(1).tolist(), strict=True))


if __name__ == "__main__":
    if datasets.is_sample():
        raise InputError("the weights are fitted on the real data; run `countwise data` first")
    text = json.dumps(fitted_weights())
    write_text(WEIGHTS_FILE, [text, "\n"])
    print(text)
