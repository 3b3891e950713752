"""`countwise align` and `countwise score`, with every model."""

import json
import select
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from countwise.alignment import MODELS, load_aligner, read_corpus, read_links
from countwise.catalogue import model_class
from countwise.cli import countwise
from countwise.errors import InputError
from countwise.io import text as textfiles

WORDS = {"red": "rot", "dog": "Hund", "sees": "sieht", "old": "alt", "cat": "Katze", "house": "Haus"}
SENTENCES = [np.random.default_rng(k).permutation(list(WORDS))[: 2 + k % 3] for k in range(60)]
CORPUS = "".join(f"{' '.join(words)} ||| {' '.join(map(WORDS.get, words))}\n" for words in SENTENCES)
LINKS = "".join(" ".join(f"{k}-{k}" for k in range(len(words))) + "\n" for words in SENTENCES)


@pytest.fixture(autouse=True)
def corpus_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("corpus.txt").write_text(CORPUS)


def run(command):
    """In this process, which is quicker than a new one."""
    return CliRunner().invoke(countwise, command.split(), catch_exceptions=False)


@pytest.mark.parametrize("name", MODELS)
def test_empty_lines_and_sides_give_empty_lines(name):
    Path("corpus.txt").write_text(f"\nred |||\n||| rot\n{CORPUS}\n")
    assert run(f"align corpus.txt --model {name}").stdout == f"\n\n\n{LINKS}\n"


@pytest.mark.parametrize("name", MODELS)
def test_a_loaded_model_streams_the_same_links(name, monkeypatch):
    run(f"align corpus.txt --model {name} --save model -o trained.txt")
    monkeypatch.setattr(textfiles, "BLOCK_BYTES", 40)
    assert run("align corpus.txt --load model").stdout == Path("trained.txt").read_text()
    assert load_aligner("model").align(read_corpus("corpus.txt")) == read_links("trained.txt")


@pytest.mark.parametrize("name", MODELS)
def test_a_pair_of_1100_tokens_is_aligned(name):
    words = [f"w{k}" for k in range(1100)]
    pairs = [([word], [word.upper()]) for word in words] * 3 + [(words, [word.upper() for word in words])]
    links = model_class(name)().fit(pairs).align(pairs)[-1]
    assert sum(i == j for i, j in links) > 1000


@pytest.mark.parametrize("name", ["ibm1", "joint-hmm"])
def test_posteriors_scores_lexicon_and_dictionary(name):
    Path("corpus.txt").write_text(
        f"{CORPUS}red dog sees ||| Haus alt Katze\nup down ||| unten oben\nred |||\n"
    )
    Path("known.tsv").write_text("up\toben\ndown\tunten\n")
    options = "--posteriors --scores scores.txt --lexicon lexicon.tsv --dictionary known.tsv"
    lines = run(f"align corpus.txt --model {name} {options}").stdout.splitlines()
    assert [link[:4] for link in lines[-2].split()] == ["0-1:", "1-0:"]
    assert all(0.5 < float(link[4:]) <= 1 for link in lines[0].split())
    scores = np.loadtxt("scores.txt")
    assert len(scores) == len(lines) and not np.isnan(scores).any()
    assert scores[60] < scores[:60].min()
    assert "\ndog\thund\t" in Path("lexicon.tsv").read_text().lower()


def test_a_tables_header_gets_no_line_and_its_columns_are_named():
    Path("corpus.csv").write_text("one,two\n" + CORPUS.replace(" ||| ", ","))
    done = run("align corpus.csv --model diagonal --columns one,two")
    assert done.stdout == LINKS
    assert "source from column 1, target from column 2; the header is ['one', 'two']" in done.stderr


def test_directions():
    Path("corpus.txt").write_text(f"red ||| rot rot\n{CORPUS}")
    first_lines = [
        run(f"align corpus.txt --model ibm1 --direction {way}").stdout.split("\n")[0]
        for way in ("forward", "reverse")
    ]
    assert first_lines[0] == "0-0 0-1" and len(first_lines[1].split()) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--model diagonal --direction union", "--direction does not apply"),
        ("--model diagonal --scores scores.txt", "--scores does not apply"),
        ("--model diagonal --posteriors", "--posteriors does not apply"),
        ("--load model --model ibm1", "holds a diagonal model"),
        ("--load model --iterations 2", "cannot be changed"),
        ("--load corpus.txt", "not a countwise model"),
        ("-o corpus.txt", "is also an input"),
        ("--lexicon -", "only one result"),
    ],
)
def test_options_that_cannot_work_are_refused(options, message):
    model_class("diagonal")().save("model")
    with pytest.raises(InputError, match=message):
        run(f"align corpus.txt {options}")


def test_a_fault_late_in_a_stream_leaves_the_old_files_whole(monkeypatch):
    run("align corpus.txt --model ibm1 --save model -o links.txt --scores scores.txt")
    before = Path("scores.txt").read_text()
    Path("corpus.txt").write_text(CORPUS + "no separator\n")
    monkeypatch.setattr(textfiles, "BLOCK_BYTES", 40)
    with pytest.raises(InputError, match="corpus.txt, line 61"):
        run("align corpus.txt --load model -o links.txt --scores scores.txt")
    assert (Path("links.txt").read_text(), Path("scores.txt").read_text()) == (LINKS, before)


def test_chinese_from_standard_input_in_the_c_locale(run_countwise):
    locale = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run_countwise(
        "align", "-", "--model", "diagonal", stdin="我 爱\u3000你 ||| a b c\n坏\n", env=locale
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "standard input, line 2: no |||" in done.stderr
    done = run_countwise("align", "-", "--model", "diagonal", stdin="我 爱\u3000你 ||| a b c\n", env=locale)
    assert done.stdout == "0-0 1-1\n"


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        ([b"a b ||| x y\n", b"\n"], []),
        ([b"en\tfr\na b\tx y\n", b"\n"], []),
        ([b'{"en": "a b", "fr": "x y"}\n', b"\n"], []),
        ([b"7,a b,x y\n", b"8,,\n"], ["--columns", "2,3"]),
    ],
)
def test_a_loaded_model_answers_each_line_before_the_next_is_sent(lines, options):
    model_class("diagonal")().save("model")
    command = [sys.executable, "-m", "countwise", "align", "-", "--load", "model", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for line, answer in zip(lines, [b"0-0 1-1\n", b"\n"], strict=True):
            process.stdin.write(line)
            assert select.select([process.stdout], [], [], 120)[0]
            assert process.stdout.readline() == answer


def test_score_says_when_the_gold_covers_only_the_first_lines():
    Path("gold.txt").write_text("1 1 1 S\n1 2 2 P\n2 1 1 S\n2 2 3 S\n")
    Path("links.txt").write_text(LINKS)
    done = run("score gold.txt links.txt --json")
    expected = {"aer": 3 / 8, "precision": 3 / 5, "recall": 2 / 3, "pairs": 2, "lines": 60}
    assert json.loads(done.stdout) == pytest.approx(expected)
    assert "only the first 2 of 60 lines" in done.stderr


def test_score_refuses_swapped_gold_until_told():
    Path("gold.txt").write_text("0-0 1-2 2-3\n" * 12)
    Path("links.txt").write_text("0-0 2-1 3-2\n" * 12)
    with pytest.raises(InputError, match="gold.txt and links.txt: .*--swap"):
        run("score gold.txt links.txt")
    assert run("score gold.txt links.txt --swap").stdout.split()[:2] == ["aer", "0.0000"]
    assert run("score gold.txt links.txt --no-check").stdout.split()[:2] == ["aer", "0.6667"]


def test_score_asks_what_numbers_mean():
    Path("gold.txt").write_text("1 1 1 S\n1 2 2 S\n3 1 2 S\n3 2 1 S\n")
    Path("links.txt").write_text("0-0 1-1\n0-1 1-0\n0-1 1-0\n")
    with pytest.raises(InputError, match="--numbers lines or --numbers labels"):
        run("score gold.txt links.txt")
    Path("links.txt").write_text("0-0 1-1\n0-1\n0-1 1-0\n")
    assert run("score gold.txt links.txt --numbers lines").stdout.split()[1] == "0.0000"
    assert run("score gold.txt links.txt --numbers labels").stdout.split()[1] == "0.1429"


def test_a_diagonal_model_saved_earlier_still_opens():
    model = load_aligner(Path(__file__).parents[1] / "saved_models" / "diagonal.model")
    assert list(model.align([("a b c", "x y")])) == [[(0, 0), (1, 1)]]


@pytest.mark.parametrize("name", [name for name in MODELS if name != "diagonal"])
def test_a_corpus_of_one_pair_gives_no_nan(name):
    pairs = [("a", "x"), ("", "")]
    model = model_class(name)().fit(pairs)
    assert np.isfinite(model.posteriors("a new", "x neu")).all()
    assert np.isfinite(model.scores(pairs)).tolist() == [True, False]
