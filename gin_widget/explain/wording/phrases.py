"""Cards and melds as a player would name them."""

from collections.abc import Collection, Iterable

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import is_run
from gin_widget.engine.play.view import View
from gin_widget.explain.witnessed import knows_the_stock
from gin_widget.explain.wording.sentences import each, how_many, in_words, is_or_are, listed

MOST_NAMED = 5  # cards in one list; a longer one is counted, and marked on the table
_RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905


def _plural(card: Card) -> str:
    return _RANKS[card.rank - 1].replace("x", "xe") + "s"


def kind_of(meld: Hand) -> str:
    return "run" if is_run(meld.bits) else "set"


def my_meld(meld: Hand) -> str:
    """Return a meld in words, like "my run 7h 8h 9h"."""
    return f"my {kind_of(meld)} {spell(sorted(meld))}"


def making(meld: Hand, card: Card, hand: Hand) -> str:
    """What a card makes, like "three jacks" or "a run with 7h 8h"."""
    of_its_rank = sum(one.rank == card.rank for one in hand) + 1
    if is_run(meld.bits) or of_its_rank != len(meld):
        return f"a {kind_of(meld)} with {spell(sorted(meld - card))}"
    return f"{how_many(len(meld))} {_plural(card)}"


def pair_in(hand: Hand, first: Card, second: Card) -> str:
    """Return a pair in words: "the jacks" if the hand has no third, or else like "7h 8h"."""
    of_its_rank = {card for card in hand if card.rank == first.rank}
    return (
        f"the {_plural(first)}"
        if of_its_rank == {first, second}
        else spell(sorted((first, second)))
    )


def any_of(cards: Collection[Card], view: View | None = None) -> str:
    """Return cards as "6h or 9h". With a view, all the unseen cards of a rank become "a six"."""
    names = dict[str, None]()
    for card in sorted(cards):
        rank = [one for one in view.unseen if one.rank == card.rank] if view else []
        word = _RANKS[card.rank - 1]
        is_whole = len(rank) > 1 and all(one in cards for one in rank)
        names[f"{'an' if word[0] in 'ae' else 'a'} {word}" if is_whole else str(card)] = None
    if len(names) > MOST_NAMED:
        return f"any of {in_words(len(cards), 'card')}"
    return listed(names, "or")


def where_gone(view: View, cards: Iterable[Card]) -> str:
    """Return why cards cannot come, like "7h is dead and they took 7d"."""
    took = [card for card in cards if card in view.opponent_known]
    dead = [card for card in cards if card not in took]
    clauses = [f"{each(dead)} {is_or_are(dead)} dead"] if dead else []
    return " and ".join([*clauses, f"they took {each(took)}"] if took else clauses)


def cards_in_the_stock(view: View) -> str:
    """Return the stock's size, like "12 cards in the stock", and say if that is assumed."""
    guess = "" if knows_the_stock(view) else "an assumed "
    return f"{guess}{view.stock_size} cards in the stock"
