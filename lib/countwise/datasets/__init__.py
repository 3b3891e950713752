"""The report's data sets: the real ones if they have been downloaded, else a small embedded sample."""

from countwise.datasets.loaders import (
    hansards,
    kftt,
    letters,
    novels,
    novels_as_sentences,
    novels_as_words,
    proper_nouns,
    recorded_benchmarks,
    xl_wa,
)
from countwise.datasets.locations import SAMPLE_NOTICE, data_folder, has, is_sample, path

__all__ = [
    "SAMPLE_NOTICE",
    "data_folder",
    "hansards",
    "has",
    "is_sample",
    "kftt",
    "letters",
    "novels",
    "novels_as_sentences",
    "novels_as_words",
    "path",
    "proper_nouns",
    "recorded_benchmarks",
    "xl_wa",
]
