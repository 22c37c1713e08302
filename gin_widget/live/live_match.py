"""A match and its seats. It takes commands from a seat, and gives each viewer their own scene."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from gin_widget.engine.errors import GinError, seat_number
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.moves import DONE, Move
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.scoreboard import Pair, mine_first
from gin_widget.engine.text.cards import as_written
from gin_widget.live.commands.board import BestLayoffs, MatchCommand, NextRound, Play, Undo
from gin_widget.live.scenes.board import NO_REMARKS, Remarks, Scene, bare_scene
from gin_widget.live.scenes.round import RoundScene, covered_scene, round_scene
from gin_widget.live.scenes.sheet import sheet_scene, tally
from gin_widget.live.seats import Seats
from gin_widget.players.levels import bot
from gin_widget.players.opponent import Opponent
from gin_widget.players.protocol import best_layoffs
from gin_widget.records.aided_moves import Place


class Onlooker(NamedTuple):
    """A viewer who stands behind a seat, and sees no hand."""

    behind: int


class BotFailure(NamedTuple):
    """An error raised by a bot. Its text may name the bot's cards."""

    name: str
    error: BaseException


class LiveMatch:
    """A match in play. A bot moves only when `move_bot` is called, so its caller sets the pace.

    Attributes:
        match: The match as it stands.
        seats: Who plays it.
        open_hands: Whether each seat is shown the other's cards too.
        is_dealt_by_seed: Whether the match's seed gives every deal, so that it can be saved.
        is_untouched: Whether nothing would be lost with the match.
        deal_number: A number that changes whenever the cards are gathered up.
        aids: The kinds of help that a person has had.
        aided: The stretches of play in which every move by a person had help.
        failure: The error of the bot whose turn it is, for which Standard is standing in.
    """

    def __init__(
        self,
        match: Match,
        seats: Seats,
        *,
        open_hands: bool = False,
        is_dealt_by_seed: bool = True,
        deal_numbers: "count[int] | None" = None,
    ) -> None:
        self.match, self.seats, self.open_hands = match, seats, open_hands
        self.is_untouched = self.is_dealt_by_seed = is_dealt_by_seed
        self.aids = {"open hands"} if open_hands else set[str]()
        self.aided = set[Place]()
        self._last_own: Place | None = None  # the latest move by a person
        self.failure: BotFailure | None = None
        self.deal_numbers = deal_numbers or count(1)
        self.deal_number = next(self.deal_numbers)
        self._decisions: list[tuple[View, Move]] = []
        self._decided: tuple[Position, Move] | None = None

    @property
    def position(self) -> Position:
        return self.match.position

    @property
    def bot_to_move(self) -> Opponent | None:
        return self.seats.bot_at(self.position.turn)

    @property
    def head_start(self) -> Pair:
        """The score before the first deal, by seat."""
        return self.position.brought_forward.score if self.is_dealt_by_seed else (0, 0)

    def obey(self, seat: int, command: MatchCommand) -> None:
        """Carries out a command from the person in a seat, if it is theirs to give."""
        if seat_number(seat) not in self.seats.people:
            raise GinError(f"{as_written(self.seats[seat].name)} plays that seat.")
        match command:
            case Play(move, then_done):
                self.play(seat, *([move, DONE] if then_done else [move]))
            case BestLayoffs():
                self.play(seat, *best_layoffs(self.position.view(seat)))
            case NextRound():
                self.next_round()
            case Undo():
                self.undo()
            case _:
                raise NotImplementedError(command.action)

    def play(self, seat: int, *moves: Move | str) -> None:
        """Makes a person's moves: all of them, or none if one is refused."""
        if mover := self.bot_to_move:
            raise GinError(f"It is {mover.name}'s turn; step() moves it on.")
        after, decisions = self.match, []
        for move in moves:
            if after.position.turn == 1 - seat:
                raise GinError(f"It is {as_written(self.seats[1 - seat].name)}'s turn.")
            view = after.position.view(seat)
            after = after.play(move)
            decisions.append((view, after.position.moves[-1]))
        for number, (_, made) in enumerate(decisions, start=len(self.position.moves) + 1):
            self._note_move(len(self.match.rounds), number, made)
        self.match, self.is_untouched = after, False
        self._decisions += decisions

    def note_help(self, aid: str) -> None:
        """Notes that the move which is due has this kind of help."""
        self.aids.add(aid)
        self.aided.add((len(self.match.rounds), len(self.position.moves) + 1))

    def _note_move(self, hand: int, number: int, move: Move) -> None:
        last, self._last_own = self._last_own, (hand, number)
        if self.open_hands or (hand, number) in self.aided:
            first = last[1] if last in self.aided and last and last[0] == hand else number
            # Advice to take the upcard also says what to throw for it.
            self.aided |= {(hand, at) for at in range(first, number + 1 + (move.kind == "take"))}

    def next_round(self) -> None:
        self.match = self.match.next_round()
        self.gather_cards()

    def undo(self) -> None:
        raise GinError("Only your own moves in a practice hand can be taken back.")

    def gather_cards(self) -> None:
        """Has a screen lay the cards out afresh."""
        self.deal_number = next(self.deal_numbers)

    def take_decisions(self) -> list[tuple[View, Move]]:
        """Returns the moves that people have made since this was last asked."""
        decisions, self._decisions = self._decisions, []
        return decisions

    def move_due(self) -> Move | None:
        """Returns the move that a bot is about to make. It is asked once, as it may have a memory.

        If it fails, Standard plays the rest of its turn.
        """
        position, mover = self.position, self.bot_to_move
        if mover is None:
            return None
        if self._decided is None or self._decided[0] is not position:
            view = position.view(position.turn or 0)
            player = bot("standard") if self.failure else mover.bot
            try:
                self.seats.tell_bot(view)
                move = position.play(player(view)).moves[-1]
            except BaseException as error:
                self.failure, move = BotFailure(mover.name, error), bot("standard")(view)
            self._decided = position, move
        return self._decided[1]

    def move_bot(self, whole_turn: bool = True) -> BotFailure | None:
        """Makes the move or the turn of a bot, if one is to move. Returns its failure, if any."""
        seat = self.position.turn
        while self.position.turn == seat and (move := self.move_due()):
            self.match = self.match.play(move)
            if not whole_turn:
                break
        failure, self.failure = self.failure, None
        return failure

    def tell_bots(self) -> list[BotFailure]:
        """Lets the bots that have a memory hear the latest events. Returns their failures."""
        failures = []
        for seat, name in enumerate(self.seats.names):
            try:
                self.seats.tell_bot(self.position.view(seat))
            except Exception as error:
                failures.append(BotFailure(name, error))
        return failures

    def scene_for(self, viewer: int | Onlooker, remarks: Remarks = NO_REMARKS) -> Scene:
        """Returns what a seat, or an onlooker, is shown. It holds no card that they may not see."""
        if isinstance(viewer, Onlooker):
            view = self.position.view(viewer.behind)
            round_ = covered_scene(view)
        else:
            view = self.position.view(viewer)
            round_ = self._round_scene(view)
        seats, near = self.seats, view.seat
        scene = bare_scene(
            round_, view.scoreboard, near, seats.names, seats.reader, self.deal_number, remarks
        )
        scene["seating"], scene["near"] = seats.kind, near
        scene["players"] = seats.portrait(near), seats.portrait(1 - near)
        scene["tallyAtDeal"] = tally(view.scoreboard_at_deal, near)
        self.add_score_sheet(scene)
        return scene

    def add_score_sheet(self, scene: Scene) -> None:
        """Puts the score sheet into a scene, with all that Options shows of the match."""
        seats, start = self.seats, self.position.brought_forward
        scene["sheet"] = sheet_scene(seats.names, seats.reader, start, self.match.sheet)
        scene["level"], scene["untouched"] = seats.level, self.is_untouched
        scene["headStart"] = mine_first(self.head_start, seats.home)

    def _round_scene(self, view: View) -> RoundScene:
        can_move = view.seat in self.seats.people
        if not self.open_hands:
            return round_scene(view, paced=self.seats.kind == "computer", can_move=can_move)
        other = self.position.view(1 - view.seat)
        events = zip(view.history, other.history, strict=True)  # each names only its own draws
        history = tuple(mine if mine.card else theirs for mine, theirs in events)
        return round_scene(replace(view, history=history), other.hand, can_move=can_move)
