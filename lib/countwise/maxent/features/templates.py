"""The default feature templates. Any function like these can be one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from countwise.maxent.features.language_models import LanguageModels
from countwise.maxent.features.naive_bayes import NaiveBayes
from countwise.maxent.features.ngram_counts import NGrams
from countwise.maxent.features.vectorise import Features, Template
from countwise.maxent.features.views import shape

# Past either of these, language models cost too much.
LONGEST_NAMES = 30  # characters, on average
MOST_NAME_CLASSES = 12

MOST_WORDS = 4  # longer texts count as having this many


def length(text: str) -> list[str]:
    """The size of the text, and of each of its first words. `any` is always on."""
    parts = text.split()
    count = min(len(parts), MOST_WORDS)
    features = ["any", f"words: {min(len(parts), 20)}", f"characters: about {min(len(text), 40) // 2 * 2}"]
    return features + [f"word {i} of {count} has {len(word)}" for i, word in enumerate(parts[:count], 1)]


def outline(text: str) -> list[str]:
    """The shape with its runs collapsed: `Advil 200` is `Xx d`."""
    return ["".join([symbol for symbol, _ in groupby(shape(text))])]


def affixes(text: str) -> list[str]:
    """How the first and the last word begin and end, each conjoined with the number of words."""
    parts = text.lower().split() or [""]
    count = min(len(parts), MOST_WORDS)
    features: list[str] = []
    for place, word in (f"first of {count}: ", parts[0]), (f"last of {count}: ", parts[-1]):
        for size in 1, 2, 3, 4:
            features += f"{place}{word[:size]}-", f"{place}-{word[-size:]}"
    return features


# `affixes` is left out: it takes a quarter of the time, and the n-grams find what it finds.
NAME_TEMPLATES = (
    NGrams("lowercase", 1, 5),
    NGrams("words", 1, 2, scale=2),
    NGrams("shape", 2, 5, scale=0.5),
    Features(outline, scale=2),
    Features(length, scale=1.5),
    LanguageModels("characters", history=5),
    LanguageModels("words", history=1),
)
# The scales make a row about as long as a name's, so that a given sigma means the same for both.
PROSE_TEMPLATES = (
    NGrams("lowercase", 1, 4, scale=8, damped=True),
    NGrams("words", 1, 2, scale=8, damped=True),
    NaiveBayes(),
)


@dataclass
class Suitable(Template):
    """Stands for the templates for names or those for prose, whichever pay on the training texts."""

    def chosen(self, texts: list[str], classes: int) -> Sequence[Template]:
        like_names = fmean(map(len, set(texts))) <= LONGEST_NAMES and classes <= MOST_NAME_CLASSES
        return NAME_TEMPLATES if like_names else PROSE_TEMPLATES


DEFAULT_TEMPLATES = (Suitable(),)
