"""Claims about the fiftieth card."""

from typing import Any

from benchmarks.sentences.grammar import claim, is_chance, is_points
from benchmarks.sentences.slow_count import deadwood
from benchmarks.sentences.table import Table

_THEIR_WINS = ("they knock and win", "they go gin")


def _is_on_offer(t: Table) -> bool:
    return t.is_at_last_card and len(t.hand) == 10


def _throwing(t: Table, card: str) -> Any:
    """The candidate that makes this card the last discard."""
    moves = {str(one.move): one for one in t.candidates if t.is_at_last_card}
    return moves[f"discard {card}"]


def _take(t: Table) -> Any:
    return {str(one.move): one for one in t.candidates if _is_on_offer(t)}["take"]


@claim(
    r"this is the last discard, and they may take it to knock"
    r"|this is our last turn, and so our last chance to knock"
    r"|the plan is to get through the last discard, which they may take to knock"
)
def _is_last_discard(t: Table) -> bool:
    return t.is_at_last_card and len(t.throwable) == 11


@claim(r"we took the last discard, so we have to end the hand")
def _must_knock(t: Table) -> bool:
    return t.is_at_last_card and len(t.hand) == 11 and len(t.throwable) == 10


@claim(r"passing is our only move")
def _must_pass(t: Table) -> bool:
    return _is_on_offer(t) and not t.offered


@claim(
    r"the last discard can be taken only to (knock|go gin), and with <CARD> we would still have "
    r"<N> deadwood"
)
def _is_of_no_use(t: Table, goal: str, card: str, left: str) -> bool:
    least = min(deadwood(t.hand - {one} | {card}) for one in t.hand)
    is_named = card == t.view.upcard and (goal == "knock") == (t.view.knock_limit > 0)
    return _is_on_offer(t) and is_named and int(left) == least > t.view.knock_limit


@claim(
    r"swapping <IT> for <CARD> would let we knock with <N>"
    r"(?:, but that would be undercut <CHANCE> of the time)?"
)
def _allows(t: Table, card: str, thrown: str, left: str, chance: str | None) -> bool:
    # A layout with more deadwood may be shown, to allow fewer layoffs.
    least = deadwood(t.hand - {thrown} | {card})
    is_legal = card in t.offered and thrown in t.hand and least <= int(left) <= t.view.knock_limit
    take = _take(t)
    is_shown = int(left) in (least, take.deadwood)
    return (
        is_legal and is_shown and (not chance or is_chance(chance, t.chance(take, "they undercut")))
    )


@claim(
    r"(?:that knock would win <CHANCE> of the time, while )?"
    r"a pass (?:would end|ends) the hand with no score"
)
def _beats_a_pass(t: Table, chance: str | None) -> bool:
    return _is_on_offer(t) and (
        not chance or is_chance(chance, t.chance(_take(t), "I knock and win"))
    )


@claim(r"if we threw <CARD> without knocking, they would take it and win <CHANCE> of the time")
def _they_take_it(t: Table, card: str, chance: str) -> bool:
    return is_chance(chance, t.chance(_throwing(t, card), *_THEIR_WINS))


@claim(r"they would win with <CARD> <CHANCE> of the time, and with <CARD> <CHANCE>")
def _is_safer(t: Table, risky: str, more: str, safe: str, less: str) -> bool:
    return _they_take_it(t, risky, more) and _they_take_it(t, safe, less)


@claim(r"they would knock with <CARD> and be undercut <CHANCE> of the time")
def _lures(t: Table, card: str, chance: str) -> bool:
    return is_chance(chance, t.chance(_throwing(t, card), "I undercut"))


@claim(
    r"if they end the hand, we are left with <N> deadwood, where throwing <CARD> would leave <N>"
)
def _is_left_with(t: Table, less: str, other: str, more: str) -> bool:
    counts = deadwood(t.hand - {str(t.thrown)}), deadwood(t.hand - {other})
    return t.is_at_last_card and counts == (int(less), int(more)) and int(less) < int(more)


@claim(
    r"the chance that they take a discard and win runs from <CHANCE> for <CARD> to <CHANCE> for "
    r"<CARD>"
)
def _risks_run(t: Table, less: str, safe: str, more: str, risky: str) -> bool:
    risks = [t.chance(_throwing(t, card), *_THEIR_WINS) for card in t.hand]
    are_ends = is_chance(less, min(risks)) and is_chance(more, max(risks))
    return are_ends and _is_safer(t, risky, more, safe, less)


@claim(
    r"throwing <CARD> without knocking is worth <POINTS> points, since they may take it to knock"
)
def _is_worth(t: Table, card: str, value: str) -> bool:
    return is_points(value, _throwing(t, card).value)
