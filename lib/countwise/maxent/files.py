"""Labelled texts, and texts to label: a table such as `label<TAB>text`, fastText's lines, or plain lines."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from countwise.errors import InputError
from countwise.io import tables
from countwise.io.tables import ID, TAB, Columns, Kind, Places, Row, Table, column_names, headed
from countwise.io.text import FilePath
from countwise.maxent.features.views import tidy

LABEL = (
    r"((\w+_)?label|class|classe|category|categorie|type|kind|genre|target|tag|intent|topic|sentiment"
    r"|polarity|emotion|rating|gender|lang|language|y)s?"
)
TEXT = (
    r"((\w+_)?text|name|sentence|question|query|querie|utterance|message|title|headline|review|content"
    r"|comment|tweet|sms|email|body|document|description|phrase|word|input|x)s?"
)
FASTTEXT_LINE = re.compile(r"([^\t]* )?__label__")
FASTTEXT_LABEL = re.compile(r"__label__((?:(?!__label__)[^\s,])+)(?: ?,)?")
NO_SPACES = r"[!-~]+"  # prose has one after a comma
LONGEST_HEADING = 50

# A tab wins over a comma, but not over one that opens a quoted cell.
SEPARATORS = [rf'[^\t"]*(?:"[^"]*")?([,;|])"|{tables.HAS_TAB}', tables.FIRST_MARK]


def _label_and_text(cells: list[str]) -> Places:
    return [headed("label", cells) or headed(LABEL, cells), headed("text", cells) or headed(TEXT, cells)]


def _text(cells: list[str]) -> Places:
    """A plain line may read `Name, please`, so a heading other than `text` needs a second one."""
    return _label_and_text(cells)[1:] if headed(f"text|{LABEL}|{ID}", cells) else [[]]


LABELLED = Kind(
    ["label", "text"], _label_and_text, SEPARATORS, verbatim=False, remedy="choose with --columns LABEL,TEXT"
)
TEXTS = Kind(
    ["text"],
    _text,
    SEPARATORS,
    verbatim=False,
    remedy="choose with --columns TEXT, or put a line `text` above plain lines",
)


class Labelled(NamedTuple):
    texts: list[str]
    labels: list[str]


def read_labelled(
    path: FilePath, encoding: str = "utf-8", columns: Columns | None = None, classes: Collection[str] = ()
) -> Labelled:
    """Texts and labels. `columns` are the label's and the text's.

    `classes` are a model's labels, in lower case: a first row that has one is no header.
    """
    table = Table(path, encoding, LABELLED, _label_first(column_names(columns, 2)))
    if _is_fasttext(table):
        return _examples(_fasttext_rows(table), path)
    texts, labels = examples = _examples(table.rows(table.columns()), path)
    if len(set(labels)) > max(len(set(texts)), len(labels) / 2, 3):  # labels repeat, and texts seldom do
        raise table.refusal("the labels and the texts seem to be the other way round")
    if not table.names and table.top.width == 2 and table.separator != tables.JSON:
        _check_first_row(table, examples, classes)
    return examples


def read_texts(
    path: FilePath, encoding: str = "utf-8", columns: Columns | None = None, classes: Collection[str] = ()
) -> Iterator[str]:
    """A text for each line or row, blank ones too. `classes` are the model's labels."""
    table = Table(path, encoding, TEXTS, _label_first(column_names(columns, 1, 2))[-1:])
    top = table.top
    is_class = [tidy(cell).lower() in map(str.lower, classes) for cell in top.cells]
    if _is_fasttext(table):
        rows = _fasttext_rows(table)
    elif table.names or table.has_header:
        if not table.names and is_class == [True, False]:
            raise table.header_or_data(top)
        rows = table.rows(table.columns())
    elif top.width > 1 and (table.format or table.separator == TAB):
        if top.width > 2 or not is_class[0]:
            raise table.refusal("it is unclear which column is the text")
        rows = table.rows([1])
    elif top.width > 1 and (any(is_class) or re.fullmatch(NO_SPACES, "".join(top.cells))):
        raise table.refusal("this could be a row of a table, or a text")
    elif table.format or headed(rf"{TEXT}|\w+ text", top.cells):
        raise table.refusal("this could be a header or a text")
    else:
        return (tidy(line) for _, line in table.lines())
    return (tidy(row.cells[-1]) for row in rows)


def _label_first(names: list[str]) -> list[str]:
    """`--columns text,label` can only mean `label,text`."""
    return names[::-1] if _label_and_text(names) == [[1], [0]] else names


def _examples(rows: Iterator[Row], path: FilePath) -> Labelled:
    """From each row that is not blank."""
    examples = Labelled([], [])
    spellings: dict[str, tuple[str, int]] = {}
    for line, _, cells in rows:
        label, text = map(tidy, cells)
        if label and text:
            if TAB in cells[0].strip():
                raise InputError(f"several labels ({label:.40}); keep one", path, line)
            spelling, first_line = spellings.setdefault(label.lower(), (label, line))
            if label != spelling:
                cause = f"label {label!r} differs only in case from {spelling!r} on line {first_line}"
                raise InputError(f"{cause}; use one spelling", path, line)
            examples.texts.append(text)
            examples.labels.append(label)
        elif label or text:
            raise InputError(f"only {label + text!r:.40}; give both a label and a text", path, line)
    if not spellings:
        raise InputError("there is no labelled text in it", path)
    return examples


def _check_first_row(table: Table, examples: Labelled, classes: Collection[str]) -> None:
    """A heading that is a class too may be data, and a class of one short example may be a header."""
    label, text, *_ = map(tidy, table.top.cells)
    texts_and_labels = set(zip(*examples, strict=True)) - {(text, label)}
    sizes = Counter(label for _, label in texts_and_labels)
    is_class = label in sizes or label.lower() in classes
    if table.has_header:
        if is_class and label != "label":
            raise table.header_or_data(table.top)
    elif not is_class:
        row = table.possible_header()
        stands_out = len(sizes) > 1 and 2 * list(sizes.values()).count(1) < sizes.total() - 1
        if (
            row
            or headed(LABEL, [label])
            or headed("label|text", [label, text])
            or (stands_out and len(text) <= LONGEST_HEADING)
        ):
            raise table.header_or_data(row or table.top)


def _is_fasttext(table: Table) -> bool:
    return not table.has_header and bool(FASTTEXT_LINE.match(table.separator.join(table.top.cells)))


def _fasttext_rows(table: Table) -> Iterator[Row]:
    for number, line in table.lines():
        yield Row(number, number, [TAB.join(FASTTEXT_LABEL.findall(line)), FASTTEXT_LABEL.sub("", line)])
