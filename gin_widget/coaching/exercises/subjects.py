"""Makes a question from whatever a teacher gives."""

from collections.abc import Callable, Sequence
from typing import Any

from gin_widget.coaching.exercises.decisions import ChooseTheDiscard, KnockOrWait, TakeOrDraw
from gin_widget.coaching.exercises.melds import CountTheDeadwood, FindTheLayout, IsItAMeld
from gin_widget.coaching.exercises.question import Group, Question, Row
from gin_widget.coaching.exercises.scoring import FindTheLayoffs, ScoreTheHand, ScoreTheMatch
from gin_widget.coaching.review import Decision
from gin_widget.coaching.verdict import Verdict
from gin_widget.engine.cards.hand import Hand, as_hand
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import Outcome
from gin_widget.explain.analysis import Analysis
from gin_widget.players.protocol import check_turn
from gin_widget.situations.code_reader import is_code
from gin_widget.situations.views import as_view

KINDS = ("meld", "deadwood", "layout", "draw", "discard", "knock", "layoff", "score", "match")
_ON_CARDS: dict[str, Callable[[Hand], Question]] = {
    "meld": IsItAMeld,
    "deadwood": CountTheDeadwood,
    "layout": FindTheLayout,
}
_NEEDS = {
    "draw": "a view with the upcard to take or leave",
    "discard": "a view with eleven cards",
    "knock": "a view with eleven cards that can knock",
    "layoff": "a view of a knock to defend, or gin.showdown(...) of one that is not gin",
    "score": "an outcome that is not void, as from gin.showdown(...)",
    "match": "a list of (winner, points)",
}


def read_kind(kind: object, or_else: str = "") -> str:
    if not isinstance(kind, str) or kind.strip().lower() not in KINDS:
        raise GinError(
            f"There is no kind {quoted(kind)}. The kinds are {', '.join(KINDS)}{or_else}."
        )
    return kind.strip().lower()


def question_on(subject: Any, kind: str | None, rules: Rules) -> Question:
    kind = None if kind is None else read_kind(kind)
    judged = subject.verdict if isinstance(subject, Decision) else subject
    opponent = judged.opponent if isinstance(judged, Verdict | Analysis) else "expert"
    if isinstance(subject, Question) and kind in (None, subject.kind):
        return subject
    subject = view_in(subject)
    is_list_of_scores = (
        isinstance(subject, list | tuple)
        and subject
        and all(isinstance(hand, list | tuple) for hand in subject)
    )
    if is_list_of_scores and kind in (None, "score", "match"):
        return ScoreTheMatch(subject, rules)
    if isinstance(subject, View) and kind not in _ON_CARDS:
        question = _on_view(subject, kind, opponent)
    elif isinstance(subject, Outcome):
        question = _on_outcome(subject, kind or "score", rules)
    elif kind is None or kind in _ON_CARDS:
        hand = subject.hand if isinstance(subject, View) else as_hand(subject)
        if not hand:
            raise GinError("An exercise needs some cards.")
        question = _ON_CARDS[kind or ("meld" if len(hand) < 6 else "deadwood")](hand)
    else:
        question = None
    if question is None:
        raise GinError(
            f'A "{kind or "score"}" exercise needs {_NEEDS.get(kind or "score", "cards")}.'
        )
    return question


def view_in(subject: Any) -> Any:
    """Return the view that a subject stands for, or the subject itself if it stands for none."""
    if isinstance(subject, Position):
        return subject.view(subject.turn or 0)
    has_view = is_code(subject) if isinstance(subject, str) else hasattr(subject, "view")
    return as_view(subject) if has_view else subject


def cards_to_show(subject: Any) -> tuple[Sequence[Row], Sequence[str]]:
    """Return the cards and the facts that go with a teacher's own question on some subject."""
    if isinstance(subject := view_in(subject), View):
        shown = question_on(subject, None, subject.rules)
        return shown.rows, shown.facts
    return ([] if subject is None else [Row("", [Group(list(Hand(subject)))])]), ()


def _on_view(view: View, kind: str | None, opponent: str) -> Question | None:
    if view.outcome:
        return _on_outcome(view.outcome, kind or "score", view.rules)
    check_turn(view)
    if view.phase == "layoff" and view.shown and kind in (None, "layoff"):
        return FindTheLayoffs(view.shown, view.public.open_melds, view.hand)
    if view.phase in ("offer", "draw") and kind in (None, "draw"):
        return TakeOrDraw(view, opponent)
    if view.phase == "discard" and kind in (None, "discard"):
        return ChooseTheDiscard(view, opponent)
    may_choose = {"knock", "discard"} <= {move.kind for move in view.legal_moves}
    return KnockOrWait(view, opponent) if may_choose and kind == "knock" else None


def _on_outcome(outcome: Outcome, kind: str, rules: Rules) -> Question | None:
    if (knocker := outcome.knocker) is None:
        return None
    shown = outcome.layouts[knocker]
    if kind == "layoff" and shown.deadwood:
        return FindTheLayoffs(shown, shown.melds, outcome.hands[1 - knocker])
    return ScoreTheHand(outcome, knocker, rules) if kind == "score" else None
