"""Match after match at one table, and the practice hands between them."""

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.match import Match
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Pair, mine_first, read_score
from gin_widget.live.live_match import LiveMatch
from gin_widget.live.practice import Guide, Practice
from gin_widget.live.seats import Seats, against, is_person
from gin_widget.players.levels import ADAPTIVE, Level
from gin_widget.players.protocol import Bot


class MatchSeries:
    """The matches of one table. The first one's seed repeats them all, and the practice hands.

    Attributes:
        scored: The match that is being scored.
        on_table: That same match, or the practice hand that interrupts it.
    """

    def __init__(self, first: LiveMatch) -> None:
        self.scored = self.on_table = first
        self._seed = first.match.seed
        self._started = {"match": 1, "practice": 0}

    def new_match(
        self,
        opponent: Level | Bot | None = None,
        rules: Rules | None = None,
        score: object = None,
        names: object = None,
    ) -> None:
        """Starts a match in which what is None stays the same. `score` is the home seat's first."""
        last = self.scored
        seats = last.seats
        if seats.kind == "people" and (opponent is None or is_person(opponent)):
            opponent = None if names is None else "person"
        if opponent is None and seats.kind == "computer" and seats.level == ADAPTIVE:
            opponent = ADAPTIVE  # so that its number is picked again
        if opponent is not None:
            if seats.kind == "bots":
                raise GinError("To watch other bots, call gin.watch again.")
            seats = against(opponent, 0, seats.home, names)
        given = mine_first(last.head_start, last.seats.home) if score is None else read_score(score)
        match = self._deal(
            "match", last.match.rules if rules is None else rules, mine_first(given, seats.home)
        )
        # A bot that was made by the caller keeps its own seed.
        self._sit_down(match, seats if callable(opponent) else seats.reseeded(match.seed))

    def resume(self, match: Match, seats: Seats) -> None:
        self._sit_down(match, seats)
        self.scored.is_untouched = False

    def rename(self, names: object) -> None:
        if self.scored.seats.kind != "people":
            raise GinError("Only two people at a table have names to change.")
        self.scored.seats = against("person", 0, names=names)

    def start_practice(self) -> None:
        scored = self.scored
        self.on_table = Practice(self._deal("practice", scored.match.rules), scored.seats, scored)

    def start_guide(self, part: int) -> None:
        self.on_table = Guide(part, self.scored)

    def end_practice(self) -> None:
        if self.on_table is self.scored:
            raise GinError("No practice hand is being played.")
        self.on_table = self.scored
        self.scored.gather_cards()

    def _sit_down(self, match: Match, seats: Seats) -> None:
        last = self.scored
        self.scored = self.on_table = LiveMatch(
            match, seats, open_hands=last.open_hands, deal_numbers=last.deal_numbers
        )

    def _deal(self, kind: str, rules: Rules, score: Pair = (0, 0)) -> Match:
        match = Match(rules, f"{self._seed}/{kind} {self._started[kind] + 1}", score=score)
        self._started[kind] += 1
        return match
