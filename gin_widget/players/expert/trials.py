"""Takes one fact away from a decision, and asks the judge again about two of its moves."""

from enum import Enum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.players.expert.candidates import Ending, parts_of
from gin_widget.players.expert.evaluation import (
    Evaluation,
    describe,
    evaluate,
    outcome_chances,
    read,
)
from gin_widget.players.expert.forgetting import forgetting
from gin_widget.players.expert.last_discard import foresee_the_offer
from gin_widget.players.expert.move_values import MoveValues
from gin_widget.players.expert.narrowing import leaders, narrowed
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats, Ints
from gin_widget.simulator.kernel.bits import place
from gin_widget.simulator.kernel.card_features import HELD, LOOSE
from gin_widget.simulator.kernel.move_features import MOVE_NAMES


class Aspect(Enum):
    """Some of what the judge is shown of a move, as parts of the features' names."""

    KEPT = ("holding:", "one draw:", "two draws:", "loose cards:", "next to go:")
    COUNT = ("deadwood", "holding: over", "holding: less", ", points", "throw: points", " knock")
    RISK = ("throw: melds", "throw: may", "throw: knocks", "throw: gins", "refused", "neighbours")
    RISK_KEPT = (", risk", "layoffs: my")
    ROOM = ("two draws", "promise", "partners")
    FROM_THE_PILE = ("one draw: pile",)
    BAIT = ("pile careless",)
    SHOWN = ("shown and", "pile wary")
    LAYOFFS = ("layoffs: loose", "layoffs: points", "cards held", "open ends", "chained")


class Trial(NamedTuple):
    """One thing that is supposed to be different. The rest stays as Expert read it."""

    killed: tuple[Card, ...] = ()  # unseen cards, put in the pile
    revived: tuple[Card, ...] = ()  # cards in the pile or in their hand, made unseen
    evened: tuple[Card, ...] = ()  # unseen cards, made as likely as any to be theirs
    forgotten: tuple[Card, ...] = ()  # that they took, threw or passed; the cards are read again
    stock: int | None = None
    upcard: Card | None = None
    levelled: Aspect | None = None  # the worse move is given the better one's
    unpaid: tuple[Ending, ...] = ()  # endings that are made to count for nothing


def values_after(valued: MoveValues, rows: tuple[int, int], trial: Trial) -> tuple[float, float]:
    """What the better row and the worse would then be worth."""
    evaluation, stakes = valued.evaluation, valued.stakes.values
    needed = [*rows, *leaders(evaluation, valued.values)]  # towards which both are narrowed
    moves = evaluation.moves[needed]
    if trial.unpaid:
        parts = [parts_of(evaluation.chances[row], stakes) for row in rows]
        first, second = (
            sum(one[end].points for end in one if end not in trial.unpaid) for one in parts
        )
        return first, second
    if trial.levelled:
        known, odds = valued.known, evaluation.odds[0]
        features = evaluation.features[needed]
        is_worse, columns = np.equal(needed, rows[1]), _columns(trial.levelled)
        features[np.ix_(is_worse, columns)] = features[0, columns]
    else:
        known, odds = _supposed(valued, trial)
        if trial.upcard:
            return _with_upcard(valued, known, odds, takes=bool(moves[0, c.TAKEN]))
        features = describe(known[None], odds[None], moves)
    chances = outcome_chances(valued.brain.judge(features), moves[:, c.KIND])
    foresee_the_offer(known[None], odds[None], moves, chances)
    tried = Evaluation(odds[None], moves, features, chances)
    first, second, _ = narrowed(tried, stakes[None]).chances @ stakes
    return float(first), float(second)


@cache
def _columns(aspect: Aspect) -> NDArray[np.bool_]:
    return np.array([any(part in name for part in aspect.value) for name in MOVE_NAMES])


def _supposed(valued: MoveValues, trial: Trial) -> tuple[Ints, Floats]:
    known, odds = valued.known.copy(), valued.evaluation.odds[0].copy()
    usual = valued.view.usual_chance
    known[k.PILE] = (known[k.PILE] | Hand(trial.killed).bits) & ~Hand(trial.revived).bits
    known[k.THEY_TOOK] &= ~Hand(trial.revived).bits
    for card in (*trial.revived, *trial.evened):
        odds[place(card.bit), [HELD, LOOSE]] = usual, usual / 2
    if trial.upcard:
        known[k.PILE] ^= known[k.TOP] | trial.upcard.bit
        known[k.TOP] = trial.upcard.bit
    if trial.forgotten:
        cards = Hand(trial.forgotten).bits
        known = forgetting(known, takes=cards, refusals=cards)
    if trial.stock is not None:
        known[k.STOCK] = trial.stock
    if trial.forgotten or trial.stock is not None:
        odds = read(valued.brain, known[None])[0]
    return known, odds


def _with_upcard(valued: MoveValues, known: Ints, odds: Floats, takes: bool) -> tuple[float, float]:
    """Return the two values with another upcard, which may call for another discard after it."""
    judged, stakes = evaluate(valued.brain, known[None], odds=odds[None]), valued.stakes.values
    values = narrowed(judged, stakes[None]).chances @ stakes
    declining, *taking = values.tolist()
    return (max(taking), declining) if takes else (declining, max(taking))
