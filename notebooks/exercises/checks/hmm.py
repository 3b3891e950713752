"""Checks for exercise 4. The right answers come from listing every path."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from checks.attempt import Attempt, check
from checks.comparing import Slip, close, expect, numbers, require

UNLINKED = "An unlinked word stays where it was, even at 0. It weighs `null`, with no jump and no emission."
BY_WORD = "There is a row for each j from 0 to m, and a column for each position from 0 to l."


class Pair(NamedTuple):
    w: np.ndarray  # (l + 1, m + 1)
    jump: np.ndarray  # (l + 1, l + 2)
    null: float

    def paths(self, words: int) -> Iterator[tuple[int, ...]]:
        return product(range(len(self.w)), repeat=words)

    def walk(self, path: Sequence[int], position: int = 0, done: int = 0) -> tuple[float, int]:
        """The weight of these steps from `position`, after `done` words, and where they end."""
        weight = 1.0
        for j, i in enumerate(path, done + 1):
            weight *= self.jump[position, i] * self.w[i, j] if i else self.null
            position = i or position
        return weight, position

    def weight(self, path: Sequence[int], position: int = 0, done: int = 0) -> float:
        """The same, with the closing jump."""
        weight, end = self.walk(path, position, done)
        return weight * self.jump[end, -1]

    def alpha(self) -> np.ndarray:
        totals = np.zeros(self.w.T.shape)
        for j in range(len(totals)):
            for weight, end in map(self.walk, self.paths(j)):
                totals[j, end] += weight
        return totals

    def beta(self) -> np.ndarray:
        totals = np.zeros(self.w.T.shape)
        for j, i in np.ndindex(totals.shape):
            totals[j, i] = sum(self.weight(path, i, j) for path in self.paths(len(totals) - 1 - j))
        return totals

    def gamma(self) -> np.ndarray:
        totals = np.zeros(self.w.shape)
        words = range(1, totals.shape[1])
        for path in self.paths(len(words)):
            totals[path, words] += self.weight(path)
        totals /= totals[:, 1].sum()
        totals[0] = 0
        return totals


def _padded(rows: list[list[float]] | np.ndarray) -> np.ndarray:
    return np.pad(np.asarray(rows, float), ((1, 0), (1, 0)))


def _random_pair(english: int, french: int, null: float, seed: int) -> Pair:
    rng = np.random.default_rng(seed)
    w = _padded(rng.uniform(0.2, 4, (english, french)))
    return Pair(w, rng.uniform(0.1, 2, (english + 1, english + 2)), null)


TOY = Pair(_padded([[4, 4, 1], [4, 4, 1], [1, 1, 4]]), 1 + np.eye(4, 5, k=1), 0.0)
THE_TOY = (
    "The toy “very very old / très très vieux”. A true translation weighs 4 and any other 1. "
    "A jump of +1 weighs 2 and any other 1."
)
UNEVEN = _random_pair(2, 4, null=0.5, seed=0)
THE_UNEVEN = "Random weights for two English words and four French ones, with null = 0.5."
BY_PLACE = (
    "Mind the order of the indices: w[i, j] has the English word first, and alpha and beta have j first."
)


def _backwards(pair: Pair) -> Pair:
    """What a program sees if it reads `jump` as [to, from]."""
    return pair._replace(jump=np.column_stack([pair.jump[:, :-1].T, pair.jump[:, -1]]))


def _slips_in_a_recursion(table: str) -> list[Slip]:
    no_jumps = TOY._replace(jump=np.column_stack([np.ones((4, 4)), TOY.jump[:, -1]]))
    return [
        (getattr(_backwards(TOY), table)(), "Your jumps run the wrong way. It is jump[from, to]."),
        (getattr(no_jumps, table)(), "The weights of the jumps are missing."),
    ]


@check
def forward(attempt: Attempt) -> None:
    alpha = numbers(attempt(f"{THE_TOY} null = 0.", *TOY), (4, 4), BY_WORD)
    expect(alpha[0], [1, 0, 0, 0], "alpha[0, {}]", "Every path starts at position 0, with the weight 1.")
    hint = "For example, alpha[2, 2] is 4 × (8 × 2 + 4 × 1 + 1 × 1): the emission, times a sum of arrivals."
    expect(alpha, TOY.alpha(), "alpha[{}, {}]", hint, _slips_in_a_recursion("alpha"))

    pair = TOY._replace(null=0.5)
    slips = [(TOY.alpha(), "You have not used `null`. A word may also stay unlinked.")]
    expect(attempt(f"{THE_TOY} null = 0.5.", *pair), pair.alpha(), "alpha[{}, {}]", UNLINKED, slips)

    alpha = numbers(attempt(THE_UNEVEN, *UNEVEN, if_it_raises=BY_PLACE), (5, 3), BY_WORD)
    expect(alpha, UNEVEN.alpha(), "alpha[{}, {}]", BY_PLACE)


@check
def backward(attempt: Attempt) -> None:
    beta = numbers(attempt(f"{THE_TOY} null = 0.", *TOY), (4, 4), BY_WORD)
    expect(beta[3], [1, 1, 1, 2], "beta[3, {}]", "After the last word comes the closing jump, to l + 1.")
    hint = (
        "For example, beta[2, 2] is 1×1×1 + 1×1×1 + 2×4×2. The emission is the next word's, where it lands."
    )
    expect(beta, TOY.beta(), "beta[{}, {}]", hint, _slips_in_a_recursion("beta"))

    pair = TOY._replace(null=0.5)
    slips = [(TOY.beta(), "You have not used `null`. The next word may also stay unlinked.")]
    expect(attempt(f"{THE_TOY} null = 0.5.", *pair), pair.beta(), "beta[{}, {}]", UNLINKED, slips)

    beta = numbers(attempt(THE_UNEVEN, *UNEVEN, if_it_raises=BY_PLACE), (5, 3), BY_WORD)
    expect(beta, UNEVEN.beta(), "beta[{}, {}]", BY_PLACE)


@check
def link_posteriors(attempt: Attempt) -> None:
    like_w = "Give gamma[i, j], in the shape of w. That is the transpose of alpha's."
    answer = attempt(f"{THE_TOY} null = 0.", TOY.alpha(), TOY.beta(), 0.0)
    gamma = numbers(answer, (4, 4), like_w)
    right = TOY.gamma()[1:, 1:]
    slips = [(2254 * right, "Divide by Z, the weight of all paths. Here it is 2254."), (right.T, like_w)]
    hint = "For example, gamma[2, 2] is 84 × 18 / 2254."
    expect(gamma[1:, 1:], right, "gamma[{}, {}]", hint, slips, [[1, 2, 3]] * 2)

    for pair, case in [(TOY._replace(null=0.5), f"{THE_TOY} null = 0.5."), (UNEVEN, THE_UNEVEN)]:
        gamma = numbers(attempt(case, pair.alpha(), pair.beta(), pair.null), pair.w.shape, like_w)
        hint = "Part of alpha[j, i] is paths that leave word j unlinked. Take that part away."
        if close(gamma[1:, 1:].sum(axis=0), np.ones(gamma.shape[1] - 1)):
            hint = "Your columns sum to 1, but a word is sometimes unlinked. Divide by Z, not by the sum."
        places = [range(1, size) for size in gamma.shape]
        expect(gamma[1:, 1:], pair.gamma()[1:, 1:], "gamma[{}, {}]", hint, labels=places)
        require(close(gamma, pair.gamma()), "Row 0 and column 0 stand for no word, and should be 0.")


@check
def viterbi(attempt: Attempt) -> None:
    def compare(pair: Pair, case: str, hint: str) -> None:
        words = pair.w.shape[1] - 1
        steps = numbers(attempt(case, *pair), (words,), "Give one position for each French word.")
        require(set(steps) <= set(range(len(pair.w))), f"Your path {steps} has a step outside 0 to l.")
        path = steps.astype(int).tolist()
        best = max(pair.paths(words), key=pair.weight)
        if close(pair.weight(path[::-1]), pair.weight(best)):
            hint = "Your path is back to front. It was read from the end, so reverse it."
        elif close(
            pair.weight(np.minimum(steps + 1, len(pair.w) - 1).astype(int).tolist()), pair.weight(best)
        ):
            hint = "English positions count from 1. A 0 means that the word has no link."
        require(
            close(pair.weight(path), pair.weight(best)),
            f"Your path {path} weighs {pair.weight(path):.5g}, "
            f"but {list(best)} weighs {pair.weight(best):.5g}.",
            hint,
        )

    compare(TOY, f"{THE_TOY} null = 0.", "The best path jumps +1 every time.")

    pair = Pair(_padded([[1], [1.5]]), np.array([[1.0, 1, 1, 1], [1, 1, 1, 4], [1, 1, 1, 1]]), 0.0)
    case = "One French word, with the emissions 1 and 1.5. Jumps weigh 1, but jump[1, 3] is 4."
    compare(pair, case, "The closing jump, to l + 1, is part of a path's weight.")

    pair = Pair(_padded([[3, 1], [2, 1]]), np.array([[1.0, 1, 1, 1], [1, 1, 1, 1], [1, 5, 1, 1]]), 0.0)
    case = "Two French words, with the emissions (3, 2) and (1, 1). Jumps weigh 1, but jump[2, 1] is 5."
    hint = "The best start need not lie on the best path. Keep where each maximum came from, and trace back."
    compare(pair, case, hint)

    pair = Pair(_padded([[4, 0.1, 1], [1, 0.1, 4]]), 1 + np.eye(3, 4, k=1), 1.0)
    case = "Three French words, of which the second has emissions of only 0.1. null = 1."
    compare(pair, case, "A word may stay unlinked. The position stays too, but the path records a 0.")

    flat = Pair(_padded(np.ones((2, 2))), np.ones((3, 4)), 0.5)
    compare(flat, "Every link and jump weighs 1, so four paths tie. null = 0.5.", "")
    hint = "Take the greatest of the ways to arrive, where `forward` takes their sum."
    for seed in range(12):
        compare(_random_pair(3, 4, null=seed / 3, seed=seed), f"Random weights, null = {seed / 3:.2f}.", hint)


@check
def agreement(attempt: Attempt) -> None:
    gamma = np.array([[0.9, 0.4], [0.1, 0.5]])
    reverse = np.array([[0.9, 0.4], [0.025, 0.5]])
    right = np.array([[0.81, 0.01], [0.04, 0.25]])
    turned = "The reverse model has the French word first, so link (i, j) is reverse[j, i]."
    root = "Take the square root of the product in the first pass, and only then."
    case = f"gamma = {gamma.tolist()} and reverse = {reverse.tolist()}"
    slips = [
        (gamma * reverse, turned),
        ((gamma + reverse.T) / 2, "That is the mean. Agreement takes the product."),
        (gamma @ reverse.T, "`@` is the matrix product. Multiply cell by cell."),
        (gamma @ reverse, "`@` is the matrix product. Multiply cell by cell."),
        (np.sqrt(right), root),
        (right / right.sum(axis=0), "Do not normalise. A link that the two dispute should count for less."),
    ]
    expect(attempt(f"{case}, in a later pass.", gamma, reverse, False), right, "q[{}, {}]", slips=slips)
    expect(attempt(f"{case}, in the first pass.", gamma, reverse, True), np.sqrt(right), "q[{}, {}]", root)

    case = "One English word and two French ones: gamma = [[1, 0.5]] and reverse = [[0.8], [0.2]]."
    answer = attempt(case, np.array([[1, 0.5]]), np.array([[0.8], [0.2]]), False, if_it_raises=turned)
    expect(numbers(answer, (1, 2), turned), [[0.8, 0.1]], "q[{}, {}]", turned)
