"""The main thing that separates two candidates: the factor with the largest share of the gap."""

from functools import partial

from gin_widget.explain.sentences import percent
from gin_widget.players.expert.candidates import Candidate
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.shapley import Factor

_PLAIN = 0.015  # the least difference between two chances that is worth giving as a reason


def main_difference(judgement: Judgement | None, better: Candidate, worse: Candidate) -> str:
    """A clause about the better move, to follow "because"."""
    if judgement is None:
        return _less_deadwood(better, worse)
    shares = judgement.shares_of_gap(better, worse)
    if not shares or better.interval:
        return _by_ending(better, worse)
    # The three groups that describe the cards kept overlap, so they compete as one.
    kept = {name: shares.pop(name) for name in (Factor.LAYOFFS, Factor.DEADWOOD, Factor.DRAWS)}
    shares[max(kept, key=kept.__getitem__)] = sum(kept.values())
    if better.then or worse.then:  # a draw leads to a discard too, only later
        shares[Factor.TURN] += shares.pop(Factor.CARD_GIVEN)
    group = max(shares, key=shares.__getitem__)
    return _by_figure(judgement, group, better, worse) or _by_ending(better, worse)


def _less_deadwood(better: Candidate, worse: Candidate) -> str:
    return f"it leaves {better.deadwood} deadwood, not {worse.deadwood}"


def _against(first: float, second: float) -> str:
    return f"{percent(first)} against {percent(second)}"


def _by_figure(
    judgement: Judgement, group: Factor, better: Candidate, worse: Candidate
) -> str | None:
    """The first figure in the group that plainly favours the better move, if one does."""
    a = judgement.facts(better)
    b = judgement.facts(worse)
    deadwood = (better.deadwood < worse.deadwood, _less_deadwood(better, worse))
    unmatched = (
        a.unmatched < b.unmatched,
        f"it leaves {a.unmatched} cards unmatched, not {b.unmatched}",
    )

    def more(first: float, second: float, phrase: str, sign: int = 1) -> tuple[bool, str]:
        return sign * (first - second) > _PLAIN, f"{phrase} ({_against(first, second)})"

    less = partial(more, sign=-1)

    melding = f" (it melds {percent(a.meld_chance)} of the time)" if a.meld_chance > 0.005 else ""
    figures = {
        Factor.TURN: [(worse.then is not None, f"a draw from the stock promises more{melding}")],
        Factor.CARD_GIVEN: [
            less(a.risk, b.risk, "the card is less likely to meld for them"),
            less(a.worst_risk, b.worst_risk, "the card is less likely to let them go out"),
        ],
        Factor.LAYOFFS: [
            (
                a.layoffs < b.layoffs - 0.1,
                f"it is open to fewer layoffs ({a.layoffs:.1f} points against {b.layoffs:.1f})",
            )
        ],
        Factor.DEADWOOD: [deadwood, unmatched],
        # What a draw can lead to depends on what is in melds already, and on the deadwood.
        Factor.DRAWS: [
            (
                unmatched[0],
                f"it melds more cards, leaving {better.deadwood} deadwood, not {worse.deadwood}",
            ),
            more(a.gin_chance, b.gin_chance, "the next draw is likelier to give gin"),
            more(a.meld_chance, b.meld_chance, "the next draw is likelier to meld"),
            more(a.knock_chance, b.knock_chance, "the next draw is likelier to allow a knock"),
            deadwood,
        ],
    }
    return next((phrase for holds, phrase in figures[group] if holds), None)


def _by_ending(better: Candidate, worse: Candidate) -> str:
    """The ending whose points differ most. The endings add up to the points, so this is exact."""
    name = max(better.parts, key=lambda name: better.parts[name].points - worse.parts[name].points)
    a, b = better.parts[name], worse.parts[name]
    mine = name.is_mine
    first, second = (part.points / max(part.chance, 1e-9) for part in (a, b))
    # Its points differ by how much it pays, and for the rest by how often it comes.
    by_size = min(a.chance, b.chance) * (first - second)
    by_chance = a.points - b.points - by_size
    if by_chance >= by_size and (a.chance - b.chance) * (1 if mine else -1) > 0.005:
        return f"{name} {'more' if mine else 'less'} often ({_against(a.chance, b.chance)})"
    if by_size > by_chance and first - second > 0.1:
        verb = "score more" if mine else "lose less"
        return f"I {verb} when {name} ({abs(first):.1f} against {abs(second):.1f})"
    return "small differences add up"
