"""Each data set in the form that the notebooks and benchmarks use."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePath

lazy import pandas as pd

from countwise._support import bundled
from countwise.datasets.locations import listing, path
from countwise.errors import InputError
from countwise.io.text import read_lines, read_text

SPLITS = ("train", "validate", "test")
SENTENCE_TAG = re.compile(r"^<s snum=\d+>|</s>$")


def letters() -> tuple[str, str]:
    """Text A, for training, and Text B, for testing: a-z and space."""
    text_a, text_b = (read_text(path(f"letters/text{name}.txt")).removesuffix("\n") for name in "AB")
    return text_a, text_b


def proper_nouns(split: str) -> tuple[list[str], list[str]]:
    """The names of `train`, `validate` or `test`, and their labels. They are sorted by class."""
    if split not in SPLITS:
        raise InputError(f"no split is called {split!r}; choose from {', '.join(SPLITS)}")
    rows = [line.split("\t", 1) for line in read_lines(path(f"proper-nouns/pnp-{split}.txt"), "latin-1")]
    return [name for _, name in rows], [label for label, _ in rows]


def novels() -> dict[str, str]:
    """Each novel's raw text by its name, such as `Austen_Emma`, in name order."""
    return {PurePath(file).stem: read_text(path(file)) for file in listing("novels")}


def novels_as_words() -> str:
    """The novels as one line of lowercase a-z words."""
    return " ".join(re.findall("[a-z]+", " ".join(novels().values()).lower()))


def novels_as_sentences() -> list[list[str]]:
    """The same words, cut at each full stop, question mark or exclamation mark."""
    pieces = re.split("[.!?]", " ".join(novels().values()).lower())
    return list(filter(None, map(re.compile("[a-z]+").findall, pieces)))


def hansards(n: int | None = None, lowercase: bool = True) -> list[tuple[str, str]]:
    """(English, French) lines: the test pairs, the trial pairs, the first n training pairs."""
    training = (file.removesuffix(".e") for file in listing("hansards/training") if file.endswith(".e"))
    pairs = chain(
        _sentence_pairs("hansards/test/test"),
        _sentence_pairs("hansards/trial/trial"),
        islice(chain.from_iterable(map(_sentence_pairs, training)), n),
    )
    return [(english.lower(), french.lower()) for english, french in pairs] if lowercase else list(pairs)


def xl_wa(language: str, lowercase: bool = True) -> list[tuple[str, str]]:
    """English with `hu`, `it` or `ru`: the test pairs, then dev and train."""
    lines = chain(*(read_lines(path(f"xl-wa/{language}/{part}.tsv")) for part in ("test", "dev", "train")))
    rows = (line.split("\t") for line in (map(str.lower, lines) if lowercase else lines))
    return [(english, other) for english, other, _ in rows]


def kftt(more: bool = True) -> list[tuple[str, str]]:
    """(Japanese, English), segmented and lowercased: the pairs with gold links, then perhaps 30,000 more."""
    pairs: list = [line.split(" ||| ") for line in read_lines(path("kftt/jaen.src-tgt"))]
    if more:
        pairs += zip(*(read_lines(path(f"kftt/kftt30k.train.{side}")) for side in ("ja", "en")), strict=True)
    return [(japanese.lower(), english.lower()) for japanese, english in pairs]


def recorded_benchmarks(area: str) -> pd.DataFrame:
    """What `make bench` last recorded: area, task, input, interface, system, seconds, peak_mb,
    quality and measure. It has no rows if the area has never been run."""
    file = bundled.BENCHMARK_RESULTS / f"{area}.tsv"
    if not file.exists():
        columns = "area task input interface system seconds peak_mb quality measure"
        return pd.DataFrame(columns=columns.split())
    return pd.read_csv(file, sep="\t", dtype={"input": str})


def _sentence_pairs(stem: str) -> Iterator[tuple[str, str]]:
    def sentences(file: str) -> Iterator[str]:
        return (SENTENCE_TAG.sub("", line).strip(" ") for line in read_lines(path(file), "latin-1"))

    return zip(sentences(f"{stem}.e"), sentences(f"{stem}.f"), strict=True)
