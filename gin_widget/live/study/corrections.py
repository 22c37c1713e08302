"""Entering something where the record has something else: a correction, or a variation?"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeAlias

from gin_widget.engine.cards.card import Card
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.moves import PASS
from gin_widget.library.match_notes import is_of_a_match, was_played
from gin_widget.live.commands import board
from gin_widget.live.commands.study import CorrectDeal, Enter
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.scenes.callouts import Reply, callout, reply
from gin_widget.live.study.cursor import Cursor
from gin_widget.records.corrections import IllegalLaterError, Remedy, corrected_deal
from gin_widget.records.notation import play_text
from gin_widget.records.partial_position import Play
from gin_widget.records.rounds import Round

A_MATCH_STAYS = "This match was played at the table, so its deals and moves stay as they were."

# The commands that can be sent again with the answer to a question about them.
Correction: TypeAlias = board.Play | Enter | CorrectDeal


def _again(label: str, command: Correction, how: board.How) -> Reply:
    return reply(label, replace(command, how=how))


def play_or_ask(cursor: Cursor, plays: list[Play], command: Correction) -> Remarks:
    point, waiting, how = cursor.here, list(plays), command.how
    while waiting and (same := [one for one in point.children if one.played == waiting[0]]):
        point, waiting = same[0], waiting[1:]
    wrong = point.children[0] if waiting and point.children else None
    if wrong is None or how == "variation" or was_played(wrong, cursor.record):
        for play in waiting:
            point = point.play(play)
        cursor.go_to(point)
        return Remarks(notice="That starts a variation." if wrong else None)
    if how is None:
        new, old = (_seen(cursor, play, wrong.seat) for play in (waiting[0], wrong.played))
        title = f"“{new}”, where the record has “{old}”."
        text = "A correction replaces it, and keeps what follows. A variation is another line."
        replies = (
            _again("Correction", command, "correct"),
            _again("Variation", command, "variation"),
        )
        return Remarks(callout=callout(title, text, *replies, reply("Cancel")))
    swap = _one_for_one(_named(wrong.played), _named(waiting[0]))
    remarks = _remedied(lambda remedy: wrong.replace_moves(waiting, remedy), swap, command)
    if remarks.callout is None:
        cursor.go_to([wrong, *wrong.continuation][len(waiting) - 1])
    return remarks


def _seen(cursor: Cursor, play: Play, seat: int) -> str:
    is_hidden = play.move.kind == "draw" and not (play.drawn and seat == cursor.view.seat)
    return str(play.move) if is_hidden else play_text(play)


def _named(play: Play) -> list[Card]:
    return [play.drawn] if play.drawn else list(play.move.cards)


def _one_for_one(before: Iterable[Card], after: Iterable[Card]) -> tuple[Card, Card] | None:
    gone, come = set(before) - set(after), set(after) - set(before)
    return (gone.pop(), come.pop()) if len(gone) == len(come) == 1 else None


def correct_deal(cursor: Cursor, command: CorrectDeal) -> Remarks:
    round_, number = cursor.here.round, cursor.round_number
    if is_of_a_match(cursor.record):
        raise GinError(A_MATCH_STAYS)
    if not isinstance(round_, Round):
        south, north = command.hands
        round_.correct(south=south, north=north, upcard=command.upcard, dealer=command.dealer)
        cursor.go_to(cursor.record.rounds[number - 1])
        return Remarks(notice="Corrected.")
    deal = corrected_deal(round_.deal, command.hands, command.upcard, command.dealer)
    if deal == round_.deal:
        raise GinError("That is the deal as it stands.")
    swap = _one_for_one(round_.deal.cards, deal.cards)

    def correct(remedy: Remedy) -> None:
        with round_.editing("the correction of the deal"):
            both_passed = [node.move for node in round_.mainline[:2]] == [PASS, PASS]
            if deal.dealer != round_.deal.dealer and not both_passed:
                round_.shift_the_first_offer()
            round_.deal_again(deal, remedy)

    return _remedied(correct, swap, command)


def _remedied(
    correct: Callable[[Remedy], None], swap: tuple[Card, Card] | None, command: Correction
) -> Remarks:
    how = command.how
    try:
        correct(Remedy(drop_illegal=how == "cut", swap=swap if how == "swap" else None))
    except IllegalLaterError as error:
        replies = [_again("Cut from there", command, "cut"), reply("Cancel")]
        if swap and how != "swap":
            replies.insert(0, _again("Change it there too", command, "swap"))
        return Remarks(callout=callout("That affects a later move.", str(error), *replies))
    cut = " Undo brings back the moves that were cut." if how == "cut" else ""
    return Remarks(notice=f"Corrected.{cut}")
