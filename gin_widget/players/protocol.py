"""What the levels have in common: forced moves, gin, and the best defence."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from gin_widget.engine.cards import Card
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.layoffs import best_defence, least_after_layoffs
from gin_widget.engine.melds import least_deadwood
from gin_widget.engine.moves import BIG_GIN, DONE, DRAW, PASS, TAKE, Move
from gin_widget.engine.rng import Rng, Seed
from gin_widget.engine.view import View

Bot: TypeAlias = Callable[[View], Move | str]


class Choice(NamedTuple):
    """A move, and the sentence written by the very branch that chose it."""

    move: Move
    reason: str


@dataclass(frozen=True)
class Player(ABC):
    """A pure function of its seed and the view."""

    seed: Seed = 0

    @abstractmethod
    def __call__(self, view: View) -> Move: ...


class RuleOfThumbPlayer(Player):
    def __call__(self, view: View) -> Move:
        return self.choose(view).move

    def choose(self, view: View) -> Choice:
        check_turn(view)
        if view.phase == "layoff":
            return defend(view)
        if view.phase == "discard":
            if BIG_GIN in view.legal_moves:
                return Choice(BIG_GIN, "All eleven of my cards meld.")
            return _first_knock(view) or self.discard(view)
        if view.upcard is None or TAKE not in view.legal_moves:
            return Choice(DRAW, "Drawing is my only move.")
        wanted, reason = self.wants(view, view.upcard)
        return Choice(TAKE if wanted else PASS if view.phase == "offer" else DRAW, reason)

    @abstractmethod
    def wants(self, view: View, upcard: Card) -> tuple[bool, str]:
        """Whether to take the upcard, and why."""

    @abstractmethod
    def discard(self, view: View) -> Choice:
        """From eleven cards that cannot knock."""

    def rng(self, view: View) -> Rng:
        return Rng("bot", self.seed, view.hand.bits, str(view.upcard), len(view.history))


def check_turn(view: object) -> None:
    if not isinstance(view, View):
        raise GinError(f"The computer is given a view, like position.view(1), not {quoted(view)}.")
    if view.turn != view.seat:
        state = "the round is over" if view.turn is None else f"it is seat {view.turn}'s turn"
        raise GinError(f"Seat {view.seat} has no move to make: {state}.")


def deadwood_by_discard(view: View) -> dict[Card, int]:
    """What each card that may be thrown would leave."""
    held = view.hand.bits
    return {c: least_deadwood(held ^ c.bit) for c in view.hand if c is not view.just_taken}


def least_after_taking(view: View, upcard: Card) -> int:
    """The least deadwood that taking the upcard and throwing another card can leave."""
    held = view.hand.bits | upcard.bit
    return min(least_deadwood(held ^ card.bit) for card in view.hand)


def defend(view: View) -> Choice:
    if moves := best_defence(view.public.open_melds, view.hand):
        left = least_after_layoffs(view.public.open_melds, view.hand)
        return Choice(
            moves[0], f"The best layoffs cut my deadwood from {view.hand.deadwood} to {left}."
        )
    return Choice(DONE, f"No layoff would bring my deadwood under {view.hand.deadwood}.")


def best_layoffs(view: View | None) -> list[Move]:
    """All of them at once, for a person who asks."""
    if view and view.phase == "layoff" and view.turn == view.seat:
        moves = best_defence(view.public.open_melds, view.hand)
        if moves:
            return moves
    raise GinError("No layoff would lower your deadwood.")


def _first_knock(view: View) -> Choice | None:
    """The knock with the least deadwood, if any is legal."""
    left = deadwood_by_discard(view)
    card = min(left, key=left.__getitem__)
    if (knock := Move("knock", (card,))) not in view.legal_moves:
        return None
    return Choice(
        knock, f"Throwing {card} leaves {left[card]} deadwood, and I knock as soon as I can."
    )
