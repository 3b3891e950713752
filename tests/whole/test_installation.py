"""A plain install, in a fresh venv outside the checkout, runs every command. So does the conda route."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pypdf
import pytest
from numba.core.caching import UserWideCacheLocator

from countwise._support import bundled
from countwise._support.compiled import LIBRARY

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("installation")]

OURS = ("COUNTWISE", "NUMBA", "PYTHON", "PYTEST", "MAKE", "CONDA=")
CLEAN = {name: value for name, value in os.environ.items() if not f"{name}=".startswith(OURS)}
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


@pytest.fixture(scope="module")
def venv(repository, tmp_path_factory):
    """The installation, from git, made read-only."""
    venv = tmp_path_factory.mktemp("installation") / "venv"
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", f"git+{repository.as_uri()}")
    run("chmod", "-R", "a-w", venv)
    assert subprocess.run([*OBEY_FILE_MODES, "touch", venv / "probe"], capture_output=True).returncode != 0
    yield venv
    run("chmod", "-R", "u+w", venv)
    shutil.rmtree(venv)


@pytest.fixture(scope="module")
def package(venv):
    (folder,) = venv.glob("lib/*/site-packages/countwise")
    return folder


@pytest.fixture(scope="module")
def user_cache(venv, package):
    """It starts with what the checkout has compiled, but for clustering, which must compile and land here."""
    cache = venv.parent / "cache"
    for file in LIBRARY.rglob("__pycache__/*.nb?"):
        folder = file.parent.parent.relative_to(LIBRARY)
        if folder.name != "clustering":
            place = (
                cache / "numba" / UserWideCacheLocator.get_suitable_cache_subpath(package / folder / "any.py")
            )
            place.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, place)
    return cache


@pytest.fixture
def countwise(venv, user_cache, tmp_path):
    environment = CLEAN | {"XDG_CACHE_HOME": str(user_cache)}
    return lambda *words: run(*OBEY_FILE_MODES, venv / "bin/countwise", *words, cwd=tmp_path, env=environment)


def test_a_wheel_holds_what_git_installs(repository, package, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        packed = {name: wheel.read(name) for name in wheel.namelist() if name.startswith("countwise/")}
    files = (file for file in package.rglob("*") if file.is_file() and file.suffix != ".pyc")
    assert packed == {file.relative_to(package.parent).as_posix(): file.read_bytes() for file in files}


def test_make_sets_up_a_conda_environment_that_runs_the_tests(repository, tmp_path):
    assert any(map(shutil.which, ["micromamba", "mamba", "conda"])), "this test needs a conda on PATH"
    clone = tmp_path / "clone"
    run("git", "clone", repository, clone)
    run("make", "setup", "PYTHON=false", cwd=clone, env=CLEAN | {"PIP_NO_COMPILE": "0"})
    assert list(clone.glob(".venv/conda-meta/python-3.15.*.json"))
    run(clone / ".venv/bin/python", "-m", "pip", "check")
    run(clone / ".venv/bin/pytest", "tests/kernels/test_softmax.py", cwd=clone)
    run(
        clone / ".venv/bin/python",
        "-m",
        "countwise.report",
        "notebooks/appendix.ipynb",
        "--pdf",
        "a.pdf",
        cwd=clone,
    )
    assert pypdf.PdfReader(clone / "a.pdf").pages
    shutil.rmtree(clone)


def test_the_model_commands(countwise, user_cache, tmp_path):
    sample = shutil.copytree(bundled.SAMPLE, tmp_path / "sample")
    latin1 = ["--encoding", "latin-1"]
    test = sample / "hansards/test/test"
    countwise("align", f"{test}.e", f"{test}.f", *latin1, "-o", "links", "--save", "aligner")
    again = countwise("align", f"{test}.e", f"{test}.f", *latin1, "--load", "aligner")
    assert again.stdout == (tmp_path / "links").read_text()
    assert json.loads(countwise("score", f"{test}.wa.nonullalign", "links", "--json").stdout)["aer"] < 0.3

    paths = countwise("cluster", sample / "letters/textA.txt", "--classes", "8").stdout.splitlines()
    assert len({line.split("\t")[0] for line in paths}) == 8
    assert list(user_cache.glob("numba/clustering_*/*.nbi"))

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
    countwise("notebooks", "homework", "--solutions")
    for original in (*bundled.EXERCISES.glob("*.ipynb"), *bundled.EXERCISES.glob("*/*.py")):
        copy = tmp_path / "homework" / original.relative_to(bundled.EXERCISES)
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
