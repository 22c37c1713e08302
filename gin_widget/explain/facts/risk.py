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
    marked_outs,
)
from gin_widget.explain.options import Option, cards_of
from gin_widget.explain.wording.sentences import (
    each,
    either,
    how_many,
    in_words,
    is_or_are,
    listed,
    percent,
)
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.trials import Aspect, Trial

_MOST_BLOCKERS = 4
_LIKELY = 0.5
PLAIN = 0.02  # the least difference between two chances that is worth giving as a reason


def risk(judgement: Judgement, option: Option) -> float:
    return judgement.melds_for_them(option.thrown) if option.thrown else 0.0


def near_a_take(option: Option, chance: float = 0) -> Fact | None:
    """What is wrong with throwing this card."""
    known, card = option.view.opponent_known, option.thrown
    near = tuple(sorted({one for way in option.ways for one in way if one in known}))
    if not near:
        return None
    sure = next((way for way in option.ways if all(one in known for one in way)), None)
    clause = f"{card} would meld with" if sure else f"{card} lies near"
    likely = (
        f", and would meld for them about {percent(chance)} of the time"
        if not sure and chance > _LIKELY
        else ""
    )
    others = {one for way in option.ways if {*way} & {*near} for one in way} - {*near}
    return Fact(
        Kind.TOOK,
        f"{clause} the {each(sure or near)} that they took{likely}",
        marked(Role.TAKEN, sure or near)
        + marked_as_theirs(option.view, () if sure else sorted(others)),
        {"took": sure or near},
        Trial(forgotten=near),
    )


def refusals_near(view: View, card: Card) -> list[Card]:
    """The latest two of its rank or next to it, of those that they have not wanted."""
    return [
        other
        for other in view.refused
        if other not in view.opponent_known and (other is card or other in neighbours(card))
    ][-2:]


def what_they_refused(view: View, cards: list[Card]) -> str:
    groups = {
        how: [one for one in cards if view.refused[one] == how] for how in ("threw", "passed")
    }
    return "they " + listed(f"{how} {each(some)}" for how, some in groups.items() if some)


def near_a_refusal(option: Option) -> Fact | None:
    """What is right about throwing this card."""
    view, card = option.view, option.thrown
    if card is None or near_a_take(option) or not option.ways:
        return None
    if not (near := refusals_near(view, card)):
        return None
    clause = f"{what_they_refused(view, near)}, so they are unlikely to want {card}"
    if card in view.refused:
        near, clause = (
            [card],
            f"they {view.refused[card]} {card} once already, so it should be safe",
        )
    return Fact(
        Kind.REFUSED,
        clause,
        marked(Role.REFUSED, near),
        {"refused": {one: view.refused[one] for one in near}},
        Trial(forgotten=tuple(near)),
    )


def blockers(option: Option) -> tuple[str, tuple[Mark, ...]]:
    """The cards near the one thrown that they cannot have: dead ones, and my own."""
    assert option.thrown is not None
    view, near = option.view, sorted(neighbours(option.thrown))
    dead = [card for card in near if card in view.dead]
    mine = [card for card in near if card in option.kept][: max(_MOST_BLOCKERS - len(dead), 0)]
    clauses = [
        f"{each(cards)} {where}" for cards, where in ((dead, "dead"), (mine, "in hand")) if cards
    ]
    marks = marked(Role.DEAD, dead) + marked(Role.PARTNER, mine)
    return f"with {' and '.join(clauses)}, " if clauses else "", marks


def fewer_ways(move: Option, rival: Option) -> Fact | None:
    mine, theirs = len(move.ways), len(rival.ways)
    if mine >= theirs:
        return None
    why, marks = blockers(move)
    ways = f"has {in_words(mine, 'way')} to meld for them" if mine else "cannot meld for them"
    return Fact(
        Kind.WAYS,
        f"{why}{move.thrown} {ways}, where {rival.thrown} has "
        f"{in_words(theirs, 'way') if not mine else how_many(theirs)}",
        marks + marked_as_theirs(move.view, sorted({card for way in rival.ways for card in way})),
        {"ways": {move.thrown: mine, rival.thrown: theirs}},
        Trial(levelled=Aspect.RISK),
    )


def likeliest_way(judgement: Judgement, option: Option) -> tuple[Card, Card]:
    held = judgement.held_chances()
    return max(option.ways, key=lambda way: round(held[way[0]] * held[way[1]], 3))


def safer_facts(judgement: Judgement, move: Option, rival: Option) -> list[Fact | None]:
    """Each needs the reader to agree that this card is the safer."""
    mine, theirs = risk(judgement, move), risk(judgement, rival)
    if theirs - mine < PLAIN / 2 or not rival.ways:
        return []
    counted = fewer_ways(move, rival)
    facts = [near_a_take(rival, theirs), near_a_refusal(move), counted]
    if counted or facts[0] or theirs - mine < PLAIN:
        return facts
    way = likeliest_way(judgement, rival)
    estimate = Fact(
        Kind.ESTIMATE,
        f"{rival.thrown} is likelier to meld for them than {move.thrown}, "
        f"above all with {each(way)}: "
        f"about {percent(theirs)} against {percent(mine)}",
        marked_as_theirs(move.view, way),
        trial=Trial(levelled=Aspect.RISK),
    )
    return [*facts, estimate]


def keeps_a_safe_card(judgement: Judgement, move: Option, rival: Option) -> Fact | None:
    kept = rival.thrown
    if kept not in move.layout.unmatched or len(rival.ways) > min(len(move.ways) - 1, 2):
        return None
    if risk(judgement, rival) > risk(judgement, move):
        return None
    why, marks = blockers(rival)
    ways = f"has only {in_words(len(rival.ways), 'way')} to" if rival.ways else "cannot"
    return Fact(
        Kind.WAYS,
        f"{why}{kept} {ways} meld for them, so it is a safe card for later, when they are closer",
        marks,
        {"ways": {kept: len(rival.ways)}},
        Trial(levelled=Aspect.RISK_KEPT),
    )


def baits(move: Option, rival: Option) -> Fact | None:
    """A player feels safe throwing what is near a card that was just thrown at them."""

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
        f"throwing {move.thrown} may tempt them to let go of {either(cards)}, "
        f"which {is_or_are(cards)} {'an out' if len(cards) == 1 else 'outs'}",
        marked_outs(outs, move.kept),
        {"some outs": {move.kept: cards_of(outs)}},
        Trial(levelled=Aspect.BAIT),
    )


def outs_are_theirs(judgement: Judgement, move: Option, rival: Option) -> Fact | None:
    """The card thrown has outs, but they are not coming from the stock."""
    view, held = move.view, judgement.held_chances()
    outs = rival.outs_for(move.thrown) if move.thrown else []
    usual = view.usual_chance
    likely = [out.card for out in outs if held[out.card] > max(usual + 0.12, 0.4)]
    if not likely:
        return None
    chance = percent(max(held[card] for card in likely))
    return Fact(
        Kind.ESTIMATE,
        f"{move.thrown} is waiting for {either(likely)}, which they may well hold: "
        f"{'about' if len(likely) == 1 else 'up to'} {chance}",
        marked(Role.THEIRS, likely),
        {"some outs": {rival.kept: tuple(likely)}},
        Trial(evened=tuple(likely)),
    )


def outs_may_be_thrown(move: Option, rival: Option) -> Fact | None:
    view = move.view
    outs = move.outs_for(rival.thrown) if rival.thrown else []
    loose = [out for out in outs if out.card.points >= 9 and out not in rival.outs]
    theirs = rival.outs_for(move.thrown) if move.thrown else []
    if not loose or len(outs) > len(theirs) or any(out.card.points >= 9 for out in theirs):
        return None
    return Fact(
        Kind.ESTIMATE,
        f"{rival.thrown} is waiting for {either(cards_of(loose))}, and they "
        "are quicker to throw high cards",
        marked_outs(loose, view.hand),
        {"some outs": {move.kept: cards_of(loose)}},
        Trial(levelled=Aspect.FROM_THE_PILE),
    )
