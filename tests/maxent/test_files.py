import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise.errors import InputError
from countwise.maxent import MaxEnt, read_labelled
from countwise.maxent.features.views import tidy
from countwise.maxent.files import read_texts

TEXTS = ['"Big" Jim', "Acme, Inc.", "Zolex", "Brax Co"]
LABELS = ["film", "firm", "drug", "firm"]
CLEAN = 'film\t"Big" Jim\nfirm\tAcme, Inc.\ndrug\tZolex\nfirm\tBrax Co\n'
CSV = 'film,"""Big"" Jim"\nfirm,"Acme, Inc."\ndrug,Zolex\nfirm,Brax Co\n'


def table(header, row):
    rows = (
        row.format(n=n, label=label, text=text)
        for n, (label, text) in enumerate(zip(LABELS, TEXTS, strict=True))
    )
    return "\n".join([header, *rows] if header else rows)


def json_lines(record):
    return "\n".join(json.dumps(record(label, text)) for label, text in zip(LABELS, TEXTS, strict=True))


@pytest.fixture
def read(tmp_path):
    def read(content, reader=read_labelled, name="data", **options):
        (tmp_path / name).write_bytes(content.encode())
        return reader(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("Inc.\n", "Inc.\r\n").replace("Co\n", "Co\r\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n" + CLEAN.replace("\n", "\t\n\t\n  \n").replace("firm\t", " firm \t"),
        "Label\tText\n" + CLEAN,
        "My names\n\nkind\tnames\n" + CLEAN,
        CLEAN.replace('"Big" Jim', '"""Big"" Jim"').replace("drug\tZolex", '"drug"\t"Zolex"'),
        CLEAN.replace("Brax Co", '"Brax\tCo"'),
        "Names, as of May\nlabel;text\n" + CSV.replace("m,", "m;").replace("g,", "g;"),
        "sep=;\nclass;name\n" + CSV.replace("m,", "m;").replace("g,", "g;"),
        'id,text,category\n1,"""Big"" Jim",film\n2,"Acme,\nInc.",firm\n,,\n3,Zolex,drug\n4,Brax Co,firm',
        table("name\ttext\tlabel", "user{n}\t{text}\t{label}"),
        table("\ttype\treview_text", "{n}\t{label}\t{text}"),
        table("", "__label__{label} {text}"),
        table("", "__label__{label} , {text}"),
        table("", "{text} __label__{label}"),
        json_lines(lambda label, text: {"id": None, "text": text, "label": label}),
        "# exported, in May\n" + json_lines(lambda label, text: {"text": text, "label": label}),
        json_lines(lambda label, text: {"labels": [label], "item": {"title": text}}),
    ],
)
def test_files_as_people_save_them(read, content):
    assert read(content) == (TEXTS, LABELS)
    assert list(filter(None, read(content, read_texts, classes=LABELS))) == TEXTS


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (table("", "{n}\t{text}\t{label}"), (3, 2)),
        (table("text\tbranch", "{text}\t{label}"), "branch,text"),
        (table("Exported\tin May\nlabel\ttext", "{label}\t{text}"), "label,text"),
        (table("nr\tblurb\tbranch", "{n}\t{text}\t{label}"), "3,2"),
        (table("nr\tblurb\tbranch", "{n}\t{text}\t{label}"), "Branch, blurb"),
        (table("title\tbody\tlabel", "{text}\tlong\t{label}"), "label,title"),
        (table("title\tbody\tlabel", "{text}\tlong\t{label}"), "title,label"),
        (table("title\tbody\tlabel", "{text}\tlong\t{label}"), "3,1"),
        (json_lines(lambda label, text: {"a": text, "b": label}), "b,a"),
    ],
)
def test_columns_settle_what_is_refused(read, content, columns):
    with pytest.raises(InputError, match="The columns are 1 .*--columns"):
        read(content)
    assert read(content, columns=columns) == (TEXTS, LABELS)
    assert list(read(content, read_texts, columns=columns)) == TEXTS


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('id,text\n1,a b\n2,"c, d"\n', ["a b", "c, d"]),
        ("id;review\n0;a b\n1;\n2;c\n", ["a b", "", "c"]),
        ('{"text": "a"}\n\n{"text": "b"}\n', ["a", "", "b"]),
        ('Ann\nwell, well\n"yes, she said\n', ["Ann", "well, well", '"yes, she said']),
        ("a, b\nc, d\n", ["a, b", "c, d"]),
        ("Hello, world\n", ["Hello, world"]),
        ('id, text\n1, "a, b"\n', ["a, b"]),
        ('{"text": null}\n{"text": 7}\n', ["", "7"]),
        ("2,000 ways", ["2,000 ways"]),
        ("text\na\ntext\n", ["a", "text"]),
        ("a\ntext\nb\n", ["a", "text", "b"]),
        ('id\ttext\n1\t"a\nb\nc"\n2\t"d\te"\n', ["a b c", "d e"]),
        ('label,text\n0,"Re:\ta\nTo:\tb"\n1,"Re:\tc\nTo:\td"\n', ["Re: a To: b", "Re: c To: d"]),
        ("id,text\n1,a\nid,text\n", ["a", "text"]),
        ("\n\n", ["", ""]),
    ],
)
def test_texts_to_label(read, content, texts):
    assert list(read(content, read_texts, classes=["0", "1"])) == texts


@pytest.mark.parametrize(
    "content",
    [
        "comment\ngood\n",
        "Review Text\ngood\n",
        "a7\tgood\n",
        "0\t7\tgood\n",
        "nr,blurb\n7,good\n8,bad\n",
        "good,0\nbad,1\n",
        '{"a": "b"}',
    ],
)
def test_a_table_is_never_labelled_as_whole_lines(read, content):
    with pytest.raises(InputError, match="--columns TEXT"):
        read(content, read_texts, classes=["0", "1"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "firm Acme\n", "line 5: not 2 columns but 1"),
        (CLEAN + "firm\t\n", "line 5: only 'firm'"),
        (CLEAN + "\tAcme\n", "line 5: only 'Acme'"),
        (CSV + "firm,Acme, Inc.\n", "line 5: not 2 columns but 3"),
        (CLEAN + 'firm\t"Acme\ndrug\tZolex"\n', "line 5: a quote runs on to line 6"),
        ("mood,remark\nglad,a b\nsad,c d\nglad,e f\n", "line 1: .*--columns 'mood,remark'"),
        ("My mood\tWhat I said\np\ta\nq\tb\np\tc\nq\td\n", "line 1: this could be a header"),
        ("type\tname\nsize\tbig\ntype\tsort\n", "line 1: this could be a header"),
        ("__label__a__label__b x\n__label__a y\n", "line 1: several labels"),
        (CLEAN + "Firm\tAcme\n", "line 5: label 'Firm' differs only in case from 'firm' on line 2"),
        (CSV + 'firm,"Acme\nfirm,Brax\n', "line 5: not valid CSV"),
        ("1\tfirm\tAcme\n2\tdrug\tZolex\n", "line 1: no header names the label and the text"),
        ("firm,1,Acme\ndrug,2,Zolex\nfirm,3,Brax, Inc.\n", "line 1: no header names the label and the text"),
        ("id\tlabel\ttext\tnote\n1\tfirm\tAcme\ta\tb\n", "line 2: not 4 columns but 5"),
        ("type,class,text\na,firm,Acme\n", "line 1: 2 columns could be the label"),
        ("name,review,label\nal,a very good film,p\n", "line 1: 2 columns could be the text"),
        ("id,text\n1,Acme\n2,Zolex\n", "line 1: this could be a header"),
        ("".join(f"name {i}\t{i % 2}\n" for i in range(4)), "the other way round"),
        ("__label__a x\n__label__a __label__b y\n", "line 2: several labels"),
        ('{"text": "x", "label": ["a", "b"]}', "line 1: several labels"),
        ('{"text": "x", "label": "a"}\n{"text": "y"', "line 2: not JSON Lines"),
        ('[{"text": "x", "label": "a"}]', "line 1: not JSON Lines"),
        ("label\ttext\n", "no labelled text"),
        ("\n\n", "no labelled text"),
    ],
)
def test_ambiguous_files_are_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("first", ["label\tsticker", "poem\ttext", "noun\tlabel", "topic\twhat is it"])
def test_a_row_with_one_heading_is_refused_and_never_lost(read, first):
    with pytest.raises(InputError, match="line 1: this could be a header"):
        read(f"{first}\n{CLEAN}")
    assert read(f"{first}\n{CLEAN}", columns="1,2").texts == [first.split("\t")[1], *TEXTS]


@pytest.mark.parametrize("first", ["what time is it", "__label__x"])
def test_a_first_label_called_question_is_a_label(read, first):
    content = f"question\t{first}\n{CLEAN}question\twho\n"
    assert read(content).texts == [first, *TEXTS, "who"]
    assert list(read(content, read_texts, classes=["Question"])) == [first, *TEXTS, "who"]


def test_a_first_label_that_never_comes_again(read):
    rest = "p\ta\nq\tb\np\tc\nq\td\n"
    assert (
        read("rare\tA sentence that is far too long to head any column at all.\n" + rest).labels[0] == "rare"
    )
    assert read("p\ta\nq\tb\nq\tc\n").labels == ["p", "q", "q"]  # without it, one class would be left
    assert read("rare\tword\n" + rest, classes={"rare"}).labels[0] == "rare"
    assert read("rare\tword\n" + rest, columns="1,2").labels[0] == "rare"
    assert read("rare\tword\n" + rest, columns="rare,word").labels[0] == "p"


def test_a_labelled_text_that_reads_text_is_not_dropped(read):
    with pytest.raises(InputError, match="line 1: this could be a header or data"):
        read("drug\ttext\n" + CLEAN, read_texts, classes=LABELS)


def test_rows_that_repeat_the_header_are_rows(read):
    assert read("label,text\np,a\nlabel,text\n") == (["a", "text"], ["p", "label"])


@pytest.mark.parametrize("name", ["data.csv", "DATA.CSV"])
def test_a_name_makes_it_a_table(read, name):
    assert list(read(CSV, read_texts, name, classes=LABELS)) == TEXTS
    assert list(read('"a, b and\nc"\nd\n', read_texts, name, columns="1")) == ["a, b and c", "d"]
    assert list(read('text\n"a,\nb"\nc, d\n', read_texts, name)) == ["a, b", "c, d"]
    for heading in ("remark", "What did you think?"):
        with pytest.raises(InputError, match="line 1: this could be a header.*--columns"):
            read(f'{heading}\n"a,\nb"\nc\n', read_texts, name)
    assert list(read('remark\n"a,\nb"\nc\n', read_texts, name, columns="remark")) == ["a, b", "c"]


def test_plain_lines_are_never_joined_by_a_quote(read):
    with pytest.raises(InputError, match="line 2: a quote runs on to line 3.*\\.csv"):
        list(read('text\n"Yes, she said\nand left."\n', read_texts))


def test_tabs_in_quoted_cells_do_not_make_tsv(read):
    assert read('p,"Re:\ta\nTo:\tb"\nq,"Re:\tc"\np,d\n') == (["Re: a To: b", "Re: c", "d"], ["p", "q", "p"])


def test_a_cell_may_be_a_whole_document(read):
    document = "a word, " * 30_000 + "end"
    assert read(f'label,text\np,"{document}"\n').texts == [document]


@pytest.mark.parametrize("content", ["Name, please\nYes, sir\nNo, madam\n", "firm, or not\nyes, sir\n"])
def test_prose_is_never_cut_at_a_comma(read, content):
    with pytest.raises(InputError, match="--columns TEXT"):
        read(content, read_texts, classes=LABELS)
    assert list(read(f"text\n{content}", read_texts, classes=LABELS)) == content.splitlines()


def test_the_earlier_separator_wins(read):
    assert read("p;a, b\nq;c, d\n") == (["a, b", "c, d"], ["p", "q"])


def test_a_class_may_be_named_like_a_heading(read):
    assert read("y\tgood\nn\tbad\ny\tfine\n").labels == ["y", "n", "y"]
    assert read("question\tWho?\nanswer\tMe\n").labels == ["question", "answer"]
    assert read("shop\tTarget\ntown\tLeeds\n").texts == ["Target", "Leeds"]


@given(
    st.lists(st.text('ab ,;|"\t\n\u2028é', min_size=1).filter(str.strip), min_size=2, max_size=6),
    st.sampled_from(",;"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([("data", [("label", "text")]), ("data.csv", [])]),
)
def test_what_csv_writes_is_read_back(tmp_path, texts, delimiter, quoting, form):
    name, header = form
    labels = ["pq"[i % 2] for i in range(len(texts))]
    with open(tmp_path / name, "w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
        writer.writerows([*header, *zip(labels, texts, strict=True)])
    assert read_labelled(tmp_path / name) == (list(map(tidy, texts)), labels)
    assert list(read_texts(tmp_path / name, classes="pq")) == list(map(tidy, texts))


def test_train_predict_and_score(run_countwise):
    trained = run_countwise("classify", "train", "-", "-o", "model", stdin=CLEAN)
    assert (trained.returncode, trained.stdout) == (0, "")
    assert "label from column 1, text from column 2" in trained.stderr
    assert "converged" in trained.stderr
    predicted = run_countwise(
        "classify",
        "predict",
        "model",
        "-",
        stdin="Zolex\r\n\nBrax Co",
        env={"PYTHONPROFILEIMPORTTIME": "1"},
    )
    assert predicted.stdout == "drug\n\nfirm\n"
    assert not any(f" {name}" in predicted.stderr for name in ("sklearn", "pandas", "scipy.optimize"))
    shares = json.loads(
        run_countwise("classify", "predict", "model", "-", "--probabilities", stdin="Zolex").stdout
    )
    assert max(shares, key=shares.get) == "drug"
    scored = run_countwise("classify", "score", "model", "-", "--json", stdin=CSV + "town,Zolex\n")
    assert json.loads(scored.stdout)["accuracy"] == 0.8
    assert "'town'" in scored.stderr


def test_commands_refuse_mistakes(run_countwise, tmp_path):
    (tmp_path / "one").write_text("a\tx\na\ty\n")
    MaxEnt(1).fit([{"a": 1}, {"b": 1}], [0, 1]).save(tmp_path / "dicts")
    for arguments, message in [
        (["train", "one", "-o", "model"], "one: every label is 'a'"),
        (["train", "one", "-o", "one"], "also an input"),
        (["predict", "dicts", "one"], "not on texts"),
    ]:
        done = run_countwise("classify", *arguments)
        assert done.returncode == 1
        assert message in done.stderr
