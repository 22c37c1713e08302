"""Moves in words: as what I do, and as one of two things to compare."""

from gin_widget.engine.cards.card import spell
from gin_widget.explain.wording.sentences import doing, listed
from gin_widget.players.expert.candidates import Candidate, Plan


def named(candidate: Candidate, rival: Candidate | None = None) -> str:
    """Return a move in words, like "throwing Kd", with enough detail to tell it from its rival."""
    move, plan = candidate.move, candidate.plan
    if move.kind == "take":
        return f"taking {candidate.view.upcard}"
    if plan is Plan.DEFEND and candidate.later_layoffs:
        return f"{doing(move)} and then {spell(candidate.later_layoffs)}"
    if plan in (Plan.VOID, Plan.OFFER) and move.card and rival and rival.plan.knocks:
        return f"throwing {move.card} {'for no score' if plan is Plan.VOID else 'without knocking'}"
    if plan is Plan.GIN and rival and rival.plan is Plan.GIN:
        return f"going gin without {move.card}"
    if move.kind == "discard" and rival and rival.plan.knocks:
        return f"throwing {move.card} and playing on"
    if plan is Plan.KNOCK and not (rival and rival.plan is Plan.KNOCK):
        return f"knocking with {candidate.deadwood}"
    if plan is Plan.KNOCK and rival and rival.move.cards == move.cards:
        return f"showing {listed(candidate.kept.melds or ['no melds'])}"
    return doing(move, is_gin=plan.knocks and candidate.deadwood == 0)


def deed(best: Candidate) -> str:
    """Return the move as the computer says it, like "I throw Kd"."""
    move, view = best.move, best.view
    return {
        "pass": "I pass",
        "take": f"I take {view.upcard}",
        "draw": "I draw",
        "discard": f"I throw {move.card}",
        "knock": f"I knock with {best.deadwood} deadwood, throwing {move.card}"
        if best.deadwood
        else "I go gin",
        "big gin": "I declare Big Gin",
        "layoff": f"I lay off {spell(card for card in view.hand if card not in best.kept.hand)}",
        "done": "I lay off nothing more" if view.layoffs else "I lay off nothing",
    }[move.kind]


def opening(best: Candidate, rival: Candidate) -> str:
    """Return a reason's first sentence: the move, after any knock or gin that it passes up."""
    passes_up_gin = rival.plan.knocks and not rival.deadwood and best.plan is Plan.KNOCK
    if best.view.phase != "discard" or not rival.plan.knocks:
        return f"{deed(best)}."
    if best.plan.knocks and not passes_up_gin:
        return f"{deed(best)}."
    could = f"knock with {rival.deadwood} deadwood" if rival.deadwood else "go gin"
    then = {
        Plan.DISCARD: " and play on",
        Plan.VOID: " and let the hand end with no score",
        Plan.OFFER: " without knocking",
    }
    return f"I could {could}, but {deed(best)}{then.get(best.plan, '')}."
