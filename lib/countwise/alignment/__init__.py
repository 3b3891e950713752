"""Word alignment: `JointHMM().fit(pairs).align(pairs)`, simpler models, and their scoring.

Each name is imported on first use, so that a command loads only the model it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from countwise.alignment.aligner import Aligner
    from countwise.textfiles import FilePath

DEFAULT_MODEL = "joint-hmm"
MODELS = {
    "diagonal": "diagonal.Diagonal",
    "pmi": "pmi.PMI",
    "competitive": "competitive.CompetitiveLinking",
    "ibm1": "ibm1.IBM1",
    "ibm2": "ibm2.IBM2",
    "ibm3": "ibm3.IBM3",
    "joint-hmm": "joint_hmm.JointHMM",
}
SYMMETRISATIONS = ("intersect", "union", "grow-diag", "grow-diag-final", "grow-diag-final-and")

_EXPORTS = (
    *MODELS.values(),
    "aligner.Aligner",
    "corpus.Corpus",
    "dictionary.read_dictionary",
    "gold.Gold",
    "link_files.read_gold",
    "links.Links",
    "link_files.read_links",
    "parallel_text.read_corpus",
    "parallel_text.stream_corpus",
    "scoring.Score",
    "scoring.score",
    "symmetrisation.symmetrise",
)
_MODULE_OF = {name: module for module, name in (export.split(".") for export in _EXPORTS)}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_MODULE_OF]


def aligner_class(name: str) -> "type[Aligner]":
    """The class behind a name in `MODELS`."""
    return __getattr__(MODELS[name].split(".")[1])


def load_aligner(path: "FilePath") -> "Aligner":
    """Open any aligner that `save` wrote."""
    from countwise.modelfile import load_model

    saved = load_model(path, MODELS)
    return aligner_class(saved.kind).from_state(saved.fields, saved.arrays)
