"""Each page's ```sh and ```python blocks run, in order, in an empty folder."""

import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from countwise._support import bundled

PAGES = [bundled.ROOT / "README.md", *sorted(bundled.ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^ *```(sh|python)\n(.*?)^ *```$", re.M | re.S)
# These install, download, serve or build everything. CI and tests/whole/ run them.
SET_UP = re.compile(r"^(\w+=\S+ )*(make|git|pip|jupyter|dask|countwise (report|data))\b", re.M)
DRIVER = """
import subprocess
for language, code in {blocks!r}:
    if language == "sh":
        subprocess.run(["bash", "-eu", "-c", code], check=True)
    else:
        exec(compile(code, code, "exec"), globals())
"""


def runnable_blocks(page):
    blocks = [(language, textwrap.dedent(code)) for language, code in BLOCK.findall(page.read_text("utf-8"))]
    return [(language, code) for language, code in blocks if language == "python" or not SET_UP.search(code)]


@pytest.mark.parametrize("page", list(filter(runnable_blocks, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, tmp_path, sample_data):
    done = subprocess.run(
        [sys.executable, "-c", DRIVER.format(blocks=runnable_blocks(page))],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_sections(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for file, section in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        assert (target := page.parent / file if file else page).exists()
        if section:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert section in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
