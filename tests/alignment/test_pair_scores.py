from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise._support.arrays import starts_of
from countwise.alignment import Corpus, JointHMM, load_aligner
from countwise.alignment.uses import pair_scores
from figures import trials


def language(size, seed):
    """Word k translates as word k, and names stay as they are."""
    rng = np.random.default_rng(seed)
    sentences = [rng.choice(200, rng.integers(8, 16), replace=False) for _ in range(size)]
    sides = [[" ".join(f"{side}{w}" for w in words) for side in ("s", "tt")] for words in sentences]
    return [
        (f"{e} York", f"{f} York") if k % 9 else (f"new {e}", f"neu {f}") for k, (e, f) in enumerate(sides)
    ]


PAIRS, FAULTS = trials.spoiled(language(1500, 0), [f"x{k} y{k} z{k} v{k} w{k}" for k in range(999)], 0.03)


@pytest.fixture(scope="module")
def model():
    return JointHMM().fit(PAIRS)


def test_zero_parts_clean_pairs_from_each_fault_in_training_and_in_new_text(model):
    new = trials.spoiled(language(1000, 1), ["p q r u v w"], 0.03)
    for pairs, faults in ((PAIRS, FAULTS), new):
        dropped = model.scores(pairs) < 0
        assert dropped[faults == "clean"].mean() < 0.02
        assert min(dropped[faults == fault].mean() for fault in trials.FAULTS) > 0.95


def test_names_and_numbers_may_be_the_same_but_words_may_not(model):
    right = ["York", "New York", "Andrey Kolmogorov", "1997", "12 , 5 %", "* * *"]
    wrong = ["s1", "new s1", "S1 York s2", "ez egy harmadik nyelven írt mondat mindkét oldalon"]
    assert list(model.scores([(text, text) for text in right + wrong]) > 0) == [True] * 6 + [False] * 4
    assert model.scores([("s1 York Andrey Kolmogorov", "tt1 York Andrey Kolmogorov")])[0] > 0


@pytest.fixture(scope="module")
def english_french():
    """America is always translated, and so is every other word but York."""
    words = "the:le of:de bank:banque new:nouveau house:maison sees:voit in:à welcome:bienvenue to:vers"
    entries = [entry.split(":") for entry in f"{words} America:Amérique York:York Speaker:Président".split()]
    rng = np.random.default_rng(0)
    sentences = (rng.permutation(entries)[: rng.integers(2, 6)] for _ in range(400))
    return JointHMM().fit([tuple(map(" ".join, sentence.T)) for sentence in sentences])


@pytest.mark.parametrize(
    "pair",
    [
        ("Bank of America", "Bank of America"),
        ("(House of York)", "(House of York)"),
        ("new york", "new york"),
        ("the Bank of America", "le Bank of America"),
        ("sees bank of america", "voit bank of america"),
        ("in new york", "à new york"),
    ],
)
def test_a_name_may_hold_ordinary_words(english_french, pair):
    assert english_french.scores([pair])[0] > 0


@pytest.mark.parametrize(
    "text",
    [
        "Speaker of the House",
        "Speaker: New York",
        "Welcome House",
        "America",
        "the America",
        "new house",
        "in new york",
    ],
)
def test_a_copy_is_no_name(english_french, text):
    assert english_french.scores([(text, text)])[0] < 0


def test_one_change_does_not_save_a_long_copy(model):
    copied = " ".join(f"s{k}" for k in range(11))
    assert model.scores([(f"{copied} s11", f"{copied} tt11")])[0] < 0


def test_a_copy_is_seen_where_the_sides_are_cut_differently():
    model = JointHMM().fit([("mr. a .", "monsieur x ."), ("mr. b .", "monsieur y ."), ("b a .", "y x .")])
    assert model.score_parts([("mr. a", "mr. a")])["copied"][0] == 1


def test_the_score_is_its_formula(model):
    parts = model.score_parts([*PAIRS, ("s1", "tt1 tt2 tt3")]).query("copied < 1")
    share = (parts["pieces"] / 16).clip(upper=1).where(parts["length"] > 0, 1) ** 0.5
    odds = 0
    for w in pair_scores.WEIGHTS.values():
        odds += np.exp(
            -w["prior"]
            - w["weight"] * np.tanh((parts["forward"] + parts["reverse"]) * parts["pieces"] ** 0.5 / 12)
            - w["gap"] * parts["gap"] * share.where(parts["gap"] > 0, 1)
            - w["length"] * (share * parts["length"]).abs().clip(upper=10)
            - w["lost"] * parts["lost"]
        )
    checks = [
        20 * (0.5 - parts["untranslated"]),
        2 * (3.7 - parts["foreign"]),
        2 * (5 - parts["swapped"]),
        10 * (0.8 - parts["changed"]),
    ]
    expected = np.min([-np.log(odds), *checks], axis=0)
    np.testing.assert_allclose(parts["score"], expected, atol=1e-5)


def test_the_gap_is_that_of_the_worse_side(model):
    source, target = (" ".join(f"{side}{k}" for k in range(12)) for side in ("s", "tt"))
    whole, *cut = model.score_parts([(source, target), (source, "tt0 tt1"), ("s0 s1", target)])["gap"]
    assert np.subtract(cut, whole) == pytest.approx([10 * 0.4 / np.sqrt(15) / 0.08] * 2, rel=0.15)


def test_the_parts_say_what_is_wrong(model):
    pairs = [("s1 s2 s3 s4", target) for target in ("tt1 tt2 tt3 tt4", "tt1 tt2", "S1 s2 s3 tt4", "")]
    parts = model.score_parts(pairs)
    assert list(parts["score"]) == list(model.scores(pairs)) and parts["score"][3] == -np.inf
    expected = [[1, 1, 0], [0.5, 1, 0]]
    np.testing.assert_allclose(
        parts[["source_coverage", "target_coverage", "copied"]][:2], expected, atol=0.1
    )
    assert parts["copied"][2] == 0.75 and parts["forward"][1] > parts["reverse"][1] and parts["length"][1] < 0
    assert list(model.score_parts([])) == list(parts)


def test_a_score_depends_neither_on_company_nor_on_reloading(model, tmp_path):
    model.save(tmp_path / "model")
    loaded = load_aligner(tmp_path / "model")
    assert [loaded.scores([pair])[0] for pair in PAIRS[700:760]] == list(model.scores(PAIRS)[700:760])


def test_links_and_scores_come_from_one_pass(model, monkeypatch):
    passes = []
    run = model._map
    monkeypatch.setattr(model, "_map", lambda *arguments: passes.append(1) or run(*arguments))
    results = list(model.results(Corpus(PAIRS), scored=True))
    assert len(passes) == 1
    assert [links for result in results for links in result.links()] == list(model.align(PAIRS))
    assert [value for result in results for value in result.scores] == list(model.scores(PAIRS))


def test_a_released_model_uses_the_same_cut_off():
    model = load_aligner(Path(__file__).parents[1] / "saved_models" / "joint-hmm.model")
    true, copy = model.scores([("the blue house", "la maison bleue"), ("the blue house", "the blue house")])
    assert true > 0 > copy


@given(st.lists(st.lists(st.integers(-6, 4), max_size=6), min_size=1, max_size=5))
def test_the_largest_sums_are_those_of_brute_force(sentences):
    values = np.array([value / 10 for sentence in sentences for value in sentence])
    found = pair_scores._largest_sums(values, starts_of(list(map(len, sentences))))
    expected = [max(sum(s[a:b]) for b in range(len(s) + 1) for a in range(b + 1)) / 10 for s in sentences]
    np.testing.assert_allclose(found, expected, atol=1e-3)


def test_each_direction_is_weighed_by_the_steps_that_it_takes():
    block = Corpus([("a b c", "x")]).block(0)
    found = SimpleNamespace(source=[0], target=[0], forward=np.array([0.5]), reverse=np.array([0.6]))
    evidence = pair_scores.link_evidence(block, found, np.array([[8.0], [8.0]]))
    assert np.concatenate(list(evidence.values())) == pytest.approx([4, 2, 0.1, 0.3, 0.9 / 6**0.5], abs=1e-4)


def test_the_usual_pair_has_a_gap_of_nothing(model):
    assert model.score_parts(PAIRS)["gap"].median() == pytest.approx(0, abs=0.03)


def test_a_change_that_was_made_counts_twice(english_french):
    parts = english_french.score_parts([("bank house sees", "bank house voit")])
    assert parts["untranslated"][0] == pytest.approx(2 / 3 * 10 / (10 + 2 * 5 + 0.9), abs=0.01)


def test_a_name_may_be_all_ordinary_words_if_each_is_often_kept():
    pairs = language(300, 0)
    for k, (source, target) in enumerate(pairs[:120]):
        word, other = [("wall", "mur"), ("street", "rue"), ("house", "maison")][k % 3]
        pairs[k] = f"{source} {word}", f"{target} {word if k % 4 == 0 and word != 'house' else other}"
    texts = ["Wall Street", "wall street", "House Street", "street"]
    assert list(JointHMM().fit(pairs).scores([(text, text) for text in texts]) > 0) == [1, 1, 0, 0]


def test_a_short_pair_that_was_respaced_is_no_copy(english_french):
    pairs = [("House:", "House :"), ("House:", "House\u00a0:"), ("House:", "House:")]
    pairs.append(("new house sees bank:", "new house sees bank :"))
    assert list(english_french.scores(pairs) > 0) == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("ours", "theirs", "changed"),
    [
        ("10", "30", 1),
        ("10", "100", 1),
        ("5 5", "5 7", 1),
        ("%d", "%s", 1),
        ("{0}", "{1}", 1),
        ("%s %s", "%s", 1),
        ("%1$s %2$s", "%1$s %1$s", 1),
        ("<b> </b>", "<i> </i>", 1),
        ("10", "", 0),
        ("1,500.25", "1 500,25", 0),
        ("1500 07", "1.500 ٧", 0),
        ("%s %d", "%2$d %1$s", 0),
        ("<file> 5%", "<fichier> 5%-os", 0),
    ],
)
def test_numbers_and_placeholders_must_survive(model, ours, theirs, changed):
    source, target = language(1, 5)[0]
    parts = model.score_parts([("", ""), (f"{source} {ours}", f"{target} {theirs}")]).iloc[1]
    assert (parts["changed"], parts["score"] < 0) == (changed, changed)


def test_true_translations_into_another_language_and_swapped_pairs_fail_though_training_saw_them():
    pairs = language(3000, 2)
    kinds = np.resize(["third", "swapped", "third source", *["clean"] * 47], len(pairs))
    versions = {
        "third": lambda e, f: (e, f.replace("tt", "uu")),
        "third source": lambda e, f: (e.replace("s", "r"), f),
        "swapped": lambda e, f: (f, e),
        "clean": lambda e, f: (e, f),
    }
    pairs = [versions[kind](*pair) for kind, pair in zip(kinds, pairs, strict=True)]
    parts = JointHMM().fit(pairs).score_parts(pairs).groupby(kinds)
    assert parts["forward"].median().min() > 0  # the links are good
    assert list(parts["score"].agg(lambda scores: (scores < 0).mean()).round(1)) == [0, 1, 1, 1]


def test_a_missing_name_or_full_stop_lowers_the_score(english_french):
    pairs = [
        ("the house in York", "le maison à York"),
        ("the house.", "le maison."),
        ("the house.", "le maison"),
    ]
    parts = english_french.score_parts(pairs)
    assert list(parts["stops"]) == [0, 0, 1] and parts["score"][2] < parts["score"][1]
    names = JointHMM().fit(
        [(f"{e} {n}", f"{f} {n}") for (e, f), n in zip(language(99, 0), "XYZ" * 33, strict=True)]
    )
    assert list(names.score_parts([("s1 X", "tt1 X"), ("s1 X", "tt1 Y"), ("s1 X", "tt1")])["lost"] > 0.3) == [
        0,
        1,
        0,
    ]
