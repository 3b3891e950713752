"""Do these links belong to this gold? Files that do not match still give a plausible error rate.

`paired` matches the pairs of two files by their structure. `diagnose` changes nothing: it refuses or warns.
"""

import warnings

import numpy as np

from countwise._support.arrays import are_among
from countwise.alignment.gold import Gold
from countwise.alignment.links import Links
from countwise.alignment.scoring import score
from countwise.errors import InputError

SHIFTS = {0: "", -1: "its positions one lower", 1: "its positions one higher"}
UNRELATED_AER = 0.6  # another sentence's links do worse, and a useful aligner's better
SHORTEST_FALL = 3  # pairs


def diagnose(gold: Gold, links: Links, options: bool = True) -> None:
    """Refuse gold that is clearly swapped, shifted or out of step with the links; warn if it may be.

    Pair k of the links is meant for pair k of the gold. With `options`, messages name those of `score`.
    """
    size = min(len(gold), len(links))
    gold, links = gold[:size], links[:size]
    result = score(gold, links)
    unrelated = result.aer > 0.5 and _lengths_disagree(gold, links)
    if not unrelated:
        _check_positions(gold, links, options)
    if run := _fall(result.sentence_aers):
        inside, outside = result[run].aer, result[np.r_[: run.start, run.stop : size]].aer
        until = f" until pair {run.stop:,}" * (size - run.stop > SHORTEST_FALL)
        cause = f"the scores fall off near pair {run.start + 1:,}: AER {inside:.1%} from there{until}"
        cause += f", and {outside:.1%} elsewhere. A line may be missing or added there"
        _object(cause, certain=_lengths_disagree(gold[run], links[run]), options=options)
    elif unrelated:
        cause = "the links seem to belong to other sentences than the gold does, from the first pairs on"
        _object(cause, certain=result.precision < 1 - UNRELATED_AER, options=options)


def paired(gold: Gold, found: Gold, numbers: str | None = None) -> Links:
    """The links in a file, `found`, so arranged that pair k is the gold's pair k.

    `numbers` says whether the gold's are "lines" of the file or "labels" of its first lines.
    """
    links = found.possible
    wanted = np.arange(len(gold)) + 1 if gold.numbers is None else gold.numbers
    if found.numbers is not None and numbers != "labels":
        absent = wanted[~are_among(wanted, found.numbers)]
        if len(absent) < len(wanted):
            for first in absent[:1]:
                count = f"{len(absent):,}, the first number {first}"
                _object(f"pairs that the links leave out were scored as having none ({count})", certain=False)
            return found.numbered(wanted)
    if gold.numbers is None:
        return links
    if numbers == "lines" or (numbers is None and _numbers_are_lines(gold, links)):
        _object("the gold's sentence numbers were taken as line numbers of the links", certain=False)
        return gold.select(links)
    if len(links) > len(gold):
        _object("the gold's sentences, in order of number, were taken as the first lines", certain=False)
    return links[: len(gold)]


def _numbers_are_lines(gold: Gold, links: Links) -> bool:
    """The sentences' lengths decide, so good links and bad ones are read alike."""
    if not gold.may_select(links):
        return False
    wanted, *readings = map(_lengths, [gold.possible, gold.select(links), links[: len(gold)]])
    as_lines, in_order = (np.abs(found - wanted)[readings[0] != readings[1]].sum() for found in readings)
    if 2 * min(as_lines, in_order) >= max(as_lines, in_order):
        raise InputError(
            "the gold's sentence numbers may be line numbers, or labels of the first lines; "
            "say which with --numbers lines or --numbers labels"
        )
    return as_lines < in_order


def _fall(aers: np.ndarray) -> slice | None:
    """The run of pairs that most exceeds `UNRELATED_AER`, if it is far worse than chance would make it."""
    excess = np.append(0, np.cumsum(aers - UNRELATED_AER))
    stop = int(np.argmax(excess - np.minimum.accumulate(excess)))
    run = slice(int(np.argmin(excess[: stop + 1])), stop)
    inside, outside = aers[run], np.delete(aers, run)
    if min(len(inside), len(outside)) < SHORTEST_FALL or outside.mean() > 0.5:
        return None
    spread = np.sqrt((len(inside) * inside.var() + len(outside) * outside.var()) / len(aers))
    error = max(spread, 0.05) * np.sqrt(1 / len(inside) + 1 / len(outside))
    return run if inside.mean() - outside.mean() > max(6 * error, 0.3) else None


def _check_positions(gold: Gold, links: Links, options: bool) -> None:
    readings = {
        (swap, shift): score(sides, Links(links.starts, links.pairs - shift))
        for swap, sides in enumerate([gold, gold.swapped()])
        for shift in SHIFTS
    }
    given = readings[0, 0]
    (swap, shift), best = min(readings.items(), key=lambda reading: reading[1].aer)
    gains = (best.statistics - given.statistics)[:, 2:].sum(axis=1)
    evidence = gains.sum() / max(np.linalg.norm(gains), 1)  # about N(0, 1) if neither reading is better
    if evidence >= 2 or best.aer < 0.75 * given.aer:
        named = ("its sides swapped" * swap, "--swap"), (SHIFTS[shift], "--base")
        changes = " and ".join(change + f" (see {option})" * options for change, option in named if change)
        cause = f"the gold fits the links better with {changes}: AER {best.aer:.1%}, not {given.aer:.1%}"
        _object(cause, certain=evidence >= 3, options=options)


def _object(cause: str, certain: bool, options: bool = True) -> None:
    if certain:
        raise InputError(cause + "; --no-check scores them as they are" * options)
    warnings.warn(cause, stacklevel=3)


def _lengths(links: Links) -> np.ndarray:
    """How far each pair's links reach into its two sentences, which even poor links get about right."""
    lengths = np.zeros(len(links))
    np.maximum.at(lengths, links.sentences(), links.pairs.sum(axis=1))
    return lengths


def _lengths_disagree(gold: Gold, links: Links) -> bool:
    lengths = np.array([_lengths(gold.possible), _lengths(links)])
    lengths = lengths[:, lengths.all(axis=0)]
    return bool(lengths.shape[1] >= 20 and lengths.std(axis=1).all() and np.corrcoef(lengths).min() < 0.4)
