"""The default aligner beside fast_align and eflomal, when they are on PATH."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import COUNTWISE, FULL, Process, Row, time_call, time_process
from countwise import datasets
from countwise.alignment import (
    SYMMETRISATIONS,
    Corpus,
    Gold,
    JointHMM,
    load_aligner,
    project,
    read_corpus,
    read_gold,
    score,
    symmetrise,
)
from countwise.alignment.formats.link_files import read_link_file
from countwise.display.alignments import matrices
from figures import chapter_13, trials

TASK = "train and align"
SIZES = {"Hansards 10K": 10_000, "Hansards 100K": 100_000} | ({"Hansards 1.13M": None} if FULL else {})

row = partial(Row, "alignment")


def run() -> Iterator[Row]:
    gold = read_gold(datasets.path("hansards/test/test.wa.nonullalign"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_corpus(datasets.hansards(10_000), folder)
        cold = time_process([*COUNTWISE, "align", "corpus"], cwd=folder, env={"NUMBA_CACHE_DIR": scratch})
        yield row("first run, with compiling", "Hansards 10K", "command", "countwise", *cold[:2])
        time_process([*COUNTWISE, "align", "corpus"], cwd=folder)
        for label, size in SIZES.items():
            write_corpus(datasets.hansards(size), folder)
            yield from side_by_side(label, gold, folder, repeats=2 if size else 1, prefix=5)
        for label, pairs, gold in other_languages():
            write_corpus(pairs, folder)
            yield from side_by_side(label, gold, folder, repeats=2, prefix=4)
        yield from with_gold(folder)
        yield from after_training(folder)
        yield from on_raw_text(folder)


def other_languages() -> Iterator[tuple[str, Iterable[Iterable[str]], Gold]]:
    """Each corpus lowercased, with its gold pairs first."""
    if datasets.has("kftt/kftt30k.train.ja"):
        yield "KFTT", datasets.kftt(), read_gold(datasets.path("kftt/jaen.gold"), base=1)
    for language in ("hu", "it", "ru"):
        if datasets.has(test := f"xl-wa/{language}/test.tsv"):
            yield f"XL-WA {language}", datasets.xl_wa(language), read_gold(datasets.path(test))


def write_corpus(pairs: Iterable[Iterable[str]], folder: Path) -> None:
    (folder / "corpus").write_text("".join(" ||| ".join(pair) + "\n" for pair in pairs), encoding="utf-8")


def side_by_side(label: str, gold: Gold, folder: Path, repeats: int, prefix: int) -> Iterator[Row]:
    """Every system's time is the least of as many runs. eflomal cuts words to the prefix that suits it."""
    yield from ours(label, gold, folder, repeats)
    yield from fast_align(label, gold, folder, repeats)
    yield from eflomal(label, gold, folder, repeats, prefix)


def ours(label: str, gold: Gold, folder: Path, repeats: int) -> Iterator[Row]:
    command = [*COUNTWISE, "align", "corpus", "-o", "links", "--threads", 2]
    done = time_process(command, repeats, folder)
    result = score(gold, read_link_file(folder / "links", count=len(gold)).written.possible)
    yield row(TASK, label, "command", "countwise", *done[:2], 100 * result.aer, "AER %")
    if label.startswith("Hansards"):
        untouched = 100 * result[100:].aer
        yield row("the same, last 347 pairs", label, "command", "countwise", *done[:2], untouched, "AER %")


def fast_align(label: str, gold: Gold, folder: Path, repeats: int) -> Iterator[Row]:
    if shutil.which("fast_align"):
        runs = []
        for name, flags in (("forward", []), ("reverse", ["-r"])):
            command = ["fast_align", "-i", "corpus", "-d", "-o", "-v", *flags]
            runs.append(time_process(command, repeats, folder, env={"OMP_NUM_THREADS": "2"}))
            (folder / name).write_text(runs[-1].stdout)
        yield peer_row("fast_align", label, runs, gold, folder)


def eflomal(label: str, gold: Gold, folder: Path, repeats: int, prefix: int) -> Iterator[Row]:
    if shutil.which("eflomal-align"):
        command = ["eflomal-align", "-i", "corpus", "-f", "forward", "-r", "reverse", "--overwrite"]
        prefixes = ["--source-prefix", prefix, "--target-prefix", prefix]
        done = time_process([*command, *prefixes], repeats, folder, env={"OMP_NUM_THREADS": "2"})
        yield peer_row(f"eflomal, {prefix}-letter prefixes", label, [done], gold, folder)


def peer_row(system: str, label: str, runs: list[Process], gold: Gold, folder: Path) -> Row:
    """A peer gets whichever symmetrisation scores best, and is not charged for its time."""
    forward, reverse = (
        read_link_file(folder / name, count=len(gold)).written.possible for name in ("forward", "reverse")
    )
    aer = min(score(gold, symmetrise(forward, reverse, way)).aer for way in SYMMETRISATIONS)
    seconds, peak = sum(run.seconds for run in runs), max(run.peak_mb for run in runs)
    return row(TASK, label, "command", system, seconds, peak, 100 * aer, "AER %")


def with_gold(folder: Path) -> Iterator[Row]:
    """`--gold` with about 100 tuning pairs, which go first. The test pairs follow, and are scored."""
    tasks = {f"Hansards {n // 1000}K": partial(chapter_13.hansards, n) for n in (10_000, 100_000)}
    for language, code in chapter_13.XL_WA.items():
        if datasets.has(f"xl-wa/{code}/test.tsv"):
            tasks[f"XL-WA {code}"] = partial(chapter_13.xl_wa, language)
    for label, task in tasks.items():
        tuning, test = task("dev"), task("test")
        given = tuning.gold[:100]
        write_corpus(tuning.pairs[: len(given)] + test.pairs + tuning.text, folder)
        lines = (
            " ".join(f"{i}{'-' if (i, j) in sure else '?'}{j}" for i, j in possible) + "\n"
            for sure, possible in zip(given.sure, given.possible, strict=True)
        )
        (folder / "gold").write_text("".join(lines))
        done = time_process([*COUNTWISE, "align", "corpus", "-o", "links", "--gold", "gold"], 1, folder)
        links = read_link_file(folder / "links", count=len(given) + len(test.gold)).written.possible
        aer = 100 * score(test.gold, links[len(given) :]).aer
        yield row("with 100 gold pairs", label, "command", "countwise", *done[:2], aer, "AER %")


def after_training(folder: Path) -> Iterator[Row]:
    pairs = datasets.hansards(100_000)
    write_corpus(pairs, folder)
    corpus, model, file = Corpus(pairs), JointHMM(), folder / "model"
    one = [("my blue house is very old .", "ma maison bleue est très vieille .")]
    calls: list[tuple[str, str, Callable[[], object], int]] = [
        ("read", "Hansards 100K", partial(read_corpus, folder / "corpus"), 2),
        ("fit", "Hansards 100K", partial(model.fit, corpus), 1),
        ("align", "Hansards 100K", partial(model.align, corpus), 2),
        ("score pairs", "Hansards 100K", partial(model.scores, corpus), 2),
        ("lexicon", "Hansards 100K", model.lexicon, 2),
        ("save", "Hansards 100K", partial(model.save, file), 2),
        ("load", "Hansards 100K", partial(load_aligner, file), 2),
        ("align", "one new pair", partial(model.align, one), 20),
        ("draw", "one new pair", partial(_draw, model, one, folder / "a.svg"), 3),
    ]
    for task, label, call, repeats in calls:
        yield row(task, label, "Python", "countwise", time_call(call, repeats).seconds)
    command = [*COUNTWISE, "align", "corpus", "--load", file, "-o", "links"]
    yield row(
        "load and align", "Hansards 100K", "command", "countwise", *time_process(command, 2, folder)[:2]
    )
    scoring = [*COUNTWISE, "score", datasets.path("hansards/test/test.wa.nonullalign"), "links"]
    yield row("score links", "Hansards 100K", "command", "countwise", *time_process(scoring, 2, folder)[:2])
    write_corpus(datasets.hansards(101_000)[-1000:], folder)
    further = [*COUNTWISE, "align", "corpus", "--start-from", file, "-o", "links"]
    yield row(
        "start from 100K", "1,000 new pairs", "command", "countwise", *time_process(further, 2, folder)[:2]
    )
    write_corpus(one, folder)
    yield row("load and align", "one new pair", "command", "countwise", *time_process(command, 2, folder)[:2])


def on_raw_text(folder: Path) -> Iterator[Row]:
    pairs = datasets.hansards(100_000, lowercase=False)
    raw = [(trials.untokenised(source), trials.untokenised(target)) for source, target in pairs]
    write_corpus(raw, folder)
    for options in ([], ["--spans"], ["--scores", "scores"], ["--clean", "clean"], ["--terms", "terms"]):
        command = [*COUNTWISE, "align", "corpus", "-o", "links", "--save", "model", *options]
        task = " ".join(["raw text", *options[:1]])
        yield row(task, "Hansards 100K", "command", "countwise", *time_process(command, 1, folder)[:2])
    model, names = load_aligner(folder / "model"), [trials.capitalised_spans(e) for e, _ in raw[:10_000]]
    calls: dict[str, Callable[[], object]] = {
        "spans": partial(model.spans, raw[:10_000]),
        "project names": partial(project, model, raw[:10_000], names),
    }
    for task, call in calls.items():
        yield row(task, "Hansards 10K", "Python", "countwise", time_call(call, 2).seconds)


def _draw(model: JointHMM, pairs: list[tuple[str, str]], file: Path) -> None:
    matrices(Corpus(pairs)[0], {"": model.align(pairs)[0]}).savefig(file)
