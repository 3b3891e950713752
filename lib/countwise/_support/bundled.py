"""Files that ship beside the code: the notebooks, the sample, the list of sources, recorded benchmarks."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries them in countwise/shipped/, laid out as in the repository.
IN_CHECKOUT = not (_PACKAGE / "shipped").is_dir()
ROOT = _PACKAGE.parents[1] if IN_CHECKOUT else _PACKAGE / "shipped"

NOTEBOOKS = ROOT / "notebooks"
EXERCISES = NOTEBOOKS / "exercises"
SAMPLE = ROOT / "data" / "sample"
SOURCES = ROOT / "data" / "sources.tsv"
BENCHMARK_RESULTS = ROOT / "benchmarks" / "results"
