"""Facts about the fiftieth card: throwing it, and taking it or passing."""

from collections.abc import Iterator
from dataclasses import replace

from gin_widget.engine.play.view import View
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked
from gin_widget.explain.facts.hand import counts, keeps_a_meld
from gin_widget.explain.facts.risk import near_a_take
from gin_widget.explain.options import Option
from gin_widget.explain.wording.sentences import roughly
from gin_widget.players.expert.candidates import Candidate, Ending
from gin_widget.players.expert.trials import Trial
from gin_widget.players.protocol import least_after_taking

_THEIR_WINS = (Ending.THEIR_KNOCK, Ending.THEIR_GIN)
_PLAINLY = 0.02  # between two chances

MAY_BE_TAKEN = Fact(Kind.WALL, "this is the last discard, and they may take it to knock")
MUST_KNOCK = Fact(Kind.WALL, "I took the last discard, so I have to end the hand")


def is_of_no_use(view: View) -> Fact:
    """Why the fiftieth card cannot be taken."""
    card = view.public.pile[-1]
    goal = "knock" if view.knock_limit else "go gin"
    clause = (
        f"the last discard can be taken only to {goal}, and with {card} I would still have "
        f"{least_after_taking(view, card)} deadwood"
    )
    return Fact(Kind.WALL, clause, marked(Role.RIVAL, [card]))


def what_it_allows(take: Option) -> Fact:
    card = take.view.upcard
    if take.deadwood:
        clause = f"swapping {card} for {take.thrown} would let me knock with {take.deadwood}"
    else:
        clause = f"{card} {'gives me gin' if take.thrown else 'gives me Big Gin'}"
    kind = Kind.WALL if take.deadwood else Kind.GIN
    return Fact(kind, clause, marked(Role.PARTNER, [card, take.thrown]), is_plain=True)


def for_taking(take: Candidate) -> Iterator[Fact]:
    yield what_it_allows(Option.of(take))
    clause = "a pass would end the hand with no score"
    if take.deadwood:
        clause = f"that knock would win {roughly(take.win_chance)} of the time, while {clause}"
    yield Fact(Kind.WALL, clause, trial=Trial(unpaid=tuple(Ending)))


def for_passing(take: Candidate) -> Iterator[Fact]:
    allows = what_it_allows(Option.of(take))
    if not take.deadwood:  # only the score can speak against gin
        yield allows
        return
    chance = take.parts[Ending.THEIR_UNDERCUT].chance
    clause = f"{allows.clause}, but that would be undercut {roughly(chance)} of the time"
    yield replace(allows, clause=clause, trial=Trial(unpaid=(Ending.THEIR_UNDERCUT,)))
    yield Fact(Kind.WALL, "a pass ends the hand with no score")


def chance_of_losing(discard: Candidate) -> float:
    return sum(discard.parts[ending].chance for ending in _THEIR_WINS)


def they_may_take_it(discard: Candidate) -> Fact | None:
    if (chance := chance_of_losing(discard)) < _PLAINLY:
        return None
    card = discard.move.card
    return Fact(
        Kind.ESTIMATE,
        f"if I threw {card} without knocking, they would take it and win {roughly(chance)} of "
        "the time",
        marked(Role.RIVAL, [card]),
        {"chance": chance},
        Trial(unpaid=_THEIR_WINS),
    )


def for_a_last_discard(better: Candidate, worse: Candidate) -> Iterator[Fact | None]:
    move, rival = Option.of(better), Option.of(worse)
    cards = marked(Role.PARTNER, [move.thrown, rival.thrown])
    meld, is_safer = (
        keeps_a_meld(move, rival),
        chance_of_losing(worse) - chance_of_losing(better) > _PLAINLY,
    )
    yield meld
    yield near_a_take(rival)
    if is_safer:
        clause = (
            f"they would win with {rival.thrown} {roughly(chance_of_losing(worse))} of the time, "
            f"and with {move.thrown} {roughly(chance_of_losing(better))}"
        )
        yield Fact(Kind.ESTIMATE, clause, cards, trial=Trial(unpaid=_THEIR_WINS))
    if move.deadwood < rival.deadwood and not meld:
        clause = (
            f"if they end the hand, I am left with {move.deadwood} deadwood, "
            f"where throwing {rival.thrown} would leave {rival.deadwood}"
        )
        trial = Trial(unpaid=(*_THEIR_WINS, Ending.MY_UNDERCUT))
        yield Fact(Kind.COUNT, clause, cards, counts(move, rival), None if is_safer else trial)
    lure, other = (one.parts[Ending.MY_UNDERCUT].chance for one in (better, worse))
    if lure - other > _PLAINLY:
        clause = f"they would knock with {move.thrown} and be undercut {roughly(lure)} of the time"
        yield Fact(Kind.ESTIMATE, clause, cards[:1], trial=Trial(unpaid=(Ending.MY_UNDERCUT,)))
