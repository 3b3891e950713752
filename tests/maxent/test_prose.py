"""The default for texts that are longer than names."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import csr_array, hstack
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import ComplementNB

from benchmarks.passages import passages
from countwise.kernels.softmax import log_softmax
from countwise.maxent import (
    DEFAULT_TEMPLATES,
    NAME_TEMPLATES,
    PROSE_TEMPLATES,
    Features,
    MaxEnt,
    NaiveBayes,
    NGrams,
    blend,
    evaluate,
    load_classifier,
)
from countwise.maxent.columns import fingerprints
from countwise.maxent.features.naive_bayes import SMOOTHING, naive_bayes
from countwise.maxent.solvers import ROUGH_TOLERANCE, merge_identical_columns, solve


def sentences(size, classes=3, seed=0):
    """Each class has its own favourite words."""
    rng = np.random.default_rng(seed)
    labels = np.arange(size) % classes
    words = (rng.zipf(1.3, (size, 14)) + 5 * labels[:, None] * (rng.random((size, 14)) < 0.6)) % 300
    return [" ".join(f"w{word}" for word in row) for row in words], labels


TEXTS, LABELS = sentences(300)
NEW = sentences(300, seed=1)


@pytest.fixture(scope="module")
def model():
    return MaxEnt().fit(TEXTS, LABELS)


def test_damped_counts_are_scikit_learns_tf_idf():
    template = NGrams("words", 1, 1, scale=3, damped=True)
    peer = TfidfVectorizer(sublinear_tf=True).fit(TEXTS)
    template.count(TEXTS, grow=True)
    texts = [*NEW[0], "", "unknown"]
    counts = template.count(texts).toarray()
    names = template.feature_names(range(counts.shape[1]))
    ours = counts[:, [names.index(word) for word in peer.get_feature_names_out()]]
    np.testing.assert_allclose(ours, 3 * peer.transform(texts).toarray(), atol=1e-6)


def test_naive_bayes_is_scikit_learns_though_columns_are_merged():
    counts = csr_array(np.random.default_rng(0).poisson(0.5, (60, 8)).astype(float))
    counts = hstack([counts, counts[:, :3], counts[:, :1]], format="csr")
    labels = np.arange(60) % 7 % 3
    merged = merge_identical_columns(counts)
    votes, widths = (table[merged.groups] for table in naive_bayes(merged, np.eye(3)[labels]))
    peer = ComplementNB(alpha=merged.length * SMOOTHING).fit(counts, labels)
    np.testing.assert_allclose(log_softmax(counts @ votes), peer.predict_log_proba(counts), atol=1e-4)
    np.testing.assert_allclose(widths**2, np.ptp(peer.feature_log_prob_, axis=0) + 0.1, atol=1e-4)


def test_the_default_follows_the_texts_and_the_classes(model):
    def is_prose(fitted):
        return fitted.templates_[:3] == [*PROSE_TEMPLATES]

    short = [text[:12] for text in TEXTS]
    assert is_prose(model) and is_prose(clone(MaxEnt()).fit(short, np.arange(300) % 13))
    assert is_prose(MaxEnt().fit(TEXTS + ["a"] * 3000, [*LABELS, *[0] * 3000]))
    assert not is_prose(MaxEnt().fit(short, LABELS))
    assert not is_prose(MaxEnt(templates=NAME_TEMPLATES).fit(TEXTS, LABELS))
    assert model.templates is DEFAULT_TEMPLATES and model.score(*NEW) > 0.85


@pytest.mark.parametrize(
    "settings", [{}, {"sigma": 1}, {"iterations": 5}, {"templates": [*NAME_TEMPLATES, NaiveBayes()]}]
)
def test_the_blended_model_explains_itself_and_comes_back_from_its_file(settings, tmp_path):
    model = MaxEnt(**settings).fit(TEXTS, LABELS)
    model.save(tmp_path / "model")
    loaded = load_classifier(tmp_path / "model")
    probabilities = model.predict_proba(NEW[0])
    np.testing.assert_array_equal(loaded.predict_proba(NEW[0]), probabilities)
    explained = loaded.explain(NEW[0][0]).probabilities
    np.testing.assert_allclose([explained[y] for y in range(3)], probabilities[0], atol=1e-4)
    assert NaiveBayes() in loaded.templates_ and model.score(*NEW) > 0.8


def test_a_template_of_ones_own_is_added_to_those_that_the_default_chooses():
    mine = Features(lambda text: {"first": text.split()[0]})
    model = MaxEnt(templates=[*DEFAULT_TEMPLATES, mine]).fit(TEXTS, LABELS)
    assert model.templates_ == [*PROSE_TEMPLATES, mine]
    assert model.solution_.weights.dtype == np.float32  # so the other templates cost what they did


def test_a_value_too_large_for_single_precision_still_gives_probabilities():
    model = MaxEnt(None, [*DEFAULT_TEMPLATES, lambda text: {"size": 1e25 * len(text)}], iterations=3)
    np.testing.assert_allclose(model.fit(TEXTS[:30], LABELS[:30]).predict_proba(TEXTS[:3]).sum(axis=1), 1)


def test_a_large_number_beside_the_text_does_not_drown_it(model):
    both = MaxEnt(templates=[*DEFAULT_TEMPLATES, lambda text: {"size": 3 * len(text)}]).fit(TEXTS, LABELS)
    assert evaluate(both, *NEW).log_loss < 1.2 * evaluate(model, *NEW).log_loss


def test_the_weights_are_maxents_under_the_widths_plus_naive_bayes_votes(monkeypatch):
    monkeypatch.setattr(blend, "fit_blend", lambda *_: (np.array([2, 0.5]), np.zeros(3)))
    model = MaxEnt(0.5, [NGrams("words", 1, 1), NaiveBayes()]).fit(TEXTS, LABELS)
    order = np.argsort(fingerprints({None: TEXTS}))  # as `fit` takes them
    merged = merge_identical_columns(model.counters_[0].count([TEXTS[row] for row in order]))
    observed = np.eye(3)[LABELS[order]]
    votes, widths = naive_bayes(merged, observed)
    weights = solve(merged, observed, 0.5, ROUGH_TOLERANCE, widths=widths).weights
    np.testing.assert_allclose(model.coef_.T, (2 * weights + 0.5 * votes)[merged.groups], atol=1e-5)


def test_predicting_prose_does_not_wait_for_numba(model, tmp_path):
    model.save(tmp_path / "model")
    program = "import countwise, sys; countwise.load('model').predict(['w1']); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True) == "False\n"


def test_a_column_with_negative_values_is_no_count_for_naive_bayes():
    counts = csr_array([[3.0, 1, 2], [-1, 2, 0]])
    merged = merge_identical_columns(counts)
    votes, widths = (table[merged.groups] for table in naive_bayes(merged, np.eye(2)))
    assert votes.any(axis=1).tolist() == [False, True, True]
    assert widths[0] == 1


def test_classes_of_one_example_each_can_be_learned():
    assert MaxEnt().fit(TEXTS[:40], range(40)).predict(TEXTS[:40]).tolist() == list(range(40))


@pytest.mark.real_data
def test_naive_bayes_pays_on_the_novels_sentences():
    train, test = passages(None, 200, 300)
    plain, blended = (
        MaxEnt(None, used).fit(*train).score(*test) for used in (PROSE_TEMPLATES[:-1], PROSE_TEMPLATES)
    )
    assert blended > plain + 0.01
