"""Random edits, saves, restarts, outside changes and failed writes lose no acknowledged note."""

import os
import tempfile
import warnings
from contextlib import ExitStack, chdir, suppress
from itertools import count
from pathlib import Path
from unittest import mock

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

import gin_widget as gin
from tests.samples import finish_hand, full_disk, play_on, short_record
from tests.storage.person import all_that_can_be_opened, comment, drafts_listed, study
from tests.widgets.wire import Wire

NAMES = st.sampled_from(["a.gin", "b.gin", "c.gin"])
ANY = st.integers(0, 99)
in_a_study = precondition(lambda self: self.studies)


class Annotator(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        self.stack.enter_context(chdir(folder))
        self.stack.enter_context(mock.patch.dict(os.environ, GIN_WIDGET_HOME=f"{folder}/home"))
        self.stack.enter_context(mock.patch("os.replace", self.replace))
        self.stack.enter_context(warnings.catch_warnings(action="ignore"))
        self.writes_to_fail, self.tokens = [], (f"<note{number}>" for number in count())
        self.acknowledged, self.wires, self.table = set(), [], None
        short_record().save("a.gin")
        self.wires.append(study("a.gin"))

    def replace(self, source, target, replace=os.replace):
        if self.writes_to_fail and self.writes_to_fail.pop():
            full_disk()
        replace(source, target)

    @property
    def studies(self):
        return [wire for wire in self.wires if wire.scene["study"] and wire.scene["study"]["here"]]

    def some_study(self, number):
        return self.studies[-1 - number % len(self.studies)]

    @rule(pattern=st.lists(st.booleans(), max_size=3))
    def the_disk_fails_now_and_then(self, pattern):
        self.writes_to_fail = pattern

    @rule(name=NAMES)
    def study_a_file(self, name):
        if Path(name).exists():
            self.wires.append(wire := study(name))
            is_put_back = "is back" in (wire.scene["notice"] or "")
            assert (wire.widget.record != gin.load(name)) == is_put_back

    @rule(empty=st.booleans())
    def study_something_new(self, empty):
        self.wires.append(wire := study() if empty else study(short_record()))
        if empty:
            wire.command("deal", text="78h 2cds Kc Qd 4s 5c Ad 9h", dealer=1)

    @rule(moves=st.integers(1, 3), review=st.booleans())
    def play_and_study_the_match(self, moves, review):
        if self.table is None:
            self.table = Wire(gin.play("easy", seed=next(self.tokens)))
            self.wires.append(self.table)
            if self.table.scene["callout"]:
                self.table.answer("Resume")
        play_on(self.table.widget, moves)
        if review:
            finish_hand(self.table.widget)
            self.table.command("review")
        elif gin.saved_matches():
            self.wires.append(study(gin.saved_matches()[-1].record))

    @in_a_study
    @rule(which=ANY, steps=st.integers(0, 3), vary=st.booleans())
    def write_a_note(self, which, steps, vary):
        wire = self.some_study(which)
        for way in ("start", *["on"] * steps):
            wire.command("go", way=way)
        if vary:
            wire.command("play", move="take")
        token = next(self.tokens)
        refusal = comment(wire, f"{wire.scene['study']['here']['comment']} {token}")
        if not refusal and "could not be saved" not in (wire.scene["notice"] or ""):
            self.acknowledged.add(token)

    @in_a_study
    @rule(which=ANY, name=NAMES, answer=st.sampled_from(["Keep both", "Replace", "Cancel"]))
    def press_save(self, which, name, answer):
        wire = self.some_study(which)
        if wire.command("save", name=name) is None and wire.scene["callout"]:
            wire.answer(answer)

    @in_a_study
    @rule(which=ANY, name=NAMES)
    def save_from_python(self, which, name):
        with suppress(OSError):
            self.some_study(which).widget.record.save(name)

    @in_a_study
    @rule(which=ANY, name=NAMES, draft=st.none() | ANY, undo=st.booleans())
    def open_another(self, which, name, draft, undo):
        wire = self.some_study(which)
        if draft is not None and (drafts := drafts_listed(wire)):
            wire.command("open draft", name=drafts[draft % len(drafts)])
        elif (
            wire.command("open", name=name) is None
            and undo
            and "is back" in str(wire.scene["notice"])
        ):
            wire.command("undo")

    @rule(name=NAMES)
    def edit_a_file_outside(self, name):
        if Path(name).exists():
            self.acknowledged.add(token := next(self.tokens))
            Path(name).write_text(f"{Path(name).read_text()}{{{token}}}\n")

    @rule()
    def restart(self):
        """Nothing is given the chance to write on its way out."""
        self.writes_to_fail = [True] * 99
        for wire in self.wires:
            wire.widget.close()
        self.wires, self.table, self.writes_to_fail = [], None, []
        found = all_that_can_be_opened()
        assert {token for token in self.acknowledged if token not in found} == set()

    def teardown(self):
        with self.stack:
            self.restart()


TestNothingIsLost = Annotator.TestCase
TestNothingIsLost.settings = settings(
    max_examples=300 if os.environ.get("GIN_STRESS") else 15,
    stateful_step_count=30,
    phases=[Phase.generate],  # shrinking takes minutes
)
