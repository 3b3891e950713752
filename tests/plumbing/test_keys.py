import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from countwise._support.arrays import are_among, number_keys
from countwise._support.search import find


@given(st.lists(st.integers(0, 7), max_size=40), st.sampled_from([1, 1000, 2**28, 2**55, 2**60]))
def test_keys_of_any_size_are_numbered_in_order(keys, step):
    keys = np.array(keys, np.int32 if step < 2**30 else np.int64) * step
    distinct, places = number_keys(keys)
    assert distinct.tolist() == sorted(set(keys.tolist()))
    assert distinct[places].tolist() == keys.tolist()


@given(st.sets(st.integers(-20, 20), min_size=1), st.lists(st.integers(-25, 25)))
def test_find_says_whether_a_key_is_there_and_where(table, keys):
    index, seen = find(ordered := np.array(sorted(table)), np.array(keys, np.int64))
    assert seen.tolist() == [key in table for key in keys]
    assert (ordered[index] == keys).tolist() == seen.tolist()


@given(st.lists(st.integers(-9, 9)), st.lists(st.integers(-9, 9)))
def test_keys_are_among_others_in_any_order(keys, others):
    assert are_among(np.array(keys, int), np.array(others, int)).tolist() == [key in others for key in keys]
