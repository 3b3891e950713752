import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from countwise._support.threads import ordered_map
from countwise.alignment import Corpus
from countwise.alignment.corpus import blocks, repeats
from countwise.alignment.sides import check_dictionary
from countwise.errors import InputError


def random_pairs(count, words=3000):
    random = np.random.default_rng(0)

    def sentence():
        return [f"{'long' * (word % 4)}{word}" for word in random.integers(words, size=random.integers(9))]

    return [(sentence(), sentence()) for _ in range(count)]


def test_words_are_numbered_in_order_of_appearance_and_counted():
    pairs = random_pairs(2000)
    corpus = Corpus(iter(pairs))
    counts = Counter(word for _, target in pairs for word in target)
    assert corpus.target_words == list(counts)
    assert corpus.target_counts.tolist() == list(counts.values())
    assert list(corpus) == pairs


def test_long_words_with_one_key_stay_apart():
    """A Thue-Morse word and its complement have the same polynomial hash modulo 2 ** 64."""
    first, second = ("".join(letters[k.bit_count() % 2] for k in range(2048)) for letters in ("ab", "ba"))
    assert Corpus([([first, second, first], ["x"])]).block(0).source.tolist() == [0, 1, 0]


def test_tokens_in_lists_may_hold_spaces_and_lines_may_end_in_newlines():
    corpus = Corpus([(["New York", "!"], "Nueva York\t!\r\n"), "a ||| x\n"])
    assert list(corpus) == [(["New York", "!"], ["Nueva", "York", "!"]), (["a"], ["x"])]


@pytest.mark.parametrize(
    "pair",
    [
        ("a",),
        ("a", "b", "c"),
        ("a", None),
        ("a", float("nan")),
        ([1], "x"),
        ([""], "x"),
        ("a\0", "x"),
        "ab",
        7,
        ("a", pd.NA),
        {"en": "a", "fr": "x"},
        {"a", "x"},
        ({"a", "b"}, "x"),
        ("row 1", pd.Series({"en": "a", "fr": "x"})),
    ],
)
def test_a_bad_pair_is_named(pair):
    with pytest.raises(InputError, match="line 2: a pair is"):
        Corpus([("a", "x"), pair])


def test_a_path_is_not_a_corpus():
    with pytest.raises(InputError, match="read_corpus"):
        Corpus("corpus.txt")


TABLE = pd.DataFrame({"en": ["a b", "c"], "fr": ["x", "y z"]})


@pytest.mark.parametrize("pairs", [TABLE, TABLE.to_dict("list"), {("a", "x"): 1}, None])
def test_a_table_is_refused_with_the_way_to_pass_it(pairs):
    with pytest.raises(InputError, match="zip"):
        Corpus(pairs)


def test_the_rows_of_a_table_are_pairs():
    for rows in (zip(TABLE["en"], TABLE["fr"], strict=True), TABLE.to_numpy(), TABLE.itertuples(index=False)):
        assert list(Corpus(rows)) == [(["a", "b"], ["x"]), (["c"], ["y", "z"])]


@pytest.mark.parametrize("memory", [2000, 1 << 20])
def test_a_corpus_pickles_from_memory_and_from_disk(monkeypatch, memory):
    monkeypatch.setattr(blocks, "BLOCK_PAIRS", 16)
    monkeypatch.setattr(blocks, "MEMORY_BYTES", memory)
    pairs = random_pairs(200)
    assert list(pickle.loads(pickle.dumps(Corpus(pairs)))) == pairs


@settings(deadline=None)
@given(st.lists(st.tuples(*[st.lists(st.sampled_from("aAb"), max_size=2)] * 2), max_size=40))
def test_the_first_of_equal_pairs_stays_whichever_blocks_they_fall_in(pairs):
    firsts = {}
    for pair in pairs:
        firsts.setdefault(str(pair).lower(), pair)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "BLOCK_PAIRS", 4)
        distinct = repeats.without_repeats(Corpus(pairs))
    assert list(distinct) == list(firsts.values())
    assert distinct.source_counts.tolist() == [
        sum(e.count(w) for e, _ in distinct) for w in distinct.source_words
    ]


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("le café noir", "Le CAFE\u0301 noir", 1),
        ("see page 12 .", "« see page 345", 1),
        ("see page 12", "page see 12", 2),
        ("the red house is here today", "the red boat is here today", 2),
        ("<s> 4 17 9 </s>", "<s> 4 17 8 </s>", 2),
    ],
)
def test_repeats_differ_only_in_case_punctuation_and_numbers(first, second, kept):
    assert len(repeats.without_repeats(Corpus([(first, "x"), (second, "x")]))) == kept


@pytest.mark.parametrize(
    ("second", "new"),
    [
        (("a b c P e f g h", "s t u v w Q y z"), "PQ"),
        (("P b c d e f g h", "s t u v w x y z Q 7"), "PQ"),
        (("a b c e f g h", "s t u v w x y z"), ""),
        (("a b c d e f g h", "z y x w v u t s"), "abcdefghzyxwvuts"),
        (("a b c", "s t u"), "abcstu"),
    ],
    ids=["replaced", "at the ends", "deleted", "another translation", "a small part"],
)
def test_in_a_near_copy_only_the_changed_words_are_new(second, new):
    corpus = repeats.with_echoes(Corpus([("a b c d e f g h", "s t u v w x y z"), second]))
    sides = corpus.block(0).cut(1, 2).sides()
    assert (
        "".join(words[w] for words, side in zip(corpus.words, sides, strict=True) for w in side.ids if w >= 0)
        == new
    )
    assert list(repeats.are_originals(corpus.block(0))) == [True, len(new) > 2]


def test_earlier_pairs_are_forgotten_when_the_memory_is_full(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_PAIRS", 4)
    pairs = [(f"s{k}", f"t{k}") for k in range(40)]
    assert len(repeats.without_repeats(Corpus(pairs * 2))) == 40
    monkeypatch.setattr(repeats, "MOST_BIGRAMS", 30)
    assert len(repeats.without_repeats(Corpus(pairs * 2))) == 80
    assert len(repeats.without_repeats(Corpus(pairs[:4] * 20))) == 4


def test_a_dictionary_that_does_not_fit_the_corpus_is_reported():
    corpus = Corpus([("The house Paris", "la maison Paris")])
    check_dictionary([("the", "LA"), ("owl", "hibou")], corpus)
    with pytest.warns(UserWarning, match="such as 1 → house"):
        check_dictionary([("1", "house"), ("2", "the")], corpus)
    with pytest.raises(InputError, match="swap"):
        check_dictionary([("la", "the"), ("maison", "house"), ("Paris", "Paris")], corpus)


def test_spooled_blocks_read_back_from_any_thread(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_PAIRS", 16)
    monkeypatch.setattr(blocks, "MEMORY_BYTES", 2000)
    pairs = random_pairs(200) + [([], [])] * 40
    corpus = Corpus(pairs)
    assert [block.pair_count for block in corpus.blocks()] == [16] * 15
    assert list(ordered_map(corpus.__getitem__, range(240), threads=4)) == pairs
    assert corpus[-41] == pairs[-41]
    for chosen in (slice(10, 70), slice(None, None, -7), slice(500, 600)):
        assert list(corpus[chosen]) == pairs[chosen]
    assert corpus[10:70].source_counts.min() == 1


def test_blocks_of_long_pairs_close_early(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_CELLS", 250)
    assert [block.pair_count for block in Corpus([("a " * 10, "x " * 10)] * 7).blocks()] == [3, 3, 1]


def test_a_sentence_may_reach_the_limit():
    assert len(Corpus([("ab " * 2048, "x")])[0][0]) == 2048


def test_spaces_are_kept_in_later_blocks_and_in_slices():
    pairs = [("a b", "x")] * blocks.BLOCK_PAIRS + [("a  b", "  x"), ("a b", "x   y")]
    corpus = Corpus(pairs)
    assert list(corpus.texts()) == pairs and list(corpus[-2:].texts()) == pairs[-2:]
