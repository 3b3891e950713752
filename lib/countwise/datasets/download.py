"""Fetching the real data: the only code in the project that uses the internet."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import pooch
from xopen import xopen

from countwise.datasets.locations import Source, sources, stored
from countwise.errors import InputError
from countwise.progress import progress

# The report stops at 100,000 training pairs, and this file holds the last of them.
LAST_REPORT_FILE = "hansards/training/hansard.36.1.house.debates.037.f"


def wanted_sources(everything: bool = False) -> list[Source]:
    return [
        source
        for source in sources()
        if everything or not source.file.startswith("hansards/training/") or source.file <= LAST_REPORT_FILE
    ]


def download(wanted: Sequence[Source], folder: Path) -> int:
    """Fetch each file that is missing or damaged, and return how many that was.

    A file gets its name only once its checksum is right, so an interrupted download can be run again.
    """
    pooch.get_logger().setLevel("WARNING")
    missing = [source for source in wanted if not _is_intact(folder / source.file, source.sha256)]
    for source in progress(missing, "downloading"):
        target = folder / source.file
        try:
            pooch.retrieve(source.url, source.sha256, target.name, target.parent)
        except OSError as error:  # the errors of `requests` are among these
            raise InputError(f"not downloaded; run this again to carry on ({error})", target) from None
        except ValueError:
            raise InputError(f"not kept: what {source.url} sent has the wrong checksum", target) from None
    return len(missing)


def _is_intact(file: Path, sha256: str) -> bool:
    """The checksum is that of the uncompressed content."""
    try:
        with xopen(stored(file) or file, "rb", threads=0) as content:
            return hashlib.sha256(content.read()).hexdigest() == sha256
    except Exception:  # missing, or damaged in a way that only its decompressor has a name for
        return False
