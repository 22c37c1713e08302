"""Gives a named quiz the puzzles that it had before, even if Expert would no longer pick them."""

from collections import Counter
from collections.abc import Iterator

from gin_widget.coaching.exercises.puzzles import questions_from
from gin_widget.coaching.exercises.question import PuzzleOrigin, Question
from gin_widget.storage.quiz_answers import QuizAnswers

Puzzles = dict[str, tuple[str, str]]  # as `QuizAnswers` has them

_SPARE_HANDS = 30  # searched beyond twice as many as today's Expert needed


class KeptPuzzles:
    """The puzzles of one quiz, counted as they are drawn, since two calls may look alike."""

    def __init__(self) -> None:
        self._drawn = Counter[str]()

    def swapped_into(
        self, questions: list[Question], answers: QuizAnswers
    ) -> tuple[list[Question], Puzzles]:
        """Return the next questions with their earlier puzzles, and the puzzles that are new."""
        chosen, new = [], {}
        for question in questions if answers.puzzles else _as_answered(questions, answers):
            earlier = None
            if origin := question.origin:
                self._drawn[origin.place] += 1
                place = f"{origin.place} {self._drawn[origin.place]}"
                if saved := answers.puzzles.get(place):
                    seed, key = saved
                    found = [question] if key == origin.key else _on_hand(question, origin, seed)
                    earlier = next((one for one in found if _puzzle_key(one) == key), None)
                if earlier is None:
                    new[place] = (origin.seed, origin.key)
            chosen.append(earlier or question)
        return chosen, new


def _puzzle_key(question: Question) -> str | None:
    """Return the key that a puzzle had before any teacher reworded it."""
    return question.origin and question.origin.key


def _on_hand(question: Question, origin: PuzzleOrigin, seed: str) -> Iterator[Question]:
    """Yield the question as it would be asked about each puzzle that a hand's seed could give."""
    for puzzle in questions_from(origin.kind, origin.difficulty, seed):
        puzzle.origin = origin._replace(seed=seed, key=puzzle.key)
        yield question.on_puzzle(puzzle)


def _as_answered(questions: list[Question], answers: QuizAnswers) -> list[Question]:
    """Put answered puzzles in place of unanswered ones. Version 0.2 saved only their keys."""
    answered = {work.key for work in answers.answered()}
    lost = answered - {question.key for question in questions}
    seeded = [(q, q.origin) for q in questions if q.origin and q.origin.given_seed is not None]
    hands = {origin.call: 2 * origin.hand + _SPARE_HANDS for _, origin in seeded}
    searches: dict[str, Iterator[Question]] = {}
    found = {}
    for question, origin in seeded:
        if lost and question.key not in answered:
            search = _on_hands(question, origin, hands[origin.call])
            candidates = searches.setdefault(origin.call, search)
            if earlier := next((one for one in candidates if one.key in lost), None):
                lost.remove(earlier.key)
                assert earlier.origin is not None
                earlier.origin = earlier.origin._replace(number=origin.number)
                found[id(question)] = earlier
    return [found.get(id(question), question) for question in questions]


def _on_hands(question: Question, origin: PuzzleOrigin, hands: int) -> Iterator[Question]:
    for hand in range(hands):
        yield from _on_hand(question, origin, f"{origin.given_seed}/{hand}")
