"""The steps that look ahead: my draws, my discards' risks, and whether to knock."""

from gin_widget.engine.cards import Card, spell
from gin_widget.explain.sentences import counted, percent, signed
from gin_widget.explain.steps import Bar, Bars, Step
from gin_widget.players.expert.candidates import Candidate, Ending, Plan
from gin_widget.players.expert.judgement import Judgement


def first_of(candidates: list[Candidate], *plans: Plan) -> Candidate | None:
    return next((one for one in candidates if one.plan in plans), None)


def what_i_can_draw(judgement: Judgement, candidates: list[Candidate]) -> Step | None:
    going_on = first_of(candidates, Plan.DECLINE, Plan.DISCARD)
    if going_on is None:
        return None
    outs, chances = dict[str, list[Card]](), dict[str, float]()
    for out in judgement.outs(going_on):
        name = spell(sorted(out.joins)) or "my melds"
        outs.setdefault(name, []).append(out.card)
        chances[name] = chances.get(name, 0) + out.chance
    facts = judgement.facts(going_on)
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
        "kept": going_on.kept.hand,
        "outs": outs,
        "meld_chance": facts.meld_chance,
        "knock_chance": facts.knock_chance,
    }
    return Step("What I can draw", text, data, Bars(bars))


def what_each_discard_risks(judgement: Judgement, candidates: list[Candidate]) -> Step | None:
    best = first_of(candidates, Plan.DISCARD)
    if best is None or judgement.view.phase != "discard":
        return None
    risks = {
        one.move.cards[0]: judgement.facts(one).risk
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
    knock = first_of(candidates, Plan.KNOCK, Plan.GIN)
    wait = first_of(candidates, Plan.DISCARD, Plan.VOID, Plan.DECLINE)
    if knock is None or wait is None:
        return None
    layoffs = judgement.facts(knock).layoffs if knock.deadwood else 0.0
    undercut = knock.parts[Ending.THEIR_UNDERCUT].chance
    gin = wait.parts[Ending.MY_GIN].chance
    text = f"Gin allows no layoffs and no undercut, and is worth {signed(knock.value)}."
    if knock.deadwood:
        text = (
            f"A knock with {knock.deadwood} deadwood is worth {signed(knock.value)}: I expect "
            f"{layoffs:.1f} points of layoffs, and an undercut {percent(undercut)} of the time."
        )
    if wait.plan is Plan.VOID:
        text += " A plain discard would make the hand void."
    else:
        text += f" Playing on is worth {signed(wait.value)}, with a {percent(gin)} chance of gin."
    data = {
        "knock": knock,
        "wait": wait,
        "expected_layoffs": layoffs,
        "undercut_chance": undercut,
        "gin_chance": gin,
    }
    knocks = knock.value >= wait.value
    chances = [
        ("Knock: I win", knock.win_chance, knocks),
        ("Knock: they undercut", undercut, knocks),
        ("Wait: I win", wait.win_chance, not knocks),
        ("Wait: I win by gin", gin, not knocks),
    ]
    bars = [Bar(name, chance, percent(chance), chosen) for name, chance, chosen in chances]
    return Step("Knock or wait", text, data, Bars(bars))
