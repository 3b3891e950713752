"""Every form of parallel text reads as the same pairs, or is refused with its file, line and cause."""

import bz2
import gzip
import lzma

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise.alignment import Corpus, read_corpus, stream_corpus
from countwise.alignment.corpus.pairs import MAX_TOKENS
from countwise.errors import InputError
from countwise.io import text as textfiles

PAIRS = [(["a", "b"], ["x", "é"]), (["c"], ["z", "x", "x"])]
CLEAN = "a b ||| x é\nc ||| z x x\n"

letters = st.sampled_from("ab-<>$é中\xa0\u3000\u2028\x85\x0b\x0c\x1c😀")
sentences = st.lists(st.text(letters, min_size=1, max_size=12), max_size=6)
corpora = st.lists(st.tuples(sentences, sentences), max_size=8).map(lambda pairs: [*pairs, (["a"], ["x"])])


@pytest.fixture
def read(tmp_path):
    def write_and_read(*texts, reader=read_corpus, **options):
        paths = [tmp_path / name for name in ("first.txt", "second.txt")[: len(texts)]]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(reader(*paths, **options))

    return write_and_read


@pytest.mark.parametrize(
    "texts",
    [
        [CLEAN],
        ["a b|||x é\nc|||z x x"],
        ["\ufeff" + CLEAN.replace("\n", "\r\n")],
        ["  a   b\t|||  x\té \n c ||| z  x x\t\n"],
        ["a b\tx é\nc\tz x x\n"],
        ["a b\tx é\t0-0 1?1\nc\tz x x\t\n"],
        [CLEAN.replace("\n", "\r")],
        ["a b\rc\r", "x é\rz x x\r\n"],
        ["a\tb ||| x\té\nc ||| z\tx\tx\n"],
        ["en\tfr\na b\tx é\nc\tz x x\n"],
        ["Target\tSource\tscore\nx é\ta b\t.5\nz x x\tc\t1\n"],
        ['My pairs;;\nid;English;pt-BR\n1;"a\nb";x é\n2;c;"z x x"\n'],
        ['{"translation": {"en": "a b", "fr": "x é"}}\n{"translation": {"fr": ["z", "x", "x"], "en": "c"}}'],
        ["a b\nc\n", "x é\r\nz x x"],
        ["<s snum=0001> a b  </s>\n<s snum=7> c </s>\n", "<s snum=1> x é </s>\r\n<S SNUM=7>z x x</S> \n"],
        ["<s snum=1> a b </s> ||| <s snum=1> x é </s>\n<s snum=2> c </s> ||| <s snum=2> z x x </s>\n"],
    ],
)
def test_every_form_gives_the_same_pairs(read, texts):
    assert read(*texts) == PAIRS


@pytest.mark.parametrize(
    ("texts", "columns"),
    [
        (["7\ta b ||| x é\n8\tc ||| z x x\n"], "2,3"),
        (["a b ||| x é\t0.9\nc ||| z x x\t-1e-3\n"], "1,2"),
        (["s1 ||| a b ||| x é\ns2 ||| c ||| z x x\n"], (2, 3)),
        (["0\ta b\n1\tc\n", "0\tx é\n1\tz x x\n"], "2,2"),
        (["a b\nc\n", "id\ttext\nd1\tx é\nd2\tz x x\n"], "1,text"),
        (["a b,x é\nc,z x x\n"], "1,2"),
        (["nr,Satz,phrase\n1,a b,x é\n2,c,z x x\n"], "2,3"),
        (["de,fr,en\nq,x é,a b\nq,z x x,c\n"], "en,fr"),
        (["de,fr,en\nq,x é,a b\nq,z x x,c\n"], "3,2"),
        (['{"p": "a b", "q": "x é"}\n{"p": "c", "q": "z x x"}\n'], "p,q"),
    ],
)
def test_other_columns_are_never_taken_for_words(read, texts, columns):
    with pytest.raises(InputError, match="--columns"):
        read(*texts)
    assert read(*texts, columns=columns) == PAIRS
    assert [pair for part in read(*texts, columns=columns, reader=stream_corpus) for pair in part] == PAIRS


@pytest.mark.parametrize("form", ["{}. a ||| x\n", "a ||| x 0.{}\n", "Ann\ta b ||| x\n", "{}\ta b\n"])
def test_numbers_scores_and_names_on_every_line_are_refused(read, form):
    with pytest.raises(InputError, match="line 1: .*--columns"):
        read("".join(map(form.format, range(5))))


@pytest.mark.parametrize(
    ("source", "target"),
    [("199{} was good", "l' an 199{} fut bon"), ("{}. Vote", "{}. Wahl"), ("a {}.50", "x {},50")],
)
def test_numbers_that_both_sides_have_are_words(read, source, target):
    sides = [[side.format(n) for n in range(1, 6)] for side in (source, target)]
    pairs = [(a.split(), b.split()) for a, b in zip(*sides, strict=True)]
    assert read("\n".join(map(" ||| ".join, zip(*sides, strict=True)))) == pairs
    assert read(*map("\n".join, sides)) == pairs


def test_two_files_with_counted_lines_are_refused(read):
    with pytest.raises(InputError, match="first.txt, line 1: an id"):
        read(*("".join(f"{n} {word}\n" for n in range(5)) for word in "ax"))


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("en,fr\na,x\n", "en,de", "no columns could be the target. The columns are 1 'en', 2 'fr'"),
        ("en,fr\na,x\n", "0,1", "no columns could be the source"),
        ("en,fr\na,x\n", "en,1", "named twice"),
        ("en,fr\na,x\n", "en", "takes two"),
        ("a,x,nan\nb,y,.5\nc,z,.1\n", "1,2", "line 1: this could be a header"),
        ("en,fr\na,x\nb , c,y\n", None, "line 3: not 2 columns but 3"),
        ("en,fr\na,x\nb y\n", None, "line 3: not 2 columns but 1"),
        (f'en,fr\n"a\nb",x\nc,{"y " * (MAX_TOKENS + 1)}', None, "line 4: a sentence of"),
    ],
    ids=range(8),
)
def test_faults_in_a_table(read, text, columns, message):
    with pytest.raises(InputError, match=message):
        read(text, columns=columns)


@pytest.mark.parametrize("header", ["", "en\tfr\n", "A title\nen\tfr\n"])
def test_tsv_keeps_its_quotes_with_or_without_a_header(read, header):
    text = header + '"Good night"\t"Bonne nuit"\n\nen\tfr\n"a b\tx y"\n'
    if not header:
        text = text.replace("en\tfr\n", "")
    repeated = [(["en"], ["fr"])] * bool(header)
    assert read(text) == [
        (['"Good', 'night"'], ['"Bonne', 'nuit"']),
        ([], []),
        *repeated,
        (['"a', "b"], ["x", 'y"']),
    ]


def test_a_quoted_header_shows_that_cells_are_quoted(read):
    assert read('"en"\t"fr"\n"a b"\t"x ""y"""\n') == [(["a", "b"], ["x", '"y"'])]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("it\tes\nhouse\tHaus\n", 1),
        ("Satz\tphrase\na b\tx y\nc d\tz w\n", 1),
        ("Saved\tin May\nen\tfr\na b\tx y\n", 2),
    ],
)
def test_a_row_that_could_be_a_header_or_a_pair_is_refused(read, text, line):
    with pytest.raises(InputError, match=f"line {line}: this could be a header"):
        read(text)


def test_a_plain_file_beside_a_table_keeps_its_commas_and_quotes(read):
    pairs = read('a, b\n"c"\n', '7\tx\n8\t"y z"\n', columns="1,2")
    assert pairs == [(["a,", "b"], ["x"]), (['"c"'], ['"y', 'z"'])]


def test_languages_head_sentences_but_not_if_they_are_the_same(read):
    assert read("it\tes\na b\tx é\nc\tz x x\n") == PAIRS
    assert read("Polish\tpolish\na\tx\n") == [(["Polish"], ["polish"]), (["a"], ["x"])]


def test_a_header_is_found_however_slowly_the_file_arrives(read, monkeypatch):
    monkeypatch.setattr(textfiles, "BLOCK_BYTES", 4)
    assert read("A title\n\nen\tfr\na b\tx é\nc\tz x x\n") == PAIRS


def test_offsets_count_from_the_first_word_after_the_bars(tmp_path):
    (tmp_path / "pairs").write_text("a |||   x  y\nb |||x\n")
    for columns in (None, "1,2"):
        assert list(read_corpus(tmp_path / "pairs", columns=columns).texts()) == [("a", "x  y"), ("b", "x")]


def test_bars_have_no_header(read):
    assert read("it ||| es\na ||| x\n") == [(["it"], ["es"]), (["a"], ["x"])]


def test_a_name_says_the_format(tmp_path):
    (tmp_path / "pairs.csv.gz").write_bytes(gzip.compress(b'a b,"x,\ty"\n'))
    assert list(read_corpus(tmp_path / "pairs.csv.gz")) == [(["a", "b"], ["x,", "y"])]
    (tmp_path / "pairs.tsv").write_text("a ||| b\tx\n")
    assert list(read_corpus(tmp_path / "pairs.tsv")) == [(["a", "|||", "b"], ["x"])]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed(tmp_path, suffix, module):
    path = tmp_path / f"corpus.{suffix}"
    path.write_bytes(module.compress(CLEAN.encode()))
    assert list(read_corpus(path)) == PAIRS


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_other_encodings(read, encoding):
    assert read(CLEAN.encode(encoding), encoding=encoding) == PAIRS


@pytest.mark.parametrize("separator", ["|||", "\t"])
def test_empty_lines_and_sides_keep_their_places(read, separator):
    text = f"\n \na {separator}\n{separator} x\n{separator}\n\na{separator}x\n\n"
    blank = ([], [])
    assert read(text) == [blank, blank, (["a"], []), ([], ["x"]), blank, blank, (["a"], ["x"]), blank]


@pytest.mark.parametrize("odd", ["\xa0", "\u3000", "\u2028", "\x85", "\r", "\x0c", "|", "||"])
def test_odd_spaces_shift_no_line_and_no_index(read, odd):
    assert read(f"a{odd}b {odd} c ||| x\nd ||| y\n") == [([f"a{odd}b", odd, "c"], ["x"]), (["d"], ["y"])]


def test_markup_is_ordinary_tokens_in_untagged_text(read):
    assert read("<s> NULL </s> ||| <eps> nan\n") == [(["<s>", "NULL", "</s>"], ["<eps>", "nan"])]
    assert read("<s snum=1> <s> a </s> </s>\n", "x ||| y\n") == [(["<s>", "a", "</s>"], ["x", "|||", "y"])]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["a ||| x\nb y\n"], r"first.txt, line 2: no \|\|\|"),
        (["\na x\n"], r"first.txt, line 2: no \|\|\|"),
        (["a ||| x\n\nb ||| y ||| z\n"], r"first.txt, line 3: more than one \|\|\|"),
        (["a |||| x\n"], r"line 1: more than one \|\|\|"),
        (["a ||| x\rb ||| y\nc ||| z\n"], "line 1: .* a CR alone"),
        (["a\tx\nb y\n"], "line 2: no tab"),
        (["a\tx\n7\tb\ty\n"], "line 2: more than one tab"),
        (["a\nb\nc\n", "x\ny\n"], "first.txt, line 3: .*second.txt ends at line 2"),
        (["a\n", "x\n\n"], "second.txt, line 2: .*first.txt ends at line 1"),
        ([b"a ||| x\nb ||| \xe9\n"], "first.txt, line 2: byte 0xe9 .*--encoding"),
        ([""], "first.txt: the file is empty"),
        (["a\n", ""], "second.txt: the file is empty"),
        (["\n \n"], "first.txt: the file has no words"),
        (["<s snum=1> a </s>\n<s snum=2> b\n", "x\ny\n"], "first.txt, line 2: not `<s snum"),
        (["<s snum=1> a </s>\n", "<s snum=2> x </s>\n"], "second.txt, line 1: snum=2"),
        (["a\nb\n", "x\n" + "y " * (MAX_TOKENS + 1)], "second.txt, line 2: a sentence of 2,049 tokens"),
    ],
)
def test_faults_name_file_line_and_cause(read, texts, message):
    with pytest.raises(InputError, match=message):
        read(*texts)


def test_a_second_file_after_a_whole_corpus_is_queried(read):
    with pytest.warns(UserWarning, match="first.txt seems to hold both sides"):
        read("a ||| x\n", "0-0\n")


def test_missing_file(tmp_path):
    with pytest.raises(InputError, match="absent.txt: No such file"):
        read_corpus(tmp_path / "absent.txt")


def test_a_pair_at_the_limit_is_read(read):
    assert read("a " * MAX_TOKENS + "||| x")[0][0] == ["a"] * MAX_TOKENS


@given(corpora, st.sampled_from(["\n", "\r\n"]), st.sampled_from([" ", "  "]), st.integers(1, 64))
def test_forms_agree_wherever_the_file_is_cut(read, monkeypatch, pairs, end, gap, piece_bytes):
    monkeypatch.setattr(textfiles, "BLOCK_BYTES", piece_bytes)
    lines = [(gap.join(source), gap.join(target)) for source, target in pairs]
    sides = ["".join(side + end for side in column) for column in zip(*lines, strict=True)]
    assert list(Corpus(pairs)) == list(Corpus(lines)) == read(*sides) == pairs
    assert [pair for part in read(*sides, reader=stream_corpus) for pair in part] == pairs
    for separator in ("|||", " ||| ", "\t"):
        assert read("".join(separator.join(line) + end for line in lines)) == pairs


@given(st.text("a |\t\r\n", min_size=1, max_size=30))
def test_any_text_gives_one_pair_a_line_or_a_clear_error(read, text):
    try:
        pairs = read(text)
    except InputError as error:
        assert "first.txt" in str(error)
    else:
        assert "\r" in text or len(pairs) == len(text.removesuffix("\n").split("\n"))


def test_a_stream_reports_true_line_numbers(read, monkeypatch):
    monkeypatch.setattr(textfiles, "BLOCK_BYTES", 16)
    with pytest.raises(InputError, match="line 101: no"):
        read("a ||| x\n" * 100 + "b\n", reader=stream_corpus)


def test_ids_do_not_depend_on_the_form(tmp_path):
    (tmp_path / "corpus").write_text(CLEAN, "utf-8")
    for read, built in zip(read_corpus(tmp_path / "corpus").block(0), Corpus(PAIRS).block(0), strict=True):
        np.testing.assert_array_equal(read, built, strict=True)


def test_a_name_that_says_the_format_outranks_a_first_line_like_json(tmp_path):
    (path := tmp_path / "pairs.tsv").write_text('{"a": 1} is wrong\t{"a": 1} est faux\nyes\toui\n')
    assert [len(source) for source, _ in read_corpus(path)] == [4, 1]
