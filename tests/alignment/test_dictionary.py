import pandas as pd
import pytest

from countwise.alignment import read_dictionary
from countwise.alignment.formats.dictionary import as_entries, write_lexicon
from countwise.errors import InputError

ENTRIES = [("house", "maison"), ("cat", "chat"), ("NULL", "nul")]


@pytest.fixture
def read(tmp_path):
    def write_and_read(text):
        (tmp_path / "words.txt").write_bytes(text.encode())
        return read_dictionary(tmp_path / "words.txt")

    return write_and_read


@pytest.mark.parametrize("form", ["{}\t{}", "{} {}", "{} ||| {}", "{}, {}", '"{}";"{}"'])
def test_every_form_gives_the_same_entries(read, form):
    lines = [form.format(*entry) for entry in [("Source", "Target"), *ENTRIES]]
    assert read("\ufeff" + "\r\n\r\n".join(lines)) == ENTRIES


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("id,en,fr", "{n},{0},{1}"),
        (",word,translation", "{n},{0},{1}"),
        ("target\tpos\tsource", "{1}\tnoun\t{0}"),
        ("English French", "{0} {1}"),
        ("", "{0}\t{1}\tnoun"),
        ("", '{{"en": "{0}", "fr": "{1}"}}'),
    ],
)
def test_ids_scores_and_headers_are_no_words(read, header, form):
    assert (
        read("\n".join([header, *(form.format(*entry, n=n) for n, entry in enumerate(ENTRIES))])) == ENTRIES
    )


def test_a_word_above_numerals_is_an_entry(read):
    assert read("id\tun\n2\tdeux\n3\ttrois\n") == [("id", "un"), ("2", "deux"), ("3", "trois")]


@pytest.mark.parametrize(
    "text", ["1,cat,chat", "nr;Wort;mot\n1;cat;chat", "w1\tcat\tchat", "cat\t0.5\tchat", "17 52 0.5"]
)
def test_numbers_never_choose_the_columns(read, text):
    with pytest.raises(InputError, match="line 1: numbers stand where the words belong.*`source`"):
        read(text)


@pytest.mark.parametrize("form", ["{}\t{}\t{}", "{} {} {}", "{} ||| {} ||| {}"])
@pytest.mark.parametrize("header", [[], [("source", "target", "probability")]])
def test_probabilities_are_read(read, form, header):
    entries = [(",", ",", 0.75), ('"', "«", 1.0), ("cat", "chat", 2e-07)]
    assert read("\n".join(form.format(*row) for row in header + entries)) == entries


@pytest.mark.parametrize("figure", ["57", "-0.5", "1.01", "-nan"])
def test_a_count_or_a_logarithm_is_no_probability(read, figure):
    with pytest.raises(InputError, match="line 2: .* is not a probability"):
        read(f"cow\tvache\t1\ncat\tchat\t{figure}\n")


@pytest.mark.parametrize("first", ["it\tes", "He\tel", "en\tde"])
def test_a_first_entry_is_never_dropped_as_a_header(read, first):
    with pytest.raises(InputError, match="line 1: this could be a header or a pair of words"):
        read(f"{first}\nhouse\tHaus\n")
    assert read(f"source\ttarget\n{first}\n{first}\n") == [tuple(first.split())] * 2


@pytest.mark.parametrize("row", ["ab", {"en": "a", "fr": "b"}, {"a", "b"}, ("a",), ("a", 1), 7])
def test_an_entry_is_two_words_in_order(row):
    with pytest.raises(InputError, match="a dictionary entry is"):
        as_entries([row])


def test_three_languages_are_refused(read, tmp_path):
    with pytest.raises(InputError, match="1 'en', 2 'de', 3 'fr'; add a header"):
        read("en,de,fr\ncat,Katze,chat\n")
    assert read_dictionary(tmp_path / "words.txt", columns="en,fr") == [("cat", "chat")]


@pytest.mark.parametrize(
    "text", ["cat\tchat\nhot dog\tsaucisse\n", "cat chat\nhot dog saucisse\n", "cat chat\nroute 66 route\n"]
)
def test_phrases_are_left_out_aloud(read, text):
    with pytest.warns(UserWarning, match="first on line 2"):
        assert read(text) == [("cat", "chat")]


def test_a_spreadsheets_quotes_are_taken_off(read):
    assert read('"cat"\t"chat"\t"0,5"\n') == [("cat", "chat", 0.5)]


def test_a_word_alone_is_named(read):
    with pytest.raises(InputError, match="words.txt, line 3: only 'dog'"):
        read("cat\tchat\ncow\tvache\ndog\n")


def test_a_written_lexicon_reads_back_as_typed(tmp_path):
    entries = [*ENTRIES, ('"', "«"), (",", "\\")]
    write_lexicon(tmp_path / "lexicon.tsv", pd.DataFrame(entries, columns=["source", "target"]).assign(p=0.5))
    assert read_dictionary(tmp_path / "lexicon.tsv") == [(*entry, 0.5) for entry in entries]
