"""Running a student's function, and saying how it went.

A check that fails writes to standard error and raises nothing. JupyterLab shows that in red and goes on to
the next cell, and nbgrader gives the cell no marks.
"""

import sys
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

type Function = Callable[..., Any]

WIDTH = 88

_stand_ins: dict[str, Function] = {}
_passed: set[Function] = set()


class Mistake(Exception):
    """What is wrong with an answer, in the student's terms."""


@dataclass
class Attempt:
    """A student's function, and the case that it was last given."""

    function: Function
    case: str = ""
    cases: int = 0

    def __call__(self, case: str, *arguments: Any, if_it_raises: str = "", may_be_none: bool = False) -> Any:
        self.case = case
        self.cases += 1
        copies = deepcopy(arguments)
        before = repr(copies)
        try:
            answer = self.function(*copies)
        except NotImplementedError:
            raise
        except Exception as error:
            line = _last_line(error, self.function)
            raise Mistake(f"Your code raised {type(error).__name__}: {error}.", line, if_it_raises) from None
        if answer is None and not may_be_none:
            raise Mistake("Your function returned None. Does it end with a `return`?")
        if repr(copies) != before:
            raise Mistake("Your function changed one of its arguments, which the caller needs. Use a copy.")
        return answer


def _last_line(error: Exception, function: Function) -> str:
    """The line of the student's own cell at which the error arose."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame.line for frame in frames if frame.filename == function.__code__.co_filename and frame.line]
    return f"The line was: {own[-1]}" if own else ""


def check(examine: Callable[[Attempt], None]) -> Callable[[Function], None]:
    """Make a task's check from a function that tries cases, and raises `Mistake` at the first that fails."""

    def run(function: Function) -> None:
        attempt = Attempt(function)
        _passed.discard(function)
        try:
            with marking(function):
                examine(attempt)
        except NotImplementedError:
            _complain(
                f"{examine.__name__} is not written yet.",
                "Put your code in place of `raise NotImplementedError()`, run that cell, and then this one. "
                "Or go on to the next task, whose check does not need this one.",
            )
        except Mistake as mistake:
            _complain(f"{examine.__name__} is not right yet.", attempt.case, *mistake.args)
        else:
            _passed.add(function)
            print(f"{examine.__name__} is right in all {attempt.cases} cases.")

    return run


def _complain(*paragraphs: str) -> None:
    print(*(textwrap.fill(text, WIDTH) for text in paragraphs if text), sep="\n\n", file=sys.stderr)


def stand_in[F: Function](name: str, function: F) -> F:
    """Lend this to the later tasks' checks for as long as the student's own `name` has not passed."""
    _stand_ins[name] = function
    return function


@contextmanager
def marking(function: Function) -> Iterator[None]:
    """Judge this function alone: lend it the earlier tasks, and keep its warnings from costing marks."""
    notebook = function.__globals__
    unfinished = {name: notebook[name] for name in _stand_ins if name in notebook}
    unfinished = {name: own for name, own in unfinished.items() if own is not function and own not in _passed}
    notebook.update({name: _stand_ins[name] for name in unfinished})
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stderr(sys.stdout):
            yield
    finally:
        notebook.update(unfinished)


def passed(*functions: Function) -> bool:
    """Whether each has passed its check since it was last defined. If not, says which have not."""
    waiting = ", ".join(function.__name__ for function in functions if function not in _passed)
    if waiting:
        print(textwrap.fill(f"Run this cell again when these have passed their checks: {waiting}.", WIDTH))
    return not waiting
