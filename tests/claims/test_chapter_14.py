def test_a_copy_has_the_best_weight_and_one_measure_gives_it_away(stored):
    versions = stored.table("14.1")
    assert versions["weight"].idxmax() == versions["untranslated"].idxmax() == "copy"
    assert versions["score"]["clean"] > 0 > versions["score"]["copy"]


def test_an_extra_sentence_is_the_hardest_fault(stored):
    dropped = stored.table("14.1")["dropped (%)"]
    assert dropped["clean"] < 5 and dropped.drop("clean").idxmin() == "extra sentence"


def test_the_is_frequent_and_far_down_the_list(stored):
    terms = stored.table("14.2")
    is_the = terms["English"].str.lower() == "the"
    assert terms.index[is_the] > 10_000 and terms["Count"][is_the].item() > 5 * terms["Count"][~is_the].max()
