"""Checks for exercise 5."""

from collections import Counter
from math import log

import numpy as np

from checks.attempt import Attempt, Mistake, check
from checks.comparing import brief, expect, numbers, require

FEATURES = ["fuzzy", "claws", "small", "big", "medium"]
CLASSES = ["cat", "bear"]
ANIMALS = [np.array([0, 1, 2]), np.array([0, 1, 3]), np.array([1, 4])]
KINDS = np.array([0, 1, 0])
THE_ANIMALS = "A cat (fuzzy, claws, small), a bear (fuzzy, claws, big) and a cat (claws, medium)"


@check
def class_scores(attempt: Attempt) -> None:
    weights = np.array([[1, 0], [0.5, 2], [3, -1], [-2, 4], [0, 1]])
    case = f"{THE_ANIMALS}. The weights of {', '.join(FEATURES)} are {weights.tolist()}."
    scores = numbers(attempt(case, weights, ANIMALS), (3, 2), "Give a row an example, and a column a class.")
    right = np.array([[4.5, 1], [-0.5, 6], [0.5, 3]])
    slips = [
        (right / [[3], [3], [2]], "Add the votes up, and do not average them."),
        (np.exp(right), "The scores are the plain sums. Exponentials belong to the next task."),
    ]
    hint = "Add the rows of W that the example lists."
    expect(scores, right, "Animal {}'s score for {}", hint, slips, [[1, 2, 3], CLASSES])

    answer = attempt("The same weights, and one example: fuzzy, fuzzy, big.", weights, [np.array([0, 0, 3])])
    expect(answer, [[0, 4]], "Entry [{}, {}]", "A feature that is listed twice votes twice.")


@check
def log_softmax(attempt: Attempt) -> None:
    answer = attempt("The scores [[1, 0], [2, 2]].", np.array([[1.0, 0], [2, 2]]))
    log_p = numbers(answer, (2, 2))
    right = np.array([[-0.313262, -1.313262], [-log(2), -log(2)]])
    slips = [
        (np.exp(right), "Those are the probabilities. Return their logarithms."),
        (right / log(2), "That is in bits. Use the natural logarithm, to match the exponential."),
        (-right, "The sign is wrong. The logarithm of a probability is never positive."),
    ]
    total = np.exp(log_p[0]).sum()
    hint = f"The first example's probabilities sum to {total:.4g}. Normalise each row, over its classes."
    expect(log_p, right, "Entry [{}, {}]", hint, slips)

    for scores, hint in [
        ([[1001, 1000], [1002, 1002]], "exp(1000) overflows. Subtract the row's greatest score first."),
        ([[1001, 1000], [-1000, -1000]], "Each row needs its own greatest score, not the whole array's."),
    ]:
        answer = attempt(f"The scores {scores}.", np.array(scores, float), if_it_raises=hint)
        expect(answer, right, "Entry [{}, {}]", hint)

    hint = "exp(-1000) is 0 to a computer. Do not take its logarithm: subtract the logarithm of the total."
    answer = attempt("The scores [[0, -1000, 0]].", np.array([[0.0, -1000, 0]]), if_it_raises=hint)
    expect(answer, np.array([[0, -1000, 0]]) - log(2), "Entry [{}, {}]", hint)


@check
def objective(attempt: Attempt) -> None:
    p = np.array([[0.5, 0.5], [0.75, 0.25], [0.8, 0.2]])
    case = "Three examples, whose true classes [0, 1, 0] have the probabilities 0.5, 0.25 and 0.8."
    slips = [
        (-log(10), "The sign is wrong. We minimise F, so it is minus the log-likelihood."),
        (log(10) / 3, "That is the mean. F is the sum, and the prior's strength depends on that."),
        (-np.log(p).sum(), "Only each example's true class counts."),
        (-np.log(p[:, KINDS]).sum(), "`log_p[:, labels]` takes whole columns. Take one entry from each row."),
        (-log(0.3), "Take the true class, not the likeliest."),
    ]
    expect(attempt(case, np.log(p), KINDS), log(10), "F", "It is −ln 0.5 − ln 0.25 − ln 0.8.", slips)

    case = "One example, whose true class 2 has the probability 0.1."
    expect(attempt(case, np.log([[0.6, 0.3, 0.1]]), np.array([2])), log(10), "F")


@check
def gradient(attempt: Attempt) -> None:
    case = f"{THE_ANIMALS}. Every probability is 0.5."
    answer = attempt(case, np.log(np.full((3, 2), 0.5)), ANIMALS, KINDS, 5)
    slopes = numbers(answer, (5, 2), "The gradient has the shape of W: a row a feature, a column a class.")
    expected = np.array([[1, 1], [1.5, 1.5], [0.5, 0.5], [0.5, 0.5], [0.5, 0.5]])
    observed = np.array([[1, 1], [2, 1], [1, 0], [0, 1], [1, 0]])
    slips = [
        (observed - expected, "The sign is wrong. The gradient of F is expected less observed."),
        (expected, "That is the expected count. Subtract the observed one."),
        (2 * log(0.5) * expected - observed, "You have used the logarithms as probabilities."),
        ((expected - observed) / 3, "F is a sum over the examples, so do not divide by their number."),
    ]
    hint = "The model expects 1.5 cats with claws, and there are 2. Every example adds to its features' rows."
    expect(slopes, expected - observed, "The derivative for {} and {}", hint, slips, [FEATURES, CLASSES])

    case = "One example of class 2, with the features [0, 0, 1] and the probabilities 0.5, 0.3 and 0.2."
    answer = attempt(case, np.log([[0.5, 0.3, 0.2]]), [np.array([0, 0, 1])], np.array([2]), 3)
    residual = np.array([0.5, 0.3, -0.8])
    once = "A feature that is listed twice counts twice. `slopes[features] += r` adds once; see `np.add.at`."
    slips = [(np.outer([1, 1, 0], residual), once)]
    hint = "The residual is (0.5, 0.3, −0.8)."
    expect(answer, np.outer([2, 1, 0], residual), "The derivative for feature {} and class {}", hint, slips)


@check
def prior(attempt: Attempt) -> None:
    weights = np.array([[1.0, -2], [0, 3]])
    for sigma in (3, 0.5):
        answer = attempt(f"W = {weights.tolist()}, with sigma = {sigma}.", weights, sigma)
        try:
            penalty, slopes = answer
        except TypeError, ValueError:
            raise Mistake(f"Return the penalty and its gradient. You returned {brief(answer)}.") from None
        right = 7 / sigma**2
        sign = "The sign is wrong. We minimise G, so large weights must add to it."
        squared = "Sigma is the standard deviation. Divide by its square."
        slips = [
            (-right, sign),
            (right * sigma, squared),
            (2 * right, "The 2 in the denominator is missing."),
            (7 * sigma**2, "Divide by sigma squared. `/ 2 * sigma**2` multiplies by it, so use brackets."),
        ]
        expect(penalty, right, "The penalty", "The squares of the weights add up to 14.", slips)
        pull = weights / sigma**2
        slips = [
            (-pull, sign),
            (pull * sigma, squared),
            (pull / 2, "The derivative of the square brings down a 2, which cancels the one below."),
        ]
        expect(slopes, pull, "The derivative for weight [{}, {}]", slips=slips)


@check
def bigram_features(attempt: Attempt) -> None:
    def features(name: str) -> Counter[str]:
        answer = attempt(f"The name {name!r}.", name)
        require(not isinstance(answer, set), "A set loses repeats. Return a list, so that they count.")
        is_list = isinstance(answer, list | tuple) and all(isinstance(feature, str) for feature in answer)
        require(is_list, f"Return a list of strings. You returned {brief(answer)}.")
        require(
            len(answer) == len(name) + 1,
            f"It should have {len(name) + 1} features, and yours are {answer}.",
            "Give one for each two neighbours, repeats included, one for the start and one for the end.",
        )
        require(all(len(feature) > 1 for feature in answer), f"Some of {answer} look like single characters.")
        return Counter(answer)

    for first, second, right, hint in [
        ("Xylex", "Xylox", 4, "They share the start, Xy, yl and the end."),
        ("ab", "ba", 0, "Order matters, and a letter at the start must differ from the same at the end."),
        ("Xylex", "xylex", 4, "Keep the capitals, which are good evidence."),
        ("banana", "ananas", 4, "A bigram is the same feature wherever it stands."),
        ("a", "b a b", 0, "Mark the edges with something other than a space, which names have inside."),
    ]:
        shared = features(first) & features(second)
        attempt.case = f"The names {first!r} and {second!r}."
        found = list(shared.elements())
        require(len(found) == right, f"They should share {right} features, and yours share {found}.", hint)
