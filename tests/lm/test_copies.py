"""Trees learn from every copy of their text, and hold copies out together."""

import random
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from countwise import datasets, lm
from countwise.lm.alphabet import Alphabet
from countwise.lm.copies import BLOCK, are_original, originals_of
from countwise.lm.trees import forest
from countwise.lm.trees.single_trees import MAX_CLASSES
from figures.comparison import try_thresholds

OLD_FILES = Path(__file__).parents[1] / "saved_models" / "version-2"
TREES = {"forest": partial(lm.Forest, trees=4, threads=1), "chou": lm.ChouTree, "bits": lm.BitTree}


def prose(lines, seed, length=10):
    """Lines of Zipf-distributed words from one made-up vocabulary."""
    rng = random.Random(0)
    words = ["".join(rng.choices("etaoinshrdlu", k=rng.randint(2, 8))) for _ in range(1500)]
    rng.seed(seed)
    weights = [1 / (rank + 5) for rank in range(len(words))]
    return [" ".join(rng.choices(words, weights, k=length)) + "\n" for _ in range(lines)]


def server_log(lines, seed):
    rng = random.Random(seed)
    forms = ["heartbeat ok", "GET /shop/{} answered in {} ms with status 200", "slow query on {}: {} rows"]
    tables = ["users", "orders", "carts"]
    return [
        rng.choices(forms, [6, 8, 1])[0].format(rng.choices(tables, [9, 3, 1])[0], rng.randint(1, 99)) + "\n"
        for _ in range(lines)
    ]


def query_log(lines, seed):
    """The k-th query is drawn in proportion to 1 / k."""
    return random.Random(seed).choices(QUERIES, [1 / k for k in range(1, len(QUERIES) + 1)], k=lines)


QUERIES = prose(2000, 5, length=3)
LINES = prose(200, 1)
TEXT = "".join(LINES)
NEW = "".join(prose(60, 2))
PASTED = {
    "three copies": TEXT * 3,
    "ten copies": TEXT * 10,
    "a quoted chapter": TEXT + TEXT[2000:6000],
    "shuffled lines": "".join(random.Random(0).sample(LINES * 3, 3 * len(LINES))),
}
LOGS = {
    "queries": (query_log(2000, 0), query_log(500, 1)),
    "fields": (server_log(600, 0), server_log(200, 1)),
    "a few lines": [random.Random(seed).choices(LINES[:40], k=300) for seed in (0, 1)],
}


def originals_in(text):
    alphabet, symbols = Alphabet.learned(text)
    return originals_of(symbols, alphabet.newline)


def test_a_pasted_passage_is_linked_to_its_original_from_end_to_end():
    originals = originals_in(f"{TEXT}#{TEXT[1001:2001]}#{TEXT[1001:2001]}")
    assert originals[~are_original(originals)].tolist() == [*range(1001, 2001), len(TEXT), *range(1001, 2001)]


def test_a_text_shorter_than_a_block_is_found_too():
    short = TEXT[: BLOCK // 3]
    assert originals_in(short * 5).tolist() == [*range(len(short))] * 5


def test_lines_that_recur_by_chance_are_no_copies():
    for lines, _ in LOGS["queries"], LOGS["fields"], LOGS["a few lines"]:
        assert are_original(originals_in("".join(lines))).all()


def test_a_count_that_is_the_commonest_but_not_that_of_most_lines_makes_no_copies():
    lines = LINES[:60] + LINES[60:140] * 2 + LINES[140:] * 3
    assert are_original(originals_in("".join(random.Random(0).sample(lines, len(lines))))).all()


def test_lines_that_all_come_equally_often_are_copies_in_any_order():
    assert are_original(originals_in(PASTED["shuffled lines"])).sum() == len(TEXT)


@pytest.mark.parametrize("name", TREES)
def test_a_tree_counts_every_copy(name, monkeypatch):
    monkeypatch.setattr(forest, "REGROW_ABOVE", 1)  # as in a long text: trees grown without a block are kept
    more = {"trees": 5} if name == "forest" else {}  # four are kept, and the fifth is new
    for member in TREES[name](words=True, **more).fit(TEXT * 3).members:
        assert member.totals[0] == 3 * 11 * len(LINES)


@pytest.mark.parametrize("words", [False, True])
@pytest.mark.parametrize("name", TREES)
def test_pasting_the_input_does_no_harm(name, words):
    once = TREES[name](words=words).fit(TEXT).perplexity(NEW)
    for how, text in PASTED.items():
        assert TREES[name](words=words).fit(text).perplexity(NEW) < 1.05 * once, how


@pytest.mark.parametrize(("cross_validate", "copies"), [(False, 2), (False, 3), (False, 10), (True, 3)])
def test_pasting_the_input_costs_kneser_ney_little(cross_validate, copies):
    once, pasted = (lm.KneserNey(6, cross_validate).fit(TEXT * k).perplexity(NEW) for k in (1, copies))
    assert pasted == pytest.approx(once, rel=0.01)


def test_a_threshold_is_not_chosen_on_a_copy():
    once, twice = (try_thresholds(lm.BitTree(), text, [0.01, 0]) for text in (TEXT, TEXT * 2))
    once, twice = ([(trial.model.leaves, trial.perplexity) for trial in trials] for trials in (once, twice))
    assert np.allclose(once, twice, rtol=0.02)


@pytest.mark.parametrize("words", [False, True])
@pytest.mark.parametrize("log", LOGS)
def test_on_a_log_the_forest_matches_kneser_ney_and_single_trees_are_close(log, words):
    old, new = map("".join, LOGS[log])
    for name, most in ("forest", 1), ("chou", 1.15), ("bits", 1.15):
        model = TREES[name](words=words).fit(old)
        rival = lm.KneserNey(model.lookback, words=words).fit(old)
        assert model.perplexity(new) < most * rival.perplexity(new), name


@pytest.mark.parametrize("words", [False, True])
def test_a_sorted_log_does_not_mislead_the_forest(words):
    old, new = LOGS["queries"]
    models = TREES["forest"](words=words), lm.KneserNey(words=words)
    ours, rival = (model.fit("".join(sorted(old))).perplexity("".join(new)) for model in models)
    assert ours < rival


def test_a_bit_tree_tells_apart_more_words_than_it_has_classes():
    model = lm.BitTree(words=True).fit(TEXT)
    assert len(np.unique(model.tree.codes, axis=0)) == model.alphabet.size > MAX_CLASSES


def test_a_line_that_is_a_tenth_of_a_log_gets_about_that_probability():
    old = LOGS["queries"][0]
    [score] = TREES["forest"](words=True).fit("".join(old)).score_lines(QUERIES[:1])
    assert 10**score.log10_probability == pytest.approx(old.count(QUERIES[0]) / len(old), rel=0.15)


@pytest.mark.parametrize(
    ("name", "recorded"), [("forest-of-a-log", 1.154965), ("word-forest-of-a-log", 2.345041)]
)
def test_old_files_keep_their_repeats_and_their_pool(name, recorded, tmp_path):
    lm.load(OLD_FILES / f"{name}.model").save(tmp_path / "again")
    for path in OLD_FILES / f"{name}.model", tmp_path / "again":
        assert lm.load(path).perplexity("".join(server_log(30, 1))) == pytest.approx(recorded, rel=1e-5)


@pytest.mark.real_data
@pytest.mark.parametrize("name", TREES)
def test_copies_of_a_novel(name):
    novel = next(iter(datasets.novels().values()))
    once, *more = (TREES[name]().fit(novel[:20_000] * k).perplexity(novel[-10_000:]) for k in (1, 2, 10))
    assert max(more) < 1.05 * once
