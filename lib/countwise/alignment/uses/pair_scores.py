"""One score for each sentence pair: above 0 it passes for a translation.

    score = 1.9 + 2.7 tanh(min(forward, reverse)) - 3.5 gap - 0.6 length - 16 max(untranslated - 0.4, 0)

Gap and length are measured from what was usual in the training text, so one cut-off serves every language.
The first four numbers are the log-odds of a logistic regression on tuning corpora with spoiled pairs.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from countwise._support.arrays import are_among, starts_of
from countwise._support.symbols import Numbering, fold
from countwise.alignment.corpus.blocks import Block, joined
from countwise.alignment.corpus.pairs import Corpus
from countwise.alignment.hmm.forward_backward import Candidates
from countwise.alignment.hmm.words import WORD, WordIndex

PRIOR_ODDS, PER_WEIGHT, PER_GAP, PER_LENGTH, PER_COPY = 1.9, 2.7, -3.5, -0.6, -16
SHARED_ANYWAY = 0.4  # true pairs share names and numbers
LEAST_EVIDENCE = 0.5  # words that should have changed, in expectation; with fewer, a copy may be right
UNKNOWN_CHANGES = 0.08  # so a few unknown words pass for a name, and a sentence of them does not
SPARE_LETTERS = 10  # added to each side, since the lengths of short sentences say little
HALF_LINKED = 0.4  # a gap grows at a piece that is linked less than this, and shrinks at others
MOST_DEVIATIONS = 10
STEPS = 1 << 16  # running sums are in integers, so that a pair's score does not depend on its company


def link_evidence(block: Block, found: Candidates, log_weights: np.ndarray) -> dict[str, np.ndarray]:
    """What the two HMMs make of each pair."""
    source_lengths, target_lengths = block.lengths()
    parts = {
        "forward": log_weights[0] / (target_lengths + 1),
        "reverse": log_weights[1] / (source_lengths + 1),
    }
    gaps, agreed = [], found.forward * found.reverse
    for side, pieces, starts in (("source", found.source, block[1]), ("target", found.target, block[3])):
        linked, lengths = np.bincount(pieces, agreed, starts[-1]).clip(0, 1), np.diff(starts)
        parts[f"{side}_coverage"] = _sums(linked, starts) / np.maximum(lengths, 1)
        gaps.append(_largest_sums(HALF_LINKED - linked, starts) / np.sqrt(lengths + 3))
    return parts | {"gap": np.maximum(*gaps)}


class Norms(NamedTuple):
    """Medians over a sample of the training pairs."""

    gap: float = 0.25
    length_ratio: float = 0.0  # log(target letters / source letters)
    length_deviation: float = 0.12

    @classmethod
    def of(cls, corpus: Corpus, sample: Block, evidence: dict[str, np.ndarray]) -> Self:
        """Ten imagined pairs steady the medians of a tiny corpus."""
        usual, whole = cls(), np.multiply(*sample.lengths()) > 0

        def median(values: np.ndarray, prior: float) -> float:
            return float(np.median(np.append(values[whole], [prior] * 10)))

        ratios = _length_ratios(sample, _letters(corpus))
        ratio = float(np.median(ratios[whole])) if whole.any() else 0
        deviation = max(median(abs(ratios - ratio), usual.length_deviation), 0.05)
        return cls(median(evidence["gap"], usual.gap), ratio, deviation)

    @classmethod
    def of_lexicon(cls, lexicon: dict[str, np.ndarray], names: list[list[list[str]]]) -> Self:
        """For a model of format version 1, which kept none: the ratio of the linked words' lengths."""
        source, target = (
            1 + lexicon["count"] @ (np.fromiter(map(len, columns[0]), np.int64) + 1)[lexicon[side] - 1]
            for side, columns in zip(("source", "target"), names, strict=True)
        )
        return cls(length_ratio=float(np.log(target / source)))


def norm_sample(corpus: Corpus) -> Block:
    """About a thousand pairs from all over the corpus."""
    blocks = [corpus.block(k) for k in range(0, corpus.block_count, -(-corpus.block_count // 16))]
    step = max(sum(block.pair_count for block in blocks) // 1000, 1)
    return joined([block.where(np.arange(block.pair_count) % step == 0) for block in blocks])


def chances_of_change(lexicon: dict[str, np.ndarray], indexes: Sequence[WordIndex]) -> np.ndarray:
    """For each source word's id, the share of its links that go to a word spelled otherwise.

    A word that is kept more often than not counts no more than an unknown one.
    """
    itself = np.append(0, indexes[1].look_up(WORD, indexes[0].names[WORD]))
    source, counts = lexicon["source"], lexicon["count"]
    changed = np.bincount(source, counts * (itself[source] != lexicon["target"]), len(itself))
    shares = (changed + UNKNOWN_CHANGES) / (np.bincount(source, counts, len(itself)) + 1)
    return np.where(shares > 0.5, shares, np.minimum(shares, UNKNOWN_CHANGES))


class Scorer:
    """Scores the pairs of one corpus. `changed[w]` is the chance that a translation changes source word w."""

    def __init__(self, corpus: Corpus, norms: Norms, changed: np.ndarray) -> None:
        self._norms, self._changed, self._letters = norms, changed, _letters(corpus)
        sides, numbering = (corpus.source_words, corpus.target_words), Numbering()
        self._folded = [numbering.add(map(fold, words)).astype(np.int64) for words in sides]
        self._is_word = [np.array([any(map(str.isalpha, word)) for word in words], bool) for words in sides]
        self._capitalised = np.array([word.isalpha() and word.istitle() for word in sides[0]], bool)

    def parts(self, block: Block, evidence: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        norms, (copied, unchanged) = self._norms, self._copies(block)
        length = (_length_ratios(block, self._letters) - norms.length_ratio) / norms.length_deviation
        parts = evidence | {"gap": evidence["gap"] - norms.gap, "length": length, "copied": copied}
        parts["untranslated"] = copied * unchanged
        score = (
            PRIOR_ODDS
            + PER_WEIGHT * np.tanh(np.minimum(parts["forward"], parts["reverse"]))
            + PER_GAP * parts["gap"]
            + PER_LENGTH * np.minimum(abs(length), MOST_DEVIATIONS)
        )
        # Where the sides are the same, the one question is whether they should be.
        score = np.where(copied == 1, np.maximum(score, PRIOR_ODDS), score)
        score += PER_COPY * np.maximum(parts["untranslated"] - SHARED_ANYWAY, 0)
        return {"score": np.where(np.multiply(*block.lengths()) > 0, score, -np.inf)} | parts

    def _copies(self, block: Block) -> tuple[np.ndarray, np.ndarray]:
        """The share of target words that the source has too, and of the changes due that were missed."""
        source, target = (
            np.arange(block.pair_count).repeat(lengths) << 32 | folded.take(ids)
            for lengths, folded, ids in zip(block.lengths(), self._folded, block[::2], strict=True)
        )
        is_word, is_copy = self._is_word[1].take(block.target), are_among(target, source)
        words = _sums(is_word, block.target_starts)
        counted = is_word | (words == 0).repeat(block.lengths()[1])  # numbers count where there is no word
        share = _sums(is_copy & counted, block[3]) / np.maximum(_sums(counted, block[3]), 1)

        changed = self._changed.take(block.source) * self._is_word[0].take(block.source)
        capitalised = self._capitalised.take(block.source)
        is_name, joins = capitalised & (changed < 0.5), np.diff(source >> 32) == 0
        in_name = np.zeros_like(is_name)  # "New" is translated, but not beside "York"
        in_name[1:] |= is_name[:-1] & joins
        in_name[:-1] |= is_name[1:] & joins
        changed *= ~(capitalised & in_name)
        due, missed = (_sums(changed * kept, block.source_starts) for kept in (1, are_among(source, target)))
        return share, missed / np.maximum(due, LEAST_EVIDENCE)


def _letters(corpus: Corpus) -> list[np.ndarray]:
    return [
        np.fromiter(map(len, words), np.int64) + 1 for words in (corpus.source_words, corpus.target_words)
    ]


def _length_ratios(block: Block, letters: Sequence[np.ndarray]) -> np.ndarray:
    source, target = (_sums(letters[k].take(block[2 * k]), block[2 * k + 1]) + SPARE_LETTERS for k in (0, 1))
    return np.log(target / source)


def _running(values: np.ndarray) -> np.ndarray:
    return starts_of(np.rint(values * float(STEPS)).astype(np.int64))


def _sums(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    return np.diff(_running(values).take(starts)) / STEPS


def _largest_sums(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The largest sum of consecutive values in each sentence. A deep drop after each keeps them apart."""
    running = _running(np.insert(values, starts[1:], -float(np.diff(starts).max(initial=0) + 1)))[:-1]
    rises = running - np.minimum.accumulate(running)
    return np.maximum.reduceat(rises, starts[:-1] + np.arange(len(starts) - 1)) / STEPS
