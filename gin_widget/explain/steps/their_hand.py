"""The other player's hand: the chance of each card, their likely melds, and the step on them."""

from collections.abc import Iterator, Mapping

from gin_widget.engine.cards.card import Card, spell
from gin_widget.engine.cards.hand import Hand
from gin_widget.engine.cards.outs import neighbours
from gin_widget.engine.errors import GinError
from gin_widget.explain.facts.fact import Fact, Kind, Role, marked, marked_as_theirs
from gin_widget.explain.facts.risk import refusals_near, what_they_refused
from gin_widget.explain.steps.knowledge import places_of
from gin_widget.explain.steps.step import Grid, Layouts, Step, step
from gin_widget.explain.wording.sentences import each, is_or_are, listed, percent
from gin_widget.players.expert.judgement import Judgement

_TELLING = 0.06  # the least difference from the usual chance that is worth a mention
_LISTED, _LIKELY, _WANTED = 0.05, 0.2, 0.3  # chances
_HANDS_SHOWN = 3


class Beliefs(Mapping[Card, float]):
    """A mapping from each of the 52 cards to the chance that the other player holds it.

    Look a card up by its text, as in `analysis.beliefs["7d"]`.
    """

    def __init__(self, chances: dict[Card, float]) -> None:
        self._chances = chances

    def __getitem__(self, card: Card | str) -> float:
        return self._chances[Card(card)]

    def __contains__(self, card: object) -> bool:
        try:
            return isinstance(card, Card | str) and Card(card) in self._chances
        except GinError:
            return False

    def __iter__(self) -> Iterator[Card]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        likely = sorted(self, key=self.__getitem__, reverse=True)[:5]
        return f"<Beliefs: {', '.join(f'{card} {percent(self[card])}' for card in likely)}, …>"


def likely_melds(judgement: Judgement) -> list[tuple[Hand, float]]:
    chances = {meld: round(chance, 3) for meld, chance in judgement.meld_chances().items()}
    likeliest = sorted(chances, key=lambda meld: -chances[meld])
    return [(Hand(sorted(meld)), chances[meld]) for meld in likeliest if chances[meld] >= _LISTED]


def what_they_may_hold(judgement: Judgement) -> Step | None:
    """Return the step on the other hand, which compares a few cards with any unseen card."""
    if (evidence := judgement.evidence()) is None:
        return None
    view, chances = judgement.view, judgement.held_chances()
    usual = view.usual_chance
    low, middle, high = deadwood = judgement.their_deadwood()
    melds, hands = likely_melds(judgement), judgement.sampled_hands(_HANDS_SHOWN, seed=0)
    opening = (
        f"Their deadwood is probably about {middle}, and half the time between {low} and {high}. "
        f"With nothing to go on, each unseen card would be theirs {percent(usual)} of the time."
    )
    facts = (
        _by_takes(judgement, chances, usual),
        _by_refusals(judgement, chances, usual),
        _melds_held(judgement, melds),
        _melds_building(judgement),
    )
    data = {
        "chances": chances,
        "without_takes": evidence.without_takes,
        "without_refusals": evidence.without_refusals,
        "usual": usual,
        "deadwood": deadwood,
        "likely_melds": melds,
        "hands": hands,
    }
    figures = (
        Layouts([hand.layouts()[0] for hand in hands], "Three hands that fit their play"),
        Grid(places_of(view), chances),
    )
    moves = marked(Role.TAKEN, view.opponent_known)
    return step("What they may hold", view, opening, facts, data, *figures, moves=moves)


def _with_chances(cards: list[Card], chances: dict[Card, float]) -> str:
    moved = listed(f"{card} to {percent(chances[card])}" for card in cards)
    return f"the chance that they hold {moved}"


def _by_takes(judgement: Judgement, chances: dict[Card, float], usual: float) -> Fact | None:
    view = judgement.view
    near = [card for card in view.unseen if neighbours(card).bits & view.opponent_known.bits]
    raised = sorted(
        (card for card in near if chances[card] > usual + _TELLING),
        key=lambda card: -round(chances[card], 3),
    )[:3]
    took = sorted(card for card in view.opponent_known if neighbours(card).bits & Hand(raised).bits)
    if not raised:
        return None
    clause = f"they took {each(took)}, which raises {_with_chances(raised, chances)}"
    marks = marked(Role.TAKEN, took) + marked(Role.THEIRS, raised)
    return Fact(Kind.TOOK, clause, marks, {"took": tuple(took)})


def _by_refusals(judgement: Judgement, chances: dict[Card, float], usual: float) -> Fact | None:
    view = judgement.view
    near = [card for card in view.unseen if refusals_near(view, card)]
    lowered = sorted(
        (card for card in near if chances[card] < usual - _TELLING),
        key=lambda card: round(chances[card], 3),
    )[:2]
    if not lowered:
        return None
    refused = list(dict.fromkeys(one for card in lowered for one in refusals_near(view, card)))
    clause = f"{what_they_refused(view, refused)}, which lowers {_with_chances(lowered, chances)}"
    data = {"refused": {card: view.refused[card] for card in refused}}
    return Fact(Kind.REFUSED, clause, marked(Role.REFUSED, refused), data)


def _melds_held(judgement: Judgement, melds: list[tuple[Hand, float]]) -> Fact | None:
    likely = [one for one in melds[:3] if one[1] >= _LIKELY]
    if not likely:
        return None
    marks = marked_as_theirs(judgement.view, (card for meld, _ in likely for card in meld))
    named = listed(f"{spell(meld)} ({percent(chance)})" for meld, chance in likely)
    return Fact(
        Kind.ESTIMATE,
        f"their likeliest meld{'s' if len(likely) > 1 else ''} {is_or_are(likely)} {named}",
        marks,
    )


def _melds_building(judgement: Judgement) -> Fact | None:
    """Return a fact on which of my own cards would meld for them, since I might throw those."""
    chances = {card: judgement.melds_for_them(card) for card in judgement.view.hand}
    wanted = sorted(
        (card for card in chances if chances[card] >= _WANTED),
        key=lambda card: -round(chances[card], 3),
    )[:2]
    if not wanted:
        return None
    named = listed((f"{card} ({percent(chances[card])})" for card in wanted), "or")
    return Fact(
        Kind.ESTIMATE,
        f"they may be building a meld that my {named} would fill",
        marked(Role.RIVAL, wanted),
    )
