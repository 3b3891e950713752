"""The decorator for the loops that numba compiles."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba

LIBRARY = Path(__file__).parents[1]
IMPORT = re.compile(r"^\s*(?:lazy )?(?:from|import) countwise\b([\w.]*)", re.MULTILINE)


def jit(function: Any = None, **options: Any) -> Any:
    """Compile on first call, release the GIL, and keep the machine code on disk.

    numba freezes imported constants and functions into the code, yet notices changes to the function's own
    file only. It names its files after the function, so the name gets a digest of all that the file imports.
    """
    if function is None:
        return partial(jit, **options)
    compile_: Callable[..., Any] = partial(numba.njit, nogil=True, error_model="numpy", **options)
    source = Path(function.__code__.co_filename)
    name = function.__qualname__ = f"{function.__name__}.{_digest(source)}"
    try:
        compiled = compile_(cache=True)(function)
    except RuntimeError:  # no writable folder for the cache, so every run compiles
        return compile_()(function)
    with suppress(OSError, AttributeError):  # there are no stats under NUMBA_DISABLE_JIT
        for file in Path(compiled.stats.cache_path).glob(f"{source.stem}.{function.__name__}.*.nb?"):
            if name not in file.name:
                file.unlink()
    return compiled


def inner(function: Any) -> Any:
    """For a function that only compiled code calls. It needs no wrapper for Python, so it compiles sooner."""
    no_wrappers: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(error_model="numpy", **no_wrappers)(function)


@cache
def _digest(source: Path) -> str:
    """Of this file and the library's files that it imports, directly or not. A package counts whole."""
    texts: dict[Path, str] = {}
    waiting = [source]
    while waiting:
        if (file := waiting.pop()) not in texts:
            texts[file] = file.read_text("utf-8")
            for module in IMPORT.findall(texts[file]):
                place = LIBRARY.joinpath(*module.split("."))
                waiting += place.rglob("*.py") if place.is_dir() else [place.with_suffix(".py")]
    return hashlib.sha256("".join(sorted(texts.values())).encode()).hexdigest()[:12]
