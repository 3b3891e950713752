"""Word lists: a bilingual dictionary in, a learned lexicon out."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
lazy import pandas as pd

from countwise.alignment.formats.headings import EITHER_SIDE, headed_sides
from countwise.errors import InputError
from countwise.io.outputs import write_text
from countwise.io.tables import NO_SEPARATOR, NUMERAL, Columns, Table, column_names
from countwise.io.text import FilePath, read_blocks, split_tokens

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
    """One `source target` a line, in a table or parted by a space. A written lexicon reads back.

    The words are in `columns`, or where a header says, or in the first two that hold no ids or scores.
    """
    table = Table(read_blocks(path, encoding), path, bars=True)
    if table.separator == NO_SEPARATOR:
        rows = (split_tokens(row.cell(0)) for row in table.opening)
        numbered = all(len(words) > 2 and NUMERAL.fullmatch(words[0]) for words in rows)
        table = Table((_tabbed(line, 3 if numbered else 2) for line in table.lines), path)
    remedy = "head them `source` and `target`"
    if columns is not None:
        sides, header = table.chosen(column_names(columns, 2), [EITHER_SIDE] * 2)
    elif headed := headed_sides(table, remedy):
        sides, header = headed, True
    else:
        words = [at for at in range(table.top.width) if at not in table.numerals()]
        sides = words[:2] if len(words) > 1 else [0, 1]
        header = table.has_header(besides=sides)
        if header and len(words) > 2:
            raise table.refusal("it is unclear which columns are the source and the target", remedy)
    entries: list[Any] = []
    phrases = []
    wanted = {"source": sides[0], "target": sides[1]}
    for at in table.headed("probability") if header else {2} & set(table.numerals()):
        wanted["probability"] = at
    for line, (*cells,) in table.take(wanted, header, surplus="ignore"):
        cells, figures = cells[:2], cells[2:]
        source, target = map(split_tokens, cells)
        if bool(source) != bool(target):
            raise InputError(f"{''.join(cells)!r:.40} is not a source word and a target word", path, line)
        if len(source) == len(target) == 1:
            entries.append((source[0], target[0], *map(float, figures)))
        elif source:
            phrases.append(line)
    if not entries:
        raise InputError("the dictionary has no pair of single words", path)
    if phrases:
        count = f"{len(phrases):,}, the first on line {phrases[0]}"
        warnings.warn(f"{path}: entries of several words were left out ({count})", stacklevel=2)
    return entries


def _tabbed(line: str, width: int) -> str:
    """Only scores may follow the first `width` words: spaces do not show where two phrases part."""
    words = split_tokens(line)
    return "\t".join(words if all(map(NUMERAL.fullmatch, words[width:])) else [line, line])


def write_lexicon(path: FilePath, lexicon: pd.DataFrame) -> None:
    """TSV with a header. Nothing is quoted: words stay as typed, and a word in a file holds no tab."""
    rows = zip(*(lexicon[column].tolist() for column in lexicon), strict=True)
    lines = (
        "\t".join(f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in row) for row in rows
    )
    write_text(path, ["\n".join(["\t".join(lexicon.columns), *lines, ""])])
