"""What the HTML export needs besides nbconvert: a sanitiser that keeps prose, and every picture found."""

from dataclasses import replace
from urllib.parse import unquote

from nbconvert.filters.markdown_mistune import IPythonRenderer
from turbohtml.clean import OnDisallowed, Policy, Sanitizer

PROSE = Policy.relaxed()
POLICY = replace(
    PROSE,
    tags=PROSE.tags | {"center", "details", "font", "kbd", "summary"},
    attributes={**PROSE.attributes, "*": frozenset({"align", "class", "color", "id", "start", "style"})},
    url_schemes=PROSE.url_schemes | {"data"},
    attribute_predicate=lambda tag, _, value: tag == "img" or "data:" not in "".join(value.lower().split()),
    on_disallowed_tag=OnDisallowed.STRIP,
    remove_with_content=frozenset({"script", "style"}),
)


def clean_html(page: str | bytes) -> str:
    """The page without scripts, event handlers, forms and frames. nbconvert's own prints `<p>` as text."""
    return Sanitizer(POLICY).sanitize(page.decode() if isinstance(page, bytes) else page)


class PictureRenderer(IPythonRenderer):
    """nbconvert looks for a picture under its address, in which a space is `%20` and an é is `%C3%A9`."""

    def _src_to_base64(self, src: str) -> str | None:
        return super()._src_to_base64(unquote(src))

    def _embed_image_or_attachment(self, src: str) -> str:
        return super()._embed_image_or_attachment(unquote(src) if src.startswith("attachment:") else src)
