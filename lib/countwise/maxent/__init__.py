"""Maximum entropy classifiers for short texts, feature dicts and matrices."""

from countwise.maxent.classifier import MaxEnt
from countwise.maxent.evaluation import evaluate
from countwise.maxent.files import read_labelled
from countwise.maxent.language_models import LanguageModels
from countwise.maxent.storage import load_classifier
from countwise.maxent.templates import DEFAULT_TEMPLATES
from countwise.maxent.vectorise import Features, NGrams

__all__ = [
    "DEFAULT_TEMPLATES",
    "Features",
    "LanguageModels",
    "MaxEnt",
    "NGrams",
    "evaluate",
    "load_classifier",
    "read_labelled",
]
