"""The exceptions for a mistake that the user can put right."""

from collections.abc import Callable


class InputError(ValueError):
    """Reads `file, line N: cause`. The command line prints it without a traceback."""

    def __init__(self, cause: str, file: object = None, line: int | None = None) -> None:
        self.cause = cause
        self.file = file
        self.line = line
        place = [] if file is None else ["standard input" if file == "-" else str(file)]
        if line is not None:
            place.append(f"line {line}")
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of a traceback."""
        return [f"{type(self).__name__}: {self}"]


OnFault = Callable[[InputError], None]  # told of a bad line; if it returns, the line is read as empty


def refuse(fault: InputError) -> None:
    raise fault from None


class NotFittedError(InputError, AttributeError):
    """A model was used before `fit`."""


class GoldError(InputError):
    """Gold links that do not fit their corpus. `pair` is the first at fault, from 0, if one is known."""

    def __init__(self, cause: str, pair: int | None = None) -> None:
        super().__init__(cause)
        self.pair = pair
