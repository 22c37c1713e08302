"""Each layer imports only from those before it, and nothing imports itself, however far round."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from tests.samples import ROOT

LAYERS = [
    *("engine", "files", "progress_bar", "situations", "simulator", "players", "explain"),
    *("storage", "records", "library", "coaching", "live", "display", "widgets", "reviews"),
    *("research", "training", "cli"),
]
EXPERTS_FRONT = {
    "judgement",
    "candidates",
    "defence",
    "player",
    "shapley",
    "match_equity",
    "network",
    "jit",
    "trials",
    "dealing",
    "race",
    "final_lead",
    "episodes",
    "observations",
}


@pytest.fixture(scope="module")
def imports():
    """Lazy ones and those for types count too. Our own modules lose the package's name."""
    graph = grimp.build_graph("gin_widget", include_external_packages=True, cache_dir=None)
    return {
        module.removeprefix("gin_widget."): {
            name.removeprefix("gin_widget.")
            for name in graph.find_modules_directly_imported_by(module)
        }
        for module in graph.find_descendants("gin_widget")
    }


def layer(module):
    return module.partition(".")[0]


def test_a_layer_imports_only_from_those_before_it(imports):
    assert set(map(layer, imports)) == set(LAYERS)
    upward = [
        (module, name)
        for module, names in imports.items()
        for name in names
        if layer(name) in LAYERS[LAYERS.index(layer(module)) + 1 :]
        or (name == "gin_widget" and layer(module) != "cli")
    ]
    assert upward == []


def test_there_is_no_circle(imports):
    order = list(TopologicalSorter(imports).static_order())  # raises an error that names any circle
    assert order.index("engine.play.view") < order.index("engine.play.position")


def imported_by(imports, *layers):
    return {name for module in imports if layer(module) in layers for name in imports[module]}


def test_the_engine_needs_only_the_standard_library(imports):
    assert set(map(layer, imported_by(imports, "engine"))) - sys.stdlib_module_names == {"engine"}


def test_only_the_trainer_sees_experts_arrays(imports):
    used = imported_by(imports, *set(LAYERS) - {"players", "training"})
    assert {
        name.split(".")[2] for name in used if name.startswith("players.expert.")
    } <= EXPERTS_FRONT
    assert "numpy" not in imported_by(imports, "explain", "coaching")


def test_only_storage_knows_the_data_folder(imports):
    assert {layer(module) for module in imports if "storage.data_folder" in imports[module]} == {
        "storage",
        "library",
    }


def private_names_reached(source):
    """Those that a module uses on anything but itself, and does not define."""
    nodes = list(ast.walk(ast.parse(source)))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    own = {
        node.attr
        for node in attributes
        if isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"
    }
    own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {
        ast.unparse(node.target).removeprefix("self.")
        for node in nodes
        if isinstance(node, ast.AnnAssign)
    }
    used = {node.attr for node in attributes if ast.unparse(node.value) not in ("self", "super()")}
    used |= {node.name for node in nodes if isinstance(node, ast.alias)}
    named_tuples = {"_asdict", "_fields", "_make", "_replace"}
    return {name for name in used - own - named_tuples if name[0] == "_" and name[-1] != "_"}


def test_no_module_reaches_into_anothers_private_names():
    assert private_names_reached("from a import _b\nself._c = d._c + d._e") == {"_b", "_e"}
    reached = {
        path.name: names
        for path in (ROOT / "gin_widget").rglob("*.py")
        if (names := private_names_reached(path.read_text(encoding="utf-8")))
    }
    assert reached == {}


def test_counting_a_hand_loads_nothing_heavy():
    script = "import sys, gin_widget; gin_widget.Hand('7h').deadwood; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "numba", "ipywidgets", "traitlets"}.isdisjoint(loaded)
