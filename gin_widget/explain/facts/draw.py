"""Facts about taking the upcard or leaving it."""

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.melds import is_run
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_outs
from gin_widget.explain.facts.hand import MOST_NAMED, any_of, counts, gone, named
from gin_widget.explain.options import Option, cards_of, without
from gin_widget.explain.wording.sentences import counted, each, in_words
from gin_widget.players.expert.trials import Aspect, Trial


def _upcard(option: Option) -> Card:
    assert option.view.upcard is not None
    return option.view.upcard


def _fall(take: Option, leave: Option) -> str:
    if take.thrown is None:
        return ", and then all eleven cards meld"
    if take.deadwood == 0:
        return f", and with {take.thrown} gone that is gin"
    if take.deadwood >= leave.deadwood:
        return ""
    knock = ", enough to knock" if take.deadwood <= take.view.knock_limit < leave.deadwood else ""
    return (
        f", and with {take.thrown} gone the deadwood falls from "
        f"{leave.deadwood} to {take.deadwood}{knock}"
    )


def _melding(meld: Hand, leave: Option, verbs: tuple[str, str]) -> str:
    """Like "9h makes a run with 7h 8h"."""
    upcard = _upcard(leave)
    others = spell(sorted(meld - upcard))
    if meld - upcard in leave.layout.melds:
        return f"{upcard} {verbs[1]} {others}"
    return f"{upcard} {verbs[0]} a {'run' if is_run(meld.bits) else 'set'} with {others}"


def upcard_melds(take: Option, leave: Option) -> Fact | None:
    if (meld := take.meld_with(_upcard(take))) is None:
        return None
    return Fact(
        Kind.MELD,
        _melding(meld, leave, ("makes", "goes on")) + _fall(take, leave),
        marked(Role.PARTNER, [*meld, take.thrown]),
        {"meld": meld, **counts(take, leave)},
        Trial(levelled=Aspect.KEPT),
    )


def upcard_is_lower(take: Option, leave: Option) -> Fact | None:
    if take.meld_with(_upcard(take)) or take.deadwood >= leave.deadwood:
        return None
    knock = ", enough to knock" if take.deadwood <= take.view.knock_limit < leave.deadwood else ""
    return Fact(
        Kind.COUNT,
        f"{_upcard(take)} in place of {take.thrown} cuts the deadwood "
        f"from {leave.deadwood} to {take.deadwood}{knock}",
        marked(Role.PARTNER, [_upcard(take), take.thrown]),
        counts(take, leave),
        Trial(levelled=Aspect.COUNT),
    )


def upcard_brings_outs(take: Option, leave: Option) -> Fact | None:
    for_gin = without(take.gin_outs, leave.gin_outs) if take.deadwood else []
    if len(take.gin_outs) > len(leave.gin_outs) and for_gin:
        return Fact(
            Kind.GIN,
            f"with {_upcard(take)} in hand, {any_of(take.gin_outs)} would give gin",
            marked_outs(take.gin_outs, take.kept),
            {"gin outs": {take.kept: cards_of(take.gin_outs)}},
            Trial(killed=cards_of(for_gin)),
        )
    new = without(take.outs, leave.outs)
    if not take.deadwood or not new or take.meld_with(_upcard(take)):
        return None
    return Fact(
        Kind.OUTS,
        f"{_upcard(take)} brings {named(new).replace(' out', ' new out', 1)}",
        marked_outs(new, take.kept),
        {"outs given up": {(take.kept, leave.kept): cards_of(new)}},
        Trial(killed=cards_of(new)),
    )


def _wanted_instead(leave: Option) -> Card | None:
    """An upcard that would be of use: the best out, or else the lowest card that is unseen."""
    best = min(leave.outs, key=lambda out: (out.leaves, out.card), default=None)
    return best.card if best else min(leave.view.unseen, default=None)


def upcard_does_little(leave: Option, take: Option) -> Fact:
    upcard, view = _upcard(take), take.view
    saving = leave.deadwood - take.deadwood
    data: dict[str, object] = {**counts(take, leave)}
    marks = marked(Role.PARTNER, [upcard])
    if meld := take.meld_with(upcard):
        clause, data["meld"] = _melding(meld, leave, ("would make", "would only lengthen")), meld
        marks += marked(Role.PARTNER, meld)
        melded = leave.deadwood - (view.hand + upcard).deadwood
        if any(one.bits & meld.bits and one not in meld for one in leave.layout.melds):
            clause += ", but at the cost of another meld"
        elif melded > 0:
            clause += f", which saves {'only ' if melded < 12 else ''}{counted(melded, 'point')}"
        clause += ", and still no knock" if 0 < take.deadwood - view.knock_limit <= 5 else ""
    elif upcard in (view.hand + upcard).layouts()[0].unmatched:
        data["no meld"] = upcard
        clause = f"{upcard} makes no meld"
        if saving > 2:
            link, only = ("and", " only") if saving < 6 else ("though", "")
            clause += f", {link} in place of {take.thrown} it would save{only} {saving} points"
            marks += marked(Role.PARTNER, [take.thrown])
    else:
        clause = f"{upcard} could meld, but the hand is better without that meld"
    return Fact(Kind.MELD, clause, marks, data, Trial(upcard=_wanted_instead(leave)))


def a_draw_may_bring(leave: Option, take: Option) -> Fact | None:
    outs = leave.gin_outs or [out for out in leave.outs if out.joins]
    draw = "the next card" if leave.view.phase == "offer" else "the stock"
    if not outs:
        return None
    if leave.gin_outs:
        clause, key = f"{draw} may bring gin, with {any_of(outs)}", "gin outs"
    elif len(outs) > MOST_NAMED:
        best = each(cards_of(sorted(outs, key=lambda out: out.leaves)[:2]))
        clause = f"{draw} may bring any of {in_words(len(outs), 'out')}, above all {best}"
        key = "filling outs"
    else:
        joined = sorted({card for out in outs for card in out.joins})
        for_whom = f", for {spell(joined)}" if len(joined) <= 4 else ", which would meld"
        clause, key = f"{draw} may bring {any_of(outs)}{for_whom}", "filling outs"
    return Fact(
        Kind.GIN if leave.gin_outs else Kind.OUTS,
        clause,
        marked_outs(outs, leave.kept),
        {key: {leave.kept: cards_of(outs)}},
        Trial(killed=cards_of(outs)),
    )


def taking_costs_outs(leave: Option, take: Option) -> Fact | None:
    lost = [out for out in without(leave.outs, take.outs) if take.thrown in out.meld]
    if len(lost) <= len(without(take.outs, leave.outs)):
        return None
    return Fact(
        Kind.OUTS,
        f"taking it means throwing {take.thrown}, which has {named(lost)}",
        marked_outs(lost, leave.kept),
        {"some outs": {leave.kept: cards_of(lost)}},
        Trial(killed=cards_of(lost)),
    )


def upcard_is_a_dead_end(leave: Option, take: Option) -> Fact | None:
    upcard = _upcard(take)
    lost = cards_of([out for out in take.lost_outs if upcard in out.joins])
    if not lost:
        return None
    where, marks = gone(take.view, lost)
    clause = f"{upcard} would be waiting for cards that are gone: {where}"
    return Fact(Kind.DEAD, clause, marks, {"gone": lost}, Trial(revived=lost))


def taking_shows_my_hand(leave: Option, take: Option) -> Fact | None:
    upcard = _upcard(take)
    outs = [out for out in take.outs if upcard in out.meld]
    if not outs or not take.meld_with(upcard):
        return None
    return Fact(
        Kind.ESTIMATE,
        f"they would see {upcard} taken, and be slow to throw {any_of(outs)}",
        marked_outs(outs, leave.kept + upcard),
        {"some outs": {take.kept: cards_of(outs)}},
        Trial(levelled=Aspect.SHOWN),
    )
