"""Adds up the points of each hand, and the bonuses, to give the result of a match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gin_widget.engine.errors import GinError, quoted, seat_number, whole_number
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.rules import MOST_BOXES, MOST_POINTS, Rules, as_rules
from gin_widget.engine.scoring.scoreboard import (
    GameScore,
    Pair,
    Scoreboard,
    for_seat,
    read_score,
    starting_at,
)


@dataclass(frozen=True, slots=True, repr=False)
class MatchResult(Pictured):
    """The final score of a match. Pairs are indexed by seat.

    In Hollywood each pair is the sum over the three games, and `games` has each game's own result.

    Attributes:
        finisher: The seat that reached the target, in the last game. The bonuses can still make the
            other seat the `winner`.
        hand_points: Each seat's points that counted toward the target, including any head start.
        shutout: Each seat's bonus for a game in which the other seat never scored.
        line_bonuses: Each seat's bonuses for the hands that it won, including any extra boxes.
        game_bonus: Each seat's bonus for reaching the target.

    >>> result = gin.score_match([(0, 60), (1, 20), (0, 45)])
    >>> result.hand_points, result.totals, result.winner
    ((105, 20), (255, 45), 0)
    """

    finisher: int
    hand_points: Pair
    shutout: Pair
    line_bonuses: Pair
    game_bonus: Pair
    _parts: tuple["MatchResult", ...] = ()

    @property
    def games(self) -> tuple["MatchResult", ...]:
        """The result of each game. Hollywood has three, and other matches one."""
        return self._parts or (self,)

    @property
    def totals(self) -> Pair:
        """Each seat's hand points and bonuses added up."""
        return _sum(pair for _, pair in additions(self))

    @property
    def winner(self) -> int | None:
        """The seat with the higher total, or None if the totals are equal."""
        first, second = self.totals
        return None if first == second else int(second > first)

    def __repr__(self) -> str:
        verdict = "shared" if self.winner is None else f"seat {self.winner} wins"
        return f"<MatchResult {self.totals[0]} to {self.totals[1]}: {verdict}>"


def additions(result: MatchResult) -> list[tuple[str, Pair]]:
    """The lines that add up to the totals, as a score sheet names them."""
    return [
        ("Hand points", result.hand_points),
        ("Shutout", result.shutout),
        ("Line bonuses", result.line_bonuses),
        ("Game bonus", result.game_bonus),
    ]


def _sum(pairs: Iterable[Pair]) -> Pair:
    first, second = map(sum, zip(*pairs, strict=True))
    return first, second


def game_result(game: GameScore, rules: Rules) -> MatchResult | None:
    if max(game.score) < rules.target:
        return None
    finisher = int(game.score[0] < rules.target)
    has_scored = game.hands_won[1 - finisher] or game.score[1 - finisher]
    shutout = game.score[finisher] if rules.shutout and not has_scored else 0
    boxes = _sum([game.hands_won, game.boxes])
    return MatchResult(
        finisher=finisher,
        hand_points=game.score,
        shutout=for_seat(finisher, shutout),
        line_bonuses=(boxes[0] * rules.line_bonus, boxes[1] * rules.line_bonus),
        game_bonus=for_seat(finisher, rules.game_bonus),
    )


def result_of(scoreboard: Scoreboard) -> MatchResult | None:
    if not scoreboard.is_over:
        return None
    games = tuple(filter(None, (game_result(game, scoreboard.rules) for game in scoreboard.games)))
    if len(games) == 1:
        return games[0]
    return MatchResult(
        games[-1].finisher,
        _sum(game.hand_points for game in games),
        _sum(game.shutout for game in games),
        _sum(game.line_bonuses for game in games),
        _sum(game.game_bonus for game in games),
        games,
    )


def score_match(
    hands: Iterable[Sequence[int | None]],
    rules: Rules | None = None,
    *,
    score: Sequence[int] | None = None,
) -> MatchResult:
    """Add up a finished match from the points of its hands, and return the result with its bonuses.

    Args:
        hands: For each hand in order, `(winner, points)`, where the winner is seat 0 or 1. A void
            hand is `(None, 0)`. A third number gives the hand's extra boxes.
        rules: The rules, if they are not the default `gin.Rules()`.
        score: A head start: the points of seat 0 and of seat 1.

    Raises:
        GinError: If nobody reaches the target, or a hand comes after the end of the match.

    >>> score_match([(0, 60), (None, 0), (0, 45)])
    <MatchResult 360 to 0: seat 0 wins>
    """
    rules = as_rules(rules)
    if not isinstance(hands, Iterable):
        raise GinError(f"Give the hands as a list of (winner, points), not {quoted(hands)}.")
    scoreboard = starting_at(rules, read_score(score))
    for number, hand in enumerate(hands, start=1):
        if scoreboard.is_over:
            raise GinError(f"Hand {number} is one too many: the match ended with the one before.")
        scoreboard = scoreboard.scored(*read_hand(number, hand))
    result = result_of(scoreboard)
    if result is None:
        first, second = scoreboard.score
        game = f"game {scoreboard.current + 1}" if rules.hollywood else "it"
        raise GinError(
            f"The match is not over: {game} is {first} to {second}, short of {rules.target}."
        )
    return result


def read_hand(number: int, hand: Sequence[int | None]) -> tuple[int | None, int, int]:
    """Return the winner, the points and the extra boxes of a hand that a caller gave."""
    try:
        winner, points, boxes = given if len(given := tuple(hand)) == 3 else (*given, 0)
    except (TypeError, ValueError):
        raise GinError(
            f"Hand {number} must be (winner, points) or (winner, points, boxes), "
            f"not {quoted(hand)}."
        ) from None
    points = whole_number(points, f"The points of hand {number}", 0, 4 * MOST_POINTS)
    boxes = whole_number(boxes, f"The extra boxes of hand {number}", 0, MOST_BOXES)
    if winner is None and (points or boxes):
        raise GinError(f"Hand {number} has no winner, so it cannot score {points or 'a box'}.")
    seat = None if winner is None else seat_number(winner, f"The winner of hand {number}")
    return seat, points, boxes
