"""Each task's check passes what is right, and says what is wrong with the rest."""

import re
import runpy
from functools import cache
from pathlib import Path
from types import FunctionType

import pytest

from checks import passed
from countwise._support import bundled
from countwise.report.notebooks import notebooks_in, read_notebook, without_answers

HERE = Path(__file__).parent
MISTAKES = runpy.run_path(HERE / "mistakes.py")["MISTAKES"]
OTHER_METHODS = runpy.run_path(HERE / "other_methods.py")


@cache
def sources(path, for_students=False):
    """The cells that nbgrader knows, by their names."""
    notebook = without_answers(read_notebook(path)) if for_students else read_notebook(path)
    return {
        cell.metadata.nbgrader.grade_id: cell.source for cell in notebook.cells if "nbgrader" in cell.metadata
    }


TASKS = {
    name.removeprefix("check_"): path
    for path in notebooks_in(bundled.EXERCISES)
    for name in sources(path)
    if name.startswith("check_")
}
each_task = pytest.mark.parametrize("task", TASKS)


def blank_notebook(path):
    """The names that a student has after running the first cell, and every task's cell as it came."""
    names = {}
    cells = sources(path, for_students=True)
    exec(cells["given_1"].partition("\nbegin(")[0], names)
    for task in TASKS.keys() & cells.keys():
        exec(cells[task], names)
    return names


@pytest.fixture
def verdict(capsys):
    """What a task's check complains of, when every other task is blank. A function may stand for the code."""

    def run(task, answer, hidden_tests=False):
        names = blank_notebook(TASKS[task])
        if isinstance(answer, FunctionType):
            names[task] = answer
        else:
            exec(answer, names)
        before = dict(names)
        exec(sources(TASKS[task], for_students=not hidden_tests)[f"check_{task}"], names)
        assert all(names[name] is before[name] for name in before), "what was lent must be taken back"
        complaint = " ".join(capsys.readouterr().err.split())
        assert passed(names[task]) == (not complaint)
        return complaint

    return run


@each_task
def test_the_solution_passes_while_every_other_task_is_blank(task, verdict):
    assert verdict(task, sources(TASKS[task])[task], hidden_tests=True) == ""


@each_task
@pytest.mark.filterwarnings("error::RuntimeWarning")  # one that got out would cost the marks in nbgrader
def test_another_right_method_passes(task, verdict):
    assert verdict(task, OTHER_METHODS[task], hidden_tests=True) == ""


@each_task
def test_a_blank_fails_kindly(task, verdict):
    assert verdict(task, "").startswith(f"{task} is not written yet. Put your code in place of")


@each_task
def test_each_mistake_gets_its_hint(task, verdict):
    solution = sources(TASKS[task])[task]
    assert len({hint for _, _, hint in MISTAKES[task]}) >= 3
    for right, wrong, hint in MISTAKES[task]:
        assert right in solution
        assert hint in verdict(task, solution.replace(right, wrong)), wrong


@each_task
@pytest.mark.parametrize(
    "answer", ["42", "'text'", "[]", "{}", "[[1], [2, 3]]", "{'a': {'b': None}}", "1 / 0"]
)
def test_nonsense_gets_a_message_and_no_traceback(task, answer, verdict):
    assert verdict(task, f"def {task}(*_): return {answer}").startswith(f"{task} is not right yet.")


def test_the_hidden_tests_catch_an_answer_that_was_fitted_to_the_check(verdict):
    fitted = "def perplexity(p): return 4 if len(p) == 3 else 27"
    assert verdict("perplexity", fitted) == ""
    with pytest.raises(AssertionError):
        verdict("perplexity", fitted, hidden_tests=True)


def test_no_file_that_a_student_gets_has_a_line_of_a_solution(run_countwise, tmp_path):
    run_countwise("notebooks", "mine", "--exercises")
    texts = [file.read_text("utf-8") for file in tmp_path.glob("mine/*/*.py")]
    for path in notebooks_in(tmp_path / "mine"):
        cells = read_notebook(path).cells
        assert not any(cell.get("outputs") for cell in cells)
        texts += [cell.source for cell in cells]
    given = "\n".join(texts)
    assert "BEGIN" not in given
    for path in set(TASKS.values()):
        secrets = re.findall(r"### BEGIN(.*?)### END", "\n".join(sources(path).values()), re.DOTALL)
        lines = [
            line.strip() for secret in [*secrets, sources(path)["question"]] for line in secret.splitlines()
        ]
        assert [line for line in lines if len(line) > 30 and line in given] == []
