"""`gin.deal_from`: a whole position from a view, a code or a move of a record."""

from gin_widget.engine.errors import GinError
from gin_widget.engine.play.position import Position
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.players.expert.dealing import dealt_behind
from gin_widget.situations.views import ViewLike, as_view


def deal_from(view: ViewLike, seed: Seed | None = None) -> Position:
    """Return a position in which a seat has this view, with the unseen cards dealt by Expert's
    reading.

    A view's code or a record's node will do for the view. A typed position has no earlier moves, so
    some that fit are invented, which may put an extra card or two in the pile.

    >>> view = gin.situation("789h 2cds Kc Qd 4s 5c", upcard="3c", opponent_took="7d")
    >>> position = deal_from(view, seed=0)
    >>> position.view(0).hand == view.hand, "7d" in position.hands[1]
    (True, True)
    """
    if isinstance(view, Position):
        raise GinError("A position has all its cards already. Give a view, like position.view(0).")
    return dealt_behind(as_view(view), as_seed(seed))
