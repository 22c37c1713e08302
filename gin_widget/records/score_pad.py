"""A record kept as on a score pad, for a game with real cards: each hand is a `PadLine`."""

from collections.abc import Iterator
from contextlib import suppress

from gin_widget.engine.errors import GinError, seat_number, whole_number
from gin_widget.engine.rules import HIGHEST_LIMIT, Rules, check_can_double, highest_knock_limit
from gin_widget.engine.scoring.hand_score import (
    bonus_for,
    kind_by_counts,
    knock_needs,
    points_for,
    winner_of,
    working,
)
from gin_widget.engine.scoring.scoreboard import Line, Scoreboard, starting_at
from gin_widget.records.aided_moves import tags_for
from gin_widget.records.edits import add_round, next_start
from gin_widget.records.record import Record
from gin_widget.records.results import why_not_under
from gin_widget.records.rounds import PadLine
from gin_widget.records.rules_text import read_rules
from gin_widget.records.running_score import sequel, set_rounds
from gin_widget.records.tree import SheetEntry

NEXT_RULES = "NextRules"  # the tag that holds a change of rules from the next match on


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


def next_rules(record: Record) -> Rules:
    """The rules under which the sheet's next match is to be played."""
    with suppress(KeyError, GinError):  # anyone may have written that tag
        return read_rules(record.tags[NEXT_RULES])
    return record.rounds[-1].rules if record.rounds else record.rules


def next_hand(record: Record) -> tuple[Scoreboard, int | None] | None:
    """As `next_start`, but a match that follows another begins under the `next_rules`."""
    if record.result:
        return starting_at(next_rules(record)), None
    return next_start(record)


def add_line(record: Record, line: Line, first_start: Scoreboard, first_dealer: int) -> None:
    """Add a hand to the sheet. After the end of a match, it begins the next match."""
    following = next_hand(record) if record.rounds else (first_start, first_dealer)
    if following is None:
        raise GinError(f"Hand {len(record.rounds)} has no result yet. Correct that line first.")
    scoreboard, dealer = following
    if reason := why_not_under(scoreboard.rules, line):
        raise GinError(reason)
    add_round(record, PadLine(first_dealer if dealer is None else dealer, line, scoreboard))


def insert_line(record: Record, number: int, line: Line) -> None:
    """Insert a hand with this number. The scores and dealers of the later hands are updated."""
    later = record.rounds[number - 1]
    if reason := why_not_under(later.rules, line):
        raise GinError(reason)
    entry = PadLine(later.dealer, line, later.scoreboard)
    with record.history.edit(f"the insertion of hand {number}"):
        before = record.rounds
        set_rounds(record, [*before[: number - 1], entry, *before[number - 1 :]])
        record.tags.become(tags_for(record.rounds, before, record.tags))
        entry.change("follows", later.follows)
        later.change("follows", True)
        later.change("due_to_deal", later.dealer)


def correct_line(entry: SheetEntry, number: int, line: Line) -> None:
    with entry.editing(f"the correction of hand {number}"):
        entry.enter_result(line)


def swap_line(entry: SheetEntry, number: int) -> Line:
    """Give a hand's points to the other player. Returns the line as it now is."""
    if (line := entry.result) is None or line.winner is None:
        raise GinError(f"Nobody scored in hand {number}, so there is nothing to swap.")
    with entry.editing(f"the swap of hand {number}"):
        entry.enter_result(swapped := line._replace(winner=1 - line.winner))
    return swapped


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
