"""A class's notebooks are read as Moodle, Canvas and Google Classroom hand them over."""
# ruff: noqa: E501

import json
import re
import zlib
from base64 import b32decode
from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget.coaching.classroom import submissions
from gin_widget.coaching.classroom.hand_in import now
from gin_widget.coaching.classroom.notebooks import ANSWERS_TYPE
from gin_widget.records.zips import zipped
from gin_widget.storage.folder_id import folder_id
from tests.coaching.pupils import (
    answered,
    at_the_computer_of,
    cell_of,
    notebook_of,
    saved_by,
    text_by,
    write_all,
)
from tests.samples import ROOT

pytestmark = pytest.mark.usefixtures("in_tmp")

MOODLE = "{}_{}_assignsubmission_{}"
# Where the work of two pupils is, and what each is then called.
LAYOUTS = {
    "Moodle": ("Zoë Smith_71_assignsubmission_file/a.ipynb", "Li Wu_9_assignsubmission_file/a.ipynb", "Zoë Smith", "Li Wu"),
    "Moodle 3": ("Zoë Smith_71_assignsubmission_file_/a.ipynb", "Li Wu_9_assignsubmission_file_/b/c.ipynb", "Zoë Smith", "Li Wu"),
    "Moodle, flat": ("Zoë Smith_71_assignsubmission_file_a.ipynb", "Li Wu_9_assignsubmission_file_a.ipynb", "Zoë Smith", "Li Wu"),
    "Moodle, blind": ("Participant_71_assignsubmission_file/a.ipynb", "Participant_9_assignsubmission_file/a.ipynb", "Participant (71)", "Participant (9)"),
    "Canvas": ("smithzoë_340934_2084902_a-1.ipynb", "wuli_LATE_334244_3948034_a.ipynb", "smithzoë", "wuli"),
    "Canvas, blind": ("anon_Xy3kP_2084902_a.ipynb", "LATE_anon_b7QQa_3948034_a.ipynb", "anon_Xy3kP", "anon_b7QQa"),
    "Classroom": ("Outs/Zoë Smith - outs.ipynb", "Outs/Li Wu - outs.ipynb", "Zoë Smith", "Li Wu"),
    "Forms": ("Outs/outs - Zoë Smith.ipynb", "Outs/outs (1) - Li Wu.ipynb", "Zoë Smith", "Li Wu"),
    "Drive, no names": ("Outs/outs.ipynb", "Outs/outs(1).ipynb", "Outs/outs.ipynb", "Outs/outs(1).ipynb"),
    "renamed": ("week1 Zoë Smith.ipynb", "Li_Week_1 (2).ipynb", "Zoë Smith", "Li"),
    "folders": ("in/Zoë/ps/mine.ipynb", "in/Li/ps/outs.ipynb", "Zoë", "Li"),
    "files": ("5b/Zoë.ipynb", "5b/Li (2).ipynb.txt", "Zoë", "Li"),
}  # fmt: skip


def firsts(results):
    return {
        pupil: [row["answer"] for row in results.rows() if row["pupil"] == pupil]
        for pupil in results.pupils
    }


def read_zip(files):
    Path("handed-in.zip").write_bytes(zipped(files))
    return gin.class_results("handed-in.zip")


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_each_pupil_is_named_in_a_zip_a_folder_or_a_list_of_files(layout):
    files = {layout[0]: saved_by("Zoë", "yes", "9,7 %"), layout[1]: saved_by("Li", "no")}
    write_all({f"class/{name}": content for name, content in files.items()})
    results = read_zip(files)
    assert firsts(results) == {layout[2]: ["Yes", "9.7%"], layout[3]: ["No"]}
    assert results.late == ([layout[3]] if "LATE" in layout[1] else [])
    assert (results.unreadable, results.replaced, results.not_counted) == ([], [], [])
    assert results.rows() == gin.class_results("class").rows()
    listed = gin.class_results(Path("class", name) for name in files)
    assert sorted(firsts(listed).values()) == [["No"], ["Yes", "9.7%"]]


def test_a_pupils_folder_or_file_is_told_from_a_weeks():
    for pattern in ("{week}/{pupil}.ipynb", "{pupil}/{week}.ipynb"):
        done = [("Zoë", "first"), ("Li", "first"), ("Zoë", "second")]
        files = {
            pattern.format(pupil=pupil, week=week): saved_by(pupil, "yes", name=f"{week} quiz")
            for pupil, week in done
        }
        results = read_zip(files)
        assert firsts(results) == {"Li": ["Yes"], "Zoë": ["Yes", "Yes"]}
        assert "1 of 4" in results._repr_mimebundle_()["text/html"]


def test_whatever_else_is_in_a_download_is_read_or_named():
    def of(pupil, name, kind="file"):
        return f"{MOODLE.format(pupil, len(pupil), kind)}/{name}"

    page = f"<html><body><p>{text_by('Bo', 'no', typed='Your name')}</p>".replace("\n", "<br>")
    runs = "".join(f"<w:p><w:t>{line}</w:t></w:p>" for line in text_by("Cy", "yes").splitlines())
    whole = saved_by("Ann", "yes")
    inner = {
        "work/a.ipynb": whole,
        "work/.ipynb_checkpoints/a-checkpoint.ipynb": saved_by("Ann", "no"),
    }
    results = read_zip(
        {
            of("Ann", "work.zip"): zipped(inner | {"__MACOSX/work/._a.ipynb": b"\0"}),
            of("Bo", "onlinetext.html", "onlinetext"): page.encode(),
            of("Cy", "answers.docx"): zipped({"a.xml": b"<a/>", "word/d.xml": runs.encode()}),
            of("Di", "a.ipynb"): whole[:-40],
            of("Ed", "a.ipynb"): saved_by("Ed"),
            of("Flo", "a.zip"): zipped(inner)[:-40],
            of("Gus", "photo.png"): b"\x89PNG\0\xff",
            of("Hal", "a.ipynb"): b'{"cells": [{"cell_type": "code", "outputs": [3]}]}',
        }
    )
    assert firsts(results) == {"Ann": ["Yes"], "Bo": ["No"], "Cy": ["Yes"]}
    causes = {one.split("/")[1].split("_")[0]: one.split(": ")[1] for one in results.unreadable}
    assert causes == {
        "Di": "This notebook is damaged, or only part of it arrived.",
        "Ed": "It was saved with no answers in it.",
        "Flo": "This zip is damaged, or only part of it arrived.",
        "Gus": "It holds no answers.",
        "Hal": "This notebook is damaged, or only part of it arrived.",
    }


def test_one_damaged_or_oversized_file_does_not_spoil_a_zip(monkeypatch):
    monkeypatch.setattr(submissions, "_MOST_IN_A_FILE", 100_000)
    deep = saved_by("Di", "yes")
    for _ in range(5):
        deep = zipped({"again.zip": deep})
    files = {"Ann.ipynb": saved_by("Ann", "yes"), "Bo.ipynb": saved_by("Bo", "no")}
    data = bytearray(zipped(files | {"Cy.mp4": bytes(100_001), "Di.zip": deep}))
    data[200] ^= 0xFF
    Path("all.zip").write_bytes(data)
    results = gin.class_results("all.zip")
    assert results.pupils == ["Bo"]
    for told, cause in zip(results.unreadable, ("damaged", "too big", "many zips"), strict=True):
        assert cause in told


def test_a_second_submission_counts_and_keeps_what_it_does_not_answer_again():
    first, second = saved_by("at school", "no", "3/31"), saved_by("at home", "yes")
    results = read_zip({"wuli_334_1002_a.ipynb": first, "wuli_334_1001_a-1.ipynb": second})
    assert (firsts(results), results.replaced) == ({"wuli": ["Yes", "3/31"]}, ["wuli: Week 1"])


def test_a_pupil_who_hands_a_file_in_again_under_a_longer_name_is_counted_once():
    same, other = saved_by("Ed", "yes"), saved_by("Ed Wu", "no")
    files = {"week1 Ed.ipynb": same, "week1 Ed final.ipynb": same, "Ed Wu.ipynb": other}
    assert firsts(read_zip(files)) == {"Ed": ["Yes"], "Ed Wu": ["No"]}


def test_a_name_that_a_pupil_typed_is_used_unless_moodle_has_one():
    text = text_by("Li", "yes", typed="Li Wu")
    shown = {"output_type": "execute_result", "data": {"text/plain": repr(text)}}
    with at_the_computer_of("Li"):
        notebook = notebook_of(answered("no", name=None), {"cell_type": "code", "outputs": [shown]})
    for name, pupil in (("a.ipynb", "Li Wu"), ("wuli_334_1002_a.ipynb", "Li Wu")):
        assert firsts(read_zip({name: notebook})) == {pupil: ["No", "Yes"]}
    assert read_zip({MOODLE.format("Wu Li", 3, "file_a.ipynb"): notebook}).pupils == ["Wu Li"]


def test_exercises_with_one_name_or_none_are_numbered_through_the_notebook():
    for name in (None, "Sums"):
        with at_the_computer_of("Li"):
            sums = [gin.Exercise(question=f"{n} + 1?", answers=n + 1, name=name) for n in range(3)]
            sums[2].answer(3), sums[0].answer(7)
            results = read_zip({"Li.ipynb": notebook_of(*map(cell_of, [*sums, sums[0]]))})
        assert [(row["number"], row["correct"]) for row in results.rows()] == [
            (1, False),
            (3, True),
        ]
        assert "1 of 3" in results._repr_mimebundle_()["text/html"]


def test_a_notebook_holds_nothing_of_a_question_that_is_still_to_come():
    code = answered("no")["outputs"][0]["data"][ANSWERS_TYPE]
    digits = code.removeprefix("ginsaved1")[:-1].upper()
    held = zlib.decompress(b32decode(digits + "=" * (-len(digits) % 8))).decode()
    assert [work["answers"] for work in json.loads(held)["quiz"]["work"]] == [[["No", False]]]
    assert ("chance" in held, "3/31" in held) == (False, False)


def test_a_teachers_own_answers_are_not_counted_as_a_pupils():
    mine, more = answered("yes", "3/31"), answered("yes", name="More")
    with at_the_computer_of("Li"):
        half_done = notebook_of(answered("no"), more)
    results = read_zip({"Li.ipynb": half_done, "Zoë.ipynb": notebook_of(mine, more)})
    assert firsts(results) == {"Li": ["No"]}
    assert ["this computer" in one for one in results.not_counted] == [True, True]
    with pytest.raises(gin.GinError, match=r"No answers could be counted.*your own"):
        read_zip({MOODLE.format("Zoë", 3, "file/a.ipynb"): notebook_of(mine)})


def test_a_teacher_who_is_only_trying_it_out_sees_their_answers():
    results = read_zip({f"outs - {name}.ipynb": notebook_of(answered("yes")) for name in "AB"})
    assert (results.pupils, results.is_trial) == (["A", "B"], True)
    assert "probably your own" in results._repr_mimebundle_()["text/html"]


def test_answers_that_were_handed_out_from_another_computer_are_known_by_their_copies():
    handed_out = saved_by("a colleague", "yes", "3/31")
    write_all({"outs.ipynb": handed_out})
    files = {"Li - outs.ipynb": saved_by("Li", "no"), "Zoë - outs.ipynb": handed_out}
    twice = read_zip(files | {"Bo - outs.ipynb": handed_out})
    read_zip(files)
    for results in (twice, gin.class_results(["handed-in.zip", "outs.ipynb"])):
        assert (results.pupils, len(results.not_counted)) == (["Li"], 1)
        assert "Zoë - outs.ipynb" in results.not_counted[0]


def test_answers_that_were_handed_out_are_known_by_their_stamp_though_one_pupil_left_them():
    def worked_on(pupil, *answers, stamps):
        with at_the_computer_of(pupil):
            cell = answered(*answers)
            return cell, stamps | {folder_id(): now()}

    teachers, handed_out = worked_on("the teacher at home", "yes", "3/31", stamps={})
    work = {name: worked_on(name, "no", stamps=handed_out) for name in ("Li", "Bo")}
    work["Cy"] = worked_on("Cy", "yes", stamps=work["Li"][1])  # in a copy of Li's file
    work["Zoë"] = teachers, handed_out
    results = read_zip(
        {
            f"{name}.ipynb": notebook_of(cell, gin_last_answered=stamps)
            for name, (cell, stamps) in work.items()
        }
    )
    assert firsts(results) == {"Bo": ["No"], "Cy": ["Yes"], "Li": ["No"]}
    assert results.not_counted == [
        "handed-in.zip/Zoë.ipynb: Answers in it were already there when the notebook was handed out."
    ]


def test_on_a_shared_computer_an_answer_counts_for_the_pupil_who_gave_it():
    def sitting(answer, start_again=False):
        quiz = gin.Quiz(["789h", "Qs Ks As"], name="Melds")
        if start_again:
            quiz.start_again()
        quiz.answer(answer)
        return notebook_of(cell_of(quiz))

    with at_the_computer_of("the library"):
        files = {"Zoë.ipynb": sitting("yes"), "Li.ipynb": sitting("no")}
        files["Bo.ipynb"] = sitting("yes", start_again=True)
    results = read_zip(files)
    assert firsts(results) == {"Bo": ["Yes"], "Li": ["No"], "Zoë": ["Yes"]}
    assert results.not_counted == [
        "handed-in.zip/Li.ipynb: Answers in it were left on a shared computer by Zoë."
    ]


def test_a_saved_picture_is_the_same_whatever_was_answered():
    pages = [gin.Page("Runs", "Look.", ask="789h"), gin.Page("Aces", "That was a run.", ask="QKAs")]
    for widget in (gin.Exercise("789h"), gin.Quiz(["789h", "QKAs"]), gin.Lesson("Melds", pages)):
        fresh = widget._stand_in()["text/html"]
        widget.answer("yes")
        if not isinstance(widget, gin.Exercise):
            widget.next(), widget.answer("no")
        assert "Is this a meld?" in fresh
        assert widget._stand_in()["text/html"] == fresh


def test_a_notebook_in_the_first_format_is_still_read():
    rows = gin.class_results(ROOT / "tests/formats/notebook-1").rows()
    assert [(row["pupil"], row["answer"], row["correct"]) for row in rows] == [
        ("Zoe", "No", False),
        ("Zoe", "9.7%", True),
    ]


def test_a_pupils_code_is_not_run():
    with at_the_computer_of("Li"):
        cell = answered("yes") | {"source": "open('ran', 'w')"}
    assert read_zip({"Li.ipynb": notebook_of(cell)}).pupils == ["Li"]
    assert not Path("ran").exists()


def test_a_mistyped_quiz_is_answered_with_the_nearest_names():
    for name in ("Melds", "Week 1: outs", "Scoring", "Knocks"):
        answered("yes", name=name)
    with pytest.raises(gin.GinError, match=r'"Wek 1"\. The nearest names are "Week 1: outs", '):
        gin.answers("Wek 1").hand_in("Li")
    assert "Week 1: outs" in gin.answers("Wek 1")._repr_mimebundle_()["text/html"]


def test_the_teachers_first_page_leads_to_the_table_that_it_shows():
    page = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    quiz, trial, whole_class = re.findall(r"^```py\w*\n(.*?)\n```", page, re.M | re.S)

    def value_of(cell):
        statements, _, last = cell.rpartition("\n" if "Quiz" in cell else "\n\n")
        exec(statements, names := {"gin": gin})
        return eval(last, names)

    def saved_after(*answers):
        widget = value_of(quiz)
        for answer in answers:
            widget.answer(answer), widget.finished or widget.next()
        return notebook_of(cell_of(widget))

    write_all({"week1.ipynb": saved_after("no", 7)})
    assert value_of(trial).is_trial
    files = {}
    for pupil, answers in (("Li Wu", ("yes", 10, 9.7)), ("Zoë Smith", ("no", 10, "9.7%"))):
        with at_the_computer_of(pupil):
            files[f"week1 - {pupil}.ipynb"] = saved_after(*answers)
    read_zip(files)
    shown = re.findall(
        r"<t[hd][^>]*>([^<]*)", value_of(whole_class)._repr_mimebundle_()["text/html"]
    )
    printed = [cell.strip() for cell in re.findall(r"\|([^|\n-]+)(?=\|)", page)]
    assert (shown[:18], len(printed)) == (printed, 18)
