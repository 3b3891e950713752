"""The forest's search for questions, by exchange. It climbs the entropy gain of `kernels.split_scores`.

Chou's step compares a symbol with a side that includes it, so it stalls on the sparse tables of a deep tree.
Exchange moves one symbol at a time and counts again after each, which is why it is compiled.
"""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit
from countwise.lm.trees.grower import AT, COUNT, LEAST_GAIN, NEXT, TIE, Answers, Frontier, next_position

Y, CELL_COUNT, NEXT_CELL = range(3)  # the columns of a cell
SMALL_XLOGX = np.arange(4096) * np.log2(np.maximum(np.arange(4096), 1))


class Exchange(NamedTuple):
    """The search's hyperparameters. Positions where all of a node's histories agree do not count."""

    sweeps: int
    width: int  # look at this many of the nearest positions,
    chance: float = 1.0  # each with this probability,
    decay: float = 1.0  # and multiply the gain by this for each step back

    def search(self, frontier: Frontier, rng: np.random.Generator) -> Answers:
        size = frontier.size
        cells = np.empty((min(len(frontier.rows), size * size), 3), np.int32)
        table = Table(cells, np.empty((2, size), np.int64), *np.full((5, size), -1))
        return _search(frontier, table, self, rng)


class Table(NamedTuple):
    """Room for the counts c(x, y) at one node and position. The x and y seen there are numbered from 0."""

    cells: np.ndarray  # (cells, 3): y, c(x, y), and the row's next cell or -1
    sides: np.ndarray  # (2, size) c(y) on each side
    first: np.ndarray  # (size,) the first cell of row x
    row_sum: np.ndarray  # (size,) c(x)
    side: np.ndarray  # (size,) where x goes, 0 or 1
    symbol: np.ndarray  # (size,) the symbol that x stands for
    number: np.ndarray  # (size,) its inverse; -1 between uses


@jit
def _xlogx(count: int) -> float:
    return SMALL_XLOGX[count] if count < len(SMALL_XLOGX) else count * np.log2(count)


@jit(inline="always")
def _division(whole: int, part: int) -> float:
    """The bits needed to say which of a count belong to one part of it."""
    return _xlogx(whole) - _xlogx(whole - part) - _xlogx(part)


@jit
def _tabulate(table: Table, text: np.ndarray, rows: np.ndarray, position: int) -> tuple[int, int]:
    """Fill the table from rows in order of their next symbol. Returns its shape."""
    cells, _, first, row_sum, _, symbol, number = table
    xs = 0
    y = 0
    used = 0
    for e in range(len(rows)):
        y += e > 0 and rows[e, NEXT] != rows[e - 1, NEXT]
        seen = text[rows[e, AT] - 1 - position]
        if number[seen] < 0:
            number[seen] = xs
            symbol[xs] = seen
            first[xs] = -1
            row_sum[xs] = 0
            xs += 1
        x = number[seen]
        if first[x] < 0 or cells[first[x], Y] != y:
            cells[used, Y] = y
            cells[used, CELL_COUNT] = 0
            cells[used, NEXT_CELL] = first[x]
            first[x] = used
            used += 1
        cells[first[x], CELL_COUNT] += rows[e, COUNT]
        row_sum[x] += rows[e, COUNT]
    for x in range(xs):
        number[symbol[x]] = -1
    return xs, y + 1


@jit(inline="always")
def _add_row(cells: np.ndarray, cell: int, sides: np.ndarray, side: int, sign: int) -> None:
    while cell >= 0:
        sides[side, cells[cell, Y]] += sign * cells[cell, CELL_COUNT]
        cell = cells[cell, NEXT_CELL]


@jit(inline="always")
def _row_gain(cells: np.ndarray, cell: int, sides: np.ndarray, side: int) -> float:
    """How much moving a row from this side to the other adds to the sum of c log2 c."""
    gain = 0.0
    while cell >= 0:
        own = sides[side, cells[cell, Y]]
        other = sides[1 - side, cells[cell, Y]]
        count = cells[cell, CELL_COUNT]
        gain += _xlogx(own - count) + _xlogx(other + count) - _xlogx(own) - _xlogx(other)
        cell = cells[cell, NEXT_CELL]
    return gain


@jit
def _exchange(table: Table, xs: int, ys: int, sweeps: int) -> float:
    """Move each x in turn to the other side, if that lowers the entropy. Returns the question's gain.

    With n symbols at the node, n1 of them on side 1, and D for `_division`,
        gain = D(n, n1) - sum_y D(c(y), c1(y))
    """
    cells, sides, first, row_sum, side = table[:5]
    sides[:, :ys] = 0
    n = 0
    n1 = 0
    for x in range(xs):
        _add_row(cells, first[x], sides, side[x], 1)
        n += row_sum[x]
        n1 += row_sum[x] * side[x]
    for _ in range(sweeps if xs > 2 else 0):
        moved = False
        for x in range(xs):
            new_n1 = n1 + row_sum[x] * (1 - 2 * side[x])
            by_sizes = _division(n, new_n1) - _division(n, n1)
            if by_sizes + _row_gain(cells, first[x], sides, side[x]) > LEAST_GAIN:
                _add_row(cells, first[x], sides, side[x], -1)
                side[x] = 1 - side[x]
                n1 = new_n1
                moved = True
                _add_row(cells, first[x], sides, side[x], 1)
        if not moved:
            break
    gain = _division(n, n1)
    for y in range(ys):
        gain -= _division(sides[0, y] + sides[1, y], sides[1, y])
    return gain


@jit
def _start(side: np.ndarray, xs: int, rng: np.random.Generator) -> None:
    """A random partition with something on each side."""
    for x in range(xs):
        side[x] = rng.random() < 0.5
    one = int(rng.random() * xs)
    side[one] = 0
    side[(one + 1 + int(rng.random() * (xs - 1))) % xs] = 1


@jit(inline="always")
def _best_question(
    text: np.ndarray,
    rows: np.ndarray,
    history: int,
    table: Table,
    how: Exchange,
    rng: np.random.Generator,
    answers: np.ndarray,
) -> tuple[int, int]:
    """The position to ask about, or -1, and how many symbols it has listed in `answers`."""
    best = 0.0
    best_position = -1
    position = -1
    listed = 0
    for rank in range(1, history + 1):
        if rank > how.width and (listed or how.chance < 1):
            break
        position = next_position(text, rows, position, history)
        if position == history:
            break
        if rng.random() >= how.chance:
            continue
        xs, ys = _tabulate(table, text, rows, position)
        _start(table.side, xs, rng)
        gain = _exchange(table, xs, ys, how.sweeps)
        if gain > LEAST_GAIN and gain * how.decay**rank > best * TIE:
            best = gain * how.decay**rank
            best_position = position
            listed = xs
            for x in range(xs):
                answers[x] = table.side[x] * len(table.side) + table.symbol[x]
    return best_position, listed


@jit
def _search(frontier: Frontier, table: Table, how: Exchange, rng: np.random.Generator) -> Answers:
    text, rows, spans, history, size = frontier
    positions = np.full(len(spans), -1, np.int16)
    answers = np.empty(len(rows), np.int64)
    used = 0
    certain = Exchange(how.sweeps, how.width, 1.0, how.decay)
    for node in np.flatnonzero(spans[:, 0] < spans[:, 1]):
        own = rows[spans[node, 0] : spans[node, 1]]
        for attempt in (how, certain):  # a node that drew no useful position gets them all
            positions[node], listed = _best_question(text, own, history, table, attempt, rng, answers[used:])
            if listed or attempt.chance == 1:
                break
        for k in range(used, used + listed):
            answers[k] += 2 * node * size
        used += listed
    return positions, answers[:used]
