"""Where the data files are. A file `NAME` may be stored as `NAME.gz`."""

import os
from pathlib import Path
from typing import NamedTuple

from countwise._support import bundled
from countwise.errors import InputError
from countwise.io.text import read_lines

SAMPLE_CAVEAT = "These results come from a small embedded sample, and the prose describes the real data."
DOWNLOAD_COMMAND = "make data" if bundled.IN_CHECKOUT else "countwise data"
SAMPLE_NOTICE = f"{SAMPLE_CAVEAT} To get the real data, run `{DOWNLOAD_COMMAND}`."


class Source(NamedTuple):
    file: str
    sha256: str
    url: str


def sources() -> list[Source]:
    """Every downloadable file, in name order."""
    _header, *rows = read_lines(bundled.SOURCES)
    return sorted(Source(*row.split("\t")) for row in rows)


def data_folder() -> Path:
    """`COUNTWISE_DATA`, else `data/`: the checkout's, or for an installed package the working folder's."""
    default = bundled.ROOT / "data" if bundled.IN_CHECKOUT else "data"
    return Path(os.environ.get("COUNTWISE_DATA") or default).expanduser().resolve()


def is_sample() -> bool:
    """True if there is no real data at all. Real files and sample files are never mixed."""
    folder = data_folder()
    return not any(stored(folder / source.file) for source in sources())


def has(relative: str) -> bool:
    """Whether `path` would find this file."""
    return stored(_folder_in_use() / relative) is not None


def path(relative: str) -> Path:
    """The file with this name in the data folder, such as `hansards/trial/trial.wa`."""
    wanted = _folder_in_use() / relative
    if found := stored(wanted):
        return found
    raise InputError(
        "missing; `countwise data` fetches the report's data, with --all the whole Hansards", wanted
    )


def listing(folder: str) -> list[str]:
    """The names that `path` takes for a folder's files, in order, whether downloaded yet or not."""
    if is_sample():
        return sorted(f"{folder}/{file.name}" for file in (bundled.SAMPLE / folder).iterdir())
    return [source.file for source in sources() if source.file.startswith(f"{folder}/")]


def stored(file: Path) -> Path | None:
    return next((form for form in (file, Path(f"{file}.gz")) if form.is_file()), None)


def _folder_in_use() -> Path:
    return bundled.SAMPLE if is_sample() else data_folder()
