"""Today's saved state from that of format version 1, which kept no counts but its lexicon's."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from countwise.alignment.hmm.hyperparameters import Hyperparameters
from countwise.alignment.hmm.knowledge import Knowledge
from countwise.alignment.hmm.pair_counts import PairCounts
from countwise.alignment.hmm.parameters import Counts, Parameters
from countwise.alignment.hmm.words import ENDING, WordIndex
from countwise.alignment.linker.weights import LinkModels, shipped_weights
from countwise.alignment.uses.pair_scores import Norms
from countwise.model import State

HYPERPARAMETERS = Hyperparameters(  # the nearest that today's training comes to that of the first release
    passes=6,
    guided_passes=0,
    ending_share=0,
    class_prior=2.0,
    jump_prior=15.0,
    jump_powers=(0.7, 0.5, 0.5, 0.5),
    null_odds=0.08,
    null_power=0.9,
)
UNKNOWN_TRAITS = "linked", "closes"
OLD_THRESHOLD, THRESHOLD = 0.5, 0.45
LINKED_SHARE = 0.75  # of a word's tokens, as a rule
CLOSING_SHARE = 0.1


def upgraded(fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
    hyper = replace(
        HYPERPARAMETERS, stems=tuple(fields["recipe"]["stems"]), word_prior=fields["recipe"]["unit_prior"]
    )
    names: list = [[*side[:ENDING], [], *side[ENDING:]] for side in fields["traits"]]
    indexes, last = [WordIndex(side, hyper.stems, {}) for side in names], fields["history"][-1]
    no_endings: dict[str, np.ndarray] = {
        "starts": np.zeros(2, np.int64),
        "targets": np.zeros(0, np.int32),
        "values": np.zeros(0, "f"),
    }
    no_endings |= dict.fromkeys(["source_totals", "target_totals"], np.ones((1, 2), np.float32))
    arrays |= {"by_class": arrays["kinds"]} | {f"level{ENDING}.{name}": a for name, a in no_endings.items()}
    parameters = Parameters.from_arrays(arrays)
    source, target, sums = (arrays[f"lexicon.{name}"] for name in ("source", "target", "count"))
    pairs = PairCounts(source, target, sums, sums * np.minimum(sums, 0.9))
    counts = Counts.none(indexes)._replace(pairs=pairs, links=last["links"], sentence_pairs=last["pairs"])
    links = (parameters.translation.levels[0].totals(side)[:, :1] - hyper.word_prior for side in (0, 1))
    usage = [side / LINKED_SHARE * [1, CLOSING_SHARE] for side in links]
    guide, _, for_these = shipped_weights()
    knowledge = Knowledge(indexes, parameters, counts, usage, LinkModels(guide, for_these))
    return {
        "threshold": THRESHOLD if fields["threshold"] == OLD_THRESHOLD else fields["threshold"],
        "hyperparameters": asdict(hyper),
        "names": names,
        "spellings": [{}, {}],
        "raw": [False, False],
        "norms": _norms(knowledge.lexicon(), names)._asdict(),
        "training_log": [row | {"repeats": 0} for row in fields["history"]],
    }, knowledge.arrays()


def _norms(lexicon: dict[str, np.ndarray], names: list[list[list[str]]]) -> Norms:
    """These files kept none, so the ratio of the linked words' lengths stands in."""
    source, target = (
        1 + lexicon["count"] @ (np.fromiter(map(len, columns[0]), np.int64) + 1)[lexicon[side] - 1]
        for side, columns in zip(("source", "target"), names, strict=True)
    )
    return Norms(length_ratio=float(np.log(target / source)))
