"""A widget dies with its kernel, so a saved notebook holds a still of it. JupyterLab loads this on start."""

from typing import Any


def marks(output: dict[str, Any]) -> dict[str, Any]:
    """What countwise noted on an output: a `caption`, a live output's `still`, `lab_only` or `sample`."""
    return output.get("metadata", {}).get("countwise", {})


def put_in_stills(notebook: dict[str, Any]) -> None:
    """Only countwise's own outputs have stills; a user's other widgets are left as they are."""
    for cell in notebook.get("cells", []):
        if "outputs" in cell:
            cell["outputs"] = [kept for live in cell["outputs"] for kept in marks(live).get("still", [live])]


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        put_in_stills(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
