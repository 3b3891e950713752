import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy

from countwise import datasets
from countwise.clustering import BrownClustering, bigrams, brown, count_bigrams, load_clustering
from countwise.errors import InputError

TEXT = "the cat runs a dog sleeps the dog runs a cat sleeps the cat sleeps a dog runs the"
WORDS = TEXT.split()
GRAMMAR = {frozenset(pair) for pair in (("the", "a"), ("cat", "dog"), ("runs", "sleeps"))}


def partition(model, classes=None):
    return set(map(frozenset, model.cut(classes).values()))


def information_of(tokens, paths):
    pairs = Counter(pairwise(paths.get(token) for token in tokens))
    left, right = (Counter(pair[side] for pair in pairs.elements()) for side in (0, 1))
    total = pairs.total()
    return sum(n / total * np.log2(n * total / (left[a] * right[b])) for (a, b), n in pairs.items())


def test_finds_parts_of_speech():
    assert partition(BrownClustering(3).fit(WORDS)) == GRAMMAR


def test_words_past_the_cut_off_are_placed_by_exchange(monkeypatch):
    monkeypatch.setattr(brown, "FEWEST_WINDOW_WORDS", 6)
    monkeypatch.setattr(brown, "WINDOW_WORDS_PER_CLASS", 1)
    paths = BrownClustering(3).fit([*WORDS * 3, "fox", "runs", "the", "cat", "hides", "a"]).paths()
    assert paths["fox"] == paths["cat"] != paths["hides"] == paths["runs"]


@given(st.text("abcdefg ", min_size=9, max_size=60), st.integers(1, 9), st.integers(1, 2))
def test_every_cut_is_a_prefix_code_with_the_information_it_reports(text, classes, min_count):
    model = BrownClustering(classes, min_count).fit(text)
    kept = {token for token, count in Counter(text).items() if count >= min_count}
    assert model.leaves == min(classes, len(kept))
    assert np.diff([row["bits"] for row in model.training_log[1:]]).min(initial=0) > -1e-9
    for size in range(1, model.leaves + 1):
        paths, codes = model.paths(size), list(model.cut(size))
        assert set(paths) == kept
        assert len(codes) == size
        assert model.class_numbers(size) == {word: codes.index(path) for word, path in paths.items()}
        assert not any(second.startswith(first) for first, second in pairwise(codes))
        assert model.mutual_information(size) == pytest.approx(information_of(text, paths), abs=1e-9)


def test_scipy_cuts_the_linkage_as_we_do():
    model = BrownClustering(8).fit("a rose is a rose and a daisy is not")
    assert hierarchy.is_valid_linkage(model.linkage)
    assert hierarchy.is_monotonic(model.linkage)
    flat = hierarchy.fcluster(model.linkage, 3, "maxclust")[model.labels]
    assert {frozenset(np.array(model.words)[flat == c]) for c in set(flat)} == partition(model, 3)


@pytest.mark.parametrize("from_file", [False, True])
def test_counts_carry_across_chunks(monkeypatch, tmp_path, from_file):
    monkeypatch.setattr(bigrams, "PIECE", re.compile(r"\S+|\s+"))
    monkeypatch.setattr(bigrams, "PIECE_TOKENS", 3)
    monkeypatch.setattr(bigrams, "CHUNK_PIECES", 1)
    (text := tmp_path / "text").write_text(TEXT.replace(" a ", "\na "))
    words, counts, pairs = bigrams.count_bigrams_in_file(text) if from_file else count_bigrams(iter(WORDS))
    assert list(zip(words, counts, strict=True)) == Counter(WORDS).most_common()
    assert {(words[a], words[b]): n for (a, b), n in pairs.todok().items()} == Counter(pairwise(WORDS))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: BrownClustering(0), "at least 1"),
        (lambda: BrownClustering(2.5), "whole number"),
        (lambda: BrownClustering().fit([]), "two tokens"),
        (lambda: BrownClustering().fit(["one"]), "two tokens"),
        (lambda: BrownClustering().fit([["a", "b"], ["c"]]), "flat sequence"),
        (lambda: BrownClustering().fit([1, 2]), "must be strings"),
        (lambda: BrownClustering(min_count=9).fit("abab"), "no token occurs 9"),
        (lambda: BrownClustering(6000).fit(map(str, range(6000))), "limit is 5,000"),
        (lambda: BrownClustering().paths(), "not been fitted"),
        (lambda: BrownClustering().fit("abab").cut(3), "1 to 2 classes"),
        (lambda: BrownClustering().fit("a\nb").write_paths("-"), "line end"),
        (lambda: BrownClustering().fit("a\tb").write_classes("-"), "a tab"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake()


@pytest.mark.parametrize(
    ("tokens", "message"),
    [
        (pd.DataFrame({"word": WORDS, "tag": WORDS}), "not DataFrame"),
        (Counter(WORDS), "not Counter"),
        (dict.fromkeys(WORDS).keys(), "text order"),
        (set(WORDS), "not set"),
        (TEXT.encode(), "not bytes"),
        (TEXT.encode().split(), "found b'the'"),
        (pd.Series([*WORDS, np.nan]), "found nan"),
        (pd.Series([*WORDS, None], dtype="string"), "found <NA>"),
        ([{"word": word} for word in WORDS], "must be strings"),
        (Path("text.txt"), "not iterable"),
        (
            pd.Series(["the cat runs", "a dog sleeps", "yes", "yes", "yes"]),
            "sentences, such as 'the cat runs'",
        ),
        (iter(["the\tcat\n", "a\tdog\n"]), "sentences"),
    ],
)
def test_what_is_not_a_run_of_tokens_is_refused(tokens, message):
    with pytest.raises(InputError, match=message):
        BrownClustering(3).fit(tokens)


@pytest.mark.parametrize("container", [tuple, iter, np.array, pd.Series, pd.Categorical])
def test_any_sequence_of_tokens_will_do(container):
    tokens = [word.replace("cat", "tom cat") for word in WORDS]
    assert BrownClustering(3).fit(container(tokens)).paths() == BrownClustering(3).fit(tokens).paths()


@given(st.integers(0, 10**6), st.integers(2, 10), st.sampled_from([4, 50]), st.sampled_from([1, 30]))
def test_repeating_the_input_changes_only_the_counts(seed, copies, classes, min_count):
    random = np.random.default_rng(seed)
    # Copies share the opening token, so that no pair is new. No two words are equally common.
    body = [*map(str, random.permutation(np.repeat(range(45), 12 * np.arange(45) + 20))), "44"]
    once = BrownClustering(classes, min_count).fit(["44", *body])
    repeated = BrownClustering(classes, min_count * copies).fit(["44", *body * copies])
    assert repeated.paths() == once.paths()
    assert repeated.mutual_information() == pytest.approx(once.mutual_information())


def test_repeating_the_input_keeps_rare_words_in_their_classes():
    tokens = [*WORDS, "fox", "runs"]
    assert partition(BrownClustering(3).fit(tokens * 10)) == partition(BrownClustering(3).fit(tokens))


def test_saving_keeps_everything(tmp_path):
    model = BrownClustering(4, min_count=2).fit([*WORDS, "once"])
    model.save(tmp_path / "model")
    loaded = load_clustering(tmp_path / "model")
    assert (loaded.paths(), loaded.training_log) == (model.paths(), model.training_log)
    assert "6 types (19 tokens) in 4 classes" in repr(loaded)


def test_a_model_saved_by_the_first_version_opens():
    model = load_clustering(Path(__file__).parents[1] / "saved_models" / "word-classes.model")
    assert model.cut() == {"00": ["the", "a"], "01": ["cat", "dog"], "1": ["runs", "sleeps"]}
    assert model.mutual_information() == pytest.approx(np.log2(3), abs=0.01)


@pytest.mark.real_data
def test_letters_of_text_a():
    model = BrownClustering(27).fit(datasets.letters()[0])
    assert frozenset(" aeiou") in partition(model, 2)
    assert partition(model, 4) == set(map(frozenset, [" ", "aeiou", "dglnrsxy", "bcfhjkmpqtvwz"]))
    assert [round(model.mutual_information(size), 4) for size in (2, 4)] == [0.1482, 0.2687]
    assert max(map(len, model.paths().values())) == 9


@pytest.mark.real_data
def test_novels_keep_more_information_than_brown_cluster():
    tokens = datasets.novels_as_words().split()
    assert information_of(tokens, BrownClustering(100).fit(tokens).paths()) > 1.3405
