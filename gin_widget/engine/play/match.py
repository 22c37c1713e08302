"""Rounds played one after another, up to the target."""

from collections.abc import Sequence
from dataclasses import dataclass

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.play.dealing import shuffle
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.position import Position, first_position
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.rules import Rules, as_rules
from gin_widget.engine.scoring.match_score import MatchResult, result_of
from gin_widget.engine.scoring.scoreboard import (
    Line,
    Pair,
    line_of,
    next_dealer,
    read_score,
    starting_at,
)

MOST_VOIDS_IN_A_ROW = 200  # not a rule: after this many, we assume that neither bot ever knocks


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Match:
    """A match at one moment: its rounds so far, and its score.

    A match never changes: `play` and `next_round` return a new one. Its deals depend only on the
    seed, and not on how it is played.

    Args:
        rules: The rules, if they are not the default `gin.Rules()`.
        seed: A whole number or text. The same seed gives the same deals on every platform. Without
            one, the deals are random.
        start: A position to play on from, such as one from `gin.deal`. It brings its own rules and
            score.
        score: A head start: the points of seat 0 and of seat 1.

    Attributes:
        seed: The seed from which each round is dealt.
        rounds: The latest position of each round so far, including the current round.

    >>> match = Match(seed=7)
    >>> while match.position.outcome is None:
    ...     match = match.play(gin.bot()(match.position.view(match.position.turn)))
    >>> match.next_round().round_number, match.result
    (2, None)
    """

    seed: Seed
    rounds: tuple[Position, ...]

    def __init__(
        self,
        rules: Rules | None = None,
        seed: Seed | None = None,
        *,
        start: Position | None = None,
        score: Sequence[int] | None = None,
    ) -> None:
        seed = as_seed(seed)
        if start is None:
            scoreboard = starting_at(as_rules(rules), read_score(score))
            start = first_position(shuffle(scoreboard.rules, seed, 1, dealer=None), scoreboard)
        elif not isinstance(start, Position):
            raise GinError(f"start must be a position, as from gin.deal(), not {quoted(start)}.")
        elif rules is not None and rules != start.rules:
            raise GinError(
                "start was dealt under other rules. Give rules= to gin.deal(), and not here."
            )
        elif score is not None:
            raise GinError("start has its own score. Give score= to gin.deal(), and not here.")
        object.__setattr__(self, "seed", seed)
        object.__setattr__(self, "rounds", (start,))

    @property
    def position(self) -> Position:
        """The position of the current round."""
        return self.rounds[-1]

    @property
    def rules(self) -> Rules:
        """The rules of the match."""
        return self.position.rules

    @property
    def round_number(self) -> int:
        """The number of the current round, counted from 1. Void rounds count too."""
        return len(self.position.earlier) + 1

    @property
    def sheet(self) -> tuple[Line, ...]:
        """The winner, points and kind of each finished round."""
        earlier = self.position.earlier
        outcome = self.position.outcome
        return (*earlier, line_of(outcome)) if outcome else earlier

    @property
    def score(self) -> Pair:
        """Each seat's points toward the target, including any head start.

        In Hollywood this is the score of the first game that is still open, or of the third once
        all are finished.
        """
        return self.position.views[0].score

    @property
    def scores(self) -> tuple[Pair, ...]:
        """The score of each game, as a pair by seat: three in Hollywood, and otherwise one."""
        return self.position.views[0].scores

    @property
    def result(self) -> MatchResult | None:
        """The final score with its bonuses, or None until the match is over."""
        return result_of(self.position.views[0].scoreboard)

    def play(self, move: Move | str) -> "Match":
        """Return the match after a move, or its text. An illegal move raises a `GinError`."""
        if self.position.outcome:
            self._refuse_if_over()
            raise GinError("This round is over; next_round() deals the next one.")
        return self._with((*self.rounds[:-1], self.position.play(move)))

    def next_round(self) -> "Match":
        """Return the match with the next round dealt. The current one must be over."""
        outcome = self.position.outcome
        if outcome is None:
            raise GinError("This hand is still being played. Finish it before the next deal.")
        self._refuse_if_over()
        dealer = next_dealer(self.rules, self.position.dealer, outcome.winner)
        dealt = shuffle(self.rules, self.seed, self.round_number + 1, dealer)
        return self._with(
            (*self.rounds, first_position(dealt, self.position.brought_forward, self.sheet))
        )

    def _refuse_if_over(self) -> None:
        if result := self.result:
            raise GinError(f"The match is over, {result.totals[0]} to {result.totals[1]}.")

    def _with(self, rounds: tuple[Position, ...]) -> "Match":
        match = object.__new__(Match)
        object.__setattr__(match, "seed", self.seed)
        object.__setattr__(match, "rounds", rounds)
        return match

    def __repr__(self) -> str:
        first, second = self.score
        state = "over" if self.result else f"round {self.round_number}"
        return f"<Match to {self.rules.target}, {state}: {first} to {second} in hand points>"


def dealt_again(match: Match, seed: Seed) -> Match:
    """Return the match with its current round, and all later ones, dealt from another seed."""
    last = match.position
    dealt = shuffle(match.rules, seed, match.round_number, last.dealer)
    first = first_position(dealt, last.brought_forward, last.earlier)
    return Match(seed=seed, start=first)._with((*match.rounds[:-1], first))
