"""Checks for exercise 2."""

from itertools import product
from math import e, log

import numpy as np

from checks.attempt import Attempt, Mistake, check, stand_in
from checks.comparing import Slip, brief, expect, in_other_units, numbers, require
from countwise.kernels import split_scores as kernel

GRAMS = ["that", "hatt", "atth", "tthe", "theh", "hehe", "ehea", "heat"]
LETTERS = "thae"
CODES = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
GAINS = np.array([[4.490, 3.245], [2.881, 0.881], [3.245, 6.000]])  # of each position and bit, on GRAMS


def _gain(left: np.ndarray, right: np.ndarray, gini: bool = False) -> float:
    return kernel.gain(np.array([left, right]), np.array([True, False]), gini=gini).item()


stand_in("entropy_gain", _gain)


def _slips_in_a_gain(gain: float, size: int, left_over: float, unweighted: float) -> list[Slip]:
    return [
        (gain / size, "That is the gain for each 4-gram. Give the total, which is n times as much."),
        (-gain, "The sign is wrong. The gain is the node's impurity, less its children's."),
        (left_over, "That is the impurity that is left in the children. Take it from the node's."),
        (unweighted, "Weight each of the three nodes by its own number of 4-grams."),
    ]


def _harder_splits(attempt: Attempt, gini: bool) -> None:
    for left, right, hint in [
        ([3, 3], [1, 2], "The sides differ in size. Weight each by its own number of 4-grams."),
        ([1, 1, 2, 0], [2, 1, 0, 1], "A letter that a side has not seen adds nothing to its impurity."),
        ([2, 5], [0, 0], "An empty side has no impurity. Take care not to divide by its size."),
        ([0, 0, 0], [4, 0, 1], "An empty side has no impurity. Take care not to divide by its size."),
        ([40, 0, 7, 19, 1], [3, 25, 0, 8, 2], ""),
    ]:
        sides = np.array([left, right])
        answer = attempt(f"The sides {left} and {right}.", *sides, if_it_raises=hint)
        expect(answer, _gain(sides[0], sides[1], gini), "The gain", hint)


@check
def entropy_gain(attempt: Attempt) -> None:
    answer = attempt("The sides [3, 1] and [1, 3].", np.array([3, 1]), np.array([1, 3]))
    slips = in_other_units(1.509775) + _slips_in_a_gain(1.509775, 8, 6.490225, -0.622556)
    hint = "The node has 8 4-grams at 1 bit each, and each side has 4 at 0.811 bits."
    expect(answer, 1.509775, "The gain", hint, slips)
    _harder_splits(attempt, gini=False)


@check
def gini_gain(attempt: Attempt) -> None:
    answer = attempt("The sides [12, 8] and [8, 12].", np.array([12, 8]), np.array([8, 12]))
    hint = "Square the shares, not the counts. The node's index is 0.5, and each side's is 0.48."
    expect(answer, 0.8, "The gain", hint, _slips_in_a_gain(0.8, 40, 19.2, -0.46))
    _harder_splits(attempt, gini=True)


@check
def best_bit_question(attempt: Attempt) -> None:
    tables = np.zeros((3, 4, 4), int)
    for gram, i in product(GRAMS, range(3)):
        tables[i, LETTERS.index(gram[i]), LETTERS.index(gram[3])] += 1
    run_out = "A letter whose bits have all been asked offers no question. If none does, return None."

    for asked in map(list, product(range(3), repeat=3)):
        case = f"The toy `thattheheat`, with t = 00, h = 01, a = 10 and e = 11, and asked = {asked}."
        spent = max(asked) == 2
        answer = attempt(case, tables, CODES, asked, if_it_raises=run_out * spent, may_be_none=spent)
        gains = {(i, j): GAINS[i, j] for i, j in enumerate(asked) if j < 2}
        if not gains:
            require(answer is None, f"You returned {brief(answer)}.", run_out)
            continue
        try:
            i, j = map(int, answer)
        except TypeError, ValueError:
            raise Mistake(f"Return the question as a pair (i, j). You returned {brief(answer)}.") from None
        require(
            (i, j) in gains,
            f"You chose {(i, j)}, but only {', '.join(map(str, gains))} are permitted.",
            "Letter i offers just its next bit, which is asked[i]. Both i and j count from 0.",
        )
        worth = ", ".join(f"{question} gains {gain:.3f}" for question, gain in gains.items())
        require(
            gains[i, j] == max(gains.values()),
            f"You chose {(i, j)}, but {worth}.",
            "Take the greatest gain. If your gains are different, see that a question divides the rows of "
            "tables[i], and that each side adds its rows up.",
        )


@check
def chou_step(attempt: Attempt) -> None:
    def moved(table: list[list[int]], side: list[bool]) -> np.ndarray:
        answer = attempt(f"The table {table}, with side = {side}.", np.array(table), np.array(side))
        sides = numbers(answer, (len(table),), "Give one True or False for each row.")
        require(set(sides) <= {0, 1}, f"Give True or False for each row. You returned {brief(answer)}.")
        return sides.astype(bool)

    def compare(sides: np.ndarray, right: list[bool], hint: str) -> None:
        require(
            sides.tolist() == right, f"The new side should be {right}, and yours is {sides.tolist()}.", hint
        )

    sides = moved([[9, 1], [7, 3], [3, 7], [1, 9]], [True, False, True, False])
    hint = "The centroids are (0.6, 0.4) and (0.4, 0.6). Measure every row against both."
    if sides.tolist() == [False, False, True, True]:
        hint = "Each row has gone to the farther centroid. True means that A's is the nearer."
    compare(sides, [True, True, False, False], hint)

    sides = moved([[90, 10], [9, 1], [6, 4], [1, 9]], [True, False, False, False])
    hint = "Compare distributions, not counts: divide each row and each centroid by its own total."
    compare(sides, [True, True, False, False], hint)

    sides = moved([[90, 10], [5, 5], [2, 8]], [True, True, False])
    hint = "A centroid pools its side's counts, so a big row weighs more. A's is (95, 15) / 110."
    compare(sides, [True, False, False], hint)

    sides = moved([[9, 1], [1, 9], [5, 5], [5, 5]], [True, False, True, False])
    compare(sides[:2], [True, False], "Only the first two rows are compared, since the others tie.")

    hint = "Use the sum of squared differences. Find both centroids first, and make one step only."
    for seed in range(8):
        table = np.random.default_rng(seed).integers(1, 30, size=(6, 3))
        side = np.arange(6) % 2 == 0
        compare(moved(table.tolist(), side.tolist()), kernel.chou_step(table, side, True).tolist(), hint)


@check
def smooth(attempt: Attempt) -> None:
    parent = np.array([0.1, 0.2, 0.3, 0.4])
    case = f"The counts [3, 1, 0, 0], the parent {parent.tolist()}, and a discount of 0.5."
    p = numbers(attempt(case, np.array([3, 1, 0, 0]), parent, 0.5), (4,))
    require(p.min() >= 0, f"One of your probabilities is {p.min():.3g}.", "A count of 0 has nothing to give.")
    require(
        np.isclose(p.sum(), 1),
        f"Your probabilities sum to {p.sum():.4g}.",
        "Hand out exactly what you took: 0.5 from each of the T = 2 letters that were seen, out of n = 4.",
    )
    slips = [([0.6875, 0.1875, 0.0625, 0.0625], "Share the freed counts as the parent would, not equally.")]
    hint = "The discounts free a quarter of the probability. All letters share in it, seen or not."
    expect(p, [0.65, 0.175, 0.075, 0.1], "The probability of letter {}", hint, slips)

    case = "The counts [1, 1, 0, 2], the parent [1/3, 1/3, 1/6, 1/6], and a discount of 0.75."
    answer = attempt(case, np.array([1, 1, 0, 2]), np.array([2, 2, 1, 1]) / 6, 0.75)
    expect(answer, [0.25, 0.25, 0.09375, 0.40625], "The probability of letter {}", "Here T is 3, and n is 4.")


@check
def perplexity(attempt: Attempt) -> None:
    answer = attempt("The probabilities 1/2, 1/8 and 1/4.", np.array([1 / 2, 1 / 8, 1 / 4]))
    bases = "The logarithm and the power must have the same base."
    slips = [
        (2, "That is the cross-entropy. The perplexity is 2 to that power."),
        (2 ** log(4), bases),
        (e**2, bases),
        (1 / 4, "The sign is wrong. A letter costs minus the logarithm of its probability."),
        (64, "Take the mean of the costs, not their sum."),
        (24 / 7, "Take the mean of the logarithms, not of the probabilities."),
    ]
    expect(answer, 4, "The perplexity", "The letters cost 1, 3 and 2 bits.", slips)

    hint = "The product of so many probabilities is too small for the computer. Add their logarithms."
    answer = attempt("900 letters, each with the probability 1/27.", np.full(900, 1 / 27), if_it_raises=hint)
    expect(answer, 27, "The perplexity", hint)
