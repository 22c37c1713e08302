"""Running a cell again, in each host's way of naming its cells and in a host that names none."""

import subprocess
import sys

# In a process of its own, since a shell changes the one that it is made in.
SHELL = """
from types import SimpleNamespace
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
names = shell.user_ns
shell.run_cell("import gin_widget as gin, ipywidgets")

def run(code, cell=None):
    cell = f"{host} {cell or code}"
    metadata = {"lite": {"cellId": cell}, "colab": {"colab": {"cell_id": cell}}}.get(host)
    shell.kernel = SimpleNamespace(get_parent=lambda: {"metadata": metadata})
    shell.run_cell(code, cell_id=cell if host == "lab" else None).raise_error()

for host in ("lab", "lite", "colab", "unnamed"):
    is_named = host != "unnamed"
    run("kept = {}; globals().pop('once', None)")

    again = "table = gin.play(); box = ipywidgets.VBox([table, ipywidgets.Label()])"
    run(again)
    old, box = names["table"], names["box"]
    run("other = gin.play()")
    run(again)
    assert (old.comm is None, len(box.children)) == ((True, 1) if is_named else (False, 2)), host
    assert names["table"].comm and names["other"].comm, host

    for _ in range(3):
        run("if 'once' not in dir(): once = gin.play()\\nfresh = gin.play()")
        run("if not kept: kept[0] = gin.play()\\ngin.Inspector()")
        run("if 1 not in kept: kept[1] = gin.play()\\nipywidgets.VBox([kept[1], gin.play()])")
    assert names["once"].comm and names["kept"][0].comm and names["kept"][1].comm, host

    for code in ("kept[2] = gin.play()", "kept[3] = gin.play()"):
        run(code, "edited")
    assert (names["kept"][2].comm is None) == is_named, host

    twins = []
    for cell in ("first", "second"):
        run("table = gin.play(); table", cell)
        twins.append(names["table"])
    assert all(table.comm for table in twins), host
    print("checked", host)
"""


def test_only_a_widget_that_has_been_replaced_is_closed(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    printed = subprocess.check_output([sys.executable, "-c", SHELL], text=True)
    assert printed.endswith("checked unnamed\n")
