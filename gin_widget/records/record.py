"""A round or a match, with its tags and annotations."""

import datetime
import errno
import os
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, TypeAlias

from gin_widget.engine.errors import GinError, quoted, seat_number
from gin_widget.engine.pictured import Pictured, display_module
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.scoring.match_score import MatchResult, result_of
from gin_widget.files import PathName, as_path, collected_doubts, file_error, files_at, naming
from gin_widget.records.aided_moves import AIDED
from gin_widget.records.document import Document
from gin_widget.records.edits import add_position, add_view
from gin_widget.records.exchanges import Exchange
from gin_widget.records.formats.gin.lexer import as_text, end_of_title
from gin_widget.records.formats.gin.reader import read_content
from gin_widget.records.formats.gin.writer import write_record, write_rounds
from gin_widget.records.history import History
from gin_widget.records.members import Member, Origin, file_data, is_shared, members_of
from gin_widget.records.partial_position import SEATS
from gin_widget.records.reader_name import readers_seat
from gin_widget.records.running_score import carry_score_on, sequel, set_rounds
from gin_widget.records.tags import OWN_SEAT, Tags, names_in
from gin_widget.records.tree import Node, SheetEntry, in_reading_order
from gin_widget.situations.code_reader import is_code
from gin_widget.situations.views import ViewLike, as_view

SeatChoice: TypeAlias = int | Literal["own"] | None  # None is both seats


class Record(Pictured):
    """A game with its notes: one round or a whole match, with comments, marks and variations.

    A record can be edited, saved as a `.gin` file, reviewed, and opened in a `Study`. Two records
    are equal if they hold the same game and notes.

    Args:
        game: A match or a position. A view, its code or a node gives a record of only what that
            player knew. Without a game, the record is empty.
        seat: With a seat, a round that is still in play holds only what that seat has seen.
        rules: The rules of an empty record. A game brings its own.

    Attributes:
        rounds: The hands in order. Each is a `Round`, or a `PadLine` if it came from a score pad.
        document: Internal: the record's history, and where its changes are stored.

    >>> record = Record(gin.deal(dealer=1, seed=7).play("pass"))
    >>> node = record.mainline[0]
    >>> node.comment, node.mark = "Too cautious?", "?!"
    >>> node.add_variation("take"), gin.loads(record.dumps()) == record
    (<Node: South take>, True)
    """

    _drawn_by = "records"

    def __init__(
        self,
        game: Match | Position | ViewLike | None = None,
        *,
        seat: int | None = None,
        rules: Rules | None = None,
    ) -> None:
        if not isinstance(game, Match | Position | None):
            if not (isinstance(game, View) or hasattr(game, "view") or is_code(str(game))):
                raise GinError(
                    f"A record is made from a match, a position or a view, not {quoted(game)}. "
                    "To read one from a file, use gin.load."
                )
            game = as_view(game)
        if game is not None and rules not in (None, game.rules):
            raise GinError(
                "That game was played under other rules. Give rules= only for an empty record."
            )
        self.document = Document(self, self._carry_scores_on)
        self._tags = Tags(as_rules(rules) if game is None else game.rules, self.history)
        self._title = ""
        self.rounds: list[SheetEntry] = []
        if game is None:
            return
        self.document.stamp = str(datetime.date.today())
        with self.history.edit("the game"):
            self.tags.update({name: name for name in SEATS}, Date=self.document.stamp)
            for played in game.rounds if isinstance(game, Match) else [game]:
                if isinstance(played, View):
                    add_view(self, played)
                elif seat is not None and not played.outcome:
                    add_view(self, played.view(seat_number(seat)))
                else:
                    add_position(self, played)
        self.history.clear()

    @property
    def history(self) -> History:
        """Internal: the edits that `undo` and `redo` go through."""
        return self.document.history

    @property
    def rules(self) -> Rules:
        """The rules that the game began under. A score sheet's later rounds may have others."""
        return self._tags.rules

    @property
    def tags(self) -> Tags:
        """The players' names, the date and any other tags, used like a dictionary."""
        return self._tags

    @property
    def title(self) -> str:
        """The free text above a file's tags. You can set it, and `==` ignores it."""
        return self._title

    @title.setter
    def title(self, text: str) -> None:
        lines = as_text(str(text or "")).strip().split("\n")
        title = "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
        if end_of_title(f"{title}\n[Format 1]") != len(title) + 1:
            raise GinError(
                f"{quoted(title)} cannot be a title: in a file, it would be read as a tag or a "
                "deal."
            )
        with self.history.edit("the title"):
            if title.strip() != self._title:
                self.history.change(partial(setattr, self, "_title"), self._title, title.strip())

    @property
    def names(self) -> tuple[str, str]:
        """The players' names, by seat. To change them, set the tags "South" and "North"."""
        return names_in(self.tags)

    @property
    def own_seat(self) -> int:
        """The seat from which a review, a page or a study looks by default.

        It is 0, or 1 for the record of a table where you sat in seat 1. The record's file remembers
        this.
        """
        if OWN_SEAT in self.tags:
            return int(self.tags[OWN_SEAT].strip().title() == SEATS[1])
        return readers_seat(self.names) or 0

    @property
    def mainline(self) -> list[Node]:
        """The moves that were played, as a `Node` each, through all the rounds. No variation is in
        it.
        """
        return [node for round_ in self.rounds for node in round_.mainline]

    @property
    def exchanges(self) -> list[Exchange]:
        """Every prompt that a text bot sent, with its reply, ready for `pandas.DataFrame`.

        A hand that is recorded from one seat has none, since a prompt shows the bot's cards.
        """
        return [one for round_ in self.rounds for one in round_.exchanges]

    @property
    def result(self) -> MatchResult | None:
        """The result of the match, or None unless the last round ended it."""
        following = sequel(self.rounds[-1]) if self.rounds else None
        return result_of(following[0]) if following else None

    def dumps(self) -> str:
        """Return the record as the text of a .gin file."""
        return write_record(self)

    def save(self, path: PathName) -> None:
        """Write the record to a `.gin` file, without losing any work that the file holds.

        If somebody has changed the file since this record was read from it, their version is kept
        beside it, with a warning. If any other file that you write over has work that this record
        lacks, it is kept as a draft.

        A record from a file of several is written back in its own place, and the others stay as
        they are. Any other file of several records is refused, and so is any zip.

        Args:
            path: The file's name, such as "game.gin".
        """
        self.document.save(as_path(path))

    def to_html(self, path: PathName | None = None, *, seat: SeatChoice = "own") -> str:
        """Return a web page that replays this record in any browser, with no network and no Python.

        Args:
            path: A file to save the page in, such as "game.html".
            seat: The page holds only what this seat, 0 or 1, saw. The default is `own_seat`. With
                None, both hands are shown.
        """
        seat = self.own_seat if seat == "own" else seat
        page: str = display_module("sharing.page").shared_page(self, seat, None, path)
        return page

    def rows(self) -> list[dict[str, Any]]:
        """Return a dictionary for each move, including variations, ready for `pandas.DataFrame`.

        - `round` and `number`: the round, and the move's place in it, both counted from 1.
        - `depth`: 0 on the main line, 1 in a variation of it, and so on.
        - `seat`, `player` and `move`: who moved, and the move's text.
        - `drawn`: the card that was drawn from the stock, if it is known.
        - `deadwood`: the player's deadwood after the move, if their hand is known.
        - `mark`, `comment`, `highlights` and `expert_note`: the notes on the move, as in `Node`.
        """
        return [
            {
                "round": number,
                "number": len(node.path),
                "depth": depth,
                "seat": node.seat,
                "player": self.names[node.seat],
                "move": str(node.move),
                "drawn": str(node.played.drawn) if node.played.drawn else None,
                "deadwood": view.hand.deadwood if (view := node.board.views[node.seat]) else None,
                "mark": node.mark,
                "comment": node.comment,
                "highlights": str(node.highlights),
                "expert_note": node.expert_note,
            }
            for number, round_ in enumerate(self.rounds, start=1)
            for depth, node in in_reading_order(round_)
            if isinstance(node, Node)
        ]

    def undo(self) -> str:
        """Take back the last edit, from Python or a study. Return a sentence that says which."""
        return self.history.undo()

    def redo(self) -> str:
        """Make the last undone edit again, and return a sentence that says which."""
        return self.history.redo()

    def _carry_scores_on(self) -> None:
        for previous, round_ in pairwise(self.rounds):
            carry_score_on(previous, round_)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        same_tags = (self.rules, self.tags) == (other.rules, other.tags)
        rules = self.rules
        return same_tags and write_rounds(self.rounds, rules) == write_rounds(other.rounds, rules)

    def __reduce__(self) -> tuple[Callable[[str], "Record"], tuple[str]]:
        return loads, (self.dumps(),)

    def __repr__(self) -> str:
        south, north = self.names
        rounds = f"{len(self.rounds)} round{'' if len(self.rounds) == 1 else 's'}"
        state = ", {} to {}".format(*self.result.totals) if self.result else ""
        return f"<Record of {south} against {north}: {rounds}, {len(self.mainline)} moves{state}>"


def table_record(
    match: Match, names: tuple[str, str], people: Sequence[int], aided: str = ""
) -> Record:
    """The record of a match. A round in play has only what all the people there may see."""
    record = Record(match, seat=next(iter(people), None))
    with record.history.edit("the game"):
        record.tags.update(zip(SEATS, names, strict=True))
        if people and (people[0] or record.own_seat):
            record.tags[OWN_SEAT] = SEATS[people[0]]
        if aided and people:
            record.tags[AIDED] = aided
        if len(people) > 1 and not match.position.outcome:
            set_rounds(record, record.rounds[:-1])
    record.history.clear()
    return record


def load(path: PathName) -> Record:
    """Read a `.gin` file that holds one record. Every move is checked against the rules.

    Until you save them, your changes to the record are kept in a draft, which `gin.Study` puts
    back.

    Args:
        path: The file's name. For a file of several records, use `gin.load_all`.

    >>> gin.Record(gin.deal(seed=7)).save("hand.gin")
    >>> load("hand.gin")
    <Record of South against North: 1 round, 0 moves>
    """
    if isinstance(path, bytes) or (isinstance(path, str) and "\n" in path):
        raise GinError("gin.load takes a file's name. For the text of one, use gin.loads.")
    source = as_path(path)
    with naming(source):
        if not source.exists() and source.with_name(full := f"{source.name}.gin").is_file():
            raise file_error(errno.ENOENT, f"There is no such file, but there is {full}", source)
    data, members = opened(source)
    if len(members) > 1:
        name = os.fspath(path)
        raise GinError(
            f"{source.name} holds {len(members)} records. gin.load_all({name!r}) reads them all."
        )
    return record_at(source, data, members, 0)


def opened(path: Path) -> tuple[bytes, list[Member]]:
    """A file's bytes and its records, none of which has been replayed yet."""
    data = file_data(path)
    return data, members_in(data, path.name)


def members_in(data: bytes, file_name: str) -> list[Member]:
    try:
        if members := members_of(data):
            return members
        raise GinError("This zip has no .gin file in it.")
    except GinError as error:
        raise GinError(f"{file_name}: {error}") from None


def record_at(path: Path, data: bytes, members: list[Member], place: int) -> Record:
    """One record of a file that was `opened`. It knows where it came from."""
    record = record_of(members[place], path.name)
    if is_shared(members):
        record.document.note_reading_among(Origin(path, place, members[place]))
    else:
        record.document.note_reading(path, data)
    return record


def record_of(member: Member, file_name: str) -> Record:
    """Replay one record of a file. An error or a warning names it, and the line in that file."""
    called = member.called(file_name)
    prefix = called and f"{called}: "
    try:
        with collected_doubts() as doubts:
            content = read_content(member.text, member.line)
    except GinError as error:
        raise GinError(f"{prefix}{error}") from None
    for doubt in (*member.doubts, *doubts):
        warnings.warn(f"{prefix}{doubt}", stacklevel=4)
    record = Record(rules=content.rules)
    with record.history.edit("the file"):
        record.title = content.title
        set_rounds(record, content.rounds)
        record.tags.become(content.tags)
    record.history.clear()
    return record


def loads(text: str | bytes) -> Record:
    """Read a record from the text of a `.gin` file. Every move is checked against the rules.

    Args:
        text: The text or its bytes, such as `Record.dumps` returns.

    >>> loads("Dealer: North\\nSouth: 789h 2cds Kc Qd 4s 5c\\nUpcard: 3c\\ntake !").mainline
    [<Node: South take!>]
    """
    members = members_of(text)
    if len(members) != 1:
        raise GinError(
            f"This holds {len(members)} records. From a file, gin.load_all reads them all."
        )
    return record_of(members[0], "")


def load_all(where: PathName) -> list[Record]:
    """Read every record in a file, a zip or a folder, and return them as a list.

    A zip is read in memory. It is refused if it would unpack to more than 50 MB, or has more than
    10,000 files.

    Args:
        where: A file, a zip, a folder, or a pattern like `club/*.gin`. A folder gives all its
            `.gin` files, including those in its subfolders.

    >>> gin.Record(gin.deal(seed=7)).save("hand.gin")
    >>> len(load_all("h*.gin"))
    1
    """
    records: list[Record] = []
    for path in files_at(where, ".gin"):
        data, members = opened(path)
        records += (record_at(path, data, members, place) for place in range(len(members)))
    return records
