"""Work spread over threads, with results that do not depend on how many there are."""

import ctypes
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress


def release_memory() -> None:
    """glibc keeps what each thread has freed, which adds up over a long job. Other systems need no asking."""
    with suppress(OSError, AttributeError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)


def ordered_map[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], threads: int | None = None
) -> Iterator[Result]:
    """Like `map`, in order, with only a few items under way at a time. `None` uses every core."""
    threads = threads or os.process_cpu_count() or 1
    if threads == 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from results_in_order((pool.submit(function, item) for item in items), threads)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # so that Ctrl-C does not wait for the items


def results_in_order[Result](futures: Iterable[Future[Result]], ahead: int) -> Iterator[Result]:
    """Draw on a lazy series of futures so that `ahead` of them run while the oldest is awaited."""
    running: deque[Future[Result]] = deque()
    for future in futures:
        running.append(future)
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
