"""The score of a match between hands, in its one game or in Hollywood's three."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

from gin_widget.engine.errors import GinError, quoted, whole_number
from gin_widget.engine.rules import MOST_POINTS, Rules, has_boxes
from gin_widget.engine.scoring.hand_score import Outcome, OutcomeKind, boxes_for

Pair = tuple[int, int]
HOLLYWOOD_GAMES = 3


def for_seat(seat: int, amount: int, base: Pair = (0, 0)) -> Pair:
    return (base[0] + amount, base[1]) if seat == 0 else (base[0], base[1] + amount)


def mine_first(pair: Pair, seat: int) -> Pair:
    """Return a pair by seat with this seat's number first. A second call turns it back."""
    return pair[seat], pair[1 - seat]


class Line(NamedTuple):
    """The result of one hand, as it is written on a score sheet.

    Attributes:
        winner: The seat that scored, or None for a void hand.
        points: What the winner scored.
        kind: How the hand ended, as in `Outcome.kind`, or None if that is not known.
    """

    winner: int | None
    points: int
    kind: OutcomeKind | None = None


def line_of(outcome: Outcome) -> Line:
    return Line(outcome.winner, outcome.points, outcome.kind)


class GameScore(NamedTuple):
    """The score of one game. Each pair is indexed by seat.

    Attributes:
        score: The hand points, including any head start.
        hands_won: The number of hands won.
        boxes: The extra line bonuses earned by gins and undercuts.
    """

    score: Pair = (0, 0)
    hands_won: Pair = (0, 0)
    boxes: Pair = (0, 0)

    def after(self, winner: int, points: int, boxes: int) -> "GameScore":
        """Return the score after this seat wins one more hand."""
        return GameScore(
            for_seat(winner, points, self.score),
            for_seat(winner, 1, self.hands_won),
            for_seat(winner, boxes, self.boxes),
        )


class Scoreboard(NamedTuple):
    """The score of a match between two hands.

    Attributes:
        rules: The rules of the match.
        games: The score of each game. Hollywood has three, and other matches one.
    """

    rules: Rules
    games: tuple[GameScore, ...]

    @property
    def open_games(self) -> list[int]:
        """The indexes of the games in which nobody has reached the target."""
        return [at for at, game in enumerate(self.games) if max(game.score) < self.rules.target]

    @property
    def is_over(self) -> bool:
        """Whether every game is closed."""
        return not self.open_games

    @property
    def current(self) -> int:
        """The index of the first open game, or of the last once all are closed."""
        last = len(self.games) - 1
        return last and next(iter(self.open_games), last)

    @property
    def score(self) -> Pair:
        """Each seat's hand points in the current game."""
        return self.games[self.current].score

    @property
    def hands_won(self) -> Pair:
        """The number of hands that each seat has won in the current game."""
        return self.games[self.current].hands_won

    def wins_to_enter(self, seat: int) -> dict[int, int]:
        """Return, for each open game, how many wins this seat needs before one counts in it."""
        found, waiting = {}, 0
        for at in self.open_games:
            is_in = self.games[at].hands_won[seat] > 0
            found[at] = 0 if is_in else waiting
            waiting += not is_in
        return found

    def games_for(self, winner: int | None) -> list[int]:
        """Return the indexes of the games in which a win by this seat would count."""
        if winner is None:
            return []
        return [at for at, wins in self.wins_to_enter(winner).items() if not wins]

    def scored(self, winner: int | None, points: int, boxes: int = 0) -> "Scoreboard":
        """Return the score after a hand with this winner, points and extra boxes."""
        if winner is None:
            return self
        games = list(self.games)
        for at in self.games_for(winner):
            games[at] = games[at].after(winner, points, boxes)
        return Scoreboard(self.rules, tuple(games))

    def after(self, line: Line) -> "Scoreboard":
        """Return the score after one more line of the score sheet."""
        return self.scored(line.winner, line.points, boxes_for(self.rules, line.kind))

    def after_all(self, lines: Iterable[Line]) -> "Scoreboard":
        """Return the score after each of these lines in turn."""
        return reduce(Scoreboard.after, lines, self)


def starting_at(rules: Rules, score: Pair = (0, 0)) -> Scoreboard:
    """Return the score before the first hand. A head start counts in every game."""
    if max(score) >= rules.target:
        raise GinError(
            f"A score of {max(score)} has already reached the target of {rules.target}, so the "
            "match would be over."
        )
    return Scoreboard(rules, (GameScore(score),) * (HOLLYWOOD_GAMES if rules.hollywood else 1))


def read_score(score: Any) -> Pair:
    """Return a pair of points that a user gave, checked. None stands for 0 to 0."""
    try:
        first, second = (0, 0) if score is None else score
    except (TypeError, ValueError):
        raise GinError(
            f"score must be both players' points, like (40, 75), not {quoted(score)}."
        ) from None
    return (
        whole_number(first, "The first score", 0, MOST_POINTS),
        whole_number(second, "The second score", 0, MOST_POINTS),
    )


def why_impossible(scoreboard: Scoreboard) -> str | None:
    """Return why no match could have this score, or None if one could."""
    count = len(starting_at(scoreboard.rules).games)
    if len(scoreboard.games) != count:
        return (
            f"Under these rules, give the score of {'one game' if count == 1 else 'three games'}."
        )
    if any(any(game.boxes) for game in scoreboard.games) and not has_boxes(scoreboard.rules):
        return "These rules have no extra boxes."
    for seat in (0, 1):
        later_games = [scoreboard.games[at] for at in scoreboard.open_games]
        is_in = [game.hands_won[seat] > 0 for game in later_games]
        if is_in != sorted(is_in, reverse=True):
            return (
                "In Hollywood a player's first win counts in the first open game, so nobody can "
                "have won hands only in a later game."
            )
    return None


def next_dealer(rules: Rules, dealer: int, winner: int | None) -> int:
    if winner is None:
        return dealer
    return {"loser": 1 - winner, "winner": winner, "alternate": 1 - dealer}[rules.next_dealer]


def games_in_words(scoreboard: Scoreboard, seat: int = 0) -> str:
    """Return each game's score, like "40 to 12; 25 to 0", with this seat's points first."""
    return "; ".join("{} to {}".format(*mine_first(game.score, seat)) for game in scoreboard.games)
