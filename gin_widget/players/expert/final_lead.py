"""The lead in the totals that a player can expect when a game closes, bonuses included."""

from functools import lru_cache

import numpy as np

from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.scoreboard import Scoreboard
from gin_widget.players.expert.race import FURTHEST, Table, usual_wins
from gin_widget.simulator.kernel.arrays import Ints

_GINS, _UNDERCUTS = 0.4, 0.1  # roughly their shares of the hands won


@lru_cache(maxsize=64)
def _still_to_come(
    rules: Rules, my_wait: int, their_wait: int, my_blank: bool, their_blank: bool
) -> Table:
    """Return my expected points and bonuses minus theirs, by the points that each still needs.

    A wait is how many hands a player must win before one counts in this game, as in Hollywood. A
    player is blank until they have scored.
    """
    size = min(rules.target, FURTHEST) + 1
    usual, needs = usual_wins(), np.arange(size)
    lines = 1 + _GINS * rules.gin_boxes + _UNDERCUTS * rules.undercut_boxes
    gain = usual @ np.arange(len(usual)) + lines * rules.line_bonus
    # By need: the chance that a win leaves each other need, and that it closes the game.
    steps = np.where(needs > 0, usual[np.maximum(needs[:, None] - needs, 0)], 0)
    closes = 1 - steps.sum(axis=1)

    def by_a_win(rest: Table | None, against_blank: bool) -> Table:
        shutout = rules.target if rules.shutout and against_blank else 0  # at the least
        direct = gain + closes * (rules.game_bonus + shutout)
        return np.asarray(direct[:, None] + (np.zeros(size) if rest is None else steps @ rest))

    # A win that ends a wait or a blank leads to another table. Any other stays within this one.
    mine = theirs = None
    if my_wait or my_blank:
        mine = _still_to_come(
            rules, max(my_wait - 1, 0), their_wait, my_blank and my_wait > 0, their_blank
        )
    if their_wait or their_blank:
        theirs = _still_to_come(
            rules, max(their_wait - 1, 0), my_wait, their_blank and their_wait > 0, my_blank
        )
    won = mine if my_wait and mine is not None else by_a_win(mine, their_blank)
    lost = theirs if their_wait and theirs is not None else by_a_win(theirs, my_blank)
    known = (won - lost.T) / 2
    along_row = np.linalg.inv(np.eye(size) - steps * (theirs is None) / 2)
    table = np.zeros((size, size))
    for need in needs[1:]:
        table[need] = along_row @ (known[need] + (mine is None) * steps[need] @ table / 2)
    return table


def lead_after_win(scoreboard: Scoreboard, winner: int, points: Ints, boxes: Ints) -> Table:
    """What the winner of a hand can expect to gain from now on, summed over the open games."""
    rules, waits = (
        scoreboard.rules,
        [scoreboard.wins_to_enter(seat) for seat in (winner, 1 - winner)],
    )
    total = np.zeros(np.broadcast(points, boxes).shape)
    for at in scoreboard.open_games:
        game, my_wait, their_wait = scoreboard.games[at], waits[0][at], waits[1][at]
        mine, theirs = game.score[winner], game.score[1 - winner]
        my_blank, their_blank = (
            not (game.score[seat] or game.hands_won[seat]) for seat in (winner, 1 - winner)
        )
        my_need, their_need = (min(rules.target - score, FURTHEST) for score in (mine, theirs))
        if my_wait:
            table = _still_to_come(rules, my_wait - 1, their_wait, my_blank, their_blank)
            total += table[my_need, their_need]
            continue
        table = _still_to_come(rules, 0, their_wait, False, their_blank)
        on_closing = rules.game_bonus + (mine + points if rules.shutout and their_blank else 0)
        left = np.clip(rules.target - mine - points, 0, FURTHEST)
        total += points + (1 + boxes) * rules.line_bonus
        total += np.where(left > 0, table[left, their_need], on_closing)
    return total
