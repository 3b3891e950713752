"""The MaxEnt classifier, with scikit-learn's interface and no need of scikit-learn."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, repeat
from math import hypot
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, hstack, issparse
lazy from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

from countwise._support.arrays import starts_of
from countwise._support.threads import ordered_map
from countwise.errors import InputError
from countwise.io.text import FilePath
from countwise.kernels.softmax import log_softmax
from countwise.maxent import storage
from countwise.maxent.blend import Blend
from countwise.maxent.columns import (
    Types,
    as_table,
    column_types,
    fingerprints,
    kind_of,
    take,
    templates_for,
)
from countwise.maxent.crossfit import choose_sigma, first_sigma, merge_copies, pastings
from countwise.maxent.examples import (
    MATRIX,
    TEXTS,
    check_examples,
    check_labels,
    check_weights,
    number_classes,
)
from countwise.maxent.explanation import Explanation
from countwise.maxent.features.naive_bayes import NaiveBayes
from countwise.maxent.features.recall import Recall
from countwise.maxent.features.templates import DEFAULT_TEMPLATES
from countwise.maxent.features.vectorise import FeatureFunction, Table, Template
from countwise.maxent.solvers import Solution, merge_identical_columns, solve
from countwise.model import Learned, Model, State, load
from countwise.progress import progress

BATCH = 4096  # examples scored at a time
LEAST_COPIES = 1.02  # of an example, on average; fewer are not worth remembering


@dataclass(eq=False, repr=False)
class MaxEnt(Model):
    """p(y | x) proportional to exp(bias[y] + sum_k x[k] w[k, y]), with a Gaussian prior on the weights.

    sigma: the prior's standard deviation. `None` chooses it on held-out folds; `inf` means no prior.
    templates: what to extract from texts, and from a table's strings. The default suits names or prose.
    iterations: run plain L-BFGS for at most this many. `None` solves to the optimum, roughly in a blend.
    intercept: whether each class has a bias. The handout's model has none.

    With language models or naive Bayes among the templates, the weight of each template's score (`trust_`)
    and the bias (`bias_`) are fitted on held-out folds.
    """

    sigma: float | None = None
    templates: Sequence[Template | FeatureFunction] = DEFAULT_TEMPLATES
    iterations: int | None = None
    intercept: bool = True

    name = "maxent"
    saved_fields = ()
    saved_arrays = "classes_", "class_counts_", "starts_", "trust_", "bias_"
    types_ = Learned[Types]()
    classes_ = Learned[np.ndarray]()
    class_counts_ = Learned[np.ndarray]()
    templates_ = Learned[list[Any]]()
    starts_ = Learned[np.ndarray]()  # where each counter's columns begin
    sigma_ = Learned[float]()
    solution_ = Learned[Solution]()
    trust_ = Learned[np.ndarray]()  # for the counters, then the templates that give scores
    bias_ = Learned[np.ndarray]()

    def fit(self, examples: Any, y: Iterable[Any], sample_weight: Any = None) -> Self:
        """`y` holds the labels, and `sample_weight` how many times each example counts."""
        self._check_settings()
        kind, examples, rows = check_examples(examples)
        labels = check_labels(y, rows)
        copies = check_weights(sample_weight, rows)
        types = column_types(kind, examples)

        used = np.flatnonzero(copies)
        classes, labels = number_classes(labels[used])
        table = as_table(kind, examples, types)
        distinct, observed = merge_copies(fingerprints(table)[used], labels, copies[used])
        table = take(table, used[distinct])

        templates = list(templates_for(table, types, self.templates, observed))
        counts, starts = _counted(_having("count", templates), table)
        merged = merge_identical_columns(counts)
        models = _having("scores", templates)
        bayes = any(isinstance(template, NaiveBayes) for template in templates)
        if models or bayes:
            # Damped n-grams have rows of a set length, so a large number beside them can't narrow the prior.
            damped = [t.scale for t in _having("damped", templates) if t.damped]
            merged = merged._replace(length=hypot(*damped) or merged.length)
            # The trusts do the work of a search. And k copies of everything act as a prior sqrt(k) as wide.
            sigma = self.sigma or first_sigma(merged.length * np.sqrt(np.median(observed.sum(axis=1))))
            blend = Blend(table, counts, merged, models, bayes, sigma, self.iterations)
            solution, trust = blend.fit(observed, self.intercept)
        else:
            sigma = self.sigma or choose_sigma(counts, merged, observed, self.intercept)
            solution = solve(merged, observed, sigma, intercept=self.intercept, iterations=self.iterations)
            trust = np.ones(1)

        self.types_ = types
        self.classes_ = classes
        self.class_counts_ = observed.sum(axis=0)
        self.templates_ = templates
        self.starts_ = starts
        self.sigma_ = float(sigma)
        self.solution_ = solution
        self.trust_ = np.append(np.full(len(starts) - 1, trust[0]), trust[1:])
        self.bias_ = np.asarray(solution.bias)
        if models or bayes:
            self._recall_repeats(table, observed / pastings(observed))
        if self.iterations is None and not self.converged_:
            warnings.warn("MaxEnt did not converge; scale the features or lower sigma", stacklevel=2)
        return self

    def _recall_repeats(self, table: Table, observed: np.ndarray) -> None:
        """The blend was fitted for new examples. Where examples recur, their own labels are evidence too."""
        if observed.sum() > LEAST_COPIES * len(observed):
            self.templates_.append(Recall().fit(fingerprints(table), observed, self._log_p(table)))
            self.trust_ = np.append(self.trust_, 1)

    @property
    def kind_(self) -> str:
        """Of the training examples."""
        return kind_of(self.types_)

    @property
    def counters_(self) -> list[Any]:
        """The templates that give columns of counts."""
        return _having("count", self.templates_)

    @property
    def training_log(self) -> list[dict[str, Any]]:  # type: ignore[override]
        """A property, since scikit-learn lets `fit` set only names that end in an underscore."""
        return [{"iteration": i, "objective": value} for i, value in enumerate(self.solution_.history, 1)]

    @property
    def n_features_in_(self) -> int | None:
        return int(self.starts_[-1]) if self.kind_ == MATRIX else None

    @property
    def converged_(self) -> bool:
        return self.solution_.converged

    @property
    def coef_(self) -> np.ndarray:
        """The counted features' weights, (classes, features), each template's trust included."""
        trust = np.repeat(self.trust_[: len(self.counters_)], np.diff(self.starts_))
        return self.solution_.weights[self.solution_.groups].T * trust

    def evidence(self, table: Table) -> Iterator[np.ndarray]:
        """Each template's scores, (examples, classes), in the order of `trust_` and not yet scaled by it."""
        for template, start in zip(self.counters_, self.starts_, strict=False):
            yield self.solution_.scores(template.count(template.cells(table)), start)
        for template in _having("scores", self.templates_):
            yield template.scores(template.cells(table))

    def _log_p(self, table: Table) -> np.ndarray:
        scores = self.bias_ + sum(map(np.multiply, self.trust_, self.evidence(table)))
        if self.kind_ == TEXTS:
            scores[[not text for text in table[None]]] = np.log(self.class_counts_)
        return log_softmax(scores)

    def predict_log_proba(self, examples: Any) -> np.ndarray:
        """log p(class | example), (examples, classes). An empty text gets the classes' training shares."""
        kind, examples, rows = check_examples(examples)
        log_p = np.empty((rows, len(self.classes_)))
        for start in progress(range(0, rows, BATCH), "predicting"):
            batch = slice(start, start + BATCH)
            log_p[batch] = self._log_p(as_table(kind, examples[batch], self.types_))
        return log_p

    def predict_proba(self, examples: Any) -> np.ndarray:
        return np.exp(self.predict_log_proba(examples))

    def predict(self, examples: Any) -> np.ndarray:
        return self.classes_[self.predict_log_proba(examples).argmax(axis=1)]

    def score(self, examples: Any, y: Iterable[Any], sample_weight: Any = None) -> float:
        """Accuracy, as a fraction."""
        predicted = self.predict(examples)
        labels = check_labels(y, len(predicted))
        if isinstance(labels[0], str) != isinstance(predicted[0], str):
            given, known = (some.tolist()[0] for some in (labels, predicted))
            raise InputError(f"the label {given!r} is not of the type of the classes, such as {known!r}")
        return float(np.average(predicted == labels, weights=check_weights(sample_weight, len(labels))))

    def explain(self, example: Any) -> Explanation:
        """What each feature of one example, or of one row of a table, adds to each class's score."""
        if hasattr(example, "to_frame"):  # as `table.iloc[0]` gives it
            example = example.to_frame().T
        is_row = issparse(example) or getattr(example, "ndim", 0) == 2
        kind, examples, rows = check_examples(example if is_row else [example])
        if rows != 1:
            raise InputError(f"explain takes one example, not {rows}")
        table = as_table(kind, examples, self.types_)
        features, votes = zip(*self._votes(table), strict=True)
        return Explanation(self.classes_.tolist(), list(features), np.array(votes))

    def _votes(self, table: Table) -> Iterator[tuple[tuple[str, str], np.ndarray]]:
        if self.kind_ == TEXTS and table[None] == [""]:
            yield ("empty text", "class shares"), np.log(self.class_counts_)
            return
        trusts = iter(self.trust_)
        for template, start in zip(self.counters_, self.starts_, strict=False):
            row = template.count(template.cells(table))
            weights = next(trusts) * self.solution_.weights[self.solution_.groups[start + row.indices]]
            features = zip(repeat(_title(template)), template.feature_names(row.indices))
            yield from zip(features, row.data[:, None] * weights, strict=True)
        for template in _having("scores", self.templates_):
            votes = next(trusts) * template.scores(template.cells(table))[0]
            yield (_title(template), "log probability"), votes
        yield ("class", "bias"), self.bias_

    def top_features(
        self, label: Any, count: int = 10, only: str | None = None
    ) -> list[tuple[str, str, float]]:
        """Template, feature and the vote of one undamped occurrence, for those that most favour a class.

        `only` names one template or one column to choose from.
        """
        if label not in self.classes_.tolist():
            raise InputError(f"no class is named {label!r}")
        weights = self.coef_[self.classes_.tolist().index(label)]
        top: list[tuple[str, str, float]] = []
        for template, block in zip(self.counters_, np.split(weights, self.starts_[1:-1]), strict=True):
            if only in (None, template.name, template.heading):
                votes = block * getattr(template, "scale", 1)
                best = np.argsort(-votes, kind="stable")[:count]
                top += zip(repeat(_title(template)), template.feature_names(best), votes[best].tolist())
        return sorted(top, key=lambda feature: -feature[2])[:count]

    def summary(self) -> str:
        return (
            f"{len(self.classes_)} classes, {self.starts_[-1]:,} features, sigma {self.sigma_:g}; "
            f"{'converged' if self.converged_ else 'not converged'} after {len(self.training_log)} "
            f"iterations on {self.class_counts_.sum():,.0f} examples"
        )

    def state(self) -> State:
        templates, arrays = storage.pack(self.templates_)
        fields = {
            "settings": {"sigma": self.sigma, "iterations": self.iterations, "intercept": self.intercept},
            "columns": list(self.types_.items()),
            "sigma": self.sigma_,
            "solution": [self.solution_.objective, self.converged_, self.solution_.history],
            "templates": templates,
        }
        arrays |= {name: getattr(self, name) for name in self.saved_arrays}
        return fields, arrays | {"weights": self.solution_.weights, "groups": self.solution_.groups}

    @classmethod
    def from_state(
        cls, fields: dict[str, Any], arrays: dict[str, np.ndarray], functions: Iterable[FeatureFunction] = ()
    ) -> Self:
        model = super().from_state(fields, arrays)
        model.types_ = dict(fields["columns"])
        model.sigma_ = fields["sigma"]
        model.solution_ = Solution(arrays["weights"], arrays["groups"], *fields["solution"])
        # Every column of strings has the user's functions again.
        model.templates_ = list(storage.unpack(fields["templates"], arrays, cycle(functions)))
        if model.kind_ == TEXTS:
            model.templates = [t for t in model.templates_ if not isinstance(t, Recall)]
        return model

    from_version_2 = staticmethod(storage.from_version_2)  # type: ignore[assignment]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return self.settings()

    def set_params(self, **settings: Any) -> Self:
        if unknown := settings.keys() - self.get_params().keys():
            raise InputError(f"MaxEnt has no setting {min(unknown)!r}")
        vars(self).update(settings)
        return self

    def __sklearn_tags__(self) -> Any:
        inputs = InputTags(sparse=True, string=True, dict=True)
        return Tags("classifier", TargetTags(True), classifier_tags=ClassifierTags(), input_tags=inputs)

    def _check_settings(self) -> None:
        sigma = self.sigma
        iterations = self.iterations
        if sigma not in (None, np.inf) and not (isinstance(sigma, Real) and 1e-40 < float(sigma) < 1e40):
            raise InputError(f"sigma is {sigma!r}; give a positive number, inf for no prior, or None")
        if iterations is not None and not (isinstance(iterations, Integral) and iterations > 0):
            raise InputError(f"iterations is {iterations!r}; give a positive whole number or None")
        listed = isinstance(self.templates, Sequence)
        if not listed or not all(isinstance(t, Template) or callable(t) for t in self.templates):
            raise InputError("templates must be a list of functions, NGrams, Features or LanguageModels")


def _counted(counters: list[Any], table: Table) -> tuple[csr_array, np.ndarray]:
    """The features of all these templates side by side, and the column at which each one's begin."""
    if not counters:
        raise InputError("the templates must include n-grams or a function")
    blocks = list(ordered_map(lambda template: template.count(template.cells(table), grow=True), counters))
    # Long texts are counted in single precision, which one small template must not double without need.
    precision = min(block.dtype for block in blocks)
    if all(abs(block).max() < 1e9 for block in blocks if block.dtype != precision and block.nnz):
        blocks = [block.astype(precision, copy=False) for block in blocks]
    counts = hstack(blocks, format="csr")
    if not counts.nnz:
        raise InputError("no example has any feature")
    return counts, starts_of([block.shape[1] for block in blocks])


def _having(method: str, templates: list[Template]) -> list[Any]:
    """A template either has a `count` of features, or gives `scores` of its own."""
    return [template for template in templates if hasattr(template, method)]


def _title(template: Any) -> str:
    return template.name if template.heading is None else f"{template.heading}, {template.name}"


def load_classifier(path: FilePath, functions: Iterable[FeatureFunction] = ()) -> MaxEnt:
    """Pass the `functions` of your own that it was trained with, in that order."""
    return load(path, {MaxEnt.name: f"{__name__}:MaxEnt"}, functions=functions)
