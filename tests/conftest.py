import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from countwise import datasets

settings.register_profile(
    "quick",
    max_examples=50,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


def pytest_runtest_setup(item):
    """`real_data` needs the report's data; `real_data("kftt/jaen.gold")` needs those files as well."""
    for mark in item.iter_markers("real_data"):
        if datasets.is_sample() or not all(map(datasets.has, mark.args)):
            pytest.skip("needs the real data")


@pytest.fixture
def sample_data(monkeypatch, tmp_path):
    """Hide the real data from this process and its children."""
    monkeypatch.setenv("COUNTWISE_DATA", str(tmp_path / "no-data"))


@pytest.fixture
def run_countwise(tmp_path):
    """Run the real command in `tmp_path`; it must never end in a traceback."""

    def run(*arguments, stdin="", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "countwise", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | (env or {}),
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
