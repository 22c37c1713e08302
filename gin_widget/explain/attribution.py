"""The main thing that separates two candidates.

The judge is shown mixtures of the two, group of features by group, and the gap is shared out
among the groups as Shapley values. The sentence names the group with the largest share.
"""

from functools import partial
from math import comb

import numpy as np

from gin_widget.explain.facts import facts_of
from gin_widget.explain.ranked_moves import Candidate
from gin_widget.explain.sentences import percent
from gin_widget.players.expert.evaluation import outcome_chances
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.kernel import move_features as j
from gin_widget.players.expert.kernel import move_list as c
from gin_widget.players.expert.network import shipped_brain

_PLAIN = 0.015  # the least difference between two chances that is worth giving as a reason
_GROUPS = {
    "the turn": slice(j.KIND, j.THROW),
    "the card given": slice(j.THROW, j.LAYOFFS),
    "layoffs": slice(j.LAYOFFS, j.HOLDING),
    "deadwood": slice(j.HOLDING, j.ONE_DRAW),
    "draws": slice(j.ONE_DRAW, j.MOVE_FEATURES),
}


def shares_of_gap(judgement: Judgement, better: Candidate, worse: Candidate) -> dict[str, float]:
    """In points. Empty if only one ends the hand, since no mixture of the two makes sense."""
    features = judgement.evaluation.features
    rows = [better.row, worse.row]
    kinds = judgement.evaluation.moves[rows, c.KIND]
    if kinds.max() > c.DISCARD and not (kinds == c.KNOCK).all():
        return {}
    size = len(_GROUPS)
    mixtures = np.tile(features[worse.row], (2**size, 1))
    members = np.arange(2**size)[:, None] >> np.arange(size) & 1 == 1
    for group, span in enumerate(_GROUPS.values()):
        mixtures[members[:, group], span] = features[better.row, span]
    chances = outcome_chances(shipped_brain().judge(mixtures), kinds[:1])
    values, shares = chances @ judgement.stakes.values, {}
    for group, name in enumerate(_GROUPS):
        without = np.flatnonzero(~members[:, group])
        weights = [
            1 / (size * comb(size - 1, int(others))) for others in members[without].sum(axis=1)
        ]
        shares[name] = float(weights @ (values[without + 2**group] - values[without]))
    return shares


def main_difference(judgement: Judgement | None, better: Candidate, worse: Candidate) -> str:
    """A clause about the better move, to follow "because"."""
    if judgement is None:
        return _less_deadwood(better, worse)
    shares = shares_of_gap(judgement, better, worse)
    if not shares or better.interval:
        return _by_ending(better, worse)
    # The three groups that describe the cards kept overlap, so they compete as one.
    kept = {name: shares.pop(name) for name in ("layoffs", "deadwood", "draws")}
    shares[max(kept, key=kept.__getitem__)] = sum(kept.values())
    if better.then or worse.then:  # a draw leads to a discard too, only later
        shares["the turn"] += shares.pop("the card given")
    group = max(shares, key=shares.__getitem__)
    return _by_figure(judgement, group, better, worse) or _by_ending(better, worse)


def _less_deadwood(better: Candidate, worse: Candidate) -> str:
    return f"it leaves {better.deadwood} deadwood, not {worse.deadwood}"


def _against(first: float, second: float) -> str:
    return f"{percent(first)} against {percent(second)}"


def _by_figure(judgement: Judgement, group: str, better: Candidate, worse: Candidate) -> str | None:
    """The first figure in the group that plainly favours the better move, if one does."""
    a = facts_of(judgement, better.row)
    b = facts_of(judgement, worse.row)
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
        "the turn": [(worse.then is not None, f"a draw from the stock promises more{melding}")],
        "the card given": [
            less(a.risk, b.risk, "the card is less likely to meld for them"),
            less(a.worst_risk, b.worst_risk, "the card is less likely to let them go out"),
        ],
        "layoffs": [
            (
                a.layoffs < b.layoffs - 0.1,
                f"it is open to fewer layoffs ({a.layoffs:.1f} points against {b.layoffs:.1f})",
            )
        ],
        "deadwood": [deadwood, unmatched],
        # What a draw can lead to depends on what is in melds already, and on the deadwood.
        "draws": [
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
    mine = name.startswith("I ")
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
