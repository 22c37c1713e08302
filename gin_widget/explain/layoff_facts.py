"""Facts about layoffs. With the knocker's cards in the open they are exact, and need no trial."""

from collections.abc import Sequence

from gin_widget.engine.cards import Card, cards_in, spell
from gin_widget.engine.hand import Hand
from gin_widget.engine.layoffs import additions, meld_holding
from gin_widget.engine.view import View
from gin_widget.explain.facts import Fact, Kind, Role, marked
from gin_widget.explain.sentences import each, is_or_are, listed
from gin_widget.players.expert.candidates import Candidate


def layable(melds: Sequence[Hand], hand: Hand) -> dict[Card, Hand]:
    """Each card that could go on a meld, at once or after others, with that meld."""
    return {
        card: meld
        for meld in reversed(melds)
        for laid in additions(meld.bits, hand.bits)
        for card in cards_in(laid)
    }


def lays_off(view: View, kept: Hand) -> Fact:
    """All the layoffs that leave these cards."""
    laid = view.hand - kept
    if not laid:
        clause = f"no layoff would bring the deadwood under {view.hand.deadwood}"
        return Fact(Kind.LAYOFFS, clause, data={"deadwood": {kept: kept.deadwood}})
    targets = layable(view.public.open_melds, laid)
    groups = {meld: [card for card in laid if targets[card] == meld] for meld in targets.values()}
    goes = listed(
        f"{each(cards)} go{'es' * (len(cards) == 1)} on {spell(sorted(meld))}"
        for meld, cards in groups.items()
    )
    before, after = view.hand.deadwood, kept.deadwood
    return Fact(
        Kind.LAYOFFS,
        f"{goes}, which {'cuts' if after < before else 'takes'} the "
        f"deadwood from {before} to {after}",
        marked(Role.CHOSEN, laid)
        + marked(Role.PARTNER, (card for meld in groups for card in meld)),
        {"deadwood": {view.hand: before, kept: after}},
    )


def needed_at_home(view: View, kept: Hand) -> Fact | None:
    """The cards that would go on their melds, but hold one of mine together."""
    layout = kept.layouts()[0]
    fitting = layable(view.public.open_melds, view.hand)
    cards = [card for card in fitting if card in kept and (kept - card).deadwood > kept.deadwood]
    melds = dict.fromkeys(meld_holding(layout.melds, card) for card in cards)
    if not cards:
        return None
    homes = listed(spell(sorted(meld)) for meld in melds if meld)
    return Fact(
        Kind.MELD,
        f"{each(cards)} would fit too, but {is_or_are(cards)} needed for {homes}"
        if kept != view.hand
        else f"{each(cards)} would fit, but {is_or_are(cards)} needed for {homes}",
        marked(Role.RIVAL, cards)
        + marked(Role.PARTNER, (card for meld in melds for card in meld or ())),
    )


def layoff_facts(better: Candidate) -> list[Fact]:
    kept = better.kept.hand
    return [*filter(None, (lays_off(better.view, kept), needed_at_home(better.view, kept)))]
