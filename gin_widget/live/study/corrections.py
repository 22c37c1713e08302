"""Mending a hand that was entered: a wrong card, turns left out, or discards out of order."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeAlias

from gin_widget.engine.cards.card import Card
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import PASS
from gin_widget.library.match_notes import is_of_a_match, was_played
from gin_widget.live.commands import board
from gin_widget.live.commands.study import CorrectDeal, Enter, Insert, Mend, StartMending, Swap
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.scenes.callouts import Reply, callout, reply
from gin_widget.live.study.cursor import Cursor
from gin_widget.live.study.insertion import Insertion, is_between_turns
from gin_widget.live.study.move_list import turn_number
from gin_widget.records.carried_notes import replacements
from gin_widget.records.corrections import (
    IllegalLaterError,
    Remedy,
    cards_named,
    corrected_deal,
)
from gin_widget.records.notation import play_text
from gin_widget.records.partial_position import Play
from gin_widget.records.rounds import Round
from gin_widget.records.tree import Node, Point

_MOST_TO_SWAP_WITH = 8
A_MATCH_STAYS = "This match was played at the table, so its deals and moves cannot be changed."

# The commands that can be sent again with the answer to a question about them.
Correction: TypeAlias = board.Play | Enter | CorrectDeal | Insert | Swap


def _again(label: str, command: Correction, how: board.How) -> Reply:
    return reply(label, replace(command, how=how))


def mends_at(cursor: Cursor) -> list[Mend]:
    """Return the ways in which the move on the board can be mended."""
    point = cursor.here
    node = point if isinstance(point, Node) else None
    if any(was_played(one, cursor.record) for one in ([node] if node else point.children)):
        return []
    gap = _end_of_turn(point)
    possible: dict[Mend, object] = {
        "correct": node,
        "insert": gap.children and not gap.board.public.shown,
        "swap": node and _other_discards(node),
    }
    return [mend for mend, is_possible in possible.items() if is_possible]


def _end_of_turn(point: Point) -> Point:
    while point.children and not is_between_turns(point):
        point = point.children[0]
    return point


def _other_discards(node: Node) -> list[Node]:
    """Return the same player's other discards in the same line of play."""
    line = [
        one
        for one in (*node.path, *node.continuation)
        if one.seat == node.seat and one.move.kind in ("discard", "knock")
    ]
    return [one for one in line if one is not node] if node in line else []


def start_mending(cursor: Cursor, command: StartMending) -> Remarks:
    cursor.go_to(point := cursor.numbered(command.id))
    if command.mend not in mends_at(cursor):
        is_a_match = is_of_a_match(cursor.record)
        raise GinError(A_MATCH_STAYS if is_a_match else "That cannot be done at this move.")
    cursor.trying = None
    if command.mend == "insert" or not isinstance(point, Node):
        _start_inserting(cursor, _end_of_turn(point))
    elif command.mend == "correct":
        cursor.go_to(point.parent)
        cursor.tab, cursor.mending = "enter", point
    else:
        others = _other_discards(point)
        nearest = sorted(others, key=lambda one: abs(len(one.path) - len(point.path)))
        replies = [
            reply(
                f"{one.move.card}, turn {turn_number(one)}",
                Swap(command.id, cursor.number_of(one)),
            )
            for one in others
            if one in nearest[:_MOST_TO_SWAP_WITH]
        ]
        title, text = (
            f"Swap {point.move.card} with which discard?",
            "Your notes move with their card.",
        )
        return Remarks(callout=callout(title, text, *replies, reply("Cancel")))
    return Remarks()


def _start_inserting(cursor: Cursor, after: Point, *entries: list[Play]) -> None:
    insertion = Insertion(after)
    for plays in entries:
        insertion.add(plays)
    cursor.go_to(after)
    cursor.tab, cursor.mending = "enter", insertion


def insert(cursor: Cursor, command: Insert) -> Remarks:
    if not isinstance(insertion := cursor.mending, Insertion):
        raise GinError("No turns are waiting to be inserted.")

    def put_in(remedy: Remedy) -> None:
        cursor.go_to(insertion.put_in(remedy.drop_illegal))

    return _remedied(put_in, None, command, "Inserted.")


def swap(cursor: Cursor, command: Swap) -> Remarks:
    one, other = cursor.numbered(command.id), cursor.numbered(command.other)
    if not (isinstance(one, Node) and isinstance(other, Node)):
        raise GinError("Only two discards can be swapped.")
    if was_played(one, cursor.record) or was_played(other, cursor.record):
        raise GinError(A_MATCH_STAYS)

    def exchange(remedy: Remedy) -> None:
        one.swap(other, drop_illegal=remedy.drop_illegal)
        cursor.go_near(one)

    return _remedied(exchange, None, command, "Swapped.")


def play_or_ask(cursor: Cursor, plays: list[Play], command: Correction) -> Remarks:
    """Enter some moves. If the record has others there, ask what is meant."""
    start, how = cursor.here, command.how
    if isinstance(cursor.mending, Insertion):
        cursor.mending.add(plays)
        return Remarks()
    if how == "insert" and (gap := _gap_before(cursor, start)):
        _start_inserting(cursor, gap, [one.played for one in start.path[len(gap.path) :]] + plays)
        return Remarks()
    point, waiting, wrong = start, list(plays), cursor.mending
    if wrong:
        how = how or "correct"
    if wrong is None or wrong.played == plays[0]:
        while waiting and (same := [one for one in point.children if one.played == waiting[0]]):
            point, waiting = same[0], waiting[1:]
        wrong = point.children[0] if waiting and point.children else None
    if wrong is None or how == "variation" or was_played(wrong, cursor.record):
        for play in waiting:
            point = point.play(play)
        cursor.go_to(point)
        return Remarks(notice="That starts a variation." if wrong else None)
    if how in (None, "insert"):
        return _what_is_meant(cursor, wrong, waiting[0], command)
    pair = _one_for_one(cards_named(wrong.played), cards_named(waiting[0]))
    remarks = _remedied(lambda remedy: wrong.replace_moves(waiting, remedy), pair, command)
    if remarks.callout is None:
        cursor.go_to([wrong, *wrong.continuation][len(waiting) - 1])
    return remarks


def _gap_before(cursor: Cursor, point: Point) -> Point | None:
    """Return where turns would be inserted: here, or before a draw that names no card."""
    if isinstance(point, Node) and point.move.kind == "draw" and not point.played.drawn:
        point = point.parent
    is_free = point.children and not was_played(point.children[0], cursor.record)
    return point if is_free and is_between_turns(point) and not point.board.public.shown else None


def _what_is_meant(cursor: Cursor, wrong: Node, play: Play, command: Correction) -> Remarks:
    new, old = (_seen(cursor, one, wrong.seat) for one in (play, wrong.played))
    replies = [_again("Correction", command, "correct"), _again("Variation", command, "variation")]
    text = (
        "A correction replaces the recorded move, and keeps what follows. A variation keeps "
        "both moves."
    )
    if _gap_before(cursor, cursor.here):
        replies.append(_again("Turns left out", command, "insert"))
    for later in wrong.continuation if wrong.move.kind == play.move.kind == "discard" else ():
        if (later.seat, later.move) == (wrong.seat, play.move):
            text = f"The record has {play.move.card} thrown in turn {turn_number(later)}. {text}"
            numbers = cursor.number_of(wrong), cursor.number_of(later)
            replies.insert(0, reply("Swap the two", Swap(*numbers)))
            break
    title = f"You entered “{new}”, but the record has “{old}”."
    return Remarks(callout=callout(title, text, *replies, reply("Cancel")))


def _seen(cursor: Cursor, play: Play, seat: int) -> str:
    is_hidden = play.move.kind == "draw" and not (play.drawn and seat == cursor.view.seat)
    return str(play.move) if is_hidden else play_text(play)


def _one_for_one(before: Iterable[Card], after: Iterable[Card]) -> tuple[Card, Card] | None:
    pairs = list(replacements(before, after).items())
    return pairs[0] if len(pairs) == 1 else None


def correct_deal(cursor: Cursor, command: CorrectDeal) -> Remarks:
    round_, number = cursor.here.round, cursor.round_number
    if is_of_a_match(cursor.record):
        raise GinError(A_MATCH_STAYS)
    if not isinstance(round_, Round):
        south, north = command.hands
        round_.correct(south=south, north=north, upcard=command.upcard, dealer=command.dealer)
        cursor.go_to(cursor.record.rounds[number - 1])
        return Remarks(notice="Corrected.")
    deal = corrected_deal(
        round_.deal, command.hands, command.upcard, command.dealer, cursor.record.names
    )
    if deal == round_.deal:
        raise GinError("The deal is like that already. Change a card or the dealer first.")
    swap = _one_for_one(round_.deal.cards, deal.cards)

    def correct(remedy: Remedy) -> None:
        with round_.editing("the correction of the deal"):
            both_passed = [node.move for node in round_.mainline[:2]] == [PASS, PASS]
            if deal.dealer != round_.deal.dealer and not both_passed:
                round_.shift_the_first_offer()
            round_.deal_again(deal, remedy)

    return _remedied(correct, swap, command)


def _remedied(
    correct: Callable[[Remedy], None],
    swap: tuple[Card, Card] | None,
    command: Correction,
    done: str = "Corrected.",
) -> Remarks:
    how = command.how
    try:
        correct(Remedy(drop_illegal=how == "cut", swap=swap if how == "swap" else None))
    except IllegalLaterError as error:
        replies = [_again("Delete the later moves", command, "cut"), reply("Cancel")]
        if swap and how != "swap":
            replies.insert(0, _again("Change it there too", command, "swap"))
        return Remarks(callout=callout("That affects a later move.", str(error), *replies))
    cut = " Undo brings back the moves that were deleted." if how == "cut" else ""
    return Remarks(notice=done + cut)
