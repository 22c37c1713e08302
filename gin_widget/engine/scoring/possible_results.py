"""What a round could still score, by which a result that somebody reports is checked."""

from collections.abc import Iterable, Set
from functools import lru_cache

from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.layoffs import layoff_plans
from gin_widget.engine.cards.melds import least_deadwood
from gin_widget.engine.play.round_state import RoundState
from gin_widget.engine.rules import HIGHEST_LIMIT, Rules
from gin_widget.engine.scoring.hand_score import OutcomeKind, kind_of_ending, points_for, winner_of
from gin_widget.engine.scoring.scoreboard import Line

VOID = Line(None, 0, "void")
_ANY_DEADWOOD = range(HIGHEST_LIMIT + 1)


def possible_results(public: RoundState, defender: Hand | None) -> Set[Line]:
    """`defender` is what that player holds after a knock, if it is known."""
    if public.void_reason:
        return {VOID}
    if public.shown is None or public.knocker is None:
        is_dealt = bool(public.pile) or public.turn is not None
        doublings = (public.doubled,) if is_dealt else (False, public.rules.spades_double)
        return _before_any_knock(public.rules, public.knock_limit, doublings)
    deadwoods: Iterable[int] = _ANY_DEADWOOD
    if defender is not None:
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


@lru_cache(maxsize=32)
def _before_any_knock(rules: Rules, knock_limit: int, doublings: tuple[bool, ...]) -> Set[Line]:
    can_knock = knock_limit > 0
    margins: dict[OutcomeKind, Iterable[int]] = {
        "knock": _ANY_DEADWOOD[1:] if can_knock else (),
        "undercut": range(knock_limit + 1) if can_knock else (),
        "gin": _ANY_DEADWOOD,
        "big gin": _ANY_DEADWOOD if rules.big_gin else (),
    }
    return {VOID} | {
        Line(winner, points_for(rules, kind, margin, doubled), kind)
        for kind in margins
        for margin in margins[kind]
        for winner in (0, 1)
        for doubled in doublings
    }
