"""Reading, writing and mixing ARPA files, against the format's own rule and, where it is on PATH, KenLM."""

import gzip
import json
import shutil
import subprocess
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import countwise
from countwise import datasets, lm
from countwise.errors import InputError
from countwise.io import text as text_files

needs_kenlm = pytest.mark.skipif(
    not all(map(shutil.which, ["lmplz", "query"])), reason="KenLM is not on PATH"
)
sentences = st.lists(
    st.lists(st.sampled_from(["a", "bb", "猫", "d\u00a0e", "\\end\\", "<unk>"]), max_size=9), min_size=1
)
# As SRILM writes: no <unk>, -99 for <s>, and back-offs left out.
SMALL = """
\\data\\
ngram 1=4
ngram 2=4
ngram 3=2

\\1-grams:
-0.5\t</s>
-99\t<s>\t-0.25
-0.75\ta\t-0.125
-1.5\tb

\\2-grams:
-0.3\t<s> a\t-0.05
-0.4\ta b\t0.1
-0.2\ta </s>
-0.6\tb a

\\3-grams:
-0.01\t<s> a b
-0.02\ta b b

\\end\\
"""
SMALL_SCORES = {"a b": -0.3 - 0.01 + 0.1 - 0.5, "a b b": -0.83, "b a": -1.75 - 0.6 - 0.2, "c": -100.75}


class Plain:
    """An ARPA file in a dictionary."""

    def __init__(self, path):
        head, *sections, end = path.read_text("utf-8").strip().split("\n\n")
        sizes = [int(line.split("=")[1]) for line in head.split("\n")[1:]]
        assert end == "\\end\\" and sizes == [section.count("\n") for section in sections]
        self.order = len(sizes)
        self.grams = {("<unk>",): (-100, 0)}
        for section in sections:
            for log, gram, *weight in (line.split("\t") for line in section.split("\n")[1:]):
                self.grams[tuple(gram.split(" "))] = float(log), float(weight[0]) if weight else 0

    def log_p(self, gram):
        gram = tuple(word if (word,) in self.grams else "<unk>" for word in gram[-self.order :])
        if gram in self.grams:
            return self.grams[gram][0]
        return self.grams.get(gram[:-1], (0, 0))[1] + self.log_p(gram[1:])

    def score(self, sentence):
        marked = ("<s>", *sentence, "</s>")
        return sum(self.log_p(marked[:i]) for i in range(2, len(marked) + 1))


def logs_of(model, lines):
    return [log for log, _ in model.score_lines(lines)]


def kenlm(*command, stdin):
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout


def queried(path, text):
    return [
        float(line.split()[1]) for line in kenlm("query", "-v", "sentence", path, stdin=text).splitlines()
    ]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "x.arpa"


@given(sentences.filter(any), sentences, st.integers(0, 12), st.sampled_from([None, (0,), (1,)]))
def test_what_we_write_gives_our_scores_by_the_rule_and_when_read_back(path, text, test, history, prune):
    model = lm.KneserNey(history, prune=prune).fit(text)
    model.save(path)
    test = [*test, *text, ["a", "new", "bb"]]
    again = lm.load(path)
    assert list(map(Plain(path).score, test)) == pytest.approx(logs_of(model, test), abs=1e-4)
    assert logs_of(again, test) == pytest.approx(logs_of(model, test), abs=1e-4)
    assert again.next_probabilities(text[0]) == pytest.approx(model.next_probabilities(text[0]), rel=1e-4)
    assert again.score(test) == pytest.approx(model.score(test), rel=1e-4)


@given(st.randoms(use_true_random=True), st.integers(1, 4))
def test_any_table_in_any_order_is_read_by_the_rule(path, monkeypatch, rng, order):
    """With n-grams that lack their suffixes, or that cross a sentence's end."""
    monkeypatch.setattr(text_files, "BLOCK_BYTES", rng.choice([50, 1 << 20]))
    words = ["<s>", "</s>", "a", "b", *rng.choice([[], ["<unk>"]])]
    sections = [[(word,) for word in words]]
    for _ in range(1, order):
        sections.append([(*gram, word) for gram, word in product(sections[-1], words) if rng.random() < 0.5])
    lines = ["\\data\\", *(f"ngram {n}={len(grams)}" for n, grams in enumerate(sections, 1))]
    for n, grams in enumerate(sections, 1):
        lines.append(f"\n\\{n}-grams:")
        for gram in rng.sample(grams, len(grams)):
            backoff = f"\t{rng.uniform(-2, 1):.5f}" * (n < order and rng.random() < 0.7)
            lines.append(f"{-3 * rng.random():{rng.choice(['.4f', 'e', ''])}}\t{' '.join(gram)}{backoff}")
    path.write_text("\n".join([*lines, "\n\\end\\"]))
    test = [rng.choices("aabbc", k=rng.randrange(6)) for _ in range(20)]
    expected = pytest.approx(list(map(Plain(path).score, test)), abs=1e-4)
    model = lm.load(path)
    assert logs_of(model, test) == expected
    model.save(path)
    assert list(map(Plain(path).score, test)) == expected


@pytest.mark.parametrize(
    "rewrite",
    [
        str.encode,
        lambda text: gzip.compress(text.encode()),
        lambda text: f"\ufeff{text.strip()}".replace("\n", "\r\n").encode(),
        lambda text: text.replace("\t", "  ").replace("\n", " \n\n").encode(),
        lambda text: f"A model\n\\of words, with \\data\\ to come{text}more".replace("=", " =   ").encode(),
        lambda text: text.replace("-99", "-inf").replace("-0.125", "-1.25E-1").encode(),
    ],
)
def test_files_as_other_tools_write_them(tmp_path, rewrite):
    (tmp_path / "any-name").write_bytes(rewrite(SMALL))
    model = countwise.load(tmp_path / "any-name")
    assert logs_of(model, list(SMALL_SCORES)) == pytest.approx(list(SMALL_SCORES.values()))
    assert repr(model) == "BackOff: 4 1-grams, 4 2-grams, 2 3-grams"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "-0.02\ta b b\n\n\\end\\\n",
            "",
            "line 20: the file's head counts 2 3-grams, and by here there are 1; is",
        ),
        (" b b\n\n\\end\\\n", " b", "line 21: not a 3-gram"),
        ("\n\\end\\\n", "", r"line 21: expected \\end\\, not the end of the file"),
        ("2=4", "2=3", "line 17: the file's head counts 3 2-grams, and by here there are 4$"),
        ("1=4", "1=5", "line 11: the file's head counts 5 1-grams"),
        ("ngram 3=2\n", "", r"line 18: expected \\end\\, not \\3-grams:"),
        ("ngram", "gram", "line 2: no counts"),
        ("-0.6\tb a", "0.6\tb a", "line 17: not a 2-gram"),
        ("-0.6\tb a", "-0,6\tb a", "line 17: not a 2-gram"),
        ("b\t0.1", "b\tnan", "line 15: not a 2-gram"),
        ("b\t0.1", "b\t0.1 0.2", "line 15: not a 2-gram"),
        ("\tb a", "\tb c", "line 17: one of these words is not among the 1-grams"),
        ("\tb a", "\ta b", "line 17: .* listed twice"),
        ("a b b", "b b a", "line 21: .* not what comes before its last word"),
        ("</s>", "c", "line 7: the 1-grams must include <s> and </s>"),
        ("\tb\n", "\t\xe9\n", "line 11: this is not utf-8 text; name its encoding with --arpa-encoding"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(path, old, new, cause):
    path.write_text(SMALL.replace(old, new), "latin-1")
    with pytest.raises(InputError, match=f"x.arpa, {cause}"):
        lm.load(path)


def test_a_file_that_is_cut_anywhere_is_refused(path):
    for whole in (SMALL.strip().encode(), gzip.compress(SMALL.encode())):
        for length in range(len(whole)):
            path.write_bytes(whole[:length])
            with pytest.raises(InputError):
                lm.load(path)


def test_back_offs_of_the_longest_ngrams_are_not_written_again(path):
    """KenLM would refuse them."""
    path.write_text(SMALL.replace("a b b", "a b b\t-0.5"))
    lm.load(path).save(path)
    assert Plain(path).grams["a", "b", "b"] == (-0.02, 0)


def test_a_saved_model_is_not_taken_for_arpa_by_its_words(tmp_path):
    lm.KneserNey().fit([["\\data\\"]]).save(tmp_path / "model")
    assert isinstance(lm.load(tmp_path / "model"), lm.KneserNey)


def test_a_mixture_sums_to_one_even_if_its_part_does_not(path):
    path.write_text(SMALL.replace("-0.4\t", "-0.9\t"))
    mixed = lm.mix([lm.load(path)], [1])
    for before in ("", "a", "a b", "c"):
        assert sum(mixed.next_probabilities(before).values()) == pytest.approx(1)


def test_both_spellings_of_unk_are_one_word(path):
    text = "the <UNK> sat down\nthe cat sat <unk>\na <UNK> ran\n"
    model = lm.KneserNey(words=True).fit(text)
    model.save(path)
    assert "<UNK>" not in path.read_text()
    assert model.score(text) == lm.KneserNey(words=True).fit(text.lower()).score(text.lower())
    path.write_text(path.read_text().replace("<unk>", "<UNK>"))
    assert lm.load(path).score(text) == pytest.approx(model.score(text))


@needs_kenlm
@pytest.mark.parametrize(
    ("lines", "history", "prune"),
    [(3000, 1, None), (3000, 4, None), (150, 3, None), (3000, 4, (0, 0, 1)), (3000, 2, (1, 2, 3))],
)
def test_kenlm_agrees(corpus, lines, history, prune, path):
    text = corpus(lines, 0)
    test = corpus(300, 1)
    model = lm.KneserNey(history, words=True, prune=prune).fit(text)
    model.save(path)
    assert queried(path, test) == pytest.approx(logs_of(model, test), abs=1e-4)
    ours = Plain(path).grams.keys()
    options = ["-o", history + 1, "-S", "50M", "--discount_fallback", "--prune", *(prune or [0])]
    path.write_text(kenlm("lmplz", *map(str, options), stdin=text))
    theirs = lm.load(path)
    assert queried(path, test) == pytest.approx(logs_of(theirs, test), abs=1e-4)
    assert Plain(path).grams.keys() == ours
    assert theirs.score(test) == pytest.approx(model.score(test), rel=1e-3)


@needs_kenlm
def test_a_file_from_lmplz_with_both_spellings_of_unk(corpus, path):
    text = corpus(300, 0).replace("w2 ", "<UNK> ")
    path.write_text(kenlm("lmplz", "-o", "3", "-S", "50M", "--discount_fallback", stdin=text))
    test = text + corpus(50, 1)
    assert logs_of(lm.load(path), test) == pytest.approx(queried(path, test), abs=1e-4)


@needs_kenlm
def test_kenlm_reads_mixtures_and_other_tools_files_as_we_do(corpus, path):
    test = corpus(100, 2) + "a b\nb a\na <UNK>\n"
    path.write_text(SMALL)
    small = lm.load(path)
    assert queried(path, test) == pytest.approx(logs_of(small, test), rel=1e-6)
    parts = [lm.KneserNey(n, words=True).fit(corpus(300, n) + "a <UNK>") for n in (1, 3)]
    mixed = lm.mix([small, *parts], tune=test)
    mixed.save(path)
    assert queried(path, test) == pytest.approx(logs_of(mixed, test), abs=1e-4)


@given(sentences.filter(any), sentences.filter(any), st.integers(0, 3), st.integers(0, 3), st.floats(0, 1))
def test_a_mixture_lists_the_weighted_mean_and_sums_to_one(path, first, second, history, other, weight):
    models = [lm.KneserNey(history).fit(first), lm.KneserNey(other, prune=[0, 1][:other]).fit(second)]
    parts = []
    for model in models:
        model.save(path)
        parts.append(Plain(path))
    mixed = lm.mix(models, [2 * weight, 2 - 2 * weight])
    mixed.save(path)
    whole = Plain(path)
    assert whole.grams.keys() == parts[0].grams.keys() | parts[1].grams.keys()
    for gram in whole.grams.keys() - {("<s>",)}:
        own = [10 ** part.log_p(gram) * (gram[-1:] in part.grams) for part in parts]
        assert 10 ** whole.log_p(gram) == pytest.approx(np.dot([weight, 1 - weight], own), rel=1e-4)
    for sentence in [*first, *second, ["new"]]:
        for length in range(4):
            assert sum(mixed.next_probabilities(sentence[:length]).values()) == pytest.approx(1, abs=1e-5)


def test_tuning_finds_the_weights_that_drew_the_text():
    models = [lm.KneserNey(0, words=True).fit(" ".join(letters * 100)) for letters in ("aaab", "bbbc")]
    assert lm.mix(models, tune=" ".join("aaab" * 700 + "bbbc" * 300)).weights == pytest.approx(
        [0.7, 0.3], abs=0.005
    )


@pytest.mark.real_data
def test_a_mixture_beats_its_parts_and_one_model_of_both_texts():
    novel = datasets.novels_as_sentences()[:6000]
    hansards = [line.split() for line, _ in datasets.hansards(20_000)]
    train = novel[:4000]
    vocabulary = {word for sentence in hansards + train for word in sentence}
    *parts, both = (lm.KneserNey(2).fit(text, vocabulary) for text in (hansards, train, hansards + train))
    mixed = lm.mix(parts, tune=novel[4000:4500]).perplexity(novel[4500:])
    assert mixed < min(model.perplexity(novel[4500:]) for model in (*parts, both))


def test_the_commands_from_text_to_a_decoders_file(corpus, run_countwise, tmp_path):
    def run(command, **options):
        done = run_countwise("lm", *command.split(), **options)
        assert not done.returncode, done.stderr
        return done

    texts = {name: corpus(200, seed) for seed, name in enumerate(["one", "two", "tune"])}
    listed = [f"w{k}" for k in range(50)]
    for name, text in (texts | {"list": "\n".join(listed)}).items():
        (tmp_path / name).write_text(text)
    run("train one --words --vocabulary list --prune 0,0,1 -o one.arpa.gz")
    run("train two --words --model kneser-ney --history 2 -o two.model")
    assert gzip.decompress((tmp_path / "one.arpa.gz").read_bytes()).startswith(b"\\data\\\nngram 1=53\n")
    one = lm.KneserNey(words=True, prune=(0, 0, 1)).fit(texts["one"], listed)
    expected = lm.mix([one, lm.KneserNey(2, words=True).fit(texts["two"])], tune=texts["tune"])
    weights = run("mix one.arpa.gz two.model --tune tune -o tuned.arpa").stderr.split()[-1]
    run(f"mix one.arpa.gz two.model --weights {weights} -o given.arpa")
    for name in ("tuned.arpa", "given.arpa"):
        score = json.loads(run(f"score {name} tune --json").stdout)
        assert score == pytest.approx(expected.score(texts["tune"])._asdict(), rel=1e-4)
    assert run("sample tuned.arpa --length 30").stdout == f"{expected.sample(30)}\n"
    assert (
        run("score - tune", stdin=run("export two.model").stdout).stdout == run("score two.model tune").stdout
    )


def test_a_file_in_another_encoding(run_countwise, path):
    path.write_text(SMALL.replace("\ta", "\té").replace(" a", " é"), "latin-1")
    done = run_countwise("lm", "score", path, "-", "--lines", "--arpa-encoding", "latin-1", stdin="é b b")
    assert done.stdout == "-0.830000\t4\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train x.arpa -o y.arpa", "only for --model kneser-ney with --words"),
        ("train x.arpa --words --model chou --prune 0,1 -o y", "only for --model kneser-ney"),
        ("train x.arpa --words --prune 0;1 -o y", "--prune"),
        ("mix x.arpa x.arpa -o y", "either --tune or --weights"),
        ("mix x.arpa x.arpa --weights 1 -o y", "give 2 weights"),
        ("mix x.arpa x.arpa --weights 2,-1 -o y", "none negative"),
        ("mix x.arpa x.arpa --weights 1,1 -o x.arpa", "is also an input"),
        ("mix x.arpa chou.model --weights 1,1 -o y", "chou.model: only n-grams of words"),
    ],
)
def test_commands_name_mistakes(run_countwise, path, command, cause):
    path.write_text(SMALL)
    shutil.copy(Path(__file__).parents[1] / "saved_models" / "chou.model", path.parent)
    done = run_countwise("lm", *command.split())
    assert done.returncode and cause in done.stderr
