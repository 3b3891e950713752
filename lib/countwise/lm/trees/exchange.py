"""The forest's search for questions, by exchange. It climbs the entropy gain of `kernels.split_scores`.

Chou's step compares a symbol with a side that includes it, so it stalls on the sparse tables of a deep tree.
Exchange moves one symbol at a time and counts again after each, which is why it is compiled.
"""

from typing import NamedTuple

import numpy as np

from countwise._support.compiled import jit
from countwise.lm.trees.grower import AT, COUNT, LEAST_GAIN, NEXT, TIE, Answers, Frontier, next_position

SMALL_XLOGX = np.arange(4096) * np.log2(np.maximum(np.arange(4096), 1))
CELL = np.dtype([("y", "u4"), ("count", "u4")])
ROW = np.dtype([(name, "u4") for name in ("symbol", "start", "stop", "total", "side")])


class Exchange(NamedTuple):
    """The search's hyperparameters. Positions where all of a node's histories agree do not count."""

    sweeps: int
    width: int  # look at this many of the nearest positions,
    chance: float = 1.0  # each with this probability,
    decay: float = 1.0  # and multiply the gain by this for each step back

    def search(self, frontier: Frontier, rng: np.random.Generator) -> Answers:
        table = Table(
            cells=np.empty(len(frontier.rows), CELL),
            rows=np.empty(frontier.size, ROW),
            sides=np.empty((frontier.size, 2), np.int32),
            number=np.zeros(frontier.size, np.uint32),
        )
        return _search(frontier, table, self, rng)


class Table(NamedTuple):
    """Room for the counts c(x, y) at one node and position. The x and y seen there are numbered from 0."""

    cells: np.ndarray  # of CELL, row after row
    rows: np.ndarray  # of ROW: the symbol that x stands for, its span of cells, c(x), and its side, 0 or 1
    sides: np.ndarray  # (size, 2) c(y) on each side
    number: np.ndarray  # (size,) each symbol's x + 1; 0 between uses


@jit
def _xlogx(count: int) -> float:
    return SMALL_XLOGX[np.uint32(count)] if count < len(SMALL_XLOGX) else count * np.log2(count)


@jit(inline="always")
def _division(whole: int, part: int) -> float:
    """The bits needed to say which of a count belong to one part of it."""
    return _xlogx(whole) - _xlogx(whole - part) - _xlogx(part)


@jit
def _tabulate(table: Table, text: np.ndarray, events: np.ndarray, position: int) -> tuple[int, int]:
    """Fill the table from events in order of their next symbol. Returns its shape."""
    cells, rows, _, number = table
    xs = 0
    for at in events[:, AT]:  # number the symbols, and find how many cells each may need
        symbol = text[np.uint32(at - 1 - position)]
        if not number[symbol]:
            rows[xs].symbol = symbol
            rows[xs].total = 0
            xs += 1
            number[symbol] = xs
        rows[np.uint32(number[symbol] - 1)].total += 1
    start = 0
    for row in rows[:xs]:
        row.start = row.stop = start
        start += row.total
        row.total = 0
    y = 0
    previous = events[0, NEXT]
    for event in events:
        y += event[NEXT] != previous
        previous = event[NEXT]
        symbol = text[np.uint32(event[AT] - 1 - position)]
        row = rows[np.uint32(number[symbol] - 1)]
        is_new = (row.stop == row.start) | (cells[row.stop - 1].y != y)
        row.stop += is_new
        cell = cells[np.uint32(row.stop - 1)]
        cell.y = y
        cell.count = cell.count * (not is_new) + event[COUNT]
        row.total += event[COUNT]
    for row in rows[:xs]:
        number[row.symbol] = 0
    return xs, y + 1


@jit
def _exchange(table: Table, xs: int, ys: int, sweeps: int) -> float:
    """Move each x in turn to the other side, if that lowers the entropy. Returns the question's gain.

    With n symbols at the node, n1 of them on side 1, and D for `_division`,
        gain = D(n, n1) - sum_y D(c(y), c1(y))
    """
    cells, rows, sides, _ = table
    sides[:ys] = 0
    n = 0
    n1 = 0
    for row in rows[:xs]:
        for cell in cells[row.start : row.stop]:
            sides[cell.y, row.side] += cell.count
        n += row.total
        n1 += row.total if row.side else 0
    for _ in range(sweeps if xs > 2 else 0):
        moved = False
        for row in rows[:xs]:
            other = np.uint32(1 - row.side)
            new_n1 = n1 + row.total * (1 - 2 * row.side)
            change = _division(n, new_n1) - _division(n, n1)
            for cell in cells[row.start : row.stop]:
                here = sides[cell.y, row.side]
                there = sides[cell.y, other]
                change += _xlogx(here - cell.count) - _xlogx(here)
                change += _xlogx(there + cell.count) - _xlogx(there)
            if change > LEAST_GAIN:
                for cell in cells[row.start : row.stop]:
                    sides[cell.y, row.side] -= cell.count
                    sides[cell.y, other] += cell.count
                row.side = other
                n1 = new_n1
                moved = True
        if not moved:
            break
    gain = _division(n, n1)
    for y in range(ys):
        gain -= _division(sides[y, 0] + sides[y, 1], sides[y, 1])
    return gain


@jit
def _start(rows: np.ndarray, rng: np.random.Generator) -> None:
    """A random partition with something on each side."""
    for row in rows:
        row.side = rng.random() < 0.5
    one = int(rng.random() * len(rows))
    rows[one].side = 0
    rows[(one + 1 + int(rng.random() * (len(rows) - 1))) % len(rows)].side = 1


@jit
def _search(frontier: Frontier, table: Table, how: Exchange, rng: np.random.Generator) -> Answers:
    text, events, spans, history, size = frontier
    positions = np.full(len(spans), -1, np.int16)
    answers = np.empty(len(events), np.int64)
    used = 0
    for node in np.flatnonzero(spans[:, 0] < spans[:, 1]):
        own = events[spans[node, 0] : spans[node, 1]]
        best = 0.0
        listed = 0
        for chance in (how.chance, 1.0):  # a node that drew no useful position gets them all
            position = -1
            for rank in range(1, history + 1):
                position = next_position(text, own, position, history)
                if position == history:
                    break
                if rng.random() < chance:
                    xs, ys = _tabulate(table, text, own, position)
                    _start(table.rows[:xs], rng)
                    gain = _exchange(table, xs, ys, how.sweeps)
                    score = gain * how.decay**rank
                    if gain > LEAST_GAIN and score > best * TIE:
                        best = score
                        positions[node] = position
                        listed = xs
                        for x, row in enumerate(table.rows[:xs]):
                            answers[used + x] = (2 * node + row.side) * size + row.symbol
                if rank >= how.width and (listed or chance < 1):
                    break
            if listed or chance == 1:
                break
        used += listed
    return positions, answers[:used]
