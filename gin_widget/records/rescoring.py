"""Adds a score sheet up again, with other rules, another head start or another first dealer."""

from functools import partial
from typing import Literal, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from gin_widget.engine.errors import GinError
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import OutcomeKind, bonus_for
from gin_widget.engine.scoring.possible_results import results_under
from gin_widget.engine.scoring.scoreboard import Line, Pair, starting_at
from gin_widget.records.edits import add_round, next_start
from gin_widget.records.record import Record
from gin_widget.records.results import why_not_under
from gin_widget.records.rounds import PadLine
from gin_widget.records.rules_text import rules_text
from gin_widget.records.running_score import set_rounds
from gin_widget.records.score_pad import NEXT_RULES, matches_in
from gin_widget.records.tags import checked_name
from gin_widget.records.tree import SheetEntry

# What a change of rules is for: from the next match on, from the one in play on, or every hand.
Scope: TypeAlias = Literal["next match", "this match", "whole sheet"]


class _Rescored(NamedTuple):
    line: Line
    as_entered: tuple[Line, Rules]


# Each change starts from the hand as it was entered, so going through other rules loses nothing.
_rescored = WeakKeyDictionary[SheetEntry, _Rescored]()


def first_hand_in(record: Record, scope: Scope) -> int:
    """The index of the first hand that a change of rules would score again."""
    if scope == "whole sheet" or not record.rounds:
        return 0
    if scope == "next match" or record.result:
        return len(record.rounds)
    return len(record.rounds) - len([*matches_in(record)][-1])


def change_rules(record: Record, rules: Rules, scope: Scope, head_start: Pair) -> list[int]:
    """Change the rules within an edit. Return the hands whose points may now be wrong."""
    first, doubtful = first_hand_in(record, scope), []
    record.tags.pop(NEXT_RULES, None)
    for name in record.tags:
        checked_name(name, rules)
    if first == 0:
        starting_at(rules, head_start)  # refuses a target that the head start has reached
        record.history.change(partial(setattr, record.tags, "rules"), record.rules, rules)
    if first < len(record.rounds):
        doubtful = _add_again(record, first, rules, head_start, record.rounds[0].dealer)
    elif record.rounds and rules != record.rounds[-1].rules:
        record.tags[NEXT_RULES] = rules_text(rules)
    return doubtful


def change_start(record: Record, head_start: Pair, first_dealer: int) -> None:
    """Change the head start and the first dealer, within an edit. Each hand keeps its rules."""
    starting_at(record.rules, head_start)  # refuses one that reaches the target
    _add_again(record, 0, None, head_start, first_dealer)


def _add_again(
    record: Record, first: int, rules: Rules | None, head_start: Pair, first_dealer: int
) -> list[int]:
    lines = [one for one in record.rounds[first:] if isinstance(one, PadLine)]
    if len(lines) < len(record.rounds) - first:
        raise GinError(
            "Some of these hands were entered with their cards, so their rules, head start and "
            "dealer cannot be changed."
        )
    set_rounds(record, record.rounds[:first])
    doubtful = []
    for number, before in enumerate(lines, start=first + 1):
        new, entered = rules or before.rules, _as_entered(before)
        line = before.result if new == before.rules else _under_new_rules(*entered, new)
        if line is None or why_not_under(new, line):
            kind = entered[0].kind
            line = line or entered[0]._replace(kind=kind and _ending(kind, new))
            doubtful.append(number)
            if new != before.rules and (reason := _why_never(new, line)):
                raise GinError(
                    f"Hand {number} does not fit the new rules. {reason} Correct it, or change "
                    "the rules from the next match on."
                )
        following = next_start(record) if record.rounds else (starting_at(new, head_start), None)
        if following is None or following[0].rules != new:
            following = starting_at(new), before.dealer
        scoreboard, dealer = following
        entry = add_round(
            record, PadLine(first_dealer if dealer is None else dealer, line, scoreboard)
        )
        entry.comment, entry.highlights = before.comment, before.highlights
        _rescored[entry] = _Rescored(line, entered)
    return doubtful


def _as_entered(entry: PadLine) -> tuple[Line, Rules]:
    """Return a hand's result and rules as they were entered, or as they were last corrected."""
    known = _rescored.get(entry)
    return known.as_entered if known and known.line == entry.result else (entry.result, entry.rules)


def _why_never(rules: Rules, line: Line) -> str | None:
    """Return why these rules cannot have this hand. Wrong points alone only need a check."""
    if line.kind is None:
        return why_not_under(rules, line)
    if all(one.kind != line.kind for one in results_under(rules)):
        return f"These rules have no {line.kind}."
    return None


def _under_new_rules(line: Line, old: Rules, new: Rules) -> Line | None:
    """Return a line rescored, or None if that needs its ending or doubling, which it lacks."""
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
    """Return an ending under these rules. Without Big Gin, those cards would have gone gin."""
    return "gin" if kind == "big gin" and not rules.big_gin else kind
