from pytest import approx


def test_like_error_rates_hide_unlike_errors(stored):
    low, usual = (stored.table("9.1").loc[name] for name in ("Model 2, low null", "Model 2"))
    assert usual["AER"] == approx(20, abs=0.5) and low["AER"] == approx(usual["AER"], abs=1.3)
    assert usual["Wrong"] + usual["Missed"] == approx(2000, rel=0.1)
    assert low["Links"] > usual["Links"] and low["Wrong"] > usual["Wrong"] and low["Missed"] < usual["Missed"]


def test_the_models_are_proper_and_the_faulty_ones_are_not(stored):
    table = stored.table("9.2")
    assert (table["As trained"] == 1).all() and (table["Null added on top"] > 2).all()
    assert table["Unmet pairs dropped"].between(0.98, 0.9999).all()


def test_posteriors_rank_links_but_are_not_their_chances(stored):
    table = stored.table("9.3")
    assert all(row.dropna().is_monotonic_increasing for _, row in table.iterrows())
    assert list(table["0.2 to 0.4"]) == approx([50] * 2, abs=6)
    assert table["0.8 to 1"]["Model 2"] == approx(87.5, abs=1.5)


def test_rare_words(stored):
    unsmoothed, smoothed, model2, more = (row for _, row in stored.table("9.4").iterrows())
    assert unsmoothed["Wrong, rare"] / unsmoothed["Wrong, other"] == approx(7, abs=0.8)
    assert smoothed["Wrong, rare"] < unsmoothed["Wrong, rare"] / 2
    assert smoothed["Wrong, other"] == approx(unsmoothed["Wrong, other"], rel=0.1)
    assert smoothed["Recall, rare"] < unsmoothed["Recall, rare"]
    assert model2["Recall, rare"] + 8 < more["Recall, rare"] == approx(more["Recall, other"], abs=3)
    assert more["Wrong, rare"] == approx(model2["Wrong, rare"], rel=0.12)


def test_null_and_not_text_moves_the_function_words(stored):
    low, usual, more = stored.table("9.5").to_numpy()
    assert usual[1] / (usual[1] + usual[3]) > 0.6
    assert more[:2].sum() == approx(usual[:2].sum(), rel=0.07)
    assert 1 - more[2:].sum() / usual[2:].sum() == approx(1 / 6, abs=0.04)
    assert low[0] - usual[0] > 200 and usual[1] - low[1] > 200 and low[2:] == approx(usual[2:], rel=0.05)


def test_the_prior_trades_distant_links_for_near_ones(stored):
    links, model1, model2 = stored.table("9.6").to_numpy().T
    assert (model2 - model1)[[0, -1]] == approx([8, -14], abs=2) and model1[-1] >= model1.max() - 2
    assert links[-1] / links.sum() == approx(1 / 20, abs=0.01)


def test_what_each_remedy_gains(stored):
    none, text, threshold, intersection, control, hmm = (row for _, row in stored.table("9.7").iterrows())
    assert -3 < text["Change"] < -2 and abs(threshold["Change"]) < 0.4
    assert intersection["Change"] == approx(-4, abs=0.5)
    assert max(text["to"], intersection["to"]) < 0 < control["from"]
    assert hmm["AER"] / none["AER"] == approx(1 / 3, abs=0.07)
