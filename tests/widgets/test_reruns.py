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
def run(code):
    shell.run_cell(code, cell_id=code if sys.argv[1] == "named" else None).raise_error()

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
assert names["once"].comm and names["kept"][0].comm
print("done")
"""


@pytest.mark.parametrize("cells", ["named", "unnamed"])
def test_only_a_widget_that_has_been_replaced_is_closed(cells, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    assert subprocess.check_output([sys.executable, "-c", SHELL, cells], text=True).endswith(
        "done\n"
    )
