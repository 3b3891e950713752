"""Do these links belong to this gold? Files that do not match still give a plausible error rate.

`paired` matches the pairs of two files by their structure. `diagnose` changes nothing: it refuses or warns.
"""

import warnings

import numpy as np

from countwise.alignment.gold import Gold
from countwise.alignment.links import Links
from countwise.alignment.scoring import Score, score
from countwise.alignment.sides import LEAST_PAIRS, outvoted
from countwise.errors import InputError

MISREADINGS = {  # (whether the sides are swapped, by how much the positions are too high)
    (False, 1): "its positions one lower",
    (False, -1): "its positions one higher",
    (True, 0): "its sides swapped",
    (True, 1): "its sides swapped and its positions one lower",
    (True, -1): "its sides swapped and its positions one higher",
}
CLEAR_MAJORITY = 9  # pairs
UNRELATED_AER = 0.6  # another sentence's links do worse, and a useful aligner's better
SHORTEST_FALL = 3  # pairs


def paired(gold: Gold, found: Gold, numbers: str | None = None) -> Links:
    """The links in a file, `found`, so arranged that pair k is the gold's pair k.

    `numbers` says whether the gold's are "lines" of the file or "labels" of its first lines.
    """
    links = found.possible
    if found.numbers is not None and numbers != "labels":
        absent = np.setdiff1d(gold.pair_numbers(), found.numbers)
        if 2 * len(absent) > len(gold):
            cause = "the links have no pair with most of the gold's numbers"
            raise InputError(
                f"{cause}; if the numbers are only ids, --numbers labels pairs the files in order"
            )
        if len(absent):
            count = f"{len(absent):,}, the first number {absent[0]}"
            _object(f"pairs that the links leave out were scored as having none ({count})", certain=False)
        return found.numbered(gold.pair_numbers())
    if gold.numbers is None:
        return links
    if numbers is None and gold.may_select(len(links)):
        raise InputError(
            "the gold's sentence numbers may be line numbers, or labels of the first lines; "
            "say which with --numbers lines or --numbers labels"
        )
    return gold.select(links) if numbers == "lines" else links[: len(gold)]


def diagnose(gold: Gold, links: Links) -> None:
    """Refuse gold that is clearly swapped, shifted or out of step with the links; warn if it may be.

    Pair k of the links is meant for pair k of the gold.
    """
    gold = gold[: len(links)]
    links = links[: len(gold)]
    result = score(gold, links)
    unrelated = result.aer > 0.5 and _lengths_disagree(gold, links)
    if not unrelated:
        _check_positions(gold, links, result)
    if run := _fall(result.sentence_aers):
        elsewhere = Score(np.delete(result.statistics, run, axis=0))
        until = f" until pair {run.stop:,}" if len(gold) - run.stop > SHORTEST_FALL else ""
        cause = (
            f"the scores fall off near pair {run.start + 1:,}: AER {result[run].aer:.1%} from there{until}, "
            f"and {elsewhere.aer:.1%} elsewhere. A line may be missing or added there"
        )
        _object(cause, certain=_lengths_disagree(gold[run], links[run]))
    elif unrelated:
        cause = "the links seem to belong to other sentences than the gold does, from the first pairs on"
        _object(cause, certain=result.precision < 1 - UNRELATED_AER)


def _check_positions(gold: Gold, links: Links, given: Score) -> None:
    sides = gold, gold.swapped()
    readings = {
        change: score(sides[swap], Links(links.starts, links.pairs + shift))
        for (swap, shift), change in MISREADINGS.items()
    }
    change, best = min(readings.items(), key=lambda reading: reading[1].aer)
    votes = given.errors - best.errors
    if outvoted(votes, LEAST_PAIRS) or best.aer < 0.75 * given.aer:
        cause = f"the gold fits the links better with {change}: AER {best.aer:.1%}, not {given.aer:.1%}"
        _object(cause, certain=outvoted(votes, CLEAR_MAJORITY))


def _fall(aers: np.ndarray) -> slice | None:
    """The run of pairs that most exceeds `UNRELATED_AER`, if it is far worse than chance would make it."""
    excess = np.cumulative_sum(aers - UNRELATED_AER, include_initial=True)
    stop = np.argmax(excess - np.minimum.accumulate(excess))
    run = slice(np.argmin(excess[: stop + 1]), stop)
    inside = aers[run]
    outside = np.delete(aers, run)
    if min(len(inside), len(outside)) < SHORTEST_FALL or outside.mean() > 0.5:
        return None
    spread = np.concatenate([inside - inside.mean(), outside - outside.mean()]).std()
    error = max(spread, 0.05) * np.sqrt(1 / len(inside) + 1 / len(outside))
    return run if inside.mean() - outside.mean() > max(6 * error, 0.3) else None


def _lengths_disagree(gold: Gold, links: Links) -> bool:
    """Even poor links reach about as far into their sentences as the gold's do."""
    lengths = np.array([gold.possible.reach(), links.reach()]).sum(axis=2)
    lengths = lengths[:, lengths.all(axis=0)]
    return bool(lengths.shape[1] >= 20 and lengths.std(axis=1).all() and np.corrcoef(lengths).min() < 0.4)


def _object(cause: str, certain: bool) -> None:
    if certain:
        raise InputError(cause)
    warnings.warn(cause, stacklevel=3)
