"""Kneser-Ney beside KenLM, forests beside Kneser-Ney, and one large tree beside scikit-learn's.

`python -m benchmarks.lm` measures and records only the rows on ARPA files.
"""

import json
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier

from benchmarks.__main__ import record
from benchmarks.harness import COUNTWISE, FULL, Process, Row, time_call, time_process
from benchmarks.tables import update_docs
from countwise import datasets, lm
from countwise.catalogue import model_class
from countwise.display.style import svg
from countwise.io.text import read_text
from countwise.lm.trees.events import Events
from countwise.lm.trees.single_trees import SingleTree
from countwise.lm.trees.tree import Tree
from countwise.lm.trees.tree_model import TreeModel
from figures.trees import draw_tree

row = partial(Row, "lm")
JAPANESE = "kftt/kftt30k.train.ja"
KENLM = all(map(shutil.which, ["lmplz", "build_binary", "query"]))
RUNS = 2 if FULL else 1


def run() -> Iterator[Row]:
    for name in lm.MODELS:
        model_class(name)().fit("compile first").perplexity("and score")
    novels = datasets.novels()
    novel = min(novels.values(), key=lambda text: abs(len(text) - 1_000_000))
    everything = "".join(novels.values())
    yield from beside_kenlm("novels' characters, 11-grams", everything, 10, words=False)
    source, english = hansards()
    yield from beside_kenlm(source, english, 4, words=True)
    yield from arpa_files(source, english)
    sentences = {"novels": list(map(" ".join, datasets.novels_as_sentences()))}
    for source, lines in (sentences | {"Hansards": english.splitlines()} if FULL else sentences).items():
        for name in ("forest", "kneser-ney"):
            yield from commands(name, f"{source}, 1M words", *first_million(lines), "--words")
    for name in lm.MODELS:
        yield from in_python(name, "Texts A and B", *datasets.letters())
    for name in ("forest", "kneser-ney"):
        yield from in_python(name, "a novel, 1 MB", *divided(novel))
    for history in (3, 4) if FULL else (3,):
        yield from beside_scikit_learn(history, *divided(everything))
    yield from commands("forest", "Texts A and B", *datasets.letters())
    yield from commands("forest", "a novel, 1 MB", *divided(novel))
    yield from commands("chou", "novels, 10 MB", *divided(everything))
    if datasets.has(JAPANESE):
        japanese = read_text(datasets.path(JAPANESE)).replace(" ", "")
        for name in ("forest", "kneser-ney"):
            yield from commands(name, "KFTT, Japanese", *divided(japanese))
    if FULL:
        yield from commands("forest", "novels, 10 MB", *divided(everything))


def hansards() -> tuple[str, str]:
    """The name and text of the English side."""
    english = "".join(f"{line}\n" for line, _ in datasets.hansards())
    millions = sum(line.count(" ") + 1 for line in english.splitlines()) / 1e6  # fewer without FULL=1 data
    return f"Hansards, {millions:.0f}M words, 5-grams", english


def divided(text: str) -> tuple[str, str]:
    """The last tenth is for testing."""
    return text[: len(text) * 9 // 10], text[len(text) * 9 // 10 :]


def first_million(lines: list[str]) -> tuple[str, str]:
    """The next 3,000 sentences are for testing."""
    cut = int(np.searchsorted(np.cumsum([len(line.split()) for line in lines]), 1_000_000))
    return "\n".join(lines[:cut]), "\n".join(lines[cut : cut + 3000])


def beside_kenlm(source: str, text: str, history: int, words: bool) -> Iterator[Row]:
    """`lmplz` is not charged for `build_binary`, and `query` prints only its summary. To KenLM a character
    is a word and each line a sentence, so it has fewer n-grams to keep, and a perplexity of its own."""
    spaced = text if words else "".join(" ".join(line.replace(" ", "▁")) + "\n" for line in text.split("\n"))
    with tempfile.TemporaryDirectory() as folder:

        def measured(task: str, system: str, command: Sequence[object], model: str = "") -> Row:
            done = time_process(command, RUNS, folder)
            if model:
                size = Path(folder, model).stat().st_size / 1e6
                return row(task, source, "command", system, done.seconds, done.peak_mb, size, "MB on disk")
            return row(task, source, "command", system, done.seconds, done.peak_mb)

        Path(folder, "text").write_text(text, "utf-8")
        Path(folder, "spaced").write_text(spaced, "utf-8")
        Path(folder, "small").write_text(text[:300_000], "utf-8")
        ours = [*COUNTWISE, "lm"]
        system = "countwise kneser-ney"
        train = [
            *ours,
            "train",
            "--model",
            "kneser-ney",
            "--history",
            history,
            *["--words"] * words,
            "-o",
            "model",
        ]
        for warm_up in ([*train, "small"], [*ours, "score", "model", "text"]):
            time_process(warm_up, cwd=folder)
        yield measured("lm train", system, [*train, "text"], "model")
        yield measured("lm score", system, [*ours, "score", "model", "text"], "model")
        yield measured("lm score --lines", system, [*ours, "score", "model", "text", "--lines"])
        if words:
            yield measured("lm export", system, [*ours, "export", "model", "-o", "arpa"], "arpa")
        if KENLM:
            options = ["-o", history + 1, "-S", "4G", "-T", ".", "--discount_fallback"]
            yield measured(
                "lm train", "KenLM lmplz", ["lmplz", *options, "--text", "spaced", "--arpa", "arpa"], "arpa"
            )
            for kind in ("trie", "probing"):
                time_process(["build_binary", kind, "arpa", kind], cwd=folder)
                query = ["sh", "-c", f"exec query -v summary {kind} < spaced"]
                yield measured("lm score", f"KenLM query, {kind}", query, kind)


def arpa_files(source: str, text: str) -> Iterator[Row]:
    """Both train from text to a pruned ARPA file. Both load one unpruned file, `lmplz`'s if it is there, and
    score with it. The last 3,000 sentences are for testing."""
    lines = text.splitlines(keepends=True)
    ours = [*COUNTWISE, "lm"]
    lmplz = ["lmplz", "-o", 5, "-S", "4G", "-T", ".", "--discount_fallback", "--text", "train", "--arpa"]
    with tempfile.TemporaryDirectory() as folder:

        def perplexity(done: Process) -> float:
            """The first figure that either tool prints."""
            return float(re.findall(r"\d+\.\d+", done.stdout)[0])

        def scored(model: str, runs: int = 1) -> Process:
            return time_process([*ours, "score", model, "test"], runs, folder)

        def measured(task: str, system: str, done: Process, quality: float) -> Row:
            return row(task, source, "command", system, done.seconds, done.peak_mb, quality, "perplexity")

        Path(folder, "train").write_text("".join(lines[:-3000]), "utf-8")
        Path(folder, "test").write_text("".join(lines[-3000:]), "utf-8")
        prune = [*ours, "train", "train", "--words", "--prune", "0,0,1", "-o", "pruned.arpa"]
        time_process(prune, cwd=folder)  # so that numba has compiled all that this text needs
        task = "lm train --prune 0,0,1, to ARPA"
        done = time_process(prune, RUNS, folder)
        yield measured(task, "countwise kneser-ney", done, perplexity(scored("pruned.arpa")))
        if KENLM:
            done = time_process([*lmplz, "pruned.arpa", "--prune", 0, 0, 1], RUNS, folder)
            yield measured(task, "KenLM lmplz", done, perplexity(scored("pruned.arpa")))

        task = "lm score, from ARPA"
        whole = [*lmplz, "whole.arpa"] if KENLM else [*ours, "train", "train", "--words", "-o", "whole.arpa"]
        time_process(whole, cwd=folder)
        done = scored("whole.arpa", RUNS)
        yield measured(task, "countwise", done, perplexity(done))
        if KENLM:
            done = time_process(["sh", "-c", "exec query -v summary whole.arpa < test"], RUNS, folder)
            yield measured(task, "KenLM query", done, perplexity(done))


def in_python(name: str, source: str, train: str, test: str) -> Iterator[Row]:
    model = model_class(name)()
    system = f"countwise {name}"
    yield row("fit", source, "Python", system, time_call(lambda: model.fit(train)).seconds)
    seconds, perplexity = time_call(lambda: model.perplexity(test))
    yield row("score", source, "Python", system, seconds, None, perplexity, "perplexity")
    lines = [test[start : start + 20].replace("\n", " ") for start in range(0, len(test), 20)]
    with tempfile.TemporaryDirectory() as folder:
        calls: dict[str, Callable[[], object]] = {
            "score, as lines of 20 characters": lambda: list(model.score_lines(lines)),
            "next-symbol probabilities": lambda: model.next_probabilities(test[:50]),
            "sample 200 symbols": lambda: model.sample(200),
            "save": lambda: model.save(Path(folder, "model")),
            "load": lambda: lm.load(Path(folder, "model")),
        }
        if isinstance(model, TreeModel):
            calls["explain"] = lambda: model.explain(test[:50])
        if isinstance(model, SingleTree):
            calls["draw the tree"] = lambda: svg(draw_tree(model))
        for task, call in calls.items():
            yield row(task, source, "Python", system, time_call(call).seconds)


def commands(name: str, source: str, train: str, test: str, *options: str) -> Iterator[Row]:
    system = f"countwise {name}"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "train").write_text(train, "utf-8")
        Path(folder, "test").write_text(test, "utf-8")
        command = [*COUNTWISE, "lm", "train", "train", "-o", "model", "--model", name, *options]
        done = time_process(command, cwd=folder)
        size = Path(folder, "model").stat().st_size / 1e6
        yield row("lm train", source, "command", system, done.seconds, done.peak_mb, size, "MB on disk")
        done = time_process([*COUNTWISE, "lm", "score", "model", "test", "--json"], cwd=folder)
    perplexity = json.loads(done.stdout)["perplexity"]
    yield row("lm score", source, "command", system, done.seconds, done.peak_mb, perplexity, "perplexity")


def beside_scikit_learn(history: int, train: str, test: str) -> Iterator[Row]:
    """Our time runs from the text to the pruned, smoothed model. Theirs is `fit` alone, on one weighted
    row for each distinct event, which is far quicker than a row for each symbol. Both trees grow on the
    same 80% of the text, have as many leaves, and get the same smoothing."""
    task = f"grow one tree, history {history}"
    source = "novels, 10 MB"
    seconds, model = time_call(lambda: lm.ChouTree(history).fit(train))
    yield row(task, source, "Python", "countwise chou", seconds, None, model.perplexity(test), "perplexity")
    development, held_out = model.events(train)
    features = one_hot(development)
    targets = development.symbols
    peer = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=max(model.leaves, 2), random_state=0)
    seconds = time_call(lambda: peer.fit(features, targets, development.counts)).seconds
    model.adopt(as_our_tree(peer.tree_, development.size), development, held_out)
    yield row(task, source, "Python", "scikit-learn", seconds, None, model.perplexity(test), "perplexity")


def one_hot(events: Events) -> sparse.csc_array:
    back = np.arange(events.history, dtype=np.int32)
    columns = (events.text[events.at[:, None] - 1 - back] + back * events.size).ravel()
    rows = np.arange(len(events.at), dtype=np.int32).repeat(events.history)
    return sparse.csc_array((np.ones(len(rows), np.float32), (rows, columns)))


def as_our_tree(theirs: Any, size: int) -> Tree:
    """Each of their questions sets one symbol against all the others."""
    order = [0]
    left = theirs.children_left
    right = theirs.children_right
    for node in order:
        if left[node] >= 0:
            order += [left[node], right[node]]
    asks = left[order] >= 0
    positions, symbols = np.divmod(theirs.feature[order], size)
    subsets = np.argsort(np.arange(size) == symbols[asks, None], axis=1, kind="stable")
    sizes = np.outer(asks, [size - 1, 1]).ravel()
    positions = np.where(asks, positions, -1).astype(np.int16)
    return Tree(positions, sizes, subsets.astype(np.uint16).ravel())


if __name__ == "__main__":
    record("lm", pd.DataFrame(arpa_files(*hansards()), columns=Row._fields), fresh=False)
    update_docs()
