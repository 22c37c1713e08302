"""What goes down a socket."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair
from gin_widget.live.scenes.board import Scene
from gin_widget.live.scenes.linked import Chosen, LinkCard
from gin_widget.live.scenes.options import Offered
from gin_widget.live.scenes.replay import ReplayData
from gin_widget.live.scenes.study import Delivery

DoorKind: TypeAlias = Literal["invitation", "classroom", "lobby"]
GoodbyeReason: TypeAlias = Literal[
    "unknown", "paused", "withdrawn", "refused", "replaced", "closed", "elsewhere", "limit"
]


class Door(TypedDict):
    """What someone who has opened a link is shown, until they have a seat."""

    kind: DoorKind
    host: str
    rules: Rules
    headStart: Pair  # the visitor's first
    chosen: Chosen | None
    taken: bool  # whether somebody has the seat already
    waiting: bool  # whether this visitor's claim is waiting for the host


class Goodbye(TypedDict):
    """Why the socket is about to close."""

    reason: GoodbyeReason
    text: str
    retry: bool  # whether the same token may work in a moment


class GuestReview(TypedDict):
    """A seat's review and the record. They need no server, and so outlast the table."""

    replay: ReplayData | None
    record: Delivery


class SocketMessage(TypedDict, total=False):
    answers: int  # the `serial` of the command to which this is the reply
    offered: Offered  # only with the first door or scene
    door: Door
    namesake: str  # with a classroom's door: the name that was asked for, which a pupil has
    seat: str  # the token that opens this seat from now on
    scene: Scene
    view: str  # the code of the view that the scene shows, for a program
    refusal: str
    stale: bool  # with a refusal of a command that answered an earlier moment
    delivery: Delivery
    review: GuestReview
    card: LinkCard
    goodbye: Goodbye
    pong: bool
