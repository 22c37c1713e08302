"""The host's cell is run again, in a process of its own that must then be able to end."""

import subprocess
import sys

import gin_widget as gin
from tests.samples import ROOT

SHELL = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from ipywidgets.embed import embed_data
import gin_widget as gin
from tests.server.guests import Guest, play_moves, port_of, seated
from tests.widgets.wire import Wire

shell = InteractiveShell.instance()
shell.user_ns["gin"] = gin

def run(code, cell="host"):
    shell.run_cell(code, cell_id=cell).raise_error()
    return shell.user_ns.get("table")

old = run("table = gin.invite(name='Ana', seed=1)")
ben, link = seated(old), old.link
play_moves(old, ben, 5)
table = run("table = gin.invite(name='Ana', seed=1)")
assert (old.comm, table.link, table.view) == (None, link, old.view)
assert (ben.look().linked["other"], ben.linked["offer"]) == ("here", None)
old.close()
play_moves(table, ben, 2)

# A mistake in the cell costs nothing, and a change is an offer.
with capture_output():
    assert shell.run_cell("table = gin.invite(rules='no')", cell_id="host").error_in_exec
play_moves(table, ben, 2)
view, table = table.view, run("table = gin.invite(gin.Rules(target=50), name='Annie')")
assert (table.view, ben.look().scene["names"]) == (view, ["Ben", "Annie"])
assert ben.do("rematch").view.rules.target == table.view.rules.target == 50

# After "Not now", running the cell again offers an unfinished match again.
def invited():
    run("left = gin.invite()", "left")
    return shell.user_ns["left"]

seated(left := invited(), "Cy")
left.close()
for answer in ("Not now", "Give it up"):
    assert Wire(left := invited()).answer(answer) is None
left.close()

# Another cell is another invitation, and so is a second call in one cell.
for _ in range(2):
    run("pair = gin.invite(), gin.invite()", "other")
    shell.user_ns.setdefault("links", []).extend(one.link for one in shell.user_ns["pair"])
links = shell.user_ns["links"]
assert links[:2] == links[2:] and len({link, *links}) == 3

# A cell that ends in the link shows it, and stores no token.
with capture_output() as shown:
    run("display(table.link, [table.link])", "link")
assert "application/vnd.jupyter.widget-view+json" in shown.outputs[0].data
kept = json.dumps([[one.data for one in shown.outputs], embed_data(None, drop_defaults=False)])
assert link.partition("#")[2] not in kept

# An ordinary table in its place offers the way back.
wire = Wire(table := run("table = gin.play('easy')"))
assert (table.link, ben.look().linked["other"]) == (None, "away")
assert wire.answer("Go back to it") is None
play_moves(table, ben, 3)
assert (table.link, ben.linked["other"]) == (link, "here")

# A new address keeps the match.
table = run("table = gin.invite(gin.Rules(target=50), name='Annie', url='https://club.example')")
assert table.link == "https://club.example/#" + link.partition("#")[2]
assert (ben.goodbye()["reason"], table.invitation.guest) == ("closed", "Ben")

print(table.view.code, flush=True)
sys.stdin.readline()
"""


def test_the_friend_stays_through_reruns_and_the_match_outlasts_the_process(
    invite, tmp_path, monkeypatch
):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", SHELL], cwd=ROOT, text=True, **pipes) as kernel:
        code = kernel.stdout.readline().strip()
        offer_meanwhile = invite()._scene["callout"]
        _, errors = kernel.communicate("\n", timeout=30)  # with its tables still open
    assert (errors, kernel.returncode, offer_meanwhile) == ("", 0, None)
    (table := invite()).invitation.resume()
    assert table.view == gin.situation(code)
