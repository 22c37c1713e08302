"""Expert's front: all that decides one move, by name. No array gets past this module."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gin_widget.engine.cards import DECK, Card, cards_in
from gin_widget.engine.hand import HAND_SIZE, Hand
from gin_widget.engine.melds import fillers
from gin_widget.engine.moves import Move
from gin_widget.engine.rng import Rng, Seed
from gin_widget.engine.view import View
from gin_widget.players.expert.candidates import Candidate, Plan, parts_of
from gin_widget.players.expert.encoding import first_move, last_move, layout_of
from gin_widget.players.expert.evaluation import PLACES, read
from gin_widget.players.expert.kernel import knowledge as k
from gin_widget.players.expert.kernel import move_list as c
from gin_widget.players.expert.kernel.arrays import Floats
from gin_widget.players.expert.kernel.bits import after_throwing, count, loose_cards, place
from gin_widget.players.expert.kernel.card_features import GINS, HELD, KNOCKS, MELDS
from gin_widget.players.expert.kernel.lookahead import (
    DRAWN,
    SCRATCH,
    chances_of_one_draw,
    weigh_draws,
)
from gin_widget.players.expert.kernel.move_features import ONE_DRAW, likely_layoffs, open_ends
from gin_widget.players.expert.move_values import value_moves
from gin_widget.players.expert.network import Brain, shipped_brain
from gin_widget.players.expert.rollouts import Tally, play_out
from gin_widget.players.expert.sampling import sample_deals
from gin_widget.players.expert.shapley import Factor, shares_of_gap

_PLANS = dict.fromkeys((c.DRAW, c.FIRST_PASS, c.SECOND_PASS), Plan.DECLINE) | {
    c.DISCARD: Plan.DISCARD,
    c.KNOCK: Plan.KNOCK,
    c.GIN: Plan.GIN,
    c.BIG_GIN: Plan.BIG_GIN,
    c.VOID: Plan.VOID,
}


class Facts(NamedTuple):
    """About one candidate, read back from what the judge was shown."""

    unmatched: int
    meld_chance: float  # that one draw puts more cards in melds
    knock_chance: float  # that one draw lets me knock
    gin_chance: float
    risk: float  # that the card thrown melds for them
    worst_risk: float  # that it lets them knock or go gin
    layoffs: float  # points that they could lay off on this layout, on average


class Out(NamedTuple):
    """A live card that would meld."""

    card: Card
    joins: Hand  # the unmatched cards that it would take with it
    chance: float  # that it is the next in the stock


class Evidence(NamedTuple):
    """The chance that they hold each card, read again with some of their play forgotten."""

    without_takes: dict[Card, float]
    without_refusals: dict[Card, float]


class Judgement:
    """Play, hints, explanations and reviews all read this. Layoffs need none."""

    def __init__(self, view: View, weights: Brain | None = None) -> None:
        self.view = view
        self._valued = value_moves(view, weights or shipped_brain())
        self._odds = self._valued.evaluation.odds[0]

    @property
    def best_move(self) -> Move:
        return first_move(self._valued.evaluation.moves[self._valued.values.argmax()])

    def candidates(self) -> list[Candidate]:
        """Best first. Of the ways to follow a take, only the best is listed."""
        evaluation, values = self._valued.evaluation, self._valued.values
        points = self._valued.stakes.points
        found: dict[Move, Candidate] = {}
        for row in np.argsort(-values, kind="stable").tolist():
            fields, chances = evaluation.moves[row], evaluation.chances[row]
            if (move := first_move(fields)) not in found:
                kept = layout_of(fields)
                found[move] = Candidate(
                    move,
                    points=float(chances @ points),
                    value=float(values[row]),
                    deadwood=kept.deadwood,
                    plan=_PLANS[fields[c.KIND]],
                    kept=kept,
                    then=last_move(fields) if fields[c.TAKEN] else None,
                    parts=parts_of(chances, points),
                    row=row,
                )
        return list(found.values())

    def held_chances(self) -> dict[Card, float]:
        """For each of the 52 cards, the chance that the other player holds it."""
        return _held_chances(self._odds)

    def evidence(self) -> Evidence | None:
        """None if they have yet to take, throw or pass anything."""
        known = self._valued.known
        if not (known[k.THEY_TOOK] or known[k.THROWN] or known[k.PASSED]):
            return None
        without = np.stack([known, known])
        without[0, [k.THEY_TOOK, k.LAST_TAKEN]] = 0
        without[1, [k.THROWN, k.PASSED]] = without[1, k.LAST_THROWN :] = 0
        return Evidence(*map(_held_chances, read(self._valued.brain, without)))

    def facts(self, candidate: Candidate) -> Facts:
        evaluation = self._valued.evaluation
        fields = evaluation.moves[candidate.row].tolist()
        thrown = fields[c.THROWN]
        to_them = self._odds[place(thrown)] * bool(thrown)
        open_to_them, _ = open_ends(self._valued.known, fields[c.KEPT], fields[c.SETS])
        return Facts(
            len(candidate.kept.unmatched),
            *chances_of_one_draw(evaluation.features[candidate.row, ONE_DRAW:]),
            risk=float(to_them[MELDS]),
            worst_risk=float(max(to_them[KNOCKS], to_them[GINS])),
            layoffs=likely_layoffs(self._odds, open_to_them)[1],
        )

    def outs(self, candidate: Candidate) -> list[Out]:
        scratch = np.zeros((PLACES, SCRATCH), np.float32)
        weigh_draws(self._valued.known, self._odds, scratch)
        kept = candidate.kept.hand.bits
        loose, outs = loose_cards(kept), []
        for card in cards_in(fillers(kept) & self.view.unseen.bits):
            _, left, melded = after_throwing(kept | card.bit, 1)
            if left < count(loose):
                chance = float(scratch[place(card.bit), DRAWN])
                outs.append(Out(card, Hand.from_bits(melded & loose), chance))
        return outs

    def shares_of_gap(self, better: Candidate, worse: Candidate) -> dict[Factor, float]:
        """In points. Empty if only one ends the hand, since no mixture of the two makes sense."""
        return shares_of_gap(self._valued, better.row, worse.row)

    def sampled_hands(self, number: int) -> list[Hand]:
        """Whole hands that the other player may hold. They are the same each time."""
        hands, _ = sample_deals(self._valued, number, np.random.default_rng(0))
        return [Hand.from_bits(int(hand)) for hand in hands]

    def rollouts(self, candidates: list[Candidate], deals: int, seed: Seed) -> Iterator[Tally]:
        """The tally so far, after every few deals."""
        rng = np.random.default_rng(Rng("rollouts", seed).below(2**63))
        return play_out(self._valued, candidates, deals, rng)


def _held_chances(odds: Floats) -> dict[Card, float]:
    """The reader caps a chance at 99%. What that cuts off is shared out, so the sum stays ten."""
    held = odds[[place(card.bit) for card in DECK], HELD]
    for _ in range(3):
        room = held * (1 - held)
        held = (held + (HAND_SIZE - held.sum()) * room / max(room.sum(), 1e-9)).clip(0, 1)
    return dict(zip(DECK, held.tolist(), strict=True))
