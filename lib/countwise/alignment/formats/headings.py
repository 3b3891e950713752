"""The headings by which a table names its source and target columns."""

from countwise.io.tables import Places, Table, are_words, headed

SOURCE = r"(source|src|original)([ _-]?(text|sentence|word|term))?|word|term"
TARGET = r"(target|tgt|trg|translation)([ _-]?(text|sentence|word|term))?"
# Indonesian's code, `id`, is left out: it heads row numbers far more often.
LANGUAGES = """
    ar bg bn ca cs cy da de el en es et eu fa fi fr ga he hi hr hu is it ja ko lt lv ms mt nl no pl pt ro
    ru sk sl sr sv sw ta th tr uk ur vi zh ara ces deu eng fra hin hun ita jpn kor nld pol rus spa swe tur zho
    arabic chinese czech danish dutch english finnish french german greek hebrew hindi hungarian indonesian
    italian japanese korean norwegian persian polish portuguese romanian russian spanish swahili swedish thai
    turkish ukrainian vietnamese
"""
LANGUAGE = rf"({'|'.join(LANGUAGES.split())})([-_ ]([a-z]{{2}}|latn|cyrl|han[st]|text|sentence))?"
CODE_OR_WORD = r"[aeiou]\w|\w[aeiou]"  # `it` and `es`, but not `fr`


def source_and_target(cells: list[str]) -> Places:
    """The columns headed as such, or else by languages, of which the first is the source."""
    sides = [headed(SOURCE, cells), headed(TARGET, cells)]
    languages = headed(LANGUAGE, cells)
    if (
        all(sides) or len(set(map(str.lower, cells))) == 1
    ):  # `English` beside `English` is a pair left untranslated
        return sides
    return [languages[:1], languages[1:]]


def either_side(cells: list[str]) -> Places:
    return [headed(f"{SOURCE}|{TARGET}|{LANGUAGE}|text|sentence", cells)]


def sides_of(table: Table) -> list[int]:
    """The source's column and the target's. Among pairs of words, `it` and `es` may be words too."""
    mostly_words = 2 * sum(are_words(row.cells[:2]) for row in table.below) > len(table.below)
    if (
        table.has_header
        and not table.by_heading
        and table.top.width == 2
        and headed(CODE_OR_WORD, table.top.cells) == [0, 1]
        and mostly_words
    ):
        remedy = "replace it by the header `source`, `target`, or if it is a pair, put that above it"
        raise table.refusal("this could be a header or a pair of words", remedy)
    return table.columns()
