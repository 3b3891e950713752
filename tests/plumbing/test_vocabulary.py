import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from countwise._support.hashing import bucket_of, buckets_for
from countwise._support.vocabulary import Vocabulary


def encoded(vocabulary, words, **options):
    text = np.frombuffer(" ".join(words).encode(), np.uint8)
    return vocabulary.encode(text, np.array([0]), np.array([len(text)]), b" ", **options)[0].tolist()


@given(st.sets(st.integers(-(2**63), 2**63 - 1)), st.integers(-9, 9))
def test_the_hash_table_finds_each_key_and_no_other(present, other):
    keys = np.array([0, *present], np.int64)
    buckets = buckets_for(keys, len(keys))
    assert [buckets[bucket_of(buckets, keys, key)] for key in present] == list(range(1, len(keys)))
    assert bool(buckets[bucket_of(buckets, keys, other)]) == (other in present)


def test_words_keep_their_ids_while_the_table_grows():
    rng = np.random.default_rng(0)
    words = [f"{'é' * (k % 7)}{k}" for k in rng.integers(9000, size=30_000)] + ["x" * 200_000]
    ids = {word: number for number, word in enumerate(dict.fromkeys(words))}
    vocabulary = Vocabulary()
    assert encoded(vocabulary, words[:99]) + encoded(vocabulary, words[99:]) == [ids[word] for word in words]
    assert vocabulary.words() == list(ids)
    assert encoded(vocabulary, ["new", words[0], "new-and-long"], unknown=7) == [7, 0, 7]


def test_long_words_with_one_key_stay_apart():
    """A Thue-Morse word and its complement have the same polynomial hash modulo 2^64."""
    word = "".join("ab"[k.bit_count() % 2] for k in range(1024))
    twin = word.translate(str.maketrans("ab", "ba"))
    vocabulary = Vocabulary()
    assert encoded(vocabulary, [word]) == [0]
    assert encoded(vocabulary, [twin], unknown=9) == [9]
    assert encoded(vocabulary, [twin, word, twin]) == [1, 0, 1]
