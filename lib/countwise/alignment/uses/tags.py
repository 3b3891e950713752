"""Tagged text in, tagged text out: the source's tags are taken out, projected, and put into the target."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from countwise.alignment.aligner import Aligner
from countwise.alignment.uses.projection import project
from countwise.errors import InputError

WHOLE_TAG = re.compile(r"""<(/?)(\w[\w:.-]*)((?:\s(?:"[^"]*"|'[^']*'|[^<>"'])*)?/?)>""")


@dataclass
class Element:
    """Two tags and what they hold, or one tag by itself. The offsets are in text without tags."""

    opening: str = ""
    start: int = 0
    end: int = 0
    closing: str = ""
    children: list[Element] = field(default_factory=list)

    def descendants(self) -> Iterator[Element]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def around(self, text: str, first: int, last: int) -> str:
        """`text[first:last]` with the tags. Children are kept within it, so the result is well formed."""
        tagged = self.opening
        for child in sorted(self.children, key=attrgetter("start", "end")):
            start = min(max(child.start, first), last)
            end = min(max(child.end, start), last)
            tagged += text[first:start] + child.around(text, start, end)
            first = end
        return tagged + text[first:last] + self.closing


def project_tags(model: Aligner, pairs: Iterable[tuple[str, str]]) -> list[str]:
    """Each plain target, with all the tags of its source: `<b>Save</b>` gives `<b>Enregistrer</b>`."""
    plain = []
    roots = []
    for line, pair in enumerate(pairs, 1):
        match pair:
            case [str(source), str(target)]:
                source, root = _parsed(source)
                plain.append((source, target))
                roots.append(root)
            case _:
                raise InputError(
                    f"a pair is two strings, the first with tags; this is {pair!r:.60}", line=line
                )
    # An element with no counterpart is left empty, at the place where it starts.
    spans = [
        [(one.start, end, one) for one in root.descendants() for end in (one.start, one.end)]
        for root in roots
    ]
    tagged = []
    for root, (source, target), found in zip(roots, plain, project(model, plain, spans), strict=True):
        for place, counterpart in zip(found[::2], found[1::2], strict=True):
            element = place.label
            if element.end - element.start == len(source):
                element.end = len(target)
            else:
                element.start, element.end, *_ = place if counterpart.start is None else counterpart
        tagged.append(root.around(target, 0, len(target)))
    return tagged


def _parsed(source: str) -> tuple[str, Element]:
    """The text without its tags, and their tree. A tag that has no partner, such as `<br>`, stands alone."""
    text = ""
    elements: list[Element] = []
    unclosed: dict[int, str] = {}  # by place in `elements`, the name
    read = 0
    for tag in WHOLE_TAG.finditer(source):
        slash, name, rest = tag.groups()
        text += source[read : tag.start()]
        read = tag.end()
        if slash and name in unclosed.values():
            while (opened := unclosed.popitem())[1] != name:
                pass
            element, *children = elements[opened[0] :]
            del elements[opened[0] + 1 :]
            element.children = children
            element.end = len(text)
            element.closing = tag[0]
            continue
        if not (slash or rest.endswith("/")):
            unclosed[len(elements)] = name
        elements.append(Element(tag[0], len(text), len(text)))
        if f"</{name}>" not in source[read:] and text[-1:].strip() and source[read : read + 1].strip():
            text += " "  # it parts two words
    text = (text + source[read:]).rstrip()
    root = Element(children=elements)
    for element in root.descendants():
        element.start = min(element.start, len(text))
        element.end = min(element.end, len(text))
    return text, root
