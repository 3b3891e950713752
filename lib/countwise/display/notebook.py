"""What a notebook's first cell sets up: the checks and notices about data and settings."""

import re
from typing import Any

from IPython import get_ipython

from countwise import datasets
from countwise.datasets.locations import SAMPLE_CAVEAT
from countwise.display.cells import caption_notes, output_of, show
from countwise.display.settings import Setting
from countwise.errors import InputError

SAMPLE_MARK = "*(Sample run: the prose may not hold.)*"
FIT_FIGURES = "<style>.jp-RenderedSVG img { max-width: 100% }</style>"  # JupyterLab does this for PNG only

_settings: dict[str, Setting] = {}


def begin(**defaults: Any) -> None:
    """The first cell of every notebook. `defaults` are the settings that its prose describes.

    A cell that gives one a value of another kind, or a negative one, fails. A `Setting` sets other limits.
    """
    _settings.clear()
    for name, default in defaults.items():
        _settings[name] = default if isinstance(default, Setting) else Setting(default)
    caption_notes[:] = [SAMPLE_MARK] if datasets.is_sample() else []
    if datasets.is_sample():
        _notice(f"**Sample data.** {SAMPLE_CAVEAT}", "sample")
        _notice("To fetch the real data, run `%run -m countwise data` in a new cell.", "lab_only")
    if shell := get_ipython():
        show([{"data": {"text/html": FIT_FIGURES}, "metadata": {"countwise": {"lab_only": True}}}])
        shell.events.register("post_run_cell", _after_cell)
        shell.set_custom_exc((KeyboardInterrupt,), lambda *_, **__: print("Stopped."))


def is_default(*settings: str) -> bool:
    """Whether the data is real and these settings, or all, are as `begin` has them.

    A figure that was recorded elsewhere belongs beside ours only if this holds.
    """
    return not datasets.is_sample() and not any(map(_changed, settings or _settings))


def _changed(name: str) -> bool:
    values = shell.user_ns if (shell := get_ipython()) else {}
    default = _settings[name].default
    return values.get(name, default) != default


def _after_cell(result: Any) -> None:
    """Check the settings that a cell assigned, and say which of them the prose does not describe."""
    if not result or not result.success:
        return
    shell = get_ipython()
    assigned = re.findall(r"^(\w+) *=", result.info.raw_cell, re.MULTILINE)
    names = [name for name in _settings if name in assigned]
    try:
        for name in names:
            _settings[name].check(name, shell.user_ns[name])
    except InputError as mistake:
        result.error_in_exec = mistake  # the cell counts as failed, so Run All stops here
        shell.showtraceback()
        return
    if changed := [f"`{name} = {_settings[name].default!r}`" for name in names if _changed(name)]:
        described = f"The prose describes the default, {', '.join(changed)}."
        _notice(f"**Changed settings.** {described} Run the cells below to see yours.", "changed")


def _notice(markdown: str, mark: str) -> None:
    show([output_of(f"> {markdown}") | {"metadata": {"countwise": {mark: True}}}])
