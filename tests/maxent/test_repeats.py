"""How often an example occurs is evidence, and a file that is pasted in again says nothing new."""

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.metrics import log_loss

from countwise import datasets
from countwise.errors import InputError
from countwise.maxent import MaxEnt, evaluate, load_classifier
from countwise.maxent.features.recall import Recall

FORMS = {
    "texts": lambda rows: [" ".join("abcdef"[value] for value in row) for row in rows],
    "dicts": lambda rows: [{f"{k}={value}": 1 for k, value in enumerate(row)} for row in rows],
    "table": lambda rows: pd.DataFrame(rows),
    "matrix": lambda rows: rows - 2.5,
}


def noisy_problem(size, seed=0):
    random = np.random.default_rng(seed)
    rows = random.integers(0, 6, (size, 12))
    return rows, (0.5 * rows[:, :3] + random.gumbel(size=(size, 3))).argmax(axis=1)


def peers_loss(examples, labels, new, new_labels):
    peer = LogisticRegressionCV(alphas=np.logspace(-3, 2, 6), cv=3, scoring="neg_log_loss", max_iter=1000)
    return log_loss(new_labels, peer.fit(examples, labels).predict_proba(new))


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize(("pasted", "copies"), [(200, 2), (200, 7), (190, 5)])
def test_a_file_pasted_in_again_does_as_well_as_one_copy(form, pasted, copies):
    rows, labels = noisy_problem(800)
    again = np.append(np.tile(np.arange(pasted), copies), np.arange(pasted, 200))
    models = (MaxEnt().fit(form(rows[some]), labels[some]) for some in (np.arange(200), again))
    once, repeated = (evaluate(model, form(rows[200:]), labels[200:]).log_loss for model in models)
    assert repeated == pytest.approx(once, rel=0.05)


@pytest.mark.parametrize("size", [500, 5000])
def test_rare_flags_are_all_learned(size):
    flags = np.random.default_rng(0).random((2, size, 10)) < 0.03
    assert MaxEnt().fit(flags[0], flags[0].any(axis=1)).score(flags[1], flags[1].any(axis=1)) == 1


def test_rare_risks_are_those_observed():
    positives = np.array([9, 50, 251, 1000])
    weights = np.append(5000 - positives, positives)
    model = MaxEnt().fit(np.tile(np.eye(4), (2, 1)), [0] * 4 + [1] * 4, sample_weight=weights)
    np.testing.assert_allclose(model.predict_proba(np.eye(4))[:, 1], positives / 5000, rtol=0.03)


@pytest.mark.parametrize(("groups", "size", "spread"), [(200, 1000, 0.7), (100, 2000, 0.3), (10, 1000, 3)])
def test_repeated_rows_do_as_well_as_cross_validated_logistic_regression(groups, size, spread):
    random = np.random.default_rng(0)
    group = random.integers(groups, size=size + 5000)
    labels = spread * random.normal(size=groups)[group] + random.logistic(size=len(group)) > 1
    rows = np.eye(groups)[group]
    ours = evaluate(MaxEnt().fit(rows[:size], labels[:size]), rows[size:], labels[size:])
    assert ours.log_loss < 1.05 * peers_loss(rows[:size], labels[:size], rows[size:], labels[size:])


@pytest.mark.parametrize("words", [3, 30], ids=["names", "prose"])
@pytest.mark.parametrize("slips", [0, 0.2])
def test_a_log_of_texts_does_as_well_as_cross_validated_logistic_regression(words, slips):
    random = np.random.default_rng(0)
    pool = np.array([" ".join(f"w{word}" for word in row) for row in random.integers(500, size=(200, words))])
    drawn = random.zipf(1.3, 4000) % 200
    labels = np.where(random.random(4000) < slips, random.integers(3, size=4000), drawn % 3)
    ours = evaluate(MaxEnt().fit(pool[drawn[:2000]], labels[:2000]), pool[drawn[2000:]], labels[2000:])
    counts = CountVectorizer().fit_transform(pool)[drawn]
    assert ours.log_loss < 1.05 * peers_loss(counts[:2000], labels[:2000], counts[2000:], labels[2000:])


def test_where_copies_disagree_one_label_cannot_make_the_blend_certain():
    observed = np.array([[80, 20], [20, 80], [1, 0]])
    flattered = np.log([[0.8, 0.2], [0.2, 0.8], [1 - 1e-9, 1e-9]])
    floor = 41 / (41 + 198) / 2  # 40 disagreements and one more, in 198 repeats, over two classes
    votes = Recall().fit("abc", observed, flattered).scores(["c", "new"])
    assert np.exp(flattered[2] + votes[0])[1] == pytest.approx(floor / (1 + floor), rel=0.01)
    assert not votes[1].any()


def test_a_text_that_always_has_one_label_is_all_but_certain(tmp_path):
    texts = ["thanks", "refund", "hello"]
    MaxEnt().fit(texts * 1000, [0, 1, 0] * 1000).save(tmp_path / "model")
    model = load_classifier(tmp_path / "model")
    assert model.predict_proba(texts)[range(3), [0, 1, 0]].min() > 0.999
    assert model.explain("refund").probabilities[1] == pytest.approx(model.predict_proba(texts)[1, 1])


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_weight_is_a_count(form):
    rows, labels = noisy_problem(60)
    weights = np.arange(60) % 4
    weighted = MaxEnt().fit(form(rows), labels, sample_weight=weights)
    repeated = MaxEnt().fit(form(rows.repeat(weights, axis=0)), labels.repeat(weights))
    np.testing.assert_allclose(weighted.predict_proba(form(rows)), repeated.predict_proba(form(rows)))
    right = weighted.predict(form(rows)) == labels
    assert weighted.score(form(rows), labels, weights) == pytest.approx(right.repeat(weights).mean())


@pytest.mark.parametrize("weights", [[1], [1, -1], [0, 0], [1, np.nan], ["1", "2"], [[1], [2]]])
def test_bad_weights_are_named(weights):
    with pytest.raises(InputError, match="sample_weight"):
        MaxEnt().fit(np.eye(2), [0, 1], weights)


def test_a_few_examples_seen_often_get_their_labels_frequencies():
    examples = [{"colour": "red"}] * 1000 + [{"colour": "blue"}] * 1000
    model = MaxEnt().fit(examples, [1] * 20 + [0] * 980 + [1] * 700 + [0] * 300)
    np.testing.assert_allclose(model.predict_proba(examples[999:1001])[:, 1], [0.02, 0.7], atol=0.005)


def test_a_text_with_two_labels_gets_the_commoner():
    texts = ["Fexazol", "Aldbury", *["Georgia"] * 10]
    labels = ["drug", "place", "person", *["place"] * 9]
    assert MaxEnt().fit(texts, labels).predict(texts[:3]).tolist() == ["drug", "place", "place"]


def test_with_a_given_sigma_every_copy_counts_as_in_scikit_learn():
    rows, labels = noisy_problem(40)
    rows = np.vstack([rows, rows[:10], rows[:10]]) / 5
    labels = np.concatenate([labels, labels[:20]])
    peer = LogisticRegression(alpha=4, fit_intercept=False, tol=1e-10).fit(rows, labels)
    np.testing.assert_allclose(MaxEnt(0.5, intercept=False).fit(rows, labels).coef_, peer.coef_, atol=1e-4)


def test_with_a_given_sigma_the_blend_still_holds_copies_out_together():
    rows, labels = noisy_problem(100)
    texts = FORMS["texts"](rows)
    five = MaxEnt(0.1).fit(texts * 5, np.tile(labels, 5))
    wider = MaxEnt(0.1 * 5**0.5).fit(texts, labels)
    np.testing.assert_allclose(five.trust_, wider.trust_, atol=0.01)


@pytest.mark.real_data
def test_five_copies_of_three_thousand_names():
    names, labels = (column[::8] for column in datasets.proper_nouns("train"))
    validation = datasets.proper_nouns("validate")
    once, five = (evaluate(MaxEnt().fit(names * n, labels * n), *validation).log_loss for n in (1, 5))
    assert five == pytest.approx(once, rel=0.01)
