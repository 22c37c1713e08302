"""The reasons of Easy and Standard: the branch that chose the move, said with the same facts."""

from gin_widget.engine.play.moves import Event
from gin_widget.engine.play.view import View, after
from gin_widget.explain.comparison import Comparer
from gin_widget.explain.facts import draw as draw_facts
from gin_widget.explain.facts import hand as hand_facts
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked
from gin_widget.explain.options import Option
from gin_widget.explain.wording.reasons import Reason, move_marks, that_fit
from gin_widget.players.expert.defence import layoff_candidates
from gin_widget.players.protocol import Choice, Motive, RuleOfThumbPlayer, deadwood_by_discard


def reason_by_rule(view: View, player: RuleOfThumbPlayer) -> Reason:
    move, motive = choice = player.choose(view)
    if motive is Motive.DEFENCE:
        return Comparer(None, layoff_candidates(view)).reason()
    if view.phase == "discard":
        opening, facts = _on_a_discard(view, choice)
    elif motive is Motive.FORCED:
        opening, facts = "Drawing is my only move.", []
    else:
        opening, facts = _on_the_upcard(view, choice, player)
    return Reason(view, opening, that_fit(opening, facts), move_marks(view, move))


def _on_a_discard(view: View, choice: Choice) -> tuple[str, list[Fact | None]]:
    card, left = choice.move.card, deadwood_by_discard(view)
    if card is None:
        return "I have Big Gin: all eleven of my cards meld.", []
    move = Option.throwing(view, card)
    if choice.motive is Motive.KNOCK:
        habit = Fact(
            Kind.HABIT, "I knock as soon as I can", marked(Role.PARTNER, move.layout.unmatched)
        )
        if not move.deadwood:
            return f"I go gin: without {card} all ten cards meld.", []
        return f"I knock with {move.deadwood}, throwing {card}.", [habit]
    if choice.motive is Motive.AT_RANDOM:
        clause = "I picked it at random from my unmatched cards"
        return f"I throw {card}.", [
            Fact(Kind.HABIT, clause, marked(Role.PARTNER, move.layout.unmatched))
        ]
    if choice.motive is Motive.LEAST_DEADWOOD:
        clause = f"that leaves the least deadwood, {move.deadwood}"
        count = Fact(
            Kind.COUNT,
            clause,
            marked(Role.PARTNER, move.layout.unmatched),
            {"deadwood": {move.kept: move.deadwood}},
        )
        # Easy does not look ahead, so it says nothing of outs.
        return f"I throw {card}.", [count]
    rival = Option.throwing(view, min(left, key=left.__getitem__))
    cost = hand_facts.leaves_less(rival, move)
    why = hand_facts.more_for_gin(move, rival) or hand_facts.keeps_outs(move, rival)
    why = why or hand_facts.melds_more(move, rival) or hand_facts.waiting_for(move)
    return f"I throw {card} and keep {rival.thrown}.", [why, cost and cost.as_a_cost()]


def _on_the_upcard(
    view: View, choice: Choice, player: RuleOfThumbPlayer
) -> tuple[str, list[Fact | None]]:
    upcard, leave = view.upcard, Option.throwing(view, None)
    take = min(
        (Option.throwing(view, card, upcard) for card in view.hand), key=lambda one: one.deadwood
    )
    if choice.move == "take":
        take = Option.throwing(
            view, player(after(view, Event(view.seat, "take", upcard))).card, upcard
        )
        gain = draw_facts.upcard_melds(take, leave) or draw_facts.upcard_is_lower(take, leave)
        knock = (
            Fact(Kind.HABIT, "I knock as soon as I can") if choice.motive is Motive.KNOCK else None
        )
        return f"I take {upcard}.", [gain, knock]
    opening = "I draw." if choice.move == "draw" else f"I pass {upcard}."
    if choice.motive is Motive.OVERLOOKED:
        clause = f"I overlooked that {upcard} would have melded"
        return opening, [
            Fact(Kind.HABIT, clause, marked(Role.PARTNER, take.meld_with(upcard) or [upcard]))
        ]
    little = draw_facts.upcard_does_little(leave, take)
    if choice.motive is Motive.TOO_LITTLE:
        return opening, [little, draw_facts.a_draw_may_bring(leave, take)]
    habit = (
        Fact(Kind.HABIT, "I take only a card that melds")
        if take.deadwood + 2 < leave.deadwood
        else None
    )
    return opening, [little, habit]
