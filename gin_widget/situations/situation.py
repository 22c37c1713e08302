"""Makes a view from a position typed in, from a pasted code, or from another view."""

from collections.abc import Sequence

from gin_widget.engine.cards.card import Cards, read_cards
from gin_widget.engine.errors import GinError, whole_number
from gin_widget.engine.play.round_state import FULL_STOCK
from gin_widget.engine.play.view import View
from gin_widget.engine.rules import HIGHEST_LIMIT, Rules, as_rules
from gin_widget.engine.scoring.scoreboard import read_score
from gin_widget.situations.code_reader import is_code
from gin_widget.situations.setup import Setup, view_of
from gin_widget.situations.typed_position import CARD_LISTS, TypedPosition
from gin_widget.situations.views import HasView, as_view
from gin_widget.situations.what_if import suppose


def situation(
    hand: "Cards | View | HasView",
    *,
    upcard: "Cards | None" = None,
    discards: "Cards | None" = None,
    opponent_took: "Cards | None" = None,
    opponent_discarded: "Cards | None" = None,
    opponent_passed: "Cards | None" = None,
    just_took: "Cards | None" = None,
    stock_size: int | None = None,
    knock_limit: int | None = None,
    score: Sequence[int] | None = None,
    rules: Rules | None = None,
    first_offer: bool = False,
    dead: "Cards | None" = None,
    doubled: bool | None = None,
) -> View:
    """Return a view of a position that you type in, with you to move; or ask "what if" of a view.

    Give as much as you remember of a real game. The view's `assumed` lists what was filled in for
    you. Lists of cards go oldest first.

    To ask "what if", give a view, its code or a record's node in place of `hand`. The result is
    that view with your changes, and `gin.analyse` then shows each move's value beside what it was.
    You can change `score`, `stock_size`, `dead`, `discards`, `opponent_took`, `upcard`,
    `knock_limit`, `doubled` and `rules`. The code of a what-if starts with `gin2`, or with `gin3`
    under the fiftieth card or the eleven-card deal.

    Args:
        hand: Your cards: ten if you are about to take or draw, and eleven if you are about to
            discard. Under the eleven-card deal, eleven cards with no other play are the hand as it
            was dealt.
        upcard: The top card of the discard pile.
        discards: The cards under the upcard. In a what-if, they replace the dead cards.
        opponent_took: The cards that the other player took from the pile.
        opponent_discarded: The cards that the other player threw.
        opponent_passed: The upcards that the other player could have taken, and did not.
        just_took: Which of your eleven cards you have just taken from the pile, and so may not
            throw.
        stock_size: How many cards are left in the stock. Under `fiftieth_card`, 2 with an `upcard`
            is the offer of the last discard, and 2 with `just_took` is the knock that must follow.
        knock_limit: The most deadwood that may knock in this hand, as set by the first upcard in
            Oklahoma.
        score: Your points and then theirs. In Hollywood, a typed score stands for all three games,
            and a what-if changes only the game in play.
        rules: The rules, if they are not the default `gin.Rules()`.
        first_offer: Whether the upcard is the first of the hand, which you may take or pass.
        dead: Cards to add to the discard pile. In a what-if, they come out of the stock.
        doubled: Whether the first upcard was a spade, under rules with `spades_double`.

    >>> view = situation("789h 2cds Kc Qd 4s 5c", upcard="3c", opponent_took="7d")
    >>> view.legal_moves, situation(view.code) == view
    ((<Move take>, <Move draw>), True)
    >>> situation(view, score=(97, 60), dead="6h").assumed[:2]
    ('the score is 97 to 60', 'the pile also has 6h')
    """
    if isinstance(hand, View | HasView) or (isinstance(hand, str) and is_code(hand)):
        if first_offer or any(
            given is not None for given in (just_took, opponent_discarded, opponent_passed)
        ):
            raise GinError(
                "In a view or a code you can change score, stock_size, dead, discards, "
                "opponent_took, upcard, knock_limit, doubled and rules. To change anything "
                "else, type the whole position in."
            )
        return suppose(
            as_view(hand),
            dead,
            score=score,
            rules=rules,
            knock_limit=knock_limit,
            upcard=upcard,
            discards=discards,
            opponent_took=opponent_took,
            stock_size=stock_size,
            doubled=doubled,
        )
    discards = [given for given in (dead, discards) if given is not None]
    lists = (hand, upcard, just_took, discards, opponent_took, opponent_discarded, opponent_passed)
    cards = {
        name: read_cards(() if given is None else given)
        for name, given in zip(CARD_LISTS, lists, strict=True)
    }
    rules = as_rules(rules)
    typed = TypedPosition(
        **cards,
        stock_size=_if_given(stock_size, "stock_size", FULL_STOCK),
        knock_limit=_if_given(knock_limit, "knock_limit", HIGHEST_LIMIT),
        score=None if score is None else read_score(score),
        rules=rules,
        first_offer=bool(first_offer),
        doubled=bool(doubled) if doubled or (doubled is not None and rules.spades_double) else None,
    )
    return view_of(Setup(typed))


def _if_given(number: int | None, name: str, most: int) -> int | None:
    return None if number is None else whole_number(number, name, 0, most)
