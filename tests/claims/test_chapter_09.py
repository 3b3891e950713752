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


def test_likelihood_rises_but_is_not_the_goal(stored):
    table = stored.table("9.3")
    assert not table["Falls"].any()
    for name in ("Model 1", "Model 2"):
        assert (table.loc[f"{name}, unsmoothed"] > table.loc[name])[["Log-likelihood", "AER"]].all()


def test_posteriors_rank_links_but_are_not_their_chances(stored):
    table = stored.table("9.4")
    assert all(row.dropna().is_monotonic_increasing for _, row in table.iterrows())
    assert list(table["0.2 to 0.4"]) == approx([50] * 3, abs=6)
    assert table["0.8 to 1"]["Model 2"] == approx(87.5, abs=1.5)


def test_a_threshold_helps_where_null_is_weak(stored):
    table = stored.table("9.5")
    plain, fixed_null, model2 = table["Change"]
    assert -3.1 < plain < -2.4 and plain / 2 < fixed_null < 0 and abs(model2) < 0.4
    assert (table["At random"] - table["Before"])["Model 1"] == approx(5, abs=0.8)
    assert (table["Threshold"] <= 0.4).all()


def test_rare_words(stored):
    _, unsmoothed, smoothed, model2, more = (row for _, row in stored.table("9.6").iterrows())
    assert unsmoothed["Wrong, rare"] / unsmoothed["Wrong, other"] == approx(7, abs=0.8)
    assert smoothed["Wrong, rare"] < unsmoothed["Wrong, rare"] / 2
    assert smoothed["Wrong, other"] == approx(unsmoothed["Wrong, other"], rel=0.1)
    assert smoothed["Recall, rare"] < unsmoothed["Recall, rare"]
    assert model2["Recall, rare"] + 8 < more["Recall, rare"] == approx(more["Recall, other"], abs=3)
    assert more["Wrong, rare"] == approx(model2["Wrong, rare"], rel=0.12)


def test_null_and_not_text_moves_the_function_words(stored):
    _, low, usual, more = stored.table("9.7").to_numpy()
    assert usual[1] / (usual[1] + usual[3]) > 0.6
    assert more[:2].sum() == approx(usual[:2].sum(), rel=0.07)
    assert 1 - more[2:].sum() / usual[2:].sum() == approx(1 / 6, abs=0.04)
    assert low[0] - usual[0] > 200 and usual[1] - low[1] > 200 and low[2:] == approx(usual[2:], rel=0.05)


def test_the_prior_trades_distant_links_for_near_ones(stored):
    links, model1, model2 = stored.table("9.8").to_numpy().T
    assert (model2 - model1)[[0, -1]] == approx([8, -14], abs=2) and model1[-1] >= model1.max() - 2
    assert links[-1] / links.sum() == approx(1 / 20, abs=0.01)


def test_null_abandons_more_than_it_finds(stored):
    table = stored.table("9.9")
    (alone, _, sure), (found, _, abandoned) = table["Tokens"], table["Model 2"]
    assert table["Model 1"].max() < 6 and 44 < found <= 50 and found / abandoned == approx(4, abs=0.5)
    assert sure // alone == 11 and sure * abandoned / (alone * found) == approx(3, abs=0.4)
    assert 1 - sure / stored.table("5.2")["|S|"]["test"] == approx(0.01, abs=0.004)


def test_remedies_help_and_their_controls_do_not(stored):
    table = stored.table("9.10").iloc[1:]
    controls = table.index.str.startswith("Control")
    assert (table["to"][~controls] < 0).all() and (table["from"][controls] > 0).all()
    assert list(table["Change"][~controls][:3]) == approx([-3, -1, -4], abs=0.5)
    assert table["AER"]["Linked HMM"] / stored.table("9.10")["AER"]["None"] < 1 / 5
