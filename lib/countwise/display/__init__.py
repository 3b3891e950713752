"""Figures, tables and widgets: the only code that imports matplotlib or ipywidgets."""

from countwise.display import style
from countwise.display.cells import figure, listing, say, table
from countwise.display.markdown import literal
from countwise.display.notebook import begin, is_default
from countwise.display.settings import Setting
from countwise.display.widgets import explore

__all__ = [
    "Setting",
    "begin",
    "explore",
    "figure",
    "is_default",
    "listing",
    "literal",
    "say",
    "style",
    "table",
]
