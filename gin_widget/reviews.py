"""`gin.review` and `gin.progress`: their findings, with the pages and quizzes made from them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from gin_widget.coaching.leaks import Habits, habits_in, of_records, own_matches
from gin_widget.coaching.opponents import Told, levels_told
from gin_widget.coaching.review import Findings, as_records, known_seats, reviewed
from gin_widget.engine.errors import GinError, quoted, seat_number
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.position import Position
from gin_widget.files import PathName
from gin_widget.library.saved_matches import SavedMatch, saved_matches
from gin_widget.progress_bar import progress_bar
from gin_widget.records.partial_position import SEATS
from gin_widget.records.record import Record, SeatChoice
from gin_widget.widgets.sharing.page import shared_page

if TYPE_CHECKING:
    from gin_widget.widgets.lessons.exercise import Quiz


class Review(Findings):
    """Made by `gin.review`."""

    def to_html(self, path: PathName | None = None) -> str:
        """The record's page, with the graph and the mistakes. It shows the seats reviewed."""
        return shared_page(
            self.record, self.seats[0] if len(self.seats) == 1 else None, self.as_it_stands(), path
        )

    def quiz(self) -> "Quiz":
        """The mistakes as exercises, the costliest first."""
        from gin_widget.widgets.lessons.exercise import Quiz  # ipywidgets is slow to import

        if not self.mistakes:
            raise GinError("This review found no mistakes to make a quiz of.")
        return Quiz(self.mistakes)


def review(
    record: Record | Match | Position | SavedMatch,
    seat: SeatChoice = "own",
    *,
    opponent: Told = None,
) -> Review:
    """Judge each of a seat's decisions on what it knew then. With `seat=None`, judge both seats.

    Your own seat is 0, unless the record is from a table where you sat at 1.

    The other player is taken to be the level that the record names, or else the one that their
    moves are most like. `opponent` says which: "easy", or for each player, {"Ben": "easy"}.

    >>> position = gin.deal(hands=("78h 2cds Kc Qd 4s 5c Ad", None), upcard="9h", dealer=1)
    >>> mistake = review(gin.Record(position.play("pass"))).mistakes[0]
    >>> mistake.move, mistake.best
    (<Move pass>, <Move take>)
    """
    if not isinstance(record, Record | Match | Position | SavedMatch):
        is_several = isinstance(record, Sequence) and not isinstance(record, str)
        raise GinError(
            f"A review is of a record, like table.record, not {quoted(record)}."
            + " Pick one of them, as with [0]." * is_several
        )
    record = record.record if isinstance(record, SavedMatch) else record
    record = record if isinstance(record, Record) else Record(record)
    seat, known = record.own_seat if seat == "own" else seat, known_seats(record)
    if not known:
        raise GinError("This record has no round with its cards, so there is nothing to review.")
    if seat is not None and seat_number(seat) not in known:
        raise GinError(f"{SEATS[seat]}'s cards are not in this record. Review seat={1 - seat}.")
    seats = known if seat is None else (seat_number(seat),)
    told = levels_told(record, opponent)
    if told and not any(1 - one in told for one in seats):
        raise GinError(
            f"{record.names[seats[0]]} is the one reviewed. "
            f"opponent gives the level of {record.names[1 - seats[0]]}."
        )
    with progress_bar(sum(node.seat in seats for node in record.mainline), "moves") as bar:
        return Review(**vars(reviewed(record, seats, lambda *_: bar.update(), told)))


class Progress(Habits):
    """Made by `gin.progress`."""

    def drills(self) -> "Quiz":
        """Those that are due: your own mistakes, and fresh puzzles on the same habits."""
        from gin_widget.coaching.drills import Drills
        from gin_widget.widgets.lessons.exercise import Quiz

        return Quiz.of_drills(Drills(self))


def progress(records: Iterable[Record] | None = None, player: str | None = None) -> Progress:
    """The habits that cost a player most, over your saved matches or over these records.

    `player` is a name in the records, or in the saved matches between two people.
    Without one, it is whoever sat South.

    >>> progress()
    There is no match to go by yet.
    """
    if records is None and player is not None:
        records = [saved.record for saved in saved_matches() if saved.player]
        if not records:
            raise GinError(
                'Give the records that name that player, as from gin.load_all("folder").'
            )
    if records is None:
        matches = own_matches()
    else:
        matches = of_records(as_records(records), player)
        player = str(player or SEATS[0])
    return Progress(**vars(habits_in(matches, player)))
