"""Expert's values for one decision, as cards and moves. No array is passed out of this module."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from gin_widget.engine.cards.card import DECK, Card, cards_in
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import ALL_CARDS
from gin_widget.engine.play.moves import Move
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Rng, Seed
from gin_widget.players.expert.candidates import Candidate, Plan, parts_of
from gin_widget.players.expert.evaluation import PLACES, read
from gin_widget.players.expert.forgetting import forgetting
from gin_widget.players.expert.move_values import value_moves
from gin_widget.players.expert.network import Brain, shipped_brain
from gin_widget.players.expert.rollouts import TURNS, Tally, play_out
from gin_widget.players.expert.sampling import fitting_deals, their_deadwood_chances
from gin_widget.players.expert.shapley import Factor, shares_of_gap
from gin_widget.players.expert.their_melds import meld_chances
from gin_widget.players.expert.trials import Trial, values_after
from gin_widget.simulator.encoding import first_move, last_move, layout_of
from gin_widget.simulator.kernel import knowledge as k
from gin_widget.simulator.kernel import move_list as c
from gin_widget.simulator.kernel.arrays import Floats
from gin_widget.simulator.kernel.bits import place
from gin_widget.simulator.kernel.card_features import HELD, LOOSE, MELDS
from gin_widget.simulator.kernel.lookahead import (
    DRAWN,
    SCRATCH,
    chances_of_one_draw,
    weigh_draws,
)
from gin_widget.simulator.kernel.move_features import ONE_DRAW, likely_layoffs, open_ends

_IN_DECK_ORDER = [place(card.bit) for card in DECK]
_PLANS = dict.fromkeys((c.DRAW, c.FIRST_PASS, c.SECOND_PASS), Plan.DECLINE) | {
    c.DISCARD: Plan.DISCARD,
    c.KNOCK: Plan.KNOCK,
    c.GIN: Plan.GIN,
    c.BIG_GIN: Plan.BIG_GIN,
    c.VOID: Plan.VOID,
}


class Prospects(NamedTuple):
    """The chances that follow one candidate move, taken from the judge's inputs."""

    meld_chance: float  # that one draw puts more cards in melds
    knock_chance: float  # that one draw lets me knock
    gin_chance: float
    risk: float  # that the card thrown melds for them
    layoffs: float  # points that they could lay off on this layout, on average


class Evidence(NamedTuple):
    """The chance that they hold each card, read again with some of their play forgotten."""

    without_takes: dict[Card, float]
    without_refusals: dict[Card, float]


class Judgement:
    """Expert's values for one view, from which play, hints, reasons and reviews all come."""

    def __init__(self, view: View, weights: Brain | None = None, opponent: str = "expert") -> None:
        self.view, self.opponent = view, opponent
        self._valued = value_moves(view, weights or shipped_brain(), opponent)
        self._odds = self._valued.evaluation.odds[0]

    @property
    def best_move(self) -> Move:
        return first_move(self._valued.evaluation.moves[self._valued.values.argmax()])

    def candidates(self) -> list[Candidate]:
        """Return the moves, best first. Of the ways to follow a take, only the best is listed."""
        evaluation, values = self._valued.evaluation, self._valued.values
        points = self._valued.stakes.points
        found: dict[Move, Candidate] = {}
        for row in np.argsort(-values, kind="stable").tolist():
            fields, chances = evaluation.moves[row], evaluation.chances[row]
            if (move := first_move(fields)) not in found:
                kept = layout_of(fields)
                is_offered = move.kind == "discard" and self.view.public.is_last_discard
                found[move] = Candidate(
                    move,
                    points=float(chances @ points),
                    value=float(values[row]),
                    deadwood=kept.deadwood,
                    plan=Plan.OFFER if is_offered else _PLANS[fields[c.KIND]],
                    kept=kept,
                    view=self.view,
                    then=last_move(fields) if fields[c.TAKEN] else None,
                    parts=parts_of(chances, points),
                    row=row,
                )
        return list(found.values())

    def held_chances(self) -> dict[Card, float]:
        """For each of the 52 cards, the chance that the other player holds it."""
        return _held_chances(self._odds)

    def melds_for_them(self, card: Card) -> float:
        """Return the chance that this card would meld for the other player, if they got it."""
        return float(self._odds[place(card.bit), MELDS])

    def meld_chances(self) -> dict[Hand, float]:
        """For each meld of three cards, the chance that they hold it."""
        odds = self._odds[_IN_DECK_ORDER]
        return meld_chances(odds[:, HELD], odds[:, LOOSE])

    def their_deadwood(self) -> tuple[int, int, int]:
        """Return the quartiles of the judge's estimate of the other player's deadwood."""
        low, middle, high = (
            their_deadwood_chances(self._valued).cumsum().searchsorted([0.25, 0.5, 0.75])
        )
        return int(low), int(middle), int(high)

    def evidence(self) -> Evidence | None:
        """Return the readings without their takes and without their refusals, if they made any."""
        known = self._valued.known
        if not (known[k.THEY_TOOK] or known[k.THROWN] or known[k.PASSED]):
            return None
        without = np.stack([forgetting(known, ALL_CARDS), forgetting(known, refusals=ALL_CARDS)])
        return Evidence(*map(_held_chances, read(self._valued.brain, without)))

    def prospects(self, candidate: Candidate) -> Prospects:
        evaluation = self._valued.evaluation
        fields = evaluation.moves[candidate.row].tolist()
        thrown = fields[c.THROWN]
        to_them = self._odds[place(thrown)] * bool(thrown)
        open_to_them, _ = open_ends(self._valued.known, fields[c.KEPT], fields[c.SETS])
        return Prospects(
            *chances_of_one_draw(evaluation.features[candidate.row, ONE_DRAW:]),
            risk=float(to_them[MELDS]),
            layoffs=likely_layoffs(self._odds, open_to_them)[1],
        )

    def draw_chances(self) -> dict[Card, float]:
        """For each unseen card, the chance that it is the next in the stock."""
        scratch = np.zeros((PLACES, SCRATCH), np.float32)
        weigh_draws(self._valued.known, self._odds, scratch)
        return {card: float(scratch[place(card.bit), DRAWN]) for card in self.view.unseen}

    def shares_of_gap(self, better: Candidate, worse: Candidate) -> dict[Factor, float]:
        """Return the points of the gap that each factor explains, unless only one move knocks."""
        return shares_of_gap(self._valued, better.row, worse.row)

    def values_after(
        self, better: Candidate, worse: Candidate, trial: Trial
    ) -> tuple[float, float]:
        """Return what two moves would be worth, if things were as the trial supposes."""
        return values_after(self._valued, (better.row, worse.row), trial)

    def value_of(self, candidate: Candidate) -> float:
        """Return the judge's own value for a candidate, whatever rollouts have said since."""
        return float(self._valued.values[candidate.row])

    def of(self, view: View) -> "Judgement":
        """Return the judgement of another view, with the same weights and opponent."""
        return Judgement(view, self._valued.brain, self.opponent)

    def sampled_hands(self, number: int, seed: Seed) -> list[Hand]:
        """Whole hands that the other player may hold."""
        deals = islice(fitting_deals(self._valued, _generator("hands", seed)), number)
        return [Hand.from_bits(int(deal.hands[0])) for deal in deals]

    def sampled_deal(self, seed: Seed) -> tuple[Hand, tuple[Card, ...]]:
        """A hand that the other player may hold, and the pile's unnamed cards that go with it."""
        deal = next(fitting_deals(self._valued, _generator("hands", seed)))
        return Hand.from_bits(int(deal.hands[0])), cards_in(int(deal.unnamed.sum()))

    def rollouts(
        self, candidates: list[Candidate], deals: int, seed: Seed, to_the_end: bool
    ) -> Iterator[Tally]:
        """Play the candidates out, and yield the tally so far after every few deals."""
        turns = None if to_the_end else TURNS
        return play_out(self._valued, candidates, deals, turns, _generator("rollouts", seed))


def _generator(purpose: str, seed: Seed) -> np.random.Generator:
    return np.random.default_rng(Rng(purpose, seed).below(2**63))


def _held_chances(odds: Floats) -> dict[Card, float]:
    return dict(zip(DECK, odds[_IN_DECK_ORDER, HELD].tolist(), strict=True))
