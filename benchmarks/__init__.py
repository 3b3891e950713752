"""Measurements beside other tools. They share data and charts with the chapters, in notebooks/figures."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "notebooks"))
