"""Facts about the card thrown: what they showed, and its ways to meld for them."""

from gin_widget.engine.cards.card import Card
from gin_widget.engine.cards.outs import neighbours
from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import (
    Fact,
    Kind,
    Mark,
    Role,
    marked,
    marked_as_theirs,
    marked_hopes,
    marked_outs,
)
from gin_widget.explain.holding import needed
from gin_widget.explain.options import Option, cards_of
from gin_widget.explain.witnessed import refusals
from gin_widget.explain.wording.phrases import any_of
from gin_widget.explain.wording.sentences import each, either, listed, percent, roughly
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.trials import Aspect, Trial

_MOST_BLOCKERS = 3
_UNLIKELY = 0.25
PLAIN = 0.02  # the least difference between two chances that is worth giving as a reason


def risk(judgement: Judgement, option: Option) -> float:
    """Return the chance that the card thrown melds for them, or 0 if no pair could meld it."""
    return judgement.melds_for_them(option.thrown) if option.thrown and option.ways else 0.0


def near_a_take(option: Option) -> Fact | None:
    """Return a fact against a discard that is near a card that they took."""
    known, card = option.view.opponent_known, option.thrown
    near = tuple(sorted({one for way in option.ways for one in way if one in known}))
    if not near:
        return None
    sure = next((way for way in option.ways if all(one in known for one in way)), None)
    others = {one for way in option.ways if {*way} & {*near} for one in way} - {*near}
    return Fact(
        Kind.TOOK,
        f"they took {each(sure or near)}, so {card} {'would' if sure else 'could'} meld for them",
        marked(Role.TAKEN, sure or near)
        + marked_as_theirs(option.view, () if sure else sorted(others)),
        {"took": sure or near, "card": card},
        Trial(forgotten=near),
        is_plain=True,
    )


def refusals_near(view: View, card: Card) -> list[Card]:
    """The latest two of its rank or next to it, of those that they have not wanted."""
    return [
        other
        for other in refusals(view)
        if other not in view.opponent_known and (other is card or other in neighbours(card))
    ][-2:]


def what_they_refused(view: View, cards: list[Card]) -> str:
    refused = view.refused
    groups = {
        words: [one for one in cards if refused[one] == how]
        for how, words in (("threw", "threw"), ("passed", "passed up"))
    }
    return "they " + listed(f"{how} {each(some)}" for how, some in groups.items() if some)


def near_a_refusal(judgement: Judgement, option: Option) -> Fact | None:
    """Return a fact for a discard that is near a card that they did not want."""
    view, card = option.view, option.thrown
    if card is None or near_a_take(option) or not option.ways:
        return None
    if risk(judgement, option) > _UNLIKELY or not (near := refusals_near(view, card)):
        return None
    near = [card] if card in near else near
    again = "it back" if view.refused.get(card) == "threw" else "it now"
    return Fact(
        Kind.REFUSED,
        f"{what_they_refused(view, near)}, so they are unlikely to want "
        f"{again if card in near else card}",
        marked(Role.REFUSED, near),
        {"refused": {one: view.refused[one] for one in near}},
        Trial(forgotten=tuple(near)),
    )


def _blockers(option: Option) -> tuple[str, tuple[Mark, ...]]:
    """The cards near the one thrown that they cannot have: dead ones, and my own."""
    assert option.thrown is not None
    view, near = option.view, sorted(neighbours(option.thrown))
    dead = [card for card in near if card in view.dead]
    mine = [card for card in near if card in view.hand]
    marks = marked(Role.DEAD, dead) + marked(Role.PARTNER, mine)
    if len(dead) + len(mine) > _MOST_BLOCKERS:
        where = listed(["dead"] * bool(dead) + ["in my hand"] * bool(mine), "or")
        return f"with so many cards near it {where}", marks
    places = ((dead, "dead"), (mine, "in my hand"))
    clauses = [f"{each(cards)} {where}" for cards, where in places if cards]
    return f"with {' and '.join(clauses)}" if clauses else "", marks


def fewer_ways(move: Option, rival: Option) -> Fact | None:
    mine, theirs = len(move.ways), len(rival.ways)
    if mine >= theirs:
        return None
    why, marks = _blockers(move)
    safer = f"is safer than {rival.thrown}, since they have fewer ways to meld it"
    return Fact(
        Kind.WAYS,
        f"{move.thrown} {safer if mine else 'cannot meld for them'}{f', {why}' * bool(why)}",
        marks,
        {"ways": {move.thrown: mine, rival.thrown: theirs}},
        Trial(levelled=Aspect.RISK),
    )


def safer_facts(judgement: Judgement, move: Option, rival: Option) -> list[Fact | None]:
    """Return the facts that call this discard safer, if Expert's reading of their hand agrees."""
    mine, theirs = risk(judgement, move), risk(judgement, rival)
    took = near_a_take(rival)
    if theirs - mine < PLAIN / 2 or not rival.ways:
        return [None if near_a_take(move) else took]
    counted = fewer_ways(move, rival)
    facts = [took, near_a_refusal(judgement, move), counted]
    if counted or took or theirs - mine < PLAIN:
        return facts
    held = judgement.held_chances()
    way = max(rival.ways, key=lambda way: round(held[way[0]] * held[way[1]], 3))
    estimate = Fact(
        Kind.ESTIMATE,
        f"{move.thrown} is less likely than {rival.thrown} to meld for them, "
        f"at {roughly(mine)} against {percent(theirs)}",
        marked_as_theirs(move.view, way),
        {"risks": {move.thrown: mine, rival.thrown: theirs}},
        Trial(levelled=Aspect.RISK),
    )
    return [*facts, estimate]


def keeps_a_safe_card(judgement: Judgement, move: Option, rival: Option) -> Fact | None:
    kept = rival.thrown
    if kept not in move.held.loose or len(rival.ways) > min(len(move.ways) - 1, 2):
        return None
    if risk(judgement, rival) > min(risk(judgement, move), _UNLIKELY) or near_a_take(rival):
        return None
    return Fact(
        Kind.WAYS,
        f"{kept} {'is unlikely to' if rival.ways else 'cannot'} meld for them, "
        "so it is worth saving as a safe throw for later",
        _blockers(rival)[1],
        {"ways": {kept: len(rival.ways)}},
        Trial(levelled=Aspect.RISK_KEPT),
    )


def baits(move: Option, rival: Option) -> Fact | None:
    """Return a fact on a discard that may tempt them to throw a card near it, which I want."""

    def tempted(option: Option) -> list[Card]:
        card = option.thrown
        return [
            out.card
            for out in option.outs
            if card
            and out.joins
            and (
                out.card.rank == card.rank
                or (out.card.suit == card.suit and abs(out.card.rank - card.rank) == 1)
            )
        ]

    cards = [card for card in tempted(move) if card not in tempted(rival)]
    outs = [out for out in move.outs if out.card in cards]
    if not outs:
        return None
    return Fact(
        Kind.ESTIMATE,
        f"throwing {move.thrown} may tempt them to throw {either(cards)}, which I could use",
        marked_outs(outs, move.kept),
        {"outs": cards_of(outs)},
        Trial(levelled=Aspect.BAIT),
    )


def outs_are_theirs(judgement: Judgement, move: Option, rival: Option) -> Fact | None:
    """The card thrown has outs, but they are not coming from the stock."""
    view, held = move.view, judgement.held_chances()
    needs = needed(rival.hopes_for(move.thrown)) if move.thrown else ()
    likely = [card for card in needs if held[card] > max(view.usual_chance + 0.12, 0.4)]
    if not likely:
        return None
    return Fact(
        Kind.ESTIMATE,
        f"{move.thrown} is waiting for {either(likely)}, which they may well hold",
        marked(Role.THEIRS, likely),
        {"held": {card: held[card] for card in likely}},
        Trial(evened=tuple(likely)),
    )


def outs_may_be_thrown(move: Option, rival: Option) -> Fact | None:
    if not (move.thrown and rival.thrown):
        return None
    hopes, theirs = move.hopes_for(rival.thrown), needed(rival.hopes_for(move.thrown))
    high = [hope for hope in hopes if hope.needs.points >= 9]
    if not high or len(needed(hopes)) > len(theirs) or any(card.points >= 9 for card in theirs):
        return None
    return Fact(
        Kind.ESTIMATE,
        f"{rival.thrown} is waiting for {any_of(needed(high))}, and players "
        "are quick to throw high cards",
        marked_hopes(high),
        {"outs": needed(high)},
        Trial(levelled=Aspect.FROM_THE_PILE),
    )
