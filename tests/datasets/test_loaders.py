import gzip
import re

import pytest

from countwise import datasets
from countwise._support import bundled
from countwise.datasets.download import LAST_REPORT_FILE
from countwise.datasets.locations import listing
from countwise.errors import InputError
from countwise.io.text import read_lines
from data.sample_generator.__main__ import sample_files


def test_the_sample_is_what_its_generator_writes():
    files = [file for file in bundled.SAMPLE.rglob("*") if file.is_file()]
    assert {
        file.relative_to(bundled.SAMPLE).as_posix(): file.read_bytes() for file in files
    } == sample_files()


def test_the_sample_stands_in_for_every_data_set(sample_data):
    assert datasets.is_sample() and not datasets.has("kftt/jaen.gold")
    assert [len(set(text)) for text in datasets.letters()] == [27, 27]
    assert len(set(datasets.proper_nouns("test")[1])) == 5
    assert re.fullmatch("[a-z]+( [a-z]+)+", datasets.novels_as_words())
    assert datasets.hansards(10**6) == datasets.hansards(None)
    assert len(datasets.hansards(7)) == len(datasets.hansards(0)) + 7


def test_the_samples_sure_links_join_translations(sample_data):
    pairs = [(english.split(), french.split()) for english, french in datasets.hansards(0)]
    links = [line.split() for line in read_lines(datasets.path("hansards/test/test.wa.nonullalign"))]
    joined = {(pairs[int(n) - 1][0][int(e) - 1], pairs[int(n) - 1][1][int(f) - 1]) for n, e, f, _ in links}
    assert {french for english, french in joined if english == "not"} == {"pas"}
    assert {french for english, french in joined if english == "federal"} == {"fédéral", "fédérale"}


def test_half_downloaded_data_is_an_error_and_not_topped_up_from_the_sample(tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTWISE_DATA", str(tmp_path))
    (tmp_path / "letters").mkdir()
    (tmp_path / "letters/textA.txt.gz").write_bytes(gzip.compress(b"abc"))
    assert datasets.path("letters/textA.txt").suffix == ".gz"
    with pytest.raises(InputError, match="textB.txt: missing; `countwise data`"):
        datasets.letters()


@pytest.mark.real_data
def test_the_real_data_has_its_documented_sizes():
    assert [len(text) for text in datasets.letters()] == [30_000, 5_000]
    sizes = [len(datasets.proper_nouns(split)[0]) for split in ("train", "validate", "test")]
    assert sizes == [23_121, 2_893, 2_862]
    words = datasets.novels_as_words().split()
    assert (len(words), len(set(words))) == (1_898_527, 32_239)
    pairs = datasets.hansards(1)
    assert len(pairs) == 447 + 37 + 1
    assert pairs[0] == ("2 .", "2 .") and pairs[-1][1] == "hansard révisé * numéro 1"


@pytest.mark.real_data
def test_the_default_download_just_covers_100k_pairs():
    files = [
        file for file in listing("hansards/training") if file <= LAST_REPORT_FILE and file.endswith(".f")
    ]
    sizes = [sum(1 for _ in read_lines(datasets.path(file), "latin-1")) for file in files]
    assert sum(sizes[:-1]) < 100_000 <= sum(sizes)
