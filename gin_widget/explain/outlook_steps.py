"""The steps that look ahead: my draws, my discards' risks, and whether to knock."""

import numpy as np

from gin_widget.engine.cards import Card, cards_in, spell
from gin_widget.engine.hand import Hand
from gin_widget.engine.melds import fillers
from gin_widget.explain.facts import facts_of
from gin_widget.explain.ranked_moves import Candidate
from gin_widget.explain.sentences import counted, percent, signed
from gin_widget.explain.steps import Bar, Bars, Step
from gin_widget.players.expert.encoding import layout_of
from gin_widget.players.expert.evaluation import PLACES
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.kernel import move_list as c
from gin_widget.players.expert.kernel.bits import after_throwing, count, loose_cards, place
from gin_widget.players.expert.kernel.lookahead import DRAWN, SCRATCH, weigh_draws


def first_of(judgement: Judgement, candidates: list[Candidate], *kinds: int) -> Candidate | None:
    moves = judgement.evaluation.moves
    return next((one for one in candidates if moves[one.row, c.KIND] in kinds), None)


def _outs_by_combination(kept: Hand, unseen: Hand) -> dict[str, list[Card]]:
    """Each live card that melds, under the unmatched cards that it joins."""
    loose = loose_cards(kept.bits)
    outs = dict[str, list[Card]]()
    for card in cards_in(fillers(kept.bits) & unseen.bits):
        _, left, melded = after_throwing(kept.bits | card.bit, 1)
        if left < count(loose):
            joined = spell(sorted(cards_in(melded & loose)))
            outs.setdefault(joined or "my melds", []).append(card)
    return outs


def what_i_can_draw(judgement: Judgement, candidates: list[Candidate]) -> Step | None:
    going_on = first_of(judgement, candidates, c.DRAW, c.FIRST_PASS, c.SECOND_PASS, c.DISCARD)
    if going_on is None:
        return None
    scratch = np.zeros((PLACES, SCRATCH), np.float32)
    weigh_draws(judgement.known, judgement.evaluation.odds[0], scratch)
    kept = layout_of(judgement.evaluation.moves[going_on.row]).hand
    outs = _outs_by_combination(kept, judgement.view.unseen)
    facts = facts_of(judgement, going_on.row)
    chances = {
        name: sum(float(scratch[place(card.bit), DRAWN]) for card in cards)
        for name, cards in outs.items()
    }
    bars = [
        Bar(f"{spell(outs[name])} for {name}", chances[name], percent(chances[name]))
        for name in sorted(outs, key=lambda name: -chances[name])
    ]
    bars.append(
        Bar("Able to knock next turn", facts.knock_chance, percent(facts.knock_chance), True)
    )
    thrown = going_on.ending_move.card
    live = sum(map(len, outs.values()))
    plan = f"If I take the upcard and throw {thrown}" if going_on.then else f"If I throw {thrown}"
    text = f"{plan if thrown else 'With my hand as it is'}, {counted(live, 'live card')} would meld"
    text += f": {percent(facts.meld_chance)} on one draw." if live else "."
    text += f" The chance that my next draw lets me knock is {percent(facts.knock_chance)}."
    data = {
        "kept": kept,
        "outs": outs,
        "meld_chance": facts.meld_chance,
        "knock_chance": facts.knock_chance,
    }
    return Step("What I can draw", text, data, Bars(bars))


def what_each_discard_risks(judgement: Judgement, candidates: list[Candidate]) -> Step | None:
    best = first_of(judgement, candidates, c.DISCARD)
    if best is None or judgement.view.phase != "discard":
        return None
    risks = {
        one.move.cards[0]: facts_of(judgement, one.row).risk
        for one in candidates
        if one.move.kind == "discard"
    }
    ordered = sorted(risks, key=risks.__getitem__)
    thrown = best.move.cards[0]
    safest, riskiest = ordered[0], ordered[-1]
    text = (
        f"The chance that a discard melds for them runs from {percent(risks[safest])} for {safest} "
        f"to {percent(risks[riskiest])} for {riskiest}."
    )
    if thrown not in (safest, riskiest):
        text += f" For {thrown}, my best discard, it is {percent(risks[thrown])}."
    bars = [Bar(str(card), risks[card], percent(risks[card]), card is thrown) for card in ordered]
    return Step("What each discard risks", text, {"risks": risks}, Bars(bars))


def knock_or_wait(judgement: Judgement, candidates: list[Candidate]) -> Step | None:
    knock = first_of(judgement, candidates, c.KNOCK, c.GIN)
    wait = first_of(judgement, candidates, c.DISCARD, c.VOID, c.DRAW, c.FIRST_PASS, c.SECOND_PASS)
    if knock is None or wait is None:
        return None
    layoffs = facts_of(judgement, knock.row).layoffs if knock.deadwood else 0.0
    undercut = knock.parts["they undercut"].chance
    gin = wait.parts["I go gin"].chance
    text = f"Gin allows no layoffs and no undercut, and is worth {signed(knock.value)}."
    if knock.deadwood:
        text = (
            f"A knock with {knock.deadwood} deadwood is worth {signed(knock.value)}: I expect "
            f"{layoffs:.1f} points of layoffs, and an undercut {percent(undercut)} of the time."
        )
    if first_of(judgement, [wait], c.VOID):
        text += " A plain discard would make the hand void."
    else:
        text += f" Playing on is worth {signed(wait.value)}, with a {percent(gin)} chance of gin."
    chances = {
        "Knock: I win": knock.win_chance,
        "Knock: they undercut": undercut,
        "Wait: I win": wait.win_chance,
        "Wait: I win by gin": gin,
    }
    data = {
        "knock": knock,
        "wait": wait,
        "expected_layoffs": layoffs,
        "undercut_chance": undercut,
        "gin_chance": gin,
    }
    chosen = "Knock" if knock.value >= wait.value else "Wait"
    bars = [
        Bar(name, chance, percent(chance), name.startswith(chosen))
        for name, chance in chances.items()
    ]
    return Step("Knock or wait", text, data, Bars(bars))
