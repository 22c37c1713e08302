"""A teacher's question whose answer is a number, such as a count or a chance."""

import math
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from gin_widget.coaching.exercises.question import Form, Marking, Question, Remark
from gin_widget.coaching.exercises.subjects import cards_to_show
from gin_widget.coaching.exercises.typed_numbers import TypedNumber, read_typed_number
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.text.cards import as_written, without_isolates

_LARGEST_DENOMINATOR = 100_000
INCOMPLETE = (
    "A number question needs its words and its answer, as in "
    'gin.Exercise(question="What is the chance?", answers=3 / 31, tolerance=0.005).'
)


def asks_for_a_number(subject: object, kind: object, answers: object, tolerance: object) -> bool:
    """Whether an exercise with no choices is a number question. One on cards seldom is."""
    if isinstance(kind, str) and kind.strip().lower() == "number":
        return True
    if kind is not None and tolerance is not None:
        raise GinError(f"A tolerance is for a number question, and not for kind={quoted(kind)}.")
    is_fractional = isinstance(answers, float | Fraction) and bool(answers % 1)
    return kind is None and (
        tolerance is not None or is_fractional or (subject is None and answers is not None)
    )


class NumberQuestion(Question):
    """A question that takes a fraction, a decimal or a percentage.

    `Reworded` gives it its words and its hint. With no tolerance, an answer must be exact, or
    else rounded correctly to enough digits.
    """

    kind = "number"
    prompt = ""

    def __init__(
        self,
        cards: object,
        answers: object,
        tolerance: object,
        explanation: str | None,
        replies: Mapping[Any, str] | None,
    ) -> None:
        given = answers if isinstance(answers, list | tuple | set) else [answers]
        if answers is None or not given:
            raise GinError(INCOMPLETE)
        if not isinstance(replies, Mapping | None):
            raise GinError(f'replies is like {{"3/20": "Count again."}}, not {quoted(replies)}.')
        self._explanation = as_written(str(explanation)) if explanation else ""
        self.rows, self.facts = cards_to_show(cards)
        self._answers = [_teachers(answer, "answers") for answer in given]
        self._tolerance = None if tolerance is None else _teachers(tolerance, "tolerance").value
        if (self._tolerance or 0) < 0:
            raise GinError(f"tolerance must be 0 or more, not {quoted(tolerance)}.")
        in_percent = any(one.is_percentage for one in self._answers)
        if in_percent and self._tolerance and not _teachers(tolerance, "tolerance").is_percentage:
            raise GinError(
                'The answer is a percentage, so give the tolerance as one too, like "0.5%".'
            )
        self._replies = [
            (_teachers(answer, "Each key of replies").value, as_written(str(text)))
            for answer, text in (replies or {}).items()
        ]
        is_count = not self._tolerance and all(one.text.isdecimal() for one in self._answers)
        self.form = Form("number" if is_count else "fraction")

    def understood(self, answer: str) -> Fraction:
        return read_typed_number(answer).value

    def spelled(self, answer: str) -> str:
        return read_typed_number(answer).text

    def mark(self, answer: str) -> Marking:
        typed = read_typed_number(answer)
        correct = self._accepts(typed)
        # A reply that is meant for a wrong answer must not greet a right one that is near it.
        replies = [
            (abs(value - typed.value), text)
            for value, text in self._replies
            if self._matches(typed, value)
            and self._accepts(TypedNumber(value, "", Fraction(0))) == correct
        ]
        if replies:
            return Marking(correct, Remark(min(replies)[1]))
        if correct:
            return Marking(True, Remark(self._explanation) if self._explanation else self._said)
        return Marking(False, Remark(self._what_went_wrong(typed)))

    def _accepts(self, typed: TypedNumber) -> bool:
        return any(self._matches(typed, one.value) for one in self._answers)

    def _matches(self, typed: TypedNumber, exact: Fraction) -> bool:
        # The allowance is for a teacher's float, which is itself rounded.
        if abs(typed.value - exact) <= (self._tolerance or 0) + abs(exact) / 10**11:
            return True
        # That is two significant digits for a number below 1, and three for any other.
        has_digits = abs(exact) >= typed.step * (10 if abs(exact) < 1 else 100)
        return self._tolerance is None and has_digits and typed.is_rounded_from(exact)

    def _what_went_wrong(self, typed: TypedNumber) -> str:
        value, bare = typed.value, typed.text.removesuffix("%")
        exact = min((one.value for one in self._answers), key=lambda one: abs(one - value))

        def would_do(value: Fraction, step: Fraction = typed.step) -> bool:
            return self._accepts(typed._replace(value=value, step=step))

        if typed.is_percentage and would_do(value * 100, typed.step * 100):
            return f"Look at the % sign: {typed.text} is a hundred times smaller than {bare}."
        if not typed.is_percentage and would_do(value / 100, typed.step / 100):
            return f"Did you mean {bare}%? A percentage needs its % sign."
        if value and not typed.step and would_do(1 / value):
            return "Check which number goes above the line, and which below."
        if 0 < exact < 1 and would_do(1 - value):
            return "Read the question again: you may have worked out the opposite."
        if value and typed.step and typed.is_rounded_from(exact):
            return "That is rounded too far. Give more digits, or a fraction."
        return f"{typed.text} is too {'high' if value > exact else 'low'}."

    @property
    def clue(self) -> Remark:
        if self.form.mode == "number":
            return Remark("The answer is a whole number.")
        return Remark("You can answer with a fraction, a decimal or a percentage.")

    @property
    def answer(self) -> str:
        return self._answers[0].text

    @property
    def _said(self) -> Remark:
        return Remark(f"The answer is {' or '.join(map(_in_words, self._answers))}.")

    @property
    def explanation(self) -> Remark:
        return Remark(f"{self._said.opening} {self._explanation}".strip())


def _teachers(given: object, name: str) -> TypedNumber:
    """Return a number that a teacher gave, in the form that they are likely to have written."""
    if isinstance(given, str):
        with suppress(GinError):
            return read_typed_number(without_isolates(given))
    elif isinstance(given, Real | Decimal) and not isinstance(given, bool) and math.isfinite(given):
        short = f"{Decimal(f'{float(given):.12g}'):f}"
        simple = Fraction(float(given)).limit_denominator(_LARGEST_DENOMINATOR)
        if isinstance(given, int | Fraction | Decimal):
            return read_typed_number(str(given))
        if len(short.strip("-0.")) > 8 and math.isclose(simple, given, rel_tol=1e-13):
            return read_typed_number(str(simple))
        return read_typed_number(short)
    choices = " For an answer in words, give choices too." if name == "answers" else ""
    raise GinError(f'{name} must be a number, like 0.25 or "1/4", not {quoted(given)}.{choices}')


def _in_words(number: TypedNumber) -> str:
    """Return a number as it was given, and a fraction as a percentage or a decimal too."""
    if number.step or number.value.denominator == 1:
        return number.text
    scale, sign = (100, "%") if 0 < number.value < 1 else (1, "")
    rounded = Decimal(f"{float(number.value * scale):.3g}")
    about = "" if Fraction(rounded) == number.value * scale else "about "
    return f"{number.text} ({about}{rounded:f}{sign})"
