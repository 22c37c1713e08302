"""Tables of a pupil's answers, of a class's, and of its standings."""

from base64 import b64encode
from itertools import groupby

from gin_widget.coaching.classroom.class_results import Asked, ClassResults
from gin_widget.coaching.classroom.hand_in import Answers, HandedIn, Paper, score_of
from gin_widget.coaching.classroom.register import NO_NAME
from gin_widget.coaching.classroom.standings import Standings
from gin_widget.coaching.course import LESSONS, first_answers, lesson_of
from gin_widget.display.html_templates import filled
from gin_widget.display.pictures import picture
from gin_widget.engine.text.cards import in_symbols

_TRIAL = (
    "All of these answers were given on this computer, so they are probably your own. "
    "They will be left out once there are pupils' answers too."
)


@picture.register
def _answers(answers: Answers) -> str:
    def row(title: str, firsts: list[bool], total: int | None) -> tuple[str, str, str]:
        right, answered = sum(firsts), len(firsts)
        done = f"{answered} of {total}" if total else str(answered)
        if total and answered >= total:
            done += " ✓"
        return title, done if answered else "not begun", str(right) if answered else ""

    if answers.why_empty:
        return filled("tables", tables=[], notes=[answers.why_empty])
    lessons = [
        row(f"{number}. {lesson.title}", first_answers(answers.quizzes, number), lesson.questions)
        for number, lesson in enumerate(LESSONS, start=1)
    ]
    others = [
        row(one.name, [work.scores for work in one.answered()], one.question_count)
        for one in answers.quizzes
        if not lesson_of(one.name)
    ]
    rows = others if others and len(others) == len(answers.quizzes) else lessons + others
    return filled("tables", tables=[("", ["", "Answered", "Right first time"], rows)], notes=[])


@picture.register
def _handed_in(text: HandedIn) -> str:
    name = "".join(filter(str.isalnum, text.pupil))
    data = b64encode(text.encode(errors="replace")).decode()
    return filled("handed_in", text=str(text), data=data, name=f"answers-{name}.txt")


def _shown(asked: Asked, answer: str) -> str:
    """Return an answer with suit symbols, unless it is a choice in the teacher's own words."""
    return answer if asked.sample.is_choice else in_symbols(answer)


@picture.register
def _class_results(results: ClassResults) -> str:
    questions = results.questions

    def mark(asked: Asked, pupil: str) -> str:
        work = asked.work.get(pupil)
        return "" if work is None else "✓" if work.scores else "✗"

    # Out of all that the class was asked, so that a quiz which was skipped still counts.
    sizes = dict[str, int]()
    for quiz in (quiz for paper in results.papers for quiz in paper.quizzes):
        sizes[quiz.name] = max(sizes.get(quiz.name, 0), quiz.total or 0, len(quiz.answered()))

    def total(paper: Paper) -> str:
        return f"{score_of(paper.quizzes)[0]} of {sum(sizes.values())}"

    by_pupil = [
        [
            f"{paper.pupil} (late)" if paper.pupil in results.late else paper.pupil,
            total(paper),
            sum(quiz.restarts for quiz in paper.quizzes) or "",
            *(mark(one, paper.pupil) for one in questions),
        ]
        for paper in results.papers
    ]
    by_question = [
        [
            number,
            f"{one.quiz or NO_NAME}, question {one.number}",
            f"{one.prompt} {in_symbols(one.sample.cards)}",
            f"{one.right} of {len(one.work)}",
            _shown(one, one.sample.answers[0][0]) if one.right else "",
            "; ".join(f"{_shown(one, answer)} ×{count}" for answer, count in one.wrong_answers),
        ]
        for number, one in enumerate(questions, start=1)
    ]
    tables = [
        (
            "First answers, by pupil",
            ["Pupil", "Right", "Restarts", *range(1, len(questions) + 1)],
            by_pupil,
        ),
        (
            "By question",
            ["", "Quiz", "Question", "Right", "A right answer", "Commonest wrong answers"],
            by_question,
        ),
    ]
    notes = [
        *([_TRIAL] if results.is_trial else []),
        *(f"Not read: {one}" for one in results.unreadable),
        *(f"Not counted: {one}" for one in results.not_counted),
        *(f"Handed in twice, and the later answers count: {one}" for one in results.replaced),
    ]
    return filled("tables", tables=tables, notes=notes)


@picture.register
def _standings(standings: Standings) -> str:
    tables = []
    for number, group in groupby(standings.entries, key=lambda entry: entry.group):
        entries = list(group)
        complete = [one for one in entries if one.hands >= one.shared_hands]
        rows = [
            (
                one.player,
                one.opponent,
                one.result + ("" if one.total is None else f", {one.total} to {one.their_total}"),
                f"{one.points:+}".replace("-", "−"),
                f"{one.given_away:.1f}",
                1 + sum(other.given_away < one.given_away for other in complete)
                if one in complete
                else "",
            )
            for one in entries
        ]
        hands = "hand" if entries[0].shared_hands == 1 else f"{entries[0].shared_hands} hands"
        caption = f"Group {number} had the same deals. Points and care are over the first {hands}."
        tables.append(
            (
                caption,
                ["Player", "Against", "Result", "Points", "Given away", "Place for care"],
                rows,
            )
        )
    return filled("tables", tables=tables, notes=[])
