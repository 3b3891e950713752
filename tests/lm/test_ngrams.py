from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

from countwise import datasets
from countwise.errors import InputError
from countwise.lm import KneserNey, load
from countwise.lm.alphabet import CODE_POINTS
from countwise.lm.ngram import counting, cross_validation, grams, interpolation
from countwise.lm.ngram.estimation import fit_sentences, modified_discounts
from countwise.lm.words import BOUNDARY

SIZE = 4
START = "start"
sequences = st.lists(st.lists(st.integers(0, SIZE - 2), max_size=40), min_size=1, max_size=5)


def textbook(training, history, size=SIZE, as_kenlm=False, dropped=lambda gram: False):
    """p(y, before) by the recursive definition, with dictionaries."""
    grams = Counter()
    for sequence in training:
        marked = (START, *sequence)
        grams.update(marked[max(i - history, 0) : i + 1] for i in range(1, len(marked)))
    for length in range(history + 1, 1, -1):
        grams.update([gram[1:] for gram in grams if len(gram) == length])

    def p(y, before):
        lower = p(y, before[1:]) if before else 1 / size
        seen = {gram[-1]: count for gram, count in grams.items() if gram[:-1] == before}
        if not seen:
            return lower
        alike = [count for gram, count in grams.items() if len(gram) == len(before) + 1]
        discounts = modified_discounts(np.array(alike), as_kenlm)
        taken = {s: c if dropped((*before, s)) else discounts[min(c, 3) - 1] for s, c in seen.items()}
        return (seen.get(y, 0) - taken.get(y, 0) + sum(taken.values()) * lower) / sum(seen.values())

    return p


@given(st.lists(st.lists(st.integers(1, SIZE - 2), max_size=40), max_size=5), sequences, st.integers(0, 4))
def test_matches_the_recursive_definition(training, test, history):
    training = [[*sentence, 0] for sentence in training]
    test = [[*(symbol + 1 for symbol in sentence), 0] for sentence in test]
    trie = fit_sentences(np.array(sum(training, [0])), SIZE, history)
    p = textbook(training, history)
    marked = [(START, *sentence) for sentence in test]
    expected = [p(own[i], own[max(i - history, 0) : i]) for own in marked for i in range(1, len(own))]
    found = interpolation.interpolated(trie, np.array(sum(test, [0])), SIZE)
    assert found[1:] == pytest.approx(expected, rel=1e-5)


def spelled(sequences):
    return [["abcd"[symbol] for symbol in sequence] for sequence in sequences]


@given(sequences.filter(any), sequences, st.integers(0, 4), st.sampled_from([3, grams.BATCH]))
def test_a_model_of_words_matches_it_too(training, test, history, batch):
    training = spelled(training)
    test = spelled([*test, [3, 0, 1]])
    size = len(set(sum(training, []))) + 2
    p = textbook([[*sentence, "end"] for sentence in training], history, size, as_kenlm=True)
    marked = [(START, *sentence, "end") for sentence in test]
    expected = [p(own[i], own[max(i - history, 0) : i]) for own in marked for i in range(1, len(own))]
    with patch.object(counting, "BATCH", batch):
        assert 2 ** -KneserNey(history).fit(training).surprisal(test) == pytest.approx(expected, rel=1e-5)


@given(sequences.filter(any), sequences, st.lists(st.integers(0, 5), min_size=1, max_size=3).map(sorted))
def test_pruning_gives_the_counts_of_rare_ngrams_to_the_back_off(tmp_path_factory, training, test, limits):
    training = [[*sentence, "end"] for sentence in spelled(training)]
    marked = [(START, *sentence) for sentence in training]
    plain = Counter(s[i : i + n] for s in marked for n in (1, 2, 3) for i in range(len(s) - n + 1))

    def dropped(gram):
        return gram != ("end",) and plain[gram] <= limits[min(len(gram), len(limits)) - 1]

    words = {word for word in "abc" if not dropped((word,))}
    p = textbook(training, 2, len(words) + 2, as_kenlm=True, dropped=dropped)
    test = spelled(test)
    marked = [(START, *(word if word in words else "new" for word in s), "end") for s in test]
    expected = [p(own[i], own[max(i - 2, 0) : i]) for own in marked for i in range(1, len(own))]
    model = KneserNey(2, prune=limits).fit([sentence[:-1] for sentence in training])
    model.save(path := tmp_path_factory.getbasetemp() / "pruned")
    for own in (model, load(path)):
        assert 2 ** -own.surprisal(test) == pytest.approx(expected, rel=1e-5)
        assert own.next_probabilities([]).keys() == {*words, "</s>", "<unk>"}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"prune": (0, 2, 1)}, "prune 3-grams at must be a whole number from 2"),
        ({"prune": (0, 0.5)}, "whole number"),
        ({"prune": (0, 0, 1), "history": 1}, "up to 2 orders"),
        ({"prune": 1}, "a list of counts"),
        ({"prune": (0, 1), "words": False}, "model of words"),
    ],
)
def test_mistakes_in_pruning_are_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        KneserNey(**{"words": True} | settings).fit("a b c")


@given(st.text("abc", min_size=1, max_size=80), st.text("abcd", max_size=12), st.integers(0, 4))
def test_a_model_of_characters_matches_it_and_counts_what_follows_a_short_history(training, test, history):
    p = textbook([training], history, len(set(training)) + 1)
    expected = []
    for i, y in enumerate(test):
        own = p(y, tuple(test[max(i - history, 0) : i]))
        after = Counter(training[k] for k in range(len(training)) if training.endswith(test[:i], 0, k))
        if i < history and after:
            own = (max(after[y] - 1, 0) + len(after) * own) / after.total()
        expected.append(own / (1 if y in training else CODE_POINTS - len(set(training))))
    assert 2 ** -KneserNey(history).fit(training).surprisal(test) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("name", ["model", "x.arpa"])
def test_a_vocabulary_past_two_bytes(tmp_path, name):
    words = [f"w{k}" for k in range(70_000)]
    KneserNey(2).fit([["the", word, "is"] for word in words]).save(tmp_path / name)
    model = load(tmp_path / name)
    bits = model.surprisal([["the", word, "is"] for word in (*words[::997], "new")]).reshape(-1, 4)
    assert (bits[:-1] == bits[0]).all() and bits[0, 1] == pytest.approx(np.log2(70_000), abs=1)
    assert bits[0, 2] < 1 < bits[-1, 1] - bits[0, 1]


def test_discounts_follow_the_counts_of_counts():
    counts = np.repeat([1, 2, 3, 4, 9], [8, 4, 2, 1, 5])
    assert modified_discounts(counts) == pytest.approx([0.5, 1.25, 2])
    assert modified_discounts(counts[counts != 4]) == pytest.approx([0.5, 1, 1.5])
    assert modified_discounts(counts[counts != 4], as_kenlm=True) == pytest.approx([0.5, 1.25, 3])


def test_a_sample_starts_each_sentence_afresh():
    model = KneserNey().fit([["a", "b"]] * 9)
    with patch.object(model, "_following", wraps=model._following) as following:
        assert "\n" in model.sample(9)
    assert all(BOUNDARY not in call.args[0] for call in following.call_args_list)


def test_the_gradient_in_the_discounts_is_right():
    rng = np.random.default_rng(0)
    terms = rng.random((3, 2, 7)), rng.random((3, 3, 2, 7)), SIZE
    discounts = rng.random(9)
    numeric = approx_fprime(discounts, lambda point: cross_validation._loss(point, *terms)[0])
    assert cross_validation._loss(discounts, *terms)[1] == pytest.approx(numeric, rel=1e-4)


def test_cross_validated_discounts_predict_new_text_better():
    text = datasets.letters()[0]
    formula, fitted = (KneserNey(5, choice).fit(text[:8000]) for choice in (False, True))
    assert fitted.perplexity(text[8000:12000]) < formula.perplexity(text[8000:12000])
    assert fitted.discounts.shape == (6, 3) and (fitted.discounts <= [1, 2, 3]).all()


@pytest.mark.real_data
@pytest.mark.parametrize(("history", "peer"), [(3, 4.917), (10, 4.144)])
def test_cross_validation_matches_the_known_figures(history, peer):
    text_a, text_b = datasets.letters()
    assert KneserNey(history, True).fit(text_a).perplexity(text_b) == pytest.approx(peer, abs=0.015)


@pytest.mark.real_data
@pytest.mark.parametrize(("history", "known"), [(0, 17.05), (2, 6.83), (3, 4.93), (9, 4.18)])
def test_known_perplexities(history, known):
    text_a, text_b = datasets.letters()
    assert KneserNey(history).fit(text_a).perplexity(text_b) == pytest.approx(known, abs=0.01)
