"""What play by link adds to a scene. In each pair the near player comes first."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair
from gin_widget.live.commands.linked import Phrase
from gin_widget.live.scenes.seat import Seat

# What the host chose, and so may know: every deal, the cards of the first hand, or both.
Chosen: TypeAlias = Literal["seed", "cards", "both"]
Presence: TypeAlias = Literal["open", "here", "away", "computer"]


class Said(TypedDict):
    number: int  # so that a phrase which is said twice is shown twice
    by: Seat
    text: Phrase


class Offer(TypedDict):
    """The match that begins if both players agree."""

    rules: Rules
    headStart: Pair
    chosen: Chosen | None


class WaitingClaim(TypedDict):
    id: int
    name: str


class HostScene(TypedDict):
    card: int | None  # changes whenever the link does, and is null once that is withdrawn
    reach: str  # who can open the link
    claims: list[WaitingClaim]


class LinkedScene(TypedDict):
    moment: str  # the deal and its count of moves, which a command must quote
    other: Presence
    ready: tuple[bool, bool]  # for the next hand
    rematch: tuple[bool, bool]
    canRematch: bool
    offer: Offer | None
    chosen: Chosen | None
    ended: str | None  # why no more moves are taken, if play was stopped early
    whyNoReview: str | None  # nor any download
    phrases: list[Phrase]
    said: Said | None
    host: HostScene | None


class LinkCard(TypedDict):
    """It holds a token, so it is sent as a message. A scene would be saved with the notebook."""

    link: str
    qr: str  # a data: URL
