import json
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

from countwise import datasets, lm
from countwise.catalogue import model_class
from countwise.errors import InputError
from countwise.lm import predictor
from countwise.lm.alphabet import CODE_POINTS, UNSEEN
from countwise.lm.trees.smoothing import START_WEIGHTS, loss_and_gradient, smooth, steps_of

SAVED = Path(__file__).parents[1] / "saved_models"
TEXT = "the cat sat on the mat, the rat ran to the hat; a cat and a rat met at the vat.\n" * 3 + "猫が寝た。"
RECORDED = {"forest": 2.35194, "kneser-ney": 2.18281, "chou": 3.43148, "bits": 3.86503}


def small(name, history=3):
    return model_class(name)(history, **({"trees": 4} if name == "forest" else {}))


@pytest.fixture(scope="module", params=list(lm.MODELS))
def model(request):
    return small(request.param).fit(TEXT)


@pytest.mark.parametrize("name", lm.MODELS)
@settings(max_examples=25)
@given(st.text("ab \n猫\ud800", min_size=1, max_size=60), st.text("abz猫", max_size=7), st.integers(0, 6))
def test_any_text_gives_proper_distributions_that_agree_with_the_scores(name, text, before, history):
    model = small(name, history).fit(text)
    p = model.next_probabilities(before)
    assert set(p) == {*text, UNSEEN}
    assert sum(p.values()) == pytest.approx(1, abs=1e-5) and min(p.values()) > 0
    assert 2 ** -model.surprisal(before + text[0])[-1] == pytest.approx(p[text[0]], rel=1e-4)
    assert 2 ** -model.surprisal(before + "z")[-1] * (CODE_POINTS - len(set(text))) == pytest.approx(
        p[UNSEEN], rel=1e-4
    )


def test_it_learns_and_looks_back_only_as_far_as_its_history(model):
    assert model.perplexity(TEXT) < lm.KneserNey(0).fit(TEXT).perplexity(TEXT) / 2
    assert model.next_probabilities("the cat") == model.next_probabilities("a cat")


@pytest.mark.parametrize("name", lm.MODELS)
def test_a_short_history_gives_the_frequencies_after_it(name):
    text = datasets.letters()[0][:6000]
    model = small(name, history=6).fit(text)
    for before in ("", "t", " t", "the"):
        after = Counter(text[i] for i in range(6, len(text)) if text.endswith(before, 0, i))
        p = model.next_probabilities(before)
        assert max(abs(after[y] / after.total() - p[y]) for y in p) < 0.04
        if name != "kneser-ney":
            path = model.explain(before)
            assert (
                max(abs(share - path.probabilities[y]) for y, share in path.steps[-1].frequencies.items())
                < 0.04
            )


def test_kneser_ney_does_not_predict_the_training_texts_opening():
    assert lm.KneserNey(3).fit("Z" + TEXT).next_probabilities("")["Z"] < 0.005


def test_one_discount_gives_the_simple_formula():
    model = lm.ChouTree(discount=0.6).fit(datasets.letters()[0][:3000])
    counted = model.counted
    leaves = np.flatnonzero(model.tree.positions < 0)
    path = model.explain("of the")
    p = 1 / model.alphabet.size
    for node in (step.node for step in path.steps):
        below = leaves[model.tree.downward(np.arange(len(model.tree)) == node, np.logical_or)[leaves]]
        c = counted.next_counts(node) if node in leaves else sum(counted.next_counts(k) > 0 for k in below)
        p = (np.maximum(c - 0.6, 0) + 0.6 * np.count_nonzero(c) * p) / c.sum()
    assert path.probabilities == pytest.approx(dict(zip(model.alphabet.labels, p, strict=True)), rel=1e-3)


def test_a_fitted_model_says_what_it_learned(model):
    assert f"from {len(TEXT)} characters" in repr(model)
    assert ("node 0: is the symbol" in repr(model)) == (model.name in ("chou", "bits"))


@pytest.mark.parametrize("wrong", [b"ab", pd.DataFrame({"a": ["b"]}), {"a": 1}, None, 3])
def test_other_things_are_not_texts(model, wrong):
    for method in (small(model.name).fit, model.score, model.surprisal, model.next_probabilities):
        with pytest.raises(InputError, match="one string"):
            method(wrong)


def test_a_fit_that_fails_leaves_the_model_as_it_was():
    model = lm.ChouTree().fit(TEXT)
    before = model.surprisal(TEXT)
    model.criterion = "gain"
    with pytest.raises(InputError):
        model.fit("another alphabet")
    assert np.array_equal(model.surprisal(TEXT), before)


def test_samples_follow_the_distribution_and_the_seed():
    model = small("forest").fit(TEXT)
    p = model.next_probabilities("he ")
    drawn = [model.sample(1, "he ", seed) for seed in range(400)]
    assert max(abs(drawn.count(y) / 400 - p[y]) for y in p) < 0.08
    assert model.sample(30, seed=1) == model.sample(30, seed=1) != model.sample(30, seed=2)


def test_saving_and_loading_changes_nothing(model, tmp_path):
    model.save(tmp_path / "model")
    loaded = lm.load(tmp_path / "model")
    assert repr(loaded) == repr(model)
    assert np.array_equal(loaded.surprisal("the dog 猫 sat"), model.surprisal("the dog 猫 sat"))
    assert loaded.sample(20) == model.sample(20)


@pytest.mark.parametrize("name", lm.MODELS)
def test_models_saved_by_the_first_version_still_open(name):
    assert lm.load(SAVED / f"{name}.model").perplexity("the cat ran to the 猫") == pytest.approx(
        RECORDED[name], rel=1e-4
    )


def test_the_forest_is_the_same_at_any_thread_count(tmp_path):
    for threads in (1, 3):
        lm.Forest(trees=6, threads=threads).fit(TEXT).save(tmp_path / str(threads))
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()


def test_the_forest_is_the_mean_of_its_explained_trees():
    model = small("forest").fit(TEXT)
    paths = [model.explain("on the", tree) for tree in range(4)]
    assert np.mean([path.probabilities[" "] for path in paths]) == pytest.approx(
        model.next_probabilities("on the")[" "]
    )
    for step in paths[1].steps[1:]:
        assert step.symbol == "on the"[-step.back] and step.symbol in step.subset


@pytest.mark.parametrize("words", [False, True])
def test_the_quick_prediction_is_the_smoothing_that_was_fitted(words):
    text = datasets.letters()[0]
    model = lm.Forest(4, trees=2, words=words).fit(text[:9000])
    symbols = model.alphabet.encode(text[8000:11000])
    events = model._events(symbols, np.array([len(symbols)]))
    steps = [steps_of(member, events, words) for member in model.members]
    p = np.mean([smooth(model.weights, own, events.size)[0][own.offsets[1:] - 1] for own in steps], axis=0)
    assert (model.pooling.shares[symbols] * p)[4:] == pytest.approx(
        model._probabilities(symbols, np.array([len(symbols)]))[4:], rel=1e-3
    )


@pytest.mark.parametrize("piece", [7, predictor.PIECE])
def test_a_line_scores_as_a_text_of_its_own_and_pieces_change_nothing(model, piece, monkeypatch):
    lines = ["the cat sat", "", "a", "zt", "the", "he rat ran to the 猫 sat", " at"]
    expected = [-np.log10(2) * model.surprisal(line).sum() for line in lines]
    whole = model.surprisal(TEXT)
    monkeypatch.setattr(predictor, "PIECE", piece)
    for given_as in (lines, "\n".join(lines), (f"{line}\n" for line in lines)):
        logs, lengths = zip(*model.score_lines(given_as), strict=True)
        assert logs == pytest.approx(expected) and lengths == tuple(map(len, lines))
    assert model.surprisal(TEXT) == pytest.approx(whole)
    assert list(model.score_lines(["", ""])) == [(0, 0)] * 2


def test_the_smoothing_gradient_is_right():
    model = small("forest").fit(TEXT)
    size = model.alphabet.size
    symbols = model.alphabet.encode(TEXT)
    events = model._events(symbols[:57], np.array([57]))._replace(symbols=symbols[7:64])
    trees = [steps_of(member, events) for member in model.members]
    weights = START_WEIGHTS / 4

    def loss(point):
        return loss_and_gradient(point.reshape(weights.shape), trees, size)[0]

    numeric = (approx_fprime(weights.ravel(), loss, 5e-3) + approx_fprime(weights.ravel(), loss, -5e-3)) / 2
    assert loss_and_gradient(weights, trees, size)[1].ravel() == pytest.approx(numeric, rel=0.01, abs=0.01)


def test_the_forest_beats_kneser_ney_on_a_large_alphabet():
    """Thousands of symbols in ten hidden classes, each class followed by the next."""
    rng = np.random.default_rng(0)
    text = "".join(chr(0x4E00 + i % 10 * 200 + rng.integers(200)) for i in range(22_000))
    forest, ngram = (
        m.fit(text[:20_000]).perplexity(text[20_000:]) for m in (small("forest", 2), lm.KneserNey(2))
    )
    assert forest < 0.5 * ngram


@pytest.mark.real_data
def test_the_default_forest_on_text_b():
    """Chapter 12's claims have the longer history."""
    text_a, text_b = datasets.letters()
    assert lm.Forest(3).fit(text_a).perplexity(text_b) <= 4.85


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: lm.Forest().fit(""), "0 characters"),
        (lambda: lm.BitTree(discount=1).fit(TEXT), "discount"),
        (lambda: lm.Forest(trees=0).fit(TEXT), "trees"),
        (lambda: lm.Forest().perplexity(TEXT), "not been fitted"),
        (lambda: lm.KneserNey(101).fit(TEXT), "history"),
        (lambda: lm.KneserNey().fit("".join(map(chr, range(70_000)))), "limit is 65,535"),
        (lambda: lm.KneserNey().fit(TEXT).score(""), "no text"),
        (lambda: lm.ChouTree(criterion="gain").fit(TEXT), "criterion"),
        (lambda: lm.BitTree(threshold=-1).fit(TEXT), "threshold"),
    ],
)
def test_mistakes_are_named(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()


def test_commands_train_score_and_sample(run_countwise, tmp_path):
    (tmp_path / "windows.txt").write_bytes(("\ufeff" + TEXT + "\n").replace("\n", "\r\n").encode())
    assert run_countwise("lm", "train", "windows.txt", "-o", "m", "--trees", 4).returncode == 0
    expected = lm.Forest(trees=4).fit(TEXT)
    done = run_countwise("lm", "score", "m", "-", "--json", stdin="the dog\n")
    assert json.loads(done.stdout) == pytest.approx(expected.score("the dog")._asdict())
    assert "1 of 7 characters" in done.stderr
    done = run_countwise("lm", "sample", "m", "--length", 9, "--start", "猫", env={"LANG": "C"})
    assert done.stdout == f"猫{expected.sample(9, '猫')}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "blank", "-o", "m", "--model", "kneser-ney"], "blank: the file has only empty lines"),
        (["train", "text", "-o", "text"], "is also an input"),
        (["train", "text", "-o", "m", "--model", "chou", "--trees", 2], "only to --model forest"),
        (["score", "text", "text"], "text: not a countwise model"),
    ],
)
def test_commands_name_mistakes(run_countwise, tmp_path, arguments, cause):
    (tmp_path / "blank").write_text("\n\n")
    (tmp_path / "text").write_text("some text")
    done = run_countwise("lm", *arguments)
    assert done.returncode and cause in done.stderr
