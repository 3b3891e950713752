"""The default aligner on a Dask cluster and, with FULL=1, on ten times Hansards."""

import os
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import numpy as np
lazy import psutil
lazy from distributed import Client, LocalCluster

from benchmarks.harness import COUNTWISE, FULL, Row, time_call, time_process
from countwise import datasets
from countwise.alignment import Corpus, JointHMM
from countwise.io.outputs import write_text

COPIES = 10
NOISE = 0.03  # the share of tokens that a later copy replaces, so that new word pairs keep appearing

row = partial(Row, "alignment_at_scale")


def run() -> Iterator[Row]:
    corpus = Corpus(datasets.hansards(None if FULL else 100_000))
    if FULL:
        with tempfile.TemporaryDirectory() as scratch:
            for copies, label in ((1, "Hansards 1.13M"), (COPIES, "11.3M generated pairs")):
                write_text(Path(scratch) / "corpus", grown(corpus, copies))
                done = time_process(
                    [*COUNTWISE, "align", "corpus", "-o", "links", "--save", "model"], cwd=scratch
                )
                size = (Path(scratch) / "model").stat().st_size / 1e6
                yield row(
                    "train, save and align", label, "command", "countwise", *done[:2], size, "MB of model"
                )
            done = time_process(
                [*COUNTWISE, "align", "corpus", "-o", "links", "--load", "model"], cwd=scratch
            )
            yield row("load and align", label, "command", "countwise", *done[:2])
    yield from on_cluster(corpus, "Hansards 1.13M" if FULL else "Hansards 100K")


def on_cluster(corpus: Corpus, label: str) -> Iterator[Row]:
    """Traffic is all that crosses the loopback interface: every hop, and the model's copies too."""

    def traffic() -> int:
        return sum(
            nic.bytes_sent for name, nic in psutil.net_io_counters(True).items() if name.startswith("lo")
        )

    with (
        patch.dict(os.environ),  # Dask leaves allocator settings there, which later commands would inherit
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        model = JointHMM(client=client)
        model.fit(corpus[:1000])
        for task, call in (("fit", model.fit), ("align", model.align)):
            before = traffic()
            seconds = time_call(partial(call, corpus)).seconds
            pairs_read = sum(step["pairs"] for step in model.training_log) if task == "fit" else len(corpus)
            moved = (traffic() - before) / pairs_read
            yield row(
                f"{task} on two Dask workers",
                label,
                "Python",
                "countwise",
                seconds,
                None,
                moved,
                "bytes a pair a pass",
            )


def grown(corpus: Corpus, copies: int) -> Iterator[str]:
    """Copies of the corpus whose vocabulary grows with the square root of its size (Heaps' law)."""
    rng = np.random.default_rng(0)
    for copy in range(copies):
        mark = f" copy{copy}" if copy else ""  # or training would skip the pairs that came through unchanged
        sources = respelled(corpus.source_words, corpus.source_counts, copy, rng)
        targets = respelled(corpus.target_words, corpus.target_counts, copy, rng)
        for block in corpus.blocks():
            sides = []
            for words, ids, starts in ((sources, *block[:2]), (targets, *block[2:])):
                noisy = np.where(rng.random(len(ids)) < NOISE * (copy > 0), rng.permutation(ids), ids)
                tokens = words[noisy].tolist()
                sides.append([" ".join(tokens[first:stop]) for first, stop in pairwise(starts.tolist())])
            yield "".join(f"{source}{mark} ||| {target}\n" for source, target in zip(*sides, strict=True))


def respelled(words: list[str], counts: np.ndarray, copy: int, rng: np.random.Generator) -> np.ndarray:
    """Some words, mostly rare ones, become new words with new stems."""
    spelled = np.array(words, object)
    if copy:
        new_words = round(len(words) * (np.sqrt(copy + 1) - np.sqrt(copy)))
        chosen = np.argsort(rng.exponential(size=len(words)) * np.sqrt(counts))[:new_words]
        spelled[chosen] = chr(ord("a") + copy) + spelled[chosen]
    return spelled
