"""The decorator for loops that numba compiles."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compile on first call, release the GIL, and keep the machine code on disk.

    A kernel may call only kernels of its own file: numba's cache misses changes in other files.
    """
    if function is None:
        return partial(kernel, **options)
    compiled = partial(numba.njit, nogil=True, error_model="numpy", **options)
    try:
        return compiled(cache=True)(function)
    except RuntimeError:  # no writable folder for the cache, so every run compiles
        return compiled()(function)
