"""Figures, tables and widgets: the only code that imports matplotlib or ipywidgets."""

from countwise.display import style
from countwise.display.cells import begin, figure, say, table
from countwise.display.markdown import literal
from countwise.display.widgets import explore

__all__ = ["begin", "explore", "figure", "literal", "say", "style", "table"]
