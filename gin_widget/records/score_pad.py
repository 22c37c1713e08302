"""A record kept as on a score pad, for a game with real cards: its rounds have only results."""

from collections.abc import Iterator

from gin_widget.engine.errors import GinError, seat_number, whole_number
from gin_widget.engine.rules import HIGHEST_LIMIT, Rules, check_can_double, highest_knock_limit
from gin_widget.engine.scoring.hand_score import (
    OutcomeKind,
    bonus_for,
    kind_by_counts,
    knock_needs,
    points_for,
    winner_of,
    working,
)
from gin_widget.engine.scoring.possible_results import VOID
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard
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


def add_line(record: Record, line: Line, first_start: Scoreboard, first_dealer: int) -> None:
    """After the end of a match, it begins the next."""
    following = record.next_start if record.rounds else (first_start, first_dealer)
    if following is None:
        raise GinError(f"Hand {len(record.rounds)} has no result yet. Correct that line first.")
    scoreboard, dealer = following
    with record.history.edit(f"hand {len(record.rounds) + 1}"):
        round_ = record.add_round(KnownDeal(first_dealer if dealer is None else dealer), scoreboard)
        round_.enter_result(line)


def correct_line(round_: Round, number: int, line: Line) -> None:
    with round_.editing(f"the correction of hand {number}"):
        round_.enter_result(line)


def score_again(record: Record, start: Scoreboard, first_dealer: int) -> list[int]:
    """With other rules, another head start or another first dealer, as one edit.

    Returns the numbers of the hands whose points may be wrong under the new rules.
    """
    if any(round_.deal.upcard for round_ in record.rounds):
        raise GinError(
            "Some of these hands have their cards, so the rules and the start must stay."
        )
    old, doubtful = record.rules, []
    hands = [(round_.result or VOID, round_.comment) for round_ in record.rounds]
    with record.history.edit("the change of rules or of the start"):
        record.start_over(start.rules)
        for number, (line, comment) in enumerate(hands, start=1):
            rebased = _with_new_bonus(line, old, start.rules)
            doubtful += [number] * (rebased is None)
            try:
                _add_at_least_its_points(record, rebased or line, start, first_dealer)
            except GinError as error:
                raise GinError(
                    f"Hand {number} is in the way. {error} Correct it, or begin a new sheet."
                ) from None
            record.rounds[-1].comment = comment
    return doubtful


def _with_new_bonus(line: Line, old: Rules, new: Rules) -> Line | None:
    """None if it depends on what a line does not say: its ending, or whether it was doubled."""
    if line.winner is None:
        return line
    kinds: tuple[OutcomeKind, ...] = (line.kind,) if line.kind else ("gin", "big gin", "undercut")
    changes = [bonus_for(new, kind) - bonus_for(old, kind) for kind in kinds]
    may_be_doubled = old.spades_double and line.points % 2 == 0
    if may_be_doubled and not new.spades_double:
        return None
    if not any(changes):
        return line
    is_known = line.kind and not may_be_doubled
    return line._replace(points=line.points + changes[0]) if is_known else None


def _add_at_least_its_points(record: Record, line: Line, start: Scoreboard, dealer: int) -> None:
    """An ending that the rules do not allow for those points is left unsaid."""
    try:
        add_line(record, line, start, dealer)
    except GinError:
        add_line(record, line._replace(kind=None), start, dealer)


def matches_in(record: Record) -> Iterator[list[Round]]:
    """The rounds of each. A new one begins wherever the score does not carry on."""
    rounds: list[Round] = []
    for round_ in record.rounds:
        following = sequel(rounds[-1]) if rounds else None
        if rounds and (following is None or following[0] != round_.scoreboard):
            yield rounds
            rounds = []
        rounds.append(round_)
    if rounds:
        yield rounds
