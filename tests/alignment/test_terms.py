"""Phrase pairs, and the glossary that ranks them."""

from collections import Counter
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise.alignment import Corpus, Diagonal, JointHMM, Links, find_terms
from countwise.alignment.corpus import blocks
from countwise.alignment.corpus.blocks import Block
from countwise.alignment.uses import terms
from countwise.alignment.uses.phrases import LONGEST, NO_WORD, phrase_pairs
from countwise.alignment.uses.termhood import termhood

SIZES = np.array([NO_WORD, 2, 2, 1])
sentences = st.lists(st.sampled_from([0, 1, 1, 2, 2, 3, 3]), max_size=10)
positions = st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=9)


def by_definition(source, target, links):
    runs = [combinations_with_replacement(sorted({link[side] for link in links}), 2) for side in (0, 1)]
    for (a, b), (c, d) in product(*runs):
        phrases = source[a : b + 1], target[c : d + 1]
        consistent = all((a <= i <= b) == (c <= j <= d) for i, j in links)
        if consistent and all(SIZES[phrase].sum() <= LONGEST for phrase in phrases):
            yield tuple(map(tuple, phrases))


@given(st.lists(st.tuples(sentences, sentences, positions), min_size=1, max_size=4))
def test_phrase_pairs_equal_their_definition(drawn):
    drawn = [(e, f, {(i % len(e), j % len(f)) for i, j in links if e and f}) for e, f, links in drawn]
    *sides, links = zip(*drawn, strict=True)
    block = Block.of((np.array(sum(side, []), int), np.cumsum([0, *map(len, side)])) for side in sides)
    found = np.concatenate(list(phrase_pairs(block, Links.from_lists(links), SIZES)))
    assert Counter(tuple(tuple(filter(None, phrase)) for phrase in row) for row in found.tolist()) == Counter(
        pair for one in drawn for pair in by_definition(*one)
    )


def messages():
    rng = np.random.default_rng(0)
    nouns = [("password", "mot de passe"), ("mail server", "serveur mail"), ("water level", "niveau d'eau")]
    nouns += [(f"n{letter}", f"x{letter}") for letter in "abcdefghijkl"]
    for k in range(600):
        (a, x), (b, y) = rng.permutation(nouns)[:2]
        yield f"v{k % 40}: the {a} and the {b}, %s.", f"w{k % 40} : le {x} et le {y}, %s."


def test_terms_come_before_function_words_with_no_list():
    pairs = list(messages())
    found = find_terms(JointHMM().fit(pairs), pairs)
    rows = list(zip(found["source"], found["target"], strict=True))
    wanted = {("password", "mot de passe"), ("mail server", "serveur mail"), ("water level", "niveau d'eau")}
    assert max(map(rows.index, wanted)) < min(
        map(rows.index, [("the", "le"), ("and", "et"), ("the na", "le xa")])
    )
    assert not found["source"].str.contains("[%,:.]").any()


def test_counts_ignore_case_and_show_the_commonest_spelling():
    pairs = [("RED", "rot"), *[("Red", "Rot")] * 2, *[("red", "rouge")] * 2, ("red", "once")]
    assert find_terms(Diagonal(), pairs).to_numpy().tolist() == [
        ["Red", "Rot", 3, 3 / 6],
        ["red", "rouge", 2, 2 / 6],
    ]
    assert find_terms(Diagonal(), []).empty and find_terms(Diagonal(), [("", "a"), ("1", "")]).empty


def test_unspaced_phrases_are_written_without_spaces():
    found = find_terms(Diagonal(), [("a b c", "ア 日 本")] * 2)
    assert set(found["target"]) == {"ア", "日", "本", "ア日", "日本", "ア日本"}


def test_memory_is_bounded_and_what_recurs_survives(monkeypatch):
    monkeypatch.setattr(terms, "MOST_ROWS", 20)
    monkeypatch.setattr(blocks, "BLOCK_PAIRS", 10)
    counter = terms.Terms()
    for result in Diagonal().results(Corpus((f"red , a{k}", f"rot , b{k}") for k in range(500))):
        counter.add(result)
        assert sum(map(len, counter._phrases)) <= 40
    assert counter.table().to_numpy().tolist() == [["red", "rot", 500, 1]]


@pytest.mark.parametrize("parts", [1, 2])
def test_the_command_counts_over_a_stream(run_countwise, tmp_path, monkeypatch, parts):
    corpora = [Corpus([("a b", "x y")]), Corpus([("c , b", "z , y")])]
    monkeypatch.setattr("countwise.alignment.stream_corpus", lambda *_, **__: corpora * parts)
    Diagonal().save(tmp_path / "model")
    run_countwise("align", "-", "--load", "model", "--terms", "terms.tsv")
    header, *rows = (tmp_path / "terms.tsv").read_text().splitlines()
    assert header == "source\ttarget\tcount\tprobability" and f"b\ty\t{2 * parts}\t1" in rows
    assert len(rows) == 3 * parts - 2


def test_termhood_is_its_formula():
    """Word 1 never closes a run of words, and words 2 and 3 do so more than most."""
    words = np.array([[[0, 270, 100, 100], [0, 0, 50, 50]]] * 2)
    sides = np.array(
        [[[2, 0, 0], [2, 0, 0], [1, 2, 0], [2, 1, 3]], [[3, 0, 0], [2, 0, 0], [3, 0, 0], [3, 1, 2]]]
    )
    found = termhood(sides, np.full(4, 10), np.full(4, 0.5), words)
    assert found / (np.log(10) * 0.5) == pytest.approx([1, 0.3, 1.5 * 0.1**2, 1.5 * 0.7**2])
