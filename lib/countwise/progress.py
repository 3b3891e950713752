"""One progress bar for long work, in a terminal or a live notebook. It is gone when the work ends.

Loops inside a loop share its bar: they add their label, and refine how much is done.
"""

import html
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass
from typing import Any

PATIENCE, TICK = 1.0, 0.25  # seconds before the bar appears, and between its updates


@dataclass(eq=False)
class _Loop:
    label: str
    total: int
    done: int = 0


class _Bar(threading.Thread):
    """Drawn by a thread of its own, so that it also appears during one long step."""

    def __init__(self, shell: Any) -> None:
        super().__init__(daemon=True)
        self.loops: list[_Loop] = []
        self.shell, self.shown, self.ended = shell, False, threading.Event()
        if shell:  # an interrupted cell can leave its loops open
            shell.events.register("post_run_cell", self.end)

    def run(self) -> None:
        start, wait = time.monotonic(), PATIENCE
        while not self.ended.wait(wait):
            loops, done, wait = list(self.loops), 0.0, TICK
            for loop in reversed(loops):
                done = min((loop.done + done) / loop.total, 1)
            left = f", about {(time.monotonic() - start) * (1 / done - 1):,.0f} s left" if done > 0.02 else ""
            self._draw(f"{' › '.join(loop.label for loop in loops[:2])}: {done:.0%}{left}", done)

    def end(self, _result: object = None) -> None:
        if not self.ended.is_set():
            self.ended.set()
            self.join()
            if self.shown:
                self._draw("", 1)
            if self.shell:
                self.shell.events.unregister("post_run_cell", self.end)

    def _draw(self, text: str, done: float) -> None:
        if self.shell:
            bar = text and f'<progress value="{done:.3f}"></progress> {html.escape(text)}'
            marks: dict[str, dict] = {"countwise": {"still": []}}
            name = {"display_id": f"progress {id(self)} {self.name}"}
            self.shell.display_pub.publish({"text/html": bar}, marks, transient=name, update=self.shown)
        else:
            print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)
        self.shown = True


_bar: _Bar | None = None


def progress[Item](items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, and say how far they have got once they have taken a second."""
    global _bar
    shell = sys.modules["IPython"].get_ipython() if "ipykernel" in sys.modules else None
    if not (shell or sys.stderr.isatty()) or threading.current_thread() is not threading.main_thread():
        yield from items
        return
    if _bar is None or _bar.ended.is_set():
        _bar = _Bar(shell)
        _bar.start()
    bar, loop = _bar, _Loop(label, total or (len(items) if isinstance(items, Sized) else 0) or sys.maxsize)
    bar.loops.append(loop)
    try:
        for item in items:
            yield item
            loop.done += 1
    finally:
        if bar.loops == [loop]:
            bar.end()
        bar.loops.remove(loop)
