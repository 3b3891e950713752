"""The `countwise` command. Each command imports its models only when it runs, so `--help` is quick."""

import atexit
import gc
import os
import sys

import click

from countwise.cli import align, classify, cluster, lm, report
from countwise.errors import InputError


@click.group(
    commands=[*report.COMMANDS, *align.COMMANDS, *cluster.COMMANDS, *lm.COMMANDS, *classify.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="countwise")
def countwise() -> None:
    """Word alignment, word classes, tree language models and MaxEnt classifiers."""


def main() -> None:
    # Collections over numba's many objects would take a third of a short run.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its own threads only spin, and delay ours
    run(sys.argv[1:])


def run(arguments: list[str]) -> None:
    """Run one command, and exit. A user's mistake is one line on standard error."""
    try:
        countwise(arguments, prog_name="countwise")  # click ends quietly on a closed pipe and on Ctrl-C
    except (InputError, OSError) as error:
        sys.exit(f"countwise: {error}")
    except MemoryError:
        sys.exit("countwise: out of memory")
