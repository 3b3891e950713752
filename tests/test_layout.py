"""Imports run one way, and each package shows its names."""

import ast
import graphlib
import importlib
import subprocess
import sys

import pytest

from countwise._support.compiled import LIBRARY

MODEL_PACKAGES = ["alignment", "clustering", "lm", "maxent"]
LAYERS = {"cli": 3, "display": 2, "report": 2, "datasets": 2, "catalogue": 2} | dict.fromkeys(
    MODEL_PACKAGES, 1
)
FILES = {
    ".".join(["countwise", *file.relative_to(LIBRARY).with_suffix("").parts]).removesuffix(".__init__"): file
    for file in LIBRARY.rglob("*.py")
    if file != LIBRARY / "__main__.py"
}


def imports(module):
    """Lazy ones too, but for a package's list of its own names."""
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if FILES[module].name == "__init__.py" and getattr(node, "is_lazy", False):
            continue
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in FILES else node.module


def layer(module):
    return LAYERS.get([*module.split("."), ""][1], 0)


def test_imports_run_one_way_with_no_circles():
    graph = {module: (set(imports(module)) & FILES.keys()) - {module} for module in FILES}
    assert [(a, b) for a in graph for b in graph[a] if layer(b) > layer(a)] == []
    graphlib.TopologicalSorter(graph).prepare()


def test_no_import_hides_in_a_function():
    """`lazy import` says the same at the top of the file."""
    for module, file in FILES.items():
        nodes = ast.walk(ast.parse(file.read_bytes()))
        assert not [n for n in nodes if isinstance(n, ast.Import | ast.ImportFrom) and n.col_offset], module


def test_numbas_internals_are_used_in_one_file():
    users = {
        module for module in FILES for name in imports(module) if name.startswith(("llvmlite", "numba."))
    }
    assert users == {"countwise.alignment.hmm.lanes"}


@pytest.mark.parametrize("name", ["merge_deltas", "split_scores", "em_counts", "softmax"])
def test_a_kernel_is_plain_numpy_that_a_model_runs(name):
    kernel = f"countwise.kernels.{name}"
    libraries = {module.split(".")[0] for module in imports(kernel)} - sys.stdlib_module_names
    assert libraries <= {"numpy", "scipy"}
    assert any(kernel in imports(module) for module in FILES if layer(module) == 1)
    subprocess.run(
        [sys.executable, "-c", f"import sys, {kernel}; sys.exit('numba' in sys.modules)"], check=True
    )


@pytest.mark.parametrize(
    ("package", "model"),
    [("alignment", "JointHMM"), ("clustering", "BrownClustering"), ("lm", "Forest"), ("maxent", "MaxEnt")],
)
def test_a_package_lists_its_names(package, model):
    names = {}
    exec(f"from countwise.{package} import *", names)
    assert isinstance(names[model], type) and model in dir(importlib.import_module(f"countwise.{package}"))
