"""What holds for the `countwise` command as a whole."""

import os
import signal
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from countwise.cli import countwise

COUNTWISE = [sys.executable, "-m", "countwise"]
ALIGN = [*COUNTWISE, "align", "--model", "diagonal"]
HEAVY = {"numpy", "scipy", "pandas", "numba", "matplotlib", "nbconvert", "IPython", "dask"}


def imported_by(done):
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def every_command(command=countwise, words=()):
    yield words
    if isinstance(command, click.Group):
        for name, child in command.commands.items():
            yield from every_command(child, (*words, name))


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus").write_text("a b c d e f ||| u v w x y z\n" * 20_000)
    return tmp_path / "corpus"


def test_help_imports_nothing_heavy(run_countwise):
    imported = imported_by(run_countwise("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}))
    assert "countwise.cli.align" in imported
    assert not imported & HEAVY


def test_models_do_not_import_the_display():
    """Showing a model reads its constructor's annotations, which would wake any lazy import in them."""
    script = "from countwise.catalogue import *; [repr(model_class(name)()) for name in CLASSES]"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", script],
        capture_output=True,
        text=True,
        check=True,
    )
    assert not imported_by(done) & {"matplotlib", "ipywidgets", "IPython", "sklearn", "dask", "pandas"}


@pytest.mark.parametrize("words", list(every_command()), ids=" ".join)
def test_every_command_has_help(words):
    result = CliRunner().invoke(countwise, [*words, "--help"])
    assert result.exit_code == 0 and result.output.startswith("Usage:")


def test_a_mistake_is_one_line_and_a_failure(run_countwise):
    done = run_countwise("align", "absent.txt")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "countwise: absent.txt: No such file or directory\n"


def test_piping_into_head_ends_quietly(corpus):
    with subprocess.Popen([*ALIGN, corpus], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline().startswith(b"0-0")
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_under_standard_output_is_one_line(tmp_path):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*ALIGN, "-"], input="a ||| b\n", stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 1
    assert done.stderr.endswith("No space left on device\n") and done.stderr.count("\n") == 1


def test_ctrl_c_ends_without_a_traceback_and_keeps_the_old_output(tmp_path):
    os.mkfifo(pipe := tmp_path / "corpus")
    (links := tmp_path / "links").write_text("old")
    with subprocess.Popen(
        [*ALIGN, pipe, "-o", links],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # background jobs ignore it
    ) as child:
        with open(pipe, "w"):  # opens once the command has begun to read
            child.send_signal(signal.SIGINT)
        assert child.stderr.read().strip() == b"Aborted!"
    assert child.returncode != 0 and links.read_text() == "old"
