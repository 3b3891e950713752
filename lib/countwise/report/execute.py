"""Run notebooks side by side, each in a kernel of its own."""

import asyncio
import os
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode

from countwise import datasets
from countwise.errors import InputError

MOST_KERNELS = 4  # a notebook can take a gigabyte
KERNEL_SETTINGS = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
}


def run_notebooks(notebooks: Mapping[Path, NotebookNode]) -> None:
    """Fill in the notebooks' outputs, in memory. The first failing cell stops them all."""
    try:
        asyncio.run(_run_all(notebooks))
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


async def _run_all(notebooks: Mapping[Path, NotebookNode]) -> None:
    # Longest first, so the cores finish together: the summary, then from the last chapter backwards.
    summary, *chapters = notebooks
    waiting = enumerate([summary, *reversed(chapters)], 1)

    async def work() -> None:
        for count, path in waiting:
            print(f"running {path.stem}  [{count}/{len(notebooks)}]", file=sys.stderr)
            start = time.monotonic()
            await _run(path, notebooks[path])
            print(f"   done {path.stem} in {time.monotonic() - start:.0f} s", file=sys.stderr)

    async with asyncio.TaskGroup() as workers:
        for _ in range(min(os.process_cpu_count() or 1, MOST_KERNELS)):
            workers.create_task(work())


async def _run(path: Path, notebook: NotebookNode) -> None:
    environment = {**os.environ, **KERNEL_SETTINGS, "COUNTWISE_DATA": str(datasets.data_folder())}
    with tempfile.TemporaryDirectory(dir="/tmp") as sockets:  # TMPDIR can be too long for a socket's path
        manager = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),  # this Python, whatever else is installed
            transport="ipc",
            ip=f"{sockets}/kernel",
        )
        client = NotebookClient(
            notebook, manager, record_timing=False, coalesce_streams=True, startup_timeout=300
        )
        try:
            # Cell by cell, since nbclient's own loop takes over Ctrl-C.
            client.reset_execution_trackers()
            await client.async_start_new_kernel(cwd=str(path.parent), env=environment)
            await client.async_start_new_kernel_client()
            for index, cell in enumerate(notebook.cells):
                await client.async_execute_cell(cell, index, client.code_cells_executed + 1)
        except CellExecutionError as error:
            cause = error.evalue if error.ename == "InputError" else strip_ansi(str(error))
            raise InputError(f"cell {index + 1} failed: {cause}", path) from None
        except DeadKernelError:
            # nbclient calls Ctrl-C a death too.
            if asyncio.current_task().cancelling():  # type: ignore[union-attr]
                raise asyncio.CancelledError from None
            raise InputError(f"the kernel died in cell {index + 1}; is memory short?", path) from None
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)
