"""Facts about layoffs. With the knocker's cards in the open they are exact, and need no trial."""

from collections.abc import Sequence

from gin_widget.engine.cards.card import Card, cards_in, spell
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.layoffs import additions, meld_holding
from gin_widget.engine.cards.melds import extensions
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked
from gin_widget.explain.wording.sentences import each, is_or_are, listed


def layable(melds: Sequence[Hand], hand: Hand) -> dict[Card, Hand]:
    """Each card that could go on a meld, at once or after others, with that meld."""
    return {
        card: meld
        for meld in reversed(melds)
        for laid in additions(meld.bits, hand.bits)
        for card in cards_in(laid)
    }


def layoff_facts(melds: Sequence[Hand], hand: Hand, kept: Hand) -> list[Fact]:
    """Return facts on all the layoffs that leave the `kept` cards."""
    return [*filter(None, (_lays_off(melds, hand, kept), _needed_at_home(melds, hand, kept)))]


def _lays_off(melds: Sequence[Hand], hand: Hand, kept: Hand) -> Fact:
    before, after = hand.deadwood, kept.deadwood
    data = {"deadwood": {hand: before, kept: after}}
    if not (targets := layable(melds, hand - kept)):
        clause = (
            f"no layoff would bring the deadwood under {before}"
            if before
            else "there is no deadwood left"
        )
        return Fact(Kind.LAYOFFS, clause, data=data)
    groups = {
        meld: [card for card in targets if targets[card] == meld] for meld in targets.values()
    }
    goes = ", and ".join(
        f"{each(cards)} go{'es' if len(cards) == 1 else ''} on {spell(sorted(meld))}"
        for meld, cards in groups.items()
    )
    return Fact(
        Kind.LAYOFFS,
        f"{goes}, which {'cuts' if after < before else 'takes'} the "
        f"deadwood from {before} to {after}",
        marked(Role.CHOSEN, targets)
        + marked(Role.PARTNER, (card for meld in groups for card in meld)),
        data,
    )


def _needed_at_home(melds: Sequence[Hand], hand: Hand, kept: Hand) -> Fact | None:
    """The cards that would go on their melds, but hold one of mine together."""
    fitting = layable(melds, hand)
    cards = [card for card in fitting if card in kept and (kept - card).deadwood > kept.deadwood]
    homes = [
        *filter(None, dict.fromkeys(meld_holding(kept.layouts()[0].melds, card) for card in cards))
    ]
    if not homes or any({*home} <= fitting.keys() for home in homes):
        return None
    first, meld = cards[0], fitting[cards[0]]
    between = [
        card for card in hand - kept if fitting.get(card) == meld and card.suit == first.suit
    ]
    is_chained = between and not extensions(meld.bits) & first.bit
    when = f" after {each(between)}" if is_chained else (" too" if kept != hand else "")
    return Fact(
        Kind.MELD,
        f"{each(cards)} would fit{when}, but {is_or_are(cards)} needed for "
        f"{listed(spell(sorted(home)) for home in homes)}",
        marked(Role.RIVAL, cards) + marked(Role.PARTNER, (card for home in homes for card in home)),
    )
