import math

SMALL = ["Hungarian", "Italian", "Russian"]


def test_the_toy_is_as_worked_by_hand(stored):
    toy = stored.table("13.1")
    assert (toy.loc["de", "s"], toy.loc["de", "p"], toy.loc["hier", "s"]) == (1, 0.73, -1)
    assert toy.loc["gradient", ["constant", "forward", "next word"]].max() < 0


def test_the_worked_link_adds_up(stored):
    worked = stored.table("13.2")
    rows = worked.iloc[:-1]
    for k in (0, 2):
        assert abs(rows.iloc[:, k] @ rows.iloc[:, k + 1] - worked.iloc[-1, k + 1]) < 0.1


def test_the_first_exercise_has_the_answer_that_it_gives(stored):
    toy = stored.table("13.1")
    x = toy.iloc[:4, :4]
    changes = x @ toy.loc["gradient"].iloc[:4]
    log_odds = math.log(0.4 / 0.6)
    assert (toy["s"] - changes)["hier"] > log_odds > (toy["s"] - 0.25 * changes)["hier"]
    assert changes.max() < 0


def test_articles_and_prepositions_join_the_next_word(stored):
    weights = stored.table("13.3")
    joins = weights["joins next"]
    assert joins[["the", "of", "il", "di"]].min() > joins[["museum", "museo"]].max()
    assert weights["taken"].max() < 0


def test_the_link_model_helps_and_a_language_left_out_is_about_level_with_bert(stored):
    joint, linked, left_out, bert = (row for _, row in stored.table("13.4").iterrows())
    assert (joint > linked).all()
    assert (left_out - linked).mean() > 0
    assert abs((left_out - bert).mean()) < 0.7


def test_traits_and_joining_matter_more_than_order(stored):
    assert set(stored.table("13.5")[SMALL].idxmin()) == {"without order"}


def test_the_link_model_is_better_calibrated(stored):
    errors = stored.table("13.6").to_numpy()
    assert (errors[:2] > errors[2:]).all()


def test_a_hundred_gold_pairs_help_and_ten_do_less(stored):
    none, ten, hundred = (row for _, row in stored.table("13.7").iterrows())
    assert (hundred < none).all()
    assert (none - ten).mean() < (none - hundred).mean() / 2
