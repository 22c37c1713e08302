"""The results that a hand can still have, given the rules and the cards that are known."""

from collections.abc import Iterable, Set
from functools import lru_cache

from gin_widget.engine.cards.card import bits_of, cards_in
from gin_widget.engine.cards.hand import HAND_SIZE, Hand
from gin_widget.engine.cards.layoffs import layoff_plans
from gin_widget.engine.cards.melds import ALL_CARDS, least_deadwood
from gin_widget.engine.play.round_state import RoundState
from gin_widget.engine.rules import Rules, highest_knock_limit
from gin_widget.engine.scoring.hand_score import OutcomeKind, kind_of_ending, points_for, winner_of
from gin_widget.engine.scoring.scoreboard import Line

VOID = Line(None, 0, "void")


def results_under(rules: Rules) -> Set[Line]:
    """Return every result that some deal could have under these rules."""
    return _before_any_knock(rules, highest_knock_limit(rules), (False, rules.spades_double))


def possible_results(public: RoundState, defender: Hand | None) -> Set[Line]:
    """Return the results that a hand can still have.

    `defender` is what that player holds after a knock, if it is known.
    """
    if public.void_reason:
        return {VOID}
    if public.shown is None or public.knocker is None:
        open_results = _before_any_knock(public.rules, public.knock_limit, (public.doubled,))
        return open_results - {VOID} if public.must_knock else open_results
    deadwoods: Iterable[int]
    if defender is None:
        laid_off = [card for move in public.layoffs for card in move.cards]
        seen = public.shown.hand.bits | bits_of((*public.pile, *laid_off))
        deadwoods = range(_most_deadwood(ALL_CARDS & ~seen, HAND_SIZE - len(laid_off)) + 1)
    else:
        melds = public.open_melds if public.phase == "layoff" else ()
        plans = layoff_plans(melds, defender.bits)
        deadwoods = {least_deadwood(defender.bits ^ sum(plan)) for plan in plans}
    results = set()
    for deadwood in deadwoods:
        kind = kind_of_ending(public.shown, deadwood)
        points = points_for(
            public.rules, kind, abs(deadwood - public.shown.deadwood), public.doubled
        )
        results.add(Line(winner_of(kind, public.knocker), points, kind))
    return results


def _most_deadwood(cards: int, size: int) -> int:
    """Return the most deadwood that `size` of these cards could have, with no three of a rank."""
    by_rank = sorted(cards_in(cards), key=lambda card: -card.rank)
    usable = [c for at, c in enumerate(by_rank) if at < 2 or by_rank[at - 2].rank != c.rank]
    return sum(card.points for card in usable[:size])


@lru_cache(maxsize=32)
def _before_any_knock(rules: Rules, knock_limit: int, doublings: tuple[bool, ...]) -> Set[Line]:
    can_knock, most = knock_limit > 0, _most_deadwood(ALL_CARDS, HAND_SIZE)
    margins: dict[OutcomeKind, Iterable[int]] = {
        "knock": range(1, most) if can_knock else (),  # the knocker has an ace at least
        "undercut": range(knock_limit + 1) if can_knock else (),
        "gin": range(most + 1),
        "big gin": range(most + 1) if rules.big_gin else (),
    }
    return {VOID} | {
        Line(winner, points_for(rules, kind, margin, doubled), kind)
        for kind in margins
        for margin in margins[kind]
        for winner in (0, 1)
        for doubled in doublings
    }
