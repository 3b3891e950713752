def test_pieces_cost_next_to_nothing(stored):
    corpora = stored.table("14.1")
    assert (corpora["Words, raw"] > corpora["Words, tokenised"]).all()
    rise = corpora["AER, raw"] - corpora["AER, tokenised"]
    assert rise.drop("Japanese").max() <= 0.5 and round(rise["Japanese"]) == 1


def test_a_copy_beats_a_translation_on_all_but_one_measure(stored):
    versions = stored.table("14.2")
    assert versions["weight"].idxmax() == "copy"
    assert versions.index[versions["score"] > 0].tolist() == ["clean", "extra sentence"]


def test_only_the_score_catches_every_fault(stored):
    caught = stored.table("14.3")
    assert (caught.loc["The score"] >= [99, 96, 95, 80, 80]).all()
    assert caught.loc["The score"].idxmin() == "extra sentence"
    assert caught["copy"].iloc[:4].max() < 1
    lead = caught.loc["Weight"] - caught.loc["Length"]
    assert (lead[["next line", "other language"]] > 15).all() and (
        lead[["first half", "extra sentence"]] < -15
    ).all()


def test_one_cut_off_serves_every_language(stored):
    dropped = stored.table("14.4")
    bad = dropped.drop(columns="clean").mean(axis=1)
    assert dropped["clean"].drop("Japanese").max() <= 5 < dropped["clean"]["Japanese"] < 10
    assert bad.min() > 65 and bad.idxmin() == "Japanese"


def test_projection_matches_the_hull_and_knows_when_it_is_unsure(stored):
    names = stored.table("14.6")
    assert (names["Projection"] - names["Hull"]).abs().max() <= 6
    assert names["Projection"]["Italian"] > 220 and names["Projection"]["Russian"] > 154
    assert (names["Right if sure (%)"] > names["Right if not (%)"] + 10).all()
