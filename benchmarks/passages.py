"""The novels cut into texts to classify."""

import re

from countwise.datasets import novels

SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) ")  # three letters, so not after Mr. or Mrs.


def passages(words: int | None, train: int, test: int) -> list[tuple[list[str], list[str]]]:
    """Training and test sets of passages, each labelled with its novel; with no `words`, of sentences.

    Each novel gives up to `train` from its first four fifths and `test` from the rest, evenly spaced.
    """
    sets: list[tuple[list[str], list[str]]] = [([], []), ([], [])]
    for name, text in novels().items():
        tokens = text.split()
        if words:
            texts = [" ".join(tokens[at : at + words]) for at in range(0, len(tokens), words)]
        else:
            texts = SENTENCE_END.split(" ".join(tokens))
        parts = texts[: len(texts) * 4 // 5], texts[len(texts) * 4 // 5 :]
        for (chosen, labels), part, most in zip(sets, parts, (train, test), strict=True):
            count = min(most, len(part))
            chosen += [part[k * len(part) // count] for k in range(count)]
            labels += [name] * count
    return sets
