"""Labelled texts, and texts to label: `label<TAB>text`, any other table, or fastText's `__label__` lines."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from countwise.errors import InputError
from countwise.io.tables import JSON, TAB, Columns, Surplus, Table, column_names, unquoted
from countwise.io.text import FilePath, read_blocks
from countwise.maxent.features.views import tidy

LABEL = (
    r"((\w+_)?label|class|classe|category|categorie|type|kind|genre|target|tag|intent|topic|sentiment"
    r"|polarity|emotion|rating|gender|lang|language|y)s?"
)
TEXT = (
    r"((\w+_)?text|name|sentence|question|query|querie|utterance|message|title|headline|review|content"
    r"|comment|tweet|sms|email|body|document|description|phrase|word|input|x)s?"
)
FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__([^\s,]+)(?: ?,)?")
REMEDY = "choose with --columns LABEL,TEXT"


class Labelled(NamedTuple):
    texts: list[str]
    labels: list[str]


def read_labelled(path: FilePath, encoding: str = "utf-8", columns: Columns | None = None) -> Labelled:
    """Texts and labels. The label comes first, unless a header or `columns` (label, text) says otherwise."""
    table = _table(path, encoding)
    if columns is None:
        (label_at, text_at), header = _label_and_text(table)
    else:
        (label_at, text_at), header = table.chosen(_in_order(column_names(columns, 2)), [LABEL, TEXT])
    texts, labels = [], []
    first_seen: dict[str, tuple[str, int]] = {}
    surplus: Surplus = "join" if header or columns is None else "refuse"
    for line, cells in table.take({"label": label_at, "text": text_at}, header, surplus):
        label, text = map(tidy, cells)
        if not (label or text):
            continue
        if not (label and text):
            cause = "the label is empty" if text else f"only {label[:40]!r}; each line needs label<TAB>text"
            raise InputError(cause, path, line)
        if TAB in cells[0].strip():
            raise InputError(f"several labels ({label[:40]}); a text takes one", path, line)
        spelling, first_line = first_seen.setdefault(label.lower(), (label, line))
        if label != spelling:
            cause = f"label {label!r} differs only in case from {spelling!r} on line {first_line}"
            raise InputError(f"{cause}; use one spelling", path, line)
        texts.append(text)
        labels.append(label)
    if not texts:
        raise InputError("there is no labelled text in it", path)
    if _look_like_texts(labels, texts):
        raise table.refusal(f"the labels seem to be in column {text_at + 1}", REMEDY)
    return Labelled(texts, labels)


def read_texts(
    path: FilePath, encoding: str = "utf-8", labels: Collection[str] = (), columns: Columns | None = None
) -> Iterator[str]:
    """A text for each line or row, blank ones too. `labels` tell a labelled file from plain text."""
    table, labels = _table(path, encoding), {label.lower() for label in labels}
    if columns is not None:
        (column,), header = table.chosen(_in_order(column_names(columns, 1, 2))[-1:], [TEXT])
    elif found := _text_column(table, labels):
        column, header = found
    else:
        lines = ((line, *line.partition(TAB)) for line in table.lines)
        texts = (
            text if text.strip() and tidy(unquoted(label)).lower() in labels else line
            for line, label, _, text in lines
        )
        return (tidy(unquoted(text)) for text in texts)
    rows = table.take({"text": column}, header, "join" if header or columns is None else "refuse")
    return (tidy(row.cells[0]) for row in rows)


def _table(path: FilePath, encoding: str) -> Table:
    table = Table(read_blocks(path, encoding), path)
    marked = sum(any(map(FASTTEXT_LABEL.search, row.cells)) for row in table.opening)
    return Table(_tabbed(table.lines, path), path) if 2 * marked > len(table.opening) else table


def _tabbed(lines: Iterable[str], path: FilePath) -> Iterator[str]:
    """fastText's lines as TSV."""
    for number, line in enumerate(lines, 1):
        labels = FASTTEXT_LABEL.findall(line)
        if len(labels) > 1:
            raise InputError(f"several labels ({' '.join(labels)[:40]}); a text takes one", path, number)
        yield f"{''.join(labels)}\t{tidy(FASTTEXT_LABEL.sub('', line))}"


def _in_order(names: list[str]) -> list[str]:
    """`text,label` can only mean `label,text`."""
    backwards = re.fullmatch(TEXT, names[0], re.I) and re.fullmatch(LABEL, names[-1], re.I)
    return names[::-1] if backwards else names


def _has_both_headings(table: Table) -> bool:
    """A heading that comes again in a column of labels is a real class, such as "type" or "question"."""
    headed = table.headed(LABEL)
    label_columns = [0, *headed] if len(table.values(0)) < len(table.values(1)) else headed
    is_class = any(table.top.cell(at) in table.values(at) for at in label_columns)
    return bool(headed and table.headed(TEXT)) and (table.separator == JSON or not is_class)


def _look_like_texts(cells: list[str], others: list[str]) -> bool:
    """Labels repeat, and texts seldom do."""
    return len(set(cells)) > max(len(set(others)), len(cells) / 2, 3)


def _has_text_first(table: Table) -> bool:
    """A header such as `text,spam` has one known heading, but as data it would make the texts labels."""
    texts, labels = ([row.cell(at) for row in table.body] for at in (0, 1))
    two_words = table.top.width == 2 and " " not in "".join(table.top.cells)
    headed = 0 in table.headed(TEXT) or 1 in table.headed("label")
    return two_words and headed and _look_like_texts(texts, labels)


def _label_and_text(table: Table) -> tuple[list[int], bool]:
    """Their columns, and whether there is a header."""
    if _has_both_headings(table):
        return [_only(table, "label", LABEL), _only(table, "text", TEXT)], True
    if _has_text_first(table):
        return [1, 0], True
    lone = table.top.cell(0) not in table.values(0)
    one_heading = 0 in table.headed(LABEL) or table.headed("label|text")
    if table.has_header() or (lone and one_heading):
        raise table.refusal("this may be a header, but it does not name a label and a text", REMEDY)
    widths = {row.width for row in table.opening}
    has_ids = any(at > 0 or lone for at in table.numerals())
    if min(widths, default=0) > 2 and (len(widths) == 1 or has_ids):
        raise table.refusal(f"{table.top.width} columns, and no header that names a label and a text", REMEDY)
    return [0, 1], False


def _only(table: Table, role: str, usual: str) -> int:
    """The column headed `role`, or else the one column that can be meant."""
    found = table.headed(role) or table.headed(usual)
    if role == "text" and not table.headed(role):  # beside `name` may stand a text under an unknown heading
        words = [sum(len(row.cell(at).split()) for row in table.body) for at in range(table.top.width)]
        found += [at for at, count in enumerate(words) if count > 2 * words[found[0]]]
    if len(found) > 1:
        raise table.refusal(f"several columns could be the {role}", REMEDY)
    return found[0]


def _text_column(table: Table, labels: set[str]) -> tuple[int, bool] | None:
    """The column and whether it has a header; or None for plain text, in which a comma is just a comma."""
    top, body, tabbed = table.top, table.body, table.separator == TAB
    headed = tidy(top.cell(0)).lower() not in labels and table.headed(TEXT)
    if _has_both_headings(table) or (headed and (table.headed("text") or table.has_header())):
        return _only(table, "text", TEXT), True
    if _has_text_first(table):
        return 0, True
    in_columns = bool(top.width) and all(row.width > 1 for row in table.opening)
    known = sum(tidy(row.cell(0)).lower() in labels for row in table.opening)
    if in_columns and known > (0 if tabbed else len(table.opening) / 2):
        (_, column), header = _label_and_text(table)
        return column, header
    labels_last = all(tidy(row.cell(row.width - 1)).lower() in labels for row in body)
    has_extras = known or (body and (labels_last or 0 in table.numerals()))
    regular = top.width > 1 and {len(row.cells) for row in body} == {len(top.cells)}
    if table.separator == JSON or (headed and regular) or (in_columns and (tabbed or has_extras)):
        remedy = "choose with --columns TEXT, or add a first line `text` to take whole lines"
        raise table.refusal("it is unclear which column is the text", remedy)
    return None
