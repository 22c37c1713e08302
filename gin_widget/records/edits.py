"""Adds whole rounds to a record in place, so that any nodes that a caller holds stay valid."""

from typing import TypeVar

from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.one_seat import move_of
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View, dealt_view
from gin_widget.engine.scoring.scoreboard import Scoreboard, starting_at
from gin_widget.records.content import Content, Editable
from gin_widget.records.exchanges import exchanges_of
from gin_widget.records.invented import comment_for
from gin_widget.records.partial_position import KnownDeal, Play
from gin_widget.records.rounds import PadLine, Round
from gin_widget.records.running_score import set_rounds, start_after
from gin_widget.records.tree import Node, Point, SheetEntry
from gin_widget.situations.views import is_real

Entry = TypeVar("Entry", bound=SheetEntry)


def next_start(record: Content) -> tuple[Scoreboard, int | None] | None:
    """The score and the dealer of a new round, or None if the last is unfinished."""
    return start_after(record.rounds[-1]) if record.rounds else (starting_at(record.rules), None)


def add_round(record: Editable, entry: Entry) -> Entry:
    with record.history.edit(f"hand {len(record.rounds) + 1}"):
        set_rounds(record, [*record.rounds, entry])
    return entry


def add_position(record: Editable, position: Position) -> None:
    start = position.views[0].scoreboard_at_deal
    point: Point = add_round(record, Round(KnownDeal(*position.deal), start))
    for move in position.moves:
        point.asked = exchanges_of(move)
        point = point.play(Move(move.kind, move.cards, move.on, move.melds))  # now without them
    _note_invented(point, position.views[0])


def add_view(record: Editable, view: View) -> None:
    if not is_real(view):
        raise GinError(
            "A position that was typed in or changed has no deal to record. Make one with "
            "gin.deal_from(view), or enter the whole hand in gin.Study()."
        )
    start, seat = dealt_view(view), view.seat
    hands = (start.hand, Hand()) if seat == 0 else (Hand(), start.hand)
    deal = KnownDeal(view.dealer, hands, start.upcard)
    point: Point = add_round(record, Round(deal, start.scoreboard))
    for event in view.history:
        move = move_of(event)
        shown = event.shown if event.seat != seat else None
        keeping = shown and (shown.hand if move.melds is None else shown.unmatched)
        point = point.play(
            Play(move, event.card if event.kind == "draw" else None, keeping or None)
        )
    if isinstance(point, Node) and view.outcome and not point.board.any_view.outcome:
        point.reveal(view.opponent_known)
    _note_invented(point, view)


def _note_invented(last: Point, view: View) -> None:
    for at, node in enumerate(last.path[: view.invented.moves]):
        node.comment = comment_for(Hand() if at else view.invented.cards)


def copy_content(source: Content, target: Editable) -> None:
    """Within an edit, make the target equal to a source under the same rules."""
    own, rounds = iter(target.rounds), list[SheetEntry]()
    for theirs in source.rounds:
        mine = next(own, None)
        if isinstance(mine, Round) and isinstance(theirs, Round) and mine.rules == theirs.rules:
            mine.change("deal", theirs.deal)
            rounds.append(mine)
        else:
            rounds.append(_bare_copy(theirs, theirs.scoreboard))
    set_rounds(target, rounds)
    for theirs, mine in zip(source.rounds, rounds, strict=True):
        for name in ("scoreboard", "follows", "due_to_deal"):
            mine.change(name, getattr(theirs, name))
        _copy_tree(theirs, mine)
    target.title = source.title
    target.tags.become(dict(source.tags))


def append_rounds(source: Content, target: Editable) -> None:
    """Add the source's rounds. They go on from the target's score, if it has one to go on from."""
    rules = target.rounds[-1].rules if target.rounds else target.rules
    if any(one.rules != rules for one in source.rounds):
        raise GinError("That hand was played under other rules. Paste it into an empty study.")
    with target.history.edit("the pasted hand"):
        for theirs in source.rounds:
            following = next_start(target) if target.rounds else None
            mine = _bare_copy(theirs, following[0] if following else theirs.scoreboard)
            _copy_tree(theirs, add_round(target, mine))


def _bare_copy(entry: SheetEntry, scoreboard: Scoreboard) -> SheetEntry:
    if isinstance(entry, PadLine):
        return PadLine(entry.dealer, entry.result, scoreboard)
    return Round(entry.board.deal, scoreboard)


def _copy_tree(source: SheetEntry, target: SheetEntry) -> None:
    target.change("told", source.told)
    waiting: list[tuple[Point, Point]] = [(target, source)]
    while waiting:
        mine, theirs = waiting.pop()
        mine.comment, mine.highlights = theirs.comment, theirs.highlights
        mine.change("asked", theirs.asked)
        if isinstance(mine, Node) and isinstance(theirs, Node):
            mine.mark, mine.expert_note = theirs.mark, theirs.expert_note
            mine.change("revealed", theirs.revealed)
        own = {(child.played, child.seat): child for child in mine.children}
        twins = [
            own.get((one.played, one.seat)) or Node(mine, one.played, one.seat)
            for one in theirs.children
        ]
        mine.change("children", twins)
        waiting += zip(twins, theirs.children, strict=True)
