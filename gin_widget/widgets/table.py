"""The table as Python sees it."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import traitlets

from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair
from gin_widget.explain.steps.step import Step
from gin_widget.live.autosave import Autosave
from gin_widget.live.commands.board import BoardCommand
from gin_widget.live.commands.linked import CloseTable, Invite
from gin_widget.live.linked.state import Terms
from gin_widget.live.match_series import MatchSeries
from gin_widget.live.scenes.board import Remarks
from gin_widget.live.scenes.linked import LinkCard
from gin_widget.live.scenes.options import OFFERED
from gin_widget.live.table.controller import TableController
from gin_widget.players.levels import Level
from gin_widget.players.protocol import Bot
from gin_widget.records.record import Record
from gin_widget.server.addresses import choose_address
from gin_widget.server.hosted_table import HostedTable
from gin_widget.widgets.base import SceneWidget, bundled
from gin_widget.widgets.hosting import Hosting, way_back_to
from gin_widget.widgets.invitation import Invitation
from gin_widget.widgets.local_play import LocalPlay
from gin_widget.widgets.reruns import left_by_last_run, successor_of
from gin_widget.widgets.secret_link import SecretLink
from gin_widget.widgets.study import RENDERERS

_OF_THE_MATCH = frozenset({"deadwood", "hand", "score", "phase", "your_turn"})


class Table(SceneWidget[BoardCommand]):
    """A table is the widget at which a match is played. `gin.play`, `gin.invite` and `gin.watch`
    make one.

    Its read-only traits can be observed or linked. Against the computer they change once it has
    answered, so an observer always finds that it is your turn or that the round is over. Between
    two people at one screen they follow whoever is to move, but `score` stays in the order of the
    names. In a match by link they are your own, and change after the moves of both players.

    Attributes:
        hand: The cards that you hold.
        deadwood: The least deadwood of those cards.
        score: The hand points so far: yours, and then your opponent's.
        phase: The stage of the round: "offer", "draw", "discard", "layoff" or "over".
        your_turn: Whether a move is due from you.
        error: The last exception raised by a bot or by a click, or None.
    """

    _esm = bundled("table.js")
    _css = bundled("table.css")
    _COMMANDS = BoardCommand
    _options = traitlets.Unicode(json.dumps(OFFERED)).tag(sync=True)

    deadwood = traitlets.Int(read_only=True, help="The least deadwood of the cards you hold.")
    hand = traitlets.Instance(Hand, args=(), read_only=True, help="The cards you hold.")
    score = traitlets.Tuple((0, 0), read_only=True, help="Hand points: yours, and then theirs.")
    phase = traitlets.Unicode(read_only=True, help="offer, draw, discard, layoff or over.")
    your_turn = traitlets.Bool(read_only=True, help="Whether a move is due from you.")

    _hosting: Hosting | None = None  # while a match by link is on show
    _waiting: HostedTable | None = None  # one that an earlier run of the cell left open

    def __init__(
        self,
        series: MatchSeries,
        save: bool,
        paused: bool = False,
        hosted: HostedTable | None = None,
        **own_preferences: object,
    ) -> None:
        super().__init__(**own_preferences)
        self._series = series
        self._controller = TableController(
            series, Autosave(series, save), self._link, RENDERERS, self._update_traits, paused
        )
        if hosted:
            self._host(hosted)
        else:
            self._controller.greet()

    def __getattribute__(self, name: str) -> Any:
        # A friend's move arrives on another thread, and a trait must not lag behind `view`.
        # It takes no lock, or two tables whose observers read each other would wait for ever.
        if name in _OF_THE_MATCH and (hosting := self._hosting):
            return _traits_of(*hosting.outlook)[name]
        return super().__getattribute__(name)

    @property
    def match(self) -> Match:
        """The match that is being scored. During a practice hand it waits unchanged.

        While a match by link is on, this is refused, since it holds your friend's cards.
        """
        return self._playing.match

    @property
    def position(self) -> Position:
        """The round on the table, with both players' cards.

        While a match by link is on, this is refused. Use `view`.
        """
        return self._playing.position

    @property
    def view(self) -> View:
        """The round on the table, as far as you can see it.

        At a table by link, the cards are dealt afresh when your friend sits down, unless you gave
        a `seed` or a `start`.
        """
        return self._playing.view

    @property
    def record(self) -> Record:
        """The record of the match so far. Notes that you add to it are kept with the match.

        Of a round that is still in play, it holds only what you have seen. Between two people, at
        one screen or by link, it holds only the finished hands.
        """
        return self._playing.record

    @property
    def link(self) -> str | None:
        """The link to send to a friend, or None if nobody is invited or it has been withdrawn.

        A cell that ends in it shows it without saving it in the notebook. `print` would save it.
        """
        link = self._hosting.hosted.entrance.link if self._hosting else None
        return SecretLink(link) if link else None

    @property
    def invitation(self) -> Invitation | None:
        """What the host of a match by link can do about who plays, or None at any other table."""
        return Invitation(self._hosting) if self._hosting else None

    def play(self, move: Move | str) -> None:
        """Make your move, such as "draw" or "discard Kc", and let the computer answer.

        In a match by link it returns once the move is saved, and does not wait for your friend.
        """
        self._playing.play(move)

    def next_round(self) -> None:
        """Deal the next hand, once this one is over.

        In a match by link this says that you are ready, and the hand is dealt when you both are.
        """
        self._playing.next_round()

    def new_match(
        self,
        opponent: Level | Bot | None = None,
        *,
        rules: Rules | None = None,
        score: Sequence[int] | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        """Leave this match for a new one. What is not given stays the same.

        In a match by link this is an offer, and the new match begins when your friend agrees. It
        also accepts a rematch that they have asked for.

        Args:
            opponent: A level, a rating, a bot or "person", as for `gin.play`.
            rules: The rules of the new match.
            score: A head start, with your points first.
            names: The names of two people at one screen.
        """
        self._playing.new_match(opponent, rules, score, names)

    def step(self) -> Step | Move:
        """Show and return the computer's next step of reasoning, at a table with open hands.

        After its last step, this makes its move and returns that. Where two bots play, it pauses
        them, deals if the hand is over, makes one move and returns it.
        """
        return self._playing.step()

    def close(self) -> None:
        """Save the match and close the widget. You can still read the match from Python.

        A friend who plays by link is told, and the link stops working until the match is resumed.
        """
        if self.comm is not None and "_controller" in vars(self):
            self._controller.autosave.write()
            if hosted := self._give_up_hosted():
                successor = successor_of(self)
                if not (isinstance(successor, Table) and successor._keep_waiting(hosted)):
                    hosted.close()
        super().close()

    def _obey(self, command: BoardCommand) -> None:
        if isinstance(command, Invite):
            self._invite(command.name)
        elif isinstance(command, CloseTable):
            self._stop_hosting()
        else:
            self._playing.obey(command)

    def _handle_custom_msg(self, content: object, buffers: object) -> None:
        if isinstance(content, dict) and content.get("request") in ("here", "gone"):
            if hosting := self._hosting:
                hosting.attendance.hear(str(content.get("sender")), content["request"] == "here")
        else:
            super()._handle_custom_msg(content, buffers)

    def _invite(self, name: str) -> None:
        """The deals are fresh, since the host may know the seed of the match at this table."""
        if self._hosting:
            return self._hosting.show()
        scored = self._series.scored
        terms = Terms(scored.match.rules)
        saves = self._controller.autosave.enabled or scored.seats.kind == "bots"
        return self._host(self._waiting or HostedTable(terms, name, choose_address(), saves))

    def _host(self, hosted: HostedTable) -> None:
        self._controller.close_study()
        self._waiting = None
        self._hosting = Hosting(hosted, self._link, self._update_traits, self._send_card)
        self._hosting.show()

    def _give_up_hosted(self) -> HostedTable | None:
        """Stop showing the match by link, and leave it open. It can still be read from here."""
        waiting, self._waiting = self._waiting, None
        return self._hosting.detach() if self._hosting else waiting

    def _close_widget_alone(self) -> None:
        self._give_up_hosted()
        self.close()

    def _keep_waiting(self, hosted: HostedTable) -> bool:
        """Returns whether this table will offer the way back to a match by link."""
        if self._hosting or self._waiting or self.comm is None:
            return False
        with self._lock:
            self._waiting = hosted
            self._controller.publish(Remarks(callout=way_back_to(hosted)))
        return True

    def _stop_hosting(self) -> None:
        if hosted := self._give_up_hosted():
            hosted.close()
        self._hosting = None
        self._controller.greet()

    def _send_card(self, card: LinkCard) -> None:
        self.send({"sender": self._asker, "card": card})

    @traitlets.observe("_preferences")
    def _follow_preferences(self, change: dict[str, Any]) -> None:
        if self._hosting:
            self._hosting.hosted.want_saving(change["new"]["save"])

    @property
    def _playing(self) -> Hosting | LocalPlay:
        return self._hosting or LocalPlay(self._controller)

    def _update_traits(self) -> None:
        with self.hold_trait_notifications():
            for name, value in _traits_of(*self._playing.outlook).items():
                self.set_trait(name, value)

    def _still_picture(self, remark: str) -> str:
        return self._playing.picture(remark)

    def __repr__(self) -> str:
        return f"<Table {self._playing.describe()}>"


def _traits_of(view: View, score: Pair, can_move: bool) -> dict[str, object]:
    return {
        "hand": view.hand,
        "deadwood": view.hand.deadwood,
        "score": score,
        "phase": view.phase,
        "your_turn": can_move and view.turn == view.seat,
    }


def left_open() -> tuple[HostedTable, Callable[[], None]] | None:
    """Return a match by link from this cell's last run, and a way to close only its widget."""
    for table in left_by_last_run():
        if isinstance(table, Table):
            held = table._hosting.hosted if table._hosting else table._waiting
            if held:
                return held, table._close_widget_alone
    return None
