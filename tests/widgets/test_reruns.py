"""Running a cell again, in hosts that name their cells and in those that do not."""

import subprocess
import sys

import pytest

# In a process of its own, since a shell changes the one that it is made in.
SHELL = """
import sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
names = shell.user_ns
shell.run_cell("import gin_widget as gin, ipywidgets; kept = {}")
def run(code, cell=None):
    shell.run_cell(code, cell_id=cell or code if sys.argv[1] == "named" else None).raise_error()

again = "table = gin.play(); box = ipywidgets.VBox([table, ipywidgets.Label()])"
run(again)
old, box = names["table"], names["box"]
run("other = gin.play()")
run(again)
assert old.comm is None and len(box.children) == 1
assert names["table"].comm and names["other"].comm

for _ in range(3):
    run("if 'once' not in dir(): once = gin.play()\\nfresh = gin.play()")
    run("if not kept: kept[0] = gin.play()\\ngin.Inspector()")
    run("if 1 not in kept: kept[1] = gin.play()\\nipywidgets.VBox([kept[1], gin.play()])")
assert names["once"].comm and names["kept"][0].comm and names["kept"][1].comm

for code, cell in (("kept[2] = gin.play()", "a"), ("kept[3] = gin.play()", "a")):
    run(code, cell)
assert (names["kept"][2].comm is None) == (sys.argv[1] == "named")
print("done")
"""


@pytest.mark.parametrize("cells", ["named", "unnamed"])
def test_only_a_widget_that_has_been_replaced_is_closed(cells, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    assert subprocess.check_output([sys.executable, "-c", SHELL, cells], text=True).endswith(
        "done\n"
    )
