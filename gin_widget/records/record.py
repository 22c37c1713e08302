"""A round or a match, with its tags and annotations."""

import datetime
import errno
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from itertools import pairwise
from typing import Any, Literal, TypeAlias
from weakref import WeakMethod

from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.errors import GinError, quoted, seat_number
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.one_seat import move_of
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View, dealt_view
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.scoring.match_score import MatchResult, result_of
from gin_widget.engine.scoring.scoreboard import Scoreboard, starting_at
from gin_widget.files import PathName, as_path, file_error, files_at, naming, read_bytes
from gin_widget.records.formats.gin.lexer import MOST_BYTES, as_text, end_of_title
from gin_widget.records.formats.gin.reader import read_content
from gin_widget.records.formats.gin.writer import write_record, write_rounds
from gin_widget.records.history import History
from gin_widget.records.origin import Keeper, KnownFiles, Origin
from gin_widget.records.partial_position import SEATS, KnownDeal, Play
from gin_widget.records.tags import Tags
from gin_widget.records.tree import Node, Point, Round, in_reading_order, sequel, start_after
from gin_widget.situations.views import is_real

SeatChoice: TypeAlias = int | Literal["own"] | None  # None is both


class Record(Pictured):
    """From a match, a position or a view; or empty. It is mutable, and equal by content.

    With `seat`, a round still in play holds only what that seat has seen.

    >>> record = Record(gin.deal(dealer=1, seed=7).play("pass"))
    >>> node = record.mainline[0]
    >>> node.comment, node.mark = "Too cautious?", "?!"
    >>> node.add_variation("take"), gin.loads(record.dumps()) == record
    (<Node: South take>, True)
    """

    _drawn_by = "records"

    def __init__(
        self,
        game: Match | Position | View | None = None,
        *,
        seat: int | None = None,
        rules: Rules | None = None,
    ) -> None:
        if not isinstance(game, Match | Position | View | None):
            raise GinError(
                f"A record is made from a match, a position or a view, not {quoted(game)}."
            )
        if game is not None and rules not in (None, game.rules):
            raise GinError("A record has the rules that its game was played under.")
        self._rules = as_rules(rules) if game is None else game.rules
        self._watchers: list[WeakMethod[Callable[[], None]]] = []
        self.history = History(self._carry_scores_on, self._changed)
        self._tags = Tags(self._rules, self.history)
        self._title = ""
        self.rounds: list[Round] = []
        self.origin = Origin.NOTHING if game is None else Origin.GAME
        self.files = KnownFiles()
        self.keepers: list[Keeper] = []
        self.not_kept: GinError | None = None  # why a keeper failed at the last change
        self.own_seat = 0  # where its maker sat, if it is from a table
        self.made_on = str(datetime.date.today())
        if game is None:
            return
        with self.history.edit("the game"):
            self.tags.update({name: name for name in SEATS}, Date=self.made_on)
            for played in game.rounds if isinstance(game, Match) else [game]:
                if isinstance(played, View):
                    self._add_view(played)
                elif seat is not None and not played.outcome:
                    self._add_view(played.view(seat_number(seat)))
                else:
                    self._add_position(played)
        self.history.clear()

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def tags(self) -> Tags:
        return self._tags

    @property
    def title(self) -> str:
        """Any lines above a file's tags. They do not count when records are compared."""
        return self._title

    @title.setter
    def title(self, text: str) -> None:
        lines = as_text(str(text or "")).strip().split("\n")
        title = "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
        if end_of_title(f"{title}\n[Format 1]") != len(title) + 1:
            raise GinError(f"{quoted(title)} would not be read back as a title.")
        with self.history.edit("the title"):
            if title.strip() != self._title:
                self.history.change(partial(setattr, self, "_title"), self._title, title.strip())

    @property
    def names(self) -> tuple[str, str]:
        south, north = (self.tags.get(seat) or seat for seat in SEATS)
        return south, north

    @property
    def mainline(self) -> list[Node]:
        """One node for each move, through all the rounds."""
        return [node for round_ in self.rounds for node in round_.mainline]

    @property
    def result(self) -> MatchResult | None:
        following = sequel(self.rounds[-1]) if self.rounds else None
        return result_of(following[0]) if following else None

    @property
    def next_start(self) -> tuple[Scoreboard, int | None] | None:
        """The scoreboard and the dealer of a new round; None if the last is unfinished."""
        return start_after(self.rounds[-1]) if self.rounds else (starting_at(self.rules), None)

    def add_round(self, deal: KnownDeal, scoreboard: Scoreboard) -> Round:
        with self.history.edit(f"hand {len(self.rounds) + 1}"):
            self.set_rounds([*self.rounds, round_ := Round(deal, scoreboard)])
        return round_

    def set_rounds(self, rounds: list[Round]) -> None:
        """Within an edit."""
        for previous, round_ in pairwise([None, *rounds]):
            if round_ and round_.owner is not self:
                round_.owner = self
                round_.come_after(previous)
        self.history.change(partial(setattr, self, "rounds"), self.rounds, rounds)

    def start_over(self, rules: Rules) -> None:
        """Within an edit: no rounds, and these rules. Its tags stay."""
        tags = Tags(rules, self.history)
        tags.update(self.tags)
        self.set_rounds([])
        self.history.change(partial(setattr, self, "_rules"), self._rules, rules)
        self.history.change(partial(setattr, self, "_tags"), self._tags, tags)

    def _add_position(self, position: Position) -> None:
        point: Point = self.add_round(
            KnownDeal(*position.deal), position.views[0].scoreboard_at_deal
        )
        for move in position.moves:
            point = point.play(move)

    def _add_view(self, view: View) -> None:
        if not is_real(view):
            raise GinError(
                "A typed situation has no deal to record. gin.Study() takes a whole hand."
            )
        start, seat = dealt_view(view), view.seat
        hands = (start.hand, Hand()) if seat == 0 else (Hand(), start.hand)
        point: Point = self.add_round(
            KnownDeal(view.dealer, hands, start.public.pile[0]), start.scoreboard
        )
        for event in view.history:
            move = move_of(event)
            shown = event.shown if event.seat != seat else None
            keeping = shown and (shown.hand if move.melds is None else shown.unmatched)
            point = point.play(
                Play(move, event.card if event.kind == "draw" else None, keeping or None)
            )
        if isinstance(point, Node) and view.outcome and not point.board.any_view.outcome:
            point.reveal(view.opponent_known)

    def dumps(self) -> str:
        """The text of a .gin file."""
        return write_record(self.tags, self.rules, self.rounds, self.title)

    def save(self, path: PathName) -> None:
        """Whatever happens meanwhile, the file is either as it was or whole."""
        target, data = as_path(path), self.dumps().encode()
        for keeper in self.keepers:
            keeper.before_saving(target)
        self.files.write(target, data)
        for keeper in self.keepers:
            keeper.after_saving()
        self.keep()

    def to_html(self, path: PathName | None = None, *, seat: SeatChoice = "own") -> str:
        """One page that replays this record and needs nothing else. With a path, it is saved.

        It holds only what `seat` saw. With `seat=None` both hands are open.
        """
        seat = self.own_seat if seat == "own" else seat
        # As with its picture, the record asks a later layer to show it.
        return str(
            import_module("gin_widget.widgets.sharing.page").shared_page(self, seat, None, path)
        )

    def rows(self) -> list[dict[str, Any]]:
        """One for each move, those of variations too."""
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
            }
            for number, round_ in enumerate(self.rounds, start=1)
            for depth, node in in_reading_order(round_)
            if isinstance(node, Node)
        ]

    def watch(self, method: Callable[[], None]) -> None:
        """Call an object's method after each change, for as long as the object lives."""
        self._watchers = [*(watcher for watcher in self._watchers if watcher()), WeakMethod(method)]

    @property
    def is_watched(self) -> bool:
        return any(watcher() for watcher in self._watchers)

    def unwatch(self, method: Callable[[], None]) -> None:
        self._watchers = [watcher for watcher in self._watchers if watcher() != method]

    def undo(self) -> str:
        """Take back the last edit, whether made from Python or in a study, and say what it was."""
        return self.history.undo()

    def redo(self) -> str:
        return self.history.redo()

    def _carry_scores_on(self) -> None:
        for previous, round_ in pairwise(self.rounds):
            round_.follow(previous)

    def _changed(self) -> None:
        self.keep()
        for method in filter(None, [watcher() for watcher in self._watchers]):
            method()
        if self.not_kept and not self.is_watched:
            warnings.warn(f"That change could not be stored. {self.not_kept}", stacklevel=1)

    def keep(self) -> None:
        self.not_kept = None
        for keeper in self.keepers:
            try:
                keeper.keep()
            except GinError as error:
                self.not_kept = error

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        same_tags = (self.rules, self.tags) == (other.rules, other.tags)
        return same_tags and write_rounds(self.rounds) == write_rounds(other.rounds)

    def __reduce__(self) -> tuple[Callable[[str], "Record"], tuple[str]]:
        return loads, (self.dumps(),)

    def __repr__(self) -> str:
        south, north = self.names
        rounds = f"{len(self.rounds)} round{'' if len(self.rounds) == 1 else 's'}"
        state = ", {} to {}".format(*self.result.totals) if self.result else ""
        return f"<Record of {south} against {north}: {rounds}, {len(self.mainline)} moves{state}>"


def table_record(match: Match, names: tuple[str, str], people: Sequence[int]) -> Record:
    """Of a round in play it holds only what all the people at the table may see."""
    record = Record(match, seat=next(iter(people), None))
    record.own_seat = next(iter(people), 0)
    with record.history.edit("the game"):
        record.tags.update(zip(SEATS, names, strict=True))
        if len(people) > 1 and not match.position.outcome:
            record.set_rounds(record.rounds[:-1])
    record.history.clear()
    return record


def load(path: PathName) -> Record:
    """Read a .gin file, replaying every move.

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
    data = read_bytes(source, MOST_BYTES)
    try:
        record = loads(data)
    except GinError as error:
        raise GinError(f"{source.name}: {error}") from None
    record.origin = Origin.FILE
    record.files.note(source, data)
    return record


def loads(text: str | bytes) -> Record:
    """Read the text of a .gin file, replaying every move.

    >>> loads("Dealer: North\\nSouth: 789h 2cds Kc Qd 4s 5c\\nUpcard: 3c\\ntake !").mainline
    [<Node: South take!>]
    """
    content = read_content(text)
    record = Record(rules=content.rules)
    record.origin, record.title = Origin.TEXT, content.title
    with record.history.edit("the file"):
        record.set_rounds(content.rounds)
        record.tags.update(content.tags)
    record.history.clear()
    return record


def load_all(where: PathName) -> list[Record]:
    """The records in a folder, or those that a pattern like "club/*.gin" matches, by name.

    >>> gin.Record(gin.deal(seed=7)).save("hand.gin")
    >>> len(load_all("h*.gin"))
    1
    """
    return [load(path) for path in files_at(where, ".gin")]
