"""Fetching the real data: the only code in the project that uses the internet."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter, Retry
from xopen import xopen

from countwise.datasets.locations import Source, sources, stored
from countwise.errors import InputError
from countwise.io.outputs import write_text
from countwise.progress import progress

# The report stops at 100,000 training pairs, and this file holds the last of them.
LAST_REPORT_FILE = "hansards/training/hansard.36.1.house.debates.037.f"
TIMEOUT_SECONDS = 30  # of silence
BODY_TRIES = 4
# The waits double, to two minutes in all, unless the server names its own with Retry-After.
RETRIES = Retry(total=7, connect=2, read=2, backoff_factor=1, status_forcelist=(429, 500, 502, 503, 504))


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
    missing = [source for source in wanted if not _is_intact(folder / source.file, source.sha256)]
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=RETRIES))
        for source in progress(missing, "downloading"):
            _fetch(session, source, folder / source.file)
    return len(missing)


def _fetch(session: requests.Session, source: Source, target: Path) -> None:
    """requests retries only up to a reply's headers. A body that goes wrong after them is asked for again."""
    for _ in range(BODY_TRIES):
        try:
            response = session.get(source.url, timeout=TIMEOUT_SECONDS, stream=True)
            response.raise_for_status()
        except requests.RequestException as error:
            raise InputError(f"not downloaded; run this again to carry on ({error})", target) from None
        with response, suppress(requests.RequestException):
            if hashlib.sha256(response.content).hexdigest() == source.sha256:
                target.parent.mkdir(parents=True, exist_ok=True)
                write_text(target, [response.content])
                return
    cause = f"what {source.url} sent was cut off or has the wrong checksum"
    raise InputError(f"not kept: {cause}; run this again to carry on", target)


def _is_intact(file: Path, sha256: str) -> bool:
    """The checksum is that of the uncompressed content."""
    try:
        with xopen(stored(file) or file, "rb", threads=0) as content:
            return hashlib.sha256(content.read()).hexdigest() == sha256
    except Exception:  # missing, or damaged in a way that only its decompressor has a name for
        return False
