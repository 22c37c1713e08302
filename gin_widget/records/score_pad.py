"""A record kept as on a score pad, for a game with real cards: its rounds have only results."""

from collections.abc import Iterator

from gin_widget.engine.errors import GinError, seat_number, whole_number
from gin_widget.engine.hand_score import (
    bonus_for,
    kind_by_counts,
    knock_needs,
    points_for,
    winner_of,
    working,
)
from gin_widget.engine.rules import HIGHEST_LIMIT, Rules, check_can_double, highest_knock_limit
from gin_widget.engine.standing import Line, Standing
from gin_widget.records.partial_position import KnownDeal
from gin_widget.records.record import Record
from gin_widget.records.tree import Round, sequel


def line_from_counts(
    rules: Rules, knocker: int, knockers: object, defenders: object, big_gin: bool, doubled: bool
) -> tuple[Line, str]:
    """With the sum that gives it. The defender's deadwood is what is left after any layoffs."""
    shown = whole_number(knockers, "The knocker's deadwood", 0, HIGHEST_LIMIT)
    left = whole_number(defenders, "The defender's deadwood", 0, HIGHEST_LIMIT)
    check_can_double(rules, doubled)
    if shown > (limit := highest_knock_limit(rules)):
        raise GinError(f"The knocker has {shown} deadwood; {knock_needs(limit)}.")
    if big_gin and (shown or not rules.big_gin):
        raise GinError("Big Gin leaves no deadwood." if shown else "Big Gin is switched off.")
    kind = kind_by_counts(shown, left, big_gin)
    points = points_for(rules, kind, abs(left - shown), doubled)
    sum_ = working(
        kind, max(shown, left), min(shown, left), bonus_for(rules, kind), doubled, points
    )
    return Line(winner_of(kind, seat_number(knocker)), points, kind), sum_


def add_line(record: Record, line: Line, first_start: Standing, first_dealer: int) -> None:
    """After the end of a match, it begins the next."""
    following = record.next_start if record.rounds else (first_start, first_dealer)
    if following is None:
        raise GinError(f"Hand {len(record.rounds)} has no result yet. Correct that line first.")
    standing, dealer = following
    with record.history.edit(f"hand {len(record.rounds) + 1}"):
        round_ = record.add_round(KnownDeal(first_dealer if dealer is None else dealer), standing)
        round_.enter_result(line)


def correct_line(round_: Round, number: int, line: Line) -> None:
    with round_.editing(f"the correction of hand {number}"):
        round_.enter_result(line)


def under(record: Record, start: Standing, first_dealer: int) -> Record:
    """The same results with other rules, another head start or another first dealer."""
    if any(round_.deal.upcard for round_ in record.rounds):
        raise GinError(
            "Some of these hands have their cards, so the rules and the start must stay."
        )
    fresh = Record(rules=start.rules)
    fresh.title = record.title
    fresh.tags.update(record.tags)
    for number, round_ in enumerate(record.rounds, start=1):
        try:
            add_line(fresh, round_.result or Line(None, 0, "void"), start, first_dealer)
        except GinError as error:
            raise GinError(f"Hand {number} would not fit. {error} Correct it first.") from None
        fresh.rounds[-1].comment = round_.comment
    fresh.history.clear()
    return fresh


def matches_in(record: Record) -> Iterator[list[Round]]:
    """The rounds of each. A new one begins wherever the score does not carry on."""
    rounds: list[Round] = []
    for round_ in record.rounds:
        following = sequel(rounds[-1]) if rounds else None
        if rounds and (following is None or following[0] != round_.standing):
            yield rounds
            rounds = []
        rounds.append(round_)
    if rounds:
        yield rounds
