"""The saved states of format versions 1 and 2, as today's. Only their counts are needed."""

from dataclasses import asdict
from typing import Any

import numpy as np

from countwise.alignment.hmm.decoding import THRESHOLD
from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.jumps import AHEAD
from countwise.alignment.linker.evidence import EVIDENCE
from countwise.alignment.linker.weights import default_weights
from countwise.alignment.uses.pair_scores import Norms
from countwise.model import State

OLD_THRESHOLD = 0.5
LINKED_SHARE = 0.75  # of a word's tokens, as a rule
JUMPS_A_CLASS = 200
JUMP_POWER = 0.75
OLD_COLUMNS = {
    "constant": 0,
    "log_odds": 3,
    "translation": 5,
    "taken": 7,
    "shares_next": 9,
    "shares_previous": 10,
    "joins_next": 11,
    "joins_previous": 12,
    "joins_second_next": 13,
    "joins_second_previous": 14,
    "joins_common_partner": 15,
    "chooses": 1,
    "chosen": 2,
    "wanted": 8,
    "literal": 21,
    "common_partner": 22,
    "punctuation_partner": 23,
    "in_order": 17,
    "swapped": 18,
    "nearly_in_order": 19,
}


def from_version_1(fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
    """It kept no counts but its lexicon's, so the others are worked back from its probabilities."""
    source, target, sums = (arrays[f"lexicon.{name}"] for name in ("source", "target", "count"))
    general = arrays["jumps"][:, :1, :1]  # the unknown class has no jumps of its own
    ratios = arrays["jumps"] ** 2
    ratios[:, :1] = (arrays["jumps"][:, :1] / general) ** (1 / 0.7)
    letters = [
        1 + sums @ np.array([1, *map(len, names[0])])[ids] + sums.sum()
        for names, ids in zip(fields["traits"], (source, target), strict=True)
    ]
    return {
        "threshold": THRESHOLD if fields["threshold"] == OLD_THRESHOLD else fields["threshold"],
        "hyperparameters": {"stems": fields["recipe"]["stems"]},
        "names": fields["traits"],
        "spellings": [{}, {}],
        "raw": [False, False],
        "norms": Norms(length_ratio=float(np.log(letters[1] / letters[0])))._asdict(),
        "training_log": [row | {"repeats": 0} for row in fields["history"]],
    }, {
        "counts.source": source,
        "counts.target": target,
        "counts.sums": sums,
        "counts.squares": sums * np.minimum(sums, 0.9),
        "counts.jumps": JUMPS_A_CLASS * general * ratios,
        "usage0": (arrays["level0.source_totals"][:, [0, 0]] - 1) / LINKED_SHARE,
        "usage1": (arrays["level0.target_totals"][:, [0, 0]] - 1) / LINKED_SHARE,
    }


def from_version_2(fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
    """The link weights are today's, but for those that a user's gold links gave to single words."""
    saved = fields["hyperparameters"]
    hyper = {name: saved.get(name, usual) for name, usual in asdict(Hyperparameters()).items()}
    indexes = [
        (saved["stems"], [usual.get(word, word) for word in names[0]], names[-1])
        for names, usual in zip(fields["names"], fields["spellings"], strict=True)
    ]
    new = {
        f"pairs{k}": arrays[f"counts.{name}"]
        for k, name in enumerate(["source", "target", "sums", "squares"])
    }
    new |= {name: arrays[name] for name in ("usage0", "usage1")}
    new["jumps"] = arrays["counts.jumps"].copy()
    new["jumps"][:, AHEAD] = 0  # its place held another factor, so the other three must say more
    hyper["jump_power"] = JUMP_POWER
    tokens, _ = arrays["usage0"].sum(axis=0) + arrays["usage1"].sum(axis=0)
    agreed = 2 * float(arrays["counts.sums"].sum() / (1 + tokens))  # the last pass stands in for the fifth
    for name, weights in zip(["guide", "final"], default_weights(), strict=True):
        if f"{name}.words" in arrays:
            own = np.insert(arrays[f"{name}.by_word"], 24, 0, axis=2)
            columns = [OLD_COLUMNS.get(kind, -1) for kind in EVIDENCE]
            weights = weights._replace(keys=arrays[f"{name}.words"] @ [1, 2], by_word=own[:, :, columns])
        new |= {f"{name}{k}": array for k, array in enumerate(weights)}
    return fields | {"hyperparameters": hyper, "indexes": indexes, "agreed": agreed}, new
