"""Claims that are made only by the steps, and by the lines above an exercise."""

import re

from benchmarks.sentences.grammar import (
    CARD,
    are_among,
    cards,
    claim,
    gone,
    is_chance,
    is_points,
    number,
)
from benchmarks.sentences.on_discards import refused
from benchmarks.sentences.slow_count import (
    deadwood,
    go_together,
    is_meld,
    names,
    outs,
    points,
    ways,
)
from benchmarks.sentences.table import Table


@claim(r"at best, our <WORD> cards make <WORD> melds? and leave <N> deadwood")
def _best_layout(t: Table, size: str, melds: str, left: str) -> bool:
    return (number(size), number(melds), int(left)) == (len(t.hand), len(t.melds), deadwood(t.hand))


@claim(r"grouped another way, they leave <N>(?: or <N>)?")
def _other_layouts(t: Table, *counts: str | None) -> bool:
    possible = {
        points(names(layout.unmatched))
        for layout in t.view.hand.layouts()[1:]
        if all(is_meld(names(meld)) for meld in layout.melds)
    }
    return all(int(count) in possible for count in counts if count)


@claim(r"the upcard, <CARD>, would meld <CARDS>")
def _upcard_melds(t: Table, upcard: str, some: str) -> bool:
    return all(t.melders(card, t.offered) == {upcard} for card in cards(some))


@claim(r"<CARDS> (?:is|are) one card away from a meld")
def _one_away(t: Table, some: str) -> bool:
    return all(card in t.loose and t.melders(card, t.unseen) for card in cards(some))


@claim(r"we know of <WORD> dead cards? in the pile(?:, and they still hold <CARDS> from it)?")
def _pile(t: Table, dead: str, took: str | None) -> bool:
    return number(dead) == len(t.dead) and cards(took) == t.took


@claim(
    r"that leaves <N> unseen cards, with <N> in their hand(?:,| and) (an assumed )?<N> in the "
    r"stock(?: and <N> in the pile)?"
)
def _unseen(t: Table, unseen: str, theirs: str, assumed: str, stock: str, pile: str) -> bool:
    adds_up = int(unseen) == len(t.unseen) == int(theirs) + int(stock) + int(pile or 0)
    return adds_up and int(theirs) == 10 - len(t.took) and t.is_the_stock(assumed, stock)


@claim(r"of the cards that would have melded for we, (.+)")
def _lost(t: Table, where: str) -> bool:
    return bool(lost := gone(t, where)) and all(ways(card, t.hand) for card in lost)


@claim(r"this position assumes that (.+)")
def _assumes(t: Table, what: str) -> bool:
    return tuple(what.split("; ")) == t.view.assumed


@claim(r"their deadwood is probably about <N>, and half the time between <N> and <N>")
def _their_range(t: Table, middle: str, low: str, high: str) -> bool:
    return bool((int(low), int(middle), int(high)) == t.judgement.their_deadwood())


def _usual(t: Table) -> float:
    return (10 - len(t.took)) / len(t.unseen)


@claim(r"with nothing to go on, each unseen card would be theirs <CHANCE> of the time")
def _by_chance(t: Table, chance: str) -> bool:
    return is_chance(chance, _usual(t))


@claim(r"they ((?:took|threw|passed up) .+), which (raises|lowers) the chance that they hold (.+)")
def _evidence(t: Table, what: str, way: str, moved: str) -> bool:
    seen = cards(what) if what.startswith("took") and cards(what) <= t.took else refused(t, what)
    held, said = (
        t.judgement.held_chances(),
        re.findall(rf"({CARD}) to ((?:under |over )?\d+%)", moved),
    )
    return bool(said) and all(
        any(go_together(card, one) for one in seen)
        and is_chance(chance, held[card])
        and (held[card] > _usual(t)) == (way == "raises")
        for card, chance in said
    )


@claim(r"their likeliest melds? (?:is|are) (.+)")
def _their_melds(t: Table, text: str) -> bool:
    chances = {names(meld): chance for meld, chance in t.judgement.meld_chances().items()}
    said = [
        (cards(meld), chance) for meld, chance in re.findall(r"([^()]+) \(((?:over )?\d+%)\)", text)
    ]
    least = sorted(chances.values())[-len(said)] - 0.001
    return all(
        meld <= t.unseen | t.took and is_chance(chance, chances[meld]) and chances[meld] >= least
        for meld, chance in said
    )


@claim(r"they may be building a meld that our (.+) would fill")
def _building(t: Table, text: str) -> bool:
    said = re.findall(rf"({CARD}) \(((?:over )?\d+%)\)", text)
    return all(t.ways_for_them(card) and is_chance(chance, t.risk(card)) for card, chance in said)


@claim(
    r"(?:if we (?:take <CARD> and )?throw <CARD>|with our hand as it is), <WORD> unseen cards? "
    r"would improve our melds"
)
def _counts_outs(t: Table, taken: str | None, thrown: str | None, count: str) -> bool:
    t.has_taken, t.thrown = bool(taken), thrown
    (ten,) = t.tens()
    return number(count) == len(outs(ten, t.unseen)) and t.has_another_draw()


@claim(r"the chance that our next draw lets we knock is <CHANCE>")
def _knock_chance(t: Table, chance: str) -> bool:
    (ten,) = t.tens()
    drawn, limit = t.judgement.draw_chances(), t.view.knock_limit
    enough = t.unseen if deadwood(ten) <= limit else t.draws_leaving(limit, [ten])
    return is_chance(chance, sum(drawn[card] for card in enough))


@claim(
    r"<ANY> would (?:meld <CARDS>|improve our melds|give we (gin)), "
    r"which happens on <CHANCE> of draws"
)
def _out(t: Table, needs: str, joined: str | None, gin: str | None, chance: str) -> bool:
    (ten,) = t.tens()
    true = outs(ten, t.unseen)
    true = frozenset(u for u in true if all(ways(card, ten | {u}) for card in cards(joined)))
    true = t.draws_leaving(0, [ten], true) if gin else true
    drawn = t.judgement.draw_chances()
    adds_up = not cards(needs) or is_chance(chance, sum(drawn[card] for card in cards(needs)))
    return are_among(t, needs, true) and adds_up


@claim(
    r"the chance that a discard melds for them runs from <CHANCE> for <CARD> to <CHANCE> for "
    r"<CARD>"
)
def _range_of_risk(t: Table, least: str, safest: str, most: str, riskiest: str) -> bool:
    risks = [*map(t.risk, t.throwable)]
    ends = is_chance(least, min(risks)) and is_chance(most, max(risks))
    is_possible = (least != "0%") == bool(t.ways_for_them(safest))
    return (
        ends
        and is_possible
        and is_chance(least, t.risk(safest))
        and is_chance(most, t.risk(riskiest))
    )


@claim(r"for <CARD>, the card to throw, it is <CHANCE>")
def _risk_of_the_throw(t: Table, card: str, chance: str) -> bool:
    return t.better.move.card == card and is_chance(chance, t.risk(card))


@claim(r"taking <CARD> would let we end the hand")
def _take_ends_it(t: Table, card: str) -> bool:
    return card in t.offered and t.after_a_take() <= t.view.knock_limit


@claim(
    r"(?:gin allows no layoffs and no undercut, and|a knock with <N> deadwood) is worth "
    r"<POINTS> points"
)
def _knock_is_worth(t: Table, left: str | None, value: str) -> bool:
    t.better = knock = next(one for one in t.candidates if one.ending_move.kind == "knock")
    return points(names(knock.kept.unmatched)) == int(left or 0) and is_points(value, knock.value)


@claim(r"they would lay off <POINTS> points on average, and undercut it <CHANCE> of the time")
def _after_the_knock(t: Table, laid: str, chance: str) -> bool:
    expected = t.judgement.prospects(t.better).layoffs
    return is_points(laid, expected) and is_chance(chance, t.chance(t.better, "they undercut"))


@claim(r"playing on is worth <POINTS> points, and ends in our gin <CHANCE> of the time")
def _waiting_is_worth(t: Table, value: str, chance: str) -> bool:
    wait = t.knock_and_wait()[1]
    return is_points(value, wait.value) and is_chance(chance, t.chance(wait, "I go gin"))


@claim(r"they ((?:threw|passed up) [^,]+)")
def _refusals(t: Table, what: str) -> bool:
    threw, _, passed = what.partition("passed up ")
    return cards(threw) <= t.refused("threw") and cards(passed) <= t.refused("passed")


@claim(r"(suppose that )?the stock has <N> cards?")
def _stock(t: Table, assumed: str | None, stock: str) -> bool:
    return t.is_the_stock(assumed, stock)


@claim(r"the knock limit is <N>")
def _limit(t: Table, limit: str) -> bool:
    return int(limit) == t.view.knock_limit


@claim(r"it is Oklahoma, and the first upcard set the knock limit at <N>")
def _oklahoma(t: Table, limit: str) -> bool:
    return t.view.rules.oklahoma and int(limit) == t.view.knock_limit
