"""The wrong scores that people reach, and the step that went wrong in each.

A score is worked out once with each slip, and with each pair of slips. A pupil whose answer is one
of those numbers is told which step to do again.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.layoffs import best_defence
from gin_widget.engine.rules import Rules
from gin_widget.engine.scoring.hand_score import Outcome
from gin_widget.engine.scoring.match_score import MatchResult, additions

_MOST_SLIPS = 2  # with more, nearly any number could be explained, and by chance


class _Way(NamedTuple):
    """One way to do a step: the number that it gives, and what is wrong with it, if anything."""

    number: int
    slip: str = ""


def _by_number(workings: Iterable[tuple[int, Sequence[_Way]]]) -> dict[int, str]:
    """Explain each number by the fewest slips that give it, and then by the first of those."""
    found = [(number, [way.slip for way in ways if way.slip]) for number, ways in workings]
    slips: dict[int, str] = {}
    for number, said in sorted(found, key=lambda pair: len(pair[1])):
        if len(said) <= _MOST_SLIPS:
            slips.setdefault(number, f"It looks as if you {', and '.join(said)}.")
    return slips


def hand_method(outcome: Outcome) -> str:
    """Return the steps that score this hand, for an answer that shows no particular slip."""
    after = ", after they lay off" if outcome.layoffs else ""
    if not outcome.layouts[outcome.knocker or 0].deadwood:
        return "First add up the defender's deadwood. Then add the bonus."
    return (
        f"First add up the defender's deadwood{after}. "
        "Then find the difference from the knocker's, and see whether a bonus is due."
    )


def _defenders_counts(outcome: Outcome, knocker: int) -> list[_Way]:
    left, held = outcome.layouts[1 - knocker].unmatched, outcome.hands[1 - knocker]
    count, laid = outcome.deadwood[1 - knocker], [move.cards[0] for move in outcome.layoffs]
    aces = sum(card.rank == 1 for card in left)
    fitting = Hand(move.cards for move in best_defence(outcome.layouts[knocker].melds, held))
    is_gin = not outcome.deadwood[knocker]
    return [
        _Way(count),
        _Way((held - fitting).deadwood if is_gin else count, "laid off a card, though it is gin"),
        _Way(held.deadwood, "forgot that the defender lays off cards first"),
        *(_Way(count + card.points, "missed one of the defender's layoffs") for card in laid),
        _Way(sum(card.rank for card in left), "counted a jack, queen or king as more than 10"),
        _Way(count + 10 * aces, "counted an ace as 11 and not 1"),
        _Way(sum(card.points for card in held), "counted the cards in the defender's melds too"),
    ]


def _miscounts(left: Hand, count: int) -> list[_Way]:
    return [
        _Way(count - card.points, "left a card out of the defender's deadwood") for card in left
    ]


def hand_slips(outcome: Outcome, knocker: int, rules: Rules) -> dict[int, str]:
    """Return what went wrong, for each wrong score of a hand that a common slip would give."""
    knockers, defenders = outcome.deadwood[knocker], outcome.deadwood[1 - knocker]
    kind = "Big Gin" if outcome.kind == "big gin" else outcome.kind
    bonuses = [_Way(outcome.bonus)]
    if outcome.bonus:
        bonuses.append(_Way(0, f"left out the {kind} bonus"))
        others = (rules.gin_bonus, rules.big_gin_bonus, rules.undercut_bonus)
        bonuses += [_Way(other, f"added the wrong amount as the {kind} bonus") for other in others]
    else:
        bonuses.append(_Way(rules.gin_bonus, "added a bonus, though a plain knock has none"))
    comparisons = [
        _Way(-knockers),
        _Way(0, "scored all of the defender's deadwood, and not the difference"),
        _Way(knockers, "added the two counts of deadwood, and did not take their difference"),
    ]
    doublings = [_Way(2), _Way(1, "left out the doubling")] if outcome.doubled else [_Way(1)]

    def worked(*ways: _Way) -> tuple[int, Sequence[_Way]]:
        count, taken_off, bonus, times = (way.number for way in ways)
        return (abs(count + taken_off) + bonus) * times, ways

    steps = _defenders_counts(outcome, knocker), comparisons, bonuses, doublings
    usual = comparisons[0], bonuses[0], doublings[0]
    miscounts = _miscounts(outcome.layouts[1 - knocker].unmatched, defenders)
    return _by_number(
        [
            *(worked(*ways) for ways in product(*steps)),
            *([(outcome.bonus, [_Way(0, "scored only the bonus")])] if outcome.bonus else []),
            *([(knockers, [_Way(0, "scored the knocker's own deadwood")])] if knockers else []),
            *(worked(count, *usual) for count in miscounts),
        ]
    )


def match_slips(result: MatchResult, winners: Sequence[int | None], rules: Rules) -> dict[int, str]:
    """Return what went wrong, for each wrong total of the first player's that a slip would give."""
    parts = {name.lower(): amounts[0] for name, amounts in additions(result)}
    steps = {
        name: [_Way(amount), _Way(0, f"left out the {name}")] for name, amount in parts.items()
    }
    if not rules.hollywood:
        steps["line bonuses"] += [
            _Way(
                rules.line_bonus * len(winners), "took a line bonus for hands that you did not win"
            ),
            _Way(rules.line_bonus, "took only one line bonus, though each hand won earns one"),
        ]
        steps["game bonus"].append(
            _Way(rules.game_bonus, "took the game bonus, though they reached the target")
        )
        steps["hand points"].append(_Way(sum(result.hand_points), "added their points to yours"))
        steps["shutout"].append(
            _Way(result.totals[0] - parts["shutout"], "doubled the bonuses too")
            if parts["shutout"]
            else _Way(parts["hand points"], "doubled your points, which is not due here")
        )
    workings = [(sum(way.number for way in ways), ways) for ways in product(*steps.values())]
    whole = [
        (parts["hand points"], (_Way(0, "stopped at the hand points, before the bonuses"),)),
        (result.totals[1], (_Way(0, "worked out their total, and not yours"),)),
    ]
    return _by_number([*workings, *whole])
