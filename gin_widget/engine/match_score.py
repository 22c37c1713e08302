"""From the points of each hand to the result of a match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gin_widget.engine.errors import GinError, quoted, seat_number, whole_number
from gin_widget.engine.hand_score import OutcomeKind
from gin_widget.engine.pictured import Pictured
from gin_widget.engine.rules import MOST_POINTS, Rules, as_rules

Pair = tuple[int, int]


def _for_seat(seat: int, amount: int, base: Pair = (0, 0)) -> Pair:
    return (base[0] + amount, base[1]) if seat == 0 else (base[0], base[1] + amount)


class Line(NamedTuple):
    """One hand on the score sheet."""

    winner: int | None
    points: int
    kind: OutcomeKind | None = None


class Standing(NamedTuple):
    score: Pair = (0, 0)
    hands_won: Pair = (0, 0)

    def after(self, winner: int | None, points: int) -> "Standing":
        if winner is None:
            return self
        return Standing(_for_seat(winner, points, self.score), _for_seat(winner, 1, self.hands_won))

    def before(self, winner: int | None, points: int) -> "Standing":
        if winner is None:
            return self
        return Standing(
            _for_seat(winner, -points, self.score), _for_seat(winner, -1, self.hands_won)
        )

    def finisher(self, rules: Rules) -> int | None:
        return next((seat for seat in (0, 1) if self.score[seat] >= rules.target), None)


def next_dealer(dealer: int, winner: int | None) -> int:
    """The loser deals, or the same player again after a void hand."""
    return dealer if winner is None else 1 - winner


def standing_after(lines: Iterable[Line]) -> Standing:
    standing = Standing()
    for line in lines:
        standing = standing.after(line.winner, line.points)
    return standing


@dataclass(frozen=True, slots=True, repr=False)
class MatchResult(Pictured):
    """The final score. Pairs are indexed by seat."""

    finisher: int
    hand_points: Pair
    shutout: Pair
    line_bonuses: Pair
    game_bonus: Pair

    @property
    def totals(self) -> Pair:
        amounts = [pair for _, pair in additions(self)]
        return sum(pair[0] for pair in amounts), sum(pair[1] for pair in amounts)

    @property
    def winner(self) -> int | None:
        """The seat with the higher total; None if the win is shared."""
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


def result_of(standing: Standing, rules: Rules) -> MatchResult | None:
    finisher = standing.finisher(rules)
    if finisher is None:
        return None
    won = standing.hands_won
    has_scored = won[1 - finisher] or standing.score[1 - finisher]
    return MatchResult(
        finisher=finisher,
        hand_points=standing.score,
        shutout=_for_seat(finisher, 0 if has_scored else standing.score[finisher]),
        line_bonuses=(won[0] * rules.line_bonus, won[1] * rules.line_bonus),
        game_bonus=_for_seat(finisher, rules.game_bonus),
    )


def score_match(hands: Iterable[Sequence[int | None]], rules: Rules | None = None) -> MatchResult:
    """The result of a finished match, from each hand's (winner, points). A void hand is (None, 0).

    >>> score_match([(0, 60), (None, 0), (0, 45)])
    <MatchResult 360 to 0: seat 0 wins>
    """
    rules = as_rules(rules)
    if not isinstance(hands, Iterable):
        raise GinError(f"Give the hands as a list of (winner, points), not {quoted(hands)}.")
    standing = Standing()
    for number, hand in enumerate(hands, start=1):
        if standing.finisher(rules) is not None:
            raise GinError(f"Hand {number} is one too many: the match ended with the one before.")
        standing = standing.after(*_read_hand(number, hand))
    result = result_of(standing, rules)
    if result is None:
        first, second = standing.score
        raise GinError(
            f"The match is not over: it is {first} to {second}, short of {rules.target}."
        )
    return result


def _read_hand(number: int, hand: Sequence[int | None]) -> tuple[int | None, int]:
    try:
        winner, points = hand
    except (TypeError, ValueError):
        raise GinError(f"Hand {number} must be (winner, points), not {quoted(hand)}.") from None
    points = whole_number(points, f"The points of hand {number}", 0, 2 * MOST_POINTS)
    if winner is None and points:
        raise GinError(f"Hand {number} has no winner, so it cannot score {points}.")
    return None if winner is None else seat_number(winner, f"The winner of hand {number}"), points
