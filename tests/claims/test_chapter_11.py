import pytest

SMALL = ["Hungarian", "Italian", "Russian"]
LANGUAGES = ["French", *SMALL]


@pytest.fixture
def ladder(stored):
    return stored.table("11.4")


def test_the_toy_is_as_worked_by_hand(stored):
    assert list(stored.table("11.1").iloc[1][["α(2)", "β(2)", "γ(1)", "γ(2)"]]) == [84, 18, 0.25, 0.67]


def test_after_federal_the_likeliest_jump_skips_a_word(stored):
    likeliest = stored.table("11.2").idxmax(axis=1)
    assert (likeliest["after “federal”"], likeliest["after “the”"]) == ("+2", "+1")


def test_copies_of_every_kind_harm_unless_their_echoes_are_skipped(stored):
    repeats = stored.table("11.3")
    counted, skipped = ((repeats[way] - repeats[way]["once"]).iloc[1:] for way in repeats)
    assert counted.min() > 5
    assert skipped.abs().max() <= 1.5


def test_what_each_step_gains(ladder):
    steps = ladder[LANGUAGES].loc["Two plain HMMs":]
    gains = -steps.diff().iloc[1:]
    assert (steps.iloc[-1] / steps.iloc[0]).max() < 0.75
    assert list(gains.idxmax()) == ["+ agreement", *["+ stems"] * 3]
    assert gains.loc["+ stems"].idxmax() == "Hungarian"
    assert -1 < gains.loc["+ leave-one-out", "Russian"] < 0
    assert -1 < gains.loc["+ jumps by word", "French"] < 0
    assert gains.loc["+ jumps by word", SMALL].min() > 0.3


def test_ours_errs_least_and_is_fastest_except_on_small_corpora(stored):
    peers = stored.table("11.5")
    assert set(peers.iloc[:, :3].idxmin(axis=1)) == {"countwise"}
    for corpus, fastest in peers.iloc[:, 3:].idxmin(axis=1).items():
        assert fastest == ("fast_align, s" if corpus.startswith("XL-WA") else "countwise, s")
