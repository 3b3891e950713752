import gzip
import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from countwise import datasets, lm
from countwise.catalogue import model_class
from countwise.errors import InputError
from countwise.lm.trees import pooling

TEXT = "the cat sat on the mat\nthe rat sat on the hat\na cat ate the 猫\n"
sentences = st.lists(
    st.lists(st.sampled_from(["a", "bb", "猫", "d\u00a0e", "<unk>"]), max_size=9), min_size=1
)


def small(name, *history):
    return model_class(name)(*history, words=True, **({"trees": 3} if name == "forest" else {}))


@pytest.mark.parametrize("name", lm.MODELS)
@settings(max_examples=20)
@given(sentences.filter(any), st.lists(st.sampled_from(["a", "bb", "new"]), max_size=5), st.integers(0, 4))
def test_any_sentences_give_proper_distributions_that_agree_with_the_scores(name, text, before, history):
    model = small(name, history).fit(text)
    p = model.next_probabilities(before)
    assert set(p) == {*sum(text, []), "</s>", "<unk>"}
    assert sum(p.values()) == pytest.approx(1, abs=1e-5) and min(p.values()) > 0
    for word in p.keys() - {"</s>"}:
        assert 2 ** -model.surprisal([["a"], [*before, word]])[-2] == pytest.approx(p[word], rel=1e-4)
    assert 2 ** -model.surprisal([before])[-1] == pytest.approx(p["</s>"], rel=1e-4)


@pytest.mark.parametrize("name", lm.MODELS)
def test_sentences_score_alone_and_survive_saving(corpus, name, tmp_path):
    (model := small(name).fit(corpus(300, 0))).save(tmp_path / "model")
    lines = corpus(40, 1).splitlines()
    loaded = lm.load(tmp_path / "model")
    alone = [(-np.log10(2) * model.surprisal(f"{line}\n").sum(), len(line.split()) + 1) for line in lines]
    assert np.allclose(list(loaded.score_lines(lines)), alone)
    assert np.allclose(list(loaded.score_lines(line.split() for line in lines)), alone)
    assert repr(loaded) == repr(model) and loaded.sample(30, "w1") == model.sample(30, "w1")
    drawn = model.sample(50, "w1")
    assert drawn[0] in " \n" and len(drawn.split()) + drawn.count("\n") == 50 and "<" not in drawn


def test_lists_of_tokens_make_a_model_of_words_with_a_history_to_suit():
    tokens = [line.split() for line in TEXT.splitlines()]
    model = lm.KneserNey().fit(iter(tokens))
    assert (model.of_words, model.lookback, lm.KneserNey(10).fit(tokens).lookback) == (True, 4, 10)
    assert lm.KneserNey().fit(TEXT).lookback == 10
    assert model.score(tokens[0]) == lm.KneserNey(words=True).fit(TEXT).score("the cat sat on the mat")
    assert model.next_probabilities("a rat\nthe") == model.next_probabilities(["the"])
    assert model.next_probabilities("a rat\n") == model.next_probabilities("")


@pytest.mark.parametrize("name", lm.MODELS)
def test_fitting_changes_no_setting(name, tmp_path):
    model = model_class(name)(**({"trees": 2} if name == "forest" else {}))
    settings = model.settings()
    model.fit([line.split() for line in TEXT.splitlines()]).save(tmp_path / "model")
    loaded = lm.load(tmp_path / "model")
    assert model.settings() == loaded.settings() == settings
    assert loaded.score("the cat sat") == model.score([["the", "cat", "sat"]])
    assert loaded.fit(TEXT).score("the cat sat").symbols == len("the cat sat")


def test_perplexity_with_and_without_unknown_words():
    model = lm.KneserNey(words=True).fit(TEXT)
    test = "the dog sat\n<unk> cat"
    bits = model.surprisal(test)
    score = model.score(test)
    assert (score.symbols, score.unseen) == (7, 2)
    assert score.perplexity == pytest.approx(2 ** bits.mean())
    assert score.perplexity_without_unseen == pytest.approx(2 ** np.delete(bits, [1, 4]).mean())


@pytest.mark.parametrize("text", ["a", "a b", "a\nb a"])
def test_a_forest_fits_a_text_so_short_that_a_sample_may_be_empty(text):
    p = lm.Forest(trees=16, words=True, threads=1).fit(text).next_probabilities("a")
    assert sum(p.values()) == pytest.approx(1, abs=1e-5) and min(p.values()) > 0


def test_each_tree_of_a_forest_asks_about_its_own_half_of_the_words_seen_once():
    text = "".join(f"w{k} end{k % 2}\n" for k in range(400))
    alone, *known = (
        set(member.tree.subsets.tolist())
        for trees in (1, 4)
        for member in lm.Forest(1, trees, words=True).fit(text).members
    )
    assert len(alone) > 400
    assert all(160 < len(words) < 240 for words in known) and len(known[0] & known[1]) < 140


def test_a_forest_pools_rare_words_and_says_so(monkeypatch, caplog):
    caplog.set_level("INFO", "countwise")
    monkeypatch.setattr(pooling, "MOST_WORDS", 3)
    model = small("forest").fit("a b c a b c a b c d d e\n")
    assert "2 rare words share one symbol" in caplog.text
    p = model.next_probabilities("c")
    assert p["d"] == pytest.approx(2 * p["e"]) == pytest.approx(2 * p["<unk>"])
    assert model.next_probabilities("d") == model.next_probabilities("new")
    assert "1 back: c is in {" in repr(model.explain("b c"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (["the cat", "sat"], "no spaces, not 'the cat'"),
        ([["the", ""]], "no spaces, not ''"),
        ([[1, 2]], "not 1"),
        ([["the"], "cat"], "lists of tokens, not str"),
        ([], "0 words"),
        ([[], []], "only empty lines"),
        ([["a"], ["b", "</s>", "c"]], "line 2: </s> stands inside a sentence"),
    ],
)
def test_mistakes_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        lm.KneserNey().fit(text)


@pytest.mark.parametrize("name", lm.MODELS)
def test_a_vocabulary_fixes_the_words(name, tmp_path):
    listed = ["<s>", "the", "cat", "", "zebra", " yak ", "the", "</s>", "<unk>", "<UNK>"]
    model = small(name).fit(TEXT, listed)
    model.save(tmp_path / "model")
    for before in ("", "the", "zebra", "the rat"):
        p = model.next_probabilities(before)
        assert p.keys() == {"the", "cat", "zebra", "yak", "</s>", "<unk>"}
        assert sum(p.values()) == pytest.approx(1, abs=1e-5)
        assert p["<unk>"] > p["zebra"] == p["yak"] > 0
        assert lm.load(tmp_path / "model").next_probabilities(before) == p
    assert model.score("the zebra sat").unseen == 1


def test_words_outside_the_vocabulary_are_counted_as_unk():
    listed = {"the", "cat", "sat"}
    replaced = [[word if word in listed else "<unk>" for word in line.split()] for line in TEXT.splitlines()]
    model = lm.KneserNey(words=True).fit(TEXT, listed)
    assert model.surprisal(TEXT) == pytest.approx(lm.KneserNey().fit(replaced).surprisal(TEXT))
    pruned = lm.KneserNey(words=True, prune=[9]).fit(TEXT, [*listed, "yak"])
    assert pruned.next_probabilities("").keys() == {*listed, "yak", "</s>", "<unk>"}


@pytest.mark.parametrize(
    ("listed", "options", "cause"),
    [
        ("the\ncat 12\n", ["--words"], "list, line 2: a vocabulary has one word a line, not 'cat 12'"),
        ("THE\nCAT\n", ["--words"], "text: no word of the text is in the vocabulary"),
        ("the\n", [], "train with --words"),
    ],
)
def test_mistakes_in_a_vocabulary_are_named(run_countwise, tmp_path, listed, options, cause):
    (tmp_path / "text").write_text(TEXT, "utf-8")
    (tmp_path / "list").write_text(listed)
    done = run_countwise("lm", "train", "text", "--vocabulary", "list", "-o", "m", *options)
    assert done.returncode and cause in done.stderr


@pytest.mark.parametrize("end", ["\r", "\r\n"])
def test_any_line_end_parts_sentences(tmp_path, end):
    (tmp_path / "text").write_text(TEXT, "utf-8", newline=end)
    model = lm.KneserNey(words=True).fit(lm.TextFile(tmp_path / "text"))
    assert model.score(lm.TextFile(tmp_path / "text")) == lm.KneserNey(words=True).fit(TEXT).score(TEXT)


def test_commands_read_files_as_people_save_them(run_countwise, tmp_path):
    marked = "".join(f"<s> {line}\t</s> \r\n" for line in TEXT.splitlines())
    (tmp_path / "text.gz").write_bytes(gzip.compress(f"\ufeff{marked}".encode()))
    assert not run_countwise(
        "lm", "train", "text.gz", "--words", "--model", "kneser-ney", "-o", "m"
    ).returncode
    model = lm.KneserNey(words=True).fit(TEXT)
    test = "the dog sat\n\n a cat"
    done = run_countwise("lm", "score", "m", "-", "--json", stdin=test)
    assert json.loads(done.stdout) == pytest.approx(model.score(test)._asdict())
    assert "standard input, line 2: blank lines count as empty sentences" in done.stderr
    done = run_countwise("lm", "score", "m", "-", "--lines", stdin=test)
    assert done.stdout == "".join(f"{log:.6f}\t{length}\n" for log, length in model.score_lines(test))
    done = run_countwise("lm", "score", "m", "-", stdin="a cat\nthe <s> cat\n")
    assert done.returncode and "standard input, line 2: <s> stands inside" in done.stderr


@pytest.mark.parametrize(("model", "cause"), [(small("chou"), "only n-grams"), (lm.KneserNey(), "--words")])
def test_export_names_what_it_cannot_write(run_countwise, tmp_path, model, cause):
    model.fit(TEXT).save(tmp_path / "m")
    done = run_countwise("lm", "export", "m", "-o", "out")
    assert done.returncode and cause in done.stderr and not (tmp_path / "out").exists()


def test_each_line_of_a_pipe_is_answered_before_the_next_is_sent(tmp_path):
    lm.KneserNey(words=True).fit(TEXT).save(tmp_path / "m")
    command = [sys.executable, "-m", "countwise", "lm", "score", tmp_path / "m", "-", "--lines", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for line in ("the cat sat on the mat", "a"):
            print(line, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["symbols"] == len(line.split()) + 1


@pytest.mark.real_data
def test_the_forest_beats_kneser_ney_on_words():
    lines = [line.split() for line in datasets.novels_as_words()[:400_000].split(" and ")]
    forest, ngram = (m.fit(lines[:-500]).score(lines[-500:]) for m in (lm.Forest(trees=4), lm.KneserNey()))
    assert forest.perplexity < 0.9 * ngram.perplexity
    assert forest.perplexity_without_unseen < 0.9 * ngram.perplexity_without_unseen
