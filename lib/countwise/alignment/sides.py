"""Is it the right way round? One vote serves a corpus, a dictionary and gold links.

Each pair or entry says whether it fits better under another reading. The vote can only stop the run.
"""

import warnings
from collections.abc import Container, Iterable, Sequence
from typing import Any

from countwise._support.symbols import fold
from countwise.alignment.corpus.pairs import Corpus
from countwise.errors import InputError

VOTERS = 100  # pairs, from all over the corpus
LEAST_PAIRS = 4  # fewer swapped pairs than this are noise, for the pair scores to find

type Vocabularies = Sequence[Container[str]]  # the source's words and the target's, as `fold` spells them


def outvoted(votes: Iterable[int], least: int) -> bool:
    """Whether the positive votes are two to one against the negative ones, with `least` to spare."""
    return sum(1 if vote > 0 else -2 for vote in votes if vote) >= least


def check_corpus(corpus: Corpus, known: Vocabularies) -> None:
    """Refuse pairs whose words a model knows from the opposite sides.

    A word that both sides know, or neither, says nothing. So related languages and new subjects pass.
    """
    gains = (_gain(*corpus[k], known) for k in range(0, len(corpus), len(corpus) // VOTERS + 1))
    if outvoted((gain for gain in gains if gain != 1), LEAST_PAIRS):  # one word may be a loan or a name
        raise InputError("the model has the two languages the other way round; swap the corpus's sides")


def check_dictionary(entries: Sequence[Sequence[Any]], corpus: Corpus) -> None:
    """Refuse a dictionary that is the wrong way round, and warn of one that the corpus has no use for."""
    if not entries:
        return
    sources = set(map(fold, corpus.source_words))
    targets = set(map(fold, corpus.target_words))
    words = [(fold(entry[0]), fold(entry[1])) for entry in entries]
    used = [e in sources and f in targets for e, f in words]
    swapped = [f in sources and e in targets for e, f in words]
    if outvoted(map(int.__sub__, swapped, used), 1):
        raise InputError("the dictionary has the target's words first; swap its two columns")
    if not any(used):
        first = " → ".join(entries[0][:2])
        warnings.warn(f"no entry of the dictionary, such as {first}, occurs in the corpus", stacklevel=3)


def _gain(source: list[str], target: list[str], known: Vocabularies) -> int:
    """How many more of the pair's words would be known if its sides were swapped."""
    return _leaning(source, known) - _leaning(target, known)


def _leaning(sentence: list[str], known: Vocabularies) -> int:
    return sum((word in known[1]) - (word in known[0]) for word in set(map(fold, sentence)))
