import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise import datasets
from countwise.alignment import (
    Diagonal,
    Gold,
    Links,
    Score,
    diagnose,
    read_corpus,
    read_gold,
    read_links,
    score,
)
from countwise.alignment.diagnosis import paired
from countwise.errors import InputError

TEST_GOLD = "hansards/test/test.wa.nonullalign"
link_sets = st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3)))


def scrambled(count, seed=0):
    """Sentences of many lengths, each linked one to one at random."""
    random = np.random.default_rng(seed)
    return Links.from_lists(enumerate(random.permutation(random.integers(3, 30))) for _ in range(count))


def shifted(links, by):
    return Links(links.starts, links.pairs + by)


@given(st.lists(st.tuples(link_sets, link_sets, link_sets), min_size=1, max_size=4))
def test_the_handouts_formulas(sentences):
    columns = list(zip(*sentences, strict=True))
    a, s, p = ({(k, link) for k, links in enumerate(column) for link in links} for column in columns)
    p |= s
    proposed, sure, possible = map(Links.from_lists, columns)
    result = score(Gold.from_links(sure, possible), proposed)
    assert result.errors.sum() == len(a - p) + len(s - a)
    assert result.precision == pytest.approx(len(a & p) / len(a) if a else 0)
    assert result.recall == pytest.approx(len(a & s) / len(s) if s else 0)
    assert result.aer == pytest.approx(1 - (len(a & s) + len(a & p)) / (len(a) + len(s)) if a or s else 0)


def test_gold_may_cover_the_first_pairs_but_links_may_not():
    links = scrambled(10)
    result = score(Gold.from_links(Links.from_lists([*links[:4], []])), links)
    assert (len(result), result.aer) == (4, 0)
    with pytest.raises(InputError, match="covers 10 pairs, but there are links for only 4"):
        score(Gold.from_links(links), links[:4])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda links: (links.swapped(), links), "sides swapped"),
        (lambda links: (shifted(links, 1), links), "one lower"),
        (lambda links: (links, shifted(links, 1)), "one higher"),
        (lambda links: (shifted(links.swapped(), 1), links), "swapped .* one lower"),
    ],
)
def test_swapped_or_shifted_gold_is_never_scored_in_silence(spoil, message):
    sure, links = spoil(scrambled(30))
    with pytest.raises(InputError, match=message):
        diagnose(Gold.from_links(sure), links)
    with pytest.warns(UserWarning, match=message):
        diagnose(Gold.from_links(sure[:1]), links[:1])
    assert score(Gold.from_links(sure), links).aer > 0.7


def test_links_of_other_sentences_are_noticed():
    with pytest.raises(InputError, match="other sentences"):
        diagnose(Gold.from_links(scrambled(60)), scrambled(60, seed=1))


def test_numbers_that_cannot_be_lines_are_labels():
    links = scrambled(12)
    for numbers, count in [([3, 7, 12], 3), ([3, 7, 13], 12), ([0, 2, 3], 12)]:
        assert score(Gold(links[:3], links[:3], np.array(numbers)), links[:count]).aer == 0


def test_numbers_that_can_be_lines_are_never_guessed():
    links = scrambled(12)
    numbers = np.array([3, 7, 12])
    found = Gold.from_links(links)
    for lines, reading in [(np.arange(3), "labels"), (numbers - 1, "lines")]:
        gold = Gold(links.take(lines), links.take(lines), numbers)
        with pytest.raises(InputError, match="gold.select"):
            score(gold, links)
        with pytest.raises(InputError, match="--numbers lines or --numbers labels"):
            paired(gold, found)
        assert paired(gold, found, reading) == links.take(lines)


def test_two_numbered_files_are_paired_by_number():
    links = scrambled(3)
    gold = Gold(links, links, np.array([101, 102, 105]))
    with pytest.warns(UserWarning, match="first number 102"):
        found = paired(gold, Gold(links, links, np.array([100, 101, 105])))
    assert list(found) == [links[1], [], links[2]]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (np.r_[:40, 41:101], "near pair 41: AER 9.* from there, and 0.0%"),
        (np.r_[:40, 41:100], "near pair 41:"),
        (np.r_[:20, 19:60, 61:100], "near pair 21: .* until pair 61"),
    ],
)
def test_a_line_missing_or_added_is_found(lines, message):
    links = scrambled(101)
    with pytest.raises(InputError, match=message):
        diagnose(Gold.from_links(links[:100]), links.take(lines))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(10))
def test_poor_links_of_the_right_sentences_pass(seed):
    links, random = scrambled(200, seed), np.random.default_rng(seed)
    kept = random.random(len(links.pairs)) < random.beta(1 + seed / 3, 2, 200)[links.sentences()]
    diagnose(Gold.from_links(links), links.where(kept))


def test_the_bootstrap_agrees_with_the_binomial_and_pairs_its_samples():
    right = np.arange(400) % 5 > 0
    result = Score(np.column_stack([np.ones(400, int), np.ones(400, int), right, right]))
    margin = 1.96 * np.sqrt(0.2 * 0.8 / 400)
    assert result.interval() == pytest.approx((0.2 - margin, 0.2 + margin), abs=0.005)
    assert result.interval(minus=result) == (0, 0)


@pytest.mark.real_data
def test_the_diagonal_baseline_scores_as_in_the_handout():
    corpus = read_corpus(
        datasets.path("hansards/test/test.e"), datasets.path("hansards/test/test.f"), "latin-1"
    )
    assert round(100 * score(read_gold(datasets.path(TEST_GOLD)), Diagonal().align(corpus)).aer, 2) == 68.65


@pytest.mark.real_data("hansards/peer-links/forward.links")
@pytest.mark.parametrize(
    ("name", "aer"), [("forward", 7.99), ("reverse", 9.75), ("union", 9.86), ("grow-diag-final-and", 6.31)]
)
def test_another_scorers_figures(name, aer):
    links = read_links(datasets.path(f"hansards/peer-links/{name}.links"))
    assert round(100 * score(read_gold(datasets.path(TEST_GOLD)), links).aer, 2) == aer


def test_numbers_that_mostly_miss_the_golds_are_refused():
    links = scrambled(3)
    with pytest.raises(InputError, match="--numbers labels"):
        paired(Gold.from_links(links), Gold(links, links, np.array([3, 4, 5])))
