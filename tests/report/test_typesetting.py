"""Notebooks export as JupyterLab shows them, and chapters are laid out as a book."""

import base64
import io
import re
import unicodedata
from itertools import batched
from pathlib import Path

import pandas as pd
import pypdf
import pytest
import typst
from nbconvert.filters.markdown_mistune import MarkdownWithMath
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell
from PIL import Image
from traitlets.config import Config

from countwise.report.exporter import TypstPDFExporter
from countwise.report.html_export import PictureRenderer, clean_html
from countwise.report.lab import menu_defaults


def export(*cells, path=Path("03_test.ipynb"), metadata=None, **settings):
    """The pages, and the problems. A string is a Markdown cell."""
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    notebook = new_notebook(cells=cells, metadata=metadata or {})
    pdf, problems = TypstPDFExporter(**settings).from_notebooks({path: notebook})
    return pypdf.PdfReader(io.BytesIO(pdf)).pages, problems


def body_of(page):
    return re.sub(r"\A\d+\n|(\A|\n)\d+\Z", "", page.extract_text())


def squeezed(pages):
    """Without spaces and page numbers, and with the letters of maths as plain ones."""
    return "".join(unicodedata.normalize("NFKC", "".join(map(body_of, pages))).split())


def text_of(*cells, **settings):
    pages, problems = export(*cells, **settings)
    assert problems == []
    return squeezed(pages)


def widths(*formulas):
    """Of each formula in a line of text, in points."""
    (page,), problems = export(*(f"`A`${formula}$`Z`" for formula in formulas))
    assert problems == []
    places = {"A": [], "Z": []}
    page.extract_text(
        visitor_text=lambda text, cm, tm, *_: places.get(text.strip(), []).append(cm[4] + tm[4])
    )
    return [end - start for start, end in zip(*places.values(), strict=True)]


def tagged(cell, *tags):
    cell.metadata.tags = list(tags)
    return cell


def shown(data, **mark):
    return new_output("display_data", data, metadata={"countwise": mark})


def outputs(*shown):
    return new_code_cell(outputs=list(shown))


def captioned(markdown, kind, number):
    caption = shown({"text/markdown": "."}, caption="Caption.", kind=kind, number=number, outputs=1)
    return outputs(shown({"text/markdown": markdown}), caption)


def png(width, height):
    Image.new("RGB", (width, height), "green").save(file := io.BytesIO(), "png")
    return file.getvalue()


def link_targets(pages):
    """The page number, from 0, or the address, that each link leads to."""
    numbers = {page.indirect_reference.idnum: number for number, page in enumerate(pages)}
    links = [link.get_object() for page in pages for link in page.get("/Annots", [])]
    return [link["/A"]["/URI"] if "/A" in link else numbers[link["/Dest"][0].idnum] for link in links]


PRINTED = {
    r"\begin{align}a &= b \\ c &= d \notag\end{align}": "a=bc=d",
    r"\begin{equation*}a = b \tag{7}\end{equation*}": "a=b(7)",
    r"$ x + \alpha $": "x+α",
    r"\\(y\\) \\[z\\]": "yz",
    r"${\bf w} + {\rm d}x + {\sf L}$": "w+dx+L",
    r"$\left( {a + 1 \over b} \right)$": "a+1b",
    r"$\newcommand{\twice}[1]{#1#1}$": "",
    r"$\twice{q}$": "qq",
    "> $$\n> a = 1\n> $$": "a=1",
    r"$\frac{k}{\text{all}} = |A| \cap \frac{|B|}{2}$": "kall=|A|∩|B|2",
    r"$\bigl[ x \bigr] \color{#f00} \$ \Big\| y \|$": "[x]$‖y‖",
    "${a}_{i} + b_{j}$": "ai+bj",
    "|h|\n|-|\n|$p(a|b)$|": "hp(a|b)",
    r"$5 or $6, \$x\$, `$y$`": "$5or$6,$x$,$y$",
    "    $indented$": "$indented$",
    "```\n$a$ <b> --c\n```": "$a$<b>--c",
    "Use --code, **a**.b, *c*(d), e//f, #g, @h, -1": "Use--code,a.b,c(d),e//f,#g,@h,-1",
    "CO<sub>2</sub><br><kbd>K</kbd><!-- no --> &copy;": "CO2K©",
    '<div><font color="red">unclosed <center>middle</center>': "unclosedmiddle",
    "<details><summary>More</summary>inside</details><style>p {}</style>": "Moreinside",
    r"$\Big\{ x \Big\} \nparallel \frac{\langle a}{b}$": "{x}∦⟨ab",
    r"$\text{sum alpha} \sum \alpha$": "sumalpha∑α",
    r'<div typst:fill="red">#panic() ] $\{$</div>': "#panic()]{",
    r"By $\eqref{b}$, \eqref{a} and $\ref{a}$": "By(2),(1)and1",
    r"\begin{align}x \label{a} \\ y \\ z \label{b} \\ w \tag{*}\end{align}": "x(1)yz(2)w(*)",
    "3. three\n4. four": "3.three4.four",
}


def test_ordinary_markdown():
    text = text_of(*[cell for source in PRINTED for cell in (source, "NEXT")])
    printed = [re.sub(r"\A\((.*)\)\Z", r"\1", part) for part in text.split("NEXT")]  # drawn brackets
    assert dict(zip(PRINTED, printed, strict=False)) == PRINTED


def test_a_font_switch_lasts_to_the_end_of_its_group():
    (page,), _ = export(r"${\bf w} x {\rm d} y$")
    assert "".join(body_of(page).split()) == "𝐰𝑥d𝑦"


def test_small_spaces_in_maths_stay_small():
    none, negative, thick, quad = widths(*(f"a{space} b" for space in ("", r"\!", r"\;", r"\quad")))
    assert none - 3 < negative <= none < thick < quad - 5


def test_the_columns_of_arrays_and_matrices_stand_apart():
    openings = [
        "{array}{c|c}",
        "{matrix}",
        "{smallmatrix}",
        "{vmatrix}",
        "{Vmatrix}",
        "{bmatrix}",
        "{cases}",
        "{aligned}",
    ]
    forms = [rf"\begin{opening} CELLS \end{opening.partition('}')[0]}}}" for opening in openings]
    measured = widths(*(form.replace("CELLS", cells) for form in forms for cells in ("1 & 23", "1 & 2 & 3")))
    assert all(apart > together + 3 for together, apart in batched(measured, 2, strict=True))


def test_symbols_that_typst_has_renamed():
    """Those whose names in pandoc 3.9 are gone from Typst 0.15, or are deprecated there."""
    typed = "«»‹›ħϏϗ₣∩⊓⊖⊗⊙⊜⊝⋂⋒⟦⟧⟬⟭⟴⦃⦄⦅⦆⦜⦡⦦⦶⦷⦸⦹⧀⧁⨀⨂⨅⨙⨸⩀⩄⩎⊲⊳⊨⨝"
    commands = r"\cap \bigcap \otimes \bigotimes \odot \ominus \sqcap \hbar \gimel \llbracket \rrbracket"
    assert text_of(f"${' '.join(typed)}$", f"${commands}$").startswith(typed[:4])
    assert text_of(r"$a \cap \medspace b \otimes_c \bigodot d$") == "a∩b⊗c⨀d"


def test_outputs():
    frame = pd.DataFrame({"word": ["<b>", "$1 or $2"]})
    cell = outputs(
        new_output("stream", text="\x1b[1;32mgreen\x1b[0m\n10%\r"),
        new_output("stream", text="99%\r\n"),
        shown({"text/html": frame._repr_html_(), "text/plain": "repr"}),
        shown({"text/latex": r"$\beta$", "text/plain": "repr"}),
        shown({"text/latex": r"\begin{align}a &< b\end{align} \(c\)", "text/plain": "repr"}),
        new_output("error", ename="KeyError", evalue="k", traceback=["\x1b[31mKeyError\x1b[0m: k"]),
    )
    assert text_of(cell) == "green99%word0<b>1$1or$2βa<bcKeyError:k"


def test_an_output_that_needs_a_browser_is_named_and_a_pdf_figure_is_printed():
    figure = typst.compile(b"#set page(width: 2cm, height: 1cm); drawn")
    pages, problems = export(
        outputs(shown({"application/vnd.plotly.v1+json": {"data": []}})),
        outputs(shown({"text/html": "<div></div><script>draw()</script>", "text/plain": "Chart()"})),
        outputs(shown({"application/pdf": base64.b64encode(figure).decode(), "text/plain": "<Figure>"})),
        outputs(shown({"application/pdf": base64.b64encode(b"%PDF-broken").decode()})),
    )
    assert re.fullmatch(r".*cell 1: .*plotly.*\n.*cell 2: .*text/html.*\n.*cell 4: .*", "\n".join(problems))
    assert all(words in squeezed(pages) for words in ("plotly", "Chart()", "drawn"))


def test_pictures_come_from_files_attachments_and_outputs(tmp_path):
    (tmp_path / "my plöt.png").write_bytes(png(1, 9))
    (tmp_path / "tall.png").write_bytes(png(2, 3000))
    attached, output = ({"image/png": base64.b64encode(png(width, 9)).decode()} for width in (3, 4))
    pages, problems = export(
        new_markdown_cell("![](attachment:a%20b.png)", attachments={"a b.png": attached}),
        outputs(shown(output)),
        '![](my%20plöt.png) <img src="tall.png" height="30">',
        path=tmp_path / "a.ipynb",
    )
    assert problems == [] and sorted(picture.image.width for picture in pages[0].images) == [1, 2, 3, 4]


def test_what_cannot_be_set_is_marked_and_named_and_nothing_is_fetched(capfd):
    pages, problems = export(
        r"Before $\nosuch$ after",
        "![](lost.png)",
        "![](data:image/svg+xml,%3Cbroken)",
        '![a badge](http://127.0.0.1/badge.png) <iframe src="frame.html"></iframe>',
    )
    assert [problem.split(": ")[1] for problem in problems] == ["cell 1", "cell 2", "cell 3"]
    assert "badge.png is linked, not fetched" in capfd.readouterr().err
    assert all(words in pages[0].extract_text() for words in (r"\nosuch", "after", "lost.png", "a badge"))
    assert link_targets(pages) == ["http://127.0.0.1/badge.png"]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "plaintagged"),
        ({"code": "tagged"}, "tagged"),
        ({"code": "all"}, "plainfoldedtagged"),
        ({"config": Config({"TemplateExporter": {"exclude_input": True}})}, ""),
    ],
)
def test_which_code_is_printed(settings, expected):
    cells = [
        new_code_cell("plain", outputs=[shown({"text/plain": "for the screen"}, lab_only=True)]),
        new_code_cell("folded", metadata={"jupyter": {"source_hidden": True}}),
        new_code_cell("tagged", metadata={"tags": ["show-code"]}),
        new_code_cell("widget", metadata={"tags": ["show-code", "lab-only"]}),
    ]
    assert text_of(*cells, **settings) == expected


def test_leaving_out_lab_only_prose_is_announced_and_changed_settings_are_printed():
    cells = [
        tagged(new_markdown_cell("My note."), "lab-only"),
        new_code_cell("PAIRS = 5", outputs=[shown({"text/markdown": "Changed."}, changed=True)]),
    ]
    tagged(cells[1], "lab-only", "show-code")
    pages, problems = export(*cells)
    assert problems == ["03_test.ipynb: left out the Markdown cells tagged lab-only: [1]"]
    assert squeezed(pages).startswith("PAIRS=5Changed.leftout")
    assert text_of(*cells, code="tagged") == "PAIRS=5Changed."


def test_nbconverts_tags_remove_and_the_title_and_authors_are_printed():
    def cell(name):
        return tagged(new_code_cell(f"{name}_in", outputs=[new_output("stream", text=f"{name}_out")]), name)

    removals = {"remove_cell_tags": ["a"], "remove_input_tags": ["b"], "remove_all_outputs_tags": ["c"]}
    pages, problems = export(
        *map(cell, "abcd"),
        r"$\eqref{lost}$",
        config=Config({"TagRemovePreprocessor": removals}),
        metadata={"title": "<b>#1", "authors": [{"name": "Zoë *"}, "A & B"]},
    )
    assert squeezed(pages).startswith("<b>#1Zoë*,A&Bb_outc_ind_ind_out")
    assert [problem.split(": ")[1] for problem in problems] == ["cell 5"]  # as the notebook numbers it


@pytest.mark.parametrize(
    ("excluded", "expected"),
    [(["markdown", "output"], "RawIn"), (["raw", "code_cell"], "Prose")],
)
def test_nbconverts_exclusions(excluded, expected):
    cells = ["Prose", new_raw_cell("Raw"), new_code_cell("In", outputs=[new_output("stream", text="Out")])]
    config = Config({"TemplateExporter": {f"exclude_{part}": True for part in excluded}})
    assert text_of(*cells, config=config) == expected


def test_links_lead_to_sections_and_tables_and_later_pages_have_a_running_head():
    filler = "Words.\n\n" * 48
    pages, _ = export(
        "# 3. Trees\n\n[There](#Model-1's-prior), Table 3.7, Table 9.9 and [a file](data.csv).",
        filler,
        "## Model 1's prior",
        filler,
        captioned("|a|\n|-|\n|1|", "table", "3.7"),
    )
    assert link_targets(pages) == [1, 2]
    assert "Table 3.7. Caption." in pages[2].extract_text()
    assert all("3. Trees" in page.extract_text() for page in pages)


def test_text_fills_the_page_before_a_figure_that_does_not_fit():
    drawing = '<svg width="300" height="500"><rect width="9" height="9"/></svg>'
    pages, _ = export("Before.\n\n" * 30, captioned(drawing, "figure", "3.1"), "After.")
    first, second = (page.extract_text() for page in pages)
    assert "After." in first and "Figure 3.1." in second


def test_a_long_table_runs_over_pages():
    pages, _ = export(captioned("|word|\n|-|\n" + "|row|\n" * 120, "table", "3.1"))
    assert len(pages) == 3 and all(page.extract_text().count("row") < 60 for page in pages)


def test_a_short_table_stays_whole_and_with_its_caption():
    pages, _ = export(
        "Before.\n\n" * 38, captioned("|word|\n|-|\n" + "|row|\n" * 20, "table", "3.1"), "After."
    )
    first, second = (page.extract_text() for page in pages)
    assert "After." in first and "Table 3.1." in second and second.count("row") == 20


def test_a_folded_answer_is_printed_open_and_set_apart():
    (page,), problems = export(
        "Why?\n\n<details open><summary>Answer</summary>\n\nSince $x$ is `<details>`.\n\n</details>\n\nNext."
    )
    assert problems == [] and squeezed([page]) == "Why?AnswerSincexis<details>.Next."
    bold = []
    page.extract_text(
        visitor_text=lambda text, _, __, font, ___: font and "Bold" in font["/BaseFont"] and bold.append(text)
    )
    assert "".join(bold).strip() == "Answer"


def test_an_algorithm_is_not_split():
    steps = "".join(f"> {number}. Step.\n" for number in range(1, 11))
    pages, _ = export("Before.\n\n" * 40, f"> **Algorithm: walking.**\n>\n{steps}")
    assert [page.extract_text().count("Step.") for page in pages] == [0, 10]


def test_the_html_export_keeps_prose_and_pictures_and_loses_scripts():
    prose = '<h1 id="T">T</h1><p>a<sub>2</sub><br><img src="data:image/png;base64,AA=="></p>'
    assert clean_html(f"{prose}<script>f()</script>") == prose
    assert clean_html('<p onclick="f()">x</p>') == "<p>x</p>"
    for address in ("data:text/html,x", " DA\tTA:text/html,x", "javascript:f()"):
        assert "href" not in clean_html(f'<a href="{address}">x</a>')


def test_the_html_export_embeds_pictures_of_any_name_but_only_from_the_notebooks_folder(tmp_path):
    (folder := tmp_path / "notes").mkdir()
    for path in (folder / "my café.png", tmp_path / "outside.png"):
        path.write_bytes(png(1, 1))
    attachments = {"a b.png": {"image/png": "AA=="}}
    renderer = PictureRenderer(escape=False, embed_images=True, path=str(folder), attachments=attachments)
    render = MarkdownWithMath(renderer=renderer).render
    page = render('![](my%20café.png) ![](<my café.png>) <img src="my%20café.png"> ![](attachment:a%20b.png)')
    assert page.count("data:image/png") == 4
    assert "data:" not in render("![](%2E%2E/outside.png)")


def test_the_users_jupyter_settings_come_before_the_menus_defaults(monkeypatch):
    monkeypatch.setenv("PATH", "")
    users = {
        "RSTExporter": {"enabled": True},
        "WebPDFExporter": {"allow_chromium_download": True},
        "HTMLExporter": {"embed_images": False},
    }
    config = menu_defaults(Config(users))
    assert config.RSTExporter.enabled and "enabled" not in config.WebPDFExporter
    assert not (
        config.HTMLExporter.embed_images or config.LatexExporter.enabled or config.QtPDFExporter.enabled
    )
