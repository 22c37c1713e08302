"""Facts about taking the upcard or leaving it."""

from dataclasses import replace

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import is_run, least_deadwood
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_hopes, marked_outs
from gin_widget.explain.facts.hand import counts
from gin_widget.explain.holding import holding, needed
from gin_widget.explain.options import Option, cards_of, without
from gin_widget.explain.wording.phrases import any_of, making, my_meld
from gin_widget.explain.wording.sentences import counted, each
from gin_widget.players.expert.trials import Aspect, Trial
from gin_widget.players.protocol import least_after_taking

_SMALL_MELD, _SMALL_SAVING = 12, 5  # points


def _upcard(option: Option) -> Card:
    assert option.view.upcard is not None
    return option.view.upcard


def upcard_gives_gin(option: Option, is_taken: bool) -> Fact | None:
    view, upcard = option.view, _upcard(option)
    if not view.hand.deadwood:
        clause = "my ten cards are all melded, so I have gin whichever card comes"
        return Fact(Kind.GIN, clause, marked(Role.PARTNER, view.hand), is_plain=True)
    if least_after_taking(view, upcard):
        return None
    layout = holding(view.hand + upcard)
    meld = layout.meld_with(upcard) or Hand()
    clause = f"{upcard} would give me gin now, but I am hoping for more"
    if is_taken:
        clause = (
            f"{upcard} gives me {'gin' if layout.loose or not view.rules.big_gin else 'Big Gin'}"
        )
    marks = marked(Role.PARTNER, meld)
    return Fact(Kind.GIN, clause, marks, {"meld": meld}, is_cost=not is_taken, is_plain=True)


def _fall(take: Option, leave: Option) -> str:
    """Return the change in deadwood, like "cuts my deadwood from 45 to 20"."""
    is_enough = 0 < take.deadwood <= take.view.knock_limit < leave.deadwood
    knock = ", enough to knock" if is_enough else ""
    return f"cuts my deadwood from {leave.deadwood} to {take.deadwood}{knock}"


def _broken_by(option: Option, meld: Hand) -> list[Hand]:
    """The melds on screen that cannot spare their cards for this one."""
    held = option.held
    if held.fits(*meld):
        return []
    return [
        one
        for one in held.layout.melds
        if one.bits & meld.bits and least_deadwood(one.bits & ~meld.bits)
    ]


def _breaking(option: Option, broken: list[Hand]) -> str:
    if len(broken) == 1:
        return f"breaking up {my_meld(broken[0])}"
    runs = [meld for meld in option.held.layout.melds if is_run(meld.bits)]
    is_both = len(runs) == 2 and {*runs} == {*broken}
    return "breaking both my runs" if is_both else "breaking up more than one of my melds"


def upcard_melds(take: Option, leave: Option) -> Fact | None:
    upcard = _upcard(take)
    if (meld := take.meld_with(upcard)) is None:
        return None
    if meld - upcard in leave.held.layout.melds:
        clause = f"{upcard} adds to {my_meld(meld - upcard)}"
    else:
        clause = f"{upcard} makes {making(meld, upcard, leave.held.hand)}"
    broken = _broken_by(leave, meld)
    if broken := [
        one for one in broken if one.bits & (take.layout.unmatched + (take.thrown or ())).bits
    ]:
        clause += f" by {_breaking(leave, broken)}"
    if take.thrown and take.deadwood < leave.deadwood:
        clause += f", and throwing {take.thrown} then {_fall(take, leave)}"
    return Fact(
        Kind.MELD,
        clause,
        marked(Role.PARTNER, [*meld, take.thrown]),
        {"meld": meld, **counts(take, leave)},
        Trial(levelled=Aspect.KEPT),
        is_plain=True,
    )


def upcard_is_lower(take: Option, leave: Option) -> Fact | None:
    if take.meld_with(_upcard(take)) or take.deadwood >= leave.deadwood:
        return None
    return Fact(
        Kind.COUNT,
        f"swapping {_upcard(take)} for {take.thrown} {_fall(take, leave)}",
        marked(Role.PARTNER, [_upcard(take), take.thrown]),
        counts(take, leave),
        Trial(levelled=Aspect.COUNT),
    )


def upcard_brings_outs(take: Option, leave: Option) -> Fact | None:
    upcard = _upcard(take)
    if not take.deadwood or not take.will_draw_again:
        return None
    if len(take.gin_outs) > len(leave.gin_outs):
        return Fact(
            Kind.GIN,
            f"swapping {upcard} for {take.thrown} leaves me waiting for gin, with "
            f"{any_of(cards_of(take.gin_outs))}",
            marked_outs(take.gin_outs, take.kept),
            {"gin outs": cards_of(take.gin_outs)},
            Trial(killed=cards_of(without(take.gin_outs, leave.gin_outs))),
        )
    hopes = holding(take.kept).good_hopes(upcard, take.view.unseen)
    new = cards_of(without(take.outs, leave.outs))
    if not hopes or take.meld_with(upcard):
        return None
    return Fact(
        Kind.OUTS,
        f"{upcard} goes with {each({hope.partner for hope in hopes})}, so "
        f"{any_of(needed(hopes))} would then meld it",
        marked_hopes(hopes),
        {"outs": needed(hopes)},
        Trial(killed=new or needed(hopes)),
    )


def _wanted_instead(leave: Option) -> Card | None:
    """An upcard that would be of use: the best out, or else the lowest card that is unseen."""
    best = min(leave.outs, key=lambda out: (out.leaves, out.card), default=None)
    return best.card if best else min(leave.view.unseen, default=None)


def upcard_does_little(leave: Option, *, is_judged: bool = True) -> Fact:
    """What the upcard would do, counted against every card in the hand.

    Only Expert has judged what a draw is worth, so a rule of thumb says nothing of that.
    """
    upcard, held = _upcard(leave), leave.held
    fact = Fact(Kind.MELD, "", trial=Trial(upcard=_wanted_instead(leave)), is_plain=True)
    if not (melds := held.melds_made_by(upcard)):
        clause, others = _makes_no_meld(leave, is_judged)
        if least_after_taking(leave.view, upcard) <= leave.view.knock_limit < leave.deadwood:
            fact = replace(fact, trial=None, data={"tempts": True})  # the others must say why not
        return replace(fact, clause=clause, marks=marked(Role.PARTNER, [upcard, *others]))
    eleven = (held.hand + upcard).bits
    meld = min(melds, key=lambda one: (not held.fits(*one), least_deadwood(eleven ^ one.bits)))
    would_make = f"{upcard} would make {making(meld, upcard, held.hand)}"
    gained = Hand(card for card in meld if not held.meld_with(card))
    longer = [one for one in held.layout.melds if not least_deadwood(one.bits | upcard.bit)]
    if not held.fits(*meld):
        broken = _broken_by(leave, meld)
        clause = f"{would_make}, but only by {_breaking(leave, broken)}"
    elif longer and len(gained) == 1:
        meld = longer[0] + upcard
        clause = f"{upcard} would only add to {my_meld(longer[0])}"
    else:
        saved = held.hand.deadwood - (held.hand + upcard).deadwood
        but = f"that melds only {counted(saved, 'point')} of my deadwood"
        if not 0 < saved < _SMALL_MELD:
            # This is no cause, and so has no trial: the other facts must say why.
            but = "a fresh card is worth more here" if is_judged else "I prefer my other chances"
            fact = replace(fact, trial=None)
        clause = f"{would_make}, but {but}"
    return replace(fact, clause=clause, marks=marked(Role.PARTNER, meld), data={"tempts": True})


def _makes_no_meld(leave: Option, is_judged: bool) -> tuple[str, list[Card]]:
    """Say that the upcard makes no meld, and answer what might tempt: a lower card, or a pair."""
    upcard, hand = _upcard(leave), leave.view.hand
    thrown = min(hand, key=lambda card: least_deadwood(hand.bits ^ card.bit | upcard.bit))
    left = least_deadwood(hand.bits ^ thrown.bit | upcard.bit)
    swap, saving = f"swapping it for {thrown}", hand.deadwood - left
    if left <= leave.view.knock_limit < hand.deadwood:
        return f"{upcard} makes no meld, though {swap} would let me knock with {left}", [thrown]
    if saving > _SMALL_SAVING and is_judged:
        worth = f"a fresh card is worth more than the {saving} points saved by {swap}"
        return f"{upcard} makes no meld, and {worth}", [thrown]
    if saving > _SMALL_SAVING:
        return f"{upcard} makes no meld, though {swap} would save {saving} points", [thrown]
    hopes = leave.held.good_hopes(upcard, leave.view.unseen)
    if partners := sorted({hope.partner for hope in hopes if hope.partner in leave.held.loose}):
        return f"{upcard} goes with {each(partners)}, but makes no meld yet", partners
    if saving > 2:
        return f"{upcard} makes no meld, and {swap} would save only {saving} points", [thrown]
    return f"{upcard} makes no meld", []


def taking_costs_outs(leave: Option, take: Option) -> Fact | None:
    needs = needed(leave.hopes_for(take.thrown)) if take.thrown else ()
    lost = [out for out in without(leave.outs, take.outs) if out.card in needs]
    if len(lost) <= len(without(take.outs, leave.outs)):
        return None
    return Fact(
        Kind.OUTS,
        f"to make room I would throw {take.thrown}, which is waiting for {any_of(cards_of(lost))}",
        marked_outs(lost, leave.kept),
        {"outs given up": cards_of(lost)},
        Trial(killed=cards_of(lost)),
    )


def taking_shows_my_hand(leave: Option, take: Option) -> Fact | None:
    upcard = _upcard(take)
    outs = [out for out in take.outs if upcard in out.meld]
    if not outs or not take.meld_with(upcard):
        return None
    return Fact(
        Kind.ESTIMATE,
        f"picking up {upcard} would warn them not to throw {any_of(cards_of(outs))}",
        marked_outs(outs, leave.kept + upcard),
        {"outs": cards_of(outs)},
        Trial(levelled=Aspect.SHOWN),
    )
