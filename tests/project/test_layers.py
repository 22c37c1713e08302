"""Each layer imports only from those before it, and nothing imports itself, however far round."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from tests.samples import ROOT

LAYERS = [
    *("engine", "files", "extras", "progress_bar", "situations", "simulator", "players", "explain"),
    *("storage", "records", "library", "coaching", "live", "display", "server", "widgets"),
    *("reviews", "research", "training", "cli"),
]
EXPERTS_FRONT = {
    "judgement",
    "appraisals",
    "candidates",
    "defence",
    "player",
    "shapley",
    "match_equity",
    "network",
    "trials",
    "dealing",
    "race",
    "final_lead",
    "tallies",
    "version",
}


PACKAGE = ROOT / "gin_widget"


def imported_by_name(source):
    """The argument of each call that imports by a string, or None where it is computed."""
    return [
        node.args[0].value if isinstance(node.args[0], ast.Constant) else None
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
        and re.search("import_module$|__import__$", ast.unparse(node.func))
    ]


@pytest.fixture(scope="module")
def by_name():
    return {
        ".".join(path.relative_to(PACKAGE).with_suffix("").parts): names
        for path in PACKAGE.rglob("*.py")
        if (names := imported_by_name(path.read_text(encoding="utf-8")))
        and path.name != "fingerprints.py"  # it reads whatever modules a user's bot refers to
    }


@pytest.fixture(scope="module")
def imports(by_name):
    """Lazy imports, those by a string and those for types count too."""
    graph = grimp.build_graph("gin_widget", include_external_packages=True, cache_dir=None)
    for module, names in by_name.items():
        for name in filter(None, names):
            graph.add_import(importer=f"gin_widget.{module}", imported=name)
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


def test_only_a_picture_is_imported_by_a_computed_name(by_name):
    """The tests above cannot follow such an import, so there must be no other."""
    assert imported_by_name("importlib.import_module('a.b'); import_module(c)") == ["a.b", None]
    computed = {module for module, names in by_name.items() if None in names}
    assert computed == {"engine.pictured"}


def test_the_engine_has_no_word_of_typed_positions_what_ifs_or_pads():
    words = re.compile(r"typed|what.?if|suppos|unnamed|setup|(?<![a-z])pads?(?![a-z])", re.I)
    assert words.findall("TypedPosition, a what-if, score_pad") == ["Typed", "what-if", "pad"]
    found = {
        path.name: named
        for path in (PACKAGE / "engine").rglob("*.py")
        if (named := words.findall(path.read_text(encoding="utf-8")))
    }
    assert found == {}


def imported_by(imports, *layers):
    return {name for module in imports if layer(module) in layers for name in imports[module]}


def test_the_engine_needs_only_the_standard_library(imports):
    assert set(map(layer, imported_by(imports, "engine"))) - sys.stdlib_module_names == {"engine"}


def test_only_the_trainer_sees_experts_arrays(imports):
    used = imported_by(imports, *set(LAYERS) - {"players", "training"})
    assert {
        name.split(".")[2] for name in used if name.startswith("players.expert.")
    } <= EXPERTS_FRONT
    outside = imported_by(imports, *set(LAYERS) - {"simulator", "players", "training"})
    assert {name for name in outside if name.startswith("simulator.kernel")} == set()
    assert "numpy" not in imported_by(imports, "explain", "coaching")


def test_only_the_store_knows_the_data_folder():
    naming_it = {
        path.relative_to(PACKAGE).as_posix()
        for path in PACKAGE.rglob("*.py")
        if "data_folder" in path.read_text(encoding="utf-8")
    }
    assert naming_it == {"files.py", "storage/store.py"}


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
        for path in PACKAGE.rglob("*.py")
        if (names := private_names_reached(path.read_text(encoding="utf-8")))
    }
    assert reached == {}


def test_counting_a_hand_loads_nothing_heavy():
    script = "import sys, gin_widget; gin_widget.Hand('7h').deadwood; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "numba", "ipywidgets", "traitlets"}.isdisjoint(loaded)
