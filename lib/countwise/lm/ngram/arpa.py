"""A trie of words as an ARPA file: log10 p(y | h) for each n-gram seen, and log10 of each history's back-off.

An n-gram's figure is the whole interpolated probability. For any other, the formula leaves only
taken(h) / total(h) times the probability after a shorter history, which is the format's back-off rule.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from countwise._support.arrays import starts_of
from countwise._support.compiled import jit
from countwise._support.threads import ordered_map
from countwise.lm.ngram.trie import BATCH, TAKEN, TOTAL, Order, mix, suffixes
from countwise.lm.texts import START
from countwise.lm.words import BOUNDARY
from countwise.progress import progress

DECIMALS, WIDEST_NUMBER = 7, 13
TAB, NEWLINE, SPACE, MINUS, POINT, ZERO = b"\t\n -.0"


def arpa_text(trie: list[Order], labels: list[str], threads: int | None) -> Iterator[str | bytes]:
    spelled = [word.encode("utf-8", "surrogatepass") for word in (*labels, START)]
    letters, offsets = np.frombuffer(b"".join(spelled), np.uint8), starts_of(list(map(len, spelled)))
    orders = [order.grams for order in trie]
    sizes = [len(order.symbols) + (n == 1) for n, order in enumerate(orders)][1:]
    parents = [order.parents() for order in orders]

    def lines(n: int, p: np.ndarray, start: int) -> bytes:
        grams = np.arange(start, min(start + BATCH, len(p)))
        terms = trie[n].table[trie[n].rows[grams], 0].astype(float)
        logs = np.log10(np.column_stack([p[grams], terms[:, TAKEN] / terms[:, TOTAL]]))
        words = np.empty((len(grams), n), np.int64)
        for k in range(n, 0, -1):
            words[:, k - 1], grams = orders[k].symbols[grams], parents[k][grams]
        if n > 1:
            words[words[:, 0] == BOUNDARY, 0] = len(labels)
        elif not start:  # the boundary is predicted as the end, and is a history as the start
            words, logs = np.vstack([[len(labels)], words]), np.vstack([[-99, logs[BOUNDARY, 1]], logs])
            logs[1, 1] = 0
        room = np.empty(
            (offsets[words + 1] - offsets[words] + 1).sum() + 2 * WIDEST_NUMBER * len(words), np.uint8
        )
        return room[: _write_lines(room, words, logs, letters, offsets)].tobytes()

    while len(sizes) > 2 and not sizes[-1]:
        sizes.pop()
    bigrams = ["ngram 2=0\n"] * (len(sizes) == 1)  # KenLM reads no model without a section for them
    yield "".join(["\\data\\\n", *(f"ngram {n}={size}\n" for n, size in enumerate(sizes, 1)), *bigrams])
    p = np.full(1, 1 / len(labels))
    for n, shortened in progress(
        enumerate(suffixes(orders[: len(sizes) + 1], threads), 1), "n-grams", len(sizes)
    ):
        p, shorter = p[shortened], trie[n - 1]
        mix(p, trie[n].table, trie[n].rows.astype(np.uint32), shorter.table, shorter.rows_of(parents[n]), 0)
        yield f"\n\\{n}-grams:\n"
        yield from ordered_map(partial(lines, n, p), range(0, len(p), BATCH), threads)
    yield "\n\\2-grams:\n" * len(bigrams) + "\n\\end\\\n"


@jit
def _write_lines(
    out: np.ndarray, words: np.ndarray, logs: np.ndarray, letters: np.ndarray, offsets: np.ndarray
) -> int:
    """Returns how many bytes it wrote. A back-off of 0 goes without saying."""
    at = 0
    for line in range(len(words)):
        at = _write_number(out, at, logs[line, 0])
        for k, word in enumerate(words[line]):
            out[at], at = SPACE if k else TAB, at + 1
            for letter in letters[offsets[word] : offsets[word + 1]]:
                out[at], at = letter, at + 1
        if logs[line, 1]:
            out[at] = TAB
            at = _write_number(out, at + 1, logs[line, 1])
        out[at], at = NEWLINE, at + 1
    return at


@jit(inline="always")
def _write_number(out: np.ndarray, at: int, log: float) -> int:
    digits = int(0.5 - min(log, 0) * 10**DECIMALS)
    point = at + 2 + (digits >= 10 ** (DECIMALS + 1)) + (digits >= 10 ** (DECIMALS + 2))
    out[at], out[point] = MINUS, POINT
    for place in range(point + DECIMALS, at, -1):
        if place != point:
            out[place], digits = ZERO + digits % 10, digits // 10
    return point + DECIMALS + 1
