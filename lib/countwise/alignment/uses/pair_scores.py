"""One score for each sentence pair: above 0 it passes for a translation.

A pair may be mismatched, or a part of it may be missing. Against each there is a log-odds, w · terms, fitted
to spoiled pairs by benchmarks/tuning/pair_weights.py. The log-odds against either is

    score = -log(exp(-w_mismatched · terms) + exp(-w_partial · terms))

Other faults leave the links as good as ever. Each has a check of its own, which can only lower the score.
Every measure is taken from what was usual in the training text, so one cut-off serves every language.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from countwise._support.arrays import starts_of
from countwise.alignment.corpus.blocks import Block, Side, joined
from countwise.alignment.corpus.pairs import MAX_PIECES, Corpus
from countwise.alignment.corpus.pieces import Pieces
from countwise.alignment.hmm.forward_backward import Candidates
from countwise.alignment.uses.literals import Literals
from countwise.alignment.uses.wording import Wording

WEIGHTS_FILE = Path(__file__).with_name("pair_weights.json")
WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())  # by fault, then by term
SPARE_LETTERS = 10  # added to each side, since the lengths of short sentences say little
HALF_LINKED = 0.4  # a gap grows at a piece that is linked less than this, and shrinks at others
MOST_DEVIATIONS = 10
SHORT_PAIR = 16  # pieces, on both sides together
FULL_WEIGHT = 12  # beyond about this, more weight hides no other flaw
STEPS = 1 << 16  # running sums are in integers, so that a pair's score does not depend on its company

type Parts = dict[str, np.ndarray]  # each measure has a value for each pair


class Check(NamedTuple):
    """The score is at most `slope · (limit - measure)`."""

    limit: float
    slope: float


CHECKS = {
    "untranslated": Check(0.5, 20),
    "foreign": Check(3.7, 2),
    "swapped": Check(5, 2),
    "changed": Check(0.8, 10),
}


def terms(parts: Mapping[str, np.ndarray]) -> dict[str, Any]:
    """What the weights multiply. The weight of a long pair is surer, as a mean of more steps.

    A label of a word or two is often explained in translation, so its gap and its excess length count less.
    """
    share = np.where(parts["length"] > 0, np.minimum(np.sqrt(parts["pieces"] / SHORT_PAIR), 1), 1)
    return {
        "prior": 1,
        "weight": np.tanh((parts["forward"] + parts["reverse"]) * np.sqrt(parts["pieces"]) / FULL_WEIGHT),
        "gap": np.minimum(parts["gap"], share * parts["gap"]),
        "length": np.minimum(share * abs(parts["length"]), MOST_DEVIATIONS),
        "lost": parts["lost"],
        "stops": parts["stops"] > 0,
    }


def link_evidence(block: Block, found: Candidates, log_weights: np.ndarray) -> Parts:
    """What the two HMMs make of each pair."""
    source, target = block.sides()
    agreed = found.forward * found.reverse
    source_coverage, source_gap = _coverage_and_gap(source, found.source, agreed)
    target_coverage, target_gap = _coverage_and_gap(target, found.target, agreed)
    return {
        "forward": log_weights[0] / (target.lengths() + 1),
        "reverse": log_weights[1] / (source.lengths() + 1),
        "source_coverage": source_coverage,
        "target_coverage": target_coverage,
        "gap": np.maximum(source_gap, target_gap),
    }


class Norms(NamedTuple):
    """Medians over a sample of the training pairs."""

    gap: float = 0.25
    length_ratio: float = 0.0  # log(target letters / source letters)
    length_deviation: float = 0.12
    gap_deviation: float = 0.1

    @classmethod
    def of(cls, corpus: Corpus, sample: Block, evidence: Parts) -> Self:
        """Ten imagined pairs steady the medians of a tiny corpus."""
        whole = np.all(sample.lengths(), axis=0)

        def median(values: np.ndarray, imagined: list[float]) -> float:
            return float(np.median(np.append(values[whole], imagined)))

        ratios = _length_ratios(corpus, sample)
        ratio = median(ratios, []) if whole.any() else 0
        deviation = median(abs(ratios - ratio), [cls().length_deviation] * 10)
        gap = median(evidence["gap"], [cls().gap] * 10)
        gap_deviation = median(abs(evidence["gap"] - gap), [cls().gap_deviation] * 10)
        return cls(gap, ratio, max(deviation, 0.05), max(gap_deviation, 0.08))


def norm_sample(corpus: Corpus) -> Block:
    """About a thousand pairs from all over the corpus."""
    blocks = list(map(corpus.block, range(0, corpus.block_count, corpus.block_count // 16 + 1)))
    step = max(sum(block.pair_count for block in blocks) // 1000, 1)
    return joined(block.where(np.arange(block.pair_count) % step == 0) for block in blocks)


class Scorer:
    """Scores the pairs of one corpus. `ids` has the place in `habits` of each of its pieces."""

    def __init__(self, pieces: Pieces, norms: Norms, habits: list[np.ndarray], ids: list[np.ndarray]) -> None:
        self._pieces = pieces
        self._norms = norms
        self._wording = Wording(pieces.corpus, list(map(np.take, habits, ids)))
        self._literals = Literals(pieces.corpus)

    def parts(self, first: int, evidence: Parts) -> Parts:
        """For the pairs from number `first` on: the score, and then the measures that it is made of."""
        norms = self._norms
        corpus = self._pieces.corpus
        tokens = self._pieces.tokens
        stop = first + len(evidence["gap"])
        block = corpus.run(first, stop)
        parts = evidence | {
            "gap": (evidence["gap"] - norms.gap) / norms.gap_deviation,
            "length": (_length_ratios(corpus, block) - norms.length_ratio) / norms.length_deviation,
            "pieces": np.add(*block.lengths()),
            **self._wording.measures(block, respaced=_length_ratios(tokens, tokens.run(first, stop)) != 0),
            "changed": self._literals.changed(block),
        }
        return {"score": np.where(np.all(block.lengths(), axis=0), _score(parts), -np.inf)} | parts


def _score(parts: Parts) -> np.ndarray:
    values = terms(parts)
    against = [sum(w * values[name] for name, w in weights.items()) for weights in WEIGHTS.values()]
    score = -np.logaddexp.reduce(np.negative(against))
    # Where the sides are the same, the one question is whether they should be.
    score = np.where(parts["copied"] == 1, np.maximum(score, 1), score)
    for name, check in CHECKS.items():
        score = np.minimum(score, check.slope * (check.limit - parts[name]))
    return score


def _length_ratios(corpus: Corpus, block: Block) -> np.ndarray:
    source, target = (
        side.sums(letters.take(side.ids) + 1) + SPARE_LETTERS
        for side, letters in zip(block.sides(), corpus.word_lengths, strict=True)
    )
    return np.log(target / source)


def _coverage_and_gap(side: Side, pieces: np.ndarray, agreed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From each candidate link's piece on this side, and the product of its two posteriors."""
    linked = np.bincount(pieces, agreed, len(side.ids)).clip(0, 1)
    coverage = side.sums(linked) / np.maximum(side.lengths(), 1)
    return coverage, _largest_sums(HALF_LINKED - linked, side.starts) / np.sqrt(side.lengths() + 3)


def _largest_sums(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The largest sum of consecutive values in each sentence. A deep drop after each keeps them apart."""
    running = starts_of((np.insert(values, starts[1:], -MAX_PIECES) * STEPS).astype(np.int64))[:-1]
    rises = running - np.minimum.accumulate(running)
    return np.maximum.reduceat(rises, starts[:-1] + np.arange(len(starts) - 1)) / STEPS
