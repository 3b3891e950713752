"""What becomes of a line that cannot be read: it ends the run, or it is counted and left empty."""

import warnings
from operator import attrgetter

from countwise.errors import InputError

SHOWN = 5
MANY = 100  # if this many lines are bad, and they are over half of all, the fault is the file's


class BadLines:
    def __init__(self, skip: bool) -> None:
        self._skip = skip
        self._lines: set[int | None] = set()
        self._first: list[InputError] = []

    def __call__(self, fault: InputError) -> None:
        if not self._skip:
            cause = f"{fault.cause}. To leave out such lines, give --skip-bad-lines"
            raise InputError(cause, fault.file, fault.line) from None
        if fault.line not in self._lines:
            self._lines.add(fault.line)
            self._first = sorted([*self._first, fault], key=attrgetter("line"))[:SHOWN]

    def report(self, pair_count: int) -> None:
        if self._lines:
            faults = "".join(f"\n  {fault}" for fault in self._first)
            count = f"{len(self._lines):,} of {pair_count:,} lines"
            if len(self._lines) >= max(MANY, pair_count / 2):
                raise InputError(f"{count} are bad, too many to skip. The first:{faults}")
            warnings.warn(f"skipped {count}, which get no links. The first:{faults}", stacklevel=3)
