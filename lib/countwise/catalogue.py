"""Every kind of model, by the name that files and commands call it."""

import pkgutil
from typing import Any

from countwise import alignment, lm, model
from countwise.io.text import FilePath
from countwise.lm.loading import is_arpa

CLASSES = {
    **alignment.MODELS,
    **lm.MODELS,
    "letter-hmm": "countwise.lm:LetterHMM",
    "word-classes": "countwise.clustering:BrownClustering",
    "maxent": "countwise.maxent:MaxEnt",
}


def model_class(name: str) -> Any:
    return pkgutil.resolve_name(CLASSES[name])


def load(path: FilePath, **options: Any) -> Any:
    """Open any saved model, or an ARPA file."""
    if is_arpa(path):
        return lm.load(path, **options)
    return model.load(path, CLASSES, **options)
