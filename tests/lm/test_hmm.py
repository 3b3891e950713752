from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from countwise import datasets
from countwise.errors import InputError
from countwise.lm.hmm import LetterHMM, forward_backward, load_hmm

TEXT = "banana bonobo nabob " * 5


@pytest.mark.parametrize("text", [[1], [0, 2, 2, 1, 0]])
def test_expected_counts_equal_a_sum_over_every_path(text):
    random = np.random.default_rng(0)
    start, transitions, emissions = (random.dirichlet(np.ones(3), size) for size in (None, 3, 3))
    started = np.zeros(3)
    moved = np.zeros((3, 3))
    emitted = np.zeros((3, 3))
    total = 0
    for path in map(list, product(range(3), repeat=len(text))):
        weight = start[path[0]] * transitions[path[:-1], path[1:]].prod() * emissions[path, text].prod()
        total += weight
        started[path[0]] += weight
        np.add.at(moved, (path[:-1], path[1:]), weight)
        np.add.at(emitted, (path, text), weight)
    log_probability, counts = forward_backward(np.array(text, np.uint32), start, transitions, emissions)
    assert log_probability == pytest.approx(np.log(total))
    for found, expected in zip(counts, (started, moved, emitted), strict=True):
        np.testing.assert_allclose(found, expected / total)


def test_likelihood_rises_and_distributions_are_proper():
    hmm = LetterHMM(3, iterations=40).fit(TEXT)
    nats = np.reshape([row["nats"] for row in hmm.training_log], (hmm.restarts, 41))
    assert np.diff(nats).min() > -1e-9
    assert sum(np.exp(3 * hmm.log_likelihood("".join(x))) for x in product(hmm.alphabet, repeat=3)) == (
        pytest.approx(1)
    )


def test_two_states_find_an_alternation():
    assert sorted(LetterHMM(2).fit("banabonobibanino" * 5).groups()) == ["aio", "bn"]


def test_the_best_run_is_kept():
    hmm = LetterHMM(3, iterations=10).fit(TEXT)
    symbols = np.array([hmm.alphabet.index(x) for x in TEXT], np.uint32)
    kept = forward_backward(symbols, hmm.start, hmm.transitions, hmm.emissions)[0] / len(TEXT)
    assert kept == pytest.approx(max(row["nats"] for row in hmm.training_log))


def test_mistakes_are_named():
    with pytest.raises(InputError, match="not been fitted"):
        LetterHMM().log_likelihood("a")
    with pytest.raises(InputError, match="empty"):
        LetterHMM().fit("")
    with pytest.raises(InputError, match="not trained on 'z'"):
        LetterHMM(iterations=1).fit(TEXT).log_likelihood("baz")


@pytest.mark.parametrize(
    "text", [pd.DataFrame({"a": [TEXT], "b": [TEXT]}), pd.Series([TEXT]), {"a": 1}, set(TEXT), b"ab", np.nan]
)
def test_only_a_string_is_a_text(text):
    hmm = LetterHMM(iterations=1).fit(TEXT)
    for method in (hmm.fit, hmm.log_likelihood):
        with pytest.raises(InputError, match="one string"):
            method(text)


@pytest.mark.parametrize("copies", [2, 10])
@pytest.mark.parametrize("seed", range(3))
def test_repeating_the_input_changes_nothing(seed, copies):
    syllables = np.random.default_rng(seed).choice(["ba", "no", "bi", "nab", "on "], 300)
    text = "".join(syllables[:200])
    new = "".join(syllables[200:])
    once = LetterHMM().fit(text)
    repeated = LetterHMM().fit(text * copies)
    assert sorted(repeated.groups()) == sorted(once.groups())
    assert repeated.log_likelihood(new) == pytest.approx(once.log_likelihood(new), rel=0.01)


def test_saving_keeps_the_predictions(tmp_path):
    hmm = LetterHMM(iterations=5).fit(TEXT)
    hmm.save(tmp_path / "model")
    loaded = load_hmm(tmp_path / "model")
    assert (loaded.log_likelihood("a nob"), loaded.training_log) == (
        hmm.log_likelihood("a nob"),
        hmm.training_log,
    )
    assert "on 100 characters" in repr(loaded)


def test_a_model_saved_by_the_first_version_opens():
    hmm = load_hmm(Path(__file__).parents[1] / "saved_models" / "letter-hmm.model")
    assert hmm.log_likelihood("nabob") == pytest.approx(-1.40375822)
    assert len(hmm.training_log) == hmm.restarts * (hmm.iterations + 1)
    assert "nats a character; states favour" in repr(hmm)


@pytest.mark.real_data
def test_two_states_leave_the_plateau_on_text_a():
    text = datasets.letters()[0]
    hmm = LetterHMM(2).fit(text)
    assert hmm.log_likelihood(text) == pytest.approx(-2.754, abs=5e-4)
    assert " aeiou" in hmm.groups()
