import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix
from scipy.stats import binomtest, ttest_1samp
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import countwise
from countwise import datasets
from countwise.display.style import svg
from countwise.errors import InputError
from countwise.maxent import (
    DEFAULT_TEMPLATES,
    NAME_TEMPLATES,
    LanguageModels,
    MaxEnt,
    NGrams,
    evaluate,
    load_classifier,
)
from countwise.maxent.evaluation import Evaluation, calibration, wilson_interval
from figures.chapter_08 import confusion_table, draw_calibration, draw_explanation, mistakes_table
from figures.gains import paired_interval

ANIMALS = [["fuzzy", "claws", "small"], ["fuzzy", "claws", "big"], ["claws", "medium"]]
KINDS = ["cat", "bear", "cat"]
FORMS = {"drug": "{}azol", "place": "{}bury", "company": "{}co Inc."}
STEMS = ["Al", "Bren", "Cor", "Dun", "El", "Fal", "Gar", "Hol"]
TEXTS = [form.format(stem) for form in FORMS.values() for stem in STEMS]
LABELS = [label for label in FORMS for _ in STEMS]
NEW = ["Wexazol", "Wexbury", "Wexco Inc."]


@pytest.fixture(scope="module")
def model():
    return MaxEnt().fit(TEXTS, LABELS)


@pytest.mark.parametrize("iterations", [None, 40])
@pytest.mark.parametrize(("sigma", "cat"), [(1, 0.7313), (np.inf, 1.0)])
def test_minitest(sigma, cat, iterations):
    fit = MaxEnt(sigma, iterations=iterations, intercept=False).fit(ANIMALS, KINDS)
    assert fit.predict_proba([["claws", "small"]])[0, 1] == pytest.approx(cat, abs=1e-4)
    assert fit.converged_


def test_lists_dicts_and_matrices_give_the_same_model():
    expected = MaxEnt(1).fit(ANIMALS, KINDS).predict_proba(ANIMALS)
    dicts = [dict.fromkeys(animal, 1) for animal in ANIMALS]
    frame = pd.DataFrame(dicts).fillna(0)
    for form in (dicts, frame, frame.to_numpy().tolist(), csr_matrix(frame.to_numpy(int))):
        np.testing.assert_allclose(MaxEnt(1).fit(form, KINDS).predict_proba(form), expected, atol=1e-6)


def test_default_model_generalises_and_gives_distributions(model):
    assert model.predict(NEW).tolist() == list(FORMS)
    probabilities = model.predict_proba([*NEW, "東京", "\ud800", "x" * 5000])
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    assert model.predict([]).shape == (0,)
    assert "converged" in repr(model)
    assert not any(template.vocabulary for template in NAME_TEMPLATES)


@pytest.mark.parametrize(
    "texts", [["Иванов", "田中"], ["Иванов", "Петров", "田中"], ["Иванов"] * 9 + ["田中"]]
)
def test_a_class_with_one_example_is_learnt(texts):
    labels = ["ru"] * (len(texts) - 1) + ["ja"]
    assert MaxEnt().fit(texts, labels).predict(texts).tolist() == labels


def test_the_blend_trusts_language_models_just_when_they_help_on_new_texts():
    random = np.random.default_rng(0)
    labels = np.arange(300) % 2

    def fit_to(alphabets):
        texts = ["".join(random.choice(list(alphabets[label]), 12)) for label in labels]
        return MaxEnt(1, [lambda text: ["any"], LanguageModels()]).fit(texts[:200], labels[:200]), texts[200:]

    telling, new = fit_to(["aaabcd", "abcddd"])
    assert telling.score(new, labels[200:]) > 0.8
    noise, new = fit_to(["abcd", "abcd"])
    assert evaluate(noise, new, labels[200:]).log_loss < 0.75


def test_an_empty_text_gets_the_class_shares():
    fit = MaxEnt().fit(["a", "b", "c", ""], [0, 1, 1, 1])
    np.testing.assert_allclose(fit.predict_proba(["", " "]), [[0.25, 0.75]] * 2)


@pytest.mark.parametrize("text", [*NEW, "", "語"])
def test_votes_add_up_to_the_prediction(model, text):
    explanation = model.explain(text)
    probabilities = model.predict_proba([text])[0]
    assert explanation.probabilities == pytest.approx(dict(zip(model.classes_, probabilities, strict=True)))
    second, first = np.sort(probabilities)[-2:]
    assert sum(margin for *_, margin in explanation.reasons()) == pytest.approx(np.log(first / second))


def test_top_features_are_the_telling_ones(model):
    top = model.top_features("place", 5, "lowercase 1-5-grams")
    assert len(top) == 5
    assert all(name and name in "bury$" and vote > 0 for _, name, vote in top)
    assert "Log odds of drug" in repr(model.explain("Wexazol"))


@pytest.mark.parametrize(
    ("examples", "labels", "message"),
    [
        (["a", "b"], ["x", "x"], "more than one class"),
        (["a", "b"], ["x"], "2 examples and 1 labels"),
        ([], [], "0 examples"),
        ("ab", ["x", "y"], "list of examples"),
        (["a", np.nan], ["x", "y"], "index 1 is nan"),
        (["a", "b"], ["x", None], "label at index 1"),
        ([{"f": 1}, {"g": np.nan}], ["x", "y"], "'g' of {'g': nan} is nan"),
        ([{"f": 1}, {"g": [1, 2]}], ["x", "y"], "a number or a string"),
        (np.array([[1, 0], [0, np.inf]]), ["x", "y"], "column 1 of the example at index 1 is inf"),
        (np.array([["a"], ["b"]]), ["x", "y"], "texts as a list"),
        (np.eye(3), [0.5, 1.5, 0.5], "0.5, a missing or continuous value"),
        (["a", "b"], "xy", "list of labels"),
        (["a", "b"], pd.DataFrame({"x": [0, 1], "y": [1, 0]}), "label at index 0"),
        ([{}, {}], ["x", "y"], "gave no feature"),
        (np.zeros((2, 2)), ["x", "y"], "no example has any feature"),
        (["a"] * 1001, range(1001), "limit is 1,000"),
    ],
)
def test_bad_training_data_is_named(examples, labels, message):
    with pytest.raises(InputError, match=message):
        MaxEnt().fit(examples, labels)


@pytest.mark.parametrize("setting", [{"sigma": 0}, {"sigma": np.nan}, {"iterations": 0}, {"templates": len}])
def test_bad_settings_are_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        MaxEnt(**setting).fit(TEXTS, LABELS)


def test_bad_predictions_are_named(model):
    with pytest.raises(InputError, match="trained on texts"):
        model.predict([{"a": 1}])
    with pytest.raises(InputError, match="not been fitted"):
        MaxEnt().predict(["a"])
    with pytest.raises(InputError, match="3 features"):
        MaxEnt(1).fit(np.eye(2), [0, 1]).predict(np.eye(3))


def test_inside_scikit_learn():
    assert cross_val_score(MaxEnt(), pd.Series(TEXTS), LABELS, cv=2, scoring="roc_auc_ovr").min() > 0.95
    pipeline = make_pipeline(TfidfVectorizer(analyzer="char", ngram_range=(1, 3)), MaxEnt())
    search = GridSearchCV(pipeline, {"maxent__sigma": [0.01, 3]}, cv=2, scoring="neg_log_loss")
    assert search.fit(TEXTS, LABELS).best_params_ == {"maxent__sigma": 3}
    assert search.predict(NEW).tolist() == list(FORMS)


@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_own_checks():
    excused = {
        "check_estimators_unfitted": "wants scikit-learn's NotFittedError; ours has the same base classes",
        "check_supervised_y_2d": "wants scikit-learn's warning for a column of labels, which we just accept",
    }
    results = check_estimator(MaxEnt(), on_fail=None)
    assert {result["check_name"] for result in results if result["status"] == "failed"} == excused.keys()


def test_scikit_learn_is_not_needed():
    program = """import sys; sys.modules["sklearn"] = None
from countwise.maxent import MaxEnt
print(MaxEnt(iterations=5).fit(["a", "b"], [0, 1]).score(["a"], [0]))"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1.0\n"


@pytest.mark.parametrize(("trained", "given"), [([0, 1], ["0", "1"]), (["0", "1"], [0, 1])])
def test_labels_of_another_type_cannot_be_scored(trained, given):
    with pytest.raises(InputError, match="not of the type of the classes"):
        MaxEnt(1).fit(np.eye(2), trained).score(np.eye(2), given)


@pytest.mark.parametrize("result", [3, 0, 0.5, True, None, [], {}, "", {"sizes": [1]}])
def test_a_template_that_gives_no_features_is_named(result):
    def mine(text):
        return result

    with pytest.raises(InputError, match="the template 'mine'"):
        MaxEnt(1, [*DEFAULT_TEMPLATES, mine]).fit(TEXTS, LABELS)


def test_a_plain_function_is_a_template():
    def last_letter(text):
        return None if text.endswith(".") else [text[-1]]

    fit = MaxEnt(1, [NGrams(), last_letter]).fit(TEXTS, LABELS)
    assert fit.top_features("place", 1, "last letter")[0][:2] == ("last letter", "y")


@pytest.mark.parametrize("examples", [TEXTS, [text.split() for text in TEXTS], np.eye(len(TEXTS))])
def test_a_reloaded_model_predicts_the_same_and_a_refit_saves_the_same(examples, tmp_path):
    fit = MaxEnt().fit(examples, LABELS)
    fit.save(tmp_path / "first")
    loaded = countwise.load(tmp_path / "first")
    assert (repr(loaded), loaded.training_log) == (repr(fit), fit.training_log)
    np.testing.assert_array_equal(loaded.predict_proba(examples), fit.predict_proba(examples))
    loaded.fit(examples, LABELS).save(tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


def test_a_users_function_must_be_handed_back(tmp_path):
    def length(text):  # shares its name with a built-in template
        return {"last": text[-1]}

    MaxEnt(1, [length]).fit(TEXTS, LABELS).save(tmp_path / "model")
    with pytest.raises(InputError, match="function 'length'"):
        load_classifier(tmp_path / "model")
    assert load_classifier(tmp_path / "model", [length]).predict(NEW).tolist() == list(FORMS)


def test_a_model_saved_by_version_one_still_opens():
    saved = load_classifier(Path(__file__).parents[1] / "saved_models" / "maxent.model")
    recorded = [[4.65e-05, 0.9997652, 0.0001883], [0.9998555, 5.75e-05, 8.7e-05]]
    np.testing.assert_allclose(saved.predict_proba(["Wexazol", "Wex Inc."]), recorded, atol=1e-6)


def test_evaluation_counts_by_hand():
    probabilities = np.array([[0.95, 0.05], [0.65, 0.35], [0.38, 0.62]])
    result = Evaluation(["a", "b"], np.log(probabilities), np.array([0, 1, 1]))
    assert result.log_loss == pytest.approx(-np.log(0.95 * 0.35 * 0.62) / 3)
    np.testing.assert_allclose(calibration(result.confidence, result.right), [[0.635, 0.95], [1, 1], [2, 1]])
    assert wilson_interval(81, 90) == pytest.approx(tuple(binomtest(81, 90).proportion_ci(method="wilson")))
    assert confusion_table(result).to_numpy().tolist() == [[1, 0, 1], [1, 1, 0.5]]
    assert mistakes_table(["x", "y", "z"], result).to_numpy().tolist() == [
        ["y", "b", "a", pytest.approx(0.65)]
    ]


def test_a_paired_interval_is_the_t_interval_of_many_differences():
    differences = np.repeat([1, -1, 0], [90, 50, 2000])
    expected = ttest_1samp(differences, 0).confidence_interval()
    mean, reach = paired_interval(differences)
    assert (mean - reach, mean + reach) == pytest.approx(tuple(expected), abs=1e-4)


def test_figures_show_labels_as_typed():
    labels = ["$a_b$", "c\\d"]
    fit = MaxEnt(1).fit(["$x$", "y"], labels)
    result = evaluate(fit, ["$x$", "y"], labels)
    assert all(f">{label}<" in svg(draw_explanation(fit.explain("$x$"))) for label in labels)
    assert "perfect calibration" in svg(draw_calibration(result))


@pytest.mark.real_data
def test_the_handouts_unigram_baseline():
    fit = MaxEnt(1, [NGrams("characters", 1, 1)], iterations=40, intercept=False).fit(
        *datasets.proper_nouns("train")
    )
    assert fit.score(*datasets.proper_nouns("test")) == pytest.approx(0.644, abs=0.005)


@pytest.mark.real_data
def test_ninety_percent_on_proper_nouns():
    fit = MaxEnt().fit(*datasets.proper_nouns("train"))
    assert fit.converged_
    assert fit.score(*datasets.proper_nouns("test")) >= 0.9
