"""Claims about a card that is thrown or kept."""

import re

from benchmarks.sentences.grammar import (
    are_among,
    cards,
    claim,
    gone,
    holds,
    is_chance,
    is_our_meld,
)
from benchmarks.sentences.slow_count import (
    Names,
    deadwood,
    go_together,
    outs,
    points,
    ways,
)
from benchmarks.sentences.table import Table

_UNLIKELY = 1 / 3


@claim(
    r"<IT> ((?:is our (?:only|highest) loose card|is one of our highest loose cards|goes with "
    r"no|has no loose).*)"
)
def _describes(t: Table, card: str, said: str) -> bool:
    others = t.loose - {card}
    highest = max((points([one]) for one in others), default=0)
    is_apart = not any(go_together(card, one) for one in others)
    is_apart = is_apart and not t.harmless_melders(card, t.unseen)
    truth = {
        "is our only loose card": not others,
        "is our highest loose card": points([card]) > highest,
        "is one of our highest loose cards": points([card]) == highest,
        "goes with nothing": not any(go_together(card, one) for one in t.hand - {card}),
        "goes with no other loose card": is_apart,
        "has no loose partner": is_apart,
    }
    return card in t.loose and all(truth.get(part) for part in said.split(", and "))


@claim(
    r"(?:throwing <CARD>|that)(?: for that knock)? "
    r"(breaks up|takes a card from) <MELD>(?:, and leaves <N> more "
    r"points? of "
    r"deadwood|, but here it is worth it|(, which can spare it))?"
)
def _spoils(t: Table, card: str, harm: str, meld: str, more: str | None, spare: str | None) -> bool:
    card = card or t.it
    falls_apart = deadwood(cards(meld) - {card}) > 0
    if more and int(more) != deadwood(t.hand - {card}) - t.better.deadwood:
        return False
    is_in_it = is_our_meld(t, meld) and card in cards(meld)
    return is_in_it and falls_apart == (harm == "breaks up") and not (spare and falls_apart)


@claim(r"(?:throwing <CARD>|that) gets rid of <N> more points? of deadwood than throwing <CARD>")
def _sheds_more(t: Table, card: str, more: str, other: str) -> bool:
    return deadwood(t.hand - {other}) - deadwood(t.hand - {card or t.it}) == int(more)


@claim(r"keeping <CARD> costs <N> more points? of deadwood for now")
def _costs_deadwood(t: Table, kept: str, more: str) -> bool:
    return bool(t.thrown) and _sheds_more(t, kept, more, t.thrown)


@claim(r"that leaves we <N> deadwood, and no other discard leaves less")
def _leaves_least(t: Table, left: str) -> bool:
    return int(left) == deadwood(t.hand - {t.thrown}) == t.least()


@claim(r"(?:throwing <CARD>|that) leaves <N> deadwood, and another discard leaves less")
def _leaves_more(t: Table, card: str, left: str) -> bool:
    return int(left) == deadwood(t.hand - {card or t.it}) > t.least()


def would_meld(t: Table, needs: str, card: str) -> bool:
    """With the cards that are kept."""
    could = (are_among(t, needs, t.melders(card, t.unseen, ten)) for ten in t.tens() if card in ten)
    return any(could) and t.has_another_draw()


@claim(r"(?:only <ANY>|no single draw) would meld (?:<CARDS>|it)( without breaking a meld)?")
def _only_these(t: Table, needs: str | None, some: str, unless: str | None) -> bool:
    may_come = t.unseen | t.offered

    def is_true(card: str) -> bool:
        true = t.harmless_melders(card, may_come) if unless else t.melders(card, may_come)
        if not unless and ways(card, t.hand):  # it could be in a meld already
            return False
        return are_among(t, needs, true, only=True) if needs else not true

    return all(map(is_true, cards(some) or [t.it]))


@claim(r"<ANY> would meld <CARD>, but (.+)")
def _has_more_outs(t: Table, needs: str, card: str, rest: str) -> bool:
    return would_meld(t, needs, card) and holds(t, rest)


@claim(r"<IT> is worth keeping, since <ANY> would meld it")
def _worth_keeping(t: Table, card: str, needs: str) -> bool:
    return would_meld(t, needs, card)


@claim(r"<CARD> is worth keeping, since <ANY> would then improve our melds")
def _improves(t: Table, card: str, needs: str) -> bool:
    lost = outs(t.hand - {t.thrown}, t.unseen) - outs(t.hand - {card}, t.unseen)
    return card in t.hand and are_among(t, needs, lost) and t.has_another_draw()


@claim(r"<CARD> is worth keeping, since <CARD> would then cut our deadwood to <N>")
def _cuts(t: Table, card: str, drawn: str, left: str) -> bool:
    return card in t.hand and holds(t, f"{drawn} would cut our deadwood to {left}")


@claim(r"the price is giving up <CARD>, which <ANY> would meld")
def _gives_up(t: Table, card: str, needs: str) -> bool:
    return card in t.loose and are_among(t, needs, t.melders(card, t.unseen))


@claim(r"<IT> (has lost some of its chances|is going nowhere), since (.+)")
def _dead_end(t: Table, card: str, how: str, where: str) -> bool:
    lost, left = gone(t, where), t.harmless_melders(card, t.unseen)
    return bool(lost) and t.melders(card, lost) == lost and bool(left) == ("some" in how)


@claim(r"another of our cards is waiting for a card that cannot come")
def _another_dead_end(t: Table) -> bool:
    return any(t.melders(card, t.dead | t.took) for card in t.loose - {t.it})


@claim(r"<CARD> is the better card to build on, as it fits more possible melds than <CARD>")
def _has_room(t: Table, card: str, other: str) -> bool:
    return len(ways(card, t.unseen | t.hand)) > len(ways(other, t.unseen | t.hand))


@claim(
    r"keeping <CARD> makes the next draw likelier to (let we knock|add to our melds), at "
    r"<CHANCE> against <CHANCE>"
)
def _next_draw(t: Table, card: str, what: str, first: str, second: str) -> bool:
    which = "knock_chance" if "knock" in what else "meld_chance"
    more, less = (getattr(t.judgement.prospects(one), which) for one in (t.better, t.worse))
    return t.worse.move.card == card and is_chance(first, more) and is_chance(second, less)


# What the other player may do with it.


@claim(
    r"they took <CARDS>, so <CARD> (would|could) meld for them(?:, but that is a price worth "
    r"paying)?"
)
def _feeds(t: Table, took: str, card: str, verb: str) -> bool:
    possible = t.ways_for_them(card)
    is_sure = any(pair <= t.took for pair in possible)
    are_near = all(any(one in pair for pair in possible) for one in cards(took))
    return cards(took) <= t.took and card in t.hand and are_near and is_sure == (verb == "would")


@claim(r"they took <CARDS>, so <WE>hold back <CARD>, which (would|could) meld for them")
def _holds_back(t: Table, took: str, card: str, verb: str) -> bool:
    return card != t.thrown and _feeds(t, took, card, verb)


def refused(t: Table, text: str) -> Names:
    """The cards of "threw 8s and passed up 9c". It is empty unless that was seen to happen."""
    threw, _, passed = text.partition("passed up ")
    is_read = re.fullmatch(r"(threw [^.]+)?", threw)
    is_true = cards(threw) <= t.refused("threw") and cards(passed) <= t.refused("passed")
    return cards(text) if is_read and is_true and not cards(text) & t.took else frozenset()


@claim(r"they ((?:threw|passed up) .+), so they are unlikely to want (?:<IT>|it back|it now)")
def _not_wanted(t: Table, what: str, card: str | None) -> bool:
    seen = refused(t, what)
    card = card or min(seen, default="")
    are_near = all(one == card or go_together(one, card) for one in seen)
    return bool(seen) and are_near and t.risk(card) < _UNLIKELY


def _blocked(t: Table, card: str, why: str | None) -> bool:
    near = frozenset(one for one in t.dead | t.hand if go_together(card, one))
    places = {"dead": t.dead, "in our hand": t.hand, "dead or in our hand": t.dead | t.hand}
    if why is None:
        return True
    if why.startswith("so many cards near it "):
        return len(near & places[why.removeprefix("so many cards near it ")]) >= 3
    parts = re.findall(r"(.+?) (dead|in our hand)(?: and |$)", why)
    return bool(parts) and all(cards(some) <= near & places[where] for some, where in parts)


@claim(r"<IT> is safer than <CARD>, since they have fewer ways to meld it(?:, with (.+))?")
def _is_safer(t: Table, card: str, other: str, why: str | None) -> bool:
    has_fewer = len(t.ways_for_them(card)) < len(t.ways_for_them(other))
    return has_fewer and t.risk(card) < t.risk(other) and _blocked(t, card, why)


@claim(r"<IT> cannot meld for them(?:, with (.+))?")
def _is_safe(t: Table, card: str, why: str | None) -> bool:
    return not t.ways_for_them(card) and _blocked(t, card, why)


@claim(r"<IT> could meld for them, and we have a safer card")
def _is_not_safest(t: Table, card: str) -> bool:
    return bool(t.ways_for_them(card)) and any(t.risk(one) < t.risk(card) for one in t.throwable)


@claim(r"<IT> is less likely than <CARD> to meld for them, at <CHANCE> against <CHANCE>")
def _less_likely(t: Table, card: str, other: str, less: str, more: str) -> bool:
    return is_chance(less, t.risk(card)) and is_chance(more, t.risk(other)) and less != more


@claim(
    r"<CARD> (is unlikely to|cannot) meld for them, so it is worth saving as a safe throw for "
    r"later"
)
def _safe_for_later(t: Table, card: str, how: str) -> bool:
    is_safe = t.risk(card) < _UNLIKELY if "unlikely" in how else not t.ways_for_them(card)
    return card in t.hand - {t.thrown} and is_safe and t.has_another_draw()


@claim(r"(?:throwing <CARD>|that) may tempt them to throw <CARDS>, which we could use")
def _baits(t: Table, card: str, wanted: str) -> bool:
    card = card or t.it
    are_near = all(go_together(card, one) for one in cards(wanted))
    return are_near and cards(wanted) <= outs(t.hand - {card}, t.unseen)


@claim(r"<IT> is waiting for <CARDS>, which they may well hold")
def _outs_are_theirs(t: Table, card: str, needs: str) -> bool:
    chances = t.judgement.held_chances()
    return cards(needs) <= t.melders(card, t.unseen) and all(
        chances[u] > 0.35 for u in cards(needs)
    )


@claim(r"<CARD> is waiting for <ANY>, and players are quick to throw high cards")
def _outs_are_high(t: Table, card: str, needs: str) -> bool:
    return would_meld(t, needs, card) and all(points([u]) >= 9 for u in cards(needs))
