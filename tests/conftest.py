import logging
import os
import subprocess
import sys
import threading
from contextlib import chdir, contextmanager, suppress

import pytest
from hypothesis import HealthCheck, settings

from countwise import cli, datasets

LOG = logging.getLogger("countwise")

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
def run_countwise(tmp_path, capfd, monkeypatch):
    """Run the command in `tmp_path`; it must never end in a traceback.

    It runs in this process, which has numba's code loaded already. With `env` it gets a process of its own.
    """

    def in_this_process(arguments, stdin):
        capfd.readouterr()
        with chdir(tmp_path), standard_input(stdin), pytest.raises(SystemExit) as end:
            cli.run(arguments)
        status = end.value.code
        if isinstance(status, str):  # as Python does on its way out
            print(status, file=sys.stderr)
            status = 1
        return subprocess.CompletedProcess(arguments, status, *capfd.readouterr())

    def in_a_new_process(arguments, stdin, env):
        return subprocess.run(
            [sys.executable, "-m", "countwise", *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | env,
        )

    def run(*words, stdin="", env=None):
        arguments = list(map(str, words))
        done = in_this_process(arguments, stdin) if env is None else in_a_new_process(arguments, stdin, env)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    for setting in ("handlers", "propagate", "level"):  # so that they are put back
        monkeypatch.setattr(LOG, setting, getattr(LOG, setting))
    return run


@contextmanager
def standard_input(text):
    """File descriptor 0 becomes a pipe, from which the text can be read."""
    reading, writing = os.pipe()

    def feed():
        with suppress(BrokenPipeError), open(writing, "w", encoding="utf-8") as pipe:
            pipe.write(text)

    threading.Thread(target=feed).start()
    original = os.dup(0)
    os.dup2(reading, 0)
    try:
        yield
    finally:
        os.dup2(original, 0)
        os.close(original)
        os.close(reading)
