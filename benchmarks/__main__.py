"""`python -m benchmarks [AREA...]`: measure, record each area in results/, rewrite the tables in the docs."""

import importlib
import sys

import click
import pandas as pd

from benchmarks.harness import Row
from benchmarks.tables import AREAS, update_docs
from countwise import datasets
from countwise._support import bundled
from countwise.io.outputs import write_text


def measure(area: str) -> pd.DataFrame:
    rows = []
    for row in importlib.import_module(f"benchmarks.{area}").run():
        print(
            f"{row.seconds:9.3f} s  {row.task}; {row.input}; {row.interface}; {row.system}", file=sys.stderr
        )
        rows.append(row)
    return pd.DataFrame(rows, columns=Row._fields)


def record(area: str, measured: pd.DataFrame, fresh: bool) -> None:
    """A task and input that was measured again loses all its old rows, so that every ratio comes from
    one run. The others stay, so a quick run does not erase what FULL=1 recorded."""
    earlier = datasets.recorded_benchmarks(area)
    cases = ["task", "input"]
    repeated = earlier.set_index(cases).index.isin(measured.set_index(cases).index)
    if not fresh and not repeated.all():
        measured = pd.concat([measured, earlier[~repeated]])
    bundled.BENCHMARK_RESULTS.mkdir(exist_ok=True)
    text = measured.to_csv(sep="\t", index=False, float_format="%.5g")
    write_text(bundled.BENCHMARK_RESULTS / f"{area}.tsv", [text])


@click.command()
@click.argument("areas", nargs=-1, type=click.Choice(list(AREAS)))
@click.option("--fresh", is_flag=True, help="Drop the recorded rows that this run does not measure again.")
@click.option("--dry-run", is_flag=True, help="Measure, but record nothing.")
def main(areas: tuple[str, ...], fresh: bool, dry_run: bool) -> None:
    """Time each feature beside its peers that are on PATH. FULL=1 adds the largest inputs."""
    if datasets.is_sample():
        raise click.ClickException("benchmarks need the real data; run `make data`")
    for area in areas or AREAS:
        measured = measure(area)
        if not dry_run:
            record(area, measured, fresh)
            update_docs()


if __name__ == "__main__":
    main()
