"""Claims about gin, and about ending the hand or playing on."""

from benchmarks.sentences.grammar import are_among, cards, claim, gone, holds, is_chance
from benchmarks.sentences.slow_count import Names, deadwood, is_meld, leaves, names, points
from benchmarks.sentences.table import Table

_THEIR_WINS = ("they knock and win", "they go gin")


def _for_gin(t: Table, tens: list[Names]) -> Names:
    return t.draws_leaving(0, tens)


@claim(r"<ANY> would give we gin|we are playing for gin, and <ANY> would bring it")
def _would_give_gin(t: Table, *needs: str) -> bool:
    said = needs[0] or needs[1]
    return any(are_among(t, said, _for_gin(t, [ten])) for ten in t.tens()) and t.has_another_draw()


@claim(r"one way or another, <ANY> would give we gin")
def _some_way_to_gin(t: Table, needs: str) -> bool:
    return are_among(t, needs, _for_gin(t, t.every_ten()))


@claim(r"that gives up the chance of gin with <ANY>")
def _gives_up_gin(t: Table, needs: str) -> bool:
    return are_among(t, needs, _for_gin(t, t.every_ten())) and t.has_another_draw()


@claim(r"<ANY> would give we gin once <CARD> is thrown")
def _gin_after(t: Table, needs: str, card: str) -> bool:
    mine = _for_gin(t, [(t.hand | t.offered) - {card}])
    return are_among(t, needs, mine) and t.has_another_draw()


@claim(
    r"(?:throwing <CARD>|that) leaves we waiting for gin with <ANY>, while throwing <CARD> would "
    r"leave (fewer chances|no chance) of it next turn"
)
def _more_for_gin(t: Table, card: str | None, needs: str, other: str, how_many: str) -> bool:
    mine, theirs = (_for_gin(t, [t.hand - {one}]) for one in (card or t.it, other))
    is_fewer = len(theirs) < len(mine) and bool(theirs) == ("fewer" in how_many)
    return is_fewer and _gin_after(t, needs, card or t.it)


@claim(r"(?:only <CARDS>|no single draw) would give we gin(?:, since (.+))?")
def _gin_is_far(t: Table, needs: str | None, where: str | None) -> bool:
    if where and (not (lost := gone(t, where)) or t.draws_leaving(0, t.every_ten(), lost) != lost):
        return False
    return cards(needs) == t.draws_leaving(0, t.every_ten(), t.unseen | t.offered)


@claim(r"<ANY> would cut our deadwood to <N>(?:, on the way to gin)?")
def _cuts_deadwood(t: Table, needs: str, left: str) -> bool:
    return t.has_another_draw() and any(
        are_among(
            t,
            needs,
            frozenset(
                u for u in cards(needs) & t.unseen or t.unseen if leaves(ten, u) == int(left)
            ),
        )
        for ten in t.tens()
        if deadwood(ten) > int(left)
    )


@claim(r"<ANY> would give we Big Gin, for <N> more points?")
def _big_gin(t: Table, needs: str, more: str) -> bool:
    rules = t.view.rules
    extra = (rules.big_gin_bonus - rules.gin_bonus) * (2 if t.view.doubled else 1)
    return int(more) == extra and holds(t, f"we are hoping for Big Gin, and {needs} would bring it")


@claim(
    r"(?:all eleven of our cards|without <CARD> all our cards) meld(, so we score their "
    r"deadwood(?: and a bonus of <N>)?(, all doubled)?)?"
)
def _is_gin(t: Table, card: str | None, scores: str | None, bonus: str, doubled: str) -> bool:
    true = t.view.rules.gin_bonus if card else t.view.rules.big_gin_bonus
    is_scored = not scores or (int(bonus or 0) == true and bool(doubled) == t.view.doubled)
    kept = t.hand - cards(card)
    return len(kept) == (10 if card else 11) and not deadwood(kept) and is_scored


@claim(
    r"ten of our cards can meld"
    r"|if every card that we keep is in a meld, we can end the hand for a bonus"
)
def _ten_can_meld(t: Table) -> bool:
    return (t.after_a_take() if t.offered else t.least()) == 0


@claim(
    r"(?:they probably still have|their deadwood is probably) about <N>(?: deadwood, and every "
    r"turn lets them cut it)?"
)
def _their_deadwood(t: Table, middle: str) -> bool:
    return bool(int(middle) == t.judgement.their_deadwood()[1])


@claim(
    r"(?:if we played on, they would go out first and win|the risk is that they go out first "
    r"and win,) <CHANCE> of the time"
)
def _they_go_out(t: Table, chance: str) -> bool:
    return is_chance(chance, t.chance(t.knock_and_wait()[1], *_THEIR_WINS))


@claim(r"(?:a knock now would be undercut|the risk is an undercut,) <CHANCE> of the time")
def _they_undercut(t: Table, chance: str) -> bool:
    return is_chance(chance, t.chance(t.knock_and_wait()[0], "they undercut"))


@claim(r"if we play on, (they will knock and be undercut|we will reach gin) <CHANCE> of the time")
def _if_we_play_on(t: Table, what: str, chance: str) -> bool:
    ending = "I go gin" if "gin" in what else "I undercut"
    return is_chance(chance, t.chance(t.knock_and_wait()[1], ending))


@claim(r"the price is going back up to <N> deadwood, too much to knock with")
def _over_the_limit(t: Table, left: str) -> bool:
    return int(left) == deadwood(t.hand - {t.thrown}) > t.view.knock_limit


def _is_last_turn(t: Table) -> bool:
    return t.can_void() or any(t.chance(one, "void") == 1 for one in t.candidates)


@claim(r"without a knock, the hand would end now with no score")
def _would_be_void(t: Table) -> bool:
    return _is_last_turn(t)


@claim(r"we cannot knock, so the hand ends with no score whatever we throw")
def _is_void(t: Table) -> bool:
    return _is_last_turn(t) and t.least() > t.view.knock_limit


@claim(r"either way, the hand ends with no score")
def _both_void(t: Table) -> bool:
    return t.chance(t.better, "void") == t.chance(t.worse, "void") == 1


@claim(r"with (an assumed )?<N> cards in the stock, the hand may soon end with no score")
def _near_the_wall(t: Table, assumed: str | None, size: str) -> bool:
    return t.is_the_stock(assumed, size) and int(size) <= 10


@claim(r"that leaves (?:just <CARDS>|nothing) loose, for <N> deadwood instead of <N>")
def _knocks_lower(t: Table, loose: str | None, less: str, more: str) -> bool:
    rest = t.hand - {t.thrown} - cards(loose)
    other = points(names(t.worse.kept.unmatched))
    return not deadwood(rest) and points(cards(loose)) == int(less) < int(more) == other


@claim(r"the other knock would let them lay off <CARDS>")
def _allows_layoffs(t: Table, some: str) -> bool:
    def fits(card: str, melds: object) -> bool:
        return any(is_meld(names(meld) | {card}) for meld in melds)  # type: ignore[attr-defined]

    return all(
        card in t.unseen | t.took
        and fits(card, t.worse.kept.melds)
        and not fits(card, t.better.kept.melds)
        for card in cards(some)
    )
