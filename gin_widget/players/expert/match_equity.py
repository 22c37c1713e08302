"""What each outcome is worth: in hand points, and in points adjusted for the match score.

The adjusted value is the change in the chance of winning the match, bonuses included, or, where
extra boxes or Hollywood make the totals matter, in the expected final lead. It is scaled so that an
ordinary hand is worth as much as it is in points. Far from the target the two are nearly equal.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.play.view import View
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import Outcome, boxes_for, points_for
from gin_widget.engine.scoring.match_score import game_result
from gin_widget.engine.scoring.scoreboard import Scoreboard, mine_first
from gin_widget.players.expert import outcomes
from gin_widget.players.expert.final_lead import lead_after_win
from gin_widget.players.expert.race import FURTHEST, Table, match_chances, upset_chances, usual_wins
from gin_widget.simulator.encoding import plays_for_totals
from gin_widget.simulator.kernel import game as t
from gin_widget.simulator.kernel.arrays import Floats, Ints

# Just under 1, so that Expert still plays for points in a match that line bonuses have lost it.
_UPSETS_COUNT = 0.98


class Stakes(NamedTuple):
    points: Floats
    values: Floats


class Wager(NamedTuple):
    """All that decides what a round's outcomes are worth to a seat."""

    scoreboard: Scoreboard
    doubled: bool
    seat: int


def wager_of(view: View) -> Wager:
    return Wager(view.scoreboard_at_deal, view.doubled, view.seat)


def _needs(scoreboard: Scoreboard, seat: int) -> tuple[int, int]:
    mine, theirs = (scoreboard.rules.target - one for one in mine_first(scoreboard.score, seat))
    return min(mine, FURTHEST), min(theirs, FURTHEST)


def _gain_in_the_race(scoreboard: Scoreboard, winner: int, points: Ints) -> Table:
    mine, theirs = _needs(scoreboard, winner)
    chances = match_chances()
    return np.asarray(chances[np.maximum(mine - points, 0), theirs] - chances[mine, theirs])


def _gain_in_upsets(scoreboard: Scoreboard, winner: int, points: Ints) -> Table:
    """Return the gain from upsets, where a player reaches the target but loses on line bonuses."""
    rules, (game,) = scoreboard
    mine, theirs = _needs(scoreboard, winner)
    ahead = game.hands_won[winner] - game.hands_won[1 - winner]

    def net(need: Ints | int, hands: int) -> Table:
        lost, won = (
            upset_chances(rules.line_bonus, rules.game_bonus, by) for by in (hands, -hands)
        )
        return np.asarray(won[theirs, need] - lost[need, theirs])

    need = rules.target - game.score[winner]
    result = game_result(game.after(winner, need, 0), rules)
    assert result is not None
    lead = result.totals[winner] - result.totals[1 - winner] + points - need
    going_on = net(np.maximum(mine - points, 1), ahead + 1)
    return np.where(points >= need, (np.sign(lead) - 1) / 2, going_on) - net(mine, ahead)


def _after_win(scoreboard: Scoreboard, winner: int, points: Ints, boxes: Ints) -> Table:
    """Return how well the winner of a hand then stands. For the loser it is the negative."""
    if plays_for_totals(scoreboard.rules):
        return lead_after_win(scoreboard, winner, points, boxes)
    upsets = _gain_in_upsets(scoreboard, winner, points)
    return _gain_in_the_race(scoreboard, winner, points) + _UPSETS_COUNT * upsets


def adjusted(wager: Wager, signs: Ints, endings: Ints, margins: Ints) -> Table:
    """Return what rounds are worth, adjusted for the score. A sign is 1 won, -1 lost or 0 void."""
    scoreboard, doubled, seat = wager
    rules = scoreboard.rules
    points = payoffs(rules, doubled)[endings, margins]
    boxes = np.array([boxes_for(rules, kind) for kind in t.KINDS])[endings]
    won, lost = (_after_win(scoreboard, winner, points, boxes) for winner in (seat, 1 - seat))
    now, scale = _zero_and_scale(scoreboard, seat)
    return np.asarray(scale * np.select([signs > 0, signs < 0], [won - now, -lost - now]))


@lru_cache(maxsize=64)  # each layoff of a hand asks again
def _zero_and_scale(scoreboard: Scoreboard, seat: int) -> tuple[float, float]:
    rules, usual, steps = scoreboard.rules, usual_wins(), np.arange(FURTHEST + 1)
    usual_win, usual_loss = (
        float(usual @ _after_win(scoreboard, winner, steps, 0 * steps))
        for winner in (seat, 1 - seat)
    )
    now, swing = (usual_win - usual_loss) / 2, usual_win + usual_loss
    if not plays_for_totals(rules):  # behind on lines, a usual win may be no gain at all
        in_the_race = sum(
            float(usual @ _gain_in_the_race(scoreboard, one, steps)) for one in (0, 1)
        )
        now, swing = 0, max(swing, in_the_race)
    return now, float(2 * (usual @ steps) / swing)


def exact_worth(view: View, outcome: Outcome, is_won: bool) -> float:
    """Return what an outcome is worth to this seat, adjusted for the match score."""
    margin = abs(outcome.deadwood[0] - outcome.deadwood[1])
    ending = t.KINDS.index(outcome.kind)
    return _worth(wager_of(view), 1 if is_won else -1, ending, margin)


@lru_cache(maxsize=64)  # layoffs in any order end alike
def _worth(wager: Wager, sign: int, ending: int, margin: int) -> float:
    return float(adjusted(wager, *np.array([sign, ending, margin])))


@lru_cache(maxsize=64)
def payoffs(rules: Rules, doubled: bool) -> Ints:
    """What the engine pays the winner, by the simulator's ending and margin."""
    margins = range(outcomes.WIDEST_MARGIN + 1)
    return np.array(
        [[points_for(rules, kind, margin, doubled) for margin in margins] for kind in t.KINDS]
    )


@cache
def _nearby_margins() -> NDArray[np.float64]:
    """For each outcome, the weight of each margin that it stands for."""
    margins = np.arange(outcomes.WIDEST_MARGIN + 1)
    lost = (outcomes.SIGN < 0).astype(int)
    shares = outcomes.SHARES[outcomes.ENDING, lost, :, np.arange(outcomes.COUNT)]
    weights = shares * np.exp(-margins / 15)
    weights[outcomes.ENDING == t.UNDERCUT, 11:] = weights[outcomes.ENDING == t.KNOCKED, 0] = 0
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), dtype=np.float64)


@lru_cache(maxsize=16384)
def stakes(wager: Wager) -> Stakes:
    paid = payoffs(wager.scoreboard.rules, wager.doubled)
    points = outcomes.SIGN * paid[outcomes.ENDING, outcomes.MARGIN]
    # Averaged over nearby margins, since the value jumps at the target.
    margins = np.arange(outcomes.WIDEST_MARGIN + 1)
    curve = adjusted(wager, outcomes.SIGN[:, None], outcomes.ENDING[:, None], margins)
    values = (_nearby_margins() * curve).sum(axis=1)
    return Stakes(points.astype(np.float32), values.astype(np.float32))
