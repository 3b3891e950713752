import json
import re

import pytest

from countwise.alignment import read_corpus, stream_corpus
from countwise.errors import InputError

GOOD = [
    ("the house", "la maison"),
    ("the flower", "la fleur"),
    ("a house", "une maison"),
    ("a cat", "un chat"),
]
LONG = b"w " * 3000
FORMS = {
    "bars": (
        b"",
        "{} ||| {}",
        [b"a ||| b ||| c", b"no bars", b"caf\xe9 ||| x", b"a\0 ||| x", LONG + b"||| x"],
    ),
    "tabs": (b"", "{}\t{}", [b"a b\tc\td", b"no tab", b"\xff\t\xff", b"x\t" + "猫".encode() * 5000]),
    "csv": (b"en,fr\n", "{},{}", [b"a,b,c", b"alone", b"caf\xe9,x", LONG + b",x"]),
    "json": (b"", '{{"en": "{}", "fr": "{}"}}', [b'{"en": "cut', b"[1]", b'{"en": "\xe9", "fr": "x"}']),
}
CASES = [(form, bad) for form, (_, _, faults) in FORMS.items() for bad in faults]


def write(path, form, bad, place):
    header, template, _ = FORMS[form]
    lines = [template.format(*pair).encode() for pair in GOOD]
    path.write_bytes(header + b"\r\n".join([*lines[:place], bad, *lines[place:]]))
    return place + 1 + bool(header)


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize(("form", "bad"), CASES, ids=[f"{form}-{k}" for k, (form, _) in enumerate(CASES)])
def test_a_bad_line_is_refused_or_left_empty(form, bad, place, tmp_path):
    line = write(path := tmp_path / ("pairs.jsonl" if form == "json" else "pairs"), form, bad, place)
    with pytest.raises(InputError, match=f"line {line}: .*--skip-bad-lines"):
        read_corpus(path)
    expected = [*GOOD[:place], ("", ""), *GOOD[place:]]
    for read in (lambda *a, **k: [read_corpus(*a, **k)], stream_corpus):
        with pytest.warns(UserWarning, match=f"skipped 1 of 5 lines.*\n.*line {line}: "):
            assert [pair for part in read(path, skip_bad_lines=True) for pair in part.texts()] == expected


def test_two_files_stay_in_step(tmp_path):
    (tmp_path / "e").write_bytes(b"a\n\xff\nc\n" + LONG + b"\ne\xe2\x82")
    (tmp_path / "f").write_bytes(b"v\nw\nx\ny\nz\n")
    with pytest.warns(UserWarning, match="skipped 3 of 5"):
        corpus = read_corpus(tmp_path / "e", tmp_path / "f", skip_bad_lines=True)
    assert list(corpus.texts()) == [("a", "v"), ("", "w"), ("c", "x"), ("", ""), ("", "z")]


def test_a_file_in_the_wrong_encoding_is_not_skipped_away(tmp_path):
    (tmp_path / "pairs").write_bytes(b"a ||| b\n" * 50 + b"summer ||| \xe9t\xe9\n" * 100)
    with pytest.raises(InputError, match="100 of 150 lines are bad") as refusal:
        read_corpus(tmp_path / "pairs", skip_bad_lines=True)
    assert str(refusal.value).count("--encoding") == 5
    assert re.findall(r"line (\d+)", str(refusal.value)) == ["51", "52", "53", "54", "55"]


def test_the_command_gives_a_bad_line_no_links_and_the_lowest_score(run_countwise, tmp_path):
    write(tmp_path / "pairs", "bars", b"a ||| b ||| c", 2)
    for options in (["--save", "model"], ["--load", "model"]):
        done = run_countwise("align", "pairs", "--skip-bad-lines", "--spans", "--scores", "scores", *options)
        assert [bool(json.loads(line)) for line in done.stdout.splitlines()] == [
            True,
            True,
            False,
            True,
            True,
        ]
        assert [line == "-inf" for line in (tmp_path / "scores").read_text().split()] == [0, 0, 1, 0, 0]
        assert done.returncode == 0 and "skipped 1 of 5" in done.stderr and "pairs, line 3" in done.stderr
