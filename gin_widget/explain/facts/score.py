"""The score as a reason: the decision is judged again at 0 to 0."""

from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.match_score import result_of
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.wording.moves import named
from gin_widget.explain.wording.sentences import counted, doing
from gin_widget.players.expert.candidates import Candidate, Plan
from gin_widget.players.expert.judgement import Judgement
from gin_widget.simulator.encoding import plays_for_totals
from gin_widget.situations.what_if import suppose

_SAID = 0.9  # points; the judge's own noise moves a gap by less
ONE_HAND, _ANY_KNOCK = 45, 5  # points that a hand may well bring; that a knock nearly always does


def at_level_score(judgement: Judgement) -> list[Candidate]:
    """Return the candidates as they would be at 0 to 0, or none if that is the score already."""
    view = judgement.view
    return judgement.of(suppose(view, score=(0, 0))).candidates() if any(view.score) else []


def the_score(
    level: list[Candidate], better: Candidate, worse: Candidate, gap: float
) -> Fact | None:
    """Return a fact on the score, if it bears on the choice. `gap` is before any rollouts."""
    values = {one.move: one.value for one in level}
    if not values.keys() >= {better.move, worse.move}:
        return None
    level_gap = values[better.move] - values[worse.move]
    turns_it = level_gap < 0 <= gap
    matters = (
        max(gap, -level_gap) > _SAID if turns_it else gap - level_gap > max(2 * _SAID, gap / 2)
    )
    view = better.view
    mine, theirs = view.score[view.seat], view.score[1 - view.seat]
    goes_out = (
        better.plan is Plan.KNOCK
        and view.rules.target - mine <= _ANY_KNOCK
        and not plays_for_totals(view.rules)
        and _wins_by_going_out(view, view.seat)
    )
    if not (matters or (goes_out and not worse.plan.knocks)):
        return None
    stake = _stake(better, worse, mine, theirs)
    if stake is None and not turns_it:
        return None
    if stake is None:
        rival = None
        if better.plan.knocks and not worse.plan.knocks:
            rival = (
                "playing on" if worse.plan in (Plan.DISCARD, Plan.DECLINE) else named(worse, better)
            )
        is_a_knock = worse.plan is Plan.KNOCK and not worse.then  # and not a take that leads to one
        rival = rival or ("knocking" if is_a_knock else doing(worse.move, worse.deadwood == 0))
        stake = f"the score tips the choice, since at 0 to 0 {rival} would be better"
    return Fact(
        Kind.SCORE,
        f"at {mine} to {theirs}, {stake}",
        data={"needs": (view.rules.target - mine, view.rules.target - theirs)},
        weight=gap - level_gap,
    )


def _wins_by_going_out(view: View, seat: int) -> bool:
    """Whether reaching the target would win the match, since line bonuses can outweigh it."""
    result = result_of(view.scoreboard.scored(seat, view.rules.target - view.score[seat]))
    return result is None or result.winner == seat


def _stake(better: Candidate, worse: Candidate, mine: int, theirs: int) -> str | None:
    """What the score asks of this hand, where that plainly favours the better move."""
    view = better.view
    my_need, their_need = view.rules.target - mine, view.rules.target - theirs
    knocks = better.plan.knocks and not worse.plan.knocks
    goes_on = better.plan not in (Plan.VOID, Plan.OFFER)
    waits = worse.plan is Plan.KNOCK and not better.plan.knocks and goes_on
    is_leaner = better.deadwood < worse.deadwood
    prize = f"game {view.scoreboard.current + 1}" if view.rules.hollywood else "the match"
    i_need = f"I need {counted(my_need, 'point')} to win {prize}"
    they_need = f"they need {counted(their_need, 'point')} to win {prize}"
    if plays_for_totals(view.rules):  # every point still counts, so nothing plain follows
        return None
    if my_need <= ONE_HAND and not _wins_by_going_out(view, view.seat):
        return "a small win could end the match without winning it, once line bonuses are counted"
    if my_need <= min(their_need, ONE_HAND) or (my_need <= 25 and knocks):
        if knocks:
            return f"{i_need}, so there is {'no' if my_need <= _ANY_KNOCK else 'less'} need for gin"
        if waits:
            return f"{i_need}, which gin would bring more surely than a knock"
        if is_leaner and my_need <= 25 and view.knock_limit and goes_on:
            return f"{i_need}, so getting low for a quick knock counts for more"
        return None
    if their_need > ONE_HAND:
        return None
    if not _wins_by_going_out(view, 1 - view.seat):
        return "they could reach the target and still not win, once line bonuses are counted"
    if knocks:
        return f"{they_need}, so losing this hand would cost more than usual"
    if waits and theirs - mine > 25:
        return f"{they_need}, and a small win would not be enough to catch them"
    if is_leaner and their_need > 10:
        return f"{they_need}, so it is no time to be caught with deadwood"
    if better.deadwood > worse.deadwood and their_need <= 10:
        return f"{they_need}, so the size of a loss hardly matters"
    return None
