"""The link model: its evidence against the definitions, gold links, and building on a saved model."""

import re

import numpy as np
import pytest

from benchmarks.tuning.link_weights import fitted_weights
from countwise import datasets
from countwise.alignment import Corpus, Gold, JointHMM, Links, load_aligner, score
from countwise.alignment.linker import fitting
from countwise.alignment.linker.evidence import EVIDENCE, SHARE, TRAITS
from countwise.alignment.linker.weights import SETTLED, logistic, shipped_weights
from countwise.errors import InputError
from figures import chapter_13
from tests.alignment.test_joint_hmm import GOLD, PAIRS, SAVED, made_up_language, same


@pytest.fixture(scope="module")
def model():
    return JointHMM().fit(PAIRS)


@pytest.fixture(scope="module")
def taught():
    return JointHMM(gold=GOLD[:100]).fit(PAIRS)


def defined_evidence(guess, chooses, chosen, i, j, emission, partner):
    """From the view of word j. The matrices are (partners, words)."""

    def at(a, b):
        return guess[i + a, j + b] if 0 <= i + a < len(guess) and 0 <= j + b < guess.shape[1] else 0

    def loose(b):
        return 1 - min(guess[:, j + b].sum() - at(0, b), 1) if 0 <= j + b < guess.shape[1] else 0

    traits, choice = dict(zip(TRAITS, partner, strict=False)), chooses[i, j]
    translation, in_order = min(emission * partner[SHARE], 1) ** 0.5, at(1, 1) + at(-1, -1)
    joins = {"next": at(0, 1), "previous": at(0, -1)}
    joins |= {"second next": at(0, 2) * loose(1), "second previous": at(0, -2) * loose(-1)}
    any_join = min(loose(0) * sum(joins.values()), 1)
    return {f"joins {name}": loose(0) * value for name, value in joins.items()} | {
        "constant": 1,
        "chooses": choice,
        "chosen": chosen[i, j],
        "log-odds": np.log((choice + 0.003) / (1.003 - choice)) / 6,
        "emission": np.log(emission + 0.1) / 5,
        "translation": translation,
        "usual choice": translation * choice,
        "taken": 1 - loose(0),
        "wanted": min(chosen[:, j].sum() - chosen[i, j], 1),
        "shares next": at(0, 1),
        "shares previous": at(0, -1),
        "joins a common word": any_join * traits["common"],
        "joins a long word": any_join * traits["length"],
        "in order": in_order,
        "swapped": at(1, -1) + at(-1, 1),
        "nearly in order": at(1, 2) + at(-1, -2),
        "fills a gap": in_order * loose(0) * (1 - min(guess[i].sum() - at(0, 0), 1)),
        "literal pair": (chooses * chosen).sum() / guess.shape[1] - 0.7,
        "common partner": traits["common"],
        "punctuation partner": traits["punctuation"],
    }


def test_the_compiled_evidence_is_as_defined():
    pairs = [(f"{e} ,", f) for e, f in datasets.hansards(0)[:12]]
    examples = (
        JointHMM().fit(pairs).labelled(pairs, Gold.from_links(Links.from_lists([[(0, 0)]] * 12))).examples
    )
    cells, guess = examples.cells, np.random.default_rng(0).random(examples.cells.starts[-1], np.float32) ** 2
    evidence = examples.evidence(guess)
    for pair, shape in enumerate(cells.lengths.T):
        rows, matrices = range(*cells.starts[pair : pair + 2]), np.zeros((3, *shape))
        matrices[:, *cells.positions[:, rows]] = guess[rows], *cells.chooses[::-1, rows]
        for row in rows:
            (i, j), (e, f) = cells.positions[:, row], examples.traits[cells.words[:, row]]
            views = (*matrices[[0, 2, 1]].swapaxes(1, 2), j, i), (*matrices, i, j)
            for view, partner, found in zip(views, (f, e), evidence[row], strict=True):
                expected = defined_evidence(*view, cells.emissions[0, row], partner)
                np.testing.assert_allclose(found, [expected[name] for name in EVIDENCE], atol=1e-4)


def test_probabilities_follow_the_formula_through_both_rounds(taught):
    examples, weights = (
        taught.labelled(PAIRS[100:140], GOLD[100:140]).examples,
        taught._knowledge.link_models.final,
    )
    own = dict(zip(map(tuple, weights.words), weights.by_word.swapaxes(0, 1), strict=True))
    guess, scores = examples.first_guess(), 0
    for number, by_side in enumerate(weights.by_trait):
        table = np.einsum("wt,wtk->wk", examples.traits[:, :SHARE], by_side[examples.words[:, 0]])
        table += [own.get(tuple(word), 0 * weights.by_word[:, 0])[number] for word in examples.words]
        new = np.einsum("cvk,vck->c", examples.evidence(guess), table[examples.cells.words])
        guess = logistic(scores := np.where(np.abs(scores) < SETTLED, new, scores))
    np.testing.assert_allclose(examples.probabilities(weights), guess, atol=1e-4)


def test_the_fitted_weights_are_where_the_gradient_vanishes(model):
    labelled = model.labelled(PAIRS, GOLD[:40])
    examples, weights = labelled.examples, fitting.fit_shared([labelled]).by_trait[0, 0]
    traits = examples.traits[examples.cells.words, :SHARE]
    x = np.einsum("vct,cvk->ctk", traits, examples.evidence(examples.first_guess()))
    residuals = (
        labelled.observed.sum(axis=1) * logistic(np.einsum("ctk,tk->c", x, weights)) - labelled.observed[:, 1]
    )
    assert abs(np.einsum("c,ctk->tk", residuals, x) + weights / fitting.SIGMA**2).max() < 0.05


def test_either_language_may_be_the_source(model):
    other = JointHMM().fit([(target, source) for source, target in PAIRS])
    for source, target in PAIRS[:20]:
        np.testing.assert_allclose(
            other.posteriors(target, source).T, model.posteriors(source, target), atol=0.05
        )


def test_gold_teaches_either_convention_for_a_particle(model, taught):
    assert score(GOLD, taught.align(PAIRS))[100:].aer < 0.01 < score(GOLD, model.align(PAIRS))[100:].aer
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
    assert list(labelled.examples.cells.lengths[0]) == [len(PAIRS[k][0]) for k in chosen]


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
    np.testing.assert_allclose(further.jump_distribution("s3"), model.jump_distribution("s3"), atol=0.05)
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
    assert errors[1] < errors[0] + 0.005 and errors[2] > errors[0] + 0.03


@pytest.mark.real_data("xl-wa/it/dev.tsv", "kftt/jaen.gold")
def test_the_shipped_weights_are_what_the_tuning_gold_gives():
    """Single weights may drift where features overlap, so the comparison is of the probabilities."""
    task = chapter_13.xl_wa("Italian")
    examples = JointHMM().fit(Corpus(task.text)).labelled(task.pairs, task.gold).examples
    for fitted, shipped in zip(fitted_weights(), shipped_weights(), strict=True):
        assert abs(examples.probabilities(fitted) - examples.probabilities(shipped)).mean() < 0.004
