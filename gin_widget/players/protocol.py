"""What the levels have in common: forced moves, gin, and the best defence."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.layoffs import best_defence
from gin_widget.engine.cards.melds import least_deadwood, single_cards
from gin_widget.engine.errors import GinError
from gin_widget.engine.play.legality import refusal
from gin_widget.engine.play.moves import BIG_GIN, DONE, DRAW, PASS, TAKE, Move
from gin_widget.engine.play.view import View
from gin_widget.engine.rng import Rng, Seed
from gin_widget.situations.views import ViewLike, as_view

Bot: TypeAlias = Callable[[View], Move | str]


class Motive(Enum):
    """The branch of a level's rule of thumb that chose a move."""

    FORCED = auto()
    DEFENCE = auto()
    BIG_GIN = auto()
    KNOCK = auto()
    MELDS = auto()
    NO_MELD = auto()
    OVERLOOKED = auto()
    TOO_LITTLE = auto()
    AT_RANDOM = auto()
    LEAST_DEADWOOD = auto()
    OUTS = auto()


class Choice(NamedTuple):
    move: Move
    motive: Motive


@dataclass(frozen=True)
class Player(ABC):
    """A computer player, from `gin.bot`. Call it with a view, and it returns its move.

    A view's code or a record's node will do for the view. The player remembers nothing, so the same
    view always gets the same move.

    Attributes:
        seed: The seed of any choice that it makes at random.
    """

    seed: Seed = 0

    @abstractmethod
    def __call__(self, view: ViewLike) -> Move: ...

    def rng(self, view: View) -> Rng:
        """Internal: return the random choices for a view, which depend on it and the seed."""
        return Rng("bot", self.seed, view.hand.bits, str(view.upcard), len(view.history))


class RuleOfThumbPlayer(Player):
    overlooks = 0.0  # the share of the upcards that it wants, and yet leaves

    def __call__(self, view: ViewLike) -> Move:
        return self.choose(view).move

    def choose(self, view: ViewLike) -> Choice:
        view = check_turn(view)
        if view.phase == "layoff":
            return Choice(defend(view), Motive.DEFENCE)
        if view.phase == "discard":
            if _is_legal(view, BIG_GIN):
                return Choice(BIG_GIN, Motive.BIG_GIN)
            return _first_knock(view) or self.discard(view)
        if view.public.is_last_offer:
            can_knock = _is_legal(view, TAKE)
            return Choice(TAKE, Motive.KNOCK) if can_knock else Choice(PASS, Motive.FORCED)
        if view.upcard is None or not _is_legal(view, TAKE):
            return Choice(DRAW, Motive.FORCED)
        motive = self.on_upcard(view, view.upcard)
        wanted = motive in (Motive.MELDS, Motive.KNOCK)
        return Choice(TAKE if wanted else PASS if view.phase == "offer" else DRAW, motive)

    def chance_of(self, view: View, move: Move) -> float:
        """Return the chance that this level makes a move, whatever its seed."""
        if view.phase == "discard" and not _first_knock(view):
            thrown = move.card if move.kind == "discard" else None
            return self.discard_chances(view).get(thrown, 0) if thrown else 0
        choice = self.choose(view)
        if choice.motive in (Motive.MELDS, Motive.OVERLOOKED):
            return 1 - self.overlooks if move.kind == "take" else self.overlooks
        return float(choice.move == move)

    @abstractmethod
    def on_upcard(self, view: View, upcard: Card) -> Motive:
        """Return why to take or leave the upcard. It is taken for `MELDS` and for `KNOCK`."""

    @abstractmethod
    def discard(self, view: View) -> Choice:
        """Choose the discard from eleven cards that cannot knock."""

    @abstractmethod
    def discard_chances(self, view: View) -> dict[Card, float]:
        """Return the cards that `discard` may choose, each with its chance."""


def check_turn(source: ViewLike) -> View:
    """Return the view that a view, a code or a node stands for, if its seat has a move to make."""
    view = as_view(source)
    if view.turn != view.seat:
        state = "the round is over" if view.turn is None else "it is the other player's turn"
        raise GinError(f"There is no move to make in this view: {state}.")
    return view


def deadwood_by_discard(view: View) -> dict[Card, int]:
    """What each card that may be thrown would leave."""
    left, kept = _deadwood_by_bit(view.hand.bits), view.just_taken
    return {card: left[card.bit] for card in view.hand if card is not kept}


@lru_cache(maxsize=1)  # one choice asks several times
def _deadwood_by_bit(held: int) -> dict[int, int]:
    return {bit: least_deadwood(held ^ bit) for bit in single_cards(held)}


def evenly_among_least(costs: Mapping[Card, float]) -> dict[Card, float]:
    """Return the cards that cost least, each with the same chance."""
    least = min(costs.values())
    cards = [card for card, cost in costs.items() if cost == least]
    return dict.fromkeys(cards, 1 / len(cards))


def least_after_taking(view: View, upcard: Card) -> int:
    """The least deadwood that taking the upcard and throwing another card can leave."""
    held = view.hand.bits | upcard.bit
    return min(least_deadwood(held ^ card.bit) for card in view.hand)


def defend(view: View) -> Move:
    return next(iter(best_defence(view.public.open_melds, view.hand)), DONE)


def best_layoffs(view: View | None) -> list[Move]:
    """Return all the layoffs of the best defence, or raise a `GinError` if there is none."""
    if view and view.phase == "layoff" and view.turn == view.seat:
        moves = best_defence(view.public.open_melds, view.hand)
        if moves:
            return moves
    raise GinError("No layoff would lower your deadwood.")


def _first_knock(view: View) -> Choice | None:
    """The knock with the least deadwood, if any is legal."""
    left = deadwood_by_discard(view)
    card = min(left, key=left.__getitem__)
    knock = Move("knock", (card,))
    return Choice(knock, Motive.KNOCK) if _is_legal(view, knock) else None


def _is_legal(view: View, move: Move) -> bool:
    """Much quicker than listing `view.legal_moves`."""
    return not refusal(view.public, view.hand, move)
