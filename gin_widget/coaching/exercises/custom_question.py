"""A teacher's own words and answers, laid over a question."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import starmap
from typing import Any

from gin_widget.coaching.exercises.question import (
    Form,
    Marking,
    Question,
    Remark,
    as_text,
    read_choice,
)
from gin_widget.coaching.exercises.subjects import cards_to_show
from gin_widget.coaching.exercises.typos import differ_by_typos
from gin_widget.engine.cards.card import each_card
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.text.cards import as_written, without_isolates
from gin_widget.explain.steps.step import Figure
from gin_widget.storage.quiz_answers import Work

_NO_CLUE = Remark("Read the question again, and rule out the answers that cannot be right.")
_NOT_IT = Remark("Try another answer, or ask for a hint.")


class MultipleChoice(Question):
    """A teacher's own question, which `Reworded` gives its words and answers."""

    kind = "choice"
    prompt = answer = ""
    clue, explanation = _NO_CLUE, Remark("")

    def __init__(self, choices: Sequence[object], cards: Any) -> None:
        self._choices = [without_isolates(str(choice)) for choice in choices]
        self.form = Form("choice", [*map(as_written, self._choices)])
        self.rows, self.facts = cards_to_show(cards)

    @property
    def _identity(self) -> object:
        return self._choices

    def understood(self, answer: str) -> str:
        return read_choice(answer, self._choices)

    def mark(self, answer: str) -> Marking:
        self.understood(answer)
        return Marking(False, Remark(""))


class NoQuestion(Question):
    """What an empty quiz shows in place of a question: the reason why it is empty."""

    kind, answer, form = "none", "", Form("choice", ())
    clue = explanation = Remark("")

    def __init__(self, reason: str) -> None:
        self.prompt = reason

    def understood(self, answer: str) -> object:
        raise GinError(f"This quiz has no questions. {self.prompt}")

    def mark(self, answer: str) -> Marking:
        raise GinError(f"This quiz has no questions. {self.prompt}")


class Reworded(Question):
    """A question with whichever parts a teacher has replaced."""

    def __init__(
        self,
        original: Question,
        prompt: str | None,
        answers: object,
        explanation: str | None,
        hint: str | None,
        replies: Mapping[Any, str] | None,
    ) -> None:
        self._original = original
        self._prompt, self._explanation, self._hint = (
            as_written(str(text)) if text else "" for text in (prompt, explanation, hint)
        )
        self.kind, self.form = original.kind, original.form
        self.rows, self.facts = original.rows, original.facts
        self.decision = original.decision
        self.prompt = self._prompt or original.prompt
        self._answers = _whole_answers(original, answers)
        self.is_judged = original.is_judged and not self._answers
        self._accepted = [original.understood(answer) for answer in self._answers]
        if not isinstance(replies, Mapping | None):
            raise GinError(f'replies is like {{"5s": "It has outs."}}, not {quoted(replies)}.')
        self._replies = {
            original.spelled(as_text(answer)): as_written(str(text))
            for answer, text in (replies or {}).items()
        }
        # Answers, replies and explanations are about these very cards, so they fit no others.
        if not (self._answers or self._replies or explanation):
            self.origin = original.origin

    def on_puzzle(self, puzzle: Question) -> Question:
        prompt, hint = map(without_isolates, (self._prompt, self._hint))
        return Reworded(self._original.on_puzzle(puzzle), prompt, None, None, hint, None)

    @property
    def _identity(self) -> object:
        return self._identity_with(self._prompt, self.choices)

    def _identity_with(self, prompt: str, choices: list[str]) -> object:
        original = choices or self._original._identity
        return [original, prompt] if prompt else original

    def answers_before_mending(self, work: Work) -> list[tuple[str, bool]] | None:
        old_choices = work.choices or self.choices
        # With the old words put back, the key proves that nothing else about it has changed.
        if self._key_with(self._identity_with(as_written(work.prompt), old_choices)) != work.key:
            return None
        if len(old_choices) != len(self.choices):
            return None
        mended = dict(zip(old_choices, self.choices, strict=True))
        texts = [(work.prompt, without_isolates(self._prompt)), *mended.items()]
        if not all(starmap(differ_by_typos, texts)):
            return None
        answers = [(mended.get(text, text), correct) for text, correct in work.answers]
        # If a mark would change, then those few letters changed the meaning.
        with suppress(GinError):
            if all(self.mark(text).correct == correct for text, correct in answers):
                return answers
        return None

    @property
    def _agrees(self) -> bool:
        """Whether the engine's hints and remarks lead to the teacher's answer."""
        return all(self._original.mark(answer).correct for answer in self._answers)

    def understood(self, answer: str) -> object:
        return self._original.understood(answer)

    def spelled(self, answer: str) -> str:
        return self._original.spelled(answer)

    def mark(self, answer: str) -> Marking:
        correct, remark = self._original.mark(answer)
        if self._accepted:
            by_the_engine, correct = correct, False
            with suppress(GinError):  # a group that is no meld is a wrong answer, not a slip
                correct = self.understood(answer) in self._accepted
            if by_the_engine != correct or not self._agrees:
                remark = self.explanation if correct else _NOT_IT
        with suppress(GinError):
            if reply := self._replies.get(self.spelled(answer)):
                return Marking(correct, Remark(reply, moves=remark.moves))
        return Marking(
            correct, Remark(self._explanation) if correct and self._explanation else remark
        )

    @property
    def clue(self) -> Remark:
        if self._hint:
            return Remark(self._hint)
        return self._original.clue if self._agrees else _NO_CLUE

    @property
    def answer(self) -> str:
        return self._answers[0] if self._answers else self._original.answer

    @property
    def explanation(self) -> Remark:
        if not self._answers:
            remark = self._original.explanation
            return remark._replace(opening=f"{remark.opening} {self._explanation}".strip())
        answers = (self.spelled(answer) for answer in self._answers)
        written = map(as_written, answers) if self.kind == "choice" else answers
        # Without quotes, "The answer is take" reads as a slip.
        is_words = self.form.mode in ("choice", "card")
        shown = " or ".join(f"“{answer}”" if is_words else answer for answer in written)
        return Remark(f"The answer is {shown}. {self._explanation}".strip())

    @property
    def figure(self) -> Figure | None:
        return None if self._answers else self._original.figure


def _whole_answers(question: Question, answers: object) -> list[str]:
    """Return the teacher's answers. A list may be several, or the melds or layoffs of one."""
    given = answers if isinstance(answers, list | tuple | set) else [answers]
    in_parts = question.form.mode in ("groups", "cards")
    texts = [as_text(answer if in_parts else str(answer)) for answer in given if answer is not None]
    is_nested = any(isinstance(answer, list | tuple) for answer in given)
    if not in_parts or is_nested or len(texts) < 2:
        return texts
    with suppress(GinError):
        cards = [card for text in texts for card in each_card(text)]
        are_apart = len({*cards}) == len(cards) and all(texts)
        if are_apart and not all(question.mark(text).correct for text in texts):
            return [as_text(texts)]
    return texts
