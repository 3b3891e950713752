"""What every benchmark uses: one row of results, and two ways to time something."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

FULL = os.environ.get("FULL") == "1"  # add the largest inputs
COUNTWISE = [sys.executable, "-m", "countwise"]

# A child's peak memory starts at its parent's, so a tiny process stands between us and the command.
LAUNCHER = """
import os, sys, time
report, *command = sys.argv[1:]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
with open(report, "w") as file:
    print(time.perf_counter() - start, usage.ru_maxrss, file=file)
sys.exit(os.waitstatus_to_exitcode(status))
"""
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Row(NamedTuple):
    """One measurement. A row whose system starts with "countwise" is compared with the fastest other
    system that has the same task and input."""

    area: str  # the benchmark's module name
    task: str  # "fit", "load", "align, both directions"
    input: str  # "Hansards 10K"
    interface: str  # "Python" or "command"
    system: str  # "countwise", "countwise ibm1", "fast_align"
    seconds: float
    peak_mb: float | None = None
    quality: float | None = None
    measure: str = ""  # what `quality` is: "AER %", "perplexity"


class Call(NamedTuple):
    seconds: float
    result: Any


class Process(NamedTuple):
    seconds: float
    peak_mb: float
    stdout: str


def time_call(function: Callable[[], Any], repeats: int = 1) -> Call:
    """The least wall-clock time over the repeats, and the last result. Warm numba up first."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = function()
        times.append(time.perf_counter() - start)
    return Call(min(times), result)


def time_process(
    command: Sequence[object],
    repeats: int = 1,
    cwd: Path | str | None = None,
    env: Mapping[str, str] | None = None,
) -> Process:
    """The fastest of the runs: whole-process wall-clock time, peak resident memory, standard output."""
    runs = []
    with tempfile.NamedTemporaryFile("r") as report:
        for _ in range(repeats):
            done = subprocess.run(
                [sys.executable, "-S", "-c", LAUNCHER, report.name, *map(str, command)],
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                cwd=cwd,
                env={**os.environ, **(env or {})},
            )
            if done.returncode:
                raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")
            seconds, peak = map(float, Path(report.name).read_text().split())
            runs.append(Process(seconds, peak * RSS_UNIT / 1e6, done.stdout))
    return min(runs)
