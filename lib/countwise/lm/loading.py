"""Opening a language model: a saved one, or any tool's ARPA file."""

import os
from contextlib import suppress
from typing import Any

from xopen import xopen

from countwise.io.text import FilePath
from countwise.lm import MODELS
from countwise.model import load as load_saved
lazy from countwise.lm.ngram.arpa_reader import read_arpa

PREAMBLE_BYTES = 1 << 16  # some tools write a page of comments first


def load(path: FilePath, encoding: str = "utf-8", threads: int | None = None) -> Any:
    """The `encoding` is that of an ARPA file. The model scores with so many `threads`."""
    model: Any = read_arpa(path, encoding, threads) if is_arpa(path) else load_saved(path, MODELS)
    model.threads = threads
    return model


def is_arpa(path: FilePath) -> bool:
    """By its heading. A pipe cannot be read twice, so `-` is ARPA, and any other a saved model."""
    if os.path.isfile(path):
        with suppress(Exception), xopen(path, "rb", threads=0) as file:  # its reader will name the fault
            head = file.read1(PREAMBLE_BYTES)  # type: ignore[attr-defined]
            return b"\\data\\" in head and not head.startswith(b"PK")
    return path == "-"
