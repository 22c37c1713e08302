"""What must hold at every step of any round, under every mix of the options."""

import random
import re
from collections import Counter

import pytest

import gin_widget as gin
from tests import slow_solver as slow
from tests.samples import EVERY_MIX_OF_OPTIONS, random_round

ROUNDS = [
    list(random_round(100 * number + repeat, rules))
    for number, rules in enumerate(EVERY_MIX_OF_OPTIONS)
    for repeat in range(8)
]
each_mix = pytest.mark.parametrize(
    "rounds", [ROUNDS[at : at + 8] for at in range(0, len(ROUNDS), 8)]
)


def hidden_from(seat, position):
    view = position.view(seat)
    open_cards = [event.card for event in view.history] + list(
        view.shown.hand if view.shown else ()
    )
    other = () if position.outcome else position.hands[1 - seat]
    return [card for card in (*other, *position.stock) if card not in open_cards]


def test_the_rounds_reach_the_usual_endings():
    endings = Counter(positions[-1].outcome.kind for positions in ROUNDS)
    assert min(endings[kind] for kind in ("knock", "undercut", "gin", "void")) >= 2


@each_mix
def test_all_52_cards_are_always_somewhere(rounds):
    for position in (position for positions in rounds for position in positions):
        view = position.view(0)
        pile = [*view.discards, view.upcard] if view.upcard else []
        laid_off = [move.card for move in view.layoffs]
        cards = [*position.hands[0], *position.hands[1], *position.stock, *pile, *laid_off]
        assert sorted(map(str, cards)) == sorted(slow.DECK)


@each_mix
def test_the_points_agree_with_the_slow_solver(rounds):
    for position in (positions[-1] for positions in rounds):
        outcome, rules, shown = position.outcome, position.rules, position.view(0).shown
        if shown is None:
            assert (outcome.kind, outcome.winner, outcome.points) == ("void", None, 0)
            continue
        knocker, own = outcome.knocker, slow.points(slow.names(shown.unmatched))
        other = slow.least_deadwood(slow.names(position.hands[1 - knocker]))
        if len(shown.hand) == 11:
            expected = ("big gin", knocker, other + 31)
        elif own == 0:
            expected = ("gin", knocker, other + rules.gin_bonus)
        elif other > own:
            expected = ("knock", knocker, other - own)
        else:
            expected = ("undercut", 1 - knocker, own - other + rules.undercut_bonus)
        assert (outcome.kind, outcome.winner, outcome.points) == expected
        assert own <= position.view(0).knock_limit


@each_mix
def test_a_view_is_the_same_wherever_the_hidden_cards_lie(rounds):
    """Swap two cards that the seat has not seen, replay the moves, and compare."""
    for number, positions in enumerate(rounds):
        chance, seat = random.Random(number), number % 2
        position = chance.choice(positions[:-1])
        first, second = chance.choice(hidden_from(seat, position)[:-1]), position.stock[-1]
        swap = {first: second, second: first}
        deal = position.deal
        other = gin.deal(
            hands=[[swap.get(card, card) for card in hand] for hand in deal.hands],
            stock=[swap.get(card, card) for card in deal.stock],
            upcard=deal.upcard,
            dealer=deal.dealer,
            rules=position.rules,
        )
        for move in position.moves:
            other = other.play(move)
        assert other.view(seat) == position.view(seat)
        assert other.deal != deal


@each_mix
def test_no_printout_names_a_hidden_card(rounds):
    for position in (position for positions in rounds for position in positions[::3]):
        secrets = [slow.names(hidden_from(seat, position)) for seat in (0, 1)]
        printed = f"{position!r} {position.deal!r} {gin.Match(start=position)!r}"
        assert not (secrets[0] | secrets[1]) & set(re.findall(r"\w+", printed))
        for seat in (0, 1):
            view = position.view(seat)
            assert not secrets[seat] & set(re.findall(r"\w+", f"{view!r} {view.history}"))


@each_mix
def test_every_listed_move_can_be_played_from_its_text(rounds):
    for position in rounds[0]:
        for move in position.legal_moves:
            assert position.play(str(move)) == position.play(move)
