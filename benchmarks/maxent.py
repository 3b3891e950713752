"""The MaxEnt classifier beside scikit-learn, and each of its own paths."""

import json
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from benchmarks.harness import COUNTWISE, FULL, Row, time_call, time_process
from benchmarks.passages import passages
from countwise import datasets
from countwise.kernels.softmax import objective
from countwise.maxent import MaxEnt, NGrams, load_classifier
from countwise.maxent.solvers import merge_identical_columns, solve

SIGMA = 0.5  # about what held-out names choose for these n-grams
REPEATS = 5  # timed runs, for the peer as for us
ALL_SOLVERS = "sag", "newton-cg", "lbfgs", "saga"  # newton-cholesky cannot hold this many features

Data = tuple[list[str], list[str]]
row = partial(Row, "maxent")


def run() -> Iterator[Row]:
    names = datasets.proper_nouns("train")
    test = datasets.proper_nouns("test")
    sets = {
        "proper nouns": (names, test),
        "a tenth of the proper nouns": ((names[0][::10], names[1][::10]), test),
        "sentences": passages(None, 1000, 200),
        "passages of 150 words": passages(150, 500, 100),
        "documents of 700 words": passages(700, 180, 50),
        "phrases, 50 classes": phrases(10_000, 50),
    }
    for train, _ in sets.values():
        MaxEnt().fit(train[0][::50], train[1][::50]).predict(["compiled"])
    for name, (train, held_out) in sets.items():
        yield from beside_linear_svc(name, train, held_out)
    for name, (train, held_out) in {
        "a tenth of the passages": passages(150, 100, 100),
        "all the passages": passages(150, 1000, 100),
        "phrases, 1,000 classes": phrases(10_000, 1000),
    }.items():
        yield from by_command(name, train, held_out)
    warnings.simplefilter("ignore", ConvergenceWarning)  # the peer is cut short on purpose
    yield from beside_logistic_regression("proper nouns", names, ALL_SOLVERS if FULL else ALL_SOLVERS[:2])
    for name in ("proper nouns", "sentences"):
        yield from after_training(name, *sets[name])
        yield from by_command(name, *sets[name])


def phrases(rows: int, classes: int) -> tuple[Data, Data]:
    """Training and test sets of three-word phrases, labelled by their stretch of the novels."""
    words = datasets.novels_as_words().split()
    starts = 3 * np.random.default_rng(0).permutation(len(words) // 3)[: rows + rows // 8]
    texts = [" ".join(words[start : start + 3]) for start in starts]
    labels = [f"part {start * classes // len(words)}" for start in starts]
    cut = len(starts) * 8 // 9
    return (texts[:cut], labels[:cut]), (texts[cut:], labels[cut:])


def beside_linear_svc(name: str, train: Data, test: Data) -> Iterator[Row]:
    """Each with no tuning, from strings to predictions."""
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    peer = make_pipeline(make_union(words, characters), LinearSVC())
    for system, model in (("countwise", MaxEnt()), ("TF-IDF and LinearSVC", peer)):
        seconds, accuracy = time_call(partial(_accuracy, model, train, test), REPEATS)
        yield row(
            "strings to predictions", name, "Python", system, seconds, None, 100 * accuracy, "accuracy %"
        )


def _accuracy(model: Any, train: Data, test: Data) -> float:
    return model.fit(*train).score(*test)


def beside_logistic_regression(name: str, train: Data, solvers: Sequence[str]) -> Iterator[Row]:
    """The same n-grams and the same prior, solved to the same accuracy."""
    counts = NGrams("characters", 1, 5).count(train[0], grow=True)
    classes, y = np.unique(train[1], return_inverse=True)
    observed = np.eye(len(classes))[y]
    optimum = solve(merge_identical_columns(counts), observed, SIGMA, tolerance=1e-6).objective

    def excess(model: Any) -> float:
        return objective(np.ascontiguousarray(model.coef_.T), counts, observed, SIGMA)[0] / optimum - 1

    task = partial(row, "solve to 1e-4", name, "Python", measure="relative excess")
    seconds, model = time_call(lambda: MaxEnt(SIGMA, intercept=False).fit(counts, y), REPEATS)
    yield task("countwise", seconds, quality=excess(model))
    for solver in solvers:
        peer = cut_short(solver, counts, y, excess)
        seconds = time_call(partial(peer.fit, counts, y), REPEATS).seconds
        yield task(f"scikit-learn {solver}", seconds, quality=excess(peer))


def cut_short(solver: str, counts: csr_array, y: np.ndarray, excess: Any) -> Any:
    """The solver, stopped after about the fewest iterations that bring it within 1e-4."""
    peer = LogisticRegression(alpha=SIGMA**-2, fit_intercept=False, solver=solver, tol=0, random_state=0)
    iterations = 6 if solver == "newton-cg" else 20
    while True:
        peer.set_params(max_iter=iterations).fit(counts, y)
        if (left := excess(peer)) <= 1e-4:
            return peer
        # The excess falls about geometrically from the order of 1, which says how far is still to go.
        growth = np.log(1e-4) / np.log(min(left, 0.1))
        iterations = int(iterations * min(growth, 1.2 if solver == "newton-cg" else 2)) + 1


def after_training(name: str, train: Data, test: Data) -> Iterator[Row]:
    model = MaxEnt().fit(*train)
    with tempfile.TemporaryDirectory() as folder:
        calls = {
            "predict": lambda: model.predict(test[0]),
            "predict one": lambda: model.predict(test[0][:1]),
            "explain": lambda: model.explain(test[0][0]),
            "save": lambda: model.save(Path(folder, "model")),
            "load": lambda: load_classifier(Path(folder, "model")),
        }
        for task, call in calls.items():
            yield row(task, name, "Python", "countwise", time_call(call, repeats=2).seconds)


def by_command(name: str, train: Data, test: Data) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for file, data in (("train", train), ("test", test)):
            rows = (json.dumps({"text": text, "label": label}) for text, label in zip(*data, strict=True))
            Path(folder, file).write_text("\n".join(rows), "utf-8")
        done = time_process([*COUNTWISE, "classify", "train", "train", "-o", "model"], cwd=folder)
        yield row("train", name, "command", "countwise", *done[:2])
        done = time_process([*COUNTWISE, "classify", "score", "model", "test", "--json"], cwd=folder)
        accuracy = 100 * json.loads(done.stdout)["accuracy"]
        yield row("score", name, "command", "countwise", *done[:2], accuracy, "accuracy %")
