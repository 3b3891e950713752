"""Comparing an answer with the right one, and with the answers that common slips give."""

from collections.abc import Iterable, Sequence
from math import log, log10
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from checks.attempt import Mistake

type Slip = tuple[ArrayLike, str]  # a wrong answer, and what leads to it


def require(condition: object, *complaint: str) -> None:
    if not condition:
        raise Mistake(*complaint)


def close(answer: ArrayLike, right: ArrayLike) -> bool:
    return np.shape(answer) == np.shape(right) and np.allclose(answer, right, rtol=1e-4, atol=1e-7)


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 80 else text[:80] + "…"


def numbers(answer: Any, shape: tuple[int, ...], hint: str = "", if_not_finite: str = "") -> np.ndarray:
    """The answer as an array of this shape. Lists will do."""
    wanted = f"an array of shape {shape}" if shape else "one number"
    try:
        array = np.asarray(answer, dtype=float)
    except TypeError, ValueError:
        raise Mistake(f"The answer should be {wanted}, and yours is {brief(answer)}.", hint) from None
    found = f"has shape {array.shape}" if array.shape else "is one number"
    require(array.shape == shape, f"The answer should be {wanted}, and yours {found}.", hint)
    require(np.isfinite(array).all(), "Your answer has nan or inf in it.", if_not_finite)
    return array


def expect(
    answer: Any,
    right: ArrayLike,
    name: str,
    hint: str = "",
    slips: Iterable[Slip] = (),
    labels: Sequence[Sequence[object]] = (),
) -> None:
    """Raise a `Mistake` that names the first wrong entry, with the hint of the slip that explains it.

    `name` has a `{}` for each axis, which is filled from that axis's `labels`, or else with the index.
    """
    right = np.asarray(right, dtype=float)
    answer = numbers(answer, right.shape, if_not_finite=hint)
    for place in np.ndindex(right.shape):
        if not close(answer[place], right[place]):
            entry = name.format(*(labels[axis][k] if labels else k for axis, k in enumerate(place)))
            cause = next((cause for wrong, cause in slips if close(answer, wrong)), hint)
            raise Mistake(f"{entry} should be {right[place]:.5g}, and yours is {answer[place]:.5g}.", cause)


def in_other_units(bits: float) -> list[Slip]:
    return [
        (bits * log(2), "That is the right amount in nats. Bits need `np.log2`, and `np.log` is to base e."),
        (bits * log10(2), "You have taken logarithms to base 10. Bits need `np.log2`."),
    ]
