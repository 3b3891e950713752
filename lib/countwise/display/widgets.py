"""A widget from a drawing function, with a still for wherever no kernel is running."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets
from matplotlib.figure import Figure

from countwise.display.cells import Piece, captioned, output_of, show, stored_output_of
from countwise.display.markdown import literal
from countwise.display.style import styled
from countwise.errors import InputError

TYPED = (ipywidgets.Text, ipywidgets.Textarea)
TYPING_PAUSE = 0.25  # seconds
LONGEST_QUOTED = 80  # characters of a typed input, in a caption
COMES_ALIVE = "*This is a still. Choose Run ▸ Run All Cells, and it comes alive with controls.*"


def explore(draw: Callable[..., Piece | Sequence[Piece]], caption: str, **controls: Any) -> None:
    """Show `draw(**values)` under its controls, and draw again whenever one of them changes.

    A control is a widget, or shorthand as for `interact`: `(low, high)` or `(low, high, step)`, a list
    of choices, a string, a bool. `draw` returns a Figure, a DataFrame, Markdown, or a list of these.
    The starting values give the still, and are added to its caption. The live caption should name none.
    """
    inputs = {name: _control(name, control) for name, control in controls.items()}

    def pieces() -> list[Piece]:
        drawn = styled(draw)(**{name: control.value for name, control in inputs.items()})
        return list(drawn) if isinstance(drawn, list | tuple) else [drawn]

    def redraw() -> None:
        try:
            canvas.outputs = tuple(map(output_of, pieces()))
        except InputError as mistake:
            canvas.outputs = (output_of(literal(mistake)),)

    try:
        first = pieces()
    except InputError as mistake:  # under other settings, the starting values may not do
        first = [literal(mistake)]
    still = [stored_output_of(piece) for piece in first]
    canvas = ipywidgets.Output(outputs=tuple(still))
    after_a_pause = _debounced(redraw)
    for control in inputs.values():
        control.observe(after_a_pause if isinstance(control, TYPED) else lambda _: redraw(), "value")
    invitation = output_of(COMES_ALIVE) | {"metadata": {"countwise": {"lab_only": True}}}
    panel = ipywidgets.HBox(list(inputs.values()), layout={"flex_flow": "row wrap"})
    shown = next((output for output in still if "image/png" in output["data"]), still[0])
    live = {
        "data": ipywidgets.VBox([panel, canvas])._repr_mimebundle_()
        | shown["data"]
        | {"text/plain": caption},
        "metadata": shown["metadata"] | {"countwise": {"still": [invitation, *still]}},
    }
    kind = "figure" if any(isinstance(piece, Figure) for piece in first) else "table"
    label = captioned(still, caption, kind)[-1]
    label["metadata"]["countwise"]["still"] = captioned(still, caption + _input_of(inputs.values()), kind)[
        -1:
    ]
    show([live, label])


def _input_of(controls: Iterable[Any]) -> str:
    """A sentence that stands in for the controls, where there are none to see."""
    values = []
    for control in controls:
        value = getattr(control, "label", control.value)
        if isinstance(value, str):
            values.append(
                f"{control.description} “{value[:LONGEST_QUOTED]}{'…' * (len(value) > LONGEST_QUOTED)}”"
            )
        elif value is True:
            values.append(control.description)
        elif value is not False:
            values.append(f"{control.description} {value}")
    return f" Shown for {literal(', '.join(values))}." if values else ""


def _debounced(action: Callable[[], None]) -> Callable[[object], None]:
    """Act once the changes pause, or a redraw would queue up behind every key."""
    waiting: list[asyncio.TimerHandle] = []

    def changed(_change: object) -> None:
        while waiting:
            waiting.pop().cancel()
        try:
            waiting.append(asyncio.get_running_loop().call_later(TYPING_PAUSE, action))
        except RuntimeError:  # outside a kernel
            action()

    return changed


def _control(name: str, control: Any) -> Any:
    if not isinstance(control, ipywidgets.Widget):
        control = ipywidgets.interactive.widget_from_abbrev(control)
    control.description = control.description or name.replace("_", " ")
    control.style.description_width = "initial"
    control.layout.margin = "2px 16px 2px 2px"
    if isinstance(control, ipywidgets.Checkbox):
        control.layout.width = "auto"
    if hasattr(control, "continuous_update"):
        control.continuous_update = isinstance(control, TYPED)  # a slider redraws when it is let go
    return control
