"""What a player's moves gave away, by the kind of mistake. A rating is worked out from these sums.

The loss in a hand would not do, since it grows with the length of the hand, and so depends on who
sat opposite. Each kind of loss is therefore set against how much there was to lose that way.
"""

from collections.abc import Sequence

import numpy as np

from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.players.expert.choices import NONE, Choices, Flags
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel.arrays import Floats, Ints

TALLY_VERSION = 1  # raise it with any change to what is counted, and fit the scale again

MISTAKES = ("missed take", "needless take", "wrong discard", "early knock", "missed knock")
# A tally has the points that were lost in each of those ways, and then the points at risk in each.
SIZE = 2 * len(MISTAKES)

_WORST = 25  # points. A slip of the hand, or a huge bonus, must not decide a rating alone.
_ALWAYS_AT_RISK = 0.1  # so that a few chances to err never decide it either
# Only a patient opponent lets a hand run long, so a move counts less as the stock runs down.
_STOCKS, _COUNTS = (15, 24), (0.1, 1)


def tallied(choices: Choices, rows: Ints, doubled: Flags) -> Floats:
    """Return a tally for each decision, in which these rows were played."""

    def lost_by(played: Ints) -> Floats:
        loss = np.minimum(choices.loss(played) / (1 + doubled), _WORST)
        return np.where(played == NONE, 0, loss).astype(np.float32)

    should_knock, discarded = choices.knocks[choices.best], choices.discards[rows]
    made = (
        choices.declines[rows],
        choices.takes[rows],
        discarded & ~should_knock,
        choices.knocks[rows],
        discarded & should_knock,
    )
    loose = choices.discards & choices.throws_loose
    gaps = choices.worth[choices.best][choices.decision] - choices.worth
    at_risk = (
        lost_by(choices.best_of(choices.declines)),
        lost_by(choices.best_of(choices.takes)),
        choices.total(gaps * loose) / np.maximum(choices.total(loose), 1) / (1 + doubled),
        np.ones(len(rows)),  # a player who waits gets more chances to knock, so these are no guide
        lost_by(choices.best_of(choices.discards)) * should_knock,
    )
    tallies = np.hstack(
        [np.stack(made, 1) * lost_by(rows)[:, None], np.stack(at_risk, 1) + _ALWAYS_AT_RISK]
    )
    counts = np.interp(choices.known[:, k.STOCK], _STOCKS, _COUNTS)
    counts[choices.known[:, k.PHASE] == k.FORCED_DRAW] = 0
    return np.asarray(tallies * counts[:, None], np.float32)


def tallies_of(hands: Sequence[Sequence[tuple[View, Move]]]) -> list[list[float]]:
    """Return the sum for each hand's moves, of which none may be a layoff."""
    played = [one for hand in hands for one in hand]
    sums = np.zeros((len(hands), SIZE))
    if played:
        choices = Choices.in_views([view for view, _ in played])
        rows = choices.rows_played([move for _, move in played])
        doubled = np.array([view.doubled for view, _ in played])
        of_hand = np.repeat(np.arange(len(hands)), [*map(len, hands)])
        np.add.at(sums, of_hand, tallied(choices, rows, doubled))
    found: list[list[float]] = sums.round(3).tolist()
    return found
