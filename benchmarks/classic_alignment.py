"""PMI, competitive linking and IBM Models 1 to 3, beside GIZA++ when it is on PATH."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import COUNTWISE, FULL, Row, time_call, time_process
from countwise import datasets
from countwise.alignment import Corpus, Links, load_aligner, read_gold, read_links, score
from countwise.catalogue import model_class

MODELS = ("pmi", "competitive", "ibm1", "ibm2", "ibm3")
GIZA_TOOLS = ("plain2snt.out", "snt2cooc.out", "GIZA++")
GIZA_PASSES = {"ibm1": (5, 0, 0), "ibm2": (5, 5, 0), "ibm3": (5, 5, 3)}
GIZA_LINKS = {"ibm1": "A1.5", "ibm2": "A2.5", "ibm3": "A3.final"}

row = partial(Row, "classic_alignment")


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in MODELS:  # so that numba's cache is warm
            model_class(name)().fit([("a b", "x y")]).align([("a", "x")])
        pairs = datasets.hansards(10_000)
        yield from commands(pairs, "Hansards 10K", folder)
        yield from calls(pairs, datasets.hansards(20_000)[len(pairs) :] or pairs, folder)
        if FULL:
            yield from commands(datasets.hansards(100_000), "Hansards 100K", folder)


def commands(pairs: list[tuple[str, str]], label: str, folder: Path) -> Iterator[Row]:
    """Whole processes, from text to links. GIZA++ runs one direction on one thread; so does its rival row."""
    gold = read_gold(datasets.path("hansards/test/test.wa.nonullalign"))
    for side, file in enumerate("ef"):
        (folder / file).write_text("".join(f"{pair[side]}\n" for pair in pairs), encoding="utf-8")
    for name in MODELS:
        settings: dict[str, list[str]] = {f"{name}, default settings": []}
        if name in GIZA_PASSES:
            settings[f"{name}, one direction, one thread"] = ["--direction", "forward", "--threads", "1"]
        for task, options in settings.items():
            done = time_process(
                [*COUNTWISE, "align", "e", "f", "--model", name, "-o", "links", *options], cwd=folder
            )
            aer = 100 * score(gold, read_links(folder / "links")).aer
            yield row(task, label, "command", "countwise", done.seconds, done.peak_mb, aer, "AER %")
        if name in GIZA_PASSES and all(map(shutil.which, GIZA_TOOLS)):
            seconds, peak, links = giza(name, folder, len(gold))
            aer = 100 * score(gold, links).aer
            yield row(task, label, "command", "GIZA++", seconds, peak, aer, "AER %")


def giza(name: str, folder: Path, wanted: int) -> tuple[float, float, Links]:
    """Its two preparing steps are timed too, as it cannot start from text."""
    steps = [
        time_process(["plain2snt.out", "e", "f"], cwd=folder),
        time_process(["snt2cooc.out", "e.vcb", "f.vcb", "e_f.snt"], cwd=folder),
    ]
    (folder / "cooc").write_text(steps[-1].stdout)
    m1, m2, m3 = GIZA_PASSES[name]
    dump = {"ibm1": "-t1 5", "ibm2": "-t2 5", "ibm3": "-onlyaldumps 1"}[name]
    files = "-S e.vcb -T f.vcb -C e_f.snt -CoocurrenceFile cooc -o giza"
    command = f"GIZA++ {files} -m1 {m1} -m2 {m2} -mh 0 -m3 {m3} -m4 0 {dump}"
    steps.append(time_process(command.split(), cwd=folder, env={"USER": "countwise"}))  # it needs a USER
    lines = (folder / f"giza.{GIZA_LINKS[name]}").read_text(encoding="utf-8").split("\n")[2::3]
    links = Links.from_lists(
        [
            (i, int(j) - 1)
            for i, made in enumerate(re.findall(r"\(\{([\d ]*)\}\)", line)[1:])
            for j in made.split()
        ]
        for line in lines[:wanted]
    )
    return sum(step.seconds for step in steps), max(step.peak_mb for step in steps), links


def calls(pairs: list[tuple[str, str]], new_pairs: list[tuple[str, str]], folder: Path) -> Iterator[Row]:
    corpus, new, file = Corpus(pairs), Corpus(new_pairs), folder / "model"
    for name in MODELS:
        model = model_class(name)()
        tasks: list[tuple[str, str, Callable[[], object], int]] = [
            ("fit", "Hansards 10K", partial(model.fit, corpus), 1),
            ("align", "10K new pairs", partial(model.align, new), 1),
            ("align", "one new pair", partial(model.align, new_pairs[-1:]), 20),
            ("score pairs", "10K new pairs", partial(model.scores, new), 1),
            ("lexicon", "Hansards 10K", model.lexicon, 2),
            ("save", "Hansards 10K", partial(model.save, file), 2),
            ("load", "Hansards 10K", partial(load_aligner, file), 2),
        ]
        for task, label, call, repeats in tasks:
            yield row(f"{name}, {task}", label, "Python", "countwise", time_call(call, repeats).seconds)
