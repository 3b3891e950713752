"""Checks for exercise 3."""

from collections.abc import Iterable, Mapping
from math import log, log2
from typing import Any

import numpy as np

from checks.attempt import Attempt, check
from checks.comparing import Slip, brief, close, expect, numbers, require
from supplied.alignment import NULL, Table

NULL_ROW = "There is a row for each English word and a last one for null, and a column for each French word."


def _pairs(*texts: str) -> list[tuple[list[str], ...]]:
    return [tuple(side.split() for side in text.split("/")) for text in texts]


def _table(answer: Any) -> Table:
    form = f"Return a dictionary of dictionaries, to be read as [e][f]. You returned {brief(answer)}."
    require(isinstance(answer, Mapping) and all(isinstance(row, Mapping) for row in answer.values()), form)
    return {e: {f: float(numbers(value, ())) for f, value in row.items()} for e, row in answer.items()}


def _expect_entry(
    table: Table, e: str, f: str, right: float, hint: str = "", slips: Iterable[Slip] = ()
) -> None:
    require(f in table.get(e, {}), f"You have no entry [{e!r}][{f!r}].", "The English word comes first.")
    expect(table[e][f], right, f"Entry [{e!r}][{f!r}]", hint, slips)


@check
def aer(attempt: Attempt) -> None:
    sure = {(0, 0), (2, 3), (3, 2)}
    possible = sure | {(2, 1), (1, 2)}
    proposed = {(0, 0), (2, 1), (3, 2), (1, 3)}
    case = "“we do not know”: 4 links are proposed and 3 are sure. Of the 4, 2 are sure and 3 possible."
    slips = [
        (5 / 7, "That is the share that is right. The error rate is 1 minus that."),
        (200 / 7, "Give a fraction between 0 and 1, not a percentage."),
        (4 / 9, "The denominator has the sure links, not the possible ones: |A| + |S|."),
        (3 / 7, "A proposed link that is merely possible is no error. One term should have A ∩ P."),
        (1 / 7, "Only sure links can be missed. One term should have A ∩ S."),
    ]
    hint = "One link is wrong and one is missed, in 4 + 3 chances."
    expect(attempt(case, [proposed], [sure], [possible]), 2 / 7, "The AER", hint, slips)

    case = "That pair, and a second whose one sure link, (0, 0), is proposed."
    slips = [
        (1 / 7, "You have averaged the pairs' rates. Add up the counts, and divide once at the end."),
        (2 / 7, "The second pair has not counted. Its link (0, 0) is not the first pair's link (0, 0)."),
    ]
    answer = attempt(case, [proposed, {(0, 0)}], [sure, {(0, 0)}], [possible, {(0, 0)}])
    expect(answer, 2 / 9, "The AER", "There are 2 errors in 7 + 2 chances.", slips)

    answer = attempt("Two pairs in which nothing is proposed.", [set(), set()], [sure, set()], [sure, sure])
    expect(answer, 1, "The AER", "Every sure link is missed.")


@check
def pmi(attempt: Attempt) -> None:
    case = "miniTest: a b c / x y z, a b / x y, b c / y w z, d f / u v w."
    table = _table(attempt(case, _pairs("a b c / x y z", "a b / x y", "b c / y w z", "d f / u v w")))
    slips = [
        (log2(4 / 3), "That is in bits. This task asks for the natural logarithm."),
        (4 / 3, "That is the ratio. Take its logarithm."),
        (log(1 / 3), "The factor N, the number of sentence pairs, is missing."),
    ]
    _expect_entry(table, "b", "z", log(4 / 3), "N is 4, c(b) is 3, c(z) is 2, and c(b, z) is 2.", slips)
    for e, f, ratio in [("c", "z", 2), ("a", "z", 1), ("b", "w", 2 / 3), ("d", "u", 4)]:
        _expect_entry(table, e, f, log(ratio))

    case = "The pairs: the cat the dog / le chat le chien, the end / la fin, a cat / le chat."
    pairs = _pairs("the cat the dog / le chat le chien", "the end / la fin", "a cat / le chat")
    table = _table(attempt(case, pairs))
    hint = "Count sentence pairs, not occurrences: a word that is repeated in a sentence counts once."
    for e, f, ratio in [("the", "le", 3 / 4), ("the", "la", 3 / 2), ("cat", "le", 3 / 2)]:
        _expect_entry(table, e, f, log(ratio), hint)


@check
def posteriors(attempt: Attempt) -> None:
    t = {
        "the": {"la": 0.6, "maison": 0.1},
        "house": {"la": 0.1, "maison": 0.7},
        NULL: {"la": 0.3, "maison": 0.2},
    }

    def compare(pair: str, prior: np.ndarray, about: str, right: list[list[float]], hint: str) -> None:
        ((english, french),) = _pairs(pair)
        answer = attempt(f"The pair “{pair}”, with {about} and t = {t}.", english, french, t, prior)
        gamma = numbers(answer, prior.shape, NULL_ROW)
        require(gamma[-1].any(), "Null, in the last row, gets no credit.", "Its weights come from t[NULL].")
        for f, total in zip(french, gamma.sum(axis=0), strict=True):
            require(
                close(total, 1),
                f"Your posteriors for “{f}” sum to {total:.4g}; each French word should give out 1.",
                "Divide each column by its own sum, null included.",
            )
        slips = [(np.roll(right, 1, axis=0), "You have put null in the first row. Here it goes last.")]
        expect(gamma, right, "The posterior of {} – {}", hint, slips, [[*english, "null"], french])

    right = [[0.6, 0.1], [0.1, 0.7], [0.3, 0.2]]
    hint = "A link's weight is prior[i, j] × t[e][f]."
    compare("the house / la maison", np.full((3, 2), 1 / 3), "priors of 1/3", right, hint)

    prior = np.array([[0.5, 0.25], [0.25, 0.5], [0.25, 0.25]])
    right = [[0.75, 1 / 17], [0.0625, 14 / 17], [0.1875, 2 / 17]]
    hint = "Multiply by the prior before you divide. It cancels in Model 1, but it will not in Model 2."
    compare("the house / la maison", prior, f"the prior {prior.tolist()}", right, hint)

    right = [[0.4] * 2, [0.4] * 2, [0.2] * 2]
    hint = "A repeated word has a row or a column for each place at which it stands."
    compare("the the / la la", np.full((3, 2), 1 / 3), "priors of 1/3", right, hint)


@check
def expected_counts(attempt: Attempt) -> None:
    def counted(texts: list[str], gammas: list[np.ndarray], hint: str) -> Table:
        pairs = _pairs(*texts)
        case = f"The pairs {texts}, with the posteriors {[gamma.round(3).tolist() for gamma in gammas]}."
        counts = _table(attempt(case, pairs, gammas))
        require(pairs[0][0][0] in counts, "Your table has no row for the first English word. It is [e][f].")
        tokens = [f for _, french in pairs for f in french]
        for f in dict.fromkeys(tokens):
            total = sum(row.get(f, 0) for row in counts.values())
            require(
                close(total, tokens.count(f)),
                f"Your counts for “{f}” sum to {total:.4g}; each French word should give out 1, "
                f"which makes {tokens.count(f)}.",
                hint if NULL in counts else "Null's share is missing. It is the last row, and goes to NULL.",
            )
        return counts

    counts = counted(["house / maison"], [np.array([[0.75], [0.25]])], "Add each posterior as it is.")
    _expect_entry(counts, "house", "maison", 0.75, "Null's row is the last, not the first.")

    texts = ["the house / la maison", "the flower / la fleur", "house / maison"]
    gammas = [np.full((3, 2), 1 / 3), np.full((3, 2), 1 / 3), np.full((2, 1), 1 / 2)]
    counts = counted(texts, gammas, "Add to the counts of the earlier pairs, and do not replace them.")
    _expect_entry(counts, "house", "maison", 5 / 6)
    _expect_entry(counts, NULL, "la", 2 / 3)

    gamma = np.array([[0.5, 0.1, 0.2], [0.1, 0.7, 0.1], [0.3, 0.1, 0.6], [0.1, 0.1, 0.1]])
    hint = "A word that occurs twice in a sentence is counted twice, each time with its own posteriors."
    counts = counted(["the cat the / le chat le"], [gamma], hint)
    _expect_entry(counts, "the", "le", 1.6, hint)
    _expect_entry(counts, "cat", "le", 0.2, hint)


@check
def m_step(attempt: Attempt) -> None:
    counts = {"house": {"la": 1.0, "maison": 3.0}, NULL: {"la": 1.5, "fleur": 0.5}}
    t = _table(attempt(f"The counts {counts}, with V = 3 and delta = 0.", counts, 3, 0))
    slips = [
        (1 / 2.5, "You have divided by the French word's total. t(f | e) sums to 1 for each English word."),
        (1 / 6, "You have divided by the total of all the counts. Each English word has its own total."),
    ]
    _expect_entry(t, "house", "la", 1 / 4, "Divide by the sum of the row, which is 4.", slips)
    _expect_entry(t, NULL, "la", 3 / 4, "Null has a row like any other word's.")

    t = _table(attempt(f"The counts {counts}, with V = 3 and delta = 0.5.", counts, 3, 0.5))
    slips = [
        (3.5 / 5, "All V French words get delta, not only those that this English word has met."),
        (3.5 / 4.5, "The denominator grows by delta × V, since each of the V words gets delta."),
        (3 / 5.5, "The numerator gets delta too."),
        (3 / 4, "You have not used delta."),
    ]
    _expect_entry(t, "house", "maison", 3.5 / 5.5, "It is (3 + 0.5) / (4 + 0.5 × 3).", slips)
    _expect_entry(t, NULL, "fleur", 1 / 3.5)


@check
def distortion(attempt: Attempt) -> None:
    def compare(buckets: list[list[int]], d: list[float], p0: float, right: list[list[float]]) -> None:
        case = f"The buckets {buckets}, with d = {d} and p0 = {p0}."
        prior = numbers(attempt(case, np.array(buckets), np.array(d), p0), np.shape(right), NULL_ROW)
        expect(
            prior[-1], right[-1], "Null's prior in column {}", "The last row is null's, and is exactly p0."
        )
        for j, total in enumerate(prior[:-1].sum(axis=0)):
            require(
                close(total, 1 - p0),
                f"The real positions' priors in column {j} sum to {total:.4g}, and should to {1 - p0:.4g}.",
                "They share what null leaves, 1 − p0."
                if close(total, 1)
                else "Divide each weight by Z, the sum of the weights in its own column.",
            )
        expect(prior, right, "prior[{}, {}]", "A link's weight is d[buckets[i, j]].")

    compare([[1, 0], [2, 1]], [1.0, 2.0, 1.0], 0.25, [[0.5, 0.25], [0.25, 0.5], [0.25, 0.25]])
    right = [[0.2, 0.1], [0.4, 0.3], [0.2, 0.4], [0.2, 0.2]]
    compare([[1, 0], [2, 3], [1, 2]], [1.0, 2.0, 4.0, 3.0], 0.2, right)


@check
def bucket_credit(attempt: Attempt) -> None:
    def credit(gamma: list[list[float]], prior: list[list[float]], buckets: list[list[int]]) -> np.ndarray:
        case = f"gamma = {gamma}, prior = {prior}, buckets = {buckets}, and B = 3."
        hint = "The last row of gamma and of the prior is null's, and has no bucket."
        answer = attempt(case, np.array(gamma), np.array(prior), np.array(buckets), 3, if_it_raises=hint)
        return numbers(answer, (2, 3), "Return two arrays, observed and expected, of B numbers each.")

    observed, expected = credit([[0.7], [0.1], [0.2]], [[0.3], [0.2], [0.5]], [[0], [1]])
    expect(observed, [0.7, 0.1, 0], "The observed credit of bucket {}", "It is a sum of posteriors.")
    slips = [
        ([0.3, 0.2, 0], "That is the prior itself. Scale it so that it shares out r, which is 0.8."),
        ([0.24, 0.16, 0], "The real positions' priors sum to 1 − p0. Divide by that, to share all of r."),
        ([0.6, 0.4, 0], "The word gives real positions only r = 1 − gamma[null], which is 0.8."),
    ]
    hint = "The word gives 0.8 to real positions, and the prior would share that as 3 to 2."
    expect(expected, [0.48, 0.32, 0], "The expected credit of bucket {}", hint, slips)

    gamma = [[0.6, 0.1], [0.2, 0.5], [0.2, 0.4]]
    observed, expected = credit(gamma, [[0.6, 0.2], [0.2, 0.6], [0.2, 0.2]], [[1, 0], [2, 1]])
    hint = "Two links share bucket 1. `totals[buckets] += values` counts only one; see `np.add.at`."
    expect(observed, [0.1, 1.1, 0.2], "The observed credit of bucket {}", hint)
    hint = "Each French word has its own r, here 0.8 and 0.6, and every link adds to its bucket."
    expect(expected, [0.15, 1.05, 0.2], "The expected credit of bucket {}", hint)
