"""The parallel corpora altered for experiments: made raw again, spoiled, or marked with names."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from countwise.alignment.links import Link, Links, SpanLinks
from countwise.io.text import split_tokens

Pair = tuple[str, str]

CLOSING = re.compile(r"[.,;:!?)\]»”%]+|'s")
OPENING = re.compile(r"[(\[«“]|\w+['’]")
FAULTS = ("copy", "next line", "other language", "first half", "extra sentence")


def untokenised(sentence: str) -> str:
    """With its punctuation attached as a writer would."""
    text = ""
    joins = True
    quoting = False
    for token in split_tokens(sentence):
        opens, closes = (token == '"' and state for state in (not quoting, quoting))
        text += token if joins or closes or CLOSING.fullmatch(token) else " " + token
        joins = bool(opens or OPENING.fullmatch(token))
        quoting = quoting != (token == '"')
    return text


def token_offsets(sentence: str, text: str) -> list[tuple[int, int]]:
    """Where the tokens of `sentence` stand in `text`, which differs only in its spaces."""
    offsets = [(0, 0)]
    for token in split_tokens(sentence):
        offsets.append((start := text.index(token, offsets[-1][1]), start + len(token)))
    return offsets[1:]


def as_token_links(spans: SpanLinks, tokenised: Sequence[Pair], raw: Sequence[Pair]) -> Links:
    """Links between the original tokens that the spans of the raw text overlap, to score against the gold."""

    def links(k: int) -> Iterable[Link]:
        source, target = map(token_offsets, tokenised[k], raw[k])
        for start, end, first, last, _ in spans[k]:
            yield from ((i, j) for i in _touched(source, start, end) for j in _touched(target, first, last))

    return Links.from_lists(map(links, range(len(spans))))


def spoiled(
    pairs: Sequence[Pair], foreign: Sequence[str], share: float, seed: int = 0
) -> tuple[list[Pair], np.ndarray]:
    """The pairs, with each fault in about `share` of the targets, and each pair's fault or "clean".

    Where a fault happens to leave the target as it was, the pair is clean.
    """
    rng = np.random.default_rng(seed)
    altered = []
    faults = rng.choice(["clean", *FAULTS], len(pairs), p=[1 - share * len(FAULTS), *[share] * len(FAULTS)])
    for k, (source, target) in enumerate(pairs):
        words = split_tokens(target)
        following = pairs[(k + 1) % len(pairs)][1]
        half = " ".join(words[: max(len(words) // 2, 1)])
        versions = source, following, foreign[int(rng.integers(len(foreign)))], half, f"{target} {following}"
        altered.append((source, dict(zip(FAULTS, versions, strict=True)).get(faults[k], target)))
    return altered, np.where(
        [new == tuple(old) for new, old in zip(altered, pairs, strict=True)], "clean", faults
    )


def capitalised_spans(sentence: str) -> list[tuple[int, int, str]]:
    """Each run of capitalised tokens after the first token, labelled with its own text."""
    runs = groupby(token_offsets(sentence, sentence)[1:], lambda token: sentence[token[0]].isupper())
    names = (list(run) for is_name, run in runs if is_name)
    return [(run[0][0], run[-1][1], sentence[run[0][0] : run[-1][1]]) for run in names]


def hull(pair: Pair, links: Iterable[Link], start: int, end: int) -> tuple[int, int] | tuple[None, None]:
    """The target from the first token that is linked into this span of the source, to the last."""
    source, target = (token_offsets(side, side) for side in pair)
    linked = [target[j] for i, j in links if i in _touched(source, start, end)]
    return (min(linked)[0], max(linked)[1]) if linked else (None, None)


def _touched(offsets: list[tuple[int, int]], start: int, end: int) -> list[int]:
    return [k for k, (first, last) in enumerate(offsets) if first < end and start < last]
