import itertools
import threading

import pytest

from countwise._support.threads import ordered_map


def test_results_keep_their_order_when_later_items_finish_first():
    second_done = threading.Event()

    def work(item):
        if item == 0:
            assert second_done.wait(30)
        second_done.set()
        return item

    assert list(ordered_map(work, range(10), threads=2)) == list(range(10))


@pytest.mark.parametrize("threads", [1, 3])
def test_only_a_few_items_are_read_ahead(threads):
    items = itertools.count()
    assert list(itertools.islice(ordered_map(abs, items, threads), 5)) == [0, 1, 2, 3, 4]
    assert next(items) <= 5 + threads


@pytest.mark.parametrize("threads", [1, 3])
def test_an_error_reaches_the_caller(threads):
    with pytest.raises(ZeroDivisionError):
        list(ordered_map(lambda item: 1 / item, [2, 1, 0, 1], threads))
