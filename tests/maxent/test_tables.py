"""DataFrames and records, read by their columns' types."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import countwise
from countwise.errors import InputError
from countwise.maxent import DEFAULT_TEMPLATES, MaxEnt, evaluate, load_classifier

SIZE = 400  # of the training part


def customers(size=3 * SIZE):
    """A table in which every column but `noise` tells, its labels, and the least log loss to be had."""
    random = np.random.default_rng(0)
    angry, plan = random.integers(2, size=(2, size))
    age, noise = random.normal(size=(2, size))
    notes = [f"{('thanks', 'refund')[a]} {random.integers(10**6)}" for a in angry]
    columns = {"note": notes, "age": 5e6 + 1e5 * age, "noise": noise / 1000, "plan": pd.Categorical(plan)}
    scores = 3 * angry + 2 * age + 2 * plan - 4
    labels = scores + random.logistic(size=size) > 0
    return pd.DataFrame(columns), labels, np.logaddexp(0, np.where(labels, -scores, scores))[SIZE:].mean()


TABLE, LABELS, LEAST_LOSS = customers()


def fitted(examples, **settings):
    return MaxEnt(**settings).fit(examples[:SIZE], LABELS[:SIZE])


@pytest.fixture(scope="module")
def model():
    return fitted(TABLE)


def test_every_kind_of_column_has_its_say(model):
    assert evaluate(model, TABLE[SIZE:], LABELS[SIZE:]).log_loss < 1.2 * LEAST_LOSS


def test_the_intercept_gives_a_rare_class_its_share():
    random = np.random.default_rng(0)
    columns = random.normal(size=(2000, 3))
    labels = columns[:, 0] + random.logistic(size=2000) > 3.5
    with_one, without = (MaxEnt(intercept=i).fit(columns, labels) for i in (True, False))
    assert with_one.predict_proba(columns)[:, 1].mean() == pytest.approx(labels.mean(), abs=0.002)
    assert without.predict_proba(columns)[:, 1].mean() == pytest.approx(0.5, abs=0.02)
    assert not fitted(TABLE, intercept=False).bias_.any()


def test_a_column_of_texts_is_as_good_as_the_texts():
    forms = TABLE["note"], TABLE[["note"]], TABLE[["note"]].to_dict("records")
    alone, *tables = (fitted(form).predict_proba(form) for form in forms)
    np.testing.assert_allclose(tables, [alone, alone])


def test_units_make_no_difference():
    frame = TABLE[["age", "noise", "plan"]]
    rescaled = frame.assign(age=frame["age"] / 1e9 - 7, noise=frame["noise"] * 1e12)
    first, second = (fitted(form, sigma=0.1).predict_proba(form) for form in (frame, rescaled))
    np.testing.assert_allclose(first, second, atol=0.005)


def test_numbers_are_standardised_over_every_copy():
    model = MaxEnt(1).fit(pd.DataFrame({"x": [2, 12]}), [0, 1], sample_weight=[9, 1])
    np.testing.assert_allclose(model.counters_[0].count([3, 6]).toarray(), [[0], [1]], atol=1e-12)


def test_explanations_name_the_columns(model):
    for row in TABLE.iloc[0], TABLE[:1], TABLE.iloc[0].to_dict():
        explanation = model.explain(row)
        assert {title.split(",")[0] for title, _ in explanation.features} == {*TABLE, "class"}
        assert explanation.probabilities[True] == pytest.approx(model.predict_proba(TABLE[:1])[0, 1])
    assert model.top_features(True, 1, only="plan")[0][:2] == ("plan, category", "1")


def test_a_missing_value_that_training_never_met_casts_no_vote(model):
    nothing = pd.DataFrame({"note": [None], "age": [pd.NA], "noise": [np.nan], "plan": ["unheard of"]})
    assert {title.split(",")[0] for title, _ in model.explain(nothing).features} == {"note", "class"}


@pytest.mark.parametrize("dtype", ["float64", "Int64", "category", "str", "object"])
def test_being_missing_can_be_learned(dtype):
    frame = pd.DataFrame({"x": pd.Series([1, 2, 3, None] * 20, dtype="Int64").astype(dtype)})
    assert MaxEnt().fit(frame, frame["x"].isna()).score(frame, frame["x"].isna()) == 1


def test_a_category_is_the_same_when_pandas_has_made_it_a_float(model):
    as_floats = TABLE[:9].astype({"plan": float})
    np.testing.assert_array_equal(model.predict_proba(as_floats), model.predict_proba(TABLE[:9]))


def test_records_may_mix_columns_with_sparse_features():
    records = [{"age": 1e6 * (i % 5), f"tag {i % 2}": 1} for i in range(40)]
    model = MaxEnt().fit(records, [i % 2 and i % 5 > 1 for i in range(40)])
    new = [{"age": 4e6, "tag 1": 1}, {"age": 0, "tag 1": 1}, {"age": 4e6, "tag 0": 1, "new": 1}]
    assert model.predict(new).tolist() == [1, 0, 0]


def test_a_table_with_a_function_of_ones_own_is_the_same_after_reloading(tmp_path):
    def last(text):
        return [text[-1]]

    frame = TABLE.assign(again=TABLE["note"].str[:8], age=TABLE["age"].mask(TABLE.index % 9 == 0))
    model = fitted(frame, templates=[*DEFAULT_TEMPLATES, last])
    model.save(tmp_path / "model")
    loaded = load_classifier(tmp_path / "model", [last])
    np.testing.assert_array_equal(loaded.predict_proba(frame), model.predict_proba(frame))
    assert repr(loaded.explain(frame[:1])) == repr(model.explain(frame[:1]))


@pytest.mark.parametrize("headings", [["a", "b", "c"], [0, 1, 2]])
def test_columns_are_matched_by_heading(headings, tmp_path):
    frame = pd.DataFrame(np.eye(3), columns=headings)
    fit = MaxEnt().fit(frame, pd.DataFrame({"class": [1.0, 2.0, 3.0]}))
    fit.save(tmp_path / "model")
    turned = frame.iloc[:, [1, 2, 0]]
    for model in (fit, countwise.load(tmp_path / "model")):
        assert model.predict(turned).tolist() == model.predict(np.eye(3)).tolist() == [1, 2, 3]
        for wrong in (frame.rename(columns={headings[0]: "z"}), frame.iloc[:, :2], frame.assign(z=0)):
            with pytest.raises(InputError, match="not those of the training table"):
                model.predict(wrong)
        with pytest.raises(InputError, match="share a heading"):
            model.predict(frame.iloc[:, [0, 1, 2, 0]])


@pytest.mark.parametrize("cell", [np.inf, "many", pd.Timestamp("2020")])
def test_a_cell_that_is_no_number_is_named(model, cell):
    with pytest.raises(InputError, match="column 'age' must hold finite numbers"):
        model.predict(TABLE[:1].assign(age=cell))


def test_a_dataframes_model_of_version_two_gives_the_same_answers():
    """It took the columns as they were, and had no intercept."""
    model = countwise.load(Path(__file__).parent / "table-version-2.model")
    new = pd.DataFrame({"weight": [40, 3], "height": [0.5, 2]})
    np.testing.assert_allclose(model.predict_proba(new)[:, 1], [0.0001954614006949451, 0.745004833275372])
    assert not model.intercept
