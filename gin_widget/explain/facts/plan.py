"""The plan: what the hand is trying to do after a move, and with which cards."""

from collections.abc import Iterable

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_hopes, marked_outs
from gin_widget.explain.holding import Hope, holding, needed
from gin_widget.explain.options import Option, cards_of
from gin_widget.explain.wording.phrases import any_of, pair_in
from gin_widget.explain.wording.sentences import capitalised, listed
from gin_widget.players.expert.candidates import Candidate, Ending, Plan

_MOST_PAIRS = 2
_LOSING, _LIKELY_VOID = 0.75, 0.5  # chances


def plan_in_words(best: Candidate) -> str:
    """One sentence that stands by itself, for any move."""
    view, card = best.view, best.ending_move.card
    take = f"take {view.upcard} and " if best.then else ""
    if best.plan is Plan.DEFEND:
        assert view.shown is not None
        undercut = ", which undercuts them" if best.deadwood <= view.shown.deadwood else ""
        return f"The plan is to finish with {best.deadwood} deadwood{undercut}."
    if best.plan is Plan.VOID:
        return "The plan is to let the hand end with no score."
    if best.plan is Plan.BIG_GIN:
        return f"The plan is to {take}end the hand now, with all eleven cards melded."
    if best.plan.knocks:
        how = f"knocking with {best.deadwood} deadwood" if best.deadwood else "going gin"
        return f"The plan is to {take}end the hand now, by throwing {card} and {how}."
    fact, after = plan_of(best), ""
    if best.then:
        after = f"After taking {view.upcard} and throwing {card}, "
    elif "pairs" in fact.data:
        aim = "gin" if _is_for_gin(best) else "a knock"
        after = f"To build towards {aim}, "
    return f"{capitalised(after + fact.clause)}."


def _is_for_gin(best: Candidate) -> bool:
    return best.parts[Ending.MY_GIN].chance > best.parts[Ending.MY_KNOCK].chance


def plan_of(best: Candidate, first: Card | None = None) -> Fact:
    """For a move that plays on. Any pair with the `first` card is named before the others."""
    move = Option.of(best)
    loose = marked(Role.PARTNER, move.layout.unmatched)
    if not move.will_draw_again:
        clause = "the stock is about to run out, so I am just trying not to lose the hand"
        return Fact(Kind.PLAN, clause)
    if not move.deadwood:
        return _with_gin_in_hand(move)
    can_knock = move.deadwood <= move.view.knock_limit
    if can_knock and not move.thrown and not _is_for_gin(best):
        clause = f"with {move.deadwood} deadwood, I am already low enough to knock"
        return Fact(Kind.PLAN, clause, loose)
    if outs := move.gin_outs:
        clause = f"I am playing for gin, and {any_of(cards_of(outs), move.view)} would bring it"
        return Fact(Kind.PLAN, clause, marked_outs(outs, move.kept), {"gin outs": cards_of(outs)})
    if can_knock:
        clause = f"I am staying low, at {move.deadwood} deadwood, and hoping for gin or an undercut"
        return Fact(Kind.PLAN, clause, loose)
    if best.parts[Ending.VOID].chance > _LIKELY_VOID:
        return Fact(Kind.PLAN, "this hand will probably end with no score, so I am playing safe")
    if building := pairs_kept(move, first):
        return building
    if sum(best.parts[end].chance for end in (Ending.THEIR_KNOCK, Ending.THEIR_GIN)) > _LOSING:
        clause = "they will probably go out first, so I am trying to lose as little as I can"
        return Fact(Kind.PLAN, clause, loose)
    left = f"I have {move.deadwood} deadwood" + " left" * bool(move.thrown)
    return Fact(Kind.PLAN, f"{left}, so I am looking for lower cards and new pairs", loose)


def _with_gin_in_hand(move: Option) -> Fact:
    if move.outs and move.view.rules.big_gin:
        clause = f"I am hoping for Big Gin, and {any_of(cards_of(move.outs))} would bring it"
        return Fact(Kind.PLAN, clause, marked_outs(move.outs, move.kept))
    return Fact(Kind.PLAN, "I am keeping ten melded cards, ready to go gin")


def _pairs(move: Option, first: Card | None) -> list[list[Hope]]:
    """The hopes of each pair worth naming, the best first. No card is named twice."""
    kept, found = holding(move.kept), dict[Hand, list[Hope]]()
    for card in kept.loose:
        for hope in kept.good_hopes(card, move.view.unseen):
            if hope.partner not in kept.loose or card < hope.partner:
                both = Hand((card, hope.partner)) if hope.partner in kept.loose else Hand((card,))
                found.setdefault(both, []).append(hope)
    chosen, used = list[list[Hope]](), 0
    for cards in sorted(found, key=lambda one: (first not in one, -len(one), -len(found[one]), -one.points)):  # fmt: skip
        if not cards.bits & used and not (chosen and len(cards) == 1):
            chosen.append(found[cards])
            used |= cards.bits
            if len(cards) == 1:
                break
    return chosen[:_MOST_PAIRS]


def pairs_kept(move: Option, first: Card | None = None) -> Fact | None:
    """What the loose cards are kept for, or after a draw what they are waiting for."""
    if not (pairs := _pairs(move, first)):
        return None
    view, hopes = move.view, [hope for pair in pairs for hope in pair]
    needs, one = needed(hopes), hopes[0]
    is_pair = one.partner in holding(move.kept).loose
    in_sight = Hand.from_bits(view.hand.bits | move.kept.bits)
    names = [pair_in(in_sight, *pair[0][:2]) if is_pair else str(one.card) for pair in pairs]
    knocks = [out.card for out in move.outs if out.leaves <= view.knock_limit]
    if not move.thrown and len(pairs) == 1:
        clause = f"I am waiting for {any_of(needs, view)}, to meld {names[0]}"
    elif not move.thrown:
        clause = f"I am hoping to make {listed(_melds_of(pairs, names), 'or')}"
    elif all(card in knocks for card in needs):
        clause = f"I keep {listed(names)}, since {any_of(needs, view)} would let me knock"
    elif not is_pair:
        clause = f"I keep {names[0]}, since {any_of(needs)} would meld it"
    elif len({pair[0].is_set for pair in pairs}) == 1:
        kind = "set" if one.is_set else "run"
        clause = f"I keep {listed(names)}, which can become {f'{kind}s' if pairs[1:] else f'a {kind}'}"
    else:
        first_kind, second_kind = ("set", "run") if one.is_set else ("run", "set")
        clause = f"I keep {names[0]} for a {first_kind}, and {names[1]} for a {second_kind}"
    kept = {card for hope in hopes for card in (hope[:2] if is_pair else hope[:1])}
    return Fact(Kind.PLAN, clause, marked_hopes(hopes), {"pairs": kept, "outs": needs})


def _melds_of(pairs: list[list[Hope]], names: list[str]) -> Iterable[str]:
    for pair, name in zip(pairs, names, strict=True):
        yield f"a {'set' if pair[0].is_set else 'run'} from {name}"
