"""A pupil's work is kept, and reaches the teacher."""

import quopri
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gin_widget as gin
from gin_widget.storage import quiz_answers
from tests.samples import DEFENDER, full_disk
from tests.widgets.wire import Wire

QUESTIONS = ["7h 8h 9h", DEFENDER, "Qs Ks As"]


def quiz_after(*answers, questions=QUESTIONS, name="Week 1"):
    quiz = gin.Quiz(questions, name=name)
    for answer in answers:
        quiz.answer(answer)
        if not quiz.finished:
            quiz.next()
    return quiz


def test_a_named_quiz_goes_on_from_its_answers_and_an_unnamed_one_is_fresh(home):
    quiz_after("yes", 30, name=None)
    assert (gin.Quiz(QUESTIONS).results, (home / "answers").exists()) == ((), False)
    quiz_after("yes", 30)
    again = quiz_after()
    assert (again.results, again.result, again._scene["number"]) == ((True, False), False, 2)
    again.answer(22)
    again = quiz_after()
    assert (again.results, again.attempts, again._scene["number"]) == ((True, False), 0, 3)
    again.answer("yes")
    last = quiz_after()
    assert (repr(last), last.finished, last.result) == (
        "<Quiz: 1 right of 3 answered>",
        True,
        False,
    )
    assert last._scene["remark"] == again._scene["remark"]


def test_running_it_again_gives_no_second_first_answer_until_the_pupil_starts_again():
    assert not gin.Exercise("789h", name="Runs").answer("no")
    exercise = gin.Exercise("789h", name=" Runs ")
    assert (exercise.result, exercise.answer("yes"), exercise.attempts) == (False, True, 2)
    assert [row["correct"] for row in gin.answers().rows()] == [False]
    assert Wire(exercise).command("start again") is None
    assert (exercise.result, gin.Exercise("789h", name="Runs").attempts) == (None, 0)
    exercise.answer("yes")
    (row,) = gin.class_results(gin.answers().hand_in("Li")).rows()
    assert (row["correct"], row["restarts"]) == (True, 1)


def test_answers_follow_their_questions_when_a_teacher_changes_the_quiz():
    quiz_after("yes", 22)
    changed = quiz_after(questions=["2c 2d 2h", DEFENDER])
    assert (changed.results, changed._scene["number"]) == ((True,), 1)
    changed.answer("no")
    assert changed.finished
    assert quiz_after().results == (True, True)


def test_two_copies_of_a_quiz_lose_none_of_each_others_first_answers():
    first, second = quiz_after(), quiz_after()
    first.answer("no"), first.next(), first.answer(22)
    second.answer("yes")
    assert quiz_after().results == (False, True)


def test_an_endless_quiz_goes_on_too():
    answers = [puzzle.answer for puzzle in gin.puzzles("meld", 2, seed=1)]
    quiz_after(*answers, questions=gin.puzzles("meld", seed=1))
    again = quiz_after(questions=gin.puzzles("meld", seed=1))
    assert (len(again.results), again._scene["number"], again.finished) == (2, 3, False)


def test_a_full_disk_is_told_and_the_next_answer_keeps_both(monkeypatch):
    quiz = quiz_after()
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.replace", full_disk)
        quiz.answer("yes")
    assert "could not be saved: No space left" in quiz._scene["notice"]
    quiz.next(), quiz.answer(22)
    assert (quiz._scene["notice"], quiz_after().results) == ("", (True, True))


def test_a_damaged_file_of_answers_is_set_aside(home):
    quiz_after("yes")
    (path,) = (home / "answers").iterdir()
    path.write_text("{oops", encoding="utf-8")
    with pytest.warns(UserWarning, match="cannot be read"):
        assert quiz_after("no").results == (False,)
    assert path.with_stem(f"{path.stem}.damaged").read_text(encoding="utf-8") == "{oops"
    assert len(quiz_answers.ANSWERS.all()) == 1


@pytest.fixture
def handed_in(tmp_path, monkeypatch):
    def hand_in(pupil, *answers, path=None):
        monkeypatch.setenv("GIN_WIDGET_HOME", str(tmp_path / f"{pupil} {len(answers)}"))
        quiz_after(*answers)
        return gin.answers().hand_in(pupil, path)

    return hand_in


def test_a_folder_of_answers_is_one_table_with_the_commonest_wrong_ones(handed_in, in_tmp):
    handed_in("Zoë", "yes", 30, "yes", path="zoe.txt")
    handed_in("<b>Li</b>", "Yes", " 30 points", path="li.txt")
    handed_in("Sam", "no", 9, "no", path="sam.txt")
    Path("notes.txt").write_text("Nothing here.", encoding="utf-8")
    Path("cut.txt").write_text(Path("sam.txt").read_text(encoding="utf-8")[:150], encoding="utf-8")
    results = gin.class_results(".")
    assert results.pupils == ["<b>Li</b>", "Sam", "Zoë"]
    assert [one.right for one in results.questions] == [2, 0, 1]
    assert results.questions[1].wrong_answers == [("30", 2), ("9", 1)]
    assert results.unreadable == [
        "cut.txt: The code is damaged or cut short.",
        "notes.txt: It holds no answers.",
    ]
    page = results._repr_mimebundle_()["text/html"]
    assert ("&lt;b&gt;Li" in page, "30 ×2" in page, len(results.rows())) == (True, True, 8)


@pytest.mark.parametrize(
    "as_sent",
    [
        lambda text: text.replace("\n", "\r\n> ").encode("cp1252"),
        lambda text: f"Dear teacher,\n{text.upper()}Thanks, Zoë".encode("utf-16"),
        lambda text: quopri.encodestring(text.replace("\n", "").encode()),
        lambda text: f"<p>{text}</p>".replace("\n", "\u00a0").encode("utf-8-sig"),
    ],
)
def test_the_text_survives_mail_and_editors(handed_in, in_tmp, as_sent):
    text = handed_in("Zoë", "yes", 30)
    Path("sent.txt").write_bytes(as_sent(text))
    assert gin.class_results("sent.txt").rows() == gin.class_results(text).rows()


def test_pasted_texts_are_read_together_and_a_pupils_later_one_counts(handed_in):
    texts = [handed_in("zoë", "no"), handed_in("Li", "yes"), handed_in("Zoë", "yes", 22)]
    for given in (texts, " and ".join(texts)):
        assert [row["correct"] for row in gin.class_results(given).rows()] == [True] * 3
        assert gin.class_results(given).replaced == ["zoë: Week 1"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gin.answers().hand_in("Zoë"), "no answers to hand in"),
        (lambda: gin.answers().hand_in(" "), "Give your name"),
        (lambda: gin.class_results("nowhere"), "no such folder"),
        (lambda: gin.class_results("ginanswers9abc0"), "newer gin-widget"),
        (lambda: gin.Quiz(QUESTIONS, name=3), "A name is some text"),
        (lambda: gin.standings([]), "no records"),
        (lambda: gin.standings("class/"), "no such folder"),
    ],
)
def test_a_slip_is_named(call, cause):
    with pytest.raises(gin.GinError, match=cause):
        call()


def test_a_worksheet_has_no_answers_and_its_key_has_them_all(in_tmp):
    quiz = gin.Quiz([*QUESTIONS, gin.situation("789h 2cds Ah 4d 45s Kc")], name="Week <1>")
    sheet, key = quiz.to_html("sheet.html"), quiz.to_html(answers=True)
    assert Path("sheet.html").read_text(encoding="utf-8") == sheet
    assert (sheet.count("<li>"), "Week &lt;1&gt;" in sheet) == (4, True)
    for answer in ("A run: 3", "= 22", "aces are low", "Throw K♣"):
        assert (answer in sheet, answer in key) == (False, True)
    # Gold also underlines a meld, but only the ring round a card is tall.
    rings = [re.findall(r'height="\d{2,}"[^>]* fill="#ffd772"', page) for page in (sheet, key)]
    assert [*map(len, rings)] == [0, 1]
    endless = gin.Quiz(gin.puzzles("meld", seed=1))
    assert (endless.to_html().count("<li>"), endless._scene["number"]) == (20, 1)


def test_a_class_that_played_one_seed_is_set_side_by_side(in_tmp):
    rules = gin.Rules(target=30)
    hinted, easy = gin.bot("expert", opponent="standard"), gin.bot("easy", seed=1)
    for name, player, seed in (("Ann", hinted, 4), ("Bo", easy, 4), ("Cy", easy, 5)):
        table = gin.play("standard", seed=seed, rules=rules, save=False)
        while not table.match.result:
            table.next_round() if table.phase == "over" else table.play(player(table.view))
        table.record.save(f"{name}.gin")
    standings = gin.standings(gin.load_all("."))
    rows = {row["player"]: row for row in standings.rows()}
    assert {name: row["group"] for name, row in rows.items()} == {"Ann": 1, "Bo": 1, "Cy": 2}
    assert rows["Ann"]["given_away"] == 0 < rows["Bo"]["given_away"]
    assert rows["Ann"]["total"] == gin.load("Ann.gin").result.totals[0]
    leads = [row["total"] - row["their_total"] for row in standings.rows()[:2]]
    assert leads == sorted(leads, reverse=True)
    assert standings._repr_mimebundle_()["text/html"].count("<table>") == 2


def test_an_older_copy_does_not_undo_starting_again():
    older = quiz_after("no", 30)
    quiz_after().start_again()
    Wire(older).command("hint")
    assert quiz_after("yes", 22).results == (True, True)


def test_a_corrected_key_marks_the_kept_answers_again():
    def exercise(right):
        return gin.Exercise(question="How many?", choices=[7, 10], answers=right, name="Deal")

    assert not exercise(7).answer(10)
    assert (exercise(10).result, gin.answers().rows()[0]["correct"]) == (True, True)


def test_a_later_hand_in_leaves_a_quiz_that_it_does_not_answer():
    first, _ = quiz_after("yes"), quiz_after("no", name="Week 10")
    assert len(gin.answers("week 1").rows()) == 1
    texts = [gin.answers().hand_in("Zoe\u0308")]
    first.start_again()
    texts += [gin.answers().hand_in("Zoë"), "I forgot.\nSorry."]
    results = gin.class_results(iter(texts))
    assert ([row["quiz"] for row in results.rows()], len(results.unreadable)) == (
        ["Week 1", "Week 10"],
        1,
    )


def test_answers_that_cannot_be_written_can_still_be_handed_in(home):
    home.write_text("a file where the folder should be", encoding="utf-8")
    quiz_after("yes")
    assert gin.answers().hand_in("Li").startswith("Gin Rummy: Li, 1 right of 1")


def test_a_layout_that_cannot_be_read_is_a_wrong_answer_that_is_kept():
    assert not gin.Exercise(DEFENDER, "layout", name="Groups").answer("zz")
    assert gin.Exercise(DEFENDER, "layout", name="Groups").attempts == 1


def handed_in_rows(*fields):
    rows = gin.class_results(gin.answers().hand_in("Li")).rows()
    assert len(rows) == len(gin.answers().rows())
    return [tuple(row[field] for field in fields) for row in rows]


UNSEEDED = {
    "a list": lambda: gin.puzzles("deadwood", 2),
    "endless": lambda: gin.puzzles("deadwood"),
    "two calls": lambda: [*gin.puzzles("deadwood", 1), *gin.puzzles("deadwood", 1)],
    "mixed": lambda: [DEFENDER, *gin.puzzles("score", 2, difficulty="easy")],
    "with a hint": lambda: [gin.Exercise(one, hint="Count.") for one in gin.puzzles("deadwood", 2)],
}


@pytest.mark.parametrize("questions", UNSEEDED.values(), ids=UNSEEDED)
def test_puzzles_with_no_seed_come_back_only_in_a_named_quiz(questions):
    def keys(quiz):
        return [question.key for question in quiz._attempt.questions(2)]

    first = quiz_after(999, 998, questions=questions())
    again = quiz_after(questions=questions())
    assert (keys(again), again.results) == (keys(first), (False, False))
    assert again._attempt.questions(1)[0].hint == first._attempt.questions(1)[0].hint
    assert handed_in_rows("answer") == [("999",), ("998",)]
    others = [keys(gin.Quiz(questions(), name=name)) for name in (None, None, "Week 2")]
    assert len({tuple(one) for one in [keys(first), *others]}) == 4
    assert [quiz.name for quiz in gin.answers().quizzes] == ["Week 1"]


def test_a_named_quiz_first_asks_the_very_puzzles_that_it_was_given():
    def exercises(puzzles):
        return [gin.Exercise(puzzle, name="Sums") for puzzle in puzzles]

    puzzles = gin.puzzles("deadwood", 3)
    assert all(map(gin.Exercise.answer, exercises(puzzles), [one.answer for one in puzzles]))
    assert [one.result for one in exercises(gin.puzzles("deadwood", 3))] == [True] * 3
    assert len(gin.answers().rows()) == 3


def test_a_teachers_answer_is_never_put_to_another_puzzle():
    for _ in range(2):
        (puzzle,) = gin.puzzles("deadwood", 1)
        exercise = gin.Exercise(puzzle, answers=puzzle.answer, name="Sums")
        assert exercise._attempt.question.rows == puzzle.rows
        exercise.answer(puzzle.answer)
    assert handed_in_rows("correct") == [(True,), (True,)]


def test_two_exercises_of_one_name_are_both_handed_in_and_start_again_apart():
    run, wrap = (gin.Exercise(cards, name="Melds") for cards in ("789h", "Qs Ks As"))
    run.answer("yes"), wrap.answer("yes"), run.answer("no")
    assert sorted(handed_in_rows("correct", "attempts")) == [(False, 1), (True, 2)]
    assert "2 of 2" in gin.answers()._repr_mimebundle_()["text/html"]
    assert gin.Exercise("Qs Ks As", name="Melds").attempts == 1
    wrap.start_again()
    assert handed_in_rows("correct", "attempts") == [(True, 2)]


def test_an_answer_to_a_question_that_was_taken_out_is_still_handed_in():
    quiz_after("yes", 30)
    before = gin.answers().hand_in("Ann")
    assert quiz_after(questions=[DEFENDER]).results == (False,)
    assert sorted(handed_in_rows("answer")) == [("30",), ("Yes",)]
    results = gin.class_results([before, gin.answers().hand_in("Bo")])
    assert [len(question.work) for question in results.questions] == [2, 2]


def test_a_question_that_is_asked_twice_keeps_each_answer_in_its_place():
    quiz_after("yes", 22, "no", questions=["789h", DEFENDER, "789h"])
    moved = quiz_after(questions=[DEFENDER, "Qs Ks As", "789h", "789h"])
    assert [(row["number"], row["answer"]) for row in moved.rows()] == [
        (1, "22"),
        (3, "No"),
        (4, "Yes"),
    ]


def test_hints_attempts_and_shown_answers_add_up_across_tabs():
    one, other = quiz_after(), quiz_after()
    Wire(one).command("hint")
    other.answer("no"), one.answer("no")
    Wire(one).command("solution")
    other.answer("yes")
    assert handed_in_rows("hinted", "attempts", "shown", "correct") == [(True, 3, True, False)]


def test_a_tab_that_is_behind_skips_what_another_has_answered():
    behind, _ = quiz_after(), quiz_after("yes", 22)
    Wire(behind).command("hint")
    behind.next()
    assert (behind._scene["number"], handed_in_rows("hinted")) == (3, [(False,), (False,)])


def test_an_older_tab_is_not_shown_the_answer_once_the_quiz_has_started_again():
    older = quiz_after()
    older.answer("no")
    quiz_after().start_again()
    Wire(older).command("solution")
    assert (older._scene["state"], older.attempts, gin.answers().rows()) == ("open", 0, [])


def test_two_kernels_that_answer_at_once_lose_no_attempt():
    program = """if True:
        import gin_widget as gin
        exercise = gin.Exercise("789h", name="Runs")
        print(flush=True), input()
        for _ in range(30):
            exercise.answer("no")
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", program], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", program], **pipes) as other,
    ):
        one.stdout.readline(), other.stdout.readline()
        for kernel in (one, other):
            kernel.stdin.write(b"\n"), kernel.stdin.flush()
    assert handed_in_rows("attempts") == [(60,)]


def test_answers_given_while_the_disk_is_full_count_once_each(monkeypatch):
    quiz = quiz_after()
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.replace", full_disk)
        quiz.answer("no"), quiz.answer("no")
        assert (quiz.attempts, handed_in_rows("attempts")) == (2, [(2,)])
    quiz.answer("yes")
    assert (quiz.attempts, handed_in_rows("attempts")) == (3, [(3,)])


def test_printing_an_endless_quiz_does_not_give_it_the_answers_of_its_namesake():
    endless = quiz_after(999, questions=gin.puzzles("deadwood"))
    quiz_after("yes")
    endless.to_html()
    assert [row["answer"] for row in endless.rows()] == ["999"]
