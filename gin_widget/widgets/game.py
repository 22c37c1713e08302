"""What is being played at a table: a match, or the practice hand that interrupts it."""

from gin_widget.engine.chance import Seed, as_seed
from gin_widget.engine.errors import GinError
from gin_widget.engine.layoffs import best_defence
from gin_widget.engine.match import Match
from gin_widget.engine.moves import Move
from gin_widget.engine.position import Position
from gin_widget.engine.rules import Rules
from gin_widget.engine.view import View
from gin_widget.players.opponent import as_opponent
from gin_widget.players.player import Bot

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
        self.open_hands = open_hands
        self._seed = as_seed(seed)
        self.opponent = as_opponent(opponent, self._seed)
        self.match = Match(rules, self._seed, start=start)
        self.untouched = start is None  # nothing would be lost with the match
        self.deal_number = 1  # rises whenever the cards on the table are gathered up
        self._practice: list[Match] = []  # as it stood before each move by the person, and now
        self._started = {"match": 1, "practice": 0}

    @property
    def practising(self) -> bool:
        return bool(self._practice)

    @property
    def can_undo(self) -> bool:
        return len(self._practice) > 1

    @property
    def position(self) -> Position:
        return (self._practice[-1] if self._practice else self.match).position

    @property
    def view(self) -> View:
        return self.position.view(PERSON)

    def play(self, *moves: Move | str) -> None:
        """The person's moves, which one undo takes back together."""
        if self.position.turn == COMPUTER:
            raise GinError(f"It is {self.opponent.name}'s turn; step() moves it on.")
        if self._practice and self.position.outcome:
            raise GinError("The practice hand is over.")
        after = self._practice[-1] if self._practice else self.match
        for move in moves:
            after = after.play(move)
        if self._practice:
            self._practice.append(after)
        else:
            self.match, self.untouched = after, False

    def make_best_layoffs(self) -> None:
        view = self.view
        if view.phase != "layoff" or not (moves := best_defence(view.public.open_melds, view.hand)):
            raise GinError("No layoff would lower your deadwood.")
        self.play(*moves)

    def play_computers_move(self, player: Bot) -> None:
        move = player(self.position.view(COMPUTER))
        if self._practice:
            self._practice[-1] = self._practice[-1].play(move)
        else:
            self.match = self.match.play(move)

    def next_round(self) -> None:
        if self._practice:
            raise GinError("A practice hand has no next round; go back to the match first.")
        self.match = self.match.next_round()
        self.deal_number += 1

    def new_match(self, opponent: str | Bot | None, rules: Rules | None) -> None:
        seated = self.opponent if opponent is None else as_opponent(opponent, self._seed)
        self.match = self._fresh("match", self.match.rules if rules is None else rules)
        self.opponent, self.untouched, self._practice = seated, True, []

    def start_practice(self) -> None:
        self._practice = [self._fresh("practice", self.match.rules)]

    def end_practice(self) -> None:
        if not self._practice:
            raise GinError("No practice hand is being played.")
        self._practice = []
        self.deal_number += 1

    def undo(self) -> None:
        if not self.can_undo:
            raise GinError("Only your own moves in a practice hand can be taken back.")
        self._practice.pop()

    def _fresh(self, kind: str, rules: Rules) -> Match:
        match = Match(rules, f"{self._seed}/{kind} {self._started[kind] + 1}")
        self._started[kind] += 1
        self.deal_number += 1
        return match
