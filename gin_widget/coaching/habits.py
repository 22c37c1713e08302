"""The habits that a costly move may be put down to."""

from enum import StrEnum

from gin_widget.explain.facts.risk import near_a_take
from gin_widget.explain.options import Option, without
from gin_widget.players.expert.candidates import Candidate, Plan

LEAST_LOSS = 1.0  # points; twice the judge's own error


class Habit(StrEnum):
    """A habit is a kind of mistake. Each equals its text, which is stored and never changes."""

    KNOCKS_EARLY = "knocks too early"
    KNOCKS_LATE = "waits too long to knock"
    PASSES = "passes useful upcards"
    TAKES = "takes upcards that do too little"
    HOLDS_DEAD = "holds dead combinations"
    FEEDS = "feeds the card that they asked for"
    BREAKS_UP = "breaks up live combinations"
    HOLDS_HIGH = "holds high cards too long"
    UNSAFE = "throws risky cards when safe ones would do"
    LAYOFFS = "misses the best layoffs"

    __repr__ = str.__repr__


ADVICE = {
    Habit.KNOCKS_EARLY: "Before you knock, count your cards for gin, and their turns so far.",
    Habit.KNOCKS_LATE: "Knock early in a hand, when gin is far off, or when a few points win.",
    Habit.PASSES: "Before you draw, try the upcard beside each of your cards.",
    Habit.TAKES: "A take costs a draw and shows them a card, so it should meld or nearly so.",
    Habit.HOLDS_DEAD: "When a card that you wait for is buried, count what is left.",
    Habit.FEEDS: "A card that they take asks for its rank and its neighbours. Keep those back.",
    Habit.BREAKS_UP: "Throw a card that is near nothing before one that is a draw from a meld.",
    Habit.HOLDS_HIGH: "A high card with no partner is just ten points. Let it go.",
    Habit.UNSAFE: "Throw near what is dead, and near what they have thrown.",
    Habit.LAYOFFS: "Try each card on each of their melds, and mind your own.",
}


def habit_behind(played: Candidate, best: Candidate) -> Habit | None:
    """Return the habit that explains a move, or None if the loss is small or no habit fits."""
    if best.value - played.value < LEAST_LOSS:
        return None
    if played.plan is Plan.DEFEND:
        return Habit.LAYOFFS
    if Plan.DECLINE in (played.plan, best.plan):
        return Habit.PASSES if played.plan is Plan.DECLINE else Habit.TAKES
    if played.plan.knocks != best.plan.knocks:
        return Habit.KNOCKS_EARLY if played.plan.knocks else Habit.KNOCKS_LATE
    if played.plan is not Plan.DISCARD:
        return None
    return _of_a_discard(Option.of(played), Option.of(best))


def _of_a_discard(played: Option, best: Option) -> Habit | None:
    thrown, held = played.thrown, best.thrown
    assert thrown is not None
    assert held is not None
    if best.meld_with(thrown) and not played.meld_with(held):
        return Habit.BREAKS_UP
    if near_a_take(played) and not near_a_take(best):
        return Habit.FEEDS
    lost, left = [out for out in played.lost_outs if held in out.joins], played.outs_for(held)
    if len(lost) >= max(len(left), 1):
        return Habit.HOLDS_DEAD
    if len(without(best.outs, played.outs)) > len(without(played.outs, best.outs)):
        return Habit.BREAKS_UP
    if best.deadwood + 2 < played.deadwood:
        return Habit.HOLDS_HIGH
    return Habit.UNSAFE if len(played.ways) > len(best.ways) else None
