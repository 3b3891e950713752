"""Character language models: decision trees, random forests of them, and Kneser-Ney n-grams."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from countwise.lm.model import LanguageModel
    from countwise.textfiles import FilePath

# Imported on first use, so that the n-grams do not wait for numba.
_MODULES = {
    "Forest": "forest",
    "KneserNey": "kneser_ney",
    "ChouTree": "single_trees",
    "BitTree": "single_trees",
}
MODELS = {"forest": "Forest", "kneser-ney": "KneserNey", "chou": "ChouTree", "bits": "BitTree"}

__all__ = ["BitTree", "ChouTree", "Forest", "KneserNey", "load"]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def model_class(name: str) -> "type[LanguageModel]":
    return __getattr__(MODELS[name])


def load(path: "FilePath") -> "LanguageModel":
    """Open a language model of any kind."""
    from countwise.modelfile import load_model

    saved = load_model(path, [f"{name} language" for name in MODELS])
    return model_class(saved.kind.removesuffix(" language")).restored(saved.fields, saved.arrays)
