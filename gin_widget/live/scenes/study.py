"""What a study shows beside the board. Here a seat is South or North, not a side of the screen."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from gin_widget.live.commands.study import Mend, Supposition, TabName
from gin_widget.live.scenes.seat import Seat


class Choices(TypedDict):
    """Expert's best few at a point: each move, its value, bar, and whether it was played."""

    id: int
    heading: str
    rows: list[tuple[str, str, float, bool]]


class Here(TypedDict):
    """The move just made on the board, or the deal."""

    id: int
    round: int
    number: int  # of the last move of the main line that leads here
    seat: Seat
    known: tuple[bool, bool]
    prompt: str
    isMove: bool
    inVariation: bool
    moverKnown: bool
    canPlayOut: bool
    mends: list[Mend]  # that can be made here
    comment: str
    mark: str | None
    highlights: str
    choices: Choices | None


class Note(TypedDict):
    """Words on a move, with their cards already in symbols."""

    kind: Literal["person", "expert", "aside"]
    author: str
    text: str


class ListedMove(TypedDict):
    id: int
    text: str
    mark: str | None
    remark: str  # the points that it lost, or "better"
    notes: list[Note]


class Turn(TypedDict):
    number: int
    depth: int
    seat: Seat
    branches: bool  # whether it opens a variation
    invented: bool
    moves: list[ListedMove]


# A move's number, the expected points after it, and its mark if it was a mistake.
Graph: TypeAlias = list[tuple[int, float, str | None]]


class HandScene(TypedDict):
    deal: ListedMove
    dealer: Seat
    turns: list[Turn]
    result: str
    graph: Graph


class ListedMistake(TypedDict):
    id: int
    text: str
    loss: str


class ReviewSummary(TypedDict):
    players: list[str]
    summary: list[list[str]]
    notes: list[str]
    mistakes: list[ListedMistake]


class EntryButton(TypedDict):
    """With `more`, the button only starts the text, and `more` says how to go on."""

    label: str
    text: str
    more: str


class Dealt(TypedDict):
    """A deal to correct. A hand that the board hides is null."""

    hands: tuple[str | None, str | None]
    upcard: str | None  # an eleven-card deal has none
    dealer: Seat


class Inserted(TypedDict):
    """The turns that have been entered so far, of those that were left out."""

    turns: list[str]
    isWhole: bool


class EntryScene(TypedDict):
    prompt: str
    cards: str  # that could be the answer
    single: bool  # whether one card is a whole answer
    deal: bool
    dealt: Dealt | None
    buttons: list[EntryButton]
    correcting: str | None  # the move that the next entry replaces, as it would be typed
    inserted: Inserted | None


class Shelf(TypedDict):
    """The records that can be opened: each one's kind, name, title and details."""

    entries: list[tuple[Literal["file", "match", "draft", "sheet"], str, str, str]]
    total: int
    name: str


class Sharing(TypedDict):
    seats: list[Seat]  # whose cards are known


class MovesContent(TypedDict):
    name: Literal["moves"]
    content: None


class ExpertContent(TypedDict):
    name: Literal["expert"]
    content: Supposition | None


class ReviewContent(TypedDict):
    name: Literal["review"]
    content: ReviewSummary | None


class EntryContent(TypedDict):
    name: Literal["enter"]
    content: EntryScene


class FileContent(TypedDict):
    name: Literal["file"]
    content: Shelf


class ShareContent(TypedDict):
    name: Literal["share"]
    content: Sharing


Tab: TypeAlias = (
    MovesContent | ExpertContent | ReviewContent | EntryContent | FileContent | ShareContent
)


class SharedPage(TypedDict):
    """A shared page has no kernel, so it has fewer tabs and nothing can be changed."""

    tabs: list[TabName]


class StudyScene(TypedDict):
    players: tuple[str, str]
    annotator: str
    rounds: int
    bothOpen: bool
    here: Here | None
    hand: HandScene | None
    tab: Tab
    atTable: bool
    canRedo: bool
    page: NotRequired[SharedPage]


class Delivery(TypedDict):
    """Something to download or copy. A picture comes as the HTML that shows it."""

    kind: Literal["file", "text", "picture"]
    name: str
    text: str
