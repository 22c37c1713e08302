"""The link to one table: who has opened it, who has asked for the seat, and the host's answers."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from gin_widget.engine.errors import GinError
from gin_widget.live.commands import linked as commands
from gin_widget.live.linked.entrance import Site, Visitor
from gin_widget.live.linked.names import guest_name
from gin_widget.live.linked.seat_screen import SeatScreen
from gin_widget.live.linked.seating import ScreenMaker, door_for, give_seat, readmit
from gin_widget.live.linked.shared_table import SharedTable
from gin_widget.live.linked.state import TableState
from gin_widget.live.linked.tokens import is_token, new_token
from gin_widget.live.protocol import read_command, unknown_command
from gin_widget.live.scenes.linked import LinkCard
from gin_widget.live.scenes.socket import GoodbyeReason

MOST_AT_THE_DOOR = 50  # as when the link is posted to a group
MOST_CLAIMS = 5

_cards = count(1)  # for all tables, since one widget may show several in turn


class WaitingClaim(NamedTuple):
    name: str
    visitor: Visitor


class TableEntrance:
    """The entrance to a table whose host decides who has the other seat.

    The first claim gets that seat. Any later one waits until the host answers it. A table that has
    never had a link or a guest is given a link.

    Attributes:
        claims: The claims that are waiting, by number, oldest first.
        card_number: A number that changes with the link.
    """

    def __init__(self, table: SharedTable, site: Site, host_seat: int = 0) -> None:
        self.table, self.site = table, site
        self.host_seat, self.guest_seat = host_seat, 1 - host_seat
        self.claims: dict[int, WaitingClaim] = {}
        self.card_number = next(_cards)
        self._claim_numbers = count(1)
        self._at_the_door: list[Visitor] = []
        if not (table.state.invitation or table.state.is_full):
            self.renew()

    @property
    def link(self) -> str | None:
        token = self.table.state.invitation
        return self.site.link(token) if token and not self.table.closed else None

    def card(self) -> LinkCard:
        if not (token := self.table.state.invitation):
            raise GinError("The link has been withdrawn.")
        return self.site.card(token)

    def admit(self, visitor: Visitor, token: str, screen: ScreenMaker = SeatScreen) -> bool:
        with self.table.lock:
            if not is_token(token, self.table.state.invitation):
                is_known = readmit(self.table, visitor, token, screen)
                if is_known:  # they came by the door if they have repeated a claim
                    self.part(visitor)
                return is_known
            if len(self._at_the_door) >= MOST_AT_THE_DOOR:
                visitor.dismiss("limit", "Too many people have this link open. Try again soon.")
            else:
                self._at_the_door.append(visitor)
                self._show_door(visitor)
            return True

    def hear(self, visitor: Visitor, message: dict[str, Any]) -> None:
        claim = read_command(message, commands.DoorCommand)
        if not isinstance(claim, commands.Claim):
            raise unknown_command(claim.action)
        with self.table.lock:
            if visitor not in self._at_the_door:  # the link was withdrawn a moment ago
                return None
            name = self._name_for(claim.name)
            if self.table.state.is_open[self.guest_seat]:
                # Or a host could look at `table.hand`, and invite anew until it was a good one.
                self.table.change(TableState.reshuffled)
                return self._seat(name, visitor)
            # A claim that is repeated after a drop replaces the first, whose socket is dead.
            token = visitor.seat_token
            self._drop_claims(lambda one: one is visitor or one.seat_token == token)
            if len(self.claims) >= MOST_CLAIMS:
                raise GinError("Several people are waiting for this seat already. Try again later.")
            self.claims[next(self._claim_numbers)] = WaitingClaim(name, visitor)
            self._show_door(visitor)
            return self.table.tell_watchers()

    def part(self, visitor: Visitor) -> None:
        with self.table.lock:
            self._at_the_door = [one for one in self._at_the_door if one is not visitor]
            self._drop_claims(lambda one: one is visitor)

    def answer(self, number: int, allow: bool) -> None:
        with self.table.lock:
            if not (claim := self.claims.get(number)):
                raise GinError("That person is no longer waiting.")
            if allow:
                self._seat(self._name_for(claim.name), claim.visitor)
            else:
                self.part(claim.visitor)
                claim.visitor.dismiss("refused", "The host has kept the seat for someone else.")

    def withdraw(self) -> None:
        self._use_token(None)

    def renew(self) -> None:
        self._use_token(new_token())

    def move_to(self, site: Site) -> None:
        """Show a link to another address, with the same token."""
        with self.table.lock:
            self.site, self.card_number = site, next(_cards)
            self.table.tell_watchers()

    def close(self, text: str) -> None:
        with self.table.lock:
            self.table.close(text)
            self._clear_door("closed", text)

    def _use_token(self, token: str | None) -> None:
        with self.table.lock:
            self.table.change(lambda state: replace(state, invitation=token))
            self.card_number = next(_cards)
            self._clear_door("withdrawn", "This link has been withdrawn. Ask for a new one.")

    def _clear_door(self, reason: GoodbyeReason, text: str) -> None:
        for visitor in self._at_the_door:
            visitor.dismiss(reason, text)
        self._at_the_door, self.claims = [], {}
        self.table.tell_watchers()

    def _name_for(self, typed: str) -> str:
        return guest_name(typed, [self.table.state.names[self.host_seat]])

    def _seat(self, name: str, visitor: Visitor) -> None:
        give_seat(self.table, self.guest_seat, name, visitor)
        self.part(visitor)
        self.show_doors()

    def _drop_claims(self, is_gone: Callable[[Visitor], bool]) -> None:
        kept = {at: claim for at, claim in self.claims.items() if not is_gone(claim.visitor)}
        if kept != self.claims:
            self.claims = kept
            self.table.tell_watchers()

    def show_doors(self) -> None:
        """Bring those who have not sat down up to date, as with the rules."""
        for visitor in self._at_the_door:
            self._show_door(visitor)

    def _show_door(self, visitor: Visitor) -> None:
        state = self.table.state
        door = door_for("invitation", state.names[self.host_seat], state.terms, self.guest_seat)
        door["taken"] = not state.is_open[self.guest_seat]
        door["waiting"] = any(claim.visitor is visitor for claim in self.claims.values())
        visitor.send({"door": door})
