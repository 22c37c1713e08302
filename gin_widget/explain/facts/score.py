"""The score as a reason: the decision is judged again at 0 to 0."""

from gin_widget.engine.play.view import View
from gin_widget.engine.scoring.match_score import result_of
from gin_widget.explain.facts.fact import Fact, Kind
from gin_widget.explain.wording.sentences import counted, doing
from gin_widget.players.expert.candidates import Candidate, Plan
from gin_widget.players.expert.judgement import Judgement
from gin_widget.simulator.encoding import plays_for_totals
from gin_widget.situations.what_if import suppose

_SAID = 0.9  # points; the judge's own noise moves a gap by less
ONE_HAND, _ANY_KNOCK = 45, 5  # points that a hand may well bring; that a knock nearly always does


def at_level_score(judgement: Judgement) -> list[Candidate]:
    """Empty if the score is 0 to 0 already."""
    view = judgement.view
    return judgement.of(suppose(view, score=(0, 0))).candidates() if any(view.score) else []


def the_score(
    level: list[Candidate], better: Candidate, worse: Candidate, gap: float
) -> Fact | None:
    """`gap` is the judge's own."""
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
    rival = "playing on" if better.plan.knocks and not worse.plan.knocks else None
    rival = rival or (
        "the knock" if worse.plan is Plan.KNOCK else doing(worse.move, worse.deadwood == 0)
    )
    otherwise = f"; at 0 to 0, {rival} would be better" if turns_it else ""
    return Fact(
        Kind.SCORE,
        f"at {mine} to {theirs}, {_stake(better, worse, mine, theirs)}{otherwise}",
        data={"needs": (view.rules.target - mine, view.rules.target - theirs)},
        weight=gap - level_gap,
    )


def _wins_by_going_out(view: View, seat: int) -> bool:
    """Line bonuses can outweigh the game bonus."""
    result = result_of(view.scoreboard.scored(seat, view.rules.target - view.score[seat]))
    return result is None or result.winner == seat


def _stake(better: Candidate, worse: Candidate, mine: int, theirs: int) -> str:
    target = better.view.rules.target
    my_need, their_need = target - mine, target - theirs
    knocks = better.plan.knocks and not worse.plan.knocks
    waits = worse.plan is Plan.KNOCK and not better.plan.knocks
    is_leaner = better.deadwood < worse.deadwood
    view = better.view
    prize = f"game {view.scoreboard.current + 1}" if view.rules.hollywood else "the match"
    enough = f"{counted(my_need, 'point')} win{'s' if my_need == 1 else ''} {prize}"
    they_need = f"they need only {counted(their_need, 'point')}"
    if plays_for_totals(view.rules):  # every point still counts, so nothing more follows
        return enough if my_need <= their_need else f"they are {their_need} short of {prize}"
    if my_need <= ONE_HAND and not _wins_by_going_out(view, view.seat):
        return "a small win could end the match without winning it, once line bonuses are counted"
    if my_need <= min(their_need, ONE_HAND) or (my_need <= 25 and knocks):
        if knocks:
            return (
                f"{enough}, so gin's bonus would add "
                f"{'nothing' if my_need <= _ANY_KNOCK else 'little'}"
            )
        if waits:
            return f"{enough}, which gin would bring more surely than a knock"
        return (
            f"{enough}, so a quick knock counts for more than gin"
            if is_leaner and my_need <= 25
            else enough
        )
    if their_need <= ONE_HAND and not _wins_by_going_out(view, 1 - view.seat):
        return "they could go out and still not win the match, once line bonuses are counted"
    if their_need <= ONE_HAND:
        if knocks:
            return f"{they_need}, so a lost hand would cost more than usual"
        if waits:
            return f"{they_need}, and a small win would not be enough to catch them"
        if is_leaner:
            return f"{they_need}, so it is no time to be caught with deadwood"
        return (
            f"{they_need}, so the size of a loss hardly matters" if their_need <= 10 else they_need
        )
    return (
        "a sure win is worth more than usual"
        if mine > theirs
        else "a big win is worth more than usual"
    )
