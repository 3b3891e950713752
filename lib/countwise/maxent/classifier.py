"""The MaxEnt classifier, with scikit-learn's interface and no need of scikit-learn."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import repeat
from numbers import Integral, Real
from operator import call
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, hstack, issparse
lazy from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

from countwise._support.arrays import starts_of
from countwise._support.threads import ordered_map
from countwise.errors import InputError
from countwise.io.text import FilePath
from countwise.kernels.softmax import log_softmax
from countwise.maxent import crossfit, solvers, storage
from countwise.maxent.examples import FEATURES, MATRIX, TEXTS, check_examples, check_labels, number_classes
from countwise.maxent.explanation import Explanation
from countwise.maxent.features.language_models import LanguageModels
from countwise.maxent.features.naive_bayes import NaiveBayes
from countwise.maxent.features.templates import DEFAULT_TEMPLATES, default_templates
from countwise.maxent.features.vectorise import Columns, FeatureFunction, Features, NGrams, Template, as_given
from countwise.model import Learned, Model, State, load
from countwise.progress import progress

BATCH = 4096  # examples scored at a time
SAVED_ARRAYS = "classes_", "class_counts_", "starts_", "trust_", "bias_"


@dataclass(eq=False, repr=False)
class MaxEnt(Model):
    """p(y | x) proportional to exp(sum_k x[k] w[k, y]), with a Gaussian prior on the weights.

    sigma: the prior's standard deviation. `None` chooses it on held-out folds; `inf` means no prior.
    templates: what to extract from texts. The default suits names; for longer texts or many classes it gives
        way to `PROSE_TEMPLATES`. Feature dicts, feature lists and matrices are used as given.
    iterations: run plain L-BFGS for at most this many. `None` solves to the optimum, roughly in a blend.

    When it chooses sigma it also counts a repeated example once; with a given sigma every copy counts.
    A language model flatters the texts that it was trained on. So when the templates include some, the
    weight of each template's score (`trust_`) and of each class (`bias_`) is fitted on held-out folds.
    """

    sigma: float | None = None
    templates: Sequence[Template | FeatureFunction] = DEFAULT_TEMPLATES
    iterations: int | None = None

    name = "maxent"
    kind_ = Learned[str]()  # of examples
    classes_ = Learned[np.ndarray]()
    class_counts_ = Learned[np.ndarray]()
    counters_ = Learned[list[NGrams | Features | Columns]]()  # the templates that give columns
    starts_ = Learned[np.ndarray]()  # where each one's columns begin
    language_models_ = Learned[list[LanguageModels]]()
    naive_bayes_ = Learned[bool]()  # whether it is blended into the weights
    sigma_ = Learned[float]()
    solution_ = Learned[solvers.Solution]()
    trust_ = Learned[np.ndarray]()  # for the counters, then the language models
    bias_ = Learned[np.ndarray]()

    def fit(self, examples: Any, y: Iterable[Any]) -> Self:
        """`y` holds the labels, under the name that scikit-learn asks for."""
        self._check_settings()
        kind, examples, rows, headings = check_examples(examples)
        classes, labels = number_classes(check_labels(y, rows))
        templates = self._fresh_templates(kind, examples, headings, len(classes))
        (counters, models), bayes = _by_type(templates), NaiveBayes() in templates
        observed, plain = np.eye(len(classes))[labels], self.sigma is not None and not (models or bayes)
        if kind == TEXTS and not plain:
            examples, observed = crossfit.merge_copies(examples, observed)
        blocks = list(ordered_map(lambda template: template.count(examples, grow=True), counters))
        counts = blocks[0] if len(blocks) == 1 else hstack(blocks, format="csr")
        if not counts.nnz:
            raise InputError("no example has any feature")
        starts = starts_of([block.shape[1] for block in blocks])
        del blocks
        trust, bias, sigma = np.ones(len(counters)), np.zeros(len(classes)), float(self.sigma or 0)
        if plain:
            solution = self._solved(counts, None, observed, sigma)
        else:
            if kind != TEXTS:
                counts, observed = crossfit.merge_copies(counts, observed)
            folds = crossfit.CrossFit(counts, observed if sigma else crossfit.discount_copies(observed))
            if models or bayes:
                sigma, solution, trust, bias = self._blended(folds, starts, examples, models, bayes)
            else:
                solution = self._solved(counts, folds.merged, folds.observed, sigma := folds.choose_sigma())
        if self.iterations is None and not solution.converged:
            warnings.warn("MaxEnt did not converge; scale the features or lower sigma", stacklevel=2)
        self.kind_, self.classes_, self.class_counts_ = kind, classes, np.bincount(labels)
        self.counters_, self.language_models_, self.naive_bayes_ = counters, models, bayes
        self.starts_, self.sigma_, self.solution_ = starts, sigma, solution
        self.trust_, self.bias_ = trust, bias
        return self

    def _solved(
        self,
        counts: csr_array,
        merged: solvers.Merged | None,
        observed: np.ndarray,
        sigma: float,
        tolerance: float = solvers.TOLERANCE,
    ) -> solvers.Solution:
        if self.iterations is None:
            return solvers.solve(merged or counts, observed, sigma, tolerance)
        return solvers.lbfgs(counts, observed, sigma, self.iterations)

    def _blended(
        self,
        folds: crossfit.CrossFit,
        starts: np.ndarray,
        texts: list[str],
        models: list[LanguageModels],
        bayes: bool,
    ) -> tuple[float, solvers.Solution, np.ndarray, np.ndarray]:
        """Fit each part to all the rows and to the folds, side by side: sigma, the weights, trust and bias.

        Naive Bayes joins the weights themselves, so with it the counted templates share one trust.
        """
        first_sigma, *modelled = _side_by_side(
            "preparing", folds.first_sigma, *(partial(folds.modelled, model, texts) for model in models)
        )
        sigma = float(self.sigma or first_sigma)  # the blend's trust does the work of a search
        solution, counted, *naive = _side_by_side(
            "fitting",
            partial(self._solved, folds.counts, folds.merged, folds.observed, sigma, solvers.ROUGH_TOLERANCE),
            partial(folds.counted, sigma, None if bayes else starts),
            *[folds.by_naive_bayes] * bayes,
        )
        scores = [counted, *modelled, *naive]
        usual = np.append(np.ones(len(counted)), np.zeros(len(scores) - 1))
        trust, bias = crossfit.fit_blend(np.concatenate(scores), folds.truth, usual)
        if bayes:
            weights = folds.naive_bayes(folds.observed)
            weights *= trust[-1] / trust[0]
            solution.weights += weights if self.iterations is None else weights[folds.merged.groups]
            trust = np.append(np.full(len(starts) - 1, trust[0]), trust[1:-1])
        return sigma, solution, trust, bias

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

    def evidence(self, batch: Any) -> Iterator[np.ndarray]:
        """Each template's scores, (examples, classes), in the order of `trust_` and not yet scaled by it."""
        yield from map(self.solution_.scores, (t.count(batch) for t in self.counters_), self.starts_)
        yield from (model.scores(batch) for model in self.language_models_)

    def predict_log_proba(self, examples: Any) -> np.ndarray:
        """log p(class | example), (examples, classes). An empty text gets the classes' training shares."""
        examples, rows = self._checked(examples)
        scores = np.tile(self.bias_, (rows, 1))
        for start in progress(range(0, rows, BATCH), "predicting"):
            for trust, votes in zip(self.trust_, self.evidence(examples[start : start + BATCH]), strict=True):
                scores[start : start + BATCH] += trust * votes
        if self.kind_ == TEXTS:
            scores[[i for i, text in enumerate(examples) if not text]] = np.log(self.class_counts_)
        return log_softmax(scores)

    def predict_proba(self, examples: Any) -> np.ndarray:
        return np.exp(self.predict_log_proba(examples))

    def predict(self, examples: Any) -> np.ndarray:
        return self.classes_[self.predict_log_proba(examples).argmax(axis=1)]

    def score(self, examples: Any, y: Iterable[Any]) -> float:
        """Accuracy, as a fraction."""
        predicted = self.predict(examples)
        return float(np.mean(predicted == check_labels(y, len(predicted))))

    def explain(self, example: Any) -> Explanation:
        """What each feature of one example adds to each class's score."""
        is_row = issparse(example) or getattr(example, "ndim", 0) == 2
        batch, rows = self._checked(example if is_row else [example])
        if rows != 1:
            raise InputError(f"explain takes one example, not {rows}")
        classes = self.classes_.tolist()
        if self.kind_ == TEXTS and not batch[0]:
            return Explanation(classes, [("empty text", "class shares")], np.log([self.class_counts_]))
        features, votes = [], []
        for template, start, trust in zip(self.counters_, self.starts_, self.trust_, strict=False):
            row = template.count(batch)
            features += [(template.name, name) for name in template.feature_names(row.indices)]
            weights = self.solution_.weights[self.solution_.groups[start + row.indices]]
            votes.append(trust * row.data[:, None] * weights)
        for model, trust in zip(self.language_models_, self.trust_[len(self.counters_) :], strict=True):
            features.append((model.name, "log probability"))
            votes.append(trust * model.scores(batch))
        if self.language_models_ or self.naive_bayes_:
            features.append(("class", "bias"))
            votes.append(self.bias_[None])
        return Explanation(classes, features, np.concatenate(votes))

    def top_features(self, label: Any, count: int = 10, only: Any = None) -> list[tuple[str, str, float]]:
        """Template, feature and the vote of one undamped occurrence, for those that most favour a class.

        `only` is one template to choose from, or its name.
        """
        if label not in self.classes_.tolist():
            raise InputError(f"no class is named {label!r}")
        name = getattr(Features(only) if callable(only) else only, "name", only)
        weights = self.coef_[self.classes_.tolist().index(label)]
        top: list[tuple[str, str, float]] = []
        for template, block in zip(self.counters_, np.split(weights, self.starts_[1:-1]), strict=True):
            if name in (None, template.name):
                votes = block * getattr(template, "scale", 1)
                best = np.argsort(-votes, kind="stable")[:count]
                top += zip(repeat(template.name), template.feature_names(best), votes[best].tolist())
        return sorted(top, key=lambda feature: -feature[2])[:count]

    def summary(self) -> str:
        return (
            f"{len(self.classes_)} classes, {self.starts_[-1]:,} features, sigma {self.sigma_:g}; "
            f"{'converged' if self.converged_ else 'not converged'} after {len(self.training_log)} "
            f"iterations on {self.class_counts_.sum():,} examples"
        )

    def state(self) -> State:
        templates, arrays = storage.pack(
            [*self.counters_, *self.language_models_, *[NaiveBayes()] * self.naive_bayes_]
        )
        fields = {
            "settings": {"sigma": self.sigma, "iterations": self.iterations},
            "examples": self.kind_,
            "sigma": self.sigma_,
            "solution": [self.solution_.objective, self.converged_, self.solution_.history],
            "templates": templates,
        }
        arrays |= {name: getattr(self, name) for name in SAVED_ARRAYS}
        return fields, arrays | {"weights": self.solution_.weights, "groups": self.solution_.groups}

    @classmethod
    def from_state(
        cls, fields: dict[str, Any], arrays: dict[str, np.ndarray], functions: Iterable[FeatureFunction] = ()
    ) -> Self:
        model = cls(**fields["settings"])
        vars(model).update({name: arrays[name] for name in SAVED_ARRAYS})
        model.kind_, model.sigma_ = fields["examples"], fields["sigma"]
        model.solution_ = solvers.Solution(arrays["weights"], arrays["groups"], *fields["solution"])
        templates = list(storage.unpack(fields["templates"], arrays, iter(functions)))
        model.counters_, model.language_models_ = _by_type(templates)
        model.naive_bayes_ = NaiveBayes() in templates
        if model.kind_ == TEXTS:
            model.templates = templates
        return model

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
        sigma, iterations = self.sigma, self.iterations
        if sigma not in (None, np.inf) and not (isinstance(sigma, Real) and 1e-40 < float(sigma) < 1e40):
            raise InputError(f"sigma is {sigma!r}; give a positive number, inf for no prior, or None")
        if iterations is not None and not (isinstance(iterations, Integral) and iterations > 0):
            raise InputError(f"iterations is {iterations!r}; give a positive whole number or None")
        listed = isinstance(self.templates, Sequence)
        if not listed or not all(isinstance(t, Template) or callable(t) for t in self.templates):
            raise InputError("templates must be a list of functions, NGrams, Features or LanguageModels")

    def _fresh_templates(self, kind: str, examples: Any, headings: list[str], classes: int) -> list[Template]:
        if kind == MATRIX:
            return [Columns(examples.shape[1], headings)]
        if kind == FEATURES:
            return [Features(as_given)]
        if all(isinstance(t, LanguageModels | NaiveBayes) for t in self.templates):
            raise InputError("the templates must include n-grams or a function")
        templates = (
            default_templates(examples, classes) if self.templates == DEFAULT_TEMPLATES else self.templates
        )
        return [replace(t) if isinstance(t, Template) else Features(t) for t in templates]

    def _checked(self, examples: Any) -> tuple[Any, int]:
        kind, examples, rows, headings = check_examples(examples)
        if kind != self.kind_ and rows:
            raise InputError(f"this classifier was trained on {self.kind_}, and was given {kind}")
        if isinstance(columns := self.counters_[0], Columns):
            examples = columns.arrange(examples, headings)
        return examples, rows


def _side_by_side(label: str, *jobs: Callable[[], Any]) -> list[Any]:
    return list(progress(ordered_map(call, jobs), label, len(jobs)))


def _by_type(templates: list[Template]) -> tuple[list[NGrams | Features | Columns], list[LanguageModels]]:
    counters = [t for t in templates if isinstance(t, NGrams | Features | Columns)]
    return counters, [t for t in templates if isinstance(t, LanguageModels)]


def load_classifier(path: FilePath, functions: Iterable[FeatureFunction] = ()) -> MaxEnt:
    """Pass the `functions` of your own that it was trained with, in that order."""
    return load(path, {MaxEnt.name: f"{__name__}:MaxEnt"}, functions=functions)
