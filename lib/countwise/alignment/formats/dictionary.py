"""Word lists: a bilingual dictionary in, a learned lexicon out."""

import warnings
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
lazy import pandas as pd

from countwise.alignment.formats.headings import EITHER_SIDE, headed_sides
from countwise.errors import InputError
from countwise.io.outputs import write_text
from countwise.io.tables import NO_SEPARATOR, NUMERAL, Columns, Table, column_names, table_blocks
from countwise.io.text import FilePath, split_tokens


def as_entries(dictionary: Mapping[str, str] | Iterable[Sequence[str]] | None) -> list[tuple[str, str]]:
    """The (source word, target word) pairs of a mapping or of rows, whose later columns are ignored."""
    rows = list(
        dictionary.items() if isinstance(dictionary, Mapping) else () if dictionary is None else dictionary
    )
    for row in rows:
        words = row[:2] if isinstance(row, list | tuple | np.ndarray) else ()
        if [isinstance(word, str) and "\0" not in word for word in words] != [True, True]:
            raise InputError(f"a dictionary entry is (source word, target word), not {row!r:.60}")
    return [(row[0], row[1]) for row in rows]


def read_dictionary(
    path: FilePath, encoding: str = "utf-8", columns: Columns | None = None
) -> list[tuple[str, str]]:
    """One `source target` a line, in a table or parted by a space. A written lexicon reads back.

    The words are in `columns`, or where a header says, or in the first two that hold no ids or scores.
    """
    table = Table(table_blocks(path, encoding), path, bars=True)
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
    entries, phrases = [], []
    for line, cells in table.take({"source": sides[0], "target": sides[1]}, header, surplus="ignore"):
        source, target = map(split_tokens, cells)
        if bool(source) != bool(target):
            raise InputError(f"{''.join(cells)!r:.40} is not a source word and a target word", path, line)
        if len(source) == len(target) == 1:
            entries.append((source[0], target[0]))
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
