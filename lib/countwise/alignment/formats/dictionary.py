"""Word lists: a bilingual dictionary in, a learned lexicon out."""

import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np
lazy import pandas as pd

from countwise.alignment.formats.headings import sides_of, source_and_target
from countwise.errors import InputError
from countwise.io import tables
from countwise.io.outputs import write_text
from countwise.io.tables import Columns, Kind, Table, column_names, headed
from countwise.io.text import FilePath, split_tokens

NUMBER = r"[-+.]*(?:\d|nan$|NaN$)"  # how one begins
QUOTED = re.compile(r'^"(.+)"$')  # a lone quote is a word, so TSV is not read by CSV's rules
ID = r"\S*\d\S*"
PROBABILITY = r"p|prob|probs|probability|p\(.*\)|weight|confidence"
# Two words and perhaps figures, parted by spaces. A word may be a comma, but `cat, chat` is CSV.
TOKEN = r"(?:\S|\S+[^\s,;])"
HAS_SPACE = rf" *{TOKEN}( ) *{TOKEN}(?: +{NUMBER}\S*)* *$"
DICTIONARY = Kind(
    roles=["source", "target"],
    find=source_and_target,
    separators=[rf"{tables.HAS_BARS_OR_TAB}|{HAS_SPACE}|{tables.FIRST_MARK}|.*\S( )"],
    verbatim=True,
    remedy="add a header that calls two of them `source` and `target`",
)

Entry = tuple[str, str, float]  # source word, target word, probability


def as_entries(dictionary: Mapping[str, str] | Iterable[Sequence[Any]] | None) -> list[Entry]:
    """From a mapping, or from rows of two words and perhaps a probability, which is 1 if none is given."""
    rows = dictionary.items() if isinstance(dictionary, Mapping) else dictionary
    return [] if rows is None else list(map(_entry, rows))


def _entry(row: Any) -> Entry:
    match row.tolist() if isinstance(row, np.ndarray) else row:
        case [str(source), str(target), *rest] if "\0" not in source + target:
            probability = float(rest[0]) if rest and isinstance(rest[0], Real) else 1.0
            if 0 <= probability <= 1:
                return source, target, probability
    raise InputError(f"a dictionary entry is two words and perhaps a probability, not {row!r:.60}")


def read_dictionary(
    path: FilePath, encoding: str = "utf-8", columns: Columns | None = None
) -> list[tuple[str, str] | Entry]:
    """The (source word, target word) pairs of a table, with a probability where a row has one.

    That is in the column headed `probability` or, with no header, in the third. A written lexicon reads back.
    """
    table = Table(path, encoding, DICTIONARY, column_names(columns, 2))
    if chosen := table.has_header or table.names:
        places = sides_of(table) + headed(PROBABILITY, table.top.cells)[:1]
    elif table.top.width > 2 and all(headed(ID, row.cells[:2]) for row in table.below or [table.top]):
        raise table.refusal("numbers stand where the words belong")
    else:
        places = [0, 1, 2]
    entries: list[Any] = []
    phrases = []
    for line, _, cells in table.rows(places, ragged=True):
        source, target, *rest = (split_tokens(QUOTED.sub(r"\1", cell)) for cell in cells)
        figure = " ".join(chain(*rest))
        is_number = re.match(NUMBER, figure)
        if bool(source) != bool(target):
            raise InputError(
                f"only {' '.join(source + target)!r:.40}; give a source word and a target word", path, line
            )
        if len(source + target) > 2 or (table.separator == tables.SPACE and figure and not is_number):
            phrases.append(line)
        elif source and figure and (chosen or is_number):
            entries.append((*source, *target, _probability(figure, path, line)))
        elif source:
            entries.append((*source, *target))
    if not entries:
        raise InputError("the dictionary has no pair of single words", path)
    if phrases:
        count = f"{len(phrases):,}, the first on line {phrases[0]}"
        warnings.warn(f"{path}: entries of several words were left out ({count})", stacklevel=2)
    return entries


def _probability(figure: str, path: FilePath, line: int) -> float:
    with suppress(ValueError):
        if 0 <= (probability := float(figure.replace(",", "."))) <= 1:
            return probability
    remedy = "to ignore that column, add a header such as `source`, `target`, `note`"
    raise InputError(f"{figure!r:.40} is not a probability; {remedy}", path, line)


def write_lexicon(path: FilePath, lexicon: pd.DataFrame) -> None:
    """TSV with a header. Nothing is quoted: words stay as typed, and a word in a file holds no tab."""
    rows = [lexicon.columns, *lexicon.to_numpy(object)]
    lines = (
        "\t".join(f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in row) for row in rows
    )
    write_text(path, ["\n".join(lines), "\n"])
