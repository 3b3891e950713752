"""Runs the aligner's per-block work on a Dask cluster."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import getitem
from typing import Any

lazy from distributed import Client

from countwise._support.threads import results_in_order
from countwise.errors import InputError

LEAST_AHEAD = 8  # tasks; an adaptive cluster starts its workers when it sees work waiting


def connect(address: str) -> Client:
    try:
        return Client(address, timeout=10, set_as_default=False)
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install "dask[distributed]"') from None
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"no Dask scheduler answers at {address} ({error})") from None


def cluster_map[Result](
    client: Client, work: Callable[..., Result], shared: Any, blocks: Iterable
) -> Iterator[Result]:
    """`work(shared, block)` for each block, in order, with a few under way for each worker thread.

    Inputs travel inside tasks. Scattered data would die with its worker; a task, the scheduler runs again.
    `partial` hides them from Dask, which would search tuples for tasks and rebuild them.
    """
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # once a pass, and on purpose
        held = client.submit(partial(getitem, [shared], 0), pure=False)
    futures: Iterator[Any] = (client.submit(partial(work, block=block), held, pure=False) for block in blocks)
    yield from results_in_order(futures, max(2 * sum(client.nthreads().values()), LEAST_AHEAD))
