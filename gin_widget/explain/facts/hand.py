"""Facts about the cards kept: melds, outs, dead cards and the count.

Here and in the other modules of facts, a function is given a move and its rival, and returns what
speaks for the first, or None. Each is written as the computer would say it of its own hand.
"""

from dataclasses import replace

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.outs import neighbours
from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import (
    Fact,
    Kind,
    Mark,
    Role,
    marked,
    marked_as_gone,
    marked_hopes,
    marked_outs,
)
from gin_widget.explain.holding import holding, needed, pairs_for
from gin_widget.explain.options import Option, cards_of, without
from gin_widget.explain.wording.phrases import any_of, my_meld, where_gone
from gin_widget.explain.wording.sentences import counted
from gin_widget.players.expert.trials import Aspect, Trial

_PLAINLY_LESS = 4  # points of deadwood
_FEW_CHANCES = 2  # cards


def counts(*options: Option) -> dict[str, dict[Hand, int]]:
    return {"deadwood": {one.kept: one.deadwood for one in options}}


def spoils_a_meld(option: Option) -> Fact | None:
    """What is plainly wrong with throwing a card that is melded."""
    card, meld = option.thrown, option.held.meld_with(option.thrown)
    if meld is None:
        return None
    harm = "breaks up" if option.held.is_broken_by(card) else "takes a card from"
    return Fact(
        Kind.MELD,
        f"throwing {card} {harm} {my_meld(meld)}",
        marked(Role.PARTNER, meld),
        {"meld": meld},
        is_plain=True,
    )


def keeps_a_meld(move: Option, rival: Option) -> Fact | None:
    fact = spoils_a_meld(rival)
    if fact is None or move.thrown is rival.thrown:
        return None
    more = rival.deadwood - move.deadwood
    cost = f", and leaves {counted(more, 'more point')} of deadwood" if more > 0 else ""
    data = {**fact.data, **counts(move, rival)}
    return replace(fact, clause=fact.clause + cost, data=data, trial=Trial(levelled=Aspect.KEPT))


def leaves_less(move: Option, rival: Option) -> Fact | None:
    if move.deadwood >= rival.deadwood:
        return None
    clause = (
        f"throwing {move.thrown} gets rid of "
        f"{counted(rival.deadwood - move.deadwood, 'more point')} of deadwood "
        f"than throwing {rival.thrown}"
    )
    marks = marked(Role.PARTNER, [move.thrown, rival.thrown])
    return Fact(Kind.COUNT, clause, marks, counts(move, rival), Trial(levelled=Aspect.COUNT))


def more_for_gin(move: Option, rival: Option) -> Fact | None:
    mine, theirs = move.gin_outs, rival.gin_outs
    if len(mine) <= len(theirs) or not move.will_draw_again:
        return None
    return Fact(
        Kind.GIN,
        f"throwing {move.thrown} leaves me waiting for gin with {any_of(cards_of(mine), move.view)}"
        f", while throwing {rival.thrown} would leave {'fewer chances' if theirs else 'no chance'}"
        " of it next turn",
        marked_outs(mine, move.kept),
        {"gin outs": {one.kept: cards_of(one.gin_outs) for one in (move, rival)}},
        Trial(killed=cards_of(without(mine, theirs))),
    )


def chances_of(view: View, card: Card) -> str:
    """All that could meld a loose card, like "only 7h would meld 8h"."""
    held = holding(view.hand)
    needs = needed(held.good_hopes(card, view.unseen))
    unless = " without breaking a meld" if held.could_meld_otherwise(card, view.unseen) else ""
    if needs:
        return f"only {any_of(needs)} would meld {card}{unless}"
    return f"no single draw would meld {card}{unless}"


def keeps_outs(move: Option, rival: Option) -> Fact | None:
    """The card that the rival would throw is waiting for more than the one that this throws."""
    kept, thrown, view = rival.thrown, move.thrown, move.view
    if kept is None or thrown is None or not move.will_draw_again or more_for_gin(move, rival):
        return None
    hopes = move.hopes_for(kept)
    mine, theirs = needed(hopes), needed(rival.hopes_for(thrown))
    if len(mine) > len(theirs):
        in_all = needed(move.held.good_hopes(thrown, view.unseen))
        is_poorer = thrown in move.held.loose and len(in_all) < len(mine)
        return Fact(
            Kind.OUTS,
            f"{any_of(mine)} would meld {kept}, but {chances_of(view, thrown)}"
            if is_poorer
            else f"{kept} is worth keeping, since {any_of(mine)} would meld it",
            marked_hopes(hopes),
            {"outs for": {kept: mine}},
            Trial(killed=tuple(card for card in mine if card not in theirs)),
        )
    lost = without(move.outs, rival.outs)
    if len(lost) <= len(without(rival.outs, move.outs)) or move.held.is_broken_by(kept):
        return None
    return Fact(
        Kind.OUTS,
        f"{kept} is worth keeping, since {any_of(cards_of(lost))} would then improve my melds",
        marked_outs(lost, move.kept),
        {"outs given up": cards_of(lost)},
        Trial(killed=cards_of(lost)),
    )


def melds_more(move: Option, rival: Option) -> Fact | None:
    """The outs are as many either way, but these would take more deadwood with them."""
    kept, thrown = rival.thrown, move.thrown
    if kept is None or thrown is None or keeps_outs(move, rival) or more_for_gin(move, rival):
        return None
    mine, theirs = move.outs_for(kept), rival.outs_for(thrown)
    if not mine or not theirs:
        return None
    best, other = (min(outs, key=lambda out: out.leaves) for outs in (mine, theirs))
    if best.leaves + _PLAINLY_LESS > other.leaves or best.leaves >= move.deadwood:
        return None
    return Fact(
        Kind.OUTS,
        f"{kept} is worth keeping, since {best.card} would then cut my deadwood to {best.leaves}",
        marked_outs([best], move.kept),
        {"leaves": {best.card: best.leaves}},
        Trial(killed=cards_of(without(mine, theirs)) or (best.card,)),
    )


def waits_in_vain(view: View, card: Card) -> Fact | None:
    """Some of the cards that would have melded this one cannot come."""
    held = holding(view.hand)
    hopes = held.good_hopes(card, view.opponent_known + view.dead)
    if not hopes or held.meld_with(card):
        return None
    lost = needed(hopes)
    outlook = "has lost some of its chances" if held.good_hopes(card, view.unseen) else None
    return Fact(
        Kind.DEAD,
        f"{card} {outlook or 'is going nowhere'}, since {where_gone(view, lost)}",
        marked_as_gone(view, lost) + marked(Role.PARTNER, {hope.partner: 0 for hope in hopes}),
        {"gone": lost},
        Trial(revived=lost),
    )


def has_few_chances(view: View, card: Card) -> Fact | None:
    """Why a card with a partner may still be let go."""
    held = holding(view.hand)
    hopes = held.good_hopes(card, view.unseen)
    if card not in held.loose or len(needed(hopes)) > _FEW_CHANCES:
        return None
    fact = Fact(Kind.OUTS, chances_of(view, card), marked_hopes(hopes), {"outs": needed(hopes)})
    return waits_in_vain(view, card) or fact


def _room(view: View, card: Card) -> int:
    """The melds of three that the card could still be in, after any number of draws."""
    free = view.unseen + view.hand
    return sum(first in free and second in free for first, second in pairs_for(card))


def keeps_room_to_grow(move: Option, rival: Option) -> Fact | None:
    kept, thrown, view = rival.thrown, move.thrown, move.view
    if kept is None or thrown is None or move.held.meld_with(kept) or move.held.meld_with(thrown):
        return None
    if _room(view, kept) <= _room(view, thrown) or keeps_outs(move, rival):
        return None
    near = sorted(card for card in neighbours(kept) if card in view.unseen)
    return Fact(
        Kind.OUTS,
        f"{kept} is the better card to build on, as it fits more possible melds than {thrown}",
        tuple(Mark(Role.OUT, card, kept) for card in near),
        {"melds left": {card: _room(view, card) for card in (kept, thrown)}},
        Trial(levelled=Aspect.ROOM),
    )


def can_be_spared(move: Option) -> Fact | None:
    """What a player would first say of the card thrown, whatever else could have been."""
    card, held, view = move.thrown, move.held, move.view
    if card is None or card not in held.loose:
        return None
    others = [one.points for one in held.loose if one is not card]
    said = []
    if not others:
        said = ["is my only loose card"]
    elif card.points > max(others):
        said = ["is my highest loose card"]
    elif card.points == max(others) > min(others):
        said = ["is one of my highest loose cards"]
    data = {"is highest": bool(said), "is alone": not held.good_hopes(card, view.unseen)}
    near = neighbours(card).bits
    if not near & view.hand.bits:
        said.append("goes with nothing")
    elif data["is alone"] and (dead_end := waits_in_vain(view, card)):
        return replace(dead_end, data={**dead_end.data, **data, "is highest": False})
    elif data["is alone"] and others and not near & held.loose.bits:
        said.append("goes with no other loose card" if not said else "has no loose partner")
    else:
        data["is alone"] = False
    if not said:
        return None
    kind = Kind.OUTS if data["is alone"] else Kind.COUNT
    return Fact(kind, f"{card} {', and '.join(said)}", marked(Role.CHOSEN, [card]), data)
