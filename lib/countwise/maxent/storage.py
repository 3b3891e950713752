"""Templates in a model file. Functions are stored by name, never as code."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import islice
from typing import Any

import numpy as np

from countwise._support.symbols import Numbering
from countwise.errors import InputError
from countwise.maxent.columns import NUMBERS, Numbers, category
from countwise.maxent.features.language_models import LanguageModels
from countwise.maxent.features.naive_bayes import NaiveBayes
from countwise.maxent.features.ngram_counts import NGrams
from countwise.maxent.features.recall import Recall
from countwise.maxent.features.templates import affixes, length, outline
from countwise.maxent.features.vectorise import Columns, FeatureFunction, Features, Template, as_given
from countwise.maxent.features.views import FIRST_SYMBOL, MARK
from countwise.model import State
lazy from countwise.lm.ngram.interpolation import as_arrays
lazy from countwise.lm.ngram.old_levels import LEVEL, trie_of_levels

TEMPLATE_TYPES = {
    kind.__name__: kind for kind in (NGrams, Features, Columns, Numbers, LanguageModels, NaiveBayes, Recall)
}
BUILT_IN = {f"countwise {Features(f).name}": f for f in (affixes, as_given, category, length, outline)}


def pack(templates: Iterable[Template]) -> tuple[list[Any], dict[str, np.ndarray]]:
    """An entry that JSON can hold for each template, and the arrays of them all."""
    entries = []
    arrays: dict[str, np.ndarray] = {}
    for t, template in enumerate(templates):
        settings = {field.name: getattr(template, field.name) for field in fields(template) if field.init}
        if isinstance(template, Features):
            built_in = template.function in BUILT_IN.values()
            settings["function"] = f"countwise {template.name}" if built_in else template.name
        entries.append([type(template).__name__, settings, list(template.vocabulary), len(template.arrays)])
        arrays |= {f"template{t}.{i}": array for i, array in enumerate(template.arrays)}
    return entries, arrays


def unpack(
    entries: list[Any], arrays: dict[str, np.ndarray], functions: Iterator[FeatureFunction]
) -> Iterator[Template]:
    for t, (kind, settings, vocabulary, array_count) in enumerate(entries):
        if name := settings.get("function"):
            function = BUILT_IN.get(name) or next(functions, None)
            if name not in BUILT_IN and (function is None or Features(function).name != name):
                advice = "open it with load_classifier(path, [functions])"
                raise InputError(f"needs your template function {name!r}: {advice}")
            settings = settings | {"function": function}
        template = TEMPLATE_TYPES[kind](**settings)
        template.vocabulary = Numbering(vocabulary)
        template.arrays = [arrays[f"template{t}.{i}"] for i in range(array_count)]
        yield template


def from_version_2(saved: dict[str, Any], arrays: dict[str, np.ndarray]) -> State:
    """Only a blend had an intercept, and a DataFrame was one matrix with headings, used as given.

    Language models were kept as levels, after an array of how many each class had.
    """
    for t, entry in enumerate(saved["templates"]):
        kind, settings, vocabulary, count = entry
        if kind == "LanguageModels":
            old = (arrays.pop(f"template{t}.{i}") for i in range(count))
            new = []
            for depth in next(old):
                levels = islice(old, len(LEVEL) * depth)
                new += as_arrays(
                    trie_of_levels(levels, settings["history"], len(vocabulary) + FIRST_SYMBOL, MARK)
                )
            arrays |= {f"template{t}.{i}": array for i, array in enumerate(new)}
            entry[-1] = len(new)
    saved["settings"]["intercept"] = bool(arrays["bias_"].any())
    saved["columns"] = [(None, saved["examples"])]
    headings = saved["templates"][0][1].pop("headings", [])
    if 0 < len(headings) == len(set(headings)):
        saved["columns"] = [(heading, NUMBERS) for heading in headings]
        saved["templates"] = pack(Numbers(heading=heading) for heading in headings)[0]
        arrays |= {"starts_": np.arange(len(headings) + 1), "trust_": np.ones(len(headings))}
    return saved, arrays
