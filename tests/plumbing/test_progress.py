import io
import sys
import time
from types import SimpleNamespace

import pytest

from countwise import progress as module
from countwise.progress import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def no_patience(monkeypatch):
    monkeypatch.setattr(module, "PATIENCE", 0)


def test_a_bar_goes_even_if_its_loop_ends_early(no_patience, monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    for size in progress(range(4), "sizes"):
        if size == 2:
            break
    *_, last_line, _ = terminal.getvalue().split("\r")
    assert "sizes:   0%" in terminal.getvalue() and last_line.isspace()


def test_short_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(module, "PATIENCE", 600)
    assert list(progress("abc", "letters")) == list("abc") and not terminal.getvalue()


def test_a_log_file_gets_no_bar(no_patience, capsys):
    assert list(progress("abc", "letters")) == list("abc") and not capsys.readouterr().err


def test_in_a_notebook_the_bar_is_one_output_that_moves_and_ends_empty(no_patience, monkeypatch):
    published = []

    def publish(data, marks, transient, update):
        published.append(SimpleNamespace(html=data["text/html"], name=transient, update=update))

    shell = SimpleNamespace(display_pub=SimpleNamespace(publish=publish))
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    for _ in progress(range(2), "<b>sizes"):
        time.sleep(0.11)  # tqdm redraws ten times a second at most
    first, *later = published
    assert "&lt;b&gt;sizes" in first.html and not first.update
    assert all(output.update and output.name == first.name for output in later)
    assert any("50%" in output.html for output in later) and later[-1].html == ""
