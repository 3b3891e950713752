"""Checks for exercise 1."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from checks.attempt import Attempt, Mistake, check, stand_in
from checks.comparing import brief, expect, in_other_units, numbers, require
from countwise.clustering import bigrams
from countwise.kernels import merge_deltas as kernel

type Merge = tuple[list[int], list[int]]

TOY = np.array([[0, 3, 2, 0], [0, 0, 1, 2], [0, 0, 0, 3], [5, 0, 0, 0]])
THE_TOY = "The table of “an ant at an at a”, in which a, n, t and the space are 0, 1, 2 and 3."
ZEROS = "A bigram that never occurs adds nothing. Leave its term out, since 0 × log 0 is no number."


def _random_table(size: int, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).integers(4, size=(size, size)) ** 3 + np.eye(size, dtype=int)


def _pooled(table: np.ndarray, classes: list[list[int]]) -> np.ndarray:
    label = {letter: k for k, members in enumerate(classes) for letter in members}
    labels = np.array([label[letter] for letter in range(len(table))])
    return bigrams.class_table(csr_array(table), labels, len(classes))


def _loss(table: np.ndarray, a: int, b: int) -> float:
    return kernel.merge_deltas(np.asarray(table))[min(a, b), max(a, b)]


stand_in("mutual_information", lambda table: kernel.mutual_information(np.asarray(table)))
stand_in("class_table", _pooled)
stand_in("merge_loss", _loss)


@check
def mutual_information(attempt: Attempt) -> None:
    answer = attempt("The table [[1, 3], [3, 1]]. N is 8, and every margin is 4.", np.array([[1, 3], [3, 1]]))
    bits = 0.188722
    slips = [
        *in_other_units(bits),
        (8 * bits, "That is N times too much. Weight each term by c(x, y) / N, not by the count."),
        (bits - 3, "The N inside the logarithm is missing: the fraction is N c(x, y) over the two margins."),
        (-bits, "The sign is wrong. Unlike entropy, this formula has no minus in front."),
        (-0.830075, "You have added the logarithms as they are. Weight each by c(x, y) / N."),
    ]
    hint = "Two terms are (1/8) log2(8 × 1 / 16), and two are (3/8) log2(8 × 3 / 16)."
    expect(answer, bits, "The mutual information", hint, slips)

    case = "The table [[0, 4], [4, 0]]: two letters take turns, so each gives the next away."
    answer = attempt(case, np.array([[0, 4], [4, 0]]), if_it_raises=ZEROS)
    expect(answer, 1, "The mutual information", ZEROS)

    case = "The table [[1, 3], [2, 6]]. Its rows are in proportion, so the first letter tells us nothing."
    hint = "Look at your margins. The first letter's is its row's sum, and the second's is its column's sum."
    expect(attempt(case, np.array([[1, 3], [2, 6]])), 0, "The mutual information", hint)

    case = "The table [[2, 2], [0, 0]], whose second letter never comes first."
    answer = attempt(case, np.array([[2, 2], [0, 0]]), if_it_raises=ZEROS)
    expect(answer, 0, "The mutual information", ZEROS)

    expect(attempt(THE_TOY, TOY), 1.478832, "The mutual information", "Section 1.3 lists its six terms.")
    table = _random_table(7, seed=0)
    expect(attempt("A random table.", table), kernel.mutual_information(table), "The mutual information")


@check
def class_table(attempt: Attempt) -> None:
    answer = attempt(f"{THE_TOY} The classes are [[0], [1, 2], [3]].", TOY, [[0], [1, 2], [3]])
    counts = numbers(answer, (3, 3), "Pool the columns as well as the rows: both letters become classes.")
    require(
        counts.sum() == 16,
        f"Your counts add up to {counts.sum():g}, but the text still has 16 bigrams.",
        "Every letter of one class pairs with every letter of the other. `table[rows, columns]` with two "
        "lists takes only matching places, and `=` in place of `+=` keeps only the last count.",
    )
    right = np.array([[0, 5, 0], [0, 1, 5], [5, 0, 0]])
    slips = [(right.T, "Your table is transposed. The row is the class of the first letter.")]
    expect(counts, right, "The count of {} before {}", slips=slips, labels=[["a", "{n, t}", "space"]] * 2)

    table = _random_table(6, seed=1)
    for classes in ([[5, 1], [4], [0, 3, 2]], [[0, 1, 2, 3, 4, 5]]):
        answer = attempt(f"A random table, with the classes {classes}.", table, classes)
        expect(answer, _pooled(table, classes), "Entry [{}, {}]", "Keep the classes in the order given.")


@check
def merge_loss(attempt: Attempt) -> None:
    loss = _loss(TOY, 1, 2)
    slips = [
        *in_other_units(loss),
        (-loss, "The sign is wrong. The loss is the information before the merge, less that after it."),
        (1.478832 - loss, "That is the information that is left. The loss is how far it has fallen."),
        (0.071578, "You have merged the rows or the columns, but not both."),
        (16 * loss, "That is N times the loss. Divide by the number of bigrams."),
    ]
    hint = "The information is 1.479 bits before the merge, and 1.336 after it."
    expect(attempt(f"{THE_TOY} Merge n with t.", TOY, 1, 2), loss, "The loss", hint, slips)

    table = _random_table(5, seed=2)
    hint = "Every other class must stay, once. Deleting a row or a column renumbers those after it."
    for a, b in [(0, 1), (0, 4), (1, 3), (3, 4)]:
        answer = attempt(f"A random table of five classes. Merge {a} with {b}.", table, a, b)
        expect(answer, _loss(table, a, b), "The loss", hint)


@check
def greedy(attempt: Attempt) -> None:
    _replay(attempt(THE_TOY, TOY), TOY)
    _replay(attempt("A table of ones, in which all merges tie.", np.ones((3, 3), int)), np.ones((3, 3), int))
    for seed in range(3):
        table = _random_table(7, seed)
        _replay(attempt("A random table of seven letters.", table), table)


def _replay(answer: Any, table: np.ndarray) -> None:
    """Each merge must be a cheapest one, given those before it."""
    try:
        merges = [(sorted(map(int, first)), sorted(map(int, second))) for first, second in answer]
    except TypeError, ValueError:
        raise Mistake(
            f"You returned {brief(answer)}.",
            "Record each merge as two lists of letters, such as ([1], [2]), not as the classes' places.",
        ) from None
    require(
        len(merges) == len(table) - 1,
        f"{len(table)} letters take {len(table) - 1} merges, and you made {len(merges)}.",
        "Go on until one class is left.",
    )
    classes = [[letter] for letter in range(len(table))]
    for step, (first, second) in enumerate(merges, 1):
        require(
            first in classes and second in classes and first != second,
            f"Your merge {step} joins {first} and {second}, but the classes are then {classes}.",
            "Record the two classes as they were. `+=` or `extend` on a list changes the recorded one too.",
        )
        losses = kernel.merge_deltas(_pooled(table, classes))
        losses = losses[np.triu_indices(len(classes), 1)]
        loss = _loss(_pooled(table, classes), classes.index(first), classes.index(second))
        require(
            loss <= losses.min() + 1e-7,
            f"Your merge {step} joins {first} and {second}, and loses {loss:.4f} bits. "
            f"Another would lose only {losses.min():.4f}.",
            "Yours is the dearest merge. Take the smallest loss."
            if step == 1 and np.isclose(loss, losses.max())
            else "Try every pair, and work the losses out afresh from the table of the present classes.",
        )
        classes = [*(other for other in classes if other not in (first, second)), sorted(first + second)]


@check
def codewords(attempt: Attempt) -> None:
    trees: list[list[Merge]] = [
        [([1], [2]), ([1, 2], [3]), ([0], [1, 2, 3])],
        [([0], [4]), ([3], [1]), ([2], [3, 1]), ([2, 3, 1], [5]), ([0, 4], [2, 3, 1, 5])],
    ]
    for merges in trees:
        answer = attempt(f"The merges {merges}.", merges)
        letters = range(len(merges) + 1)
        form = f"Return a string of 0s and 1s for each letter, in a list. You returned {brief(answer)}."
        try:
            words = [answer[letter] for letter in letters]
        except TypeError, LookupError:
            raise Mistake(form) from None
        require(all(isinstance(word, str) and set(word) <= {"0", "1"} for word in words), form)

        depths = [sum(letter in first + second for first, second in merges) for letter in letters]
        yours = f"Your codewords are {words}."
        require(
            set(map(len, words)) == {max(depths)},
            yours,
            f"Pad each to the length of the longest path, which is {max(depths)}.",
        )
        if not _follow([word[:depth] for word, depth in zip(words, depths, strict=True)], merges):
            tails = [word[-depth:] for word, depth in zip(words, depths, strict=True)]
            require(not _follow(tails, merges), yours, "The padding goes on the right, not the left.")
            raise Mistake(yours, "A path starts at the root, so the last merge gives the first bit.")
        padding = "".join(word[depth:] for word, depth in zip(words, depths, strict=True))
        require("1" not in padding, yours, "Pad with zeros.")


def _follow(paths: list[str], merges: list[Merge]) -> bool:
    """Whether, at every fork, the letters share the bits above it and part at the next."""
    for first, second in merges:
        above = sum(set(first + second) < set(a + b) for a, b in merges)
        starts = [{paths[letter][: above + 1] for letter in side} for side in (first, second)]
        stem = paths[first[0]][:above]
        if starts not in ([{stem + "0"}, {stem + "1"}], [{stem + "1"}, {stem + "0"}]):
            return False
    return True
