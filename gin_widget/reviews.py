"""`gin.review` and `gin.progress`: their findings, with the pages and quizzes made from them."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any

from gin_widget.coaching.leaks import Habits, habits_in, of_records, own_matches
from gin_widget.coaching.opponents import Told, levels_told
from gin_widget.coaching.rating.history import Rating, read_latest
from gin_widget.coaching.rating.sittings import named_in_saved, saved_sittings, sittings_in
from gin_widget.coaching.review import Findings, known_seats, reviewed
from gin_widget.display.sharing.page import shared_page
from gin_widget.engine.errors import GinError, quoted, seat_number
from gin_widget.engine.text.names import same_for_any_spelling
from gin_widget.files import PathName
from gin_widget.library.inputs import RecordLike, RecordsLike, as_record, records_of
from gin_widget.library.saved_matches import saved_matches
from gin_widget.progress_bar import progress_bar
from gin_widget.records.partial_position import SEATS
from gin_widget.records.reader_name import READER, possessive
from gin_widget.records.record import SeatChoice

if TYPE_CHECKING:
    from gin_widget.widgets.lessons.exercise import Quiz


class Review(Findings):
    """Expert's judgement of each decision in a record. `gin.review` makes one.

    Attributes:
        record: The record that was reviewed.
        seats: The seats whose moves were judged.
        decisions: Each of their moves that was not forced, in order, as a `Decision`.
        opposites: For each of those seats, the opponent's level, and whether that was "named",
            "estimated" or "unknown". `opponents` has the levels alone.
        told: The levels that you gave in `opponent`, by the seat of the player that each describes.
    """

    if not TYPE_CHECKING:

        def __init__(self, *findings: Any, **named: Any) -> None:
            if len(findings) + len(named) < len(fields(self)):
                raise GinError("To review a record, write gin.review(record), with a small r.")
            super().__init__(*findings, **named)

    def to_html(self, path: PathName | None = None) -> str:
        """Return a web page that replays the record with this review, for the seats that were
        judged.

        Args:
            path: A file to save the page in, such as "review.html".
        """
        return shared_page(
            self.record, self.seats[0] if len(self.seats) == 1 else None, self.as_it_stands(), path
        )

    def quiz(self) -> "Quiz":
        """Return a quiz in which you try each mistake's position again, the costliest first."""
        from gin_widget.widgets.lessons.exercise import Quiz  # ipywidgets is slow to import

        if not self.mistakes:
            raise GinError("This review found no mistakes to make a quiz of.")
        return Quiz(self.mistakes)


def review(
    record: RecordLike,
    seat: SeatChoice = "own",
    *,
    opponent: Told = None,
) -> Review:
    """Have Expert judge each of a player's moves, by what that player knew at the time.

    A move's loss is how many points worse it was than the best move. It is worked out against a
    strong player and against the opponent's own level, and the smaller loss counts.

    Args:
        record: A record, a match, a position, a saved match, or the name of a `.gin` file.
        seat: Whose moves to judge: 0, 1, or None for both players. The default is seat 0, or seat 1
            for the record of a table where you sat there.
        opponent: The other player's level, like "easy", or a level for each player, like
            `{"Ben": "easy"}`. By default it is the level that the record names, or else the one
            that the other player's moves are most like.

    >>> position = gin.deal(hands=("78h 2cds Kc Qd 4s 5c Ad", None), upcard="9h", dealer=1)
    >>> mistake = review(gin.Record(position.play("pass"))).mistakes[0]
    >>> mistake.move, mistake.best
    (<Move pass>, <Move take>)
    """
    record = as_record(record)
    seat, known = record.own_seat if seat == "own" else seat, known_seats(record)
    if not known:
        raise GinError("This record has no round with its cards, so there is nothing to review.")
    if seat is not None and seat_number(seat) not in known:
        whose = possessive(record.names[seat])
        raise GinError(f"This record does not have {whose} cards. Review seat={1 - seat}.")
    seats = known if seat is None else (seat_number(seat),)
    told = levels_told(record, opponent)
    if told and not any(1 - one in told for one in seats):
        judged, other = (possessive(record.names[one]) for one in (seats[0], 1 - seats[0]))
        raise GinError(f"This review is of {judged} moves, so opponent= must give {other} level.")
    with progress_bar(sum(node.seat in seats for node in record.mainline), "moves") as bar:
        found = reviewed(record, seats, lambda *_: bar.update(), told)
    return Review(record, seats, found.decisions, found.opposites, told)


def rating(records: RecordsLike | None = None, player: str | None = None) -> Rating:
    """Rate a player by how good their moves were, and not by who won.

    Moves that were made with a hint, the coach, open hands or undo do not count.

    Args:
        records: Records, or their file, zip or folder. The default is the matches that you saved at
            the table.
        player: A name in the records, or in the saved matches between two people. The default is
            you, or in records the player who has each record's `own_seat`.

    >>> records = gin.arena("standard", "easy", matches=2, keep=True, workers=1).records
    >>> found = rating(records, player="Standard")
    >>> found.matches, found.low < found.value < found.high
    (2, True)
    """
    player = None if player is None else str(player)
    if records is not None:
        player, sittings = sittings_in(records_of(records, player), player)
    else:
        sittings = saved_sittings() if player is None else named_in_saved(player)
        player = player and _as_saved(player)
    return Rating(player, read_latest(sittings)[0])


def _as_saved(player: str) -> str | None:
    """The name as the saved matches between two people spell it, or None for "You"."""
    names = [name for one in saved_matches() if one.player for name in (one.player, one.opponent)]
    spellings = {same_for_any_spelling(name or READER): name for name in [None, *names]}
    return spellings.get(same_for_any_spelling(player), player)


class Progress(Habits):
    """A player's costliest habits, as found by `gin.progress`.

    Attributes:
        leaks: Up to three habits, each a `Leak`, with the costliest first.
        matches: How many matches were judged.
        player: The player's name, or None for your own saved matches.
        unread: How many matches there was no time to judge. From `gin.progress` it is 0.
    """

    def drills(self) -> "Quiz":
        """Return a quiz of the drills that are due: your own mistakes, and puzzles like them.

        If nothing is due, the quiz is empty and already `finished`. It says when to come back.
        """
        from gin_widget.coaching.drills import Drills
        from gin_widget.widgets.lessons.exercise import Quiz

        return Quiz.of_drills(Drills(self))


def progress(records: RecordsLike | None = None, player: str | None = None) -> Progress:
    """Find the habits that cost a player the most points.

    Args:
        records: Records, or their file, zip or folder. The default is the matches that you saved at
            the table.
        player: A name in the records, or in the saved matches between two people. The default is
            you, or in records the player who has each record's `own_seat`.

    >>> progress()
    There is no match to go by yet.
    """
    if records is None and player is not None:
        player = _as_saved(str(player))
    if records is None and player is not None:
        records = [saved.record for saved in saved_matches() if saved.player]
        if not records:
            raise GinError(
                f"No saved match has a player called {quoted(player)}. Give that player's "
                "records, or their folder."
            )
    if records is None:
        matches = own_matches()
    else:
        matches = of_records(records_of(records, player), player)
        player = str(player or SEATS[0])
    found = habits_in(matches, player)
    return Progress(player, found.matches, found.leaks)
