import os
import signal
import subprocess
import sys

import pytest

from countwise.errors import InputError
from countwise.io.outputs import check_outputs, write_text
from countwise.io.text import read_text


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").write_text("old")
    return tmp_path / "out"


@pytest.mark.parametrize("name", ["out", "out.gz", "out.bz2", "out.xz", "out.zst"])
def test_what_is_written_reads_back(tmp_path, name):
    write_text(tmp_path / name, ["é\n", b"b\n"])
    assert read_text(tmp_path / name) == "é\nb\n"
    assert ((tmp_path / name).read_bytes() == "é\nb\n".encode()) == (name == "out")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_being_stopped_leaves_the_old_file_and_nothing_else(old, stop):
    script = """
import sys, time
from countwise.io.outputs import write_text
def pieces():
    yield "new" * 100_000
    print("writing", flush=True)
    for _ in range(600):  # a signal that comes just before a sleep is handled only after it
        time.sleep(0.1)
write_text(sys.argv[1], pieces())
"""
    with subprocess.Popen(
        [sys.executable, "-c", script, old],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # background jobs ignore it
    ) as child:
        child.stdout.readline()
        child.send_signal(stop)
        child.communicate()
    assert child.returncode in (-stop, 128 + stop)
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_running_out_of_room_leaves_the_old_file_and_nothing_else(old):
    script = """
import resource, sys
from countwise.io.outputs import write_text
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
write_text(sys.argv[1], ["new"] * 10_000)
"""
    done = subprocess.run([sys.executable, "-c", script, old], capture_output=True, text=True)
    assert f"InputError: {old}: not written" in done.stderr
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_a_link_and_the_file_mode_survive(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    write_text(link, ["new"])
    assert link.is_symlink() and old.read_text() == "new" and old.stat().st_mode & 0o777 == 0o640


def test_a_named_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(pipe, ["new"])
        assert reader.read() == b"new"
    assert pipe.is_fifo()


@pytest.mark.parametrize("make_alias", [os.link, os.symlink])
def test_an_output_may_not_be_an_input_under_any_name(old, make_alias):
    make_alias(old, alias := old.with_name("alias"))
    with pytest.raises(InputError, match="also an input"):
        check_outputs([alias], [old])


@pytest.mark.parametrize(
    ("outputs", "cause"),
    [(["a", "./a"], "another output"), (["."], "is a folder"), (["no/a"], "does not exist")],
)
def test_outputs_that_cannot_work_are_refused(tmp_path, monkeypatch, outputs, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        check_outputs(outputs, [])


def test_a_descriptor_that_is_open_on_a_log_is_added_to(tmp_path):
    with open(tmp_path / "log", "a") as log:
        print("earlier", file=log, flush=True)
        write_text(f"/dev/fd/{log.fileno()}", ["later\n"])
    assert (tmp_path / "log").read_text() == "earlier\nlater\n"
