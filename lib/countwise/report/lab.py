"""A Jupyter server extension: the export menu offers only what works, and a chapter opens unchanged.

It writes no file and sets only defaults, so the user's own Jupyter settings come first.
"""

import platform
from shutil import which
from typing import Any

from jupyter_server.base.handlers import path_regex
from jupyter_server.nbconvert.handlers import NbconvertFileHandler
from jupyter_server.utils import url_path_join
from nbconvert.exporters import html, templateexporter
from traitlets.config import Config

from countwise.report.html_export import PictureRenderer, clean_html

PROGRAMS_NEEDED = {
    "ASCIIDocExporter": ["pandoc"],
    "RSTExporter": ["pandoc"],
    "LatexExporter": ["pandoc", "inkscape"],
}
TEX_PROGRAMS = ["pandoc", "inkscape", "xelatex"]
# Each needs a browser of its own, and stays in the menu of a user who has any setting for it.
BROWSER_EXPORTERS = ["QtPDFExporter", "QtPNGExporter", "WebHTMLExporter", "WebPDFExporter"]


class TypstForTeX(NbconvertFileHandler):
    """The menu's "PDF", where there is no TeX."""

    async def get(self, path: str) -> None:  # type: ignore[override]
        await super().get("typstpdf", path)  # type: ignore[misc]


def menu_defaults(users: Config) -> Config:
    """The user's settings, with defaults under which every exporter that is left works."""
    config = Config()
    for exporter, programs in PROGRAMS_NEEDED.items():
        if not all(map(which, programs)):
            config[exporter].enabled = False
    for exporter in BROWSER_EXPORTERS:
        if not users.get(exporter):
            config[exporter].enabled = False
    config.PDFExporter.enabled = users.get("Exporter", {}).get("enabled", True)  # not LatexExporter's
    config.HTMLExporter.embed_images = True  # the download leaves the picture files behind
    config.merge(users)
    return config


def _add_python_version(contents: Any) -> None:
    """JupyterLab copies the kernel's version into a notebook, and calls it changed if that differs.

    Reading a notebook has no hook, but this method sees each one that is read.
    """
    mark_trusted_cells = contents.mark_trusted_cells

    def on_reading(notebook: Any, path: str = "") -> None:
        mark_trusted_cells(notebook, path)
        notebook.metadata.get("language_info", {}).setdefault("version", platform.python_version())

    contents.mark_trusted_cells = on_reading


def _load_jupyter_server_extension(server: Any) -> None:
    server.config.merge(menu_defaults(server.config))
    if not all(map(which, TEX_PROGRAMS)):
        route = url_path_join(server.base_url, f"nbconvert/pdf{path_regex}")
        server.web_app.add_handlers(".*$", [(route, TypstForTeX)])
    templateexporter.default_filters["clean_html"] = clean_html
    html.IPythonRenderer = PictureRenderer  # type: ignore[misc]  # no setting names the renderer
    _add_python_version(server.contents_manager)
