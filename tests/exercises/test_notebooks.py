"""The exercises as files: their two editions, their pointers, and the results that they have stored."""

import re

import pytest

from countwise._support import bundled
from countwise.report.notebooks import notebooks_in, read_notebook
from countwise.report.stills import marks

EXERCISES = notebooks_in(bundled.EXERCISES)
each_exercise = pytest.mark.parametrize("path", EXERCISES, ids=lambda path: path.stem)


def prose(path):
    return [cell.source for cell in read_notebook(path).cells if cell.cell_type == "markdown"]


def outputs(path):
    return [output for cell in read_notebook(path).cells for output in cell.get("outputs", [])]


def printed(number):
    return "".join(output.get("text", "") for output in outputs(EXERCISES[number - 1]))


def figure(number, label):
    return float(re.search(rf"{label} ([\d.]+)", printed(number))[1])


def test_each_task_points_to_a_section_that_exists():
    chapters = "\n".join(text for path in notebooks_in(bundled.NOTEBOOKS) for text in prose(path))
    headings = set(re.findall(r"^## (\d+\.\d+) (.*)", chapters, re.MULTILINE))
    texts = [text for path in EXERCISES for text in prose(path)]
    assert all("Read section" in text for text in texts if "## Task" in text)
    pointers = re.findall(r"[Ss]ection (\d+\.\d+)(?:, \*(.*?)\*)?", "\n".join(texts))
    assert set(pointers) - headings == set()
    hints = "".join(file.read_text("utf-8") for file in bundled.EXERCISES.glob("*/*.py"))
    assert set(re.findall(r"[Ss]ection (\d+\.\d+)", hints)) <= {number for number, _ in pointers}


@each_exercise
def test_it_was_run_on_the_real_data_and_is_worth_twelve_marks(path):
    assert outputs(path) and not any("sample" in marks(output) for output in outputs(path))
    cells = [cell.metadata.nbgrader for cell in read_notebook(path).cells if "nbgrader" in cell.metadata]
    assert sum(cell.get("points", 0) for cell in cells) == 12


def test_the_solutions_got_what_the_prose_promises():
    assert "aeiou␣  +  bcdfghjklmnpqrstvwxyz" in printed(1)
    assert round(figure(2, "67 leaves; perplexity"), 1) == 8.5
    assert round(figure(2, r"\d{3} leaves; perplexity"), 1) == 5.9
    assert figure(3, "Diagonal: AER") == 68.6
    assert figure(3, "PMI: AER") > 60
    assert round(figure(3, "Model 1: AER")) == 29
    assert 19 < figure(3, "Model 2: AER") < 20
    assert figure(4, "agree: AER") < figure(4, "plain HMMs: AER") < figure(4, "both directions: AER")
    assert figure(5, "with probability") == 0.73
    assert round(figure(5, "Accuracy, test:")) == 64


def test_the_editions_are_copied_with_their_packages_and_over_nothing(run_countwise, tmp_path):
    assert run_countwise("notebooks", "whole", "--solutions").returncode == 0
    originals = [*EXERCISES, *bundled.EXERCISES.glob("*/*.py")]
    copies = {file.relative_to(tmp_path / "whole"): file for file in tmp_path.glob("whole/**/*.*")}
    assert copies.keys() == {file.relative_to(bundled.EXERCISES) for file in originals}
    assert all(file.read_bytes() == (bundled.EXERCISES / name).read_bytes() for name, file in copies.items())

    assert f"kept your whole/{EXERCISES[0].name}" in run_countwise("notebooks", "whole", "--exercises").stderr
    assert "BEGIN SOLUTION" in (tmp_path / "whole" / EXERCISES[0].name).read_text("utf-8")


def test_the_two_editions_are_not_mixed_with_each_other_or_the_chapters(run_countwise, tmp_path):
    assert run_countwise("notebooks", "both", "--exercises", "--solutions").returncode == 2
    assert not (tmp_path / "both").exists()
    run_countwise("notebooks", "chapters")
    assert not list(tmp_path.glob("chapters/**/exercise*"))
