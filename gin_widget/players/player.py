"""What the levels have in common: forced moves, gin, and the best defence."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from gin_widget.engine.cards import Card
from gin_widget.engine.chance import Chance, Seed
from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.layoffs import best_defence
from gin_widget.engine.melds import least_deadwood
from gin_widget.engine.moves import BIG_GIN, DONE, DRAW, PASS, TAKE, Move
from gin_widget.engine.view import View

Bot: TypeAlias = Callable[[View], Move | str]


@dataclass(frozen=True)
class Player(ABC):
    """A pure function of its seed and the view."""

    seed: Seed = 0

    def __call__(self, view: View) -> Move:
        _check_turn(view)
        if view.phase == "layoff":
            return next(iter(best_defence(view.public.open_melds, view.hand)), DONE)
        if view.phase == "discard":
            return BIG_GIN if BIG_GIN in view.legal_moves else self.end_turn(view)
        upcard = view.upcard
        if upcard is not None and TAKE in view.legal_moves and self.wants(view, upcard):
            return TAKE
        return PASS if view.phase == "offer" else DRAW

    @abstractmethod
    def wants(self, view: View, upcard: Card) -> bool:
        """Whether to take the upcard."""

    @abstractmethod
    def end_turn(self, view: View) -> Move:
        """A discard or a knock, from eleven cards."""

    def chance(self, view: View) -> Chance:
        return Chance("bot", self.seed, view.hand.bits, str(view.upcard), len(view.history))


def _check_turn(view: object) -> None:
    if not isinstance(view, View):
        raise GinError(f"A bot is given a view, like position.view(1), not {quoted(view)}.")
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


def best_knock(view: View) -> Move | None:
    """The knock with the least deadwood, if any is legal."""
    left = deadwood_by_discard(view)
    knock = Move("knock", (min(left, key=left.__getitem__),))
    return knock if knock in view.legal_moves else None
