import pytest


def test_exchange_gains_more_than_chous_algorithm(stored):
    gains = stored.table("12.2")
    assert gains.loc["The toy", ["Start", "Chou", "Exchange"]].tolist() == [2.75, 2.75, 5.51]
    assert (gains["Exchange"] / gains["Chou"])[1:].between(1.2, 1.4).all()


def test_what_each_step_towards_a_forest_is_worth(stored):
    steps = [
        "One pruned tree",
        "One full tree",
        "16 trees, nearest positions only",
        "16 trees, random positions",
    ]
    full, mean, positions = stored.table("12.4").loc[steps, "Perplexity"].pct_change()[1:]
    assert full < 4 * min(mean, positions)
    assert -0.007 < mean < -0.003


def test_the_forest_beats_fitted_kneser_ney_only_with_random_positions_and_its_smoothing(stored):
    contest = stored.table("12.4")
    assert contest.loc["Forest", "Perplexity"] <= 4.05
    assert -3 < contest.loc["Forest", "Change"] < -2 and contest.loc["Forest", "To"] < 0
    assert contest.loc["16 trees, nearest positions only", "Change"] > 0
    assert contest.loc["16 trees, random positions", "To"] < 0
    assert contest.loc["Forest, one discount", "From"] > 10
    assert (contest.loc[["One full tree", "Kneser-Ney, formula"], "From"] > 0).all()


def test_the_win_holds_on_a_fresh_text(stored):
    forest = stored.table("12.5").loc["Forest"]
    assert forest["To"] < 0 and -4.2 < forest["Change"] < -2.8


def test_the_toy_finds_its_three_parts_of_speech(stored):
    assert stored.table("12.6").iloc[-1, 0] == "{the a} {cat dog} {runs sleeps}"


def test_meaning_shows_in_the_classes_of_common_words(stored):
    others = stored.table("12.7").iloc[:, -1]
    for word, like in {"morning": "evening", "cried": "exclaimed", "suppose": "believe"}.items():
        assert like in others[word].split()


def test_the_lead_of_exchange_survives_on_new_text(stored):
    window, exchange = stored.table("12.8").iloc
    assert exchange["Training"] > window["Training"]
    assert exchange["Test"] / exchange["Training"] == pytest.approx(0.8, abs=0.02)
    assert exchange["To"] < 0


def test_the_win_on_words_needs_both_the_questions_and_the_smoothing(stored):
    _, forest, random_sets, one_discount = stored.table("12.9").iloc
    assert -16 < forest["Change"] < -14 and forest["To"] < -10
    assert random_sets["To"] > 0 and one_discount["From"] > 0


def test_the_first_questions_find_parts_of_speech(stored):
    groups = [set(group.split()) for group in stored.table("12.10").index]
    for together in ("he she", "the a", "could would", "and but", "of was"):
        assert any(group >= set(together.split()) for group in groups)
