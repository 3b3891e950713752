import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from countwise._support.arrays import are_among, find


@given(st.sets(st.integers(-20, 20), min_size=1), st.lists(st.integers(-25, 25)))
def test_find_says_whether_a_key_is_there_and_where(table, keys):
    index, seen = find(ordered := np.array(sorted(table)), np.array(keys, np.int64))
    assert seen.tolist() == [key in table for key in keys]
    assert (ordered[index] == keys).tolist() == seen.tolist()


@given(st.lists(st.integers(-9, 9)), st.lists(st.integers(-9, 9)))
def test_keys_are_among_others_in_any_order(keys, others):
    assert are_among(np.array(keys, int), np.array(others, int)).tolist() == [key in others for key in keys]
