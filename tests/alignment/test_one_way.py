"""What the classic aligners share: directions, saving, unknown words, odd pairs, and the pair table."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from countwise._support.symbols import Numbering
from countwise.alignment import (
    IBM1,
    IBM2,
    IBM3,
    PMI,
    SYMMETRISATIONS,
    CompetitiveLinking,
    Links,
    load_aligner,
    symmetrise,
)
from countwise.alignment.classic.pair_table import PairTable
from countwise.errors import InputError, NotFittedError
from countwise.io.modelfile import load_model

KINDS = [PMI, CompetitiveLinking, IBM1, IBM2, IBM3]
SAVED = Path(__file__).parents[1] / "saved_models"


def invented_pairs(count, seed=0):
    """Word ek translates as fk, in shuffled order; also returns the true links."""
    random = np.random.default_rng(seed)
    pairs, links = [], []
    for _ in range(count):
        words = random.choice(40, random.integers(2, 9), replace=False)
        order = random.permutation(len(words))
        pairs.append(([f"e{w}" for w in words], [f"f{w}" for w in words[order]]))
        links.append([(i, j) for j, i in enumerate(order)])
    return pairs, Links.from_lists(links)


PAIRS, _ = invented_pairs(400)
NEW, NEW_LINKS = invented_pairs(30, seed=1)
NOISY = [(source, [*target[1:], "de", target[-1]]) for source, target in PAIRS[:60]]


@pytest.fixture(scope="module", params=KINDS)
def model(request):
    return request.param().fit(PAIRS)


def test_new_text_is_aligned_whatever_its_case(model):
    assert model.align(NEW) == NEW_LINKS
    assert model.align([([word.upper() for word in source], target) for source, target in NEW]) == NEW_LINKS


def test_a_reloaded_model_gives_identical_results(model, tmp_path):
    model.save(tmp_path / "model")
    loaded, text = load_aligner(tmp_path / "model"), [*NEW, *NOISY, ("e1 who", "qui f1")]
    assert repr(loaded) == repr(model) and loaded.training_log == model.training_log
    assert loaded.align(text).pharaoh(posteriors=True) == model.align(text).pharaoh(posteriors=True)
    assert list(loaded.scores(text)) == list(model.scores(text))
    assert loaded.lexicon().equals(model.lexicon())


@pytest.mark.parametrize("kind", KINDS)
def test_a_model_saved_by_the_first_version_opens(kind):
    links = load_aligner(SAVED / f"{kind.name}.model").align([("the green house", "la maison verte")])
    assert links[0] == ([(0, 0), (2, 1)] if kind is IBM2 else [(0, 0), (1, 2), (2, 1)])


@pytest.mark.parametrize("kind", KINDS)
def test_composed_and_decomposed_accents_are_one_word(kind):
    model = kind().fit([*PAIRS, ("e1 coffee", "f1 caf\u00e9"), ("e2 coffee", "f2 CAFE\u0301")])
    assert [word for word in model.target_words if word.startswith("c")] == ["caf\u00e9"]
    assert list(model.align([("coffee e3", "f3 cafe\u0301")])) == [[(0, 1), (1, 0)]]


def test_a_version_1_vocabulary_with_both_spellings_keeps_its_ids():
    _, _, fields, arrays = load_model(SAVED / "ibm1.model", ["ibm1"])
    expected = IBM1.from_state(*IBM1.from_version_1(fields, arrays))
    respelled = {"house": "caf\u00e9", "the": "cafe\u0301"}
    words = [[respelled.get(word, word) for word in side] for side in fields["words"]]
    model = IBM1.from_state(*IBM1.from_version_1(fields | {"words": words}, arrays))
    for old, new in zip(expected.source_words, model.source_words, strict=True):
        assert list(model.translation_distribution(new)) == list(expected.translation_distribution(old))
    assert set(respelled.values()) < set(model.source_words)


def test_a_model_says_what_it_learned_from_how_much(model):
    different = len(set(map(str, PAIRS)))
    assert repr(model).endswith(f"pairs among 40 source and 40 target words, from {different} sentence pairs")


def test_an_interrupted_fit_leaves_the_model_as_it_was(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    model = IBM1().fit(PAIRS)
    described = repr(model)
    monkeypatch.setattr("countwise.alignment.classic.ibm1.reestimate", interrupt)
    with pytest.raises(KeyboardInterrupt):
        model.fit([("a", "x")])
    assert repr(model) == described and model.align(NEW) == NEW_LINKS


@pytest.mark.parametrize("kind", KINDS)
def test_the_bar_moves_with_each_block_and_reaches_its_end(kind, monkeypatch):
    bars = []

    def progress(steps, label):
        bars.append((len(steps), iter(steps)))
        return bars[0][1]

    monkeypatch.setattr("countwise.alignment.classic.one_way.progress", progress)
    monkeypatch.setattr("countwise.alignment.corpus.blocks.BLOCK_PAIRS", 50)
    kind().fit(PAIRS)
    [(length, left)] = bars
    assert length >= 2 * 8 and not list(left)


def test_unknown_words_leave_the_known_ones_alone(model):
    pair = ("e1 Oslo e2", "f1 Christiania f2")
    guess = [(1, 1)] if isinstance(model, IBM1) else []
    assert model.align([pair])[0] == [(0, 0), *guess, (2, 2)]
    assert np.isfinite(model.posteriors(*pair)).all() and np.isfinite(model.scores([pair, ("p", "q")])).all()


@pytest.mark.parametrize("kind", KINDS)
def test_empty_sides_keep_their_place_and_change_nothing(kind):
    empties = [("", "f1"), ("e1", ""), ("", "")]
    model = kind().fit([*PAIRS[:200], *empties, *PAIRS[200:]])
    assert list(model.align([*empties, *NEW])) == [[], [], [], *NEW_LINKS]
    assert list(model.align(empties)) == [[], [], []]
    assert list(model.scores(empties)) == [-np.inf] * 3
    assert [model.posteriors(*pair).shape for pair in empties] == [(0, 1), (1, 0), (0, 0)]
    assert len(model.align([])) == len(model.scores([])) == 0


@pytest.mark.parametrize("kind", KINDS)
def test_no_training_is_a_clear_error(kind):
    model = kind()
    for use in (lambda: model.align(NEW), model.lexicon, model.state, lambda: model.training_log):
        with pytest.raises(NotFittedError):
            use()
    assert repr(model).endswith("not fitted")
    with pytest.raises(InputError, match="nothing to learn"):
        kind().fit([("a", ""), ("", "x")])


@pytest.mark.parametrize("kind", KINDS)
def test_a_pair_of_1100_tokens_is_aligned(kind):
    words = np.random.default_rng(0).integers(40, size=1100)
    long_pair = [f"e{w}" for w in words], [f"f{w}" for w in words]
    model = (kind() if kind is CompetitiveLinking else kind("forward")).fit(
        [*invented_pairs(4000)[0], long_pair]
    )
    i, j = model.align([long_pair]).pairs.T
    assert len(i) > 900 and (words[i] == words[j]).all()


@pytest.mark.parametrize("kind", KINDS)
@given(pairs=st.lists(st.tuples(*[st.lists(st.sampled_from("abc"), max_size=5)] * 2), max_size=4))
def test_links_carry_the_posteriors_of_their_cells(kind, pairs):
    pairs = [*pairs, (["a"], ["b"])]
    model = kind(threads=1).fit(pairs)
    links = model.align(pairs)
    expected = [model.posteriors(*pair)[link] for pair, own in zip(pairs, links, strict=True) for link in own]
    assert links.posteriors == pytest.approx(expected)
    assert ((links.posteriors >= 0) & (links.posteriors <= 1)).all()


@pytest.mark.parametrize("kind", KINDS)
@given(
    copies=st.lists(st.tuples(st.integers(0, 19), st.integers(1, 30)), max_size=4), times=st.integers(1, 3)
)
@settings(max_examples=10)
def test_repeating_the_input_or_a_part_of_it_changes_nothing(kind, copies, times):
    pairs = NOISY[:20]
    repeated = pairs * times + [pairs[k] for k, count in copies for _ in range(count)]
    once, again = kind(threads=1).fit(pairs), kind(threads=1).fit(repeated)
    assert again.align(NOISY).pharaoh(posteriors=True) == once.align(NOISY).pharaoh(posteriors=True)
    assert list(again.scores(NOISY)) == list(once.scores(NOISY))
    assert len(again.align(repeated)) == len(repeated)


def test_true_pairs_score_above_mismatched_ones(model):
    mismatched = [(source, target) for (source, _), (_, target) in zip(NEW, NEW[1:], strict=False)]
    assert model.scores(NEW).min() > model.scores(mismatched).max()


def test_the_lexicon_leads_with_the_true_translation(model):
    first = model.lexicon().groupby("source")["target"].first()
    assert dict(first) == {f"e{k}": f"f{k}" for k in range(40)}


@pytest.mark.parametrize("kind", [PMI, IBM1, IBM2, IBM3])
def test_directions_and_symmetrisations(kind):
    forward, reverse = (kind(direction).fit(NOISY).align(NOISY) for direction in ("forward", "reverse"))
    swapped = [pair[::-1] for pair in NOISY]
    assert reverse == kind("forward").fit(swapped).align(swapped).swapped() != forward
    for method in SYMMETRISATIONS:
        assert kind(method).fit(NOISY).align(NOISY) == symmetrise(forward, reverse, method)
    assert kind("reverse").fit(NOISY).lexicon()["source"].str.startswith("e").all()


@pytest.mark.parametrize("kind", KINDS)
def test_neither_threads_nor_kept_batches_change_a_byte(kind, tmp_path, monkeypatch):
    monkeypatch.setattr("countwise.alignment.corpus.blocks.BLOCK_PAIRS", 25)
    kind(threads=1).fit(NOISY).save(tmp_path / "one")
    monkeypatch.setattr("countwise.alignment.classic.batches.KEPT_CELLS", 1000)
    kind(threads=3).fit(NOISY).save(tmp_path / "three")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "three").read_bytes()


@given(st.lists(st.lists(st.tuples(st.integers(0, 9), st.sampled_from([0, 1, 7, 2**31 - 1])), min_size=1)))
def test_the_pair_table_numbers_pairs_as_a_dict_would(rounds):
    table, copy = (PairTable("forward", Numbering(), Numbering()) for _ in range(2))
    known = {}
    for pairs in rounds:
        words = np.array(pairs, np.int32).T
        table.start(0)
        copy.restore(table.arrays())
        assert list(copy.slots(*words)) == [known.get(pair, 0) for pair in pairs]
        assert list(table.slots(*words, add=True)) == [known.setdefault(p, len(known) + 1) for p in pairs]
    assert list(zip(table.sources(), table.targets(), strict=True))[1:] == list(known)


def test_the_score_of_two_directions_is_their_mean():
    both, *each = (
        IBM1(way, iterations=1).fit(NOISY).scores(NOISY) for way in ("union", "forward", "reverse")
    )
    assert both == pytest.approx(np.mean(each, axis=0))


def test_a_lexicon_has_ten_translations_a_word_at_most():
    assert PMI().fit([("a", " ".join("bcdefghijklm"))]).lexicon()["source"].tolist() == ["a"] * 10
