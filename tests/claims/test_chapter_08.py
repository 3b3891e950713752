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
    assert added.loc["+ length", "gain"] < 0
    assert (added["gain"].iloc[2:].abs() < 1.5 * added["±"].iloc[2:]).all()
    assert (added["fall"].iloc[1:] > 0).all()


def test_the_templates_overlap(stored):
    changes = stored.table("8.4")
    assert changes.index[changes["gain"] < -1].tolist() == ["no lowercase 1-5-grams"]
    assert changes.loc["no affixes", "alone"] > 82
    assert abs(changes.loc["every scale 1", "gain"]) <= 0.5


def test_the_gain_comes_from_the_character_models(stored):
    _, alone, reweighed, characters, words, flattered = (row for _, row in stored.table("8.7").iterrows())
    assert alone["gain"] < -alone["±"]
    assert characters["gain"] > characters["±"]
    assert reweighed["gain"] < reweighed["±"]
    assert reweighed["fall"] < characters["fall"] / 3
    assert abs(words["gain"] - characters["gain"]) < 0.35
    assert abs(words["fall"] - characters["fall"]) < 0.005
    assert flattered["gain"] > flattered["±"]
    assert flattered["fall"] < words["fall"] / 2


def test_where_the_mistakes_fall(stored):
    groups = stored.table("8.8")
    classes = groups.iloc[:5]
    assert classes["accuracy"].idxmax() == "company"
    assert (
        classes.loc["movie", ["mistakes", "wrongly given this class"]].sum() > classes["mistakes"].sum() / 2
    )
    assert groups.loc["one word", "accuracy"] < groups.loc["several words", "accuracy"] - 5


def test_ninety_percent_is_passed_narrowly_and_only_with_language_models(stored):
    blend, counted = stored.table("8.10").iloc[0], stored.table("8.10").iloc[1]
    assert blend["from"] <= 90 < blend["accuracy"] < stored.table("8.7").loc["+ word models", ACCURACY]
    assert counted["accuracy"] < 90 < stored.table("8.7").loc["counted templates", ACCURACY]


def test_the_blend_is_calibrated_and_the_model_with_no_prior_is_not(stored):
    confidence = stored.table("8.11")
    blend = confidence.iloc[:2]
    assert ((blend["mean confidence"] - blend["accuracy"]).abs() <= 1).all()
    assert blend["over 90% sure"].between(72, 78).all()
    assert (blend["right among those"] > 98).all()
    assert confidence["over 90% sure"].iloc[-1] > 95


def test_damping_and_naive_bayes_each_help_on_longer_texts(stored):
    assert (stored.table("8.12").diff().iloc[1:] > 1).all(axis=None)


def test_the_vowel_hunch_gains_nothing(stored):
    mine = stored.table("8.13").iloc[1]
    assert mine["gain"] <= mine["±"]
    assert mine["fall"] <= mine["± nats"]
