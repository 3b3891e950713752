"""Links, their files, and their symmetrisation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise import datasets
from countwise.alignment import SYMMETRISATIONS, Diagonal, Links, read_gold, read_links, symmetrise
from countwise.errors import InputError


def link_sets(largest):
    return st.sets(st.tuples(st.integers(0, largest), st.integers(0, largest)), max_size=10)


@pytest.fixture
def file_of(tmp_path):
    def write(text):
        (tmp_path / "links.txt").write_bytes(text.encode())
        return tmp_path / "links.txt"

    return write


@given(st.lists(link_sets(2047), min_size=1, max_size=6))
def test_pharaoh_text_is_one_line_a_pair_and_reads_back(file_of, sets):
    links = Links.from_lists(sets)
    assert links.pharaoh() == "".join(" ".join(f"{i}-{j}" for i, j in sorted(s)) + "\n" for s in sets)
    assert read_links(file_of(links.pharaoh()), base=0) == links
    assert Links.concatenate([links[:2], links[2:]]) == links
    assert list(links[::-1].swapped()) == [sorted((j, i) for i, j in s) for s in sets[::-1]]


def test_posteriors_follow_their_links(file_of):
    links = Links(np.array([0, 2, 2, 3]), np.array([[0, 1], [1, 0], [10, 2]]), np.array([1, 0.25, 0.5004]))
    assert links.swapped().pharaoh(posteriors=True) == "0-1:0.250 1-0:1.000\n\n2-10:0.500\n"
    assert list(links.where(links.posteriors > 0.3)) == [[(0, 1)], [], [(10, 2)]]
    assert read_links(file_of(links.pharaoh(posteriors=True))) == links


@pytest.mark.parametrize(
    "text",
    [
        "1 1 1 S\n1 2 3 P\n2 2 1 S\n",
        "\ufeff0001 1 1 s\r\n\r\n0002\t2\t1\r\n0001  2 3 p 0.5\r\n1 1 1 P\r\n",
        "snum,e,f,kind\n1,1,1,S\n1,2,3,P\n,,,\n2,2,1,S\n",
        "1 1 1 S\n1 0 2 S\n1 2 3 P\n2 2 1 S\n2 1 0 P\n",
        "0-0 1?2\n1-0\n",
        "1p2\t0-0  0-0\r\n1-0",
        "0-0-S, 1-2-P\n1-0\n",
        "0-0 1?2 -1-1\n1-0 0-NULL\n",
        "0 1 1\n0 2 3 P\n1 2 1\n",
        "1 1 1 S .9\n1 2 3 0.5 P\n2 2 1 1e-2\n",
        "0-0:0.9:-1.5e-3 1?2:.5:1\n1-0/0.3\n",
        "0\t0-0 1?2\n1\t1-0\n",
        "2: 1-0\n\n1: 0-0 1?2\n",
        'id,links\n1,"0-0 1?2"\n2,1-0\n',
        "s1\t0-0 1?2\t0.9\ns2\t1-0\t0.8\n",
        "0-0 1?2\r1-0\r",
        "1\ta b\tx y z\t0-0 1?2\n2\tc d\tw\t1-0\n",
        "a b ||| x y z ||| 0-0 1?2 ||| -7.5\n12 d ||| w ||| 1-0 ||| -3\n",
        "a b\tx y z\t0-0 1?2\nc d\tw\t1-0\n",
        "a b ||| x y z ||| 0-0 1?2\nc d ||| w ||| 1-0\n",
    ],
)
def test_every_form_of_gold_gives_the_same_links(file_of, text):
    gold = read_gold(file_of(text))
    assert list(gold.sure) == [[(0, 0)], [(1, 0)]]
    assert list(gold.possible) == [[(0, 0), (1, 2)], [(1, 0)]]
    assert read_links(file_of(text)) == gold.possible


@pytest.mark.parametrize("text", ["2 1 1\n4 1 2\n", "0\t\n1\t0-0\n3\t0-1\n"])
def test_a_pair_that_numbered_links_leave_out_has_none(file_of, text):
    assert list(read_links(file_of(text))) == [[], [(0, 0)], [], [(0, 1)]]


def test_an_alignment_shows_its_words():
    links = Diagonal().align([("the house", "la maison")] * 6)
    assert repr(links).split("\n  ")[1:] == ["the–la house–maison"] * 5 + ["..."]


def test_gold_without_a_zero_counts_from_one_and_says_so(file_of):
    with pytest.warns(UserWarning, match="counting from 1"):
        assert read_gold(file_of("1-1 2-3\n" * 5)).sure[0] == [(0, 0), (1, 2)]
    assert read_gold(file_of("1-1 2-3\n" * 5), base=0).sure[0] == [(1, 1), (2, 3)]
    assert read_gold(file_of("1-1 0-3\n"), base=1).sure[0] == [(0, 0)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0-0\n0-1 2\n", "links.txt, line 2: '2' is not a link"),
        ("0-99999\n", "line 1: '0-99999' is not a link"),
        ("1 1 1 S\n1 2 X\n", "links.txt, line 2: '1 2 X' is not a link"),
        ("\n\n", "has no links"),
        ("0-0\r1-1\n0-0\n", "line 1: a CR alone"),
        ("Title\t\n1\t0-0\n2\t0-0\n", "line 1: the line does not start with a number"),
        ("1\t0-0\n2\t0-0\n1\t0-1\n", "line 3: pair 1 has had a line"),
    ],
)
def test_faults_in_gold_are_named(file_of, text, message):
    with pytest.raises(InputError, match=message):
        read_gold(file_of(text))


def test_a_blank_line_amid_the_gold_is_a_pair_and_says_so(file_of):
    with pytest.warns(UserWarning, match="line 2: no gold links"):
        assert list(read_gold(file_of("0-0\n\n0-1\n")).sure) == [[(0, 0)], [], [(0, 1)]]


def symmetrised_with_sets(forward, reverse, method):
    if method == "union":
        return forward | reverse
    chosen = forward & reverse

    def unlinked(i, j):
        return all(i != a for a, _ in chosen) + all(j != b for _, b in chosen)

    for _ in range(len(forward | reverse) * (method != "intersect")):
        for i, j in sorted(forward | reverse):
            if unlinked(i, j) and any(abs(i - a) <= 1 and abs(j - b) <= 1 for a, b in chosen):
                chosen.add((i, j))
    for link in (sorted(forward) + sorted(reverse)) * ("final" in method):
        if unlinked(*link) > method.endswith("and"):
            chosen.add(link)
    return chosen


@given(st.lists(st.tuples(link_sets(4), link_sets(4)), min_size=1, max_size=4))
def test_symmetrisation_equals_its_definition(directions):
    forward, reverse = map(Links.from_lists, zip(*directions, strict=True))
    for method in SYMMETRISATIONS:
        expected = [sorted(symmetrised_with_sets(*pair, method)) for pair in directions]
        assert list(symmetrise(forward, reverse, method)) == expected


@pytest.mark.real_data("hansards/peer-links/forward.links")
@pytest.mark.parametrize("method", SYMMETRISATIONS)
def test_symmetrisation_equals_atools(method):
    forward, reverse, expected = (
        read_links(datasets.path(f"hansards/peer-links/{name}.links"))
        for name in ("forward", "reverse", method)
    )
    assert symmetrise(forward, reverse, method) == expected


def test_a_repeated_link_keeps_its_greatest_posterior():
    merged = Links([0, 3], [(1, 1), (0, 2), (1, 1)], [0.5, 0.125, 0.25]).merged()
    assert merged.pharaoh(posteriors=True) == "0-2:0.125 1-1:0.500\n"


def test_four_pairs_may_lack_a_zero_by_chance(file_of):
    assert read_links(file_of("1-1\n" * 4))[0] == [(1, 1)]
