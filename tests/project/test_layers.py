"""Each layer imports only from those before it, and the engine from the standard library alone."""

import ast
import subprocess
import sys

import pytest

from tests.samples import ROOT

LAYERS = [
    "engine",
    "files",
    "progress_bar",
    "players",
    "explain",
    "records",
    "storage",
    "coaching",
    "display",
    "widgets",
    "research",
    "training",
]
SHOWING = ("_repr_mimebundle_", "to_html", "quiz")
SOURCES = sorted(path for layer in LAYERS for path in (ROOT / "gin_widget" / layer).rglob("*.py"))


def imported(node):
    """Module names, leaving out the lazy imports by which a value shows itself."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    elif not (isinstance(node, ast.FunctionDef) and node.name in SHOWING):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


@pytest.mark.parametrize("layer", sorted({path.relative_to(ROOT).parts[1] for path in SOURCES}))
def test_a_layer_imports_only_from_those_before_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for path in (ROOT / "gin_widget" / layer).rglob("*.py"):
        for name in imported(ast.parse(path.read_text(encoding="utf-8"))):
            package, _, rest = name.partition(".")
            if package == "gin_widget":
                assert rest.partition(".")[0] in allowed, f"{path.name} imports {name}"
            elif layer == "engine":
                assert package in sys.stdlib_module_names, f"{path.name} imports {name}"


def test_counting_a_hand_loads_nothing_heavy():
    script = "import sys, gin_widget; gin_widget.Hand('7h').deadwood; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "numba", "ipywidgets", "traitlets"}.isdisjoint(loaded)
