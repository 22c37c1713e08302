"""The steps that take stock: my hand, what is known, and what they may hold."""

from collections.abc import Iterator, Mapping
from typing import get_args

from gin_widget.engine.cards import DECK, Card
from gin_widget.engine.errors import GinError
from gin_widget.engine.view import View
from gin_widget.explain.sentences import counted, listed, percent
from gin_widget.explain.steps import Grid, Layouts, Place, Step
from gin_widget.players.expert.judgement import Judgement

_CLOSE = 6  # points of deadwood
_TELLING = 0.04  # the least change in a chance that is worth a mention


class Beliefs(Mapping[Card, float]):
    """For each of the 52 cards, the chance that the other player holds it."""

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


def my_hand(view: View) -> Step:
    best, *others = view.hand.layouts()
    close = [layout for layout in others[:2] if layout.deadwood <= best.deadwood + _CLOSE]
    text = f"My best layout has {counted(len(best.melds), 'meld')} and {best.deadwood} deadwood."
    if close:
        text += f" Grouped another way, the cards leave {listed(one.deadwood for one in close)}."
    data = {"layout": best, "deadwood": best.deadwood, "alternatives": close}
    return Step("My hand", text, data, Layouts([best, *close]))


def _places(view: View) -> dict[Card, Place]:
    can_take = "take" in view.legal_moves
    groups: dict[Place, tuple[Card, ...]] = {
        "unseen": DECK,
        "dead": view.public.pile,
        "upcard": view.public.pile[-1:] if can_take else (),
        "theirs": tuple(view.opponent_known),
        "mine": tuple(view.hand),
    }
    return {card: name for name, cards in groups.items() for card in cards}


def what_is_known(view: View) -> Step:
    places = _places(view)
    data = {name: [card for card in DECK if places[card] == name] for name in get_args(Place)}
    dead, took = len(data["dead"]), data["theirs"]
    text = f"The pile has {counted(dead, 'dead card')}"
    text += f", and they still hold {listed(took)} from it." if took else "."
    text += (
        f" Of the {len(data['unseen'])} cards that I have not seen, "
        f"{view.opponent_size - len(took)} are in their hand and {view.stock_size} in the stock."
    )
    return Step("What is known", text, data, Grid(places))


def what_they_may_hold(judgement: Judgement) -> Step | None:
    """Evidence is measured: the cards are read again without it, and the changes compared."""
    if (evidence := judgement.evidence()) is None:
        return None
    view, chances = judgement.view, judgement.held_chances()
    untaken, unrefused = evidence

    def most_moved(before: dict[Card, float], direction: int) -> list[Card]:
        change = {card: direction * (chances[card] - before[card]) for card in view.unseen}
        return [
            card for card in sorted(change, key=lambda c: -change[c])[:2] if change[card] > _TELLING
        ]

    def changes(cards: list[Card], before: dict[Card, float]) -> str:
        return listed(
            f"{card} from {percent(before[card])} to {percent(chances[card])}" for card in cards
        )

    sentences = []
    if view.opponent_known and (raised := most_moved(untaken, 1)):
        sentences.append(
            f"They took {listed(view.opponent_known)}, so I raise {changes(raised, untaken)}."
        )
    if lowered := most_moved(unrefused, -1):
        sentences.append(f"What they have thrown and passed lowers {changes(lowered, unrefused)}.")
    likeliest = max(view.unseen, key=chances.__getitem__)
    text = " ".join(sentences) or (
        f"Their play tells me little so far: no unseen card is above {percent(chances[likeliest])}."
    )
    data = {"chances": chances, "without_takes": untaken, "without_refusals": unrefused}
    return Step("What they may hold", text, data, Grid(_places(view), chances))
