"""The exercises from end to end, on the sample: both editions, their PDFs, and marking by nbgrader."""

import io
import os
import subprocess
import sys
import sysconfig

import nbformat
import pypdf
import pytest
lazy from nbgrader.api import Gradebook

from countwise.report.exporter import TypstPDFExporter
from countwise.report.notebooks import notebooks_in, read_notebook

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("sample_data")]


@pytest.mark.parametrize("edition", ["exercises", "solutions"])
def test_an_edition_runs_to_its_end_and_exports(edition, run_countwise, tmp_path, capfd):
    run_countwise("notebooks", "copy", f"--{edition}")
    notebooks = {path: read_notebook(path) for path in notebooks_in(tmp_path / "copy")}
    for notebook in notebooks.values():
        names = {}
        for cell in notebook.cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
    printed, complaints = capfd.readouterr()
    solved = edition == "solutions"
    assert printed.count("is right in all") == 29 * solved
    assert complaints.count("is not written yet") == 29 * (not solved)
    assert ("Run this cell again" not in printed) == solved

    pdf, problems = TypstPDFExporter().from_notebooks(notebooks)
    text = "".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages)
    assert problems == [] and "def viterbi" in text
    assert ("BEGIN SOLUTION" in text) == ("Size matters more" in text) == solved


def test_nbgrader_marks_a_right_a_half_right_and_a_blank_hand_in(run_countwise, tmp_path, monkeypatch):
    def nbgrader(*words):
        done = subprocess.run([sys.executable, "-m", "nbgrader", *words], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # nbgrader runs alembic
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    (tmp_path / "nbgrader_config.py").write_text('c.CourseDirectory.course_id = "nlp"')
    run_countwise("notebooks", "source/homework", "--solutions")
    run_countwise("notebooks", "ours", "--exercises")
    nbgrader("generate_assignment", "homework")
    for ours in notebooks_in(tmp_path / "ours"):
        theirs = read_notebook(tmp_path / "release/homework" / ours.name)
        assert [cell.source for cell in theirs.cells] == [cell.source for cell in read_notebook(ours).cells]

    name = "exercise_1_clustering.ipynb"
    solved = read_notebook(tmp_path / "source/homework" / name).cells
    right = {cell.id: cell.source for cell in solved if cell.metadata.get("nbgrader", {}).get("solution")}
    # Nats lose the first task's 2 marks, and none in the tasks that use it. A blank loses the last one's 2.
    half = {id: code.replace("log2", "log") for id, code in right.items() if "def codewords" not in code}
    for student, answers in {"right": right, "half": half, "blank": {}}.items():
        hand_in = read_notebook(tmp_path / "ours" / name)
        for cell in hand_in.cells:
            cell.source = answers.get(cell.id, cell.source)
        (folder := tmp_path / "submitted" / student / "homework").mkdir(parents=True)
        nbformat.write(hand_in, folder / name)
    nbgrader("autograde", "homework", "--Execute.timeout=300")

    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db", "nlp") as book:
        marked = [
            book.find_submission_notebook(name[:-6], "homework", who) for who in ("right", "half", "blank")
        ]
        assert [hand_in.score for hand_in in marked] == [10, 6, 0]
        assert [hand_in.needs_manual_grade for hand_in in marked] == [True, True, False]
