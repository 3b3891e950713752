"""What every aligner offers."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from countwise.alignment.corpus import Corpus, Pairs, Sentence, as_corpus, tokens_of
from countwise.alignment.links import Links
from countwise.errors import InputError
from countwise.modelfile import save_model
from countwise.textfiles import FilePath

if TYPE_CHECKING:
    import pandas as pd

State = tuple[dict[str, Any], dict[str, np.ndarray]]


class Aligner(ABC):
    """Settings go to the constructor and stay as attributes of the same names; `fit` learns the rest.

    A new model writes `fit`, `align_blocks`, `state` and `from_state`, and gets a line in `MODELS`.
    """

    name: ClassVar[str]
    history: list[Any]  # one entry for each pass of training
    threads: int | None = None

    @abstractmethod
    def fit(self, corpus: Corpus | Pairs) -> Self:
        """Learn from sentence pairs alone."""

    @abstractmethod
    def align_blocks(self, corpus: Corpus) -> Iterator[Links]:
        """The links of each block in turn. The corpus may hold words that `fit` never saw."""

    @abstractmethod
    def state(self) -> State:
        """What `save` writes: fields that JSON can hold, and arrays."""

    @classmethod
    @abstractmethod
    def from_state(cls, fields: dict[str, Any], arrays: dict[str, np.ndarray]) -> Self:
        """The model whose `state` this is."""

    def align(self, corpus: Corpus | Pairs) -> Links:
        return Links.concatenate(self.align_blocks(as_corpus(corpus)))

    def posteriors(self, source: Sentence, target: Sentence) -> np.ndarray:
        """(I, J): the probability of each link. A model without probabilities gives 1 to its links."""
        matrix = np.zeros((len(tokens_of(source)), len(tokens_of(target))))
        matrix[tuple(self.align([(source, target)]).pairs.T)] = 1
        return matrix

    def scores(self, corpus: Corpus | Pairs) -> np.ndarray:
        """A length-normalised score for each pair: the higher, the likelier a true translation."""
        raise InputError(f"the {self.name} model gives no scores for sentence pairs")

    def lexicon(self) -> "pd.DataFrame":
        """The learned translations, one word pair a row."""
        raise InputError(f"the {self.name} model has no lexicon")

    def save(self, path: FilePath) -> None:
        """Write one file, which `load_aligner` opens."""
        save_model(path, self.name, *self.state())

    def __repr__(self) -> str:
        settings = ((name, getattr(self, name, None)) for name in inspect.signature(type(self)).parameters)
        shown = [f"{name}={value!r}" for name, value in settings if isinstance(value, str | int | float)]
        return f"{type(self).__name__}({', '.join(shown)})"
