"""`gin.deal_from`: a whole position from a view, a code or a move of a record."""

from gin_widget.engine.errors import GinError, quoted
from gin_widget.engine.position import Position
from gin_widget.engine.rng import Seed, as_seed
from gin_widget.engine.text.view_code_reader import is_code, read_code
from gin_widget.engine.view import View
from gin_widget.players.expert.dealing import dealt_behind
from gin_widget.records.tree import Node, Point


def as_view(source: object) -> View:
    """A node stands for what its mover saw, and a round for what its first mover did."""
    if isinstance(source, str) and is_code(source):
        return read_code(source)
    view = (
        source.board.mover
        if isinstance(source, Point) and not isinstance(source, Node)
        else getattr(source, "view", source)
    )
    if view is None:
        raise GinError(
            f"The mover's cards are not known at {source!r}. Choose a move by the other player."
        )
    if not isinstance(view, View):
        raise GinError(
            "To play on from somewhere, give a position, a view, a view's code or a record's node, "
            f"not {quoted(source)}."
        )
    return view


def deal_from(view: View | str | Point, seed: Seed | None = None) -> Position:
    """A position of which this is the view. Expert's reading of the play deals the other cards.

    >>> view = gin.situation("789h 2cds Kc Qd 4s 5c", upcard="3c", opponent_took="7d")
    >>> position = deal_from(view, seed=0)
    >>> position.view(0).hand == view.hand, "7d" in position.hands[1]
    (True, True)
    """
    if isinstance(view, Position):
        raise GinError("A position has all its cards already. Give a view, like position.view(0).")
    return dealt_behind(as_view(view), as_seed(seed))
