"""The commands that only a study obeys. An `id` is the lasting number of a move or a deal.

A timeless one names what it acts on, or is typed ahead on purpose.
"""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from gin_widget.live.commands.board import How, StudyCommand

Way: TypeAlias = Literal["start", "back", "on", "end"]
TabName: TypeAlias = Literal["moves", "expert", "review", "enter", "file", "share"]
Mend: TypeAlias = Literal["correct", "insert", "swap"]


class Supposition(TypedDict, total=False):
    """The text in each box of the "what if" form."""

    mine: str
    theirs: str
    stock: str
    dead: str
    took: str


class Go(StudyCommand, action="go", timeless=True):
    """Step through the moves."""

    way: Way


class Visit(StudyCommand, action="visit", timeless=True):
    """Go to a move."""

    id: int


class GoToRound(StudyCommand, action="round", timeless=True):
    """Go to the deal of a hand, counted from 1."""

    number: int


class TakeSeat(StudyCommand, action="seat", timeless=True):
    """Look from a seat."""

    seat: Literal[0, 1]
    both_open: bool


class OpenTab(StudyCommand, action="tab", timeless=True):
    """Open one of the tabs beside the board."""

    tab: TabName


class Explain(StudyCommand, action="explain"):
    """Show Expert's reason for the move that is due, or its steps."""

    steps: bool


class Compare(StudyCommand, action="compare", timeless=True):
    """Go to a point, and set a move there against Expert's choice."""

    id: int
    move: str


class Suppose(StudyCommand, action="what if", moves_no_card=True):
    """Ask what Expert would play if some things were otherwise."""

    form: Supposition


class ShowMistake(StudyCommand, action="mistake", timeless=True):
    """Go to a mistake, and show why it is one, or Expert's steps there."""

    id: int
    steps: bool = False


class PlayOut(StudyCommand, action="play out"):
    """Play the position on the board against the computer, and leave the record as it is."""


class TryAgain(StudyCommand, action="try again"):
    """Play on from here, with the computer answering."""


class Redo(StudyCommand, action="redo"):
    """Make the edit that was last undone."""


class Annotate(StudyCommand, action="annotate"):
    """Put Expert's notes on the mistakes."""


class ComputerPlays(StudyCommand, action="computer plays"):
    """Let Expert play one turn, or the rest of the hand."""

    to_the_end: bool


class Enter(StudyCommand, action="enter", timeless=True):
    """Enter cards, a move or a result from a real table."""

    text: str
    how: How | None = None


class EnterDeal(StudyCommand, action="deal"):
    """Start a hand from your cards, and then the upcard if there is one."""

    text: str
    dealer: Literal[0, 1]


class CorrectDeal(StudyCommand, action="correct deal"):
    """Change this hand's deal. A hand that is null stays as it is."""

    hands: tuple[str | None, str | None]
    upcard: str
    dealer: Literal[0, 1]
    how: How | None = None


class StartMending(StudyCommand, action="mend"):
    """Begin to correct a move, to insert turns after it, or to swap it with another discard."""

    id: int
    mend: Mend


class StopMending(StudyCommand, action="stop mending", timeless=True):
    """Give up a correction or an insertion, and leave the record as it is."""


class Insert(StudyCommand, action="insert", timeless=True):
    """Put in the turns that have been entered as left out."""

    how: How | None = None


class Swap(StudyCommand, action="swap"):
    """Exchange the cards of two discards."""

    id: int
    other: int
    how: How | None = None


class DeleteHand(StudyCommand, action="delete hand"):
    """Delete the hand on the board."""


class SetComment(StudyCommand, action="comment", timeless=True, moves_no_card=True):
    """Replace the comment on a move or a deal."""

    id: int
    text: str


class ToggleMark(StudyCommand, action="mark", timeless=True):
    """Put a mark such as "?!" on a move, or take it off."""

    id: int
    mark: str


class ToggleHighlight(StudyCommand, action="highlight", timeless=True):
    """Highlight a card, or stop highlighting it."""

    id: int
    card: str


class Promote(StudyCommand, action="promote"):
    """Make a variation the main line."""

    id: int


class DeleteMove(StudyCommand, action="delete"):
    """Delete a move and all that follows it."""

    id: int


class SetName(StudyCommand, action="name", timeless=True):
    """Name a player."""

    seat: Literal[0, 1]
    text: str


class SetAnnotator(StudyCommand, action="annotator", timeless=True):
    """Name the person who wrote the comments."""

    text: str


class FileCommand(StudyCommand):
    """A command of the File tab. With `sure`, it is obeyed even if that loses work."""


class Search(FileCommand, action="search", timeless=True):
    """List only the records that have these words."""

    text: str


class ListMore(FileCommand, action="list more"):
    """List more of the records."""


class OpenFile(FileCommand, action="open"):
    """Open a .gin file in the kernel's folder."""

    name: str
    sure: bool = False


class OpenDraft(FileCommand, action="open draft"):
    """Open unsaved work."""

    name: str
    sure: bool = False


class OpenScoreSheet(FileCommand, action="open sheet"):
    """Open a sheet of the score pad."""

    name: str
    sure: bool = False


class Upload(FileCommand, action="upload"):
    """Open a file from the browser's machine, whose `data` is in base64."""

    name: str
    data: str
    sure: bool = False


class Paste(FileCommand, action="paste"):
    """Add the hands in the text of a record."""

    text: str


class DiscardDraft(FileCommand, action="discard draft"):
    """Delete unsaved work for good."""

    name: str
    sure: bool = False


class Save(FileCommand, action="save", timeless=True):
    """Save the record, or ask first if that would replace a file."""

    name: str


class KeepBoth(FileCommand, action="keep both"):
    """Save the record beside the file of that name."""

    name: str


class ReplaceFile(FileCommand, action="replace"):
    """Save the record in place of the file of that name."""

    name: str


class ExportCommand(StudyCommand):
    """A command that is answered with something to download or copy."""


class Share(ExportCommand, action="share"):
    """Download a page that replays the record, from one seat or with both hands open."""

    seat: Literal[0, 1] | None
    with_review: bool


class Download(ExportCommand, action="download"):
    """Download the record as a .gin file."""


class Copy(ExportCommand, action="copy"):
    """Copy the position's code, its picture, or the text of this hand."""

    what: Literal["code", "picture", "hand"]
