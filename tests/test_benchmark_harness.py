import sys

import numpy as np
import pandas as pd
import pytest

from benchmarks import tables
from benchmarks.__main__ import record
from benchmarks.harness import Row, time_process
from countwise import datasets
from countwise._support import bundled


def results(*rows):
    return pd.DataFrame([Row("lm", "fit", size, "Python", system, seconds) for size, system, seconds in rows])


def test_peak_memory_is_the_commands_own():
    ours = np.ones(30_000_000)
    small, large = (time_process([sys.executable, "-c", f"print(len(b'x' * {n}))"]) for n in (1, 10**8))
    assert small.peak_mb < 50 < 100 < large.peak_mb < 150 < ours.nbytes / 1e6
    assert large.stdout == "100000000\n"


def test_a_failing_command_is_not_a_measurement():
    with pytest.raises(RuntimeError, match="broke"):
        time_process([sys.executable, "-c", "import sys; sys.exit('bro' + 'ke')"])


def test_ratios_are_to_the_fastest_peer_on_the_same_input():
    rows = results(("a", "countwise", 2), ("a", "slow", 30), ("a", "fast", 6), ("b", "countwise forest", 1))
    np.testing.assert_array_equal(tables.speed_ups(rows), [3, np.nan, np.nan, np.nan])


def test_recording_replaces_whole_cases_and_only_the_marked_part_of_the_docs(tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "BENCHMARK_RESULTS", tmp_path)
    monkeypatch.setattr(tables, "PAGE", tmp_path / "page.md")
    tables.PAGE.write_text(f"before\n{tables.BEGIN}\nstale\n{tables.END}\nafter\n")
    record(
        "lm", results(("small", "countwise", 1), ("small", "peer", 2), ("large", "countwise", 9)), fresh=False
    )
    record("lm", results(("small", "countwise", 3), ("small", "other", 6)), fresh=False)
    assert datasets.recorded_benchmarks("lm").seconds.tolist() == [3, 6, 9]
    tables.update_docs()
    page = tables.PAGE.read_text()
    assert page.startswith("before\n") and page.endswith("\nafter\n") and "stale" not in page
    assert "| fit | small | 3 s | other: 6 s | 2.0 |" in page and "large" not in page
