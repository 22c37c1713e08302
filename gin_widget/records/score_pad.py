"""A record kept as on a score pad, for a game with real cards: each hand is a `PadLine`."""

from collections.abc import Iterator
from functools import partial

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
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard
from gin_widget.records.edits import add_round, next_start
from gin_widget.records.record import Record
from gin_widget.records.results import why_not_under
from gin_widget.records.rounds import PadLine
from gin_widget.records.tags import checked_name
from gin_widget.records.tree import SheetEntry, sequel, set_rounds


def line_from_counts(
    rules: Rules, knocker: int, knockers: object, defenders: object, big_gin: bool, doubled: bool
) -> tuple[Line, str]:
    """The line, and the sum that gives it. The defender's deadwood is counted after layoffs."""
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
    """After the end of a match, the line begins the next."""
    following = next_start(record) if record.rounds else (first_start, first_dealer)
    if following is None:
        raise GinError(f"Hand {len(record.rounds)} has no result yet. Correct that line first.")
    scoreboard, dealer = following
    if reason := why_not_under(record.rules, line):
        raise GinError(reason)
    add_round(record, PadLine(first_dealer if dealer is None else dealer, line, scoreboard))


def correct_line(entry: SheetEntry, number: int, line: Line) -> None:
    with entry.editing(f"the correction of hand {number}"):
        entry.enter_result(line)


def score_again(record: Record, start: Scoreboard, first_dealer: int) -> list[int]:
    """Within an edit, add the sheet up with other rules, another head start or another dealer.

    Returns the numbers of the hands whose points may be wrong under the new rules.
    """
    lines = [one for one in record.rounds if isinstance(one, PadLine)]
    if len(lines) < len(record.rounds):
        raise GinError(
            "Some of these hands have their cards, so the rules and the start must stay."
        )
    old, new, doubtful = record.rules, start.rules, []
    for name in record.tags:
        checked_name(name, new)
    set_rounds(record, [])
    record.history.change(partial(setattr, record.tags, "rules"), old, new)
    for number, before in enumerate(lines, start=1):
        line = before.result if new == old else _under_new_rules(before.result, old, new)
        if line is None or why_not_under(new, line):
            doubtful.append(number)
            line = line or before.result
        try:
            # An ending that the rules do not allow for those points is left unsaid.
            kind = None if why_not_under(new, line) else line.kind
            add_line(record, line._replace(kind=kind), start, first_dealer)
        except GinError as error:
            raise GinError(
                f"Hand {number} is in the way. {error} Correct it, or begin a new sheet."
            ) from None
        record.rounds[-1].comment, record.rounds[-1].highlights = before.comment, before.highlights
    return doubtful


def _under_new_rules(line: Line, old: Rules, new: Rules) -> Line | None:
    """None if it depends on what a line does not say: its ending, or whether it was doubled."""
    if line.winner is None:
        return line
    may_be_doubled = old.spades_double and line.points % 2 == 0
    if new.spades_double != old.spades_double and (may_be_doubled or new.spades_double):
        return None
    kinds: tuple[OutcomeKind, ...] = (line.kind,) if line.kind else ("gin", "big gin", "undercut")
    changes = [
        bonus_for(new, _ending(kind, new)) - bonus_for(old, _ending(kind, old)) for kind in kinds
    ]
    if any(changes) and (may_be_doubled or not line.kind):
        return None
    return Line(line.winner, line.points + changes[0], line.kind and _ending(line.kind, new))


def _ending(kind: OutcomeKind, rules: Rules) -> OutcomeKind:
    """Where there is no Big Gin, those cards would have gone gin."""
    return "gin" if kind == "big gin" and not rules.big_gin else kind


def matches_in(record: Record) -> Iterator[list[SheetEntry]]:
    """The hands of each match. A new one begins wherever the score does not carry on."""
    rounds: list[SheetEntry] = []
    for round_ in record.rounds:
        following = sequel(rounds[-1]) if rounds else None
        if rounds and (following is None or following[0] != round_.scoreboard):
            yield rounds
            rounds = []
        rounds.append(round_)
    if rounds:
        yield rounds
