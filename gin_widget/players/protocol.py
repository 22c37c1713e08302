"""What the levels have in common: forced moves, gin, and the best defence."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.layoffs import best_defence
from gin_widget.engine.cards.melds import least_deadwood
from gin_widget.engine.errors import GinError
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
    def __call__(self, view: ViewLike) -> Move:
        return self.choose(view).move

    def choose(self, view: ViewLike) -> Choice:
        view = check_turn(view)
        if view.phase == "layoff":
            return Choice(defend(view), Motive.DEFENCE)
        if view.phase == "discard":
            if BIG_GIN in view.legal_moves:
                return Choice(BIG_GIN, Motive.BIG_GIN)
            return _first_knock(view) or self.discard(view)
        if view.public.is_last_offer:
            can_knock = TAKE in view.legal_moves
            return Choice(TAKE, Motive.KNOCK) if can_knock else Choice(PASS, Motive.FORCED)
        if view.upcard is None or TAKE not in view.legal_moves:
            return Choice(DRAW, Motive.FORCED)
        motive = self.on_upcard(view, view.upcard)
        wanted = motive in (Motive.MELDS, Motive.KNOCK)
        return Choice(TAKE if wanted else PASS if view.phase == "offer" else DRAW, motive)

    @abstractmethod
    def on_upcard(self, view: View, upcard: Card) -> Motive:
        """Return why to take or leave the upcard. It is taken for `MELDS` and for `KNOCK`."""

    @abstractmethod
    def discard(self, view: View) -> Choice:
        """Choose the discard from eleven cards that cannot knock."""


def check_turn(source: ViewLike) -> View:
    """Return the view that a view, a code or a node stands for, if its seat has a move to make."""
    view = as_view(source)
    if view.turn != view.seat:
        state = "the round is over" if view.turn is None else "it is the other player's turn"
        raise GinError(f"There is no move to make in this view: {state}.")
    return view


def deadwood_by_discard(view: View) -> dict[Card, int]:
    """What each card that may be thrown would leave."""
    held = view.hand.bits
    return {c: least_deadwood(held ^ c.bit) for c in view.hand if c is not view.just_taken}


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
    if (knock := Move("knock", (card,))) not in view.legal_moves:
        return None
    return Choice(knock, Motive.KNOCK)
