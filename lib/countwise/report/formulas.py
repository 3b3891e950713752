"""Find maths where JupyterLab does, which is in more places than pandoc looks, and number its equations."""

from itertools import count
from typing import TypedDict

import regex

MATHS = regex.compile(
    r"""(?msx)
    (?(DEFINE) (?P<any> (?!\n[ \t>]*\n) . ) )  # nothing runs across a blank line

    # Passed over: code, comments, addresses, and a dollar with two backslashes.
      ^[ \t>]* (?P<fence>`{3,}(?![^\n]*`)|~{3,}) .*? (?: \n[ \t>]*(?P=fence) | \Z )
    | (?P<ticks>`++) (?&any)+? (?<!`)(?P=ticks)(?!`)
    | <!-- .*? --> | https?://[^\s|]+ | <(?:a|img)\s[^>]*>
    | \\\\(?P<dollar>\$)

    | (?=[$\\]) (?<= (?P<in_quotation> ^[ ]*>[^\n]* )? ) (?:
          \$\$ (?P<tex> (?&any)+? ) \$\$
        | \\\\\[ (?P<tex> (?&any)+? ) \\\\\]
        | (?P<tex> \\begin\{(?P<environment>[A-Za-z]+\*?)\} (?&any)*? \\end\{(?P=environment)\} )
        | (?P<inline>) (?:
              \\\\\( (?P<tex> (?&any)+? ) \\\\\)
            | (?P<tex> \\(?:eq)?ref\{[^{}]*\} )
            | \$ (?!\d[^$]*\$\d)  # "$5 or $6" are prices
              (?P<tex> (?: \\text\w*\{[^{}]*\} | \\. | (?![$`])(?&any) )++ ) \$
        )
    )
    | \\.
    """
)
# From a \label or \tag to the end of its row. The rows of an inner environment do not end it.
NUMBERED_ROW = regex.compile(
    r"""(?sx) (?=\\(?:label|tag)\b) (?:
          \\label \s* \{(?P<label>[^{}]*)\} | \\tag\*? \s* \{(?P<tag>[^{}]*)\}
        | (?P<rest> \\begin(?P<name>\{[^{}]*\}) .*? \\end(?P=name) | (?!\\\\|\\end\b) . )
    )+"""
)
REFERENCE = regex.compile(r"\\(?P<bracketed>eq)?ref\s*\{(?P<label>[^{}]*)\}")


class Formula(TypedDict):
    """As pandoc has a formula, and as it was `typed`."""

    typed: str
    text: str
    mathtype: str


def set_aside(text: str, formulas: list[Formula]) -> str:
    """The text with each formula moved to `formulas`, and an empty span with its number left behind."""

    def placeholder(found: regex.Match[str]) -> str:
        if not found["tex"]:
            return found["dollar"] or found[0]
        tex = regex.sub(r"\n[ >]*", "\n", found["tex"]) if found["in_quotation"] else found["tex"]
        formulas.append(
            Formula(
                typed=found[0], text=tex, mathtype="DisplayMath" if found["inline"] is None else "InlineMath"
            )
        )
        return f'<span data-formula="{len(formulas)}"></span>'

    return MATHS.sub(placeholder, text)


def number_equations(formulas: list[Formula]) -> None:
    r"""Give each row with a `\label` its `\tag` or the next number, and put that in each `\eqref` to it."""
    numbers = {}
    counter = count(1)

    def numbered(row: regex.Match[str]) -> str:
        number = numbers[row["label"]] = row["tag"] or str(next(counter))
        return rf"{''.join(row.captures('rest'))}\qquad\text{{({number})}}"

    def resolved(reference: regex.Match[str]) -> str:
        if number := numbers.get(reference["label"]):
            return f"({number})" if reference["bracketed"] else number
        return reference[0]  # which pandoc refuses, so it is reported

    for formula in formulas:
        formula["text"] = NUMBERED_ROW.sub(numbered, formula["text"])
    for formula in formulas:
        formula["text"] = REFERENCE.sub(resolved, formula["text"])
