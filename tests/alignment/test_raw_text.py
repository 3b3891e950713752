"""Raw text: pieces, character offsets, and the lexicon's spellings."""

import json
import unicodedata
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from countwise import datasets
from countwise.alignment import (
    IBM1,
    Corpus,
    Diagonal,
    Hyperparameters,
    JointHMM,
    load_aligner,
    read_corpus,
    read_gold,
    score,
)
from countwise.alignment.corpus import blocks
from countwise.alignment.corpus.pieces import cuts_for_training, is_unspaced
from countwise.alignment.corpus.splitting import pieces_of
from countwise.display.alignments import matrices, matrix_text
from countwise.errors import InputError
from figures import trials

RAW = [
    ("The house, please.", "La maison, merci."),
    ("The blue house!", "La maison bleue\u00a0!"),
    ("A flower (blue).", "Une fleur (bleue)."),
    ("Paris, the flower.", "Paris, la fleur."),
    ("A house in Paris?", "Une maison à Paris?"),
    ("So the house, the flower.", "Donc la maison, la fleur."),
]
CHINESE = [("I like cats.", "我喜欢猫。"), ("I like dogs.", "我喜欢狗。"), ("Cats like fish.", "猫喜欢鱼。")]
AWKWARD = [
    "e\u0301",
    "İ",
    "ß",
    "👩‍👧",
    "\u00a0",
    " ",
    "  ",
    "\t",
    "猫",
    "แม",
    ",",
    "'",
    "-",
    "a",
    "7",
    "\u3000",
]
texts = st.lists(st.sampled_from(AWKWARD), max_size=12).map("".join)


@pytest.fixture(scope="module")
def model():
    return JointHMM().fit(RAW)


def linked(pair, spans):
    return [(pair[0][a:b], pair[1][c:d]) for a, b, c, d, _ in spans]


@pytest.mark.parametrize(
    "pieces",
    [
        '"|File|"|,|(|file|)|...',
        "well-known|,|3.14|%|1,000|;",
        "{0}|,|%2$s|%-5.2f|%(name)s|%lu|%1|%2|:|%1|x|%12s|{{user}}|${HOME}|{n:d}|%@|%%|d",
        "<b>|file_name|</b>|<br/>|10|%|-|os|<|3",
        "l'|eau|/|it|'s|/|John|’s|/|'|so|'",
        "e\u0301te\u0301|👩‍👧|🇫🇷|İstanbul",
        "我|用|PDF|。|コンピューター|は|2020|年",
        "ฉั|น|รั|ก|แม|ว|น้ำ",
        "हिन्दी|।|한국어를|.|می\u200cخواهم",
    ],
)
def test_pieces(pieces):
    assert pieces_of(pieces.replace("|", "")) == pieces.split("|")


@pytest.mark.parametrize(
    ("text", "raw", "unspaced"),
    [
        ("Yes, he said. Did he?", True, False),
        ("Mr. Smith , yes , he said , l' eau , no .", False, False),
        ("l&apos; eau d&apos; un co@@ pain", False, False),
        ("足利 義満 は 室町 幕府 の 将軍", False, False),
        ("足利義満は室町幕府の将軍 、 征夷大将軍である 。", True, True),
        ("打开 PDF 文件", True, False),
        ("ฉันรักแมวและสุนัข เขาชอบกินข้าว", True, True),
        ("ฉัน รัก แมว และ สุนัข เขา ชอบ กิน ข้าว", False, False),
    ],
)
def test_each_side_is_cut_only_if_it_is_not_yet_tokenised(text, raw, unspaced):
    corpus = Corpus([("a , b", text)] * 2)
    assert [side.raw for side in cuts_for_training(corpus)] == [False, raw]
    assert is_unspaced(corpus) == unspaced


def test_raw_text_is_aligned_as_if_tokenised(model):
    tokenised = [tuple(map(pieces_of, pair)) for pair in RAW]
    links = JointHMM().fit(tokenised).align(tokenised)
    for pair, (source, target), spans, expected in zip(RAW, tokenised, model.spans(RAW), links, strict=True):
        assert linked(pair, spans) == [(source[i], target[j]) for i, j in expected] != []


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=5))
def test_spans_are_whole_pieces_and_links_are_their_tokens(model, pairs):
    with warnings.catch_warnings(action="ignore"):
        links = model.align(pairs)
    spans = model.spans(pairs)
    for k, pair in enumerate(pairs):
        assert all(e in pieces_of(pair[0]) and f in pieces_of(pair[1]) for e, f in linked(pair, spans[k]))
        source, target = (
            [
                len(list(filter(None, side.replace("\t", " ")[: at + 1].split(" ")))) - 1
                for at in range(len(side))
            ]
            for side in pair
        )
        best = {}
        for start, _, first, _, p in spans[k]:
            best[source[start], target[first]] = max(p, best.get((source[start], target[first]), 0))
        assert best == dict(zip(links[k], links[k : k + 1].posteriors, strict=True))


def test_offsets_count_code_points_as_given(model):
    pair = "  İİ 👩‍👧\u00a0house,   flower", unicodedata.normalize("NFD", "İİ  👩‍👧\tmaison\u00a0, fleur à")
    found = linked(pair, model.spans([pair])[0])
    assert {("👩‍👧", "👩‍👧"), ("house", "maison"), ("flower", "fleur")} <= set(found)


def test_offsets_survive_slices_and_block_boundaries(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_PAIRS", 3)
    pairs = [(" " * (k % 3) + f"a{k}" + " " * (k % 4 + 1) + "b", f"x {' ' * (k % 2)}y") for k in range(10)]
    for part in (slice(None), slice(2, 9), slice(8, 1, -3)):
        corpus = Corpus(pairs)[part]
        assert list(corpus.texts()) == pairs[part]
        for pair, spans in zip(pairs[part], Diagonal().spans(corpus), strict=True):
            assert linked(pair, spans) == [(pair[0].split()[0], "x"), ("b", "y")]


@pytest.mark.parametrize(
    ("text", "columns", "sides"),
    [
        (" a  b   |||   x  y \r\n", None, (" a  b", "x  y")),
        ("7\t a  b |||  x  y\n", "2,3", (" a  b", "x  y")),
        (" a  b\t x  y\n", None, (" a  b", " x  y")),
        ('en,fr\n"a  b","x\ny"\n', None, ("a  b", "x y")),
        ('{"en": " \\ud83d\\ude00  b", "fr": "x y"}\n', None, (" 😀  b", "x y")),
    ],
)
def test_offsets_refer_to_each_side_without_the_spaces_around_the_bars(text, columns, sides, tmp_path):
    (tmp_path / "pairs").write_bytes(text.encode())
    assert list(read_corpus(tmp_path / "pairs", columns=columns).texts()) == [sides]


def test_unspaced_text_needs_spans_and_the_command_says_so(run_countwise):
    text = "".join(f"{source} ||| {target}\n" for source, target in CHINESE) + "\n"
    assert "--spans" in run_countwise("align", "-", stdin=text).stderr
    done = run_countwise("align", "-", "--spans", stdin=text)
    first, *_, blank = map(json.loads, done.stdout.splitlines())
    assert {("I", "我"), ("cats", "猫"), (".", "。")} <= set(linked(CHINESE[0], first))
    assert (blank, done.stderr) == ([], "")
    np.testing.assert_allclose(first, JointHMM().fit([*CHINESE, ("", "")]).spans(CHINESE)[0], atol=0.002)
    with pytest.warns(UserWarning, match="model.spans"):
        IBM1().fit(CHINESE).align(CHINESE)


def test_a_saved_model_cuts_text_as_it_did(model, tmp_path):
    model.save(tmp_path / "model")
    assert list(load_aligner(tmp_path / "model").spans(RAW)) == list(model.spans(RAW))
    assert load_aligner(tmp_path / "model").lexicon().equals(model.lexicon())


def test_a_model_of_tokenised_text_keeps_its_own_words_whole_and_cuts_others():
    tokenised = [("mr. blue", "m. bleue"), *(tuple(map(pieces_of, pair)) for pair in RAW)]
    pair = "Mr. flower!", "M. fleur!"
    found = linked(pair, JointHMM().fit(tokenised).spans([pair])[0])
    assert found == [("Mr.", "M."), ("flower", "fleur"), ("!", "!")]
    released = load_aligner(Path(__file__).parents[1] / "saved_models" / "joint-hmm.model")
    assert ("flower", "fleur") in linked(pair, released.spans([pair])[0])


def test_a_dictionary_of_words_applies_to_their_characters():
    pair = "China, Japan", "日本，中国"
    model = JointHMM(dictionary={"China": "中国", "Japan": "日本"}).fit([pair])
    assert {("China", "中"), ("Japan", "本")} <= set(model.lexicon()[["source", "target"]].itertuples(False))


def test_the_lexicon_has_usual_spellings_and_both_probabilities(model):
    lexicon = model.lexicon()
    assert {"Paris", "house", "the"} <= set(lexicon["source"]) and not {"house,", "The"} & set(
        lexicon["source"]
    )
    plural = [(f"{a} {word} {b}", f"{a} x {b}") for word in "pqqq" for a in "abcde" for b in "fghij"]
    plural = [(f"{e} n{k}", f"{f} n{k}") for k, (e, f) in enumerate(plural)]
    whole = Hyperparameters(skip_repeats=False)  # or near-copies would count less
    row = JointHMM(hyperparameters=whole).fit(plural).lexicon().set_index(["source", "target"]).loc["p", "x"]
    assert [row["probability"], row["reverse_probability"]] == pytest.approx([1, 0.25], abs=0.05)


def test_a_line_of_too_many_characters_is_refused():
    with pytest.raises(InputError, match="line 2: a sentence of over 4,096"):
        Corpus([("a", "猫" * 4096), ("a", "猫" * 4097)])


def test_pictures_take_raw_text():
    spans = [(0, 1, 0, 1, 0.9), (7, 11, 3, 4, 0.9)]
    rows = matrix_text(CHINESE[0], spans).splitlines()[:5]
    assert [(row.find("#") // 3, row[-1]) for row in rows] == list(
        zip([0, -1, -1, 2, -1], "我喜欢猫。", strict=True)
    )
    drawing = matrices(RAW[0], JointHMM().fit(RAW).spans(RAW[:1]))
    assert {"house", ",", "merci"} <= {text.get_text() for text in drawing.axes[0].texts}
    with pytest.raises(InputError, match="outside"):
        matrices(("a", "b"), spans)


def rise_in_aer(pairs, raw, gold):
    whole = score(gold, JointHMM().fit(pairs).align(pairs[: len(gold)]))
    spans = JointHMM().fit(raw).spans(raw[: len(gold)])
    return 100 * (score(gold, trials.as_token_links(spans, pairs, raw)).aer - whole.aer)


@pytest.mark.real_data("xl-wa/it/test.tsv")
@pytest.mark.parametrize("language", ["hu", "it", "ru"])
def test_attached_punctuation_costs_next_to_nothing(language):
    pairs = datasets.xl_wa(language)
    gold = read_gold(datasets.path(f"xl-wa/{language}/test.tsv"))
    assert rise_in_aer(pairs, [tuple(map(trials.untokenised, pair)) for pair in pairs], gold) < 0.5


@pytest.mark.real_data("kftt/kftt30k.train.ja")
def test_japanese_needs_no_segmenter():
    pairs = datasets.kftt()
    gold = read_gold(datasets.path("kftt/jaen.gold"), base=1)
    assert rise_in_aer(pairs, [(japanese.replace(" ", ""), english) for japanese, english in pairs], gold) < 1
