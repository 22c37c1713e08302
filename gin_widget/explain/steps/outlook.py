"""The steps that look ahead: my draws, my discards' risks, whether to knock, and the choice."""

from dataclasses import replace

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.outs import Out
from gin_widget.engine.play.round_state import WALL
from gin_widget.explain.comparison import is_near_tie
from gin_widget.explain.facts import knock as knock_facts
from gin_widget.explain.facts import last_card
from gin_widget.explain.facts import risk as risk_facts
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_outs
from gin_widget.explain.options import Option, cards_of
from gin_widget.explain.steps.step import CHOICE, Bar, Bars, Curves, Step, step
from gin_widget.explain.wording.phrases import any_of
from gin_widget.explain.wording.reasons import Reason, move_marks
from gin_widget.explain.wording.sentences import in_words, percent, roughly, signed
from gin_widget.players.expert.candidates import Candidate, Ending, Plan
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.trials import Trial

_MOST_BARS = 7
_POINTS_ON_A_CURVE = 6


def first_of(candidates: list[Candidate], *plans: Plan) -> Candidate | None:
    return next((one for one in candidates if one.plan in plans), None)


def what_i_can_draw(judgement: Judgement, candidates: list[Candidate]) -> Step | None:
    going_on = first_of(candidates, Plan.DECLINE, Plan.DISCARD)
    if going_on is None:
        return None
    option, chances = Option.of(going_on), judgement.draw_chances()
    if not option.will_draw_again:
        return None
    groups: dict[str, list[Out]] = {}
    for out in option.outs:
        groups.setdefault(spell(sorted(out.joins)) or "my melds", []).append(out)
    facts = [
        Fact(
            Kind.OUTS,
            f"{any_of(cards_of(outs))} would {_use_of(outs, name)}, which happens "
            f"on {roughly(sum(chances[out.card] for out in outs))} of draws",
            marked_outs(outs, option.kept),
            {"outs": cards_of(outs)},
        )
        for name, outs in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]
    prospects, thrown = judgement.prospects(going_on), option.thrown
    plan = f"If I {f'take {option.view.upcard} and ' if going_on.then else ''}throw {thrown}"
    opening = (
        f"{plan if thrown else 'With my hand as it is'}, "
        f"{in_words(len(option.outs), 'unseen card')} would improve my melds. "
        f"The chance that my next draw lets me knock is {percent(prospects.knock_chance)}."
    )
    data = {
        "kept": option.kept,
        "outs": {
            name: cards
            for name, outs in groups.items()
            if (cards := [out.card for out in outs if _melds_more_cards(option, out)])
        },
        "meld_chance": prospects.meld_chance,
        "knock_chance": prospects.knock_chance,
    }
    moves = marked(Role.CHOSEN, [thrown])
    return step("What I can draw", judgement.view, opening, facts, data, moves=moves)


def _use_of(outs: list[Out], joined: str) -> str:
    if all(out.leaves == 0 for out in outs):
        return "give me gin"
    return f"meld {joined}" if outs[0].joins else "improve my melds"


def _melds_more_cards(option: Option, out: Out) -> bool:
    """Whether an out melds more cards, and does not just trade one meld for a better one."""
    return len((option.kept + out.card).layouts()[0].unmatched) <= len(option.layout.unmatched)


def what_each_discard_risks(judgement: Judgement, candidates: list[Candidate]) -> Step | None:
    view = judgement.view
    if view.public.is_last_discard:
        return _what_the_last_discard_risks(candidates)
    if first_of(candidates, Plan.DISCARD) is None or view.phase != "discard":
        return None
    options: dict[Card, Option] = {
        one.move.cards[0]: Option.of(one) for one in candidates if one.move.kind == "discard"
    }
    risks = {card: risk_facts.risk(judgement, option) for card, option in options.items()}
    ordered = sorted(risks, key=lambda card: (round(risks[card], 3), len(options[card].ways)))
    thrown, safest, riskiest = candidates[0].move.card, ordered[0], ordered[-1]
    opening = (
        f"The chance that a discard melds for them runs from {percent(risks[safest])} for {safest} "
        f"to {percent(risks[riskiest])} for {riskiest}."
    )
    if thrown and thrown not in (safest, riskiest):
        opening += f" For {thrown}, the card to throw, it is {percent(risks[thrown])}."
    facts = (
        risk_facts.near_a_take(options[riskiest]),
        risk_facts.near_a_refusal(judgement, options[thrown or safest]),
        risk_facts.fewer_ways(options[safest], options[riskiest])
        if risks[riskiest] > risks[safest]
        else None,
    )
    bars = [
        Bar(
            f"{card}, {in_words(len(options[card].ways), 'way')}",
            risks[card],
            percent(risks[card]),
            card is thrown,
        )
        for card in ordered
    ]
    moves = marked(Role.CHOSEN, [thrown]) + marked(Role.RIVAL, [riskiest])
    return step(
        "What each discard risks", view, opening, facts, {"risks": risks}, Bars(bars), moves=moves
    )


def _what_the_last_discard_risks(candidates: list[Candidate]) -> Step:
    view, thrown = candidates[0].view, candidates[0].move.card
    discards = (one for one in candidates if one.plan is Plan.OFFER)
    risks = {one.move.cards[0]: last_card.chance_of_losing(one) for one in discards}
    ordered = sorted(risks, key=risks.__getitem__)
    safest, riskiest = ordered[0], ordered[-1]
    opening = (
        f"The chance that they take a discard and win runs from {percent(risks[safest])} for "
        f"{safest} to {percent(risks[riskiest])} for {riskiest}."
    )
    bars = [Bar(str(card), risks[card], percent(risks[card]), card is thrown) for card in ordered]
    moves = marked(Role.CHOSEN, [thrown]) + marked(Role.RIVAL, [riskiest])
    facts, data = [last_card.MAY_BE_TAKEN], {"risks": risks}
    return step("What each discard risks", view, opening, facts, data, Bars(bars), moves=moves)


def as_the_stock_runs_down(judgement: Judgement, candidates: list[Candidate]) -> Curves | None:
    """Return what knocking and waiting would be worth with this hand, as the stock shrinks."""
    knock = first_of(candidates, Plan.KNOCK, Plan.GIN, Plan.BIG_GIN)
    wait = first_of(candidates, Plan.DISCARD)
    now = judgement.view.stock_size
    if knock is None or wait is None or not knock.deadwood or now < WALL + 4:
        return None
    # In whole rounds of two draws, since it matters who will have the last.
    gap = 2 * -((WALL + 1 - now) // (2 * (_POINTS_ON_A_CURVE - 1)))
    stocks = list(range(now, WALL, -gap))
    values = [judgement.values_after(knock, wait, Trial(stock=stock)) for stock in stocks]
    return Curves(stocks, {"Knock": [one[0] for one in values], "Wait": [one[1] for one in values]})


def knock_or_wait(judgement: Judgement, candidates: list[Candidate]) -> Step | None:
    knock = first_of(candidates, Plan.KNOCK, Plan.GIN)
    wait = first_of(candidates, Plan.DISCARD, Plan.VOID, Plan.OFFER, Plan.DECLINE)
    if knock is None or wait is None:
        return None
    layoffs = judgement.prospects(knock).layoffs if knock.deadwood else 0.0
    undercut = knock.parts[Ending.THEIR_UNDERCUT].chance
    gin = wait.parts[Ending.MY_GIN].chance
    opening = f"Gin allows no layoffs and no undercut, and is worth {signed(knock.value)} points."
    if knock.deadwood:
        opening = (
            f"A knock with {knock.deadwood} deadwood is worth {signed(knock.value)} points. They "
            f"would lay off {layoffs:.1f} points on average, and undercut it "
            f"{roughly(undercut)} of the time."
        )
    if knock.then:
        opening = f"Taking {knock.view.upcard} would let me end the hand. {opening}"
    waiting, facts = Option.of(wait), list[Fact | None]()
    if wait.plan is Plan.VOID:
        opening += " Without a knock, the hand would end now with no score."
    elif wait.plan is Plan.OFFER:
        opening += (
            f" Throwing {wait.move.card} without knocking is worth {signed(wait.value)} points, "
            "since they may take it to knock."
        )
    else:
        opening += (
            f" Playing on is worth {signed(wait.value)} points, and ends in my gin "
            f"{roughly(gin)} of the time."
        )
    if knock.deadwood and wait.plan not in (Plan.VOID, Plan.OFFER):
        view = judgement.view
        outlook = knock_facts.gin_is_near(waiting) if waiting.gin_outs else None
        if outlook and waiting.thrown:
            outlook = replace(outlook, clause=f"{outlook.clause} once {waiting.thrown} is thrown")
        if not waiting.gin_outs and waiting.will_draw_again:
            outlook = knock_facts.gin_is_far(view)
        facts = [outlook, knock_facts.the_wall_is_near(view, wait.plan)]
    curves = as_the_stock_runs_down(judgement, candidates)
    data = {
        "knock": knock,
        "wait": wait,
        "expected_layoffs": layoffs,
        "undercut_chance": undercut,
        "gin_chance": gin,
        "by_stock": dict(zip(curves.stocks, zip(*curves.lines.values(), strict=True), strict=True))
        if curves
        else {},
    }
    better, worse = sorted((knock, wait), key=candidates.index)
    moves = move_marks(judgement.view, better.move, worse.move)
    return step(
        "Knock or wait", judgement.view, opening, facts, data, *filter(None, [curves]), moves=moves
    )


def ranking(candidates: list[Candidate], before: list[Candidate]) -> Bars:
    """Return the moves as bars. For a what-if, `before` has the moves as they were."""
    was = {one.move: f" (was {signed(one.worth)})" for one in before}
    return Bars([
        Bar(
            f"{one.move}, {one.then}" if one.then else str(one.move),
            one.worth,
            signed(one.worth)
            + (f" ± {one.interval[1] - one.value:.1f}" if one.interval else was.get(one.move, "")),
            one is candidates[0],
        )
        for one in candidates[:_MOST_BARS]
    ])  # fmt: skip


def the_choice(
    judgement: Judgement | None, candidates: list[Candidate], reason: Reason, bars: Bars
) -> Step:
    best, *others = candidates
    data = {
        "candidates": candidates,
        "gap": best.value - others[0].value if others else None,
        "near_tie": bool(others) and is_near_tie(best, others[0]),
        "shares": judgement.shares_of_gap(best, others[0]) if judgement and others else {},
    }
    choice = step(CHOICE, reason.view, reason.opening, reason.facts, data, bars, moves=reason.moves)
    return replace(choice, against=reason.against, principle=reason.principle)
