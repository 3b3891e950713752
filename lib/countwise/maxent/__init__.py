"""Maximum entropy classifiers for texts, tables, feature dicts and matrices."""

lazy from countwise.maxent.classifier import MaxEnt, load_classifier
lazy from countwise.maxent.evaluation import evaluate
lazy from countwise.maxent.features.language_models import LanguageModels
lazy from countwise.maxent.features.naive_bayes import NaiveBayes
lazy from countwise.maxent.features.ngram_counts import NGrams
lazy from countwise.maxent.features.templates import DEFAULT_TEMPLATES, NAME_TEMPLATES, PROSE_TEMPLATES
lazy from countwise.maxent.features.vectorise import Features
lazy from countwise.maxent.files import read_labelled

__all__ = [
    "DEFAULT_TEMPLATES",
    "Features",
    "LanguageModels",
    "MaxEnt",
    "NAME_TEMPLATES",
    "NGrams",
    "NaiveBayes",
    "PROSE_TEMPLATES",
    "evaluate",
    "load_classifier",
    "read_labelled",
]
