"""The reasons of Easy, Standard and Greedy, which say which of their rules chose the move."""

from gin_widget.engine.play.moves import Event
from gin_widget.engine.play.round_state import discard_voids
from gin_widget.engine.play.view import View, after
from gin_widget.explain.best_move import reason_for
from gin_widget.explain.comparison import NO_SCORE, Comparer
from gin_widget.explain.facts import draw as draw_facts
from gin_widget.explain.facts import hand as hand_facts
from gin_widget.explain.facts import last_card
from gin_widget.explain.facts.costs import costs_deadwood
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked
from gin_widget.explain.facts.plan import pairs_kept
from gin_widget.explain.options import Option
from gin_widget.explain.wording.reasons import Reason, calling_it_it, move_marks, that_fit
from gin_widget.players.expert.defence import layoff_candidates
from gin_widget.players.protocol import Choice, Motive, RuleOfThumbPlayer, deadwood_by_discard

_KNOCKS_AT_ONCE = "I always knock as soon as I can"


def reason_by_rule(view: View, player: RuleOfThumbPlayer) -> Reason:
    move, motive = choice = player.choose(view)
    if motive is Motive.DEFENCE:
        return reason_for(Comparer(None), layoff_candidates(view))
    if view.phase == "discard":
        opening, found = _on_a_discard(view, choice)
    elif view.public.is_last_offer:
        opening, found = _on_the_last_card(view, choice, player)
    elif motive is Motive.FORCED:
        opening, found = "Drawing is my only move.", []
    else:
        opening, found = _on_the_upcard(view, choice, player)
    facts = that_fit(opening, found, most=2)
    facts = calling_it_it(view.upcard, facts) if move == "take" else facts
    return Reason(view, opening, facts, move_marks(view, move))


def _on_a_discard(view: View, choice: Choice) -> tuple[str, list[Fact | None]]:
    card, left = choice.move.card, deadwood_by_discard(view)
    if card is None:
        return "I declare Big Gin.", [Fact(Kind.GIN, "all eleven of my cards meld")]
    move = Option.throwing(view, card)
    loose = marked(Role.PARTNER, move.layout.unmatched)
    if choice.motive is Motive.KNOCK and not move.deadwood:
        return "I go gin.", [Fact(Kind.GIN, f"without {card} all my cards meld")]
    if choice.motive is Motive.KNOCK:
        opening = f"I knock with {move.deadwood} deadwood, throwing {card}."
        return opening, [Fact(Kind.HABIT, _KNOCKS_AT_ONCE, loose)]
    opening, meld = f"I throw {card}.", hand_facts.spoils_a_meld(move)
    if discard_voids(view.public):
        return opening, [NO_SCORE]
    if choice.motive is Motive.AT_RANDOM:
        return opening, [Fact(Kind.HABIT, "I picked it at random from my loose cards", loose)]
    if choice.motive is Motive.LEAST_DEADWOOD:
        # Easy does not look ahead, so it says nothing of outs.
        clause = f"that leaves me {move.deadwood} deadwood, and no other discard leaves less"
        return opening, [meld, Fact(Kind.COUNT, clause, loose, hand_facts.counts(move))]
    rival = Option.throwing(view, min(left, key=left.__getitem__))
    why = hand_facts.more_for_gin(move, rival) or hand_facts.keeps_outs(move, rival)
    why = why or hand_facts.melds_more(move, rival) or pairs_kept(move, rival.thrown)
    return opening, [meld, why, costs_deadwood(move, rival)]


def _on_the_last_card(
    view: View, choice: Choice, player: RuleOfThumbPlayer
) -> tuple[str, list[Fact | None]]:
    if choice.motive is Motive.FORCED:
        return "Passing is my only move.", [last_card.is_of_no_use(view)]
    then = player(after(view, Event(view.seat, "take", view.upcard)))
    take = Option.throwing(view, then.card, view.upcard)
    habit = Fact(Kind.HABIT, _KNOCKS_AT_ONCE) if take.deadwood else None
    return f"I take {view.upcard}.", [last_card.what_it_allows(take), habit]


def _on_the_upcard(
    view: View, choice: Choice, player: RuleOfThumbPlayer
) -> tuple[str, list[Fact | None]]:
    upcard, leave = view.upcard, Option.throwing(view, None)
    is_taken = choice.move == "take"
    gin = draw_facts.upcard_gives_gin(leave, is_taken)
    if is_taken:
        then = player(after(view, Event(view.seat, "take", upcard)))
        take = Option.throwing(view, then.card, upcard)
        gain = draw_facts.upcard_melds(take, leave) or draw_facts.upcard_is_lower(take, leave)
        rule = _KNOCKS_AT_ONCE if choice.motive is Motive.KNOCK else "I take any card that can meld"
        rule = f"I can knock after it, and {rule}" if rule == _KNOCKS_AT_ONCE and not gain else rule
        is_rule = not gin and (choice.motive is Motive.KNOCK or not gain)
        return f"I take {upcard}.", [gin, gain, Fact(Kind.HABIT, rule) if is_rule else None]
    opening = "I draw." if choice.move == "draw" else "I pass."
    if gin and not leave.deadwood:
        return opening, [gin]
    if gin or choice.motive is Motive.OVERLOOKED:
        clause = f"I overlooked that {upcard} would {'give me gin' if gin else 'make a meld'}"
        return opening, [Fact(Kind.HABIT, clause, marked(Role.PARTNER, [upcard]))]
    little = draw_facts.upcard_does_little(leave, is_judged=False)
    if choice.motive is Motive.TOO_LITTLE:
        return opening, [little, pairs_kept(leave)]
    is_tempting = "swapping" in little.clause
    return opening, [
        little,
        Fact(Kind.HABIT, "I take only a card that melds") if is_tempting else None,
    ]
