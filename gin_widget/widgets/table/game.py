"""What is being played at a table: a match, or the practice hand that interrupts it."""

from gin_widget.coaching import guide
from gin_widget.engine.errors import GinError
from gin_widget.engine.match import Match
from gin_widget.engine.moves import Move
from gin_widget.engine.position import Position
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules
from gin_widget.engine.view import View
from gin_widget.players.opponent import Opponent, as_opponent
from gin_widget.players.protocol import Bot

PERSON, COMPUTER = 0, 1


class Game:
    """One seed repeats everything at the table: later matches and practice hands too."""

    def __init__(
        self,
        opponent: str | Bot,
        rules: Rules | None,
        seed: Seed | None,
        start: Position | None,
        open_hands: bool,
    ) -> None:
        self._seed = as_seed(seed)
        self._started = {"match": 1, "practice": 0}
        self.open_hands = open_hands
        self.deal_number = 0  # rises whenever the cards on the table are gathered up
        self._sit_down(Match(rules, self._seed, start=start), as_opponent(opponent, self._seed))
        self.untouched = self.is_dealt_by_seed = start is None

    def _sit_down(self, match: Match, opponent: Opponent) -> None:
        self.match, self.opponent = match, opponent
        self.untouched = True  # nothing would be lost with the match
        self.is_dealt_by_seed = True
        self.aids = {"open hands"} if self.open_hands else set[str]()
        self.guided_part: int | None = None
        self.deal_number += 1
        self._practice: list[Match] = []  # as it stood before each move by the person, and now
        self._decisions: list[tuple[View, Move]] = []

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
    def view(self) -> View:
        return self.position.view(PERSON)

    @property
    def mover(self) -> Opponent:
        """Who plays the computer's cards. The guided deals are staged for Standard."""
        return self.opponent if self.guided_part is None else as_opponent("standard", 0)

    def play(self, *moves: Move | str) -> None:
        """The person's moves, which one undo takes back together."""
        if self.position.turn == COMPUTER:
            raise GinError(f"It is {self.opponent.name}'s turn; step() moves it on.")
        if self._practice and self.position.outcome:
            raise GinError("The practice hand is over.")
        after, decisions = self.on_table, []
        for move in moves:
            view = after.position.view(PERSON)
            after = after.play(move)
            decisions.append((view, after.position.moves[-1]))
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

    def play_computers_move(self, player: Bot) -> None:
        after = self.on_table.play(player(self.position.view(COMPUTER)))
        if self._practice:
            self._practice[-1] = after
        else:
            self.match = after

    def next_round(self) -> None:
        if self._practice:
            raise GinError("A practice hand has no next round; go back to the match first.")
        self.match = self.match.next_round()
        self.deal_number += 1

    def new_match(self, opponent: str | Bot | None, rules: Rules | None) -> None:
        match = self._fresh("match", self.match.rules if rules is None else rules)
        # A level takes the match's seed, so that it is the same player when the match is resumed.
        opponent = self.opponent.level or self.opponent.bot if opponent is None else opponent
        self._sit_down(match, as_opponent(opponent, match.seed))

    def resume(self, match: Match, level: str | None) -> None:
        self._sit_down(match, as_opponent(level, match.seed) if level else self.opponent)
        self.untouched = False

    def start_practice(self, guided_part: int | None = None) -> None:
        if guided_part is None:
            self._practice = [self._fresh("practice", self.match.rules)]
        else:
            self._practice = [Match(start=guide.staged_deal(guided_part))]
        self.guided_part = guided_part
        self.deal_number += 1

    def end_practice(self) -> None:
        if not self._practice:
            raise GinError("No practice hand is being played.")
        self._practice, self.guided_part = [], None
        self.deal_number += 1

    def undo(self) -> None:
        if not self.can_undo:
            raise GinError("Only your own moves in a practice hand can be taken back.")
        self._practice.pop()

    def _fresh(self, kind: str, rules: Rules) -> Match:
        match = Match(rules, f"{self._seed}/{kind} {self._started[kind] + 1}")
        self._started[kind] += 1
        return match
