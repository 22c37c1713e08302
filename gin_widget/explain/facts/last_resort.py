"""Broad facts, for a gap that no fact about particular cards accounts for."""

from gin_widget.explain.facts.fact import Fact, Kind, Role, marked
from gin_widget.explain.facts.risk import PLAIN
from gin_widget.explain.wording.sentences import percent, roughly
from gin_widget.players.expert.candidates import Candidate, Ending, Plan
from gin_widget.players.expert.judgement import Judgement
from gin_widget.players.expert.trials import Aspect, Trial

_ENDINGS = {
    "I would reach gin more often": (Ending.MY_GIN,),
    "I would win with a knock more often": (Ending.MY_KNOCK,),
    "I would undercut them more often": (Ending.MY_UNDERCUT,),
    "they would go gin less often": (Ending.THEIR_GIN,),
    "they would win with a knock less often": (Ending.THEIR_KNOCK,),
    "they would undercut me less often": (Ending.THEIR_UNDERCUT,),
}


def broad_facts(judgement: Judgement, better: Candidate, worse: Candidate) -> list[Fact]:
    """How the next draw, or the end of the hand, looks after each move."""
    facts = []
    if better.plan is worse.plan is Plan.DISCARD and not (better.then or worse.then):
        mine, theirs = judgement.prospects(better), judgement.prospects(worse)
        chances = {
            "let me knock": (mine.knock_chance, theirs.knock_chance),
            "add to my melds": (mine.meld_chance, theirs.meld_chance),
        }
        facts = [
            Fact(
                Kind.ESTIMATE,
                f"keeping {worse.move.card} makes the next draw likelier to {what}, "
                f"at {roughly(more)} against {percent(less)}",
                marked(Role.PARTNER, worse.move.cards),
                {"chances": (more, less)},
                Trial(levelled=Aspect.KEPT),
            )
            for what, (more, less) in chances.items()
            if more > less + PLAIN
        ]
    return facts or [*filter(None, (_ends_better(better, worse, *one) for one in _ENDINGS.items()))]


def _ends_better(
    better: Candidate, worse: Candidate, words: str, endings: tuple[Ending, ...]
) -> Fact | None:
    mine, theirs = (sum(one.parts[end].chance for end in endings) for one in (better, worse))
    if (mine - theirs if endings[0].is_mine else theirs - mine) < PLAIN:
        return None
    clause = f"this way {words}, {roughly(mine)} of the time against {percent(theirs)}"
    return Fact(
        Kind.ESTIMATE, clause, data={"chances": (mine, theirs)}, trial=Trial(unpaid=endings)
    )
