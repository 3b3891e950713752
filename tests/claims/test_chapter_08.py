import numpy as np

ACCURACY = "accuracy (%)"


def test_the_prior_serves_log_loss_and_not_accuracy(stored):
    priors = stored.table("8.2")
    narrowest, none = priors.iloc[0], priors.loc["no prior"]
    assert narrowest["gain"] < -narrowest["±"]
    assert abs(none["gain"]) < none["±"]
    assert none["log loss"] > 4 * priors["log loss"].min()
    assert none["training"] > 99.5


def test_ngrams_bring_twenty_points_and_the_rest_two(stored):
    added = stored.table("8.3")
    assert 18 < added["gain"].iloc[1] < 23
    assert 1.5 < added["gain"].iloc[2:].sum() < 2.7
    assert (added["gain"].iloc[2:].abs() < 1.5 * added["±"].iloc[2:]).all()
    assert (added["fall"].iloc[1:] > 0).all()


def test_the_templates_overlap(stored):
    changes = stored.table("8.4")
    assert changes.index[changes["gain"] < -1].tolist() == ["no lowercase 1-5-grams"]
    assert changes["fall"].nsmallest(2).index[-1] == "no affixes"
    assert -changes.loc["no affixes", "fall"] > changes.loc["no affixes", "± nats"]


def test_one_model_has_one_figure(stored):
    five = stored.table("8.6").loc["five counted templates"]
    for column in ACCURACY, "log loss":
        assert five[column] == stored.table("8.4").loc["no affixes", column]


def test_the_gain_comes_from_the_character_models(stored):
    rows = (row for _, row in stored.table("8.6").iterrows())
    _, alone, reweighed, characters, words, flattered, affixes = rows
    assert alone["gain"] < -alone["±"]
    assert characters["gain"] > characters["±"]
    assert reweighed["gain"] < reweighed["±"]
    assert reweighed["fall"] < characters["fall"] / 3
    assert abs(words["gain"] - characters["gain"]) < 0.35
    assert abs(words["fall"] - characters["fall"]) < 0.005
    assert flattered["gain"] > flattered["±"]
    assert flattered["fall"] < -flattered["± nats"]
    assert abs(affixes["gain"] - words["gain"]) < 0.35
    assert abs(affixes["fall"] - words["fall"]) < 0.005


def test_where_the_mistakes_fall(stored):
    confusions = stored.table("8.7")
    assert confusions.pop("accuracy").idxmax() == "company"
    mistakes = confusions.mask(np.eye(5, dtype=bool), 0)
    assert mistakes["movie"].sum() + mistakes.loc["movie"].sum() > mistakes.sum(axis=None) / 2


def test_ninety_percent_is_passed_narrowly_and_only_with_language_models(stored):
    blend, counted = (row for _, row in stored.table("8.9").iterrows())
    assert blend["from"] <= 90 < blend["accuracy"]
    assert counted["accuracy"] < 90


def test_the_blend_is_calibrated_and_the_model_with_no_prior_is_not(stored):
    blend, no_prior = (row for _, row in stored.table("8.10").iterrows())
    assert abs(blend["mean confidence"] - blend["accuracy"]) <= 1
    assert 72 <= blend["over 90% sure"] <= 78
    assert blend["right among those"] > 98
    assert no_prior["over 90% sure"] > 95
