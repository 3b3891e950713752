from collections.abc import Sequence
from random import Random


def zipf(random: Random, options: Sequence[str]) -> str:
    """The n-th option with probability proportional to 1/n, so that some words are rare, as in real text."""
    return random.choices(options, [1 / rank for rank in range(1, len(options) + 1)])[0]


def expand(random: Random, grammar: dict[str, str], symbol: str) -> list[str]:
    """A random derivation. A rule lists its alternatives between bars; any other token is a word."""
    if symbol not in grammar:
        return [symbol]
    alternative = zipf(random, grammar[symbol].split("|"))
    return [word for token in alternative.split() for word in expand(random, grammar, token)]


def one_of(words: str) -> str:
    return "|".join(words.split())
