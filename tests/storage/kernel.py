"""A kernel in a process of its own, with somebody at its keyboard.

Each method of `Person` returns what the product has told that person is safely stored.
"""

import multiprocessing
import os
import traceback
import warnings
from contextlib import suppress
from pathlib import Path

import gin_widget as gin
from gin_widget.library.score_sheets import SHEETS
from gin_widget.storage.drill_schedule import SCHEDULES
from gin_widget.storage.quiz_answers import ANSWERS
from gin_widget.storage.settings import load_settings
from tests.samples import finish_hand, full_disk, play_on, short_record
from tests.steady_luck import steady_luck
from tests.storage.person import all_that_can_be_opened, comment, drafts_listed, study
from tests.widgets.wire import Wire

# Loaded once, by the process that the kernels are forked from.
gin.wait_for_compiler(), gin.Quiz, gin.ScorePad, gin.Study, gin.play, gin.progress
_PROCESSES = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
_PROCESSES.set_forkserver_preload([__name__])


class Kernel:
    def __init__(self, folder, luck):
        self._pipe, theirs = _PROCESSES.Pipe()
        self._process = _PROCESSES.Process(target=_serve, args=(theirs, folder, luck), daemon=True)
        self._process.start()
        theirs.close()

    def begin(self, action, *details):
        self._pipe.send((action, details))

    def finish(self):
        failure, stored = self._pipe.recv()
        assert failure is None, failure
        return stored or set()

    def do(self, action, *details):
        self.begin(action, *details)
        return self.finish()

    def kill(self):
        """Nothing is given the chance to write on its way out."""
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe, folder, luck):
    os.chdir(folder)
    os.environ["GIN_WIDGET_HOME"] = f"{folder}/home"
    steady_luck(luck)
    person = Person()
    while True:
        action, details = pipe.recv()
        with warnings.catch_warnings(record=True, action="always") as person.warnings:
            try:
                person.has_failed = False
                pipe.send((None, getattr(person, action)(*details)))
            except Exception:
                pipe.send((traceback.format_exc(), None))


def _is_told_of_a_failure(wire):
    return "could not be saved" in (wire.scene["notice"] or "")


def _drills_done():
    drills = (drill for schedule in SCHEDULES.all() for drill in schedule.drills)
    return {("drill", drill.code) for drill in drills if drill.reviews}


def _moves_of(record):
    moves = [str(node.move) for node in record.mainline]
    return {
        ("match", record.rounds[0].views[0].code, *moves[: count + 1])
        for count in range(len(moves))
    }


class Person:
    def __init__(self):
        self.writes_to_fail, self.wires, self.records = [], [], []
        self.table = self.pad = self.quiz = None
        self._replace, os.replace = os.replace, self.replace

    def replace(self, source, target):
        if self.writes_to_fail and self.writes_to_fail.pop():
            self.has_failed = True
            full_disk()
        self._replace(source, target)

    def fail_writes(self, pattern):
        self.writes_to_fail = pattern

    def some_study(self, number):
        studies = [one for one in self.wires if one.scene["study"] and one.scene["study"]["here"]]
        if not studies:
            self.wires.append(study("a.gin"))
            return self.wires[-1]
        return studies[-1 - number % len(studies)]

    def study_a_file(self, name):
        if Path(name).exists():
            self.wires.append(wire := study(name))
            is_put_back = "is back" in (wire.scene["notice"] or "")
            assert (wire.widget.record != gin.load(name)) == is_put_back

    def study_something_new(self, empty):
        self.wires.append(wire := study() if empty else study(short_record()))
        if empty:
            wire.command("deal", text="78h 2cds Kc Qd 4s 5c Ad 9h", dealer=1)

    def play_and_study_the_match(self, seed, moves, review):
        if self.table is None:
            self.table = Wire(gin.play("easy", seed=seed))
            self.wires.append(self.table)
            if self.table.scene["callout"]:
                self.table.answer("Resume")
        table = play_on(self.table.widget, moves)
        if review:
            finish_hand(table)
            self.table.command("review")
        elif gin.saved_matches():
            self.wires.append(study(gin.saved_matches()[-1].record))
        return None if self.has_failed else _moves_of(table.record)

    def write_a_note(self, which, steps, vary, token):
        wire = self.some_study(which)
        for way in ("start", *["on"] * steps):
            wire.command("go", way=way)
        if vary:
            wire.command("play", move="take")
        refusal = comment(wire, f"{wire.scene['study']['here']['comment']} {token}")
        return None if refusal or _is_told_of_a_failure(wire) else {token}

    def write_a_note_from_python(self, source, which, token):
        """On a file, on a saved match or a trimmed copy of one, or on a record from before."""
        if source == "again" and self.records:
            record = self.records[which % len(self.records)]
        elif source in ("match", "trimmed") and gin.saved_matches():
            record = gin.saved_matches()[-1].record
            if source == "trimmed":
                record.mainline[0].delete()
        else:
            record = gin.load("a.gin")
        self.records.append(record)
        points = [record.rounds[0], *record.mainline[:2]]
        points[which % len(points)].comment += f" {token}"
        is_told = any("could not be stored" in str(one.message) for one in self.warnings)
        return None if is_told else {token}

    def press_save(self, which, name, answer):
        wire = self.some_study(which)
        if wire.command("save", name=name) is None and wire.scene["callout"]:
            wire.answer(answer)

    def save_from_python(self, which, name, made_afresh):
        with suppress(OSError):
            (short_record() if made_afresh else self.some_study(which).widget.record).save(name)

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

    def keep_score(self, points, new_sheet, run_again):
        if self.pad is None or run_again:
            self.pad = Wire(gin.ScorePad(name="Friday"))
        if new_sheet:
            self.pad.command("new sheet")
        self.pad.widget.add(points % 2, points)
        return None if _is_told_of_a_failure(self.pad) else {("points", points)}

    def answer(self, number, run_again):
        if self.quiz is None or run_again:
            self.quiz = Wire(gin.Exercise("7h 7d 7c 8c 9c As 2s 3s Kd Qh", name="Week 1"))
        self.quiz.widget.answer(number)
        return None if _is_told_of_a_failure(self.quiz) else {("answer", str(number))}

    def drill(self):
        with suppress(gin.GinError):  # none is due
            (wire := Wire(gin.progress([short_record()]).drills())).widget.answer("take")
            return None if _is_told_of_a_failure(wire) else _drills_done()
        return None

    def prefer(self, name):
        table = gin.play(save=False)
        table.set_state({"_preferences": table._preferences | {name: True}})
        return None if self.has_failed else {("preference", name)}

    def do_much(self, numbers):
        """As fast as it can, so that another kernel's changes come in between."""
        stored = set()
        for number in numbers:
            stored |= self.keep_score(number, False, False) | self.answer(number, False)
            stored |= self.write_a_note_from_python("match", 0, f"<note{number}>")
        return stored

    def look_for(self, expected):
        """Returns what cannot be found."""
        words, sheets = all_that_can_be_opened(), SHEETS.all()
        work = [one for quiz in ANSWERS.all() for one in quiz.answered()]
        found = {token for token in expected if isinstance(token, str) and token in words}
        found |= {("points", line.result.points) for sheet in sheets for line in sheet.rounds}
        found |= {("answer", text) for one in work for text, _ in one.answers}
        found |= {("preference", name) for name, on in load_settings().preferences.items() if on}
        found |= _drills_done().union(*(_moves_of(one.record) for one in gin.saved_matches()))
        return expected - found
