"""`countwise score` reads both of its files by one rule."""

import json
from pathlib import Path

import pytest

FROM_ONE = "1-1 2-2\n1-2 2-1\n1-1\n1-1 2-3\n2-2 3-3\n1-1 3-2\n"
FROM_ZERO = "0-0 1-1\n0-1 1-0\n0-0\n0-0 1-2\n1-1 2-2\n0-0 2-1\n"


def labelled(labels, text):
    return "".join(f"{label}\t{line}\n" for label, line in zip(labels, text.splitlines(), strict=True))


@pytest.fixture
def aer(run_countwise, tmp_path):
    def run(gold, links, *options):
        paths = [str(tmp_path / name) for name in ("gold", "links")]
        Path(paths[0]).write_text(gold)
        Path(paths[1]).write_text(links)
        done = run_countwise("score", *paths, "--json", *options)
        return json.loads(done.stdout)["aer"] if done.stdout else done.stderr

    return run


@pytest.mark.parametrize("options", ["", "--no-check", "--base 0", "--base 1 --no-check", "--numbers labels"])
@pytest.mark.parametrize(
    "text",
    [
        FROM_ONE,
        FROM_ZERO,
        "1-1 2?2\n",
        "1-1\n\n2-1 0-1\n\n\n",
        "3 1 1 S\n9 2 0 S\n9 2 3 P\n5 1 2 S\n",
        "0 0 0\n0 1 1\n1 1 2\n",
        labelled([907, 12, 55, 3, 8, 41], FROM_ONE),
        labelled([5, 4, 3, 2, 1, 0], FROM_ZERO),
    ],
)
def test_a_file_scores_zero_against_itself(aer, text, options):
    assert aer(text, text, *options.split()) == 0


@pytest.mark.parametrize("options", [[], ["--no-check"]])
def test_either_file_may_count_from_one(aer, options):
    assert aer(FROM_ONE, FROM_ZERO, *options) == aer(FROM_ZERO, FROM_ONE, *options) == 0


@pytest.mark.parametrize("ids", [[907, 12, 55, 30, 80, 41], [106, 101, 103, 102, 105, 104]])
def test_ids_before_the_links_never_put_the_lines_out_of_order(aer, ids):
    with_ids = labelled(ids, FROM_ZERO)
    assert aer(with_ids, FROM_ZERO) == 0
    assert "--numbers labels" in aer(FROM_ZERO, with_ids)
    assert aer(FROM_ZERO, with_ids, "--numbers", "labels") == 0
