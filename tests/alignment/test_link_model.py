"""The link model: its evidence against the definitions, gold links, and building on a saved model."""

import re
from itertools import pairwise, product

import numpy as np
import pytest

from benchmarks.tuning.link_weights import fitted_weights
from countwise import datasets
from countwise.alignment import Gold, JointHMM, Links, load_aligner, read_gold, score
from countwise.alignment.corpus import blocks
from countwise.alignment.hmm.words import WordIndex
from countwise.alignment.linker import fitting
from countwise.alignment.linker.evidence import (
    EVIDENCE,
    SETTLED,
    SHARE,
    Evidence,
    Traits,
    logistic,
    word_traits,
)
from countwise.alignment.linker.weights import default_weights
from countwise.errors import InputError
from figures import chapter_13
from tests.alignment.test_joint_hmm import GOLD, PAIRS, SAVED, made_up_language, same


@pytest.fixture(scope="module")
def model():
    return JointHMM().fit(PAIRS)


@pytest.fixture(scope="module")
def taught():
    return JointHMM(gold=GOLD[:100]).fit(PAIRS)


def defined_evidence(guess, i, j, posteriors, emission, words, partner):
    """From the view of word i. `guess` is (words, partners); `words` and `partner` are their traits."""

    def at(a, b):
        return guess[i + a, j + b] if 0 <= i + a < len(guess) and 0 <= j + b < guess.shape[1] else 0

    def loose(a):
        return 1 - min(guess[i + a].sum() - at(a, 0), 1) if 0 <= i + a < len(guess) else 0

    chooses, chosen = posteriors[:, i, j]
    traits = Traits(*partner[:SHARE])
    lengths = Traits(*words.T[:SHARE]).length
    return Evidence(
        constant=1,
        log_odds=np.log((chooses + 0.003) / (1.003 - chooses)) / 6,
        translation=min(emission * partner[SHARE], 1) ** 0.5,
        taken=1 - loose(0),
        shares_next=at(1, 0),
        shares_previous=at(-1, 0),
        joins_next=loose(0) * at(1, 0),
        joins_previous=loose(0) * at(-1, 0),
        joins_common_partner=loose(0) * (at(1, 0) + at(-1, 0)) * traits.common,
        joins_second_next=loose(0) * loose(1) * at(2, 0),
        joins_second_previous=loose(0) * loose(-1) * at(-2, 0),
        in_order=at(1, 1) + at(-1, -1),
        swapped=at(1, -1) + at(-1, 1),
        nearly_in_order=at(2, 1) + at(-2, -1),
        chooses=chooses,
        chosen=chosen,
        wanted=min(posteriors[1, i].sum() - chosen, 1),
        common_partner=traits.common,
        punctuation_partner=traits.punctuation,
        surplus=min(np.delete(guess[:, j] * lengths, i).sum() - traits.length, 1.5),
        literal=posteriors.prod(axis=0).sum() / len(guess) - 0.7,
    )


def test_the_compiled_evidence_is_as_defined(model):
    rng = np.random.default_rng(0)
    labelled = model.labelled(PAIRS, GOLD[:12])
    examples = labelled.examples
    for view in examples.views:
        view.traits[:] = rng.random(view.traits.shape) ** 3
    guess = rng.random(examples.starts[-1], np.float32) ** 2
    found = fitting.by_word(examples, guess).toarray().reshape(len(guess), -1, len(EVIDENCE))
    by_view = [part.sum(axis=1) for part in np.split(found, [len(examples.views[0].traits)], axis=1)]
    for pair, (first, stop) in enumerate(pairwise(examples.starts)):
        traits = [view.traits[view.sentences.cut(pair, pair + 1).ids] for view in examples.views]
        matrices = np.zeros((3, *map(len, traits)))
        values = np.array([guess, *(view.chooses for view in examples.views)])
        matrices[:, *labelled.tokens.pairs[first:stop].T] = values[:, first:stop]
        for cell, side in product(range(first, stop), (0, 1)):
            i, j = labelled.tokens.pairs[cell, [side, 1 - side]]
            view = examples.views[side]
            seen = matrices[[0, 2, 1]].swapaxes(1, 2) if side else matrices
            verdict = seen[1:], view.emission[cell]
            expected = defined_evidence(seen[0], i, j, *verdict, traits[side], traits[1 - side][j])
            np.testing.assert_allclose(by_view[side][cell], expected, atol=1e-4)


def test_the_traits_are_as_defined():
    words = WordIndex((5, 3), ["the", ",", "extraordinarily"]).describe(
        ["the", ",", "extraordinarily", "new"]
    )
    usage = np.array([[0, 0], [98_000, 0], [900, 0], [100, 50]])
    traits = Traits(*word_traits(words, usage, np.array([0, 49_000, 0, 500]), 0.55)[:, :SHARE].T)
    assert list(traits.common) == pytest.approx([1, 0, np.log(3) / 4, 0])
    assert list(traits.punctuation) == [0, 1, 0, 0]
    assert list(traits.linked) == pytest.approx([0.5, 0, 1.2, 0.7], abs=0.001)
    assert list(traits.length) == [2 / 8, 1 / 8, 12 / 8, 3 / 8]
    assert list(traits.rare[2:]) == pytest.approx([100.5**-0.5, 0.5**-0.5])
    assert list(traits.closes) == pytest.approx([-1, -1, 0.5, np.log(1.1) / 2])
    assert traits.well_learned[0] == pytest.approx(np.log(2) / 2 / 2)


def test_the_share_of_agreed_tokens_allows_for_a_sample(model, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_PAIRS", 100)
    sampled = JointHMM().fit(PAIRS)
    assert sampled.training_log[4]["pairs"] < len(PAIRS) / 4
    assert sampled.knowledge.agreed == pytest.approx(model.knowledge.agreed, abs=0.08)


@pytest.mark.real_data("kftt/kftt30k.train.ja")
def test_a_large_free_translation_is_not_linked_as_the_hansards_are():
    """With the weights for a large corpus, the AER is 40%."""
    pairs = datasets.kftt()
    gold = read_gold(datasets.path("kftt/jaen.gold"), base=1)
    assert score(gold, JointHMM().fit(pairs).align(pairs[: len(gold)])).aer < 0.38


def test_probabilities_follow_the_formula_through_both_rounds(taught):
    labelled = taught.labelled(PAIRS[100:140], GOLD[100:140])
    examples = labelled.examples
    weights = taught.knowledge.final
    own = dict(zip(weights.keys, weights.by_word.swapaxes(0, 1), strict=True))
    guess = examples.probabilities([])
    scores = 0
    for number, by_side in enumerate(weights.by_trait):
        table = [
            traits[:SHARE] @ by_side[side] + own.get(2 * word + side, [0, 0])[number]
            for side, view in enumerate(examples.views)
            for word, traits in zip(labelled.ids[side], view.traits, strict=True)
        ]
        scores = np.where(
            np.abs(scores) < SETTLED, fitting.by_word(examples, guess) @ np.ravel(table), scores
        )
        guess = logistic(scores).astype(np.float32)
    np.testing.assert_allclose(examples.probabilities(labelled.tables(weights)), guess, atol=1e-4)


def test_the_fitted_weights_are_where_the_gradient_vanishes(model):
    labelled = model.labelled(PAIRS, GOLD[:40])
    examples = labelled.examples
    weights = chapter_13.fit_shared([labelled]).by_trait[0, 0]
    traits = np.concatenate([view.traits[:, :SHARE] for view in examples.views])
    evidence = fitting.by_word(examples, examples.probabilities([])).toarray()
    x = traits.T @ evidence.reshape(len(evidence), len(traits), -1)
    p = logistic(np.einsum("ctk,tk->c", x, weights))
    residuals = labelled.observed.sum(axis=1) * p - labelled.observed[:, 1]
    assert abs(np.einsum("c,ctk->tk", residuals, x) + weights / chapter_13.SIGMA**2).max() < 0.05


def test_gold_that_links_only_some_of_the_words_is_refused():
    partial = Links.from_lists(links[::2] for links in GOLD.sure[:50])
    with pytest.raises(InputError, match=r"only some of the words: 4\d%"):
        JointHMM(gold=Gold.from_links(partial)).fit(PAIRS[:400])


def test_gold_that_differs_is_not_taken_for_partial_gold(model):
    """Half the target words go unlinked, as their source words have other partners."""
    sure = Links.from_lists([(i, j - j % 2) for i, j in links] for links in GOLD.sure[:50])
    model.labelled(PAIRS, Gold.from_links(sure)).check(model.knowledge.final)


def test_a_few_gold_pairs_get_a_narrow_prior(model, monkeypatch):
    labelled = model.labelled(PAIRS, GOLD[:5])
    start = model.knowledge.final
    narrow = fitting.refit(start, labelled).by_trait - start.by_trait
    monkeypatch.setattr(fitting, "TRUSTED_PAIRS", 5)
    wide = fitting.refit(start, labelled).by_trait - start.by_trait
    assert abs(narrow).sum() < abs(wide).sum() / 10


def test_either_language_may_be_the_source(model):
    other = JointHMM().fit([(target, source) for source, target in PAIRS])
    for source, target in PAIRS[:20]:
        np.testing.assert_allclose(
            other.posteriors(target, source).T, model.posteriors(source, target), atol=0.05
        )


def test_gold_teaches_either_convention_for_a_particle(model, taught):
    assert score(GOLD, taught.align(PAIRS))[100:].aer < 0.005 < score(GOLD, model.align(PAIRS))[100:].aer
    joined = Gold.from_links(
        Links.from_lists(
            links + [(i, j - 1) for i, j in links if j and target[j - 1] == "zu"]
            for links, (_, target) in zip(GOLD.sure, PAIRS, strict=True)
        )
    )
    assert score(joined, JointHMM(gold=joined[:100]).fit(PAIRS).align(PAIRS))[100:].aer < 0.01


def test_possible_links_and_pairs_without_links_teach_nothing(model):
    sure = Links.from_lists([GOLD.sure[0][1:], [], GOLD.sure[2]])
    labelled = model.labelled(PAIRS, Gold.from_links(sure, Links.from_lists([GOLD.sure[0], [], []])))
    left_out = labelled.tokens.where(labelled.observed.sum(axis=1) == 0)
    assert list(left_out) == [GOLD.sure[0][:1], labelled.tokens[1], []]


def test_gold_for_raw_text_numbers_its_tokens():
    raw = [(" ".join(source) + ".", " ".join(target) + ".") for source, target in PAIRS]
    model = JointHMM(gold=GOLD[:100]).fit(raw)
    assert model._raw == [True, True] and score(GOLD, model.align(raw))[100:].recall > 0.98


def test_what_gold_taught_is_saved_and_carried_on(taught, tmp_path):
    taught.save(tmp_path / "model")
    loaded, (new, gold) = load_aligner(tmp_path / "model"), made_up_language(200, seed=1)
    assert same(loaded.align(new), taught.align(new))
    assert score(gold, JointHMM(start_from=loaded).fit(new).align(new)).aer < 0.01


def as_text(pairs):
    return "".join(f"{' '.join(source)} ||| {' '.join(target)}\n" for source, target in pairs)


def workshop(links):
    return "".join(f"{k} {i + 1} {j + 1} S\n" for k, pair in enumerate(links, 1) for i, j in pair)


TOO_FAR = Links.from_lists([*GOLD.sure[:2], [(0, 40)]])


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        (GOLD.sure[:20].swapped().pharaoh(), "gold, line 1: .* swapped"),
        (Links(GOLD.sure[:3].starts, GOLD.sure[:3].pairs + 1).pharaoh(), "gold, line 1: .* count from 1"),
        (TOO_FAR.pharaoh(), "gold, line 3: the links of pair 3 need 1 and 41 tokens"),
        (workshop(TOO_FAR), f"gold, line {TOO_FAR.starts[2] + 1}: the links of pair 3"),
        (GOLD.sure[:201].pharaoh(), "gold, line 201: .* the corpus has only 200"),
        ("0?0\n", "gold: the gold has no sure links"),
    ],
    ids=["swapped", "from 1", "too far", "too far, a link a line", "too long", "none sure"],
)
def test_gold_that_does_not_fit_is_refused_with_its_line(run_countwise, tmp_path, gold, message):
    (tmp_path / "gold").write_text(gold)
    done = run_countwise("align", "-", "--gold", tmp_path / "gold", stdin=as_text(PAIRS[:200]))
    assert done.returncode and re.search(message, done.stderr) and "Traceback" not in done.stderr


def test_swapped_gold_is_noticed_even_where_every_position_exists():
    pairs = [(source, [word for word in target if word != "zu"]) for source, target in PAIRS]
    turned = [(source, [*target[1:], target[0]]) for source, target in pairs]
    gold = Links.from_lists([(f.index(f"t{w[1:]}"), i) for i, w in enumerate(e)] for e, f in turned[:50])
    with pytest.raises(InputError, match=r"its sides swapped: AER [^;]*$"):
        JointHMM(gold=Gold.from_links(gold)).fit(turned)


def test_gold_may_number_its_lines(model):
    chosen = np.array([2, 6, 30])
    labelled = model.labelled(PAIRS, Gold(*[GOLD.sure.take(chosen)] * 2, chosen + 1))
    assert list(labelled.examples.views[0].sentences.lengths()) == [len(PAIRS[k][0]) for k in chosen]


def test_the_command_takes_gold_and_a_model_to_start_from(run_countwise, model, tmp_path):
    (new, gold), saved = made_up_language(50, seed=1), tmp_path / "model"
    model.save(saved)
    (tmp_path / "gold").write_text(workshop(gold.sure[:20]))
    done = run_countwise("align", "-", "--start-from", saved, "--gold", tmp_path / "gold", stdin=as_text(new))
    assert done.stdout == JointHMM(gold=gold[:20], start_from=model).fit(new).align(new).pharaoh()
    refused = run_countwise("align", "-", "--start-from", saved, "--model", "ibm1", stdin=as_text(new))
    assert "--start-from does not apply" in refused.stderr


def test_starting_from_a_model_keeps_its_words_and_learns_new_ones(model):
    new = [([*source, "owl"], ["hibou", *target]) for source, target in made_up_language(20, seed=1)[0]]
    before, further = model.lexicon(), JointHMM(start_from=model).fit(new)
    best = further.lexicon().drop_duplicates("source").set_index("source")["target"]
    assert best["owl"] == "hibou" and set(before["source"]) < set(best.index)
    assert score(GOLD, further.align(PAIRS)).recall > 0.98 and "from 1,520 sentence pairs" in repr(further)
    np.testing.assert_allclose(further.knowledge.jumps[:, 0, :9], model.knowledge.jumps[:, 0, :9], atol=0.05)
    assert model.lexicon().equals(before)


def test_a_model_of_the_first_release_can_be_started_from():
    model = JointHMM(start_from=load_aligner(SAVED)).fit([("the castle", "le château")])
    assert {"house", "castle"} <= set(model.lexicon()["source"])


def test_a_model_with_the_languages_the_other_way_round_is_refused(model):
    with pytest.raises(InputError, match="other way round"):
        JointHMM(start_from=model).fit([pair[::-1] for pair in PAIRS[:20]])


@pytest.mark.real_data("xl-wa/it/dev.tsv")
def test_starting_from_a_model_comes_close_to_training_on_both():
    task = chapter_13.xl_wa("Italian")
    both, old = JointHMM().fit(task.text), JointHMM().fit(task.text[-1002:])
    further = JointHMM(start_from=old).fit(task.text[:-1002])
    errors = [score(task.gold, model.align(task.pairs)).aer for model in (both, further, old)]
    assert errors[1] < errors[0] + 0.01 and errors[2] > errors[0] + 0.03


@pytest.mark.real_data("xl-wa/it/dev.tsv")
def test_the_shipped_weights_are_what_the_tuning_gold_gives():
    """Single weights may drift where features overlap, so the comparison is of the probabilities."""
    task = chapter_13.xl_wa("Italian")
    labelled = task.labelled(JointHMM())
    for fitted, shipped in zip(fitted_weights(), default_weights(), strict=True):
        p, q = (labelled.examples.probabilities(labelled.tables(weights)) for weights in (fitted, shipped))
        assert abs(p - q).mean() < 0.002
