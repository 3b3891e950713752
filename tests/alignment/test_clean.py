"""`--clean` copies the kept rows as they were written."""

import gzip
import json

import numpy as np
import pytest

from countwise.alignment import JointHMM, read_corpus, stream_corpus
from countwise.errors import InputError

SENTENCES = [np.random.default_rng(k).choice(30, 5, replace=False) for k in range(200)]
GOOD = [
    tuple(" ".join(f"{side}{chr(97 + w % 26) * (1 + w // 26)}" for w in words) for side in "sé")
    for words in SENTENCES
]
PAIRS = [(source, source if k in (0, 3, 7) else target) for k, (source, target) in enumerate(GOOD[:8])]

FORMS = {  # a header, and how to write a row
    "bars.txt": ("", "{}  |||  {}\n".format),
    "marked.txt": ("\ufeff", "{} ||| {}\r\n".format),
    "old-mac.txt": ("", "{} ||| {}\r".format),
    "excel.csv": ("\ufeffA title\r\nid,en,fr,note\r\n", '7,"{}",{},"two\r\nlines, ""quoted"""\r\n'.format),
    "header.tsv": ("note\tsource\ttarget\n", "x\t{}\t{}\n".format),
    "lines.jsonl": ("", lambda source, target: json.dumps({"en": source, "fr": target, "n": 1.50}) + "\n"),
}


def written(header, row, pairs):
    return header + "".join(row(*pair) for pair in pairs)


KEPT = [pair for pair in PAIRS if pair in GOOD]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("clean") / "model"
    JointHMM().fit(GOOD).save(path)
    return path


@pytest.mark.parametrize("name", FORMS)
def test_kept_rows_are_unchanged(name, model, run_countwise, tmp_path):
    (tmp_path / name).write_bytes(written(*FORMS[name], PAIRS).encode())
    assert run_countwise("align", name, "--load", model, "--clean", "out").stdout.count("\n") == 8
    assert (tmp_path / "out").read_bytes() == written(*FORMS[name], KEPT).encode()


def test_a_pipe_is_cleaned_and_keeps_its_name(run_countwise):
    text = written(*FORMS["bars.txt"], GOOD)
    done = run_countwise(
        "align", "-", "--clean", "-", "-o", "links", "--skip-bad-lines", stdin=f"bad\n\n{text}"
    )
    assert done.stdout == text and "standard input, line 1" in done.stderr


def test_two_files_keep_their_encoding(model, run_countwise, tmp_path):
    for name, side in zip(["a.gz", "b.gz"], zip(*PAIRS, strict=True), strict=True):
        (tmp_path / name).write_bytes(gzip.compress("\n".join(side).encode("latin-1")))
    command = "align", "a.gz", "b.gz", "--encoding", "latin-1", "--load", model, "--clean", "a"
    assert "once for each input file" in run_countwise(*command).stderr
    run_countwise(*command, "--clean", "b")
    assert (
        list(zip(*((tmp_path / name).read_text("latin-1").splitlines() for name in "ab"), strict=True))
        == KEPT
    )


def test_what_cannot_be_cleaned_is_refused(run_countwise, tmp_path):
    (tmp_path / "corpus").write_text("a ||| b\n")
    assert (
        "--clean does not apply" in run_countwise("align", "corpus", "--model", "ibm1", "--clean", "x").stderr
    )
    assert "also an input" in run_countwise("align", "corpus", "--clean", "corpus").stderr


def test_a_list_of_pairs_is_no_file():
    for read in read_corpus, lambda pairs: list(stream_corpus(pairs)):
        with pytest.raises(InputError, match="pass it to the model"):
            read(GOOD)
