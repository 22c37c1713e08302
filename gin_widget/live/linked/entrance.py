"""The seam between sockets and what they lead to: an invitation, a classroom or a lobby."""

from collections.abc import Mapping
from typing import Any, Protocol

from gin_widget.live.linked.seat_screen import SeatScreen
from gin_widget.live.scenes.linked import LinkCard
from gin_widget.live.scenes.socket import GoodbyeReason


class Visitor(Protocol):
    """Someone at the other end of a socket. Each method works from any thread, and never waits."""

    @property
    def is_open(self) -> bool:
        """Whether they are still connected."""

    @property
    def seat_token(self) -> str:
        """The token that they will hold, if they are given a seat."""

    def send(self, message: Mapping[str, object]) -> None:
        """Send a message. The first one that is sent during `hear` is the reply."""

    def sit(self, screen: SeatScreen, token: str | None = None) -> None:
        """From now on, carry this screen's scenes and commands. `token` is sent to be kept."""

    def dismiss(self, reason: GoodbyeReason, text: str) -> None:
        """Say goodbye, and close the socket."""


class Entrance(Protocol):
    """Something that tokens open. Its methods run on the server's thread, so they must be quick."""

    def admit(self, visitor: Visitor, token: str) -> bool:
        """Return whether the token is this entrance's. If so, greet, seat or dismiss them."""

    def hear(self, visitor: Visitor, message: dict[str, Any]) -> None:
        """Answer someone who was admitted and has no seat yet. A GinError is their refusal."""

    def part(self, visitor: Visitor) -> None:
        """Forget someone whose socket has closed."""


class Site(Protocol):
    """Where links lead."""

    @property
    def reach(self) -> str:
        """A few sentences on who can open a link."""

    def link(self, token: str) -> str: ...

    def card(self, token: str) -> LinkCard: ...
