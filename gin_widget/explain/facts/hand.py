"""Facts about the cards kept: melds, outs, dead cards and the count.

Here and in the other modules of facts, a function is given a move and its rival, and returns what
speaks for the first, or None.
"""

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.outs import Out, neighbours
from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import Fact, Kind, Mark, Role, marked, marked_outs
from gin_widget.explain.options import Option, cards_of, without
from gin_widget.explain.wording.sentences import each, either, how_many, in_words, is_or_are
from gin_widget.players.expert.trials import Aspect, Trial

_PLAINLY_LESS = 4  # points of deadwood
MOST_NAMED = 6  # cards in one list; a longer one is counted, and marked on the table


def named(outs: list[Out]) -> str:
    """Like "two outs, Kh and Ks"."""
    number = in_words(len(outs), "out")
    return f"{number}, {each(cards_of(outs))}" if 0 < len(outs) <= MOST_NAMED else number


def any_of(outs: list[Out]) -> str:
    cards = cards_of(outs)
    return either(cards) if len(cards) <= MOST_NAMED else f"any of {in_words(len(cards), 'card')}"


def gone(view: View, cards: tuple[Card, ...]) -> tuple[str, tuple[Mark, ...]]:
    """Where these cards are, which I can no longer draw."""
    took = [card for card in cards if card in view.opponent_known]
    dead = [card for card in cards if card not in took]
    clauses = [f"{each(dead)} {is_or_are(dead)} dead"] if dead else []
    clauses += [f"they took {each(took)}"] if took else []
    return ", and ".join(clauses), marked(Role.DEAD, dead) + marked(Role.TAKEN, took)


def keeps_a_meld(move: Option, rival: Option) -> Fact | None:
    meld = move.meld_with(rival.thrown)
    if meld is None or len(move.layout.unmatched) >= len(rival.layout.unmatched):
        return None
    harm = "shorten" if any(other in meld for other in rival.layout.melds) else "break up"
    clause = f"throwing {rival.thrown} would {harm} {spell(sorted(meld))}"
    if move.deadwood < rival.deadwood:
        clause += f", and leave {rival.deadwood} deadwood, not {move.deadwood}"
    data = {"meld": meld, **counts(move, rival)}
    return Fact(Kind.MELD, clause, marked(Role.PARTNER, meld), data, Trial(levelled=Aspect.KEPT))


def counts(*options: Option) -> dict[str, dict[Hand, int]]:
    return {"deadwood": {one.kept: one.deadwood for one in options}}


def leaves_less(move: Option, rival: Option) -> Fact | None:
    if move.deadwood >= rival.deadwood:
        return None
    clause = (
        f"throwing {move.thrown} leaves less deadwood, {move.deadwood} against {rival.deadwood}"
    )
    marks = marked(Role.PARTNER, [move.thrown, rival.thrown])
    return Fact(Kind.COUNT, clause, marks, counts(move, rival), Trial(levelled=Aspect.COUNT))


def more_for_gin(move: Option, rival: Option) -> Fact | None:
    mine, theirs = move.gin_outs, rival.gin_outs
    if len(mine) <= len(theirs):
        return None
    otherwise = f"only {any_of(theirs)} would" if theirs else "no one card would"
    return Fact(
        Kind.GIN,
        f"with {move.thrown} gone, {any_of(mine)} would give gin; with "
        f"{rival.thrown} gone, {otherwise}",
        marked_outs(mine, move.kept),
        {"gin outs": {one.kept: cards_of(one.gin_outs) for one in (move, rival)}},
        Trial(killed=cards_of(without(mine, theirs))),
    )


def keeps_outs(move: Option, rival: Option) -> Fact | None:
    """The card that the rival would throw is waiting for more than the one that this throws."""
    kept, thrown = rival.thrown, move.thrown
    if kept is None or thrown is None or more_for_gin(move, rival):
        return None
    mine, theirs = move.outs_for(kept), rival.outs_for(thrown)
    if len(mine) <= len(theirs):
        lost = without(move.outs, rival.outs)
        if len(lost) <= len(without(rival.outs, move.outs)) or keeps_a_meld(move, rival):
            return None
        return Fact(
            Kind.OUTS,
            f"throwing {kept} would give up {named(lost)}",
            marked_outs(lost, move.kept),
            {"outs given up": {(move.kept, rival.kept): cards_of(lost)}},
            Trial(killed=cards_of(lost)),
        )
    partners = {card for out in mine for card in out.meld if card in move.kept} - {kept}
    beside = f"with {each(partners)}, " if 0 < len(partners) < 3 else ""
    whereas = "" if rival.meld_with(thrown) else f", where {thrown} has {how_many(len(theirs))}"
    return Fact(
        Kind.OUTS,
        f"{beside}{kept} has {named(mine)}{whereas}",
        marked_outs(mine, move.kept) + marked(Role.PARTNER, sorted(partners) if beside else ()),
        {"outs for": {(move.kept, kept): cards_of(mine), (rival.kept, thrown): cards_of(theirs)}},
        Trial(killed=cards_of(without(mine, theirs))),
    )


def melds_more(move: Option, rival: Option) -> Fact | None:
    """The outs are as many either way, but these would take more deadwood with them."""
    kept, thrown = rival.thrown, move.thrown
    if kept is None or thrown is None or keeps_outs(move, rival) or more_for_gin(move, rival):
        return None
    mine, theirs = move.outs_for(kept), rival.outs_for(thrown)
    if not mine or not theirs:
        return None
    best, other = (min(outs, key=lambda out: out.leaves) for outs in (mine, theirs))
    if best.leaves + _PLAINLY_LESS > other.leaves:
        return None
    return Fact(
        Kind.OUTS,
        f"with {kept} kept, drawing {best.card} would cut the deadwood to {best.leaves}; "
        f"with {thrown} kept, drawing {other.card} would leave {other.leaves}",
        marked_outs([best], move.kept),
        {"leaves": {(move.kept, best.card): best.leaves, (rival.kept, other.card): other.leaves}},
        Trial(killed=cards_of(without(mine, theirs)) or (best.card,)),
    )


def throws_a_dead_end(move: Option, rival: Option) -> Fact | None:
    thrown = move.thrown
    lost = [out for out in rival.lost_outs if thrown in out.joins]
    if thrown is None or not lost:
        return None
    left = rival.outs_for(thrown)
    where, marks = gone(move.view, cards_of(lost))
    partners = {card for out in lost for card in out.meld if card in rival.kept} - {thrown}
    remains = f"only {either(cards_of(left))} left to wait for" if left else "no outs left"
    return Fact(
        Kind.DEAD,
        f"{thrown} has {remains}: {where}",
        marks + marked(Role.PARTNER, sorted(partners)),
        {"gone": cards_of(lost), "outs for": {(rival.kept, thrown): cards_of(left)}},
        Trial(revived=cards_of(lost)),
    )


def _pairings(option: Option, card: Card) -> list[Card]:
    """The unseen cards that would make a combination with it, which a third could then fill."""
    free = option.view.unseen
    ways = Option(option.view, option.layout, card).ways
    return sorted({one for way in ways if all(other in free for other in way) for one in way})


def keeps_room_to_grow(move: Option, rival: Option) -> Fact | None:
    kept, thrown = rival.thrown, move.thrown
    if kept is None or thrown is None or move.meld_with(kept) or rival.meld_with(thrown):
        return None
    mine, theirs = _pairings(move, kept), _pairings(rival, thrown)
    if len(mine) <= len(theirs) or move.outs_for(kept) or rival.outs_for(thrown):
        return None
    clause = (
        f"neither {thrown} nor {kept} has an out, but {kept} has "
        f"{in_words(len(mine), 'live card')} to pair up with, and {thrown} "
        f"has {how_many(len(theirs))}"
    )
    marks = tuple(Mark(Role.OUT, card, kept) for card in mine)
    dead = tuple(card for card in neighbours(thrown) if card in move.view.dead)
    if 0 < len(dead) <= 2:
        clause += f", with {each(dead)} dead"
        marks += marked(Role.DEAD, dead)
    data = {"pairings": {kept: len(mine), thrown: len(theirs)}, "gone": dead}
    return Fact(Kind.OUTS, clause, marks, data, Trial(levelled=Aspect.ROOM))


def waiting_for(move: Option) -> Fact | None:
    """Not a reason, but what the hand now needs."""
    outs = move.gin_outs or [out for out in move.outs if out.joins]
    if not outs:
        return None
    data = {"gin outs" if move.gin_outs else "filling outs": {move.kept: cards_of(outs)}}
    if len(outs) > MOST_NAMED:
        best = sorted(outs, key=lambda out: out.leaves)[:2]
        clause = f"the hand then has {in_words(len(outs), 'out')}, above all {each(cards_of(best))}"
    else:
        clause = f"the hand is then waiting for {any_of(outs)}{' for gin' if move.gin_outs else ''}"
    return Fact(Kind.OUTS, clause, marked_outs(outs, move.kept), data)
