"""A plain install, in a fresh venv outside the checkout, runs every command."""

import json
import os
import shutil
import subprocess
import sys

import pypdf
import pytest

from countwise._support import bundled

pytestmark = pytest.mark.slow

CLEAN = {
    name: value for name, value in os.environ.items() if not name.startswith(("COUNTWISE", "NUMBA", "PYTHON"))
}
# Root ignores file modes unless it gives up the right to.
OBEY_FILE_MODES = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def run(*command, cwd=None, env=CLEAN):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as it stands, committed to a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=bundled.ROOT)
    for name in listed.stdout.split("\0"):
        if (bundled.ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(bundled.ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Test", cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def venv(request, repository, tmp_path_factory):
    """The installation, made read-only."""
    folder = tmp_path_factory.mktemp(request.param)
    venv = folder / "venv"
    run(sys.executable, "-m", "venv", venv)
    if request.param == "wheel":
        run(venv / "bin/pip", "wheel", "--no-deps", "--wheel-dir", folder, repository)
        run(venv / "bin/pip", "install", *folder.glob("*.whl"))
    else:
        run(venv / "bin/pip", "install", f"git+{repository.as_uri()}")
    run("chmod", "-R", "a-w", venv)
    assert subprocess.run([*OBEY_FILE_MODES, "touch", venv / "probe"], capture_output=True).returncode != 0
    yield venv
    run("chmod", "-R", "u+w", venv)
    shutil.rmtree(venv)


@pytest.fixture
def countwise(venv, tmp_path):
    environment = CLEAN | {"XDG_CACHE_HOME": str(venv.parent / "cache")}
    return lambda *words: run(*OBEY_FILE_MODES, venv / "bin/countwise", *words, cwd=tmp_path, env=environment)


def test_the_model_commands(countwise, tmp_path):
    sample = shutil.copytree(bundled.SAMPLE, tmp_path / "sample")
    latin1 = ["--encoding", "latin-1"]
    test = sample / "hansards/test/test"
    countwise("align", f"{test}.e", f"{test}.f", *latin1, "-o", "links", "--save", "aligner")
    again = countwise("align", f"{test}.e", f"{test}.f", *latin1, "--load", "aligner")
    assert again.stdout == (tmp_path / "links").read_text()
    assert json.loads(countwise("score", f"{test}.wa.nonullalign", "links", "--json").stdout)["aer"] < 0.3

    paths = countwise("cluster", sample / "letters/textA.txt", "--classes", "8").stdout.splitlines()
    assert len({line.split("\t")[0] for line in paths}) == 8

    countwise("lm", "train", sample / "letters/textA.txt", "-o", "lm")
    assert (
        json.loads(countwise("lm", "score", "lm", sample / "letters/textB.txt", "--json").stdout)[
            "perplexity"
        ]
        < 6
    )

    countwise("classify", "train", sample / "proper-nouns/pnp-train.txt", *latin1, "-o", "names")
    scored = countwise("classify", "score", "names", sample / "proper-nouns/pnp-test.txt", *latin1, "--json")
    assert json.loads(scored.stdout)["accuracy"] > 0.7
    (tmp_path / "new").write_text("Belton Foods Inc.\n")
    assert countwise("classify", "predict", "names", "new").stdout == "company\n"


def test_the_notebooks_and_the_list_of_sources_are_shipped(countwise, venv, tmp_path):
    countwise("notebooks", "mine")
    for original in (*bundled.NOTEBOOKS.glob("*.ipynb"), *bundled.NOTEBOOKS.glob("figures/*.py")):
        copy = tmp_path / "mine" / original.relative_to(bundled.NOTEBOOKS)
        assert copy.read_bytes() == original.read_bytes()
    for shipped in (bundled.SOURCES, *bundled.BENCHMARK_RESULTS.glob("*.tsv")):
        (installed,) = venv.glob(f"lib/*/site-packages/countwise/shipped/{shipped.relative_to(bundled.ROOT)}")
        assert installed.read_bytes() == shipped.read_bytes()


def test_the_report_on_the_sample(countwise, tmp_path):
    assert "run `countwise data`" in countwise("report").stderr
    title, *pages = (page.extract_text() for page in pypdf.PdfReader(tmp_path / "build/report.pdf").pages)
    assert "Sample data" in title
    assert "".join(pages).count("Sample data.") == len(list(bundled.NOTEBOOKS.glob("[0-9]*.ipynb")))


def test_jupyter_finds_the_exporter_and_the_server_extensions(countwise, venv, tmp_path):
    countwise("notebooks", ".")
    run(venv / "bin/jupyter", "nbconvert", "--to", "typstpdf", "00_summary.ipynb", cwd=tmp_path)
    assert pypdf.PdfReader(tmp_path / "00_summary.pdf").pages
    listed = run(venv / "bin/jupyter", "server", "extension", "list")
    assert "countwise.report.lab" in listed.stdout + listed.stderr
