"""What is being played at a table: a match, or the practice hand that interrupts it."""

from gin_widget.coaching import guide
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.position import Position
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair, mine_first, read_score
from gin_widget.live.seats import Seating, against, is_person
from gin_widget.players.opponent import Opponent
from gin_widget.players.protocol import Bot


class Game:
    """One seed repeats everything at the table: later matches and practice hands too."""

    def __init__(
        self, match: Match, seating: Seating, is_dealt_by_seed: bool, open_hands: bool
    ) -> None:
        self._seed = match.seed
        self._started = {"match": 1, "practice": 0}
        self.open_hands = open_hands
        self.deal_number = 0  # rises whenever the cards on the table are gathered up
        self._sit_down(match, seating)
        self.untouched = self.is_dealt_by_seed = is_dealt_by_seed

    def _sit_down(self, match: Match, seating: Seating) -> None:
        self.match, self.seating = match, seating
        self.untouched = True  # nothing would be lost with the match
        self.is_dealt_by_seed = True
        self.aids = {"open hands"} if self.open_hands else set[str]()
        self.guided_part: int | None = None
        self._practice: list[Match] = []  # as it stood before each move by the person, and now
        self._decisions: list[tuple[View, Move]] = []
        self._gather_up()

    def _gather_up(self) -> None:
        self.deal_number += 1
        self._looking: int | None = None  # which of two people has asked to see their cards

    @property
    def practising(self) -> bool:
        return bool(self._practice)

    @property
    def can_undo(self) -> bool:
        return len(self._practice) > 1

    @property
    def on_table(self) -> Match:
        return self._practice[-1] if self._practice else self.match

    @property
    def position(self) -> Position:
        return self.on_table.position

    @property
    def sitting(self) -> Seating:
        """Who plays the cards on the table. The guided deals are staged for Standard."""
        return self.seating if self.guided_part is None else against("standard", 0)

    @property
    def bot_to_move(self) -> Opponent | None:
        return self.sitting.bot_at(self.position.turn)

    @property
    def near(self) -> int:
        """The seat at the bottom of the screen. Of two people, it is whoever is to move."""
        if self.sitting.kind != "people":
            return self.sitting.home
        position = self.position
        return position.view(0).history[-1].seat if position.turn is None else position.turn

    @property
    def view(self) -> View:
        return self.position.view(self.near)

    @property
    def facing(self) -> str:
        return self.sitting.facing(self.near)

    @property
    def is_covered(self) -> bool:
        has_passed = self.position.turn not in (None, self._looking)
        return self.sitting.kind == "people" and has_passed and not self.open_hands

    @property
    def head_start(self) -> Pair:
        """With the home seat's points first."""
        score = self.match.position.brought_forward.score if self.is_dealt_by_seed else (0, 0)
        return mine_first(score, self.seating.home)

    def look(self, uncovered: bool) -> None:
        self._looking = self.position.turn if uncovered else None

    def play(self, *moves: Move | str) -> None:
        """A person's moves, which one undo takes back together."""
        if mover := self.bot_to_move:
            raise GinError(f"It is {mover.name}'s turn; step() moves it on.")
        if self._practice and self.position.outcome:
            raise GinError("The practice hand is over.")
        after, decisions = self.on_table, []
        for move in moves:
            view = after.position.view(self.near)
            after = after.play(move)
            decisions.append((view, after.position.moves[-1]))
        if after.position.turn != self._looking:
            self._looking = None
        if self._practice:
            self._practice.append(after)
        else:
            self.match, self.untouched = after, False
            self._decisions += decisions

    def take_decisions(self) -> list[tuple[View, Move]]:
        """The person's moves in the match since this was last asked."""
        decisions, self._decisions = self._decisions, []
        return decisions

    def note_aid(self, aid: str) -> None:
        if not self._practice:
            self.aids.add(aid)

    def play_bots_move(self, move: Move) -> None:
        after = self.on_table.play(move)
        if self._practice:
            self._practice[-1] = after
        else:
            self.match = after

    def next_round(self) -> None:
        if self._practice:
            raise GinError("A practice hand has no next round; go back to the match first.")
        self.match = self.match.next_round()
        self._gather_up()

    def new_match(
        self,
        opponent: str | Bot | None,
        rules: Rules | None,
        score: object = None,
        names: object = None,
    ) -> None:
        """What is None stays the same. `score` has the home seat's points first."""
        seating = self.seating
        if opponent is None and names is not None:
            opponent = "person" if seating.kind == "people" else None
        if is_person(opponent) and names is None and seating.kind == "people":
            opponent = None
        if opponent is not None:
            if seating.kind == "bots":
                raise GinError("To watch other bots, call gin.watch again.")
            seating = against(opponent, 0, seating.home, names)
        head_start = mine_first(
            self.head_start if score is None else read_score(score), seating.home
        )
        match = self._fresh("match", self.match.rules if rules is None else rules, head_start)
        # A bot that was made by the caller keeps its own seed.
        self._sit_down(match, seating if callable(opponent) else seating.reseeded(match.seed))

    def rename(self, names: object) -> None:
        if self.seating.kind != "people":
            raise GinError("Only two people at a table have names to change.")
        self.seating = against("person", 0, names=names)

    def resume(self, match: Match, seating: Seating) -> None:
        self._sit_down(match, seating)
        self.untouched = False

    def start_practice(self, guided_part: int | None = None) -> None:
        if self.seating.kind != "computer":
            raise GinError("Practice is for one person against the computer.")
        if guided_part is None:
            self._practice = [self._fresh("practice", self.match.rules)]
        else:
            self._practice = [Match(start=guide.staged_deal(guided_part))]
        self.guided_part = guided_part
        self._gather_up()

    def end_practice(self) -> None:
        if not self._practice:
            raise GinError("No practice hand is being played.")
        self._practice, self.guided_part = [], None
        self._gather_up()

    def undo(self) -> None:
        if not self.can_undo:
            raise GinError("Only your own moves in a practice hand can be taken back.")
        self._practice.pop()

    def _fresh(self, kind: str, rules: Rules, score: Pair = (0, 0)) -> Match:
        match = Match(rules, f"{self._seed}/{kind} {self._started[kind] + 1}", score=score)
        self._started[kind] += 1
        return match
