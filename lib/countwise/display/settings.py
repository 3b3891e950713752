"""A notebook's settings, and the check that a reader's value is of the same kind as the default."""

import operator
import reprlib
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from countwise.errors import InputError

KINDS = {float: (Real, "a number"), int: (Integral, "a whole number"), str: (str, "a string in quotes")}
BOUNDS = {"at least": operator.ge, "above": operator.gt, "at most": operator.le, "below": operator.lt}


@dataclass(frozen=True)
class Setting:
    """A default with limits. They apply to a number, to a string's length, or to each item of a list.

    A default of None needs `like`, a value of the kind that may replace it.
    """

    default: Any
    least: float | None = 0
    above: float | None = None
    most: float | None = None
    below: float | None = None
    like: Any = None

    def check(self, name: str, value: Any) -> None:
        model = self.default if self.like is None else self.like
        if model is None or value is self.default:
            return
        is_list = isinstance(model, list | tuple)
        examples = model if is_list else [model]
        kind, wanted = next(KINDS[key] for key in KINDS if key in map(type, examples))
        least = self.least if self.above is None and (self.least or kind is not str) else None
        limits = zip(BOUNDS, (least, self.above, self.most, self.below), strict=True)
        bounds = {words: limit for words, limit in limits if limit is not None}

        def fits(item: Any) -> bool:
            if not isinstance(item, kind):
                return item is None and None in examples
            size = len(item) if kind is str else item
            return all(BOUNDS[words](size, limit) for words, limit in bounds.items())

        items = value if is_list else [value]
        if isinstance(items, list | tuple) and items and all(map(fits, items)):
            return
        if bounds:
            wanted += ", " + " and ".join(f"{words} {limit:,}" for words, limit in bounds.items())
            wanted += " characters long" * (kind is str)
        if is_list:
            wanted = f"a list in square brackets, each item {wanted}"
        raise InputError(
            f"{name} must be {wanted}. It is {_described(value)}; the default is {self.default!r}."
        )


def _described(value: Any) -> str:
    if isinstance(value, str):
        return f"{reprlib.repr(value)}, of length {len(value):,}"
    return reprlib.repr(value) + " (a comma makes several values)" * isinstance(value, tuple)
