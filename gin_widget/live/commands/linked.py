"""The commands of play by link, and the lists of all that a seat there may send."""

from typing import Literal, TypeAlias

from gin_widget.live.commands.board import (
    BestLayoffs,
    BoardCommand,
    Dismiss,
    NextRound,
    Play,
)
from gin_widget.live.commands.study import Download
from gin_widget.live.commands.table import NewMatch, OpenReview
from gin_widget.live.protocol import Command

Phrase: TypeAlias = Literal[
    "Hello", "Good luck", "Well played", "Thanks", "Oops", "One moment", "Good game"
]


class DoorCommand(Command):
    """A command from a socket that has no seat yet."""


class Hello(DoorCommand, action="hello"):
    """Show a token. With `views`, each scene comes with the code of the seat's view."""

    token: str
    views: bool = False


class Claim(DoorCommand, action="claim"):
    """Ask for a seat under this name. Sent again with the same random `key`, it is one claim."""

    name: str
    key: str = ""


class LinkCommand(BoardCommand):
    """A command that only play by link has."""


class Rematch(LinkCommand, action="rematch"):
    """Ask for a new match or agree to one. Without `wanted`, decline it or stop asking."""

    wanted: bool = True


class Say(LinkCommand, action="say", timeless=True):
    """Say one of the set phrases to the other player."""

    phrase: Phrase


class ShowLink(LinkCommand, action="show link", timeless=True):
    """Send the link and its QR code to the view that asks. They are in no scene."""


class AnswerClaim(LinkCommand, action="answer claim", timeless=True):
    """Give the friend's seat to someone else who has asked for it, or turn them away."""

    id: int
    allow: bool


class Withdraw(LinkCommand, action="withdraw", timeless=True):
    """Make the link useless. A friend who is seated stays."""


class NewLink(LinkCommand, action="new link", timeless=True):
    """Withdraw the link, and make another."""


class SetOwnName(LinkCommand, action="set name", timeless=True):
    """Change the host's name."""

    name: str


class Invite(LinkCommand, action="invite", timeless=True):
    """Open a new match by link, while the match at this table waits."""

    name: str = ""


class GiveUp(LinkCommand, action="give up", timeless=True):
    """Abandon the unfinished match by link that the table has offered to resume."""


class CloseTable(LinkCommand, action="close table", timeless=True):
    """Stop playing by link, and go back to the ordinary table."""


# A command that is in none of these lists is refused, so a new one is closed to guests by default.
FOR_A_SEAT = (Play, BestLayoffs, NextRound, Rematch, Say, Dismiss, OpenReview, Download)
FOR_THE_HOST = (ShowLink, AnswerClaim, Withdraw, NewLink, SetOwnName, NewMatch)
