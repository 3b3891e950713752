"""A progress bar for long work, in a terminal or a live notebook. It is gone when the work ends."""

import html
import sys
import threading
import uuid
from collections.abc import Iterable
from typing import Any

lazy from tqdm import tqdm

PATIENCE = 1.0  # seconds before the bar appears


class _CellOutput:
    """A file for tqdm that shows its latest line in one output, marked so that it is never stored."""

    encoding = "utf-8"

    def __init__(self, shell: Any) -> None:
        self.publish = shell.display_pub.publish
        self.name = {"display_id": uuid.uuid4().hex}
        self.shown = False

    def write(self, line: str) -> None:
        line = line.strip()
        if line or self.shown:
            bar = {"text/html": line and f"<pre>{html.escape(line)}</pre>"}
            self.publish(bar, {"countwise": {"still": []}}, transient=self.name, update=self.shown)
            self.shown = True


def progress[Item](items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """The items, with a bar that says how far they have got once they have taken a second."""
    shell = sys.modules["IPython"].get_ipython() if "ipykernel" in sys.modules else None
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or not (shell or sys.stderr.isatty()):
        return items
    place: dict[str, Any] = {"file": _CellOutput(shell), "position": 0, "ncols": 90} if shell else {}
    return tqdm(items, label, total, leave=False, delay=PATIENCE, unit="", **place)
