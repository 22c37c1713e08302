"""Gives a visitor a seat, and lets them back to it."""

from collections.abc import Callable

from gin_widget.engine.scoring.scoreboard import mine_first
from gin_widget.engine.text.cards import as_written
from gin_widget.live.linked.entrance import Visitor
from gin_widget.live.linked.seat_screen import SeatScreen
from gin_widget.live.linked.shared_table import SharedTable
from gin_widget.live.linked.state import TableState, Terms
from gin_widget.live.linked.tokens import digest
from gin_widget.live.scenes.socket import Door, DoorKind

REPLACED = "Your seat has been given to someone else, or to you on another device."

ScreenMaker = Callable[[SharedTable, int], SeatScreen]


def door_for(kind: DoorKind, host: str, terms: Terms, seat: int = 1) -> Door:
    """Return what someone is shown before they ask for this seat."""
    return {
        "kind": kind,
        "host": host,
        "rules": terms.rules,
        "headStart": mine_first(terms.score, seat),
        "chosen": terms.chosen,
        "taken": False,
        "waiting": False,
    }


def give_seat(
    table: SharedTable,
    seat: int,
    name: str,
    visitor: Visitor,
    redeal: bool = True,
    screen: ScreenMaker = SeatScreen,
) -> None:
    """Seat a visitor under a name from `guest_name`. Whoever held the seat is sent away."""
    token = visitor.seat_token
    with table.lock:
        notice = _news(table.state, seat, name) if redeal else None
        table.change(lambda state: state.with_holder(seat, name, digest(token), redeal), notice)
        visitor.sit(screen(table, seat), token)


def _news(before: TableState, seat: int, name: str) -> str | None:
    if not before.holders[seat]:
        return None
    old, new = as_written(before.names[seat]), as_written(name)
    who = f"{new} has joined again" if old == new else f"{new} has taken {old}'s seat"
    if before.is_over:
        return f"{who}, so a new match has begun."
    dealt = (
        "the next hand is dealt" if before.match.position.outcome else "this hand is dealt again"
    )
    return f"{who}, so {dealt}."


def readmit(
    table: SharedTable, visitor: Visitor, token: str, screen: ScreenMaker = SeatScreen
) -> bool:
    """Return whether the token is, or was, for a seat at this table. If so, act on it."""
    held = digest(token)
    with table.lock:
        state = table.state
        if held in state.holders:
            visitor.sit(screen(table, state.holders.index(held)))
        elif held in state.former:
            visitor.dismiss("replaced", REPLACED)
        else:
            return False
    return True
