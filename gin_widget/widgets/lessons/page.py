"""A page of a lesson, as its author writes it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sized
from inspect import cleandoc, isroutine
from string import punctuation
from typing import Any, NamedTuple

import ipywidgets
import mistune

from gin_widget.coaching.exercises.question import Group, Question, Row, laid_out
from gin_widget.engine.cards.card import Card, each_card
from gin_widget.engine.cards.hand import Hand, Layout
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.text.names import tidied
from gin_widget.explain.principles import Principle, principle_meant, principle_named
from gin_widget.widgets.lessons.exercise import Quiz, as_question

_SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))
_CARD_OUTSIDE_A_TAG = re.compile(r"(?:10|[2-9JQKA])?([♣♦♥♠])(?![^<]*>)")
_SPACE_BETWEEN_CARDS = re.compile(r"(?<=[♣♦♥♠]) (?=(?:10|[2-9JQKA])[♣♦♥♠])")
_markdown: Callable[[str], Any] = mistune.create_markdown(escape=True, plugins=["table"])


class Exhibit(NamedTuple):
    """What a page shows beside its text. At most one of the four is filled in."""

    rows: tuple[Row, ...] = ()
    picture: str = ""
    widget: ipywidgets.DOMWidget | None = None
    excuse: str = ""  # why there is nothing to show yet


def as_html(markdown: str) -> str:
    """Return Markdown as HTML, with each card in its suit's colour. The text may be indented."""
    return _CARD_OUTSIDE_A_TAG.sub(
        lambda card: f'<span data-suit="{_SUITS[card[1]]}">{card[0]}</span>',
        _SPACE_BETWEEN_CARDS.sub("\u00a0", str(_markdown(cleandoc(markdown)))),
    )


def as_markdown(text: str) -> str:
    """Return Markdown that reads as this plain text, whatever marks are in it."""
    return "".join(f"\\{letter}" if letter in punctuation else letter for letter in text)


def some_text(value: object, what: str, example: str) -> str:
    """Return a heading or a name without stray spaces, or refuse a value that is not text."""
    if not isinstance(value, str) or not tidied(value):
        raise GinError(f'{what} is some text, like "{example}", not {quoted(value)}.')
    return tidied(value)


class Page:
    """A page is one part of a `gin.Lesson`: a few sentences, and something to see or to answer.

    Args:
        heading: A few words to go above the text.
        text: The text, in Markdown. Set a word in bold where you define it.
        show: What to show beside the text. Give some cards, a layout, or a dict of either by their
            captions. Anything else that draws itself will do too, such as an analysis, and so will
            a widget, such as a table. A function is called for its value each time the page opens.
            If the function raises a `GinError`, the message is shown, and the page is not yet done.
        ask: A question, or a list of questions to ask one at a time. Each is a `gin.Exercise`, or
            anything that `gin.Exercise` takes as its subject.
        rule: The name of one of `gin.principles()`, or a list of names. The rule is set out under
            the text, and again at the end of the lesson.
        topic: A word or two by which to group answers. In the lesson named "Week 1", the topic
            "runs" saves them as the quiz "Week 1: runs". With no topic, the quiz is "Week 1".

    Attributes:
        heading: The words above the text.
        text: The text, in Markdown.
        questions: The questions that the page asks.
        rules: The principles that the page teaches.
        topic: The topic of its questions, or None.

    >>> Page("Runs", "A **run** is three or more cards in a row.", ask=["7h 8h 9h", "Qs Ks As"])
    <Page: Runs>
    """

    def __init__(
        self,
        heading: str,
        text: str = "",
        *,
        show: object = None,
        ask: object = None,
        rule: str | Principle | Iterable[str | Principle] = (),
        topic: str | None = None,
    ) -> None:
        self.heading = some_text(heading, "A page's heading", "Runs")
        if not isinstance(text, str):
            raise GinError(
                f"A page's text is a string, not {quoted(text)}. Put cards in show= or in ask=."
            )
        self.text = text
        self.questions = _questions(ask)
        self.rules = [*map(_rule, rule if isinstance(rule, list | tuple) else [rule])]
        self.topic = None if topic is None else some_text(topic, "A topic", "runs")
        self._show = show if isroutine(show) else _exhibit(show)

    def exhibit(self) -> Exhibit:
        """Return what the page shows now."""
        if isinstance(self._show, Exhibit):
            return self._show
        try:
            return _exhibit(self._show())
        except GinError as error:
            return Exhibit(excuse=str(error))

    def __repr__(self) -> str:
        return f"<Page: {self.heading}>"


def _rule(name: object) -> Principle:
    if rule := principle_named(str(name)):
        return rule
    meant = principle_meant(str(name))
    advice = f"Did you mean {quoted(meant.name)}?" if meant else "gin.principles() lists them."
    raise GinError(f"There is no rule called {quoted(name)}. {advice}")


def _questions(ask: object) -> list[Question]:
    if isinstance(ask, Quiz):
        raise GinError("Give ask= the list of questions itself, without gin.Quiz around it.")
    if isinstance(ask, Iterable) and not isinstance(ask, Sized):
        raise GinError("A lesson must end, so give ask= a list, as in gin.puzzles(kind, 3).")
    if ask is None:
        return []
    return [*map(as_question, ask if isinstance(ask, list | tuple) else [ask])]


def _groups(cards: Any, caption: str = "") -> list[Group]:
    return laid_out(cards) if isinstance(cards, Layout) else [Group([*each_card(cards)], caption)]


def _exhibit(show: Any) -> Exhibit:
    if show is None:
        return Exhibit()
    if isinstance(show, ipywidgets.DOMWidget):
        return Exhibit(widget=show)
    if isinstance(show, str | Card | Hand | Layout | list | tuple):
        return Exhibit((Row("", _groups(show)),))
    if isinstance(show, Mapping):
        # Plain cards lie side by side in the first row, and each layout has a row to itself.
        layouts = {name: one for name, one in show.items() if isinstance(one, Layout)}
        plain = [_groups(show[name], str(name))[0] for name in show if name not in layouts]
        rows = [Row("", plain), *(Row(str(name), laid_out(one)) for name, one in layouts.items())]
        return Exhibit(tuple(row for row in rows if row.groups))
    if hasattr(show, "_repr_html_"):
        return Exhibit(picture=str(show._repr_html_()))
    bundle = show._repr_mimebundle_() if hasattr(show, "_repr_mimebundle_") else {}
    if "text/html" not in bundle:
        raise GinError(f"A page can show cards, a picture or a widget, but not {quoted(show)}.")
    return Exhibit(picture=bundle["text/html"])
