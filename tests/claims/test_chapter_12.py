import pytest


def by_model(stored, number):
    return stored.table(number).set_index("Model", append=True)


def test_exchange_gains_more_than_chous_algorithm(stored):
    gains = stored.table("12.2")
    assert gains.loc["The toy", ["Start", "Chou", "Exchange"]].tolist() == [2.75, 2.75, 5.51]
    assert (gains["Exchange"] / gains["Chou"])[1:].between(1.2, 1.4).all()


def test_what_each_step_towards_a_forest_is_worth(stored):
    ladder = by_model(stored, "12.4")
    assert (ladder["To"].dropna() < 0).all()
    for history in (3, 10):
        _, full, mean, positions = ladder.loc[history, "Change"]
        assert full < 4 * min(mean, positions)
        assert mean > -1.3
        assert ladder.loc[history, "Leaves"].iloc[-1] > 200 * ladder.loc[history, "Leaves"].iloc[0]
    assert ladder.loc[(3, "With random positions"), "Change"] > -1
    assert round(ladder.loc[(10, "With random positions"), "Change"]) == -3


@pytest.mark.parametrize("history", [3, 10])
def test_the_forest_beats_fitted_kneser_ney_only_with_its_smoothing(stored, history):
    contest = by_model(stored, "12.5").loc[history]
    assert contest.loc["Forest", "To"] < 0 < contest.loc["Forest, one discount", "From"]
    formula, fitted, forest = contest["Perplexity"][["Kneser-Ney, formula", "Kneser-Ney, fitted", "Forest"]]
    assert 0.2 < (formula - fitted) / (formula - forest) < 1 / 3


def test_one_full_tree_is_not_enough_with_a_long_history(stored):
    assert by_model(stored, "12.5").loc[(10, "One full tree"), "From"] > 0


def test_the_win_holds_on_a_fresh_text(stored):
    fresh = stored.table("12.6")
    novel = fresh.loc[["Novel, a to z", "Novel, raw"], "Change"]
    assert (fresh["To"] < 0).all()
    assert novel.between(-4.2, -2.8).all()
    assert novel.max() <= by_model(stored, "12.5").loc[(10, "Forest"), "Change"]
    assert fresh.loc["Japanese", "To"] < novel.min()


def test_the_step_by_hand(stored):
    assert stored.table("12.9")["Bits lost"].to_dict() == {"the a": 0.918, "cat": 0, "runs sleeps": 0.918}


def test_meaning_shows_in_the_classes_of_common_words(stored):
    others = stored.table("12.10").iloc[:, -1]
    for word, like in {"morning": "evening", "eyes": "hands", "three": "four", "suppose": "believe"}.items():
        assert like in others[word].split()


def test_exchange_beats_brown_cluster_and_a_cut(stored):
    bits = stored.table("12.11")
    assert (bits["brown-cluster, recorded"] < bits["One pass"]).all()
    assert (bits["One pass"] < bits["All passes"]).all()
    assert bits.loc[100, "Cut from 500"] < bits.loc[100, "All passes"]


def test_the_lead_of_exchange_survives_on_new_text(stored):
    baseline, window, one_pass, all_passes = stored.table("12.12").iloc
    assert all_passes["Test"] / all_passes["Training"] == pytest.approx(0.8, abs=0.02)
    assert all_passes["To"] < 0
    assert one_pass["Test"] - window["Test"] > 0.85 * (all_passes["Test"] - window["Test"])
    assert baseline["Test"] / all_passes["Test"] == pytest.approx(0.5, abs=0.05)


def test_the_forest_wins_by_far_more_on_words(stored):
    formula, fitted, forest = stored.table("12.13").iloc
    assert -17 < forest["Change"] < -15 and forest["To"] < -10 and fitted["Change"] > forest["Change"] / 5
    assert forest["All words"] < 0.9 * formula["All words"]


def test_the_first_questions_find_parts_of_speech_by_what_follows(stored):
    groups = [set(group.split()) for group in stored.table("12.14").index]
    for together in ("i he had", "was be is", "the a", "to of in not"):
        assert any(group >= set(together.split()) for group in groups)
    fine = stored.table("12.15").map(lambda words: set(words.split()))
    agreed = {word: bool(tree & brown) for word, (tree, brown) in fine.iterrows()}
    assert agreed["three"] and agreed["cried"] and not agreed["london"]


def test_line_scores_name_the_language(stored):
    english = stored.table("12.16")["p(English)"]
    assert english["the house"] > 0.9 > english["question"] > 0.1 > english["la chambre"]
    right = stored.table("12.17")
    assert 90 < right.loc[0, "Whole line"] < right.loc[4, "10 characters"] and right.max(axis=None) < 100
