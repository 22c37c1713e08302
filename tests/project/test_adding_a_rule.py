"""Follows docs/extending.md on a copy of the package: a new rule needs only engine/."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.samples import ROOT

# The package's bytecode is copied, to save compiling it, and another worker may be writing some.
HALF_WRITTEN = shutil.ignore_patterns("*.pyc.*")
WITH_THE_RULE = """
import json, gin_widget as gin
from tests.samples import *
from tests.widgets.wire import Wire
assert gin.__file__.startswith(__import__("os").getcwd())
rules = gin.Rules(knock_bonus=7)
view = drawn(KNOCKER, "4d", DEFENDER, rules=rules).view(0)
assert gin.showdown("789h 2cds JQKs 4d", DEFENDER, rules).points == 14

def knock(view):
    return next(one for one in gin.analyse(view).candidates if one.move == "knock Kc")
usual = knock(drawn(KNOCKER, "4d", DEFENDER).view(0))
assert abs(knock(view).points - usual.points - 7 * usual.parts["I knock and win"].chance) < 0.01

assert view.code.startswith("gin") and gin.situation(view.code) == view
text = gin.Record(view).dumps()
assert '"gin 4"' in text and '[KnockBonus "7"]' in text and gin.loads(text).rules == rules
plain = gin.Record(on_offer())
plain.tags["KnockBonus"] = "3"
assert '"gin 1"' in plain.dumps() and gin.loads(plain.dumps()) == plain

wire = Wire(gin.play())
assert "Knock bonus" in [rule["label"] for rule in json.loads(wire.widget._options)["rules"]]
assert wire.command("new match", level=None, rules={"knock_bonus": 7}) is None
assert play_on(gin.play(), 1).match.rules == rules
assert gin.saved_matches().rows()[0]["knock_bonus"] == 7
wire.command("high scores", page=0)
assert wire.scene["highScores"]["matches"][0]["rules"] == "to 100, Knock bonus 7"
"""


@pytest.mark.slow
def test_a_new_rule_appears_everywhere_and_all_that_is_stored_still_opens(tmp_path):
    shutil.copytree(ROOT / "gin_widget", tmp_path / "gin_widget", ignore=HALF_WRITTEN)
    shutil.copytree(ROOT / "tests", tmp_path / "tests", ignore=shutil.ignore_patterns("*.pyc*"))
    page = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    edits = re.findall(r"```diff\n# (engine/\S+)\n (.*)\n\+(.*)\n", page)
    assert len(edits) == 2
    for name, line, added in edits:
        path = tmp_path / "gin_widget" / name
        source = path.read_text(encoding="utf-8")
        path.write_text(source.replace(f"{line}\n", f"{line}\n{added}\n"), encoding="utf-8")
    stored = ["-m", "pytest", "-q", "tests/project/test_promises.py", "-k", "stored or format_1"]
    environment = os.environ | {"GIN_WIDGET_NO_NUMBA": "1", "PYTHONPATH": str(tmp_path)}
    for arguments in (["-c", WITH_THE_RULE], stored):
        subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=environment, check=True)
