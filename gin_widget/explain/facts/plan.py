"""The plan: what the hand is trying to do after a move, and with which cards."""

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.hand import Hand
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_hopes, marked_outs
from gin_widget.explain.holding import Hope, holding, needed
from gin_widget.explain.options import Option, cards_of
from gin_widget.explain.wording.phrases import any_of, pair_in
from gin_widget.explain.wording.sentences import capitalised, listed
from gin_widget.players.expert.candidates import Candidate, Ending, Plan

_MOST_PAIRS = 2
_LATE = 14  # cards in the stock
_LOSING, _LIKELY_VOID = 0.75, 0.5  # chances


def plan_in_words(best: Candidate, first: Card | None) -> str:
    """One sentence that stands by itself, for any move. `first` is as for `plan_of`."""
    view, card = best.view, best.ending_move.card
    take = f"take {view.upcard} and " if best.then else ""
    if best.plan is Plan.DEFEND:
        assert view.shown is not None
        undercut = ", which undercuts them" if best.deadwood <= view.shown.deadwood else ""
        return f"The plan is to finish with {best.deadwood} deadwood{undercut}."
    if best.plan is Plan.VOID:
        return "The plan is to let the hand end with no score."
    if best.plan is Plan.OFFER:
        return "The plan is to get through the last discard, which they may take to knock."
    if best.plan is Plan.BIG_GIN:
        return f"The plan is to {take}end the hand now, with all eleven cards melded."
    if best.plan.knocks:
        how = f"knocking with {best.deadwood} deadwood" if best.deadwood else "going gin"
        return f"The plan is to {take}end the hand now, by throwing {card} and {how}."
    fact, after = plan_of(best, first), ""
    if best.then:
        after = f"After taking {view.upcard} and throwing {card}, "
    elif "pairs" in fact.data and not fact.clause.endswith("let me knock"):
        aim = "gin" if _is_for_gin(best) else "a knock"
        if fact.clause.startswith("I am "):
            return f"I am building towards {aim}, and {fact.clause.removeprefix('I am ')}."
        after = f"To build towards {aim}, "
    return f"{capitalised(after + fact.clause)}."


def _is_for_gin(best: Candidate) -> bool:
    return best.parts[Ending.MY_GIN].chance > best.parts[Ending.MY_KNOCK].chance


def plan_of(best: Candidate, first: Card | None = None) -> Fact:
    """Return the plan after a move that plays on. A pair with the `first` card is named first."""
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
    if (outs := move.gin_outs) and (can_knock or _is_for_gin(best)):
        clause = f"I am playing for gin, and {any_of(cards_of(outs), move.view)} would bring it"
        return Fact(Kind.PLAN, clause, marked_outs(outs, move.kept), {"gin outs": cards_of(outs)})
    if can_knock:
        clause = f"I am staying low, at {move.deadwood} deadwood, and hoping for gin or an undercut"
        return Fact(Kind.PLAN, clause, loose)
    if best.parts[Ending.VOID].chance > _LIKELY_VOID and move.view.stock_size <= _LATE:
        return Fact(Kind.PLAN, "this hand will probably end with no score, so I am playing safe")
    if building := pairs_kept(move, first):
        return building
    if sum(best.parts[end].chance for end in (Ending.THEIR_KNOCK, Ending.THEIR_GIN)) > _LOSING:
        clause = "they will probably go out first, so I am trying to lose as little as I can"
        return Fact(Kind.PLAN, clause, loose)
    limit = move.view.knock_limit
    goal = f"need {limit} or less to knock" if limit else "only gin can end the hand"
    clause = (
        f"I have {move.deadwood} deadwood{' left' * bool(move.thrown)} and {goal}, "
        f"so I am looking for {'lower cards and ' * bool(limit)}new pairs"
    )
    return Fact(Kind.PLAN, clause, loose, {"is vague": True})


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

    def merit(cards: Hand) -> tuple[int, bool, int, int]:
        return len(cards), first in cards, len(found[cards]), cards.points

    chosen = list[Hand]()
    for cards in sorted(found, key=merit, reverse=True):
        # A card that waits on a meld of mine is named only if no two loose cards go together.
        if not chosen or (len(cards) == 2 and not any(cards.bits & one.bits for one in chosen)):
            chosen.append(cards)
    return [found[cards] for cards in chosen[:_MOST_PAIRS]]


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
    kinds = ["set" if pair[0].is_set else "run" for pair in pairs]
    wanted = any_of(needs, view)
    is_a_third = len(pairs) == 1 and names[0].startswith("the ") and wanted.startswith("a")
    wanted = f"a third {wanted.split()[-1]}" if is_a_third else wanted
    if not move.thrown and len(pairs) == 1:
        clause = f"I am waiting for {wanted}{'' if is_a_third else f', to meld {names[0]}'}"
    elif not move.thrown:
        second = "" if kinds[0] == kinds[1] else f"a {kinds[1]} from "
        clause = f"I am hoping to make a {kinds[0]} from {names[0]} or {second}{names[1]}"
    elif all(card in knocks for card in needs) and view.knock_limit:
        clause = f"I keep {listed(names)}, since {wanted} would let me knock"
    elif not is_pair:
        clause = f"I keep {names[0]}, since {wanted} would meld it"
    elif len({*kinds}) == 1:
        melds = f"{kinds[0]}s" if pairs[1:] else f"a {kinds[0]}"
        clause = f"I keep {listed(names)}, which can become {melds}"
    else:
        clause = f"I keep {names[0]} for a {kinds[0]}, and {names[1]} for a {kinds[1]}"
    kept = {card for hope in hopes for card in (hope[:2] if is_pair else hope[:1])}
    return Fact(Kind.PLAN, clause, marked_hopes(hopes), {"pairs": kept, "outs": needs})
