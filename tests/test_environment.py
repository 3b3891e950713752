"""Every file asks for the same Python, and `make` says so in one line."""

import shutil
import subprocess
import sys
import tomllib

import pytest
import yaml

from countwise._support import bundled

VERSION = (bundled.ROOT / ".python-version").read_text().strip()


def test_every_file_asks_for_the_same_python():
    settings = tomllib.loads((bundled.ROOT / "pyproject.toml").read_text())
    assert settings["project"]["requires-python"] == f">={VERSION}"
    assert settings["tool"]["mypy"]["python_version"] == VERSION
    assert settings["tool"]["ruff"]["target-version"] == f"py{VERSION.replace('.', '')}"
    environment = yaml.safe_load((bundled.ROOT / "environment.yml").read_text())
    assert f"python={VERSION}" in environment["dependencies"]


@pytest.mark.parametrize(("existing", "advice"), [(False, "PYTHON=python3.99"), (True, "delete .venv/")])
def test_an_older_python_gets_one_line(tmp_path, existing, advice):
    for name in ("Makefile", "pyproject.toml", "environment.yml"):
        shutil.copy(bundled.ROOT / name, tmp_path)
    (tmp_path / ".python-version").write_text("3.99\n")
    if existing:
        (tmp_path / ".venv/bin").mkdir(parents=True)
        (tmp_path / ".venv/bin/pip").touch()
        (tmp_path / ".venv/bin/python").symlink_to(sys.executable)
    command = ["make", "--no-print-directory", "report", "CONDA=", f"PYTHON={sys.executable}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode and "needs Python 3.99" in line and advice in line
