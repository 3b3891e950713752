"""Progress for long fits: a bar in a terminal or a live notebook, nothing in logs or stored outputs."""

import os
import sys
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """Yield the items, with a bar on standard error once they have taken a second."""
    if os.environ.get("TQDM_DISABLE") or not (sys.stderr.isatty() or "ipykernel" in sys.modules):
        return items
    from tqdm.auto import tqdm

    return tqdm(items, desc=label, total=total, delay=1, leave=False)
