"""What the better of two moves gives up."""

from dataclasses import replace

from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_hopes, marked_outs
from gin_widget.explain.facts.hand import counts, spoils_a_meld
from gin_widget.explain.facts.knock import WORTH_SAYING
from gin_widget.explain.facts.risk import near_a_take
from gin_widget.explain.holding import needed
from gin_widget.explain.options import Option, cards_of
from gin_widget.explain.wording.phrases import any_of
from gin_widget.explain.wording.sentences import counted, roughly
from gin_widget.players.expert.candidates import Candidate, Ending, Plan

_NOTICED = 3  # points of deadwood


def plain_costs(better: Candidate) -> list[Fact]:
    """Return the obvious drawbacks of this discard, which a reason must therefore mention."""
    if better.plan not in (Plan.DISCARD, Plan.OFFER) or better.then:
        return []
    move, found = Option.of(better), []
    if meld := spoils_a_meld(move):
        is_broken = move.held.is_broken_by(move.thrown)
        answer = "but here it is worth it" if is_broken else "which can spare it"
        found.append(replace(meld, clause=f"{meld.clause}, {answer}", is_cost=True))
    if took := near_a_take(move):
        clause = f"{took.clause}, but that is a price worth paying"
        found.append(replace(took, clause=clause, trial=None, is_cost=True))
    return found


def cost_of(better: Candidate, worse: Candidate) -> Fact | None:
    """Return the plainest other thing that the better move gives up."""
    move, rival = Option.of(better), Option.of(worse)
    if better.then or worse.then:
        return None
    if better.plan is Plan.KNOCK and worse.plan is Plan.DISCARD:
        return _of_a_knock(better, rival)
    if better.plan is Plan.DISCARD and worse.plan is Plan.KNOCK:
        return _of_playing_on(better)
    if better.plan is worse.plan is Plan.DISCARD:
        return _of_a_discard(move, rival)
    return None


def _of_a_knock(knock: Candidate, wait: Option) -> Fact | None:
    if (chance := knock.parts[Ending.THEIR_UNDERCUT].chance) >= WORTH_SAYING:
        clause = f"the risk is an undercut, {roughly(chance)} of the time"
        return Fact(Kind.ESTIMATE, clause, data={"chance": chance}, is_cost=True)
    if (outs := wait.gin_outs) and wait.will_draw_again:
        clause = f"that gives up the chance of gin with {any_of(cards_of(outs))}"
        data = {"gin outs": cards_of(outs)}
        return Fact(Kind.GIN, clause, marked_outs(outs, wait.kept), data, is_cost=True)
    return None


def _of_playing_on(wait: Candidate) -> Fact | None:
    if wait.deadwood > wait.view.knock_limit:
        clause = f"the price is going back up to {wait.deadwood} deadwood, too much to knock with"
        marks = marked(Role.PARTNER, wait.kept.unmatched)
        return Fact(Kind.COUNT, clause, marks, counts(Option.of(wait)), is_cost=True)
    chance = sum(wait.parts[end].chance for end in (Ending.THEIR_KNOCK, Ending.THEIR_GIN))
    if chance < 2 * WORTH_SAYING:
        return None
    clause = f"the risk is that they go out first and win, {roughly(chance)} of the time"
    return Fact(Kind.ESTIMATE, clause, data={"chance": chance}, is_cost=True)


def costs_deadwood(move: Option, rival: Option) -> Fact:
    more = counted(move.deadwood - rival.deadwood, "more point")
    return Fact(
        Kind.COUNT,
        f"keeping {rival.thrown} costs {more} of deadwood for now",
        marked(Role.PARTNER, [move.thrown, rival.thrown]),
        counts(move, rival),
        is_cost=True,
    )


def _of_a_discard(move: Option, rival: Option) -> Fact | None:
    if move.deadwood >= rival.deadwood + _NOTICED:
        return costs_deadwood(move, rival)
    if not (move.thrown and rival.thrown and move.will_draw_again):
        return None
    hopes = rival.hopes_for(move.thrown)
    if len(needed(hopes)) <= len(needed(move.hopes_for(rival.thrown))):
        return None
    if {*needed(hopes)} <= {*cards_of(move.outs)}:  # those cards will be as welcome without it
        return None
    clause = f"the price is giving up {move.thrown}, which {any_of(needed(hopes))} would meld"
    return Fact(Kind.OUTS, clause, marked_hopes(hopes), {"outs": needed(hopes)}, is_cost=True)
