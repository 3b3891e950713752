def test_the_step_by_hand(stored):
    assert stored.table("7.3")["new weight"].tolist() == [0, 0.25, 0.25, -0.25, 0.25]


def test_single_characters_match_the_handout_and_leave_a_third_wrong(stored):
    accuracy = stored.table("7.4")["accuracy (%)"]
    assert abs(accuracy["MaxEnt, 40 steps"] - 63.7) < 1
    assert 63 < accuracy["MaxEnt, at the minimum"] < 70


def test_maxent_beats_naive_bayes_by_more_than_luck(stored):
    maxent = stored.table("7.4").iloc[2:]
    assert (maxent["gain"] > maxent["±"]).all()


def test_a_repeated_clue_misleads_naive_bayes_only(stored):
    bayes, maxent = (stored.table("7.5").loc[f"{name}, 10 copies"] for name in ("naive Bayes", "MaxEnt"))
    assert bayes["fall"] < -bayes["± nats"]
    assert abs(maxent["fall"]) < 0.002
    assert abs(maxent["gain"]) <= maxent["±"]
