"""Claims about the upcard."""

from benchmarks.sentences.grammar import (
    are_among,
    cards,
    claim,
    holds,
    is_our_meld,
    number,
    rank,
)
from benchmarks.sentences.on_discards import would_meld
from benchmarks.sentences.slow_count import Names, deadwood, go_together, is_meld, ways
from benchmarks.sentences.table import Table

_MADE = r"(a (?:run|set) with(?: \w\w)+?|(?:three|four) [a-z]+)"
_BREAKING = r"(breaking (?:up our \w+(?: \w\w)+?|both our runs|up more than one of our melds))"


def _melds_called(t: Table, card: str, what: str) -> list[Names]:
    """The melds with the upcard that "three jacks" or "a run with 7h 8h" could mean."""
    if card not in t.offered:
        return []
    if what.startswith("a "):
        meld = cards(what) | {card}
        is_set = len({one[0] for one in meld}) == 1
        return (
            [meld] if is_meld(meld) and is_set == ("set" in what) and cards(what) <= t.hand else []
        )
    size, word = what.split()
    same = frozenset(one for one in t.hand | {card} if one[0] == rank(word) == card[0])
    return [same] if len(same) == number(size) else []


def _breaks(t: Table, meld: Names, how: str) -> bool:
    broken = [one for one in t.melds if one & meld and deadwood(one - meld)]
    runs = [one for one in t.melds if len({card[1] for card in one}) == 1]
    if "both" in how:
        return len(runs) == 2 and all(run in broken for run in runs)
    if "more than one" in how:
        return len(broken) > 1
    return is_our_meld(t, how.removeprefix("breaking up our ")) and cards(how) in broken


def _swap(t: Table, thrown: str, before: str, after: str, knock: str | None) -> bool:
    t.thrown = thrown
    left = deadwood(t.hand - {thrown} | t.offered)
    counts = (int(before), int(after)) == (deadwood(t.hand), left)
    return (
        thrown in t.hand
        and counts
        and left < int(before)
        and (not knock or left <= t.view.knock_limit)
    )


@claim(
    rf"<IT> (?:adds to <MELD>|makes {_MADE})(?: by {_BREAKING})?(?:, and throwing <CARD> then "
    r"cuts our deadwood from <N> to <N>(, enough to knock)?)?"
)
def _melds(t: Table, card: str, longer: str, made: str, breaking: str, *swap: str) -> bool:
    if longer:
        melds = [cards(longer) | {card}] if is_our_meld(t, longer) and card in t.offered else []
    else:
        melds = _melds_called(t, card, made)
    is_made = any(is_meld(one) and (not breaking or _breaks(t, one, breaking)) for one in melds)
    return is_made and (not swap[0] or _swap(t, *swap))


@claim(r"swapping <IT> for <CARD> cuts our deadwood from <N> to <N>(, enough to knock)?")
def _is_lower(t: Table, card: str, *swap: str) -> bool:
    return card in t.offered and _swap(t, *swap)


@claim(r"swapping <IT> for <CARD> leaves we waiting for gin, with <ANY>")
def _in_place_of(t: Table, card: str, thrown: str, needs: str) -> bool:
    t.has_taken, t.thrown = True, thrown
    return card in t.offered and thrown in t.hand and holds(t, f"{needs} would give we gin")


@claim(r"<IT> goes with <CARDS>, (?:so <ANY> would then meld it|but makes no meld yet)")
def _pairs(t: Table, card: str, partners: str, needs: str | None) -> bool:
    fits = cards(partners) <= t.hand and all(go_together(card, one) for one in cards(partners))
    if needs:
        return fits and would_meld(t, needs, card)
    return fits and _no_meld(t, card) and bool(t.melders(card, t.unseen))


@claim(
    r"<CARD> makes no meld, and a fresh card is worth more than the <N> points saved by "
    r"swapping it for <CARD>"
)
def _saves_too_little(t: Table, card: str, saving: str, thrown: str) -> bool:
    return t.candidates[0].move.kind != "take" and _saves(t, card, thrown, "", saving, "")


@claim(r"<CARD> makes no meld")
def _no_meld(t: Table, card: str) -> bool:
    return card in t.offered and not ways(card, t.hand)


@claim(
    r"<CARD> makes no meld, (?:and|though) swapping it for <CARD> would (?:save (only )?<N> "
    r"points|let we knock with <N>)"
)
def _saves(t: Table, card: str, thrown: str, only: str, saving: str, knock: str) -> bool:
    left = deadwood(t.hand - {thrown} | {card})
    counts = (
        int(knock) == left <= t.view.knock_limit
        if knock
        else int(saving) == deadwood(t.hand) - left
    )
    return (
        _no_meld(t, card) and thrown in t.hand and counts and (not only or left == t.after_a_take())
    )


@claim(
    rf"<CARD> would make {_MADE}, but (?:only by {_BREAKING}|that melds only <N> points? of our "
    r"deadwood|a fresh card is worth more here|we prefer our other chances)"
)
def _would_make(t: Table, card: str, made: str, breaking: str | None, saved: str | None) -> bool:
    melds = _melds_called(t, card, made)
    if breaking:
        has_to = not any(t.spares(pair | {card}) for pair in ways(card, t.hand))
        return has_to and any(_breaks(t, meld, breaking) for meld in melds)
    return bool(melds) and (not saved or int(saved) == deadwood(t.hand) - deadwood(t.hand | {card}))


@claim(r"<CARD> would only add to <MELD>")
def _only_adds(t: Table, card: str, meld: str) -> bool:
    melds_no_more = deadwood(t.hand | {card}) == deadwood(t.hand)
    return is_our_meld(t, meld) and is_meld(cards(meld) | {card}) and melds_no_more


@claim(r"<IT> (?:gives we (gin|Big Gin)|would give we gin now, but we are hoping for more)")
def _gives_gin(t: Table, card: str, kind: str | None) -> bool:
    is_big = t.view.rules.big_gin and not deadwood(t.hand | t.offered)
    return card in t.offered and t.after_a_take() == 0 and (kind != "Big Gin" or is_big)


@claim(r"our ten cards are all melded, so we have gin whichever card comes")
def _has_gin(t: Table) -> bool:
    return len(t.hand) == 10 and not deadwood(t.hand)


@claim(r"we overlooked that <CARD> would (give we gin|make a meld)")
def _overlooked(t: Table, card: str, what: str) -> bool:
    return _gives_gin(t, card, None) if "gin" in what else bool(ways(card, t.hand))


@claim(r"to make room we would throw <CARD>, (?:which is waiting for <ANY>|and (they took .+))")
def _makes_room(t: Table, card: str, needs: str | None, rest: str) -> bool:
    take = next(one for one in t.candidates if one.then)
    follows = are_among(t, needs, t.melders(card, t.unseen)) if needs else holds(t, rest)
    return take.then.card == card and follows


@claim(r"picking up <CARD> would warn them not to throw <ANY>")
def _warns(t: Table, card: str, wanted: str) -> bool:
    useful = frozenset(u for u in t.unseen if ways(u, t.hand | {card}))
    return card in t.offered and are_among(t, wanted, useful)


@claim(r"none of our cards goes with the upcard|the upcard goes with our <CARDS>")
def _goes_with(t: Table, near: str | None) -> bool:
    upcard = str(t.view.upcard)
    return cards(near) == {card for card in t.hand if go_together(card, upcard)}
