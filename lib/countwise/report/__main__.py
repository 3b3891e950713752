"""`python -m countwise.report NOTEBOOK...`: run single notebooks and store their outputs."""

import sys

from countwise.cli.report import run_only
from countwise.errors import InputError

try:
    run_only()
except InputError as error:
    sys.exit(str(error))
