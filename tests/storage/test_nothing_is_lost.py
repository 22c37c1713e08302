"""Two kernels work at random in one data folder, with restarts, outside changes and failed writes.

Nothing that either was told is stored may be missing afterwards.
"""

import os
import shutil
import tempfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from tests.samples import ROOT, short_record
from tests.storage.kernel import Kernel

pytestmark = pytest.mark.slow
KERNEL = st.integers(0, 1)
NAMES = st.sampled_from(["a.gin", "b.gin", "c.gin"])
ANY, MAYBE = st.integers(0, 99), st.booleans()


class TwoKernels(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        shutil.copytree(ROOT / "tests/formats/whole-2/home/drills", self.folder / "home/drills")
        (self.folder / "a.gin").write_text(short_record().dumps())
        self.numbers, self.stored = count(1), set()
        self.kernels = [self.new_kernel(), self.new_kernel()]

    def new_kernel(self):
        return Kernel(self.folder, f"kernel {next(self.numbers)}")

    def token(self):
        return f"<note{next(self.numbers)}>"

    def do(self, kernel, action, *details):
        self.stored |= self.kernels[kernel].do(action, *details)

    @rule(kernel=KERNEL, pattern=st.lists(MAYBE, max_size=3))
    def the_disk_fails_now_and_then(self, kernel, pattern):
        self.do(kernel, "fail_writes", pattern)

    @rule(kernel=KERNEL, name=NAMES)
    def study_a_file(self, kernel, name):
        self.do(kernel, "study_a_file", name)

    @rule(kernel=KERNEL, empty=MAYBE)
    def study_something_new(self, kernel, empty):
        self.do(kernel, "study_something_new", empty)

    @rule(kernel=KERNEL, moves=st.integers(1, 3), review=MAYBE)
    def play_and_study_the_match(self, kernel, moves, review):
        self.do(kernel, "play_and_study_the_match", self.token(), moves, review)

    @rule(kernel=KERNEL, which=ANY, steps=st.integers(0, 3), vary=MAYBE)
    def write_a_note(self, kernel, which, steps, vary):
        self.do(kernel, "write_a_note", which, steps, vary, self.token())

    @rule(kernel=KERNEL, source=st.sampled_from(["file", "match", "trimmed", "again"]), which=ANY)
    def write_a_note_from_python(self, kernel, source, which):
        self.do(kernel, "write_a_note_from_python", source, which, self.token())

    @rule(
        kernel=KERNEL,
        which=ANY,
        name=NAMES,
        answer=st.sampled_from(["Keep both", "Replace", "Cancel"]),
    )
    def press_save(self, kernel, which, name, answer):
        self.do(kernel, "press_save", which, name, answer)

    @rule(kernel=KERNEL, which=ANY, name=NAMES, made_afresh=MAYBE)
    def save_from_python(self, kernel, which, name, made_afresh):
        self.do(kernel, "save_from_python", which, name, made_afresh)

    @rule(kernel=KERNEL, which=ANY, name=NAMES, draft=st.none() | ANY, undo=MAYBE)
    def open_another(self, kernel, which, name, draft, undo):
        self.do(kernel, "open_another", which, name, draft, undo)

    @rule(kernel=KERNEL, new_sheet=MAYBE, run_again=MAYBE)
    def keep_score(self, kernel, new_sheet, run_again):
        self.do(kernel, "keep_score", next(self.numbers), new_sheet, run_again)

    @rule(kernel=KERNEL, run_again=MAYBE)
    def answer(self, kernel, run_again):
        self.do(kernel, "answer", next(self.numbers), run_again)

    @rule(kernel=KERNEL)
    def drill(self, kernel):
        self.do(kernel, "drill")

    @rule(kernel=KERNEL, name=st.sampled_from(["music", "fourColour", "coach"]))
    def prefer(self, kernel, name):
        self.do(kernel, "prefer", name)

    @rule(name=NAMES)
    def edit_a_file_outside(self, name):
        if (path := self.folder / name).exists():
            self.stored.add(token := self.token())
            path.write_text(f"{path.read_text()}{{{token}}}\n")

    @rule(kernel=KERNEL)
    def restart(self, kernel):
        self.kernels[kernel].kill()
        self.kernels[kernel] = self.new_kernel()
        assert self.kernels[kernel].do("look_for", self.stored) == set()

    def teardown(self):
        try:
            self.kernels[1].kill()
            self.restart(0)
        finally:
            self.kernels[0].kill()
            shutil.rmtree(self.folder)


TestNothingIsLost = TwoKernels.TestCase
TestNothingIsLost.settings = settings(
    max_examples=300 if os.environ.get("GIN_STRESS") else 3,
    stateful_step_count=40,
    phases=[Phase.generate],  # shrinking takes minutes
)


def test_two_kernels_that_write_at_the_same_moment_lose_nothing(tmp_path):
    one, other, later = kernels = [Kernel(tmp_path, luck) for luck in ("one", "other", "later")]
    try:
        stored = one.do("play_and_study_the_match", 1, 2, False)
        one.begin("do_much", range(1, 30))
        other.begin("do_much", range(40, 70))
        stored |= one.finish() | other.finish()
        assert later.do("look_for", stored | {"<never written>"}) == {"<never written>"}
        assert len([*tmp_path.glob("home/pads/*.gin")]) == 1
    finally:
        for kernel in kernels:
            kernel.kill()
