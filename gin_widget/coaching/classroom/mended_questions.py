"""Brings together the answers that pupils gave before and after a typo was mended."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import starmap

from gin_widget.coaching.classroom.submissions import Submission
from gin_widget.coaching.exercises.typos import differ_by_typos
from gin_widget.storage.quiz_answers import Work


def join_mended_questions(submissions: Sequence[Submission]) -> None:
    """Give one key to all the work on a question, whichever of its spellings the pupil saw."""
    by_quiz = defaultdict[str, dict[str, list[Work]]](dict)
    found_in = defaultdict[tuple[str, str], set[int]](set)
    for number, submission in enumerate(submissions):
        for quiz in (quiz for paper in submission.papers for quiz in paper.quizzes):
            for work in quiz.answered():
                by_quiz[quiz.name].setdefault(work.key, []).append(work)
                found_in[quiz.name, work.key].add(number)
    for name, questions in by_quiz.items():
        kept: list[str] = []
        for key, works in questions.items():
            # A pupil who answered both was asked two questions, however alike they read.
            apart = (one for one in kept if found_in[name, one].isdisjoint(found_in[name, key]))
            same = next((one for one in apart if _are_one_question(questions[one], works)), None)
            if same is None:
                kept.append(key)
                continue
            found_in[name, same] |= found_in[name, key]
            for work in works:
                work.key = same


def _are_one_question(these: list[Work], those: list[Work]) -> bool:
    first, second = these[0], those[0]
    if first.cards != second.cards or len({len(first.choices), len(second.choices)} - {0}) > 1:
        return False
    texts = [(first.prompt, second.prompt), *zip(first.choices, second.choices, strict=False)]
    # With the very same words, it was something else that made their keys differ.
    if all(this == that for this, that in texts) or not all(starmap(differ_by_typos, texts)):
        return False
    marks = {text: correct for work in these for text, correct in work.answers}
    return all(marks.get(text, mark) == mark for work in those for text, mark in work.answers)
