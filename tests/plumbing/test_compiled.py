"""Machine code on disk never outlives the source that it was compiled from."""

import os
import shutil
import subprocess
import sys

import pytest

from countwise._support import compiled

SOURCES = {
    "far.py": "REACH = 6\n",
    "near.py": "{lazy}from countwise.far import REACH\nWIDTH = 2 * REACH\n",
    "loop.py": (
        "from countwise._support.compiled import jit\nfrom countwise.near import WIDTH\n"
        "@jit\ndef width():\n    return WIDTH\n"
    ),
}
SCRIPT = "from countwise.loop import width; print(width(), len(width.stats.cache_hits))"


@pytest.mark.parametrize("lazy", ["", "lazy "])
def test_a_constant_two_files_away_is_noticed_and_the_stale_code_is_removed(tmp_path, lazy):
    package = tmp_path / "countwise"
    (package / "_support").mkdir(parents=True)
    shutil.copy(compiled.__file__, package / "_support")
    for name, source in {"__init__.py": "", **SOURCES}.items():
        (package / name).write_text(source.format(lazy=lazy))

    def run():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", SCRIPT]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert [run(), run()] == [["12", "0"], ["12", "1"]]
    (package / "far.py").write_text("REACH = 8\n")
    assert run() == ["16", "0"]
    assert len(list(tmp_path.rglob("*.nbi"))) == 1
